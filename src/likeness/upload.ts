// Copies a drawn mesh and its materials into the kernels' memory.
import { AUTHORED, COORDINATES, CORNER, MATERIAL, NORMAL } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { MergedMesh } from '../model/merged-mesh.js';
import type { Image } from '../model/model.js';
import { type MapUse, type Pbr, WRAPS } from '../model/pbr.js';

const LONGEST_MAP = 1024;
/** Of all the maps together, with their mips. Many large ones lose their finest. */
const MOST_TEXELS = 48 * 1024 * 1024;

export function uploadDrawn(mesh: MergedMesh): Float32Array {
  const { positions, normals, uv0, uv1, colors, indices, materialOfTriangle } = mesh;
  const records = kernelMemory().f32(indices.length * CORNER);
  for (let corner = 0, at = 0; corner < indices.length; corner++, at += CORNER) {
    const vertex = indices[corner];
    for (let k = 0; k < 3; k++) {
      records[at + k] = positions[vertex * 3 + k];
      records[at + NORMAL + k] = normals[vertex * 3 + k];
    }
    records[at + MATERIAL] = materialOfTriangle[(corner / 3) | 0];
    for (let k = 0; k < 2; k++) {
      records[at + COORDINATES + k] = uv0[vertex * 2 + k];
      records[at + COORDINATES + 2 + k] = uv1[vertex * 2 + k];
    }
    for (let k = 0; k < 4; k++) records[at + AUTHORED + k] = colors ? colors[vertex * 4 + k] : 1;
  }
  return records;
}

interface Mips {
  readonly address: number;
  readonly last: number;
}

/** A map's mip of this side outlives the upload, so that a far copy in the next picture needs no map decoded again. */
const SMALL_SIDE = 256;
/** Linear, and then sRGB. */
const smallMips = [new WeakMap<Image, Uint8Array>(), new WeakMap<Image, Uint8Array>()];

/** `most` is the longest side that is kept. */
function uploadMips(image: Image, isSrgb: boolean, most: number): Mips {
  const { width, height, channels } = image;
  const memory = kernelMemory();
  const count = 32 - Math.clz32(Math.max(width, height));
  const sides = Array.from({ length: count }, (_, mip) => [Math.max(1, width >> mip), Math.max(1, height >> mip)]);
  const [wanted, small] = [most, SMALL_SIDE].map((side) => sides.findIndex((mip) => Math.max(...mip) <= side));
  const known = wanted >= small ? smallMips[Number(isSrgb)].get(image) : undefined;
  const [start, pixels] = known ? [small, known] : [0, image.pixels];
  const isHere = pixels.buffer === memory.buffer;
  const first = isHere ? 0 : wanted;
  const records = memory.i32(count * 4);
  const bytesOf = (mip: number): number => sides[mip][0] * sides[mip][1] * channels;
  const makeRoom = (mip: number): void => {
    // The kernels read and write four bytes at every pixel, the last of an RGB picture too.
    const address = isHere && mip === 0 ? pixels.byteOffset : memory.take(bytesOf(mip) + 1);
    records.set([address, ...sides[mip], channels], mip * 4);
  };
  for (let mip = first; mip < count; mip++) makeRoom(mip);
  borrowing(() => {
    for (let mip = start; mip < first; mip++) makeRoom(mip);
    if (!isHere) new Uint8Array(memory.buffer, records[start * 4]).set(pixels);
    for (let mip = start; mip < count - 1; mip++) kernels().halveTexture(records.byteOffset + mip * 16, Number(isSrgb));
    if (small > 0 && first > 0 && !known)
      smallMips[Number(isSrgb)].set(image, new Uint8Array(memory.buffer, records[small * 4], bytesOf(small)).slice());
  });
  return { address: records.byteOffset + first * 16, last: count - 1 - first };
}

/** It keeps each map that it has uploaded, so it lasts only as long as the memory that was in use when it was asked. */
export class MaterialUploader {
  private readonly mips = [new Map<Image, Mips>(), new Map<Image, Mips>()];

  constructor(private readonly longestSide = LONGEST_MAP) {}

  mipsOf(image: Image, isSrgb: boolean, most = this.longestSide): Mips {
    const known = this.mips[Number(isSrgb)];
    const mips = known.get(image) ?? uploadMips(image, isSrgb, most);
    known.set(image, mips);
    return mips;
  }

  private mapRecord(use: MapUse | undefined, isSrgb: boolean, most: number): bigint {
    if (!use) return word(writeRecord(new Array(16).fill(0)));
    const { image, texCoord, transform: m, wrap, nearest, noMips } = use;
    const mips = this.mipsOf(image, isSrgb, most);
    const weights = (u: number, v: number): number[] => (texCoord ? [0, 0, u, v] : [u, v, 0, 0]);
    const words = [mips.address, noMips ? 0 : mips.last, ...wrap.map((mode) => WRAPS.indexOf(mode)), nearest].map(word);
    return word(writeRecord([...weights(m[0], m[2]), ...weights(m[1], m[3]), m[4], m[5], ...words]));
  }

  private isOnePage(
    { colorMap, normalMap, roughnessMetalMap, emissionMap, anisotropyMap }: Pbr,
    most: number,
  ): boolean {
    const placeOf = ({ image, texCoord, transform, wrap, nearest, noMips }: MapUse, isSrgb: boolean): string =>
      [
        image.width,
        image.height,
        this.mipsOf(image, isSrgb, most).last,
        texCoord,
        transform,
        wrap,
        nearest,
        noMips,
      ].join();
    const isAlike = (use: MapUse | undefined, isSrgb: boolean): boolean =>
      colorMap !== undefined && (!use || placeOf(use, isSrgb) === placeOf(colorMap, true));
    return (
      isAlike(emissionMap, true) && [normalMap, roughnessMetalMap, anisotropyMap].every((use) => isAlike(use, false))
    );
  }

  /** The address of each one's PbrMaterial. */
  upload(materials: readonly Pbr[], longestSide = Infinity): number[] {
    const uses = materials.flatMap((pbr) => [
      pbr.colorMap,
      pbr.normalMap,
      pbr.roughnessMetalMap,
      pbr.emissionMap,
      pbr.anisotropyMap,
    ]);
    const images = [...new Set(uses.flatMap((use) => use?.image ?? []))];
    let most = Math.max(1, Math.min(longestSide, this.longestSide));
    while (images.reduce((sum, { width, height }) => sum + Math.min(most * most, width * height), 0) > MOST_TEXELS)
      most /= 2;
    return materials.map((pbr) => {
      const blends = pbr.alphaMode === 'BLEND';
      return writeRecord([
        ...[...pbr.color, ...pbr.emission, 0, pbr.roughness, pbr.metal, pbr.transmission, pbr.clearcoat],
        ...[pbr.normalScale, pbr.alphaMode === 'MASK' ? pbr.alphaCutoff : 0],
        ...[blends, isClear(pbr), pbr.doubleSided, pbr.unlit, this.isOnePage(pbr, most)].map(word),
        ...(pbr.anisotropy ?? [0, 0]),
        this.mapRecord(pbr.colorMap, true, most),
        this.mapRecord(pbr.normalMap, false, most),
        this.mapRecord(pbr.roughnessMetalMap, false, most),
        this.mapRecord(pbr.emissionMap, true, most),
        this.mapRecord(pbr.anisotropyMap, false, most),
      ]);
    });
  }
}

/** Whether what lies behind it shows through. */
export const isClear = ({ alphaMode, transmission }: Pbr): boolean => alphaMode === 'BLEND' || transmission > 0;
