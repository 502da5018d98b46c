// One map to be encoded, and the key by which a later export knows it again.
import { InputError, messageOf } from '../../io/errors.js';
import { sha256 } from '../../io/hashes.js';
import { ENGINE_VERSION } from '../../io/version.js';
import { type MapUse, pictureOf, planesOf } from './pictures.js';

export const MAP_FORMATS = {
  webp: { ending: '.webp', mimeType: 'image/webp', extension: 'EXT_texture_webp' },
  ktx2: { ending: '.ktx2', mimeType: 'image/ktx2', extension: 'KHR_texture_basisu' },
} as const;
export type MapFormat = keyof typeof MAP_FORMATS;

export interface MapOrder {
  readonly name: string;
  /** A PNG or a JPEG. */
  readonly file: Uint8Array;
  readonly use: MapUse;
  /** `planes` is a WebP for our own loader. */
  readonly format: MapFormat | 'planes';
}

/** Stands for all that some encoded bytes depend on. */
export const keyOf = (...inputs: unknown[]): string => sha256(JSON.stringify([ENGINE_VERSION, ...inputs])).slice(0, 32);

export const keyOfMap = ({ file, use, format }: MapOrder): string => keyOf(sha256(file), use, format);

export async function encodeMap(order: MapOrder, onNotice: (message: string) => void): Promise<Uint8Array> {
  const { name, file, use, format } = order;
  const decoded = pictureOf(name, file);
  const picture = format === 'planes' ? planesOf(decoded, use) : decoded;
  const { fitted, encode } = await (format === 'ktx2' ? import('./ktx2.js') : import('./webp.js'));
  const { width, height, pixels } = fitted(picture);
  if (width < picture.width || height < picture.height)
    onNotice(
      `${name} is too large for the encoder at ${picture.width} x ${picture.height}, and is now ${width} x ${height}`,
    );
  try {
    return await encode({ ...picture, width, height, pixels }, use);
  } catch (error) {
    throw new InputError(`the map ${name} cannot be encoded (${messageOf(error)})`);
  }
}
