import { expect, test } from 'vitest';
import { Lens } from '../../src/proof/camera.js';
import { drawUnderWater } from '../../src/proof/water/picture.js';
import { waterOf } from '../../src/scene/water.js';

const SIDE = 48;
const lens = new Lens({ position: [0, 1, 6], target: [0, 1, 0], fieldOfView: 60 }, SIDE, SIDE);
const EMPTY = {
  lens,
  water: waterOf('abyss', 0, 0),
  things: [],
  lamps: [],
  shadows: [],
  shelters: [],
  heights: [0, 1],
};
const redOf = (more) =>
  drawUnderWater({ ...EMPTY, ...more }).pixels.reduce((sum, byte, at) => (at % 3 ? sum : sum + byte), 0);

test.each([
  ['the glow round a lamp', (y) => ({ lamps: [{ position: [0, y, 0], reach: 2, color: [9, 0, 0], glows: true }] })],
  ['a plume', (y) => ({ plumes: [{ position: [0, y, 0], size: 0.04 }] })],
  ['a mote', (y) => ({ motes: [{ position: [0, y, 0], size: 40 }] })],
])('%s shows in open water, and the ground hides it', (_, at) => {
  expect(redOf(at(-2.3))).toBeGreaterThan(redOf({}) + 10);
  expect(redOf({ ...at(-2.3), sand: 0 })).toBe(redOf({ sand: 0 }));
});
