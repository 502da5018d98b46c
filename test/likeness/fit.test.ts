import { expect, test } from 'vitest';
import { borrowing, kernelMemory } from '../../src/kernels/memory.js';
import { fitLevel } from '../../src/likeness/fit.js';
import { Reference } from '../../src/likeness/reference.js';
import { MaterialUploader } from '../../src/likeness/upload.js';
import { NO_FLOATS, NO_MASKS } from '../../src/model/vertices.js';
import { REST } from '../support/models.js';

const SIDE = 16;
const CORNERS = [0, 1, 2, 0, 2, 3];
const UVS = [0, 1, 1, 1, 1, 0, 0, 0];

function map(texel) {
  const channels = texel(0).length;
  const pixels = kernelMemory()
    .u8(SIDE * SIDE * channels + 1)
    .subarray(0, -1);
  for (let at = 0; at < SIDE * SIDE; at++) pixels.set(texel(at % SIDE), at * channels);
  return { name: '', width: SIDE, height: SIDE, channels, pixels };
}

const paint = (color, factors = {}) => ({
  name: '',
  page: 'painted',
  baseColor: map(color),
  normal: map(() => [128, 128, 255]),
  orm: map(() => [255, 200, 0]),
  doubleSided: true,
  ...factors,
});

const square = (half) => Float32Array.of(-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0);

/** Fits a square of one material and size to one of another. */
function fitted(wanted, own, half, moves, changes = {}) {
  const primitive = {
    material: wanted,
    positions: square(1),
    normals: Float32Array.from({ length: 12 }, (_, at) => Number(at % 3 === 2)),
    ...{ uv0: Float32Array.from(UVS), tangents: NO_FLOATS, uv1: NO_FLOATS, masks: NO_MASKS },
    indices: Uint32Array.from(CORNERS),
    ...changes,
  };
  const rig = { markers: [], levels: [{ node: { name: '', ...REST, primitives: [primitive], children: [] } }] };
  const level = {
    positions: square(half),
    indices: primitive.indices,
    normals: Float32Array.from(CORNERS.flatMap(() => [0, 0, 1])),
    uvs: Float32Array.from(CORNERS.flatMap((corner) => UVS.slice(corner * 2, corner * 2 + 2))),
    materials: [own],
    materialOf: () => 0,
    constrain: moves ? () => {} : undefined,
  };
  fitLevel(level, new Reference(rig, new MaterialUploader(), kernelMemory()), 24, 12);
  return level;
}

const texelAt = ({ pixels, channels }, column) => [
  ...pixels.subarray((8 * SIDE + column) * channels).subarray(0, channels),
];
const yellow = () => [220, 180, 40];

test('vertices move out to the outline', () =>
  borrowing(() => {
    const { positions } = fitted(paint(yellow), paint(yellow), 0.85, true);
    for (const [at, wanted] of square(1).entries()) expect(Math.abs(positions[at] - wanted)).toBeLessThan(0.04);
  }));

test('a surface that curves hugely within a sample is fitted as rough, and not as a mirror', () =>
  borrowing(() => {
    const own = paint(yellow);
    const normals = Float32Array.of(0, 0, 1, 0, 0, 1e4, 0, 0, 1e4, 0, 0, 1);
    fitted(paint(yellow), own, 1, false, { normals });
    expect(texelAt(own.orm, 8)[1]).toBeGreaterThan(240);
  }));

test('texels take a stripe that was lost, and none of the light', () =>
  borrowing(() => {
    const own = paint(yellow);
    fitted(
      paint((column) => (column < 8 ? [30, 30, 30] : yellow())),
      own,
      1,
      false,
    );
    for (const [column, wanted] of [
      [3, [30, 30, 30]],
      [12, yellow()],
    ])
      for (const [k, value] of texelAt(own.baseColor, column).entries())
        expect(Math.abs(value - wanted[k])).toBeLessThan(8);
  }));

test('alpha opens where nothing is, and closes where something is', () =>
  borrowing(() => {
    const cut = (isThere) => paint((column) => [...yellow(), isThere(column) ? 255 : 0], { alphaCutoff: 0.5 });
    const own = cut((column) => column >= 8);
    fitted(
      cut((column) => column < 8),
      own,
      1,
      false,
    );
    expect([3, 12].map((column) => texelAt(own.baseColor, column)[3] > 127)).toEqual([true, false]);
  }));
