import { expect, test } from 'vitest';
import { CHARTED, TAG_FLAGS } from '../../src/geometry/mesh.js';
import { tilingCoordinates } from '../../src/geometry/tiling.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { meshOf } from '../support/meshes.js';

test.each([
  ['keeps its surface coordinates', CHARTED, [5, 1, 5, 2, 6, 1], [5, 1, 5, 2, 6, 1]],
  ['with none takes the atlas, in metres', 0, [5, 1, 5, 2, 6, 1], [2, 2, 3, 2, 2, 1]],
  ['whose coordinates lie in line is opened out where it is', CHARTED, [5, 1, 5, 2, 5, 3], [5, 1, 6, 1, 5, 0]],
])('a triangle %s', (_, flags, coordinates, expected) => {
  const mesh = meshOf([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2], ['u', 'v']);
  mesh.tags[TAG_FLAGS] = flags;
  mesh.channels.set(coordinates);
  const atlas = Float32Array.of(0.5, 0.5, 0.75, 0.5, 0.5, 0.25);
  expect([...tilingCoordinates(mesh, atlas, 4, heapScratch)]).toEqual(expected);
});
