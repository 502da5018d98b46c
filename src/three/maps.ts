// The maps that lie outside the GLB, as texture arrays. A canvas would lose the colour under a low alpha, so they are
// decoded here.
import { decode } from 'fast-png';
import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, SRGBColorSpace } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { InputError, messageOf } from '../io/errors.js';
import type { Slot, Tiles } from './layers.js';
import { decodeSharedWebp, type Picture, sharedMapPath } from './web.js';

export const ANISOTROPY = 8;

export type Fetch = (url: string) => Promise<Uint8Array>;
/** A picture and one of its channels; or a byte, for every pixel. */
type Channel = readonly [Picture, number] | number;

async function loadPicture(fetch: Fetch, url: string): Promise<Picture> {
  const bytes = await fetch(url);
  const isWebp = url.endsWith('.webp');
  try {
    return isWebp ? await decodeSharedWebp(bytes, url) : decode(bytes);
  } catch (error) {
    throw new InputError(`${url}: it is not a whole ${isWebp ? 'WebP' : 'PNG'} (${messageOf(error)})`);
  }
}

const rgb = (picture: Picture): Channel[] => [0, 1, 2].map((channel) => [picture, channel]);
const rgba = (picture: Picture): Channel[] => [...rgb(picture), picture.channels === 4 ? [picture, 3] : 255];

function stack({ width, height }: Picture, slices: readonly (readonly Channel[])[]): DataArrayTexture {
  const area = width * height;
  const bytes = new Uint8Array(area * slices.length * 4);
  for (const [slice, channels] of slices.entries()) {
    for (const [target, source] of channels.entries()) {
      const [{ data, channels: stride }, first] =
        typeof source === 'number' ? [{ data: [source], channels: 0 }, 0] : source;
      for (let pixel = 0; pixel < area; pixel++)
        bytes[(slice * area + pixel) * 4 + target] = data[pixel * stride + first];
    }
  }
  return Object.assign(new DataArrayTexture(bytes, width, height, slices.length), { needsUpdate: true });
}

const tiling = (texture: DataArrayTexture): DataArrayTexture =>
  Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: ANISOTROPY,
  });

interface Held {
  readonly textures: Promise<DataArrayTexture[]>;
  holders: number;
}

/** A shared map's name holds a hash of its contents, so assets that name the same maps share their textures. */
export type SharedMaps = Map<string, Held>;

/** The maps of one package. `folder` is its URL, with the closing slash. */
export class PackageMaps {
  private readonly keys: string[] = [];

  constructor(
    private readonly shared: SharedMaps,
    private readonly folder: string,
    private readonly fetch: Fetch,
    private readonly manifest: Manifest,
  ) {}

  private hold(key: string, make: () => Promise<DataArrayTexture[]>): Promise<DataArrayTexture[]> {
    const held = this.shared.get(key) ?? { textures: make(), holders: 0 };
    this.shared.set(key, held);
    held.holders++;
    this.keys.push(key);
    return held.textures;
  }

  private picture(name: string): Promise<Picture> {
    return loadPicture(this.fetch, this.folder + sharedMapPath(this.manifest, name));
  }

  async single(name: string): Promise<DataArrayTexture> {
    const [texture] = await this.hold(name, async () => {
      const picture = await this.picture(name);
      return [tiling(stack(picture, [rgba(picture)]))];
    });
    return texture;
  }

  async tiles({ layers, marks }: Slot): Promise<Tiles> {
    const names = layers.map(({ baseColor, orm, normal }) => [baseColor, orm, normal].filter(Boolean));
    const stacks = this.hold(names.join(' '), async () => {
      const pictures = await Promise.all(names.map((maps) => Promise.all(maps.map((name) => this.picture(name)))));
      const colors = pictures.map(([color, orm]): Channel[] => [...rgb(color), [orm, 3]]);
      const finishes = pictures.map(([, orm, normal]) => [
        ...(normal ? rgb(normal).slice(0, 2) : [128, 128]),
        ...rgb(orm).slice(1),
      ]);
      const [[size]] = pictures;
      return [Object.assign(stack(size, colors), { colorSpace: SRGBColorSpace }), stack(size, finishes)].map(tiling);
    });
    const [[colors, finishes], sheet] = await Promise.all([stacks, marks ? this.single(marks) : undefined]);
    return { colors, finishes, marks: sheet };
  }

  /** Unfiltered maps of the package's own, a slice each. A rebake keeps their paths, so they are held by their hashes. */
  async data(files: Manifest['files']): Promise<DataArrayTexture> {
    const [texture] = await this.hold(files.map(({ sha256 }) => sha256).join(' '), async () => {
      const pictures = await Promise.all(files.map(({ path }) => loadPicture(this.fetch, this.folder + path)));
      return [stack(pictures[0], pictures.map(rgba))];
    });
    return texture;
  }

  /** A level's page of causes. */
  async causes(path: string): Promise<DataArrayTexture> {
    return tiling(await this.data(this.manifest.files.filter((file) => file.path === path)));
  }

  /** Frees what no other package holds. */
  async release(): Promise<void> {
    const unheld = this.keys.splice(0).flatMap((key) => {
      const held = this.shared.get(key) as Held;
      return --held.holders === 0 && this.shared.delete(key) ? held.textures : [];
    });
    for (const result of await Promise.allSettled(unheld)) {
      if (result.status === 'fulfilled') for (const texture of result.value) texture.dispose();
    }
  }
}
