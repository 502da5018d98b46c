// Looks that are easily lost, as a viewer would sample them from the baked levels.
import { describe, expect, test } from 'vitest';
import { mergeDraws } from '../../src/model/merged-mesh.js';
import { pbrOf, wrapped } from '../../src/model/pbr.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { toSrgb } from '../../src/texture/color.js';
import { bakeHere, meshSource } from '../support/bake.js';
import { box, meshOf } from '../support/meshes.js';
import { glbOf, streamList, texturesOf } from './gltf-files.js';
import { pictureOf, save } from './support.js';

const [RED, GREEN, BLUE] = ['100', '010', '001'];
const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const FRONT = meshOf(SQUARE, [0, 1, 2, 0, 2, 3]);
const painted = (baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 } });
const PICTURED = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } };

/** Each mesh has the material of its own number, and coordinates that follow its x and y. */
async function levelsOf(conform, meshes, materials, { uvOf = (value) => value, ...changes } = {}) {
  const { streams, add, primitive } = streamList();
  const primitives = meshes.map((mesh, at) => {
    const uvs = mesh.positions.filter((_, k) => k % 3 < 2).map(uvOf);
    return primitive(mesh, at, { TEXCOORD_0: add('VEC2', uvs) });
  });
  const path = save('look.glb', glbOf({ meshes: [{ primitives }], materials, ...changes }, streams));
  const { model } = await bakeHere({ source: meshSource(path, { conform }) });
  expect(Boolean(model.kept)).toBe(!conform);
  return model.levels;
}

/** The colours that show at x and y from +Z, or from -Z, each as which of red, green and blue are bright. */
function seenAt(level, x, y, side = 1) {
  const { positions: p, indices, uv0, materials, materialOfTriangle } = mergeDraws(drawsOf(level));
  const seen = new Set();
  materialOfTriangle.forEach((material, triangle) => {
    const corners = [...indices.subarray(triangle * 3, triangle * 3 + 3)];
    const areas = corners.map((_, k) => {
      const [b, c] = [corners[(k + 1) % 3] * 3, corners[(k + 2) % 3] * 3];
      return (p[b] - x) * (p[c + 1] - y) - (p[b + 1] - y) * (p[c] - x);
    });
    const area = areas[0] + areas[1] + areas[2];
    const { color, colorMap, doubleSided, alphaMode } = pbrOf(materials[material]);
    if (!areas.every((part) => part / area >= 0) || (area * side < 0 && !doubleSided)) return;
    let texel = [255, 255, 255, 255];
    if (colorMap) {
      const { width, height, channels, pixels } = colorMap.image;
      const [column, row] = [width, height].map((size, k) => {
        const value = corners.reduce((sum, vertex, at) => sum + (uv0[vertex * 2 + k] * areas[at]) / area, 0);
        return Math.min(size - 1, Math.floor(wrapped(value, colorMap.wrap[k]) * size));
      });
      texel = [...pixels.slice((row * width + column) * channels).subarray(0, channels), 255];
    }
    if (alphaMode === 'MASK' && texel[3] < 128) return;
    const shares = [0, 1, 2].map((k) => (toSrgb(color[k]) * texel[k]) / 255);
    seen.add(shares.map((share) => (share > 0.8 ? 1 : share < 0.2 ? 0 : '~')).join(''));
  });
  return [...seen].join();
}

describe.each([
  ['kept', undefined],
  ['conformed', true],
])('%s', (_, conform) => {
  test('a leaf is a leaf at every level', async () => {
    const leaf = pictureOf(16, (x, y) => [0, 255, 0, Math.hypot(x - 7.5, y - 7.5) < 6 ? 255 : 0]);
    const material = { ...PICTURED, alphaMode: 'MASK', doubleSided: true };
    for (const level of await levelsOf(conform, [FRONT], [material], texturesOf([leaf])))
      expect([seenAt(level, 0.5, 0.45), seenAt(level, 0.5, 0.45, -1), seenAt(level, 0.1, 0.08)]).toEqual([
        GREEN,
        GREEN,
        '',
      ]);
  });

  test('a picture that is clamped, and not filtered, neither repeats nor blurs', async () => {
    const halves = pictureOf(2, (x) => (x ? [0, 0, 255, 255] : [255, 0, 0, 255]));
    const sampler = { magFilter: 9728, minFilter: 9728, wrapS: 33071, wrapT: 33071 };
    const changes = { ...texturesOf([halves], sampler), uvOf: (value) => value * 3 - 1 };
    const [level] = await levelsOf(conform, [FRONT], [PICTURED], changes);
    expect([0.1, 0.25, 0.48, 0.52, 0.75, 0.9].map((x) => seenAt(level, x, 0.3))).toEqual([
      RED,
      RED,
      RED,
      BLUE,
      BLUE,
      BLUE,
    ]);
    if (!conform) expect(materialsOf(level)[0].textures[0].sampler).toEqual(sampler);
  });

  test.each([
    ['one diagonal', [0, 2, 1, 0, 3, 2]],
    ['two diagonals', [1, 0, 3, 1, 3, 2]],
  ])('quads back to back, with %s, are red in front and blue behind', async (_, back) => {
    const materials = [painted([1, 0, 0, 1]), painted([0, 0, 1, 1])];
    for (const level of await levelsOf(conform, [FRONT, meshOf(SQUARE, back)], materials))
      expect([seenAt(level, 0.3, 0.4), seenAt(level, 0.3, 0.4, -1)], level.node.name).toEqual([RED, BLUE]);
  });
});

test('an open shell with one side keeps one side', async () => {
  const { positions, indices } = box();
  for (const level of await levelsOf(undefined, [meshOf(positions, indices.subarray(6))], [painted([1, 0, 0, 1])]))
    expect([seenAt(level, 0.1, 0.2), seenAt(level, 0.1, 0.2, -1)]).toEqual([RED, '']);
});
