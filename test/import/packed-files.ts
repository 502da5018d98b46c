// Small files in each compressed format.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import encodeWebp, { init } from '@jsquash/webp/encode.js';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { CUBE, cubeWith, glbOf } from './gltf-files.js';

export const COLOUR = [200, 100, 50, 128];

/** 4 x 4 of `COLOUR`, as one UASTC block of the mode that holds a single colour. */
export function ktx2() {
  const file = Buffer.alloc(176);
  const put = (at, ...words) => file.set(new Uint8Array(Uint32Array.from(words).buffer), at);
  file.write('«KTX 20»\r\n\x1a\n', 'latin1');
  put(12, 0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44);
  put(80, 160, 0, 16, 0, 16, 0);
  put(104, 44, 0, 0x28_0002, 0x02_01a6, 0x0303, 16, 0, 0x037f_0000, 0, 0, 0xffff_ffff);
  file.writeBigUInt64LE(0x17n | (BigInt(Buffer.from(COLOUR).readUInt32LE()) << 5n), 160);
  return file;
}

/** The same. */
export async function webp(options = { lossless: 1 }) {
  const hadImageData = 'ImageData' in globalThis;
  const wasm = createRequire(import.meta.url).resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm');
  await init(new WebAssembly.Module(readFileSync(wasm)));
  const data = Uint8ClampedArray.from(Array(16).fill(COLOUR).flat());
  const file = Buffer.from(await encodeWebp({ data, width: 4, height: 4 }, options));
  if (!hadImageData) delete globalThis.ImageData;
  return file;
}

/** 1 x 2, stored from the bottom in runs: `COLOUR` above black. */
export const tga = () =>
  Buffer.of(0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 32, 8, 0x80, 0, 0, 0, 255, 0, 50, 100, 200, 128);

/** A cube whose colour map is `bytes`, named only by `extension`. */
export const texturedGlb = (bytes, extension) =>
  glbOf({
    meshes: [cubeWith({ TEXCOORD_0: 2 }, { material: 0 })],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { [extension]: { source: 0 } } }],
    images: [{ uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
    extensionsUsed: [extension],
    extensionsRequired: [extension],
  });

async function packedCube(extension, dependencies) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values) => document.createAccessor().setType(type).setArray(values.slice()).setBuffer(buffer);
  const primitive = document.createPrimitive().setIndices(accessor('SCALAR', CUBE.indices));
  primitive.setAttribute('POSITION', accessor('VEC3', CUBE.positions));
  document.createScene().addChild(document.createNode('Cube').setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(extension).setRequired(true);
  const io = new NodeIO().registerExtensions([extension]).registerDependencies(dependencies);
  return Buffer.from(await io.writeBinary(document));
}

export const dracoGlb = async () =>
  packedCube(KHRDracoMeshCompression, { 'draco3d.encoder': await draco.createEncoderModule() });

export async function meshoptGlb() {
  await MeshoptEncoder.ready;
  const file = await packedCube(EXTMeshoptCompression, { 'meshopt.encoder': MeshoptEncoder });
  return Buffer.from(file.toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
}
