import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test } from 'vitest';
import { surfaceArea } from '../../src/geometry/measure.js';
import { triangleCountOf } from '../../src/geometry/mesh.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { volume } from '../support/meshes.js';
import { CUBE, cubeWith, glbOf, gltfOf, STREAMS, texturesOf } from './gltf-files.js';
import { closeTo, cornersOf, expectRefusal, load, pictureOf, pngOf, save, sidesOf, utf16 } from './support.js';

const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

test('node transforms apply, and a mirror turns nothing inside out', async () => {
  const nodes = [
    { rotation: QUARTER_TURN, children: [1] },
    { mesh: 0, scale: [-1, 2, 3], translation: [0, 5, 0] },
  ];
  const { mesh, repairs } = await load('mirror.glb', glbOf({ nodes }));
  expect([...sidesOf(mesh), volume(mesh)]).toEqual(closeTo([3, 2, 1, 6]));
  expect([Math.min(...cornersOf(mesh).map(([, y]) => y)), repairs]).toEqual([4, {}]);
});

test('a socket keeps its name where it is a mesh, or holds one', async () => {
  const nodes = [
    { mesh: 0, children: [1, 3] },
    { name: 'SOCKET_hand', translation: [0, 2, 0], children: [2] },
    { name: 'Sword', mesh: 0 },
    { name: 'ANCHOR_foot', mesh: 0, translation: [0, -2, 0] },
  ];
  const { mesh, markers } = await load('held.glb', glbOf({ nodes }));
  expect(markers.map(({ name, translation }) => [name, translation[1]])).toEqual([
    ['SOCKET_hand', 2],
    ['ANCHOR_foot', -2],
  ]);
  expect(sidesOf(mesh)).toEqual([1, 5, 1]);
});

test('sockets, anchors and colliders are kept, scaled, and not drawn', async () => {
  const body = (shape) => ({ OMI_physics_body: { collider: { shape } } });
  const nodes = [
    { mesh: 0, translation: [1, 0, 0], children: [1, 2, 3, 4, 5] },
    { name: 'SOCKET_top', translation: [0, 1, 0], rotation: QUARTER_TURN, scale: [1, 2, 3], extras: { fits: 'lamp' } },
    { name: 'ANCHOR_foot' },
    { name: 'COL_hull', mesh: 0, scale: [5, 1, 1] },
    { name: 'COL_box', scale: [1, 1, 2], extensions: body(0) },
    { name: 'COL_convex', extensions: body(1) },
  ];
  const shapes = [
    { type: 'box', box: { size: [1, 2, 3] } },
    { type: 'convex', convex: { mesh: 0 } },
  ];
  const physics = {
    extensionsUsed: ['OMI_physics_shape', 'OMI_physics_body'],
    extensions: { OMI_physics_shape: { shapes } },
  };
  const { mesh, markers, colliders, colliderMeshes } = await load('kit.glb', glbOf({ nodes, ...physics }), { size: 2 });
  expect([mesh, colliderMeshes[0].mesh, colliders[1].shape].map(sidesOf)).toEqual([
    [2, 2, 2],
    [10, 2, 2],
    [2, 2, 2],
  ]);
  expect(markers).toEqual([
    {
      name: 'SOCKET_top',
      role: 'socket',
      translation: [2, 2, 0],
      rotation: closeTo(QUARTER_TURN),
      extras: { fits: 'lamp' },
    },
    { name: 'ANCHOR_foot', role: 'anchor', translation: [2, 0, 0], rotation: [0, 0, 0, 1] },
  ]);
  expect(colliders[0]).toMatchObject({ translation: [2, 0, 0], shape: { type: 'box', size: [2, 4, 12] } });
});

