// A bake asks for the same likeness picture several times: to choose a level, to judge it, and to show it. An album knows
// each by all that it was drawn from, so a level that has changed in any way since is drawn again.
import { crc32 } from 'node:zlib';
import type { MergedMesh } from '../model/merged-mesh.js';
import type { Image } from '../model/model.js';
import type { Pbr } from '../model/pbr.js';

/** Where the pictures are kept. */
export interface Shelf {
  put(bytes: Uint8Array): number;
  u8(handle: number): Uint8Array;
}

export class Album {
  private readonly handles = new Map<string, number>();

  constructor(private readonly shelf: Shelf) {}

  /** Fills `picture` with the one that `key` names, which `draw` makes only the first time. */
  fill(picture: Uint8Array, key: string, draw: () => void): void {
    const known = this.handles.get(key);
    if (known === undefined) {
      draw();
      this.handles.set(key, this.shelf.put(picture));
    } else picture.set(this.shelf.u8(known));
  }
}

const checksumOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): string =>
  `${byteLength}:${crc32(new Uint8Array(buffer, byteOffset, byteLength))}`;

export const keyOfMesh = ({ positions, normals, uv0, uv1, colors, indices, materialOfTriangle }: MergedMesh): string =>
  [positions, normals, uv0, uv1, colors, indices, materialOfTriangle].map((own) => own && checksumOf(own)).join();

/** An author's image is known by its file, which need not be decoded for that. */
const keyOfImage = (image: Image): string =>
  `${image.width} ${image.channels} ${checksumOf('file' in image ? (image.file as Uint8Array) : image.pixels)}`;

/** `imageKeys` holds those of the images that have been read already. */
export const keyOfMaterials = (materials: readonly Pbr[], imageKeys: Map<Image, string>): string =>
  JSON.stringify(materials, (name, value) => {
    if (name !== 'image') return value;
    if (!imageKeys.has(value)) imageKeys.set(value, keyOfImage(value));
    return imageKeys.get(value);
  });
