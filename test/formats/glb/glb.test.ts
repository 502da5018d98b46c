import validator from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { factsOf, readGlb } from '../../../src/formats/glb/read.js';
import { writeGlb } from '../../../src/formats/glb/write.js';
import { encodePng } from '../../../src/formats/png.js';
import { InputError } from '../../../src/io/errors.js';
import { box } from '../../support/meshes.js';
import {
  chart,
  collider,
  cube,
  image,
  level,
  material,
  node,
  primitive,
  REST,
  soundModel,
} from '../../support/models.js';

const tile = { ...image('TX_tile', 8, (u) => [u * 255, 9, 9]), uri: '../textures/TX_tile.png' };
const loadShared = (uri) => {
  if (uri !== tile.uri) throw new Error('no such file');
  return encodePng(tile);
};

/** Uses every feature of the format. */
function richModel() {
  const plain = material(8);
  const tiled = { ...plain, name: 'MAT_tiled', baseColor: tile, uvScale: 2, clearcoat: 0.5 };
  const glow = image('TX_glow', 4, () => [1, 2, 3, 4]);
  const refraction = { ior: 1.4, thickness: 0.02, attenuationColor: [0.5, 1, 0.75], attenuationDistance: 2 };
  const pane = {
    refraction,
    emissionStrength: 3,
    ...plain,
    name: 'MAT_pane',
    emission: glow,
    doubleSided: true,
    alphaCutoff: 0.4,
    transmission: 1,
  };
  const body = primitive(chart(cube()), tiled);
  const bolt = [primitive(chart(cube(0.1)), pane)];
  const levels = [0, 1, 2, 3].map((index) => level(index, [primitive(chart(cube()), plain)]));
  levels[0].node.primitives = [{ ...body, uv0: body.uv0.map((x) => x * 3) }];
  levels[0].node.children = [
    node('bolt_1', bolt, { translation: [1, 0, 0] }),
    node('bolt_2', bolt, { scale: [2, 2, 2] }),
  ];
  const { positions, indices } = box();
  return soundModel({
    levels,
    markers: [
      { name: 'PIVOT_lid', role: 'pivot', translation: [0, 1, 0], rotation: [0, 1, 0, 0] },
      { name: 'SOCKET_top', role: 'socket', ...REST, parent: 'PIVOT_lid', extras: { size: 2 } },
    ],
    colliders: [
      collider({ type: 'box', size: [1, 2, 3] }, { parent: 'PIVOT_lid' }),
      collider({ type: 'sphere', radius: 2 }, { name: 'COL_test_01', trigger: true }),
      collider({ type: 'capsule', radius: 0.2, height: 1 }, { name: 'COL_test_02' }),
      collider({ type: 'convex', positions, indices }, { name: 'COL_test_03' }),
    ],
  });
}

const jsonEnd = (glb) => 20 + Buffer.from(glb).readUInt32LE(12);
const jsonOf = (glb) => JSON.parse(Buffer.from(glb).toString('utf8', 20, jsonEnd(glb)));

function edited(glb, edit) {
  const json = jsonOf(glb);
  edit(json);
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const file = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(jsonEnd(glb))]);
  file.writeUInt32LE(file.length, 8);
  file.writeUInt32LE(chunk.length, 12);
  return file;
}

async function errorsIn(glb) {
  const report = await validator.validateBytes(glb, { externalResourceFunction: async (uri) => loadShared(uri) });
  return report.issues.messages.filter(({ severity }) => severity === 0);
}

test.each(['_MASK', 'COLOR_0'])(
  'a model with %s is valid glTF, and comes back as it went in',
  async (maskAttribute) => {
    const model = { ...richModel(), maskAttribute, imported: maskAttribute === 'COLOR_0' };
    const glb = await writeGlb(model);
    expect(await errorsIn(glb)).toEqual([]);
    const read = await readGlb(glb, factsOf(model), loadShared);
    // An import's meshes come back with the names that they were written under.
    expect(read)[model.imported ? 'toMatchObject' : 'toEqual'](model);
    expect(await writeGlb(read)).toEqual(glb);
  },
);

