// OBJ and FBX give a picture for each property, where glTF has a channel.
import { imageOfPixels } from '../formats/authored-image.js';
import type { ImageSize } from '../formats/image-limits.js';
import type { AuthoredImage } from '../model/authored.js';

export const isGrey = ({ pixels }: AuthoredImage): boolean =>
  pixels.every((value, at) => at % 4 !== 0 || Math.abs(value - pixels[at + 2]) < 8);

/** One channel of a map, at a texel of a picture of another size. */
export function channelAt(map: AuthoredImage, { width, height }: ImageSize, texel: number, channel: number): number {
  const row = Math.floor((Math.floor(texel / width) * map.height) / height);
  return map.pixels[(row * map.width + Math.floor(((texel % width) * map.width) / width)) * 4 + channel];
}

/** Two grey maps as the green and blue of one. An absent one is white, so that its factor holds. */
export function combineMaps(roughness?: AuthoredImage, metal?: AuthoredImage): AuthoredImage | undefined {
  const largest = (roughness?.width ?? 0) >= (metal?.width ?? 0) ? roughness : metal;
  if (!largest) return undefined;
  const { width, height } = largest;
  const pixels = new Uint8Array(width * height * 4).fill(255);
  [roughness, metal].forEach((map, k) => {
    for (let texel = 0; map && texel < width * height; texel++)
      pixels[texel * 4 + 1 + k] = channelAt(map, largest, texel, 0);
  });
  return imageOfPixels(`${largest.name}_RoughnessMetal`, { width, height, channels: 4, pixels });
}
