import { Accessor, type Document, GLB_BUFFER, type JSONDocument } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureBasisu,
} from '@gltf-transform/extensions';
import { PackageIO } from '../glb/io.js';
import type { SourceFiles } from './files.js';
import { checkTriangleCount } from './source.js';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureBasisu,
];
const UNREADABLE_GEOMETRY = ['KHR_draco_mesh_compression', 'KHR_meshopt_compression'];
/** The name under which the library asks for the file itself. */
const ITSELF = '';

/** Parses a .glb or .gltf. The library trusts every length in a file, so they are checked first. */
export async function readDocument(bytes: Uint8Array, files: SourceFiles): Promise<Document> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const load = (uri: string) => (uri === ITSELF ? bytes : (files.readNamed(unescaped(uri)) ?? new Uint8Array()));
  const io = new PackageIO(load)
    .registerExtensions(EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  checkContainer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    const parsed = await io.readAsJSON(ITSELF);
    checkContents(parsed);
    return await buildDocument(io, parsed, files);
  } catch (error) {
    if (error instanceof SyntaxError) throw new Error(`it is cut off, or is not glTF: ${error.message}`);
    // The library trusts a file's types and indices too.
    if (error instanceof TypeError)
      throw new Error('it is not valid glTF 2: something in it is missing or of the wrong type; export it again');
    throw error;
  }
}

async function buildDocument(io: PackageIO, parsed: JSONDocument, files: SourceFiles): Promise<Document> {
  const { json } = parsed;
  // What else a file requires bears on its look alone.
  json.extensionsRequired = [];
  try {
    return await io.readJSON(parsed);
  } catch (error) {
    if (!json.extensionsUsed?.includes('OMI_physics_shape')) throw error;
    files.warnings.add('its physics shapes are not all boxes, spheres, capsules and hulls, and are left out');
    json.extensionsUsed = json.extensionsUsed.filter((name) => !name.startsWith('OMI_'));
    return io.readJSON(parsed);
  }
}

const unescaped = (uri: string): string =>
  uri.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());

function checkContainer(buffer: Buffer): void {
  if (buffer.toString('latin1', 0, 4) !== 'glTF') return;
  if (buffer.length < 20 || buffer.readUInt32LE(8) > buffer.length)
    throw new Error('it is cut off: it is shorter than its header says');
  if (buffer.readUInt32LE(4) !== 2) throw new Error(`it is glTF ${buffer.readUInt32LE(4)}; export it as glTF 2`);
}

function checkContents({ json, resources }: JSONDocument): void {
  if (!json.asset) throw new Error('it is JSON, but not glTF');
  const unreadable = json.extensionsRequired?.find((name) => UNREADABLE_GEOMETRY.includes(name));
  if (unreadable) throw new Error(`it needs ${unreadable}; export it without that compression`);
  for (const { uri, byteLength, extensions } of json.buffers ?? []) {
    const held = resources[uri ?? GLB_BUFFER]?.length ?? 0;
    if (extensions || held >= byteLength) continue;
    const name = uri === undefined || uri.startsWith('__') ? 'its buffer' : `its buffer ${uri}`;
    throw new Error(held === 0 ? `${name} is missing` : `${name} is cut off: it has ${held} of ${byteLength} bytes`);
  }
  for (const { buffer, byteOffset = 0, byteLength } of json.bufferViews ?? []) {
    if (!(byteOffset + byteLength <= (json.buffers?.[buffer]?.byteLength ?? 0)))
      throw new Error('a view runs past the end of its buffer');
  }
  json.accessors?.forEach((accessor, at) => {
    checkTriangleCount(accessor.count / 3);
    const view = json.bufferViews?.[accessor.bufferView ?? -1];
    if (!view) return;
    const size = Accessor.getElementSize(accessor.type) * Accessor.getComponentSize(accessor.componentType);
    const end = (accessor.byteOffset ?? 0) + (accessor.count - 1) * (view.byteStride ?? size) + size;
    if (end > view.byteLength) throw new Error(`accessor ${at} runs past the end of its data`);
  });
}
