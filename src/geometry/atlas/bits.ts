export const highestBit = (bits: number): number => 31 - Math.clz32(bits);
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** One word of a row of bits in which those from `first` to `last` are set. The word must hold some of them. */
export const bitsBetween = (first: number, last: number, word: number): number =>
  (word === first >> 5 ? -1 << (first & 31) : -1) & (word === last >> 5 ? -1 >>> (31 - (last & 31)) : -1);
