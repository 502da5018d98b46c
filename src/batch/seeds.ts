// Seeds stay ranges until they are baked, so that a batch of any size is checked at once.
import { MAX_SEED } from './limits.js';

export type SeedRange = readonly [first: number, last: number];

export const SEEDS_EXPECTED = `seeds from 0 to ${MAX_SEED}, written 7, 1..100 or 3,9,12`;

/** A spreadsheet may save 7 as 7.0. But 1,000 is not two seeds, nor is 1.000 surely the first, so both are refused. */
const ITEM = /^\s*(\d+)(?:\.0+)?\s*(?:\.\.\s*(\d+)\s*)?$/;

/** From a number, a text, or a list of either. Undefined where they are not seeds. */
export function parseSeeds(given: unknown): SeedRange[] | undefined {
  const ranges: [number, number][] = [];
  for (const part of Array.isArray(given) ? given : [given]) {
    if ((typeof part !== 'string' && typeof part !== 'number') || /\d[,.]0\d\d\b/.test(String(part))) return undefined;
    for (const item of String(part).split(',')) {
      const [, from, to = from] = ITEM.exec(item) ?? [];
      const [first, last] = [Number(from), Number(to)];
      if (!(first <= last && last <= MAX_SEED)) return undefined;
      const previous = ranges.at(-1);
      if (previous?.[1] === first - 1) previous[1] = last;
      else ranges.push([first, last]);
    }
  }
  return ranges.length ? ranges : undefined;
}

/** Whether a spreadsheet could have made this list of seeds from other numbers: 1,500, 1..1,500 or 7,0. */
export function hasAmbiguousComma(cell: string): boolean {
  const joined = cell.replace(/(?<![\d,])[1-9]\d{0,2}(,\d{3})+(?!,?\d)/g, (number) => number.replaceAll(',', ''));
  return /^\d+,0+$/.test(cell) || (joined !== cell && parseSeeds(joined) !== undefined);
}

export const countSeeds = (ranges: readonly SeedRange[]): number =>
  ranges.reduce((count, [first, last]) => count + last - first + 1, 0);

export function* eachSeed(ranges: readonly SeedRange[]): Generator<number> {
  for (const [first, last] of ranges) for (let seed = first; seed <= last; seed++) yield seed;
}
