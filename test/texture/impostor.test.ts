import { vec3 } from 'gl-matrix';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { readImpostor } from '../../src/formats/glb/impostor.js';
import { factsOf, readGlb } from '../../src/formats/glb/read.js';
import { writeGlb } from '../../src/formats/glb/write.js';
import { sha256 } from '../../src/io/hashes.js';
import { axesOfView, quadCorners, sheetsOf } from '../../src/model/impostor.js';
import { impostorModel } from '../support/impostor.js';

test.each([
  [4, 4, [0, 1, 0]],
  [8, 4, [1, 0, 0]],
  [4, 0, [0, 0, -1]],
  [8, 8, [0, -1, 0]],
])('view %i, %i shows the face of a cube that looks along %j, at its depth', (column, row, toEye) => {
  const { views, viewSize, radius, baseColor, normal, orm } = impostorModel().levels[3].impostor;
  const texel = (image, x) => {
    const at = ((row + 0.5) * viewSize * image.width + column * viewSize + x) * 4;
    return [...image.pixels.subarray(at, at + 4)];
  };
  expect(vec3.distance(axesOfView(views, column, row)[2], toEye)).toBe(0);
  const middle = texel(normal, viewSize / 2).map((byte) => byte / 127.5 - 1);
  expect(vec3.dot(middle, toEye)).toBeGreaterThan(0.9);
  expect(middle[3] * radius).toBeCloseTo(0.5, 1);
  expect(texel(baseColor, viewSize / 2)[3]).toBe(255);
  expect(texel(orm, viewSize / 2)).toEqual([240, expect.any(Number), 0, 105]);
  // Beside the cube nothing is covered, and the colour is still its own.
  expect(texel(baseColor, 2)).toEqual([expect.toSatisfy((red) => red > 100), expect.any(Number), 69, 0]);
});

test('a GLB holds an impostor with no material of its own, and gives it back', async () => {
  const model = impostorModel();
  const glb = await writeGlb(model);
  const { issues, info } = await validateBytes(glb);
  expect([issues.numErrors, info.materialCount]).toEqual([0, 1]);
  const plain = ({ impostor }) => ({
    ...impostor,
    ...Object.fromEntries(['baseColor', 'normal', 'orm'].map((map) => [map, 0])),
    maps: sheetsOf(impostor).map(({ name, pixels }) => [name, sha256(pixels)]),
  });
  expect(plain((await readGlb(glb, factsOf(model))).levels[3])).toEqual(plain(model.levels[3]));
});

test('an impostor of a later version is passed over, and a malformed one is named', () => {
  expect(readImpostor('VIS_a_HLOD', { version: 2 })).toBeUndefined();
  expect(() => readImpostor('VIS_a_HLOD', { version: 1 })).toThrow('VIS_a_HLOD has a malformed extras.impostor');
});

test.each([
  ['an edge', [0, 1, 2, 2, 1, 3]],
  ['a vertex', [0, 1, 2, 3, 1, 4]],
  ['nothing', [0, 1, 2, 3, 4, 5]],
  ['all, and then an edge', [0, 1, 2, 2, 1, 0, 0, 2, 3]],
])('cards whose first triangles share %s open into the two halves of the quad', (_, indices) => {
  const corners = quadCorners(indices, 6);
  const cornersOf = (triangle) => triangle.map((vertex) => `${corners.subarray(vertex * 2, vertex * 2 + 2)}`).sort();
  expect([indices.slice(0, 3), indices.slice(-3)].map(cornersOf)).toEqual([
    ['-1,-1', '1,-1', '1,1'],
    ['-1,-1', '-1,1', '1,1'],
  ]);
});
