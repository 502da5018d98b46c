import { onTestFinished, vi } from 'vitest';
import { Likeness } from '../../src/likeness/likeness.js';

/** Until the test ends, every level is taken to look right. Drawing them is most of what a small import costs. */
export function assumeLikeness() {
  const spy = vi.spyOn(Likeness.prototype, 'difference').mockReturnValue({ share: 0, view: '' });
  onTestFinished(() => spy.mockRestore());
}
