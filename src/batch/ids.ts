import { sha256 } from '../io/hashes.js';
import { safeName } from '../standard/rules.js';
import type { Entry } from './entry.js';
import { MAX_NAME_LENGTH } from './limits.js';
import type { SeedRange } from './seeds.js';

export interface Naming {
  readonly entry: Entry;
  /** The whole id where it is fixed, else what comes before the seed. */
  readonly name: string;
  readonly fixed: boolean;
  readonly seeds: readonly SeedRange[];
}

const TAG_LENGTH = 6;

/** A name outside ASCII is spelt in Latin letters, for people, and tagged with its hash, since many are spelt alike. */
export async function nameInIds(given: string): Promise<string> {
  if (/^\p{ASCII}*$/u.test(given)) return safeName(given);
  // One system composes accents and another does not.
  const name = given.normalize();
  const spelt = safeName((await import('any-ascii')).default(name)).slice(0, MAX_NAME_LENGTH - TAG_LENGTH - 1);
  return `${spelt}_${sha256(name).slice(0, TAG_LENGTH)}`;
}

export const idOf = ({ name, fixed }: Naming, seed: number): string => (fixed ? name : `${name}_${seed}`);

interface Claim {
  readonly first: number;
  readonly last: number;
  readonly order: number;
}

/** A fixed id may look like a name and a seed. One that does not is seed -1 of itself. */
function split(id: string): [stem: string, seed: number] {
  const [, stem = id, seed = -1] = /^(.*)_(0|[1-9]\d{0,9})$/.exec(id) ?? [];
  return [stem, Number(seed)];
}

function claimOn(claims: readonly Claim[], seed: number): Claim | undefined {
  for (let low = 0, high = claims.length - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    if (seed < claims[middle].first) high = middle - 1;
    else if (seed > claims[middle].last) low = middle + 1;
    else return claims[middle];
  }
  return undefined;
}

/**
 * Gives a way to find the place in `namings` of the one that makes an id. Refuses two assets with one id, where letter
 * case is no difference, since to many file systems it is none.
 */
export function indexIds(namings: readonly Naming[]): (id: string) => number | undefined {
  const claims = new Map<string, Claim[]>();
  const claim = (stem: string, [first, last]: SeedRange, order: number): void => {
    const key = stem.toLowerCase();
    if (!claims.has(key)) claims.set(key, []);
    claims.get(key)?.push({ first, last, order });
  };
  for (const [order, { name, fixed, seeds }] of namings.entries()) {
    const [stem, seed] = split(name);
    if (fixed) claim(stem, [seed, seed], order);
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
  return (id) => {
    const [stem, seed] = split(id);
    const order = claimOn(claims.get(stem.toLowerCase()) ?? [], seed)?.order;
    return order !== undefined && idOf(namings[order], seed) === id ? order : undefined;
  };
}
