import { type Document, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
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
import { PackageIO } from '../formats/glb/io.js';
import { elementBytes } from '../formats/glb/limits.js';
import { messageOf } from '../io/errors.js';
import { asUtf8 } from '../io/text.js';
import type { SourceFiles } from './files.js';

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
const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'KHR_meshopt_compression';
/** The name under which the library asks for the file itself. */
const ITSELF = '';
/** In a GLB, after its own header and its first chunk's. */
const JSON_START = 20;

/** Parses a .glb or .gltf. The library trusts every length in a file, so they are checked first. */
export async function readDocument(
  bytes: Uint8Array,
  files: SourceFiles,
): Promise<{ document: Document; json: GLTF.IGLTF }> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const { text, binary } = splitContainer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const load = (uri: string) => (uri === ITSELF ? asUtf8(text) : (files.readNamed(unescaped(uri)) ?? new Uint8Array()));
  const io = new PackageIO(load)
    .registerExtensions(EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  const parsed = await io.readAsJSON(ITSELF);
  if (binary) parsed.resources[GLB_BUFFER] = binary;
  checkContents(parsed);
  renameMeshopt(parsed.json);
  if (parsed.json.extensionsUsed?.includes(DRACO)) await (await import('./codecs/draco.js')).useDraco(io, parsed);
  return { document: await buildDocument(io, parsed), json: parsed.json };
}

/** The library trusts a file's types and indices too, and hands them on as they are. */
export function inPlainWords(error: unknown): unknown {
  const message = messageOf(error);
  if (error instanceof SyntaxError) return new Error(`it is cut off, or is not glTF: ${message}`);
  if (message.startsWith('Malformed buffer data')) return new Error('its meshopt data is damaged; export it again');
  if (!(error instanceof TypeError || error instanceof RangeError || /^Unexpected (component )?type/.test(message)))
    return error;
  return new Error('it is not valid glTF 2: something in it is missing or of the wrong type; export it again', {
    cause: error,
  });
}

async function buildDocument(io: PackageIO, parsed: JSONDocument): Promise<Document> {
  const { json } = parsed;
  // What else a file requires bears on its look alone.
  json.extensionsRequired = [];
  // Where a texture has a PNG or JPEG beside its WebP, AVIF or KTX2, the library would take the other.
  for (const texture of json.textures ?? []) if (texture.source !== undefined) texture.extensions = undefined;
  // A package's own reader of these is strict. An author's are read from the JSON.
  json.extensionsUsed = json.extensionsUsed?.filter((name) => !name.startsWith('OMI_'));
  return io.readJSON(parsed);
}

/** The library knows only the extension's older name. Its decoder reads the streams of both. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const older = EXTMeshoptCompression.EXTENSION_NAME;
  json.extensionsUsed = json.extensionsUsed?.map((name) => (name === MESHOPT ? older : name));
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])])
    if (extensions?.[MESHOPT]) extensions[older] = extensions[MESHOPT];
}

const unescaped = (uri: string): string =>
  uri.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());

/** A GLB's JSON and its binary chunk. The library reads only those that are padded as the specification asks. */
function splitContainer(file: Buffer): { text: Uint8Array; binary?: Uint8Array<ArrayBuffer> } {
  if (file.toString('latin1', 0, 4) !== 'glTF') return { text: file };
  if (file.length < JSON_START || file.readUInt32LE(8) > file.length)
    throw new Error('it is cut off: it is shorter than its header says');
  if (file.readUInt32LE(4) !== 2) throw new Error(`it is glTF ${file.readUInt32LE(4)}; export it as glTF 2`);
  const end = JSON_START + file.readUInt32LE(12);
  // Exporters leave the padding out, or out of the length, or make it of zeros.
  const text = file.subarray(JSON_START, file.lastIndexOf('}', end - 1) + 1);
  const header = [end, Math.ceil(end / 4) * 4].find((at) => file.toString('latin1', at + 4, at + 8) === 'BIN\0');
  if (header === undefined) return { text };
  const length = Math.min(file.readUInt32LE(header), file.length - header - 8);
  return { text, binary: new Uint8Array(file.buffer as ArrayBuffer, file.byteOffset + header + 8, length) };
}

function checkContents({ json, resources }: JSONDocument): void {
  if (!json.asset) throw new Error('it is JSON, but not glTF');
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
    const view = json.bufferViews?.[accessor.bufferView ?? -1];
    if (!view) return;
    const size = elementBytes(accessor);
    const end = (accessor.byteOffset ?? 0) + (accessor.count - 1) * (view.byteStride ?? size) + size;
    if (end > view.byteLength) throw new Error(`accessor ${at} runs past the end of its data`);
  });
}