test('a package imports as its LOD0, and its masks tint nothing', async () => {
  const nodes = [
    { name: 'GEN_a', extras: { meshkiln: { class: 'prop' } }, children: [1] },
    { name: 'VIS_a_LOD0', mesh: 0, extensions: { MSFT_lod: { ids: [2] } } },
    { name: 'VIS_a_LOD1', mesh: 0, scale: [2, 2, 2] },
  ];
  const { mesh, primitives } = await load(
    'own.glb',
    glbOf({ nodes, meshes: [cubeWith({ COLOR_0: 3 })], extensionsUsed: ['MSFT_lod'] }),
  );
  expect([triangleCountOf(mesh), primitives[0].attributes]).toEqual([12, undefined]);
});

test('a red cube with grey vertex colours keeps each once', async () => {
  const materials = [{ name: 'red', pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }];
  const result = await load('red.glb', glbOf({ materials, meshes: [cubeWith({ COLOR_0: 3 }, { material: 0 })] }));
  expect([result.slotNames, result.materials[0].color]).toEqual([['red'], [1, 0, 0, 1]]);
  expect(new Set(result.primitives[0].attributes[0].values)).toEqual(new Set([0.5]));
});

test('a .gltf finds its buffer and maps, and their transform', async () => {
  const transform = { KHR_texture_transform: { offset: [1, 2], scale: [2, 4], rotation: Math.PI / 2, texCoord: 1 } };
  const { json, data } = gltfOf({
    extensionsUsed: ['KHR_texture_transform'],
    images: [{ uri: 'my%20map.png' }, { uri: 'lost.png' }],
    textures: [{ source: 0 }, { source: 1 }],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: transform } },
        emissiveTexture: { index: 1, extensions: transform },
        emissiveFactor: [1, 1, 1],
      },
    ],
    meshes: [cubeWith({ TEXCOORD_1: 2 }, { material: 0 })],
  });
  json.buffers[0].uri = 'data.bin';
  save('my map.png', pngOf(9, 8, 7));
  await expectRefusal('a.gltf', JSON.stringify(json), /buffer data.bin is missing/);
  save('data.bin', data.subarray(0, 100));
  await expectRefusal('a.gltf', JSON.stringify(json), /buffer data.bin is cut off/);
  save('data.bin', data);
  const { materials, warnings, files } = await load('a.gltf', `\ufeff${JSON.stringify(json)}`);
  const [{ colorMap, emission }] = materials;
  expect([colorMap.texCoord, colorMap.transform]).toEqual([1, closeTo([0, -2, 4, 0, 1, 2])]);
  expect([[...colorMap.image.pixels], emission]).toEqual([
    [9, 8, 7, 255],
    [0, 0, 0],
  ]);
  expect([warnings, files.length]).toEqual([['the texture lost.png is missing'], 4]);
});

test('strips and fans are wound one way', async () => {
  const square = Float32Array.of(0, 0, 3, 1, 0, 3, 0, 1, 3, 1, 1, 3);
  for (const [mode, order] of [
    [5, [0, 1, 2, 3]],
    [6, [0, 1, 3, 2]],
  ]) {
    const { mesh, repairs } = await load(
      'strip.glb',
      glbOf({ meshes: [cubeWith({}, { mode })] }, [
        ['VEC3', square],
        ['SCALAR', Uint32Array.from(order)],
      ]),
    );
    expect([surfaceArea(mesh, heapScratch), volume(mesh), repairs]).toEqual([1, 1, {}]);
  }
});

test('instances are expanded, and a skinned mesh follows its joints', async () => {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 4 } } };
  const twice = glbOf({ nodes: [{ mesh: 0, extensions }], extensionsUsed: Object.keys(extensions) }, [
    ...STREAMS,
    ['VEC3', Float32Array.of(0, 0, 0, 4, 0, 0)],
  ]);
  expect(sidesOf((await load('twice.glb', twice)).mesh)).toEqual([5, 1, 1]);
  const rig = {
    nodes: [{ mesh: 0, skin: 0, scale: [9, 9, 9] }, { scale: [1, 2, 3] }],
    skins: [{ joints: [1] }],
    meshes: [cubeWith({ JOINTS_0: 4, WEIGHTS_0: 5 })],
  };
  const skinned = glbOf(rig, [...STREAMS, ['VEC4', new Uint16Array(32)], ['VEC4', new Float32Array(32).fill(0.25)]]);
  expect(sidesOf((await load('skinned.glb', skinned)).mesh)).toEqual([1, 2, 3]);
});

