import { expect, test } from 'vitest';
import { VIEWS } from '../../src/likeness/likeness.js';
import { POLISH_VIEWS, polish } from '../../src/likeness/polish.js';

test('polishing keeps the nudges that help, either way, and undoes the rest', () => {
  const [positions, best] = [Float32Array.of(0, 0, 5), [1.4, -0.5, 5]];
  polish(positions, 1, () => best.reduce((sum, target, at) => sum + Math.abs(positions[at] - target), 0));
  expect([...positions]).toEqual([expect.closeTo(1.4), expect.closeTo(-0.4), 5]);
});

test('no view that a level is fitted to is one that the gate judges it from', () => {
  for (const { from } of POLISH_VIEWS)
    for (const view of VIEWS)
      expect(Math.hypot((from[0] % 360) - view.from[0], from[1] - view.from[1])).toBeGreaterThan(5);
});
