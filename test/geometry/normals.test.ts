import { beforeAll, expect, test } from 'vitest';
import { bevel } from '../../src/geometry/bevel/bevel.js';
import { loadLibraries } from '../../src/geometry/libraries.js';
import { facePlanes } from '../../src/geometry/measure.js';
import { BEVEL, TAG_FLAGS, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { smoothNormals } from '../../src/geometry/normals.js';
import { cornerTangents } from '../../src/geometry/tangents.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { box, meshOf, sphere } from '../support/meshes.js';

const HARD = { degrees: 32, splitSlots: true };
const dot = (a, at, b, from) => a[at] * b[from] + a[at + 1] * b[from + 1] + a[at + 2] * b[from + 2];

beforeAll(loadLibraries);

test("a cube's twelve edges are hard, and a sphere's normals point from its middle", () => {
  expect(smoothNormals(box(), HARD, heapScratch).hardEdges).toBe(12);
  const ball = sphere(1, 24);
  const { normals, hardEdges } = smoothNormals(ball, HARD, heapScratch);
  expect(hardEdges).toBe(0);
  for (const [corner, vertex] of ball.indices.entries())
    expect(dot(normals, corner * 3, ball.positions, vertex * 3)).toBeGreaterThan(0.997);
});

test('a bevelled cube is one smoothing group whose panels stay flat', () => {
  const { mesh } = bevel(box(), { degrees: 35, width: 0.03, segments: 1, budget: 1000, copies: [1] }, heapScratch);
  const { normals, hardEdges } = smoothNormals(mesh, HARD, heapScratch);
  const faces = facePlanes(mesh, heapScratch);
  expect(hardEdges).toBe(0);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const triangle = Math.floor(corner / 3);
    if (!(mesh.tags[triangle * TAG_STRIDE + TAG_FLAGS] & BEVEL))
      expect(dot(normals, corner * 3, faces, triangle * 4)).toBeGreaterThan(0.9999);
  }
});

test('an upright triangle has handedness 1, and -1 when mirrored', () => {
  const mesh = meshOf([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2]);
  const { normals } = smoothNormals(mesh, HARD, heapScratch);
  const tangentWith = (uvs) =>
    [...cornerTangents(mesh, normals, Float32Array.from(uvs), heapScratch).subarray(0, 4)].map((x) => x + 0);
  expect(tangentWith([0, 1, 1, 1, 0, 0])).toEqual([1, 0, 0, 1]);
  expect(tangentWith([1, 1, 0, 1, 1, 0])).toEqual([-1, 0, 0, -1]);
});
