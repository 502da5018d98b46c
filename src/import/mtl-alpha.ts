// What makes an .mtl material see-through: `d`, `map_d`, and the alpha of its colour map.
import { imageOfPixels } from '../formats/authored-image.js';
import type { AuthoredImage } from '../model/authored.js';
import { resampled } from './resample.js';
import type { MaterialParts } from './source.js';

/** Alpha within this of 0 or 255 is clear or solid. */
const MARGIN = 16;
/** A cut-out has no more than this share of texels that are neither. */
const SOFT_SHARE = 0.25;

function alphaKind(image: AuthoredImage): 'OPAQUE' | 'MASK' | 'BLEND' {
  if (image.mimeType === 'image/jpeg') return 'OPAQUE';
  const { pixels } = image;
  let [clear, soft] = [0, 0];
  for (let at = 3; at < pixels.length; at += 4) {
    if (pixels[at] < MARGIN) clear++;
    else if (pixels[at] <= 255 - MARGIN) soft++;
  }
  if (clear + soft === 0) return 'OPAQUE';
  const texels = pixels.length / 4;
  return clear > 0 && soft <= SOFT_SHARE * texels && clear + soft < texels ? 'MASK' : 'BLEND';
}

/** A `map_d` is read from its alpha if it has any, and otherwise from its grey. */
function withAlphaOf(opacity: AuthoredImage, colour?: AuthoredImage): AuthoredImage {
  const channel = alphaKind(opacity) === 'OPAQUE' ? 0 : 3;
  const [width, height] = [Math.max(opacity.width, colour?.width ?? 1), Math.max(opacity.height, colour?.height ?? 1)];
  const [pixels, alphas] = [resampled(colour, width, height), resampled(opacity, width, height)];
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = alphas[at + channel];
  return imageOfPixels(`${(colour ?? opacity).name}_Alpha`, { width, height, channels: 4, pixels });
}

export function seeThrough(
  dissolve: number,
  colour?: AuthoredImage,
  opacity?: AuthoredImage,
): Pick<MaterialParts, 'colorMap' | 'alphaMode' | 'doubleSided'> {
  // Exporters name the colour map as `map_d` whether or not it has alpha.
  const isOwnMap = opacity !== undefined && opacity !== colour;
  const colorMap = isOwnMap ? withAlphaOf(opacity, colour) : colour;
  const kind = colorMap ? alphaKind(colorMap) : 'OPAQUE';
  // With no `map_d`, soft alpha is as likely to be gloss or height.
  if (dissolve < 1 || (kind === 'BLEND' && opacity)) return { colorMap, alphaMode: 'BLEND' };
  return kind === 'MASK' ? { colorMap, alphaMode: 'MASK', doubleSided: true } : { colorMap };
}
