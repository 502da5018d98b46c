import { resolve } from 'node:path';
import { checkTexelCount, MAX_TEXELS } from '../formats/image-limits.js';
import { messageOf } from '../io/errors.js';
import type { SourceTexture } from '../texture/source-material.js';
import type { SourceFiles } from './files.js';
import { decodeImage, imageSize } from './image.js';

/** A texture whose pixels have not been decoded. With no bytes, it is missing. */
export interface PackedTexture {
  readonly name: string;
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

/** All of a mesh's textures at once, so that their headers are summed before any of them is decoded. */
export async function decodeTextures(
  listed: Iterable<PackedTexture>,
  files: SourceFiles,
): Promise<Map<PackedTexture, SourceTexture>> {
  const textures = new Set(listed);
  const decoded = new Map<PackedTexture, SourceTexture>();
  const attempt = async (subject: string, work: () => Promise<unknown>): Promise<boolean> => {
    try {
      await work();
      return true;
    } catch (error) {
      const fault = subject + messageOf(error);
      if (files.needsLook) throw new Error(`${fault}; mend that, or give the mesh a built-in surface with --material`);
      files.warnings.add(fault);
      return false;
    }
  };
  if (!(await attempt('', async () => checkTexelCount(await countTexels(textures))))) return decoded;
  for (const texture of textures) {
    const { name, bytes } = texture;
    if (!bytes?.length) files.warnings.add(`the texture ${name} is missing`);
    else
      await attempt(`the texture ${name} cannot be read: `, async () => decoded.set(texture, await decodeImage(bytes)));
  }
  return decoded;
}

async function countTexels(textures: Iterable<PackedTexture>): Promise<number> {
  let texels = 0;
  for (const { bytes } of textures) {
    const size = bytes && (await imageSize(bytes));
    // One that is too large by itself is refused by name.
    if (size) texels += Math.min(MAX_TEXELS, size.width * size.height);
  }
  return texels;
}
