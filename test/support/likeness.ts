import { onTestFinished, vi } from 'vitest';
import { Likeness } from '../../src/likeness/likeness.js';

/** Until the test ends, every level is taken to look right. Drawing them is most of what a small import costs. */
export function assumeLikeness() {
  onTestFinished(takeLikenessAsGiven());
}

/** The same, until what it returns is called. */
export function takeLikenessAsGiven() {
  const spies = [
    vi.spyOn(Likeness.prototype, 'difference').mockReturnValue({ share: 0, view: '' }),
    vi.spyOn(Likeness.prototype, 'errorOf').mockReturnValue(1),
  ];
  return () => {
    for (const spy of spies) spy.mockRestore();
  };
}
