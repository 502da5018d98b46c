export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** `count + 1` shares, evenly from 0 to 1. */
export const shares = (count: number): number[] => times(count + 1, (at) => at / count);
