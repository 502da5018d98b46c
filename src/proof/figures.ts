// Levels of packages, copied into the kernels' memory as kernels/assembly/draw/records.ts lays them out.
import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { detailScaleOf } from '../formats/detail.js';
import { CORNER } from '../kernels/corners.js';
import { kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { FINEST_OCTAVE, OCTAVES } from '../kernels/shared.js';
import { isClear, MaterialUploader, uploadDrawn } from '../likeness/upload.js';
import { boxOf, isCharted, type MergedMesh } from '../model/merged-mesh.js';
import type { Image, Material } from '../model/model.js';
import { type Pbr, pbrOf } from '../model/pbr.js';
import { isOnPage } from '../model/walk.js';
import { MAX_PAGE } from '../standard/rules.js';
import { BitmapUploader } from '../texture/bitmap.js';
import { uploadPatternFrame } from '../texture/materials.js';
import { type Layering, uploadShading } from './layers.js';

/** Floats a corner. */
const EXTRA = 8;

/** The fields of a Thing that all copies of a level have alike. */
export interface Figure {
  readonly corners: number;
  readonly triangles: number;
  readonly extras: number;
  readonly finishes: number;
  readonly hasClear: boolean;
}

export interface BareFigure extends Figure {
  finish(material: number, pixelsPerMetre: number): void;
}

/** What a level's materials need besides themselves. */
export interface Dress {
  readonly layering: Layering;
  readonly causes?: Image;
  /** The most that any copy shows. Finer mips are left out. */
  readonly pixelsPerMetre?: number;
}

/** Of a map's side, for each pixel of the whole thing's: an atlas holds all its sides, and an author's map may repeat. */
const TEXELS_A_PIXEL = 8;

/** Layers take the place of every map but the alpha that cuts holes. */
const withoutMaps = (pbr: Pbr): Pbr => ({
  ...pbr,
  ...{ normalMap: undefined, roughnessMetalMap: undefined, emissionMap: undefined },
  colorMap: pbr.alphaMode === 'MASK' ? pbr.colorMap : undefined,
});

const longestSideOf = (mesh: MergedMesh, { pixelsPerMetre = Infinity }: Dress): number =>
  TEXELS_A_PIXEL * boxOf(mesh).diagonal * pixelsPerMetre;

function bareFinishes(mesh: MergedMesh, uploader: MaterialUploader, longestSide?: number): number {
  const materials = uploader.upload(mesh.materials.map(pbrOf).map(withoutMaps), longestSide);
  return writeRecord(materials.map((material) => word(writeRecord([word(material)]))));
}

function uploadExtras(mesh: MergedMesh): number {
  const { indices, masks, growth } = mesh;
  const extras = kernelMemory().f32(indices.length * EXTRA);
  for (let corner = 0, at = 0; corner < indices.length; corner++, at += EXTRA) {
    for (let k = 0; k < 4; k++) extras[at + k] = masks[indices[corner] * 4 + k] / 255;
    extras[at + 4] = growth ? growth[indices[corner]] : 0;
    extras[at + 5] = corner % 3 ? extras[at + 5 - EXTRA] : Number(isCharted(mesh, corner / 3));
  }
  return extras.byteOffset;
}

/** Uploads each map once, so it is made and used inside one `borrowing`. */
export class FigureUploader {
  private readonly materials = new MaterialUploader(MAX_PAGE);
  private readonly bitmaps = new BitmapUploader();
  private readonly room = { corners: kernelMemory().f32(3 * CORNER), results: kernelMemory().f32(12) };

  private detailOf(layering: Layering, slot: Layering['slots'][number] | undefined): bigint {
    const scale = slot && detailScaleOf(layering, slot);
    if (!scale) return word(writeRecord([0, 0, 0, 0, 0, 0]));
    const { address, last } = this.materials.mipsOf(layering.mapOf(slot.detailMap), false);
    const frame = uploadPatternFrame(slot.patternRotation, slot.patternOffset);
    return word(writeRecord([frame, word(address), word(last), scale[0], scale[1], scale[3]]));
  }

  private finishOf(
    material: Material,
    { layering, causes, pixelsPerMetre = FINEST_OCTAVE }: Dress,
    longestSide: number,
  ): number {
    const pbr = pbrOf(material);
    const own = isOnPage(material) ? material : undefined;
    const slot = own?.slot === undefined ? undefined : layering.slots[own.slot];
    const isLayered = own?.page === 'tiles' && slot;
    const shadings = Array.from({ length: isLayered ? OCTAVES : 0 }, (_, octave) =>
      word(
        own
          ? uploadShading(
              own,
              layering,
              causes,
              Math.min(pixelsPerMetre, FINEST_OCTAVE >> octave),
              this.room,
              this.bitmaps,
            )
          : 0,
      ),
    );
    return writeRecord([
      word(this.materials.upload([isLayered ? withoutMaps(pbr) : pbr], longestSide)[0]),
      this.detailOf(layering, slot),
      word(isLayered ? writeRecord(shadings) : 0),
      own ? (layering.slots[own.slot ?? 0]?.layers[0]?.translucency ?? 0) : 0,
      Number(layering.alphaIsThickness),
      own?.emissionStrength ?? 1,
      word(pbr.occlusionMap !== undefined && pbr.occlusionMap.image === pbr.roughnessMetalMap?.image),
      own?.refraction?.thickness ?? 0,
    ]);
  }

  finishesOf(mesh: MergedMesh, dress: Dress): number {
    const longestSide = longestSideOf(mesh, dress);
    return writeRecord(mesh.materials.map((material) => word(this.finishOf(material, dress, longestSide))));
  }

  upload(mesh: MergedMesh, dress: Dress): Figure {
    return figureOf(mesh, this.finishesOf(mesh, dress));
  }

  /** It can be drawn into a view at once. A material must be finished before it is shaded, for the most that it shows. */
  uploadBare(mesh: MergedMesh, dress: Dress): BareFigure {
    const longestSide = longestSideOf(mesh, dress);
    const figure = figureOf(mesh, bareFinishes(mesh, this.materials, longestSide));
    const finishes = new Uint32Array(kernelMemory().buffer, figure.finishes);
    const finish = (material: number, pixelsPerMetre: number): void => {
      finishes[material] = this.finishOf(mesh.materials[material], { ...dress, pixelsPerMetre }, longestSide);
    };
    return { ...figure, finish };
  }
}

export const figureOf = (mesh: MergedMesh, finishes: number): Figure => ({
  corners: uploadDrawn(mesh).byteOffset,
  triangles: mesh.triangleCount,
  extras: uploadExtras(mesh),
  finishes,
  hasClear: mesh.materials.some((material) => isClear(pbrOf(material))),
});

/** One that can only cast a shadow, and so needs no map but the alpha that cuts holes. */
export function casterOf(mesh: MergedMesh): Figure {
  const finishes = bareFinishes(mesh, new MaterialUploader());
  return { corners: uploadDrawn(mesh).byteOffset, triangles: mesh.triangleCount, extras: 0, finishes, hasClear: false };
}

/** The matrix may turn, move and scale evenly. */
export function uploadThing({ corners, triangles, extras, finishes, hasClear }: Figure, matrix: ReadonlyMat4): number {
  const [scale] = mat4.getScaling([], matrix);
  const axes = Array.from(matrix, (value, at) => (at % 4 === 3 ? 0 : value));
  return writeRecord([...axes, ...[corners, triangles, extras, finishes].map(word), scale, word(hasClear)]);
}
