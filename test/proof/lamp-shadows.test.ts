import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { borrowing } from '../../src/kernels/memory.js';
import { meshAtRest } from '../../src/model/poser.js';
import { Lens } from '../../src/proof/camera.js';
import { casterOf } from '../../src/proof/figures.js';
import { drawUnderWater } from '../../src/proof/water/picture.js';
import { waterOf } from '../../src/scene/water.js';
import { soundModel } from '../support/models.js';

const SIDE = 8;
const BLACK = [0, 0, 0];
const water = { ...waterOf('abyss', 0, 0), sun: BLACK, above: BLACK, below: BLACK };
const lens = new Lens({ position: [0, 1, 0.1], target: [0, 0, 0], fieldOfView: 5 }, SIDE, SIDE);

/** Of the sand at the origin, under a lamp at `position`. A cube that only casts stands at `share` of the way to it. */
const redOf = (position, share, lamp = {}) =>
  borrowing(() => {
    const centre = position.map((metres) => share * metres);
    const figure = casterOf(meshAtRest(soundModel(), 0));
    const things = [
      { figure, matrix: mat4.fromTranslation([], centre), isUnseen: true, bounds: { centre, radius: 2 } },
    ];
    const lamps = [{ position, reach: 30, color: [2, 0, 0], castsShadows: true, ...lamp }];
    const shot = { lens, water, things, lamps, shadows: [], shelters: [], heights: [0, 9], sand: 0 };
    return drawUnderWater(shot).pixels[3 * (SIDE * SIDE + SIDE) * 0.5];
  });

test.each([[[6, 4, 0]], [[-6, 4, 1]], [[1, 6, 0]], [[0, 4, 6]], [[1, 4, -6]], [[5, 5, 5]]])(
  'a lamp at %j is shaded by what stands before it, and not by what stands behind',
  (position) => {
    const unshaded = redOf(position, 0.5, { castsShadows: false });
    expect(redOf(position, 0.5)).toBeLessThan(0.5 * unshaded);
    expect(redOf(position, 1.5)).toBe(unshaded);
  },
);

test('a lamp shines through the thing that it lies within', () => {
  expect(redOf([1, 6, 0], 0.5, { within: 0 })).toBe(redOf([1, 6, 0], 1.5));
});
