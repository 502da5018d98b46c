// What it takes to read an export for the web: its decoders, and its shared maps.
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { Manifest } from '../formats/manifest.js';
import { InputError } from '../io/errors.js';

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
}

const PLANES = '.planes.webp';

/** The meshopt decoder compiles WebAssembly as it is imported, so a page that loads only packages never imports it. */
export async function withDecoders(loader: GLTFLoader, { id, web }: Manifest, ktx2?: KTX2Loader): Promise<GLTFLoader> {
  if (!web) return loader;
  if (web === 'ktx2' && !ktx2)
    throw new InputError(`GEN_${id} has KTX2 maps; give the loader a KTX2Loader first, with setKTX2Loader`);
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
  return loader.setMeshoptDecoder(MeshoptDecoder).setKTX2Loader(ktx2 ?? null);
}

/** From the package's folder. */
export function sharedMapPath({ files }: Manifest, name: string): string {
  const paths = [PLANES, '.webp'].map((ending) => `../textures/${name}${ending}`);
  return paths.find((path) => files.some((file) => file.path === path)) ?? `../textures/${name}.png`;
}

/** A picture's channels, from the quarters of a grey one. */
function fromPlanes(planes: Picture): Picture {
  const [width, height] = [planes.width / 2, planes.height / 2];
  const data = new Uint8Array(width * height * 4);
  for (let channel = 0; channel < 4; channel++) {
    for (let y = 0; y < height; y++) {
      let from = (((channel >> 1) * height + y) * 2 + (channel & 1)) * width * 4;
      for (let to = y * width * 4 + channel, x = 0; x < width; x++, from += 4, to += 4) data[to] = planes.data[from];
    }
  }
  return { width, height, channels: 4, data };
}

/** These are all opaque, so a canvas loses nothing. */
export async function decodeSharedWebp(bytes: Uint8Array, url: string): Promise<Picture> {
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
    colorSpaceConversion: 'none',
  });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const picture = { width, height, channels: 4, data: context.getImageData(0, 0, width, height).data };
  return url.endsWith(PLANES) ? fromPlanes(picture) : picture;
}
