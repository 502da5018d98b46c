const NUMBERS = [
  new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 }),
  new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }),
  new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 }),
];

/** About three figures, but every digit before the point. */
export const shown = (value: number | null | undefined): string =>
  value === null || value === undefined ? '-' : NUMBERS[value < 10 ? 0 : value < 100 ? 1 : 2].format(value);

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const counted = (count: number, noun: string): string => `${shown(count)} ${noun}${count === 1 ? '' : 's'}`;
