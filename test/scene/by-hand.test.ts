import { expect, test } from 'vitest';
import { openest, sunned } from '../../src/scene/by-hand.js';

/** The route runs 100 m along X, and the ground is a bowl round x = 56. */
const site = {
  route: { metres: 100, pointAt: (share) => [100 * share, 0, 0] },
  ground: { heightAt: (x, z) => Math.hypot(x - 56, z) },
};

test('a thing with leeway moves to the hollow, or as far toward it as it may', () => {
  expect(openest(site, 0.5, 10)).toBeCloseTo(0.56);
  expect(openest(site, 0.5, 3)).toBeCloseTo(0.53);
});

test('a sunny thing changes banks only when its front is in the shade', () => {
  const [route, place] = [{ yawAt: () => 0 }, { along: 0.5, aside: 4, turn: 60, front: 30 }];
  expect(sunned(route, place, 100)).toBe(place);
  expect(sunned(route, place, -100)).toMatchObject({ aside: -4, turn: 240 });
});