test('a GLB with meshopt compression is read', async () => {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions([EXTMeshoptCompression])
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(new Uint8Array(glbOf()));
  document.createExtension(EXTMeshoptCompression).setRequired(true);
  const { mesh } = await load('packed.glb', await io.writeBinary(document));
  expect([triangleCountOf(mesh), volume(mesh)]).toEqual([12, 1]);
});

test('a GLB cut anywhere is refused', async () => {
  const whole = glbOf();
  for (let length = 1; length < whole.length; length += 37)
    await expectRefusal('cut.glb', whole.subarray(0, length), /cut off/);
});

test.each([
  ['nodes and no mesh', glbOf({ nodes: [{ name: 'a' }], meshes: [] }), /holds no mesh/],
  ['lines alone', glbOf({ meshes: [cubeWith({}, { mode: 1 })] }), /holds no mesh/],
  [
    'a position that is not finite',
    glbOf({}, STREAMS.with(0, ['VEC3', CUBE.positions.with(0, Infinity)])),
    /not finite/,
  ],
  ['an index out of range', glbOf({}, STREAMS.with(1, ['SCALAR', CUBE.indices.with(0, 8)])), /vertex 8, of 8/],
  [
    'an accessor too long',
    glbOf({ accessors: gltfOf({}).json.accessors.map((accessor) => ({ ...accessor, count: 99 })) }),
    /past the end/,
  ],
  ['the tables of glTF 1', glbOf({ images: { a: {} } }), /not valid glTF 2/],
  [
    'a texture that is not there',
    glbOf({ materials: [{ normalTexture: { index: 7 } }], meshes: [cubeWith({}, { material: 0 })] }),
    /not valid glTF 2/,
  ],
  [
    'more copies than the limit allows',
    glbOf(
      { scenes: undefined, nodes: Array(900).fill({ mesh: 0 }) },
      STREAMS.with(1, ['SCALAR', new Uint32Array(30000)]),
    ),
    /million triangles/,
  ],
])('a GLB with %s is refused', (_, bytes, cause) => expectRefusal('bad.glb', bytes, cause));

test.each([
  ['is not padded', '', ''],
  ['is padded with zeros', '\0\0\0', ''],
  ['leaves its padding out of its length', '', '   '],
])('a GLB whose JSON %s is read', async (_, counted, uncounted) => {
  const { json, data } = gltfOf({});
  const bare = JSON.stringify(json);
  const text = Buffer.from(bare.replace('{', '{'.padEnd(6 - (bare.length % 4))) + counted + uncounted);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + text.length + data.length, text.length - uncounted.length, 0x4e4f534a);
  const { mesh } = await load('odd.glb', Buffer.concat([header, text, words(data.length, 0x4e4942), data]));
  expect(cornersOf(mesh)).toEqual(cornersOf(CUBE));
});

test('a .gltf may be UTF-16, and a WebP texture with a PNG beside it is read from the PNG', async () => {
  const { json, data } = gltfOf({
    meshes: [cubeWith({ TEXCOORD_0: 2 }, { material: 0 })],
    materials: [{ name: 'Tür', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }],
    images: [{ uri: 'door.png' }, { uri: 'door.webp' }],
    extensionsUsed: ['EXT_texture_webp'],
  });
  save('door.bin', data);
  save('door.png', pngOf(1, 2, 3));
  save('door.webp', 'RIFF');
  json.buffers[0].uri = 'door.bin';
  const { slotNames, materials } = await load('door.gltf', utf16(JSON.stringify(json)));
  expect([...slotNames, ...materials[0].colorMap.image.pixels]).toEqual(['Tür', 1, 2, 3, 255]);
});

