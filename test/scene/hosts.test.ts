import { expect, test } from 'vitest';
import { screens } from '../../src/scene/hosts.js';

test('only what is tall, and stands before a front, screens it', () => {
  const host = { solid: { x: 10, z: 0, radius: 5 }, front: Math.PI / 2 };
  expect(screens(host, 16, 0, 0.5, 2)).toBe(true);
  expect(screens(host, 16, 0, 0.5, 0.5)).toBe(false);
  for (const [x, z] of [
    [4, 0],
    [16, 5],
    [30, 0],
  ])
    expect(screens(host, x, z, 0.5, 2)).toBe(false);
  expect(screens({ solid: host.solid }, 16, 0, 0.5, 2)).toBe(false);
});
