// Small files that say they are huge. Each message comes from a check of headers or counts.
import { encode as encodeJpeg } from 'jpeg-js';
import { expect, test } from 'vitest';
import { readGlb } from '../../src/formats/glb/read.js';
import { decodePng } from '../../src/formats/png.js';
import { pngChunk, pngHeader, pngOfZeros } from '../support/png.js';
import { cubeWith, glbOf, gltfOf, STREAMS } from './gltf-files.js';
import { expectRefusal } from './support.js';

const { accessors, bufferViews } = gltfOf({}).json;
const empty = (count) => ({ type: 'VEC3', componentType: 5126, count });
const chain = (length, childrenOf) => [
  ...Array.from({ length }, (_, at) => ({ children: childrenOf(at + 1) })),
  { mesh: 0 },
  { mesh: 0 },
];
const INSTANCING = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 4 } } };
const PACKED = {
  EXT_meshopt_compression: { buffer: 0, byteLength: 8, byteStride: 12, count: 3e8, mode: 'ATTRIBUTES' },
};

const instanced = (count, changes) => ({
  nodes: [{ mesh: 0, extensions: INSTANCING }],
  extensionsUsed: Object.keys(INSTANCING),
  accessors: [...accessors, empty(count), empty(1e6)],
  ...changes,
});

function textured(images) {
  const primitives = images.map((_, material) => cubeWith({ TEXCOORD_0: 2 }, { material }).primitives[0]);
  return glbOf({
    meshes: [{ primitives }],
    materials: images.map((_, index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } })),
    textures: images.map((_, source) => ({ source })),
    images: images.map((bytes) => ({ uri: `data:image/png;base64,${bytes.toString('base64')}` })),
  });
}

function jpegOf(side) {
  const { data } = encodeJpeg({ width: 1, height: 1, data: Buffer.alloc(4) });
  const frame = data.indexOf(Buffer.of(0xff, 0xc0));
  for (const at of [5, 7]) data.writeUInt16BE(side, frame + at);
  return data;
}

test.each([
  ['23 million copies', instanced(23e6), /8 million triangles/],
  ['copies of many unused vertices', instanced(1000, { meshes: [cubeWith({ POSITION: 5 })] }), /24 million vertices/],
  ['accessors with no data', { accessors: [...accessors, ...Array(40).fill(empty(2e7))] }, /1 GB when unpacked/],
  [
    'a compressed view',
    { bufferViews: [...bufferViews, { buffer: 0, byteLength: 8, extensions: PACKED }] },
    /1 GB when unpacked/,
  ],
  ['nodes that share children', { nodes: chain(60, (next) => [next, next + 1]) }, /node 2 has two parents/],
  ['a node inside itself', { nodes: [{ children: [1] }, { mesh: 0, children: [0] }] }, /lies inside itself/],
  ['a very deep tree', { nodes: chain(20_000, (next) => [next]) }, /nested more than 256 deep/],
  ['too many nodes', { nodes: Array(200_001).fill({}) }, /more than 200,000 nodes/],
])('a GLB with %s is refused', (_, changes, cause) => expectRefusal('big.glb', glbOf(changes), cause));

test('colliders count toward the limit', () => {
  const file = glbOf(
    { scenes: undefined, nodes: [{ mesh: 0 }, ...Array(900).fill({ name: 'COL_a', mesh: 0 })] },
    STREAMS.with(1, ['SCALAR', new Uint32Array(30000)]),
  );
  return expectRefusal('big.glb', file, /million triangles/);
});

test.each([
  ['a PNG past the limit', [pngOfZeros(20_000, 20_000, 9)], /20000 x 20000, and the limit is 8192 x 8192/],
  ['a PNG with more data than pixels', [pngOfZeros(1, 1, 1e6)], /more data than its 1 x 1 pixels/],
  ['a JPEG past the limit', [jpegOf(30_000)], /30000 x 30000, and the limit/],
  ['a JPEG too short for its size', [jpegOf(8000)], /cut off/],
  ['too many large textures', Array(9).fill(pngOfZeros(8192, 8192, 9)), /more pixels than 8 of 8192/],
])('a mesh with %s is refused', (_, images, cause) => expectRefusal('big.glb', textured(images), cause));

test("a PNG's profile and second header are never unpacked", () => {
  const others = [pngChunk('iCCP', Buffer.from('a\0\0not deflate')), pngHeader(20_000, 20_000)];
  expect(decodePng(pngOfZeros(1, 1, 5, ...others))).toMatchObject({ width: 1, pixels: new Uint8Array(4) });
});

test('a package is held to the same limits', async () => {
  const read = (bytes) =>
    readGlb(bytes, { levels: Array(4).fill({ page: 'painted' }), markers: [] }, () => new Uint8Array());
  expect(() => decodePng(pngOfZeros(20_000, 20_000, 9))).toThrow(/the limit is 8192/);
  await expect(read(textured(Array(9).fill(pngOfZeros(8192, 8192, 9))))).rejects.toThrow(/more pixels than 8/);
  await expect(read(glbOf({ accessors: [...accessors, empty(2e8)] }))).rejects.toThrow(/1 GB when unpacked/);
});
