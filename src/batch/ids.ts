import type { Entry } from './entry.js';
import type { SeedRange } from './seeds.js';

export interface Naming {
  readonly entry: Entry;
  /** The whole id where it is fixed, else what comes before the seed. */
  readonly name: string;
  readonly fixed: boolean;
  readonly seeds: readonly SeedRange[];
}

export const idOf = ({ name, fixed }: Naming, seed: number): string => (fixed ? name : `${name}_${seed}`);

/** Refuses two assets with one id. Letter case is no difference, since to many file systems it is none. */
export function checkIds(namings: readonly Naming[]): void {
  const claims = new Map<string, { first: number; last: number; order: number }[]>();
  const claim = (stem: string, [first, last]: SeedRange, order: number): void => {
    const key = stem.toLowerCase();
    if (!claims.has(key)) claims.set(key, []);
    claims.get(key)?.push({ first, last, order });
  };
  for (const [order, { name, fixed, seeds }] of namings.entries()) {
    // A fixed id may look like a name and a seed. One that does not claims seed -1 of itself.
    const [, stem = name, seed = -1] = /^(.*)_(0|[1-9]\d{0,9})$/.exec(name) ?? [];
    if (fixed) claim(stem, [Number(seed), Number(seed)], order);
    else for (const range of seeds) claim(name, range, order);
  }
  for (const ranges of claims.values()) {
    ranges.sort((a, b) => a.first - b.first);
    const at = ranges.findIndex(({ first }, index) => index > 0 && first <= ranges[index - 1].last);
    if (at < 0) continue;
    const [earlier, later] = [ranges[at - 1].order, ranges[at].order].sort((a, b) => a - b).map((n) => namings[n]);
    const id = idOf(later, ranges[at].first);
    if (earlier === later) throw later.entry.errorAt([], `seed ${ranges[at].first} is given twice, for the id ${id}`);
    const caseNote = id === idOf(earlier, ranges[at].first) ? '' : ', letter case aside';
    throw later.entry.errorAt(
      [],
      `${earlier.entry.place} and ${later.entry.place} both make the id ${id}${caseNote}; give one another name or other seeds`,
    );
  }
}
