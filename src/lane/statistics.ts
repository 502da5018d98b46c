export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** The first of those that score highest. The list must not be empty. */
export const highest = <T>(items: readonly T[], score: (item: T) => number): T =>
  items.reduce((best, item) => (score(item) > score(best) ? item : best));

/** Interpolated between the two nearest values. It is 0 of none. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = (sorted.length - 1) * share;
  const [below = 0, above = 0] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place - Math.floor(place));
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** For normal noise: the deviation for each median absolute deviation, and a median's error for each of a mean's. */
const DEVIATION_PER_MAD = 1.4826;
const MEDIAN_INEFFICIENCY = 1.2533;

/** The standard error of the median. One wild value does not move it. */
export function errorOfMedian(values: readonly number[]): number {
  const middle = median(values);
  const deviation = DEVIATION_PER_MAD * median(values.map((value) => Math.abs(value - middle)));
  return (MEDIAN_INEFFICIENCY * deviation) / Math.sqrt(values.length);
}

/** In order of first appearance. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}
