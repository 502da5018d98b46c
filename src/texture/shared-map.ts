// A worker's store of shared maps. Each is drawn and encoded once, when it is first needed.
import { keepLatest } from '../formats/keep-latest.js';
import { decodePng, encodePng } from '../formats/png.js';
import type { Image } from '../model/model.js';

export const SHARED_FOLDER = 'textures';
/** Enough for the files of two or three families, and the pixels of one asset. */
const KEPT_BYTES = 48 * 1048576;

const uriOf = (name: string): string => `../${SHARED_FOLDER}/${name}.png`;

export class SharedMap {
  readonly uri: string;
  private drawn?: Image;

  constructor(
    readonly name: string,
    readonly width: number,
    readonly height: number,
    private readonly channels: 3 | 4,
    /** Replaced by the file once there is one. It may hold a painter's whole sheet, which `keptBytes` does not count. */
    private source: ((pixels: Uint8ClampedArray) => void) | Uint8Array,
  ) {
    this.uri = uriOf(name);
  }

  static fromFile(name: string, png: Uint8Array): SharedMap {
    const decoded = decodePng(png);
    const map = new SharedMap(name, decoded.width, decoded.height, decoded.channels, png);
    map.drawn = { name, uri: map.uri, ...decoded };
    return map;
  }

  private fresh(): Image {
    const { name, uri, width, height, channels, source } = this;
    if (source instanceof Uint8Array) return { name, uri, ...decodePng(source) };
    const pixels = new Uint8ClampedArray(width * height * channels);
    source(pixels);
    return { name, width, height, channels, pixels: new Uint8Array(pixels.buffer), uri };
  }

  get image(): Image {
    this.drawn ??= this.fresh();
    return this.drawn;
  }

  /** Most maps belong to upper layers, which only engines and proofs read, so saving does not keep their pixels. */
  get png(): Uint8Array {
    if (!(this.source instanceof Uint8Array)) this.source = encodePng(this.drawn ?? this.fresh());
    return this.source;
  }

  /** Decoding its file again costs less than drawing and encoding it would. */
  keepOnlyFile(): void {
    if (this.source instanceof Uint8Array) this.drawn = undefined;
  }

  get keptBytes(): number {
    return (this.drawn?.pixels.length ?? 0) + (this.source instanceof Uint8Array ? this.source.length : 0);
  }
}

/** By name, the one that was used last at the end. */
const kept = new Map<string, SharedMap>();

/** The map of this name that the worker already has, or else this one. */
export function remember(map: SharedMap): SharedMap {
  const known = kept.get(map.name) ?? map;
  kept.delete(map.name);
  kept.set(map.name, known);
  return known;
}

/** The pixels of a map that a manifest names. Its name says what it holds, so a worker reads it only once. */
export const sharedImage = (name: string, read: (uri: string) => Uint8Array): Image =>
  remember(kept.get(name) ?? SharedMap.fromFile(name, read(uriOf(name)))).image;

/** Only between assets: a GLB names a map once only if it stays one object throughout. */
export function forgetOldMaps(room = KEPT_BYTES): void {
  let newer = 0;
  for (const map of [...kept.values()].reverse()) {
    newer += map.keptBytes;
    if (newer > room / 2) map.keepOnlyFile();
  }
  keepLatest(kept, room, ({ keptBytes }) => keptBytes);
}
