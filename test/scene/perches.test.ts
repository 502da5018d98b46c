import { expect, test } from 'vitest';
import { bears } from '../../src/scene/perches.js';

/** Its top is at y = 0, and it ends at x = 0. */
const ledge = { clearanceAt: ([x, y], enough) => Math.min(enough, Math.max(x, y)) };

test('a ledge bears a wide foot only well back from its edge, and a narrow one near it', () => {
  expect(bears(ledge, [-0.05, 0, 0], 0.35)).toBe(false);
  expect(bears(ledge, [-0.4, 0, 0], 0.35)).toBe(true);
  expect(bears(ledge, [-0.05, 0, 0], 0.03)).toBe(true);
});
