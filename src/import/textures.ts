import { parse, resolve } from 'node:path';
import { authoredImage, imageOfPixels, imageSize } from '../formats/authored-image.js';
import { checkImageSize, checkTexelCount, MAX_TEXELS } from '../formats/image-limits.js';
import { messageOf } from '../io/errors.js';
import type { AuthoredImage } from '../model/authored.js';
import { type Bitmap, halve } from '../texture/bitmap.js';
import { packedPicture } from './codecs/pictures.js';
import type { SourceFiles } from './files.js';

/** A texture whose pixels have not been decoded. With no bytes, it is missing. */
export interface PackedTexture {
  /** Its path, as the file gives it. */
  readonly name: string;
  /** Its name in the file, if it has one. */
  readonly label?: string;
  readonly bytes: Uint8Array | null | undefined;
}

/** Gives a finder of texture files, which reads each one once. */
export function textureFinder(files: SourceFiles): (name: string, folder?: string) => PackedTexture {
  const found = new Map<string, PackedTexture>();
  return (name, folder) => {
    const key = resolve(folder ?? '', name);
    const texture = found.get(key) ?? { name, bytes: files.readNamed(name, folder) };
    found.set(key, texture);
    return texture;
  };
}

/** Halved until neither side is over `most`. One that is small enough keeps its own bytes. */
function within(image: AuthoredImage, most = Infinity): AuthoredImage {
  let mip: Bitmap = { width: image.width, height: image.height, pixels: image.pixels };
  while (Math.max(mip.width, mip.height) > most) mip = halve(mip);
  return mip.pixels === image.pixels ? image : imageOfPixels(image.name, { ...mip, channels: 4 }, image.mimeType);
}

/** A PNG or JPEG keeps its own bytes. Any other becomes a PNG. */
async function imageOf(title: string, path: string, bytes: Uint8Array): Promise<AuthoredImage> {
  const packed = packedPicture(path, bytes);
  if (!packed) return authoredImage(title, bytes);
  checkImageSize(packed);
  return imageOfPixels(title, await packed.decode());
}

/** All of a mesh's textures at once, so that their headers are summed before any of them is decoded. */
export async function loadTextures(
  listed: Iterable<PackedTexture>,
  files: SourceFiles,
): Promise<Map<PackedTexture, AuthoredImage>> {
  const textures = new Set(listed);
  const images = new Map<PackedTexture, AuthoredImage>();
  const attempt = async (subject: string, work: () => unknown): Promise<boolean> => {
    try {
      await work();
      return true;
    } catch (error) {
      const fault = subject + messageOf(error);
      if (!files.options.repainted)
        throw new Error(`${fault}; mend that, or give the mesh a built-in surface with --material`);
      files.warnings.add(fault);
      return false;
    }
  };
  if (!(await attempt('', () => checkTexelCount(countTexels(textures))))) return images;
  for (const texture of textures) {
    const { name, label, bytes } = texture;
    if (!bytes?.length) {
      files.warnings.add(`the texture ${name} is missing`);
      files.missing.add(name);
      continue;
    }
    const title = label || parse(name.replaceAll('\\', '/')).name;
    await attempt(`the texture ${name || 'inside it'} cannot be read: `, async () =>
      images.set(texture, within(await imageOf(title, name, bytes), files.options.atlas)),
    );
  }
  return images;
}

function countTexels(textures: Iterable<PackedTexture>): number {
  let texels = 0;
  for (const { name, bytes } of textures) {
    const size = bytes && (packedPicture(name, bytes) ?? imageSize(bytes));
    // One that is too large by itself is refused by name.
    if (size) texels += Math.min(MAX_TEXELS, size.width * size.height);
  }
  return texels;
}
