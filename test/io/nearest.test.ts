import { expect, test } from 'vitest';
import { nearestName } from '../../src/io/nearest.js';

test.each([
  ['crtae', 'crate'],
  ['crat', 'crate'],
  ['Rok', 'rock'],
  ['texel_density', 'texelDensity'],
  ['coral', 'branching-coral'],
  ['submarine', undefined],
  ['', undefined],
])('%s suggests %s', (typed, meant) => {
  expect(nearestName(typed, ['crab', 'crate', 'rock', 'branching-coral', 'texelDensity'])).toBe(meant);
});