test('a hidden node is not drawn, and nor is what lies under it', async () => {
  const hidden = { KHR_node_visibility: { visible: false } };
  const nodes = [
    { mesh: 0, children: [1] },
    { mesh: 0, scale: [5, 5, 5], extensions: hidden, children: [2] },
    { mesh: 0 },
  ];
  const { mesh, leftOut } = await load('hidden.glb', glbOf({ nodes, extensionsUsed: Object.keys(hidden) }));
  expect([sidesOf(mesh), leftOut]).toEqual([[1, 1, 1], ['hidden meshes']]);
});

test.each(['UCX_a_01', 'UBX_a', 'USP_a', 'UCP_a', 'a-colonly', 'a-convcolonly.001'])(
  'a mesh named %s collides, and is not drawn',
  async (name) => {
    const nodes = [
      { mesh: 0, children: [1] },
      { name, mesh: 0, scale: [2, 2, 2] },
    ];
    const { mesh, colliders, colliderMeshes } = await load('named.glb', glbOf({ nodes }));
    expect([sidesOf(mesh), colliders.length + colliderMeshes.length]).toEqual([[1, 1, 1], 1]);
  },
);

async function materialOf(material, images = []) {
  const file = glbOf({
    meshes: [cubeWith({ TEXCOORD_0: 2 }, { material: 0 })],
    materials: [material],
    ...texturesOf(images),
    extensionsUsed: Object.keys(material.extensions ?? {}),
  });
  const { materials, primitives } = await load('material.glb', file);
  return { ...materials[0], definition: primitives[0].material.definition };
}

test('a material whose maps are missing neither lights up nor turns to metal', async () => {
  const map = { index: 0 };
  const lost = {
    emissiveTexture: map,
    emissiveFactor: [1, 1, 1],
    pbrMetallicRoughness: { metallicRoughnessTexture: map },
  };
  expect(await materialOf(lost, ['lost.png'])).toMatchObject({ emission: [0, 0, 0], metal: 0 });
  expect((await materialOf(glossy({ specularGlossinessTexture: map }), ['lost.png'])).metal).toBe(0);
});

const glossy = (gloss) => ({ extensions: { KHR_materials_pbrSpecularGlossiness: gloss } });

test('specular gold is metal, and specular paint keeps its picture', async () => {
  const gold = await materialOf(
    glossy({ diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.766, 0.336], glossinessFactor: 0.75 }),
  );
  expect([...gold.color, gold.metal, gold.roughness]).toEqual(closeTo([1, 0.766, 0.336, 1, 1, 0.25]));
  expect(gold.definition.extensions).toBeUndefined();
  const red = Buffer.from(pngOf(200, 0, 0));
  const paint = await materialOf(glossy({ diffuseTexture: { index: 0 }, specularFactor: [0.04, 0.04, 0.04] }), [red]);
  expect([...paint.color, paint.metal]).toEqual(closeTo([1, 1, 1, 1, 0]));
  expect(Buffer.from(paint.colorMap.image.file)).toEqual(red);
});

test('specular maps are converted texel by texel', async () => {
  const diffuse = pictureOf(2, (x) => (x ? [200, 0, 0, 128] : [0, 0, 0, 255]));
  const specular = pictureOf(2, (x) => (x ? [56, 56, 56, 55] : [255, 226, 155, 200]));
  const maps = { diffuseTexture: { index: 0 }, specularGlossinessTexture: { index: 1 } };
  const { colorMap, roughnessMetalMap, metal, roughness } = await materialOf(glossy(maps), [diffuse, specular]);
  expect([...colorMap.image.pixels.subarray(0, 8)]).toEqual([255, 226, 155, 255, 200, 0, 0, 128]);
  expect([...roughnessMetalMap.image.pixels.subarray(0, 8), metal, roughness]).toEqual([
    255, 55, 255, 255, 255, 200, 0, 255, 1, 1,
  ]);
});
