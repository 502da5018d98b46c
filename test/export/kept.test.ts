import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { beforeAll, expect, test } from 'vitest';
import { stockLooks } from '../../src/export/stock.js';
import { authoredSetup } from '../../src/export/unity-stock.js';
import { stockVertices } from '../../src/export/vertices.js';
import { imageOfPixels } from '../../src/formats/authored-image.js';
import { decodePng } from '../../src/formats/png.js';
import { decodeKtx2 } from '../../src/import/codecs/ktx2.js';
import { decodeWebp } from '../../src/import/codecs/webp.js';
import { authoredMaterial } from '../../src/model/authored.js';
import { NO_ROTATION, ORIGIN } from '../../src/model/model.js';
import { writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { puppetGlb } from '../support/puppet.js';
import { documentOf, expectSameAsset, jsonOfGlb, validatorErrors } from '../support/web.js';

const cwd = temporaryFolder();
bakeOnThisThread();

beforeAll(async () => {
  writeFiles(cwd, { 'puppet.glb': await puppetGlb() });
  const { status, stderr } = await meshkilnHere(['bake', 'puppet.glb', '--no-proof', '--workers', '1'], { cwd });
  expect(status, stderr).toBe(0);
});

test('a kept asset is carried as valid glTF of format 2, with each mesh once', async () => {
  expect(await meshkilnHere(['export', 'out', '--target', 'godot', '--out', 'game'], { cwd })).toMatchObject({
    status: 0,
    stderr: '',
  });
  const bytes = readFileSync(join(cwd, 'game/meshkiln/GEN_puppet_1/GEN_puppet_1.meshkiln'));
  expect((await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  const root = (await new NodeIO().readBinary(bytes)).getRoot();
  expect(root.getExtras().meshkiln.format).toBe(2);
  expect(root.listMeshes()).toHaveLength(3);
  const [leaf] = root
    .listNodes()
    .find((node) => node.getName() === 'leaf _1____b_')
    .getMesh()
    .listPrimitives();
  expect(new Set(leaf.getAttribute('TEXCOORD_0').getArray())).toEqual(new Set([0, 1]));
});

test('inspect says that it is kept, and lists the rules that its author breaks', async () => {
  const { stdout } = await meshkilnHere(['inspect', 'out'], { cwd });
  expect(stdout).toMatch(/import +kept as authored, from 38 triangles/);
  expect(stdout).toMatch(/status +as-authored/);
  expect(stdout).toMatch(/author's work breaks \(none refuses it.*\n +razor-edges/);
});

const picture = (...pixels) => ({
  image: imageOfPixels('map', { width: pixels.length / 3, height: 1, channels: 3, pixels: Uint8Array.from(pixels) }),
  sampler: {},
});

function lookOf(definition, secondSet, streams = {}) {
  const material = authoredMaterial(definition, [picture(255, 255, 255), picture(255, 51, 0, 0, 51, 255)]);
  const primitive = { material, ...streams };
  const node = { translation: ORIGIN, rotation: NO_ROTATION, primitives: [primitive], children: [] };
  return [stockLooks({ id: 'a', levels: [{ node }] }, { secondSet, srgbTints: false })(material), primitive];
}

test('a map on a second set keeps it where the engine has one, and else is reported, and leaves its mean', () => {
  const definition = {
    pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
    emissiveTexture: { index: 1, texCoord: 1 },
    emissiveFactor: [1, 0, 1],
  };
  expect(lookOf(definition, ['emissionMap'])[0]).toMatchObject({
    losses: [],
    sets: [{ texCoord: 0 }, { texCoord: 1 }],
  });
  expect(lookOf(definition, [])[0]).toMatchObject({
    losses: [expect.stringMatching(/emission map .* left out/)],
    pbr: { emissionMap: undefined, emission: [expect.closeTo(0.5), 0, expect.closeTo(0.5)] },
  });
});

test('an extension that no stock material shows is reported', () => {
  const extensions = { KHR_materials_sheen: {}, KHR_materials_clearcoat: {} };
  expect(lookOf({ extensions }, [])[0].losses).toEqual([expect.stringMatching(/for KHR_materials_sheen$/)]);
});

test('glass is clear only where its map says so', () => {
  const extensions = { KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: { index: 1 } } };
  const [{ pbr }] = lookOf({ pbrMetallicRoughness: { metallicFactor: 0 }, extensions }, []);
  expect([pbr.alphaMode, ...pbr.colorMap.image.pixels.filter((_, at) => at % 4 === 3)]).toEqual(['BLEND', 26, 255]);
});

test("URP's mask map holds the factors, and a coat takes the shader that has one", () => {
  const pbrMetallicRoughness = { metallicRoughnessTexture: { index: 1 }, metallicFactor: 0.2, roughnessFactor: 0.6 };
  const extensions = { KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatRoughnessFactor: 0.25 } };
  const { shader, floats, maps } = authoredSetup(lookOf({ pbrMetallicRoughness, extensions }, [])[0]);
  expect([...maps._MetallicGlossMap.pixels().pixels]).toEqual([0, 0, 0, 224, 51, 0, 0, 224]);
  expect([shader, floats._ClearCoatMask, floats._ClearCoatSmoothness]).toEqual([
    'Universal Render Pipeline/Complex Lit',
    0.5,
    0.75,
  ]);
});

test('of eight joints, a vertex keeps the heaviest four', () => {
  const attribute = (semantic, values) => ({ semantic, size: 4, values, normalized: false });
  const none = new Float32Array(0);
  const [look, primitive] = lookOf({}, [], {
    ...{ positions: new Float32Array(3), normals: Float32Array.of(0, 2, 0), tangents: none, uv0: none, uv1: none },
    joints: Uint8Array.of(0, 1, 2, 3),
    weights: Float32Array.of(0.3, 0.1, 0.1, 0.05),
    attributes: [
      attribute('JOINTS_1', Uint16Array.of(300, 5, 6, 7)),
      attribute('WEIGHTS_1', Float32Array.of(0.25, 0.15, 0.05, 0)),
    ],
  });
  const { joints, weights, normals } = stockVertices(primitive, look);
  expect([...joints, ...normals]).toEqual([0, 300, 5, 1, 0, 1, 0]);
  expect(weights[0]).toBeCloseTo(0.3 / 0.8);
});

test('for the web, a kept asset has its skin, morphs, clip and pictures, in either format', async () => {
  const [master, web] = ['out', 'web'].map((out) => join(cwd, out, 'GEN_puppet_1/GEN_puppet_1.glb'));
  const pictures = async (path) =>
    (await documentOf(path))
      .getRoot()
      .listTextures()
      .map((map) => map.getImage());
  const leaf = decodePng((await pictures(master))[0]).pixels;
  for (const [flags, decode] of [
    [[], decodeWebp],
    [['--ktx2'], decodeKtx2],
  ]) {
    const { stdout } = await meshkilnHere(['export', 'out', '--target', 'web', '--out', 'web', '--json', ...flags], {
      cwd,
    });
    expect(JSON.parse(stdout)).toMatchObject({ status: 'exported', encoded: 2 });
    await expectSameAsset(master, web);
    expect((await decode((await pictures(web))[0])).pixels).toEqual(leaf);
    if (!flags.length) expect(await validatorErrors(web)).toEqual([]);
  }
  expect(jsonOfGlb(web).extensionsRequired).toContain('KHR_texture_basisu');
});
