// Lower levels of kept imports, on inputs that each need another way of being made.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { encodePng } from '../../src/formats/png.js';
import { pbrOf } from '../../src/model/pbr.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { bakeHere, meshSource, temporaryFolder } from '../support/bake.js';
import { sphere } from '../support/meshes.js';

const path = join(temporaryFolder(), 'source.glb');

async function bakeGlb({ positions, indices, uvs }, texel, alphaMode, overrides = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const texels = Array.from({ length: 64 * 64 }, (_, at) => texel(((at % 64) + 0.5) / 64, ((at >> 6) + 0.5) / 64));
  const png = encodePng({ width: 64, height: 64, channels: 4, pixels: Uint8Array.from(texels.flat()) });
  const material = document
    .createMaterial('own')
    .setMetallicFactor(0)
    .setAlphaMode(alphaMode)
    .setDoubleSided(alphaMode === 'MASK');
  material.setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png'));
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', Uint32Array.from(indices)));
  primitive
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.from(uvs)));
  document.createScene().addChild(document.createNode('thing').setMesh(document.createMesh().addPrimitive(primitive)));
  writeFileSync(path, await new NodeIO().writeBinary(document));
  return bakeHere({ source: meshSource(path, { surface: 'organic', ...overrides.source }), ...overrides.recipe });
}

const likenessOf = ({ gates }) => gates.filter(({ code }) => code === 'likeness').map(({ outcome }) => outcome);

/** Each triangle is an island of its own, as in a scan, and shows red or blue by its height. */
function scan() {
  const ball = sphere(0.5, 24);
  const positions = [...ball.indices].flatMap((vertex) => [...ball.positions.subarray(vertex * 3, vertex * 3 + 3)]);
  const uvs = [...ball.indices].flatMap((_, corner) => {
    const triangle = Math.floor(corner / 3);
    return [
      (positions[triangle * 9 + 1] > 0 ? 0.1 : 0.6) + 0.1 * (corner % 3),
      ((triangle * 0.618) % 0.8) + 0.05 * (corner % 2),
    ];
  });
  return { positions, indices: [...ball.indices.keys()], uvs };
}
const redOrBlue = (u) => (u < 0.5 ? [220, 30, 30, 255] : [30, 30, 220, 255]);

test('a level under its budget is shared, and one whose seams cannot reach it is baked again', async () => {
  const { model, manifest } = await bakeGlb(scan(), redOrBlue, 'OPAQUE');
  expect(manifest.levels.map(({ page }) => page)).toEqual(['authored', 'authored', 'painted', 'painted']);
  expect(drawsOf(model.levels[1])[0].primitive).toBe(drawsOf(model.levels[0])[0].primitive);
  expect(model.levels.map((level) => drawsOf(level)[0].node.title ?? drawsOf(level)[0].node.name)).toContain('thing');
  expect(materialsOf(model.levels[2]).map(({ doubleSided }) => doubleSided)).toEqual([false]);
  expect(likenessOf(manifest)).toEqual(['pass', 'pass', 'pass', 'pass']);
});

test('a bush keeps its leaves at every level', async () => {
  const random = createRandom(3)('leaves');
  const point = (reach) => [0, 1, 2].map(() => random.between(-reach, reach));
  const positions = Array.from({ length: 400 }, () => {
    const [centre, across, up] = [point(0.4), point(0.15), point(0.15)];
    return [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([s, t]) => centre.map((along, k) => along + s * across[k] + t * up[k]));
  }).flat(2);
  const indices = Array.from({ length: 400 }, (_, leaf) =>
    [0, 1, 2, 0, 2, 3].map((corner) => leaf * 4 + corner),
  ).flat();
  const uvs = Array.from({ length: 400 }, () => [0, 1, 1, 1, 1, 0, 0, 0]).flat();
  const leaf = (u, v) => [40, 130, 50, Math.abs(u - 0.5) + Math.abs(v - 0.5) < 0.5 ? 255 : 0];
  const { model, manifest } = await bakeGlb({ positions, indices, uvs }, leaf, 'MASK', { source: { class: 'flora' } });
  expect(model.levels.flatMap(materialsOf).map((material) => pbrOf(material).alphaMode)).toEqual(Array(4).fill('MASK'));
  expect(likenessOf(manifest)).toEqual(['pass', 'pass', 'pass', 'pass']);
});

test('an LOD0 that cannot look right is refused, with the view and a class that holds it', async () => {
  const standard = { ...DEFAULT_STANDARD, budgets: { ...DEFAULT_STANDARD.budgets, prop: [12, 12, 12, 12] } };
  await expect(bakeGlb(scan(), redOrBlue, 'OPAQUE', { recipe: { standard } })).rejects.toThrow(
    /LOD0 \(seen from the \w+.*plainly wrong.*give --class flora \[likeness\]/,
  );
});
