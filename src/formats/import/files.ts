import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { messageOf } from '../../standard/errors.js';
import { type HashedFile, hashed } from '../hashes.js';
import { isBelow } from '../paths.js';
import type { SourceTexture } from './source.js';

const MAX_BYTES = 2_000_000_000;
const MAX_TEXTURE_SIDE = 8192;

/** Reads a mesh and the files that it names, and notes each one, and each that lets it down. */
export class SourceFiles {
  readonly paths = new Map<string, HashedFile>();
  readonly warnings = new Set<string>();
  private readonly textures = new Map<string, Promise<SourceTexture | undefined>>();

  constructor(
    readonly meshPath: string,
    private readonly root?: string,
  ) {}

  /** Undefined where there is no such file. */
  read(path: string): Uint8Array | undefined {
    const whole = resolve(path);
    this.paths.set(whole, hashed(whole, undefined));
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (this.root !== undefined && !isBelow(this.root, path))
      throw new Error(`it names ${basename(path)}, which lies outside the worker's --root`);
    if (stats.size > MAX_BYTES) throw new Error(`${basename(path)} is over ${MAX_BYTES / 1e9} GB, which is the limit`);
    const bytes = readFileSync(path);
    this.paths.set(whole, hashed(whole, bytes));
    return bytes;
  }

  /** Exporters often write a path on the author's machine, so the bare name is tried too. */
  readNamed(name: string, folder = dirname(this.meshPath)): Uint8Array | undefined {
    const path = name.replaceAll('\\', '/');
    return this.read(resolve(folder, path)) ?? this.read(resolve(folder, basename(path)));
  }

  loadTexture(name: string, folder?: string): Promise<SourceTexture | undefined> {
    const key = resolve(folder ?? '', name);
    const texture = this.textures.get(key) ?? this.decodeTexture(name, this.readNamed(name, folder));
    this.textures.set(key, texture);
    return texture;
  }

  async decodeTexture(name: string, bytes: Uint8Array | null | undefined): Promise<SourceTexture | undefined> {
    try {
      if (bytes?.length) return await decodeImage(bytes);
      this.warnings.add(`the texture ${name} is missing`);
    } catch (error) {
      this.warnings.add(`the texture ${name} cannot be read: ${messageOf(error)}`);
    }
    return undefined;
  }
}

async function decodeImage(bytes: Uint8Array): Promise<SourceTexture> {
  const header = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (header[0] === 0xff && header[1] === 0xd8) {
    const { decode } = await import('jpeg-js');
    const maxResolutionInMP = (MAX_TEXTURE_SIDE * MAX_TEXTURE_SIDE) / 1e6;
    const { width, height, data } = decode(bytes, { useTArray: true, maxResolutionInMP, maxMemoryUsageInMB: 2048 });
    return { width, height, pixels: data };
  }
  if (header.toString('latin1', 1, 4) !== 'PNG') throw new Error('it is neither PNG nor JPEG');
  if (header.readUInt32BE(16) * header.readUInt32BE(20) > MAX_TEXTURE_SIDE * MAX_TEXTURE_SIDE) {
    throw new Error(`it is larger than ${MAX_TEXTURE_SIDE} x ${MAX_TEXTURE_SIDE}`);
  }
  const { decodePng } = await import('../png.js');
  const { width, height, channels, pixels } = decodePng(bytes);
  if (channels === 4) return { width, height, pixels };
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let k = 0; k < 3; k++) rgba[pixel * 4 + k] = pixels[pixel * 3 + k];
  }
  return { width, height, pixels: rgba };
}
