// KHR_draco_mesh_compression. A stream has counts of its own, which the decoder trusts.
import { GLB_BUFFER, type JSONDocument, type ReaderContext } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import type { PackageIO } from '../../formats/glb/io.js';
import { need } from '../../io/errors.js';
import { checkTriangleCount, checkVertexCount } from '../source.js';

const DAMAGED = 'its Draco data is damaged or cut off; export it again';
/** Offsets in a stream's header. */
const [VERSION, METHOD, FLAGS, BODY] = [5, 8, 9, 11];
const CURRENT_VERSION = 0x0202;
const EDGEBREAKER = 1;
const HAS_METADATA = 0x8000;

class Draco extends KHRDracoMeshCompression {
  override preread(context: ReaderContext): this {
    try {
      return super.preread(context);
    } catch (error) {
      throw new Error(DAMAGED, { cause: error });
    }
  }
}

/** Undefined for an old stream, or one that starts with metadata: those are counted once they are decoded. */
function countsOf(stream: Buffer): { triangles: number; vertices: number } | undefined {
  need(stream.length > BODY && stream.toString('latin1', 0, VERSION) === 'DRACO', DAMAGED);
  if (stream.readUInt16BE(VERSION) !== CURRENT_VERSION || stream.readUInt16LE(FLAGS) & HAS_METADATA) return undefined;
  const isEdgebreaker = stream[METHOD] === EDGEBREAKER;
  let at = BODY + Number(isEdgebreaker);
  const varint = (): number => {
    let value = 0;
    for (let unit = 1, byte = 0x80; byte & 0x80; unit *= 0x80) {
      need(at < stream.length && unit <= 0xffff_ffff, DAMAGED);
      byte = stream[at++];
      value += (byte & 0x7f) * unit;
    }
    return value;
  };
  const [first, second] = [varint(), varint()];
  return isEdgebreaker ? { vertices: first, triangles: second } : { triangles: first, vertices: second };
}

function checkStreams({ json, resources }: JSONDocument): void {
  const views = (json.meshes ?? [])
    .flatMap(({ primitives }) => primitives)
    .flatMap(({ extensions }) => (extensions?.[Draco.EXTENSION_NAME] as { bufferView: number } | undefined) ?? [])
    .map(({ bufferView }) => json.bufferViews?.[bufferView]);
  let [triangles, vertices] = [0, 0];
  for (const view of new Set(views)) {
    need(view, DAMAGED);
    const { buffer, byteOffset = 0, byteLength } = view;
    const held = resources[json.buffers?.[buffer].uri ?? GLB_BUFFER];
    const counts = countsOf(Buffer.from(held.subarray(byteOffset, byteOffset + byteLength)));
    triangles += counts?.triangles ?? 0;
    vertices += counts?.vertices ?? 0;
  }
  checkTriangleCount(triangles);
  checkVertexCount(vertices);
}

/** Each file has a decoder of its own, since damaged data may leave one broken. */
export async function useDraco(io: PackageIO, parsed: JSONDocument): Promise<void> {
  checkStreams(parsed);
  const decoder = await draco.createDecoderModule({ print: () => {}, printErr: () => {} });
  io.registerExtensions([Draco]).registerDependencies({ 'draco3d.decoder': decoder });
}
