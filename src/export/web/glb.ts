// A package's GLB for the web. Only its accessors and images change, so every node, extension and extra stays.
import { posix } from 'node:path';
import type { GLTF } from '@gltf-transform/core';
import { PackageIO } from '../../formats/glb/io.js';
import type { Manifest } from '../../formats/manifest.js';
import { InputError, messageOf } from '../../io/errors.js';
import { sha256 } from '../../io/hashes.js';
import { GlbBuilder, type GlbParts, partsOf } from './container.js';
import { packGeometry } from './geometry.js';
import { keyOf, keyOfMap, MAP_FORMATS, type MapFormat, type MapOrder } from './maps.js';
import type { MapUse } from './pictures.js';

const NEAREST = 9728;
/** The slots that glTF reads as sRGB. */
const COLOR_SLOT = /(Color|emissive|diffuse)Texture$/;

/** Each property below `value` that names a texture, with that texture's index. */
function textureSlots(value: unknown): [slot: string, texture: number][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]): [string, number][] => {
    if (key === 'extras') return [];
    return key.endsWith('Texture') && Number.isInteger(inner?.index) ? [[key, inner.index]] : textureSlots(inner);
  });
}

/** By image. One that serves as a colour and as something else is a colour. */
function mapUsesOf({ images = [], textures = [], samplers = [], materials, nodes }: GLTF.IGLTF): MapUse[] {
  const slots = textureSlots([materials, nodes?.map(({ extras }) => extras?.impostor)]);
  return images.map(({ uri }, image) => {
    const own = slots.filter(([, texture]) => textures[texture]?.source === image);
    const has = (pattern: RegExp): boolean => own.some(([slot]) => pattern.test(slot));
    const isPalette = own.some(([, texture]) => samplers[textures[texture].sampler ?? -1]?.magFilter === NEAREST);
    return {
      kind: has(COLOR_SLOT) ? 'color' : has(/normalTexture$/i) ? 'normal' : 'data',
      ...(isPalette && { isPalette }),
      ...(uri && { isShared: true }),
    };
  });
}

/** In an image's extras, and in the asset's: the key of what it was encoded from. */
const keyIn = ({ extras }: GLTF.IProperty): unknown => extras?.encodedFrom;

function earlierMap(earlier: GlbParts | undefined, key: string): Uint8Array | undefined {
  const view = earlier?.json.images?.find((image) => keyIn(image) === key)?.bufferView;
  return view === undefined ? undefined : earlier?.view(view);
}

export class WebGlb {
  private readonly master: GlbParts;
  private readonly uses: readonly MapUse[];

  constructor(
    private readonly file: Buffer,
    private readonly manifest: Manifest,
    private readonly format: MapFormat,
  ) {
    this.master = readable(() => partsOf(file));
    this.uses = readable(() => mapUsesOf(this.master.json));
  }

  /** The shared maps that it names. */
  get shared(): { readonly name: string; readonly use: MapUse }[] {
    return (this.master.json.images ?? []).flatMap(({ uri }, at) =>
      uri ? { name: posix.basename(uri, '.png'), use: this.uses[at] } : [],
    );
  }

  /** `before` is the GLB that an earlier export wrote. Whatever of it is still right is not encoded again. */
  async encode(before: Buffer | undefined, encodeMap: (order: MapOrder) => Promise<Uint8Array>): Promise<Uint8Array> {
    const { master, format } = this;
    const encodedFrom = keyOf(sha256(this.file), format);
    const earlier = before && partsOf(before);
    if (earlier && keyIn(earlier.json.asset) === encodedFrom) return before;

    const glb = new GlbBuilder(master.json);
    const { json } = glb;
    json.asset.extras = { ...json.asset.extras, encodedFrom };
    await packGeometry(glb, await this.accessors(), this.manifest);
    const { ending, mimeType, extension } = MAP_FORMATS[format];
    for (const [at, image] of (json.images ?? []).entries()) {
      image.mimeType = mimeType;
      if (image.uri) {
        image.uri = image.uri.replace(/\.png$/, ending);
        continue;
      }
      const file = master.view(image.bufferView as number);
      const order = { name: image.name ?? `${at}`, file, use: this.uses[at], format };
      const key = keyOfMap(order);
      image.bufferView = glb.add(earlierMap(earlier, key) ?? (await encodeMap(order)));
      image.extras = { ...image.extras, encodedFrom: key };
    }
    for (const texture of json.textures ?? []) {
      texture.extensions = { ...texture.extensions, [extension]: { source: texture.source } };
      texture.source = undefined;
      glb.require(extension);
    }
    return glb.finish();
  }

  private async accessors() {
    try {
      const io = new PackageIO((uri) => (uri ? new Uint8Array() : this.file));
      return (await io.read('')).getRoot().listAccessors();
    } catch (error) {
      throw damaged(error);
    }
  }
}

const damaged = (error: unknown): InputError => new InputError(`the GLB is damaged: ${messageOf(error)}`);

function readable<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw damaged(error);
  }
}
