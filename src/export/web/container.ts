// A GLB as its JSON and its bytes. Working on these, and not on a model, keeps all that the export has no need to know.
import type { GLTF } from '@gltf-transform/core';

export const MESHOPT = 'EXT_meshopt_compression';

const [FILE_HEADER, CHUNK_HEADER] = [12, 8];
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

const aligned = (length: number): number => Math.ceil(length / 4) * 4;
const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

export interface GlbParts {
  readonly json: GLTF.IGLTF;
  /** The bytes of a view that is not compressed. */
  view(index: number): Uint8Array;
}

export function partsOf(file: Buffer): GlbParts {
  const jsonEnd = FILE_HEADER + CHUNK_HEADER + file.readUInt32LE(FILE_HEADER);
  const json: GLTF.IGLTF = JSON.parse(file.toString('utf8', FILE_HEADER + CHUNK_HEADER, jsonEnd));
  const binary = file.subarray(jsonEnd + CHUNK_HEADER);
  return {
    json,
    view(index) {
      const { byteOffset = 0, byteLength } = (json.bufferViews as GLTF.IBufferView[])[index];
      return binary.subarray(byteOffset, byteOffset + byteLength);
    },
  };
}

interface Compression {
  readonly count: number;
  readonly byteStride: number;
  readonly mode: string;
  readonly filter?: string;
}

/** A copy of a file's JSON, whose views are all made anew. */
export class GlbBuilder {
  readonly json: GLTF.IGLTF;
  private readonly views: GLTF.IBufferView[] = [];
  private readonly chunks: Uint8Array[] = [];
  private stored = 0;
  /** The length of the buffer that compressed views stand for. It has no bytes. */
  private unpacked = 0;

  constructor(source: GLTF.IGLTF) {
    this.json = { ...structuredClone(source), bufferViews: this.views };
  }

  private store(bytes: Uint8Array): GLTF.IBufferView {
    const place = { buffer: 0, byteOffset: this.stored, byteLength: bytes.length };
    this.chunks.push(bytes, new Uint8Array(aligned(bytes.length) - bytes.length));
    this.stored += aligned(bytes.length);
    return place;
  }

  add(bytes: Uint8Array): number {
    return this.views.push(this.store(bytes)) - 1;
  }

  addCompressed(bytes: Uint8Array, compression: Compression, layout: object): number {
    const place = { buffer: 1, byteOffset: this.unpacked, byteLength: compression.count * compression.byteStride };
    this.unpacked += aligned(place.byteLength);
    const extensions = { [MESHOPT]: { ...this.store(bytes), ...compression } };
    return this.views.push({ ...place, ...layout, extensions }) - 1;
  }

  require(extension: string): void {
    for (const list of ['extensionsUsed', 'extensionsRequired'] as const)
      this.json[list] = [...new Set([...(this.json[list] ?? []), extension])];
  }

  finish(): Uint8Array {
    const fallback = { byteLength: this.unpacked, extensions: { [MESHOPT]: { fallback: true } } };
    const text = Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.stored }, fallback] }));
    const jsonLength = aligned(text.length);
    return Buffer.concat([
      words(MAGIC, 2, FILE_HEADER + 2 * CHUNK_HEADER + jsonLength + this.stored, jsonLength, JSON_CHUNK),
      text,
      Buffer.alloc(jsonLength - text.length, ' '),
      words(this.stored, BINARY_CHUNK),
      ...this.chunks,
    ]);
  }
}