test('what the model shares is written once, and only LOD0 is in the scene', async () => {
  const json = jsonOf(await writeGlb(richModel()));
  const named = (name) => json.nodes.find((item) => item.name === name);
  expect(named('bolt_1').mesh).toBe(named('bolt_2').mesh);
  expect([json.materials.length, json.images.length]).toEqual([3, 5]);
  expect(json.images.at(-1)).toEqual({ name: 'TX_tile', mimeType: 'image/png', uri: tile.uri });
  const { attributes, material } = json.meshes[named('VIS_test_LOD1').mesh].primitives[0];
  expect(attributes.TEXCOORD_0).toBe(attributes.TEXCOORD_1);
  const { occlusionTexture, pbrMetallicRoughness } = json.materials[material];
  expect(occlusionTexture).toEqual(pbrMetallicRoughness.metallicRoughnessTexture);
  const levelsInScene = named('GEN_test')
    .children.map((at) => json.nodes[at].name)
    .filter((name) => name.startsWith('VIS'));
  expect(levelsInScene).toEqual(['VIS_test_LOD0']);
  expect(named('GEN_test').extensions.OMI_physics_body).toEqual({ motion: { type: 'static' } });
  expect(json.extensionsRequired).toBeUndefined();
});

test.each([
  [65535, 5123],
  [65536, 5125],
  [65537, 5125],
])('%i vertices take indices of type %i', async (vertices, componentType) => {
  const model = richModel();
  const [target] = model.levels[1].node.primitives;
  for (const stream of ['positions', 'normals', 'tangents', 'uv0', 'uv1', 'masks']) {
    const few = target[stream];
    target[stream] = new few.constructor((few.length / 24) * vertices).map((_, at) => few[at % few.length]);
  }
  target.indices = Uint32Array.of(0, 1, vertices - 1);
  const glb = await writeGlb(model);
  expect(await errorsIn(glb)).toEqual([]);
  expect(jsonOf(glb).accessors.find(({ count }) => count === 3).componentType).toBe(componentType);
});

describe('what is not a whole package is refused', async () => {
  const glb = await writeGlb(richModel());
  const firstPrimitive = (json) => json.meshes[0].primitives[0];
  test.each([
    ['empty', new Uint8Array()],
    ['not a GLB', Buffer.from('solid cube, in another format')],
    ['cut off', glb.subarray(0, 5000)],
    ['damaged', Buffer.from(glb).fill(0, 30, 40)],
    ['not a meshkiln package', edited(glb, (json) => Object.assign(json.nodes[0], { name: 'Cube' }))],
    ['extras.meshkiln', edited(glb, (json) => delete json.nodes[0].extras)],
    ['MSFT_lod', edited(glb, (json) => json.nodes[1].extensions.MSFT_lod.ids.pop())],
    ['outside the scene', edited(glb, (json) => json.nodes[0].children.push(json.nodes[1].extensions.MSFT_lod.ids[0]))],
    ['TANGENT', edited(glb, (json) => delete firstPrimitive(json).attributes.TANGENT)],
    ['_MASK', edited(glb, (json) => delete firstPrimitive(json).attributes._MASK)],
    ['lacks a base colour', edited(glb, (json) => delete json.materials[0].normalTexture)],
    ['alpha blended', edited(glb, (json) => Object.assign(json.materials[0], { alphaMode: 'BLEND' }))],
    ['no part of LOD0', edited(glb, (json) => Object.assign(json.nodes.at(-1), { mesh: 0 }))],
    ['equal radii', edited(glb, (json) => json.extensions.OMI_physics_shape.shapes[2].capsule.radiusTop++)],
    ['gone.png cannot be read', edited(glb, (json) => Object.assign(json.images.at(-1), { uri: 'gone.png' }))],
    ['not a whole PNG', edited(glb, (json) => Object.assign(json.bufferViews[0], { byteLength: 50 }))],
  ])('%s', async (cause, bytes) => {
    const error = await readGlb(bytes, factsOf(richModel()), loadShared).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
  });
});
