// Draws two things from the same cameras, and counts the pixels that plainly differ.

import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { type Box, boxOf, type MergedMesh } from '../model/merged-mesh.js';
import type { Image } from '../model/model.js';
import { meshAtRest, Poser, type Rig } from '../model/poser.js';
import { materialsOf } from '../model/walk.js';
import { type Album, keyOfMaterials, keyOfMesh } from './album.js';
import { cameraOf, type View } from './camera.js';
import { asClay, asDrawn } from './materials.js';
import { uploadRoom } from './room.js';
import { isClear, MaterialUploader, uploadDrawn } from './upload.js';

export const VIEWS: readonly View[] = [
  { name: 'front left', from: [20, 12] },
  { name: 'left', from: [100, 22] },
  { name: 'back', from: [195, 16] },
  { name: 'right', from: [285, 8] },
  { name: 'top', from: [145, 60] },
  { name: 'bottom', from: [325, -38] },
];
/** A dim violet, which few assets are. Red is the lowest byte. */
const BACKDROP = 0x7c4048;
const MOST_CLIPS = 4;
/** Shares of a clip's length. Each is drawn from another side. */
const POSES = [0.33, 0.75];
/** A level's error is the shift, in pixels, within which all but this share of its pixels find their colour. */
const STRAY_SHARE = 0.015;
const [LEAST_ERROR, MOST_SHIFT] = [0.25, 6];
const [SHOWN, WRONG] = [1, 2];
const FIRST_FAR = 2;

/** One level of a rig. */
export interface Subject {
  readonly rig: Rig;
  readonly level: number;
}

interface Shot {
  readonly view: number;
  /** A place in the clips, and a share of that one's length. */
  readonly pose?: readonly [clip: number, share: number];
}

export interface Comparison extends Shot {
  readonly name: string;
  /** RGBA, in the kernels' memory. */
  readonly pictures: readonly [source: Uint8Array, result: Uint8Array];
  /** For each pixel: 0 where neither shows, 1 where they agree, 2 where it is wrong. */
  readonly marks: Uint8Array;
  readonly shown: number;
  readonly wrong: number;
}

/** The share of the asset's pixels that are wrong, over some views, and the name of the worst. */
export interface Difference {
  readonly share: number;
  readonly view: string;
}

function differenceOf(comparisons: readonly Comparison[]): Difference {
  const sum = (key: 'shown' | 'wrong'): number => comparisons.reduce((total, shot) => total + shot[key], 0);
  const [worst] = comparisons.toSorted((a, b) => b.wrong * a.shown - a.wrong * b.shown);
  return { share: sum('wrong') / (sum('shown') || 1), view: worst?.name ?? '' };
}

function countOf(marks: Uint8Array, least: number): number {
  let count = 0;
  for (let at = 0; at < marks.length; at++) if (marks[at] >= least) count++;
  return count;
}

export interface LikenessOptions {
  /** Both are drawn in clay. */
  readonly shapeOnly?: boolean;
  readonly uploader?: MaterialUploader;
  readonly album?: Album;
}

/** It keeps the source's pictures and every map in the kernels' memory, so it is made and used inside one `borrowing`. */
export class Likeness {
  private readonly room = uploadRoom();
  private readonly uploader: MaterialUploader;
  private readonly shapeOnly: boolean;
  private readonly album?: Album;
  private readonly imageKeys = new Map<Image, string>();
  private readonly sourcePictures = new Map<string, Uint8Array[]>();
  private readonly compared = new WeakMap<Rig, Map<string, Comparison[]>>();
  private readonly frame: Box;

  constructor(
    private readonly source: Subject,
    { shapeOnly = false, uploader = new MaterialUploader(), album }: LikenessOptions = {},
  ) {
    this.album = album;
    this.shapeOnly = shapeOnly;
    this.uploader = uploader;
    this.frame = borrowing((scratch) => boxOf(meshAtRest(source.rig, source.level, scratch)));
  }

  private shotsOf(inMotion: boolean): Shot[] {
    if (!inMotion) return VIEWS.map((_, view) => ({ view }));
    const { length } = this.source.rig.clips ?? [];
    const count = Math.min(length, MOST_CLIPS);
    return Array.from({ length: count }, (_, at) => Math.floor((at * length) / count)).flatMap((clip, at) =>
      POSES.map((share, k) => ({ view: (at * POSES.length + k) % 4, pose: [clip, share] as const })),
    );
  }

  private draw({ rig, level }: Subject, shots: readonly Shot[], size: number): Uint8Array[] {
    if (!shots.length) return [];
    const own = materialsOf(rig.levels[level]);
    const materials = own.map(this.shapeOnly ? asClay : asDrawn);
    const table = writeRecord(this.uploader.upload(materials).map(word));
    const pictures = shots.map(() => kernelMemory().u8(size * size * 4));
    // A far level with a page of its own is mostly a trial, and costs little more to draw than to recognise.
    const album = level >= FIRST_FAR && own[0]?.page === 'painted' ? undefined : this.album;
    const look = album && keyOfMaterials(materials, this.imageKeys);
    borrowing((memory) => {
      const rest = meshAtRest(rig, level, memory);
      const poser = shots[0].pose && new Poser(rig, level, memory, rest);
      const planes = [0, 1, 2].map(() => memory.take(size * size * 16));
      const posed = ([at, share]: readonly number[]): MergedMesh => {
        const clip = rig.clips?.[at];
        if (!(clip && poser)) return rest;
        const moment = { clip, key: Math.round(share * (clip.times.length - 1)) };
        return { ...rest, positions: poser.read('positions', moment), normals: poser.read('normals', moment) };
      };
      const drawAll = (mesh: MergedMesh, places: readonly number[]): void => {
        const shape = album && keyOfMesh(mesh);
        let corners: number | undefined;
        for (const at of places) {
          const camera = cameraOf(this.frame, VIEWS[shots[at].view], size);
          const draw = (): void => {
            corners ??= uploadDrawn(mesh).byteOffset;
            const scene = [corners, mesh.triangleCount, table, materials.some(isClear), this.room, BACKDROP];
            const job = [...camera, ...[...scene, size, ...planes, pictures[at].byteOffset].map(word)];
            borrowing(() => kernels().drawPicture(writeRecord(job)));
          };
          if (album) album.fill(pictures[at], `${size} ${camera} ${shape} ${look}`, draw);
          else draw();
        }
      };
      if (poser) for (const [at, { pose = [] }] of shots.entries()) borrowing(() => drawAll(posed(pose), [at]));
      else drawAll(rest, [...shots.keys()]);
    });
    return pictures;
  }

  /** `size` is the side of each picture. In motion there are none where the source has no clip. */
  compare(result: Subject, size: number, inMotion = false): Comparison[] {
    const known = this.compared.get(result.rig) ?? new Map<string, Comparison[]>();
    const key = `${result.level} ${size} ${inMotion}`;
    const comparisons = known.get(key) ?? this.compareAfresh(result, size, inMotion);
    this.compared.set(result.rig, known.set(key, comparisons));
    return comparisons;
  }

  private compareAfresh(result: Subject, size: number, inMotion: boolean): Comparison[] {
    const shots = this.shotsOf(inMotion);
    const key = `${size} ${inMotion}`;
    const sources = this.sourcePictures.get(key) ?? this.draw(this.source, shots, size);
    this.sourcePictures.set(key, sources);
    return this.draw(result, shots, size).map((picture, at) => {
      const marks = kernelMemory().u8(size * size);
      kernels().markDifference(sources[at].byteOffset, picture.byteOffset, size, BACKDROP, marks.byteOffset);
      const { view, pose } = shots[at];
      const clip = pose && this.source.rig.clips?.[pose[0]];
      return {
        ...shots[at],
        name: `from the ${VIEWS[view].name}${clip ? ` in the clip "${clip.name}"` : ''}`,
        pictures: [sources[at], picture],
        marks,
        shown: countOf(marks, SHOWN),
        wrong: countOf(marks, WRONG),
      };
    });
  }

  difference(result: Subject, size: number, inMotion = false): Difference {
    return differenceOf(this.compare(result, size, inMotion));
  }

  /** How far its features lie from the source's, in pixels of pictures of this size. A lost one lies far off. */
  errorOf(result: Subject, size: number): number {
    const comparisons = this.compare(result, size);
    const counts = kernelMemory().i32(MOST_SHIFT + 1);
    for (const {
      pictures: [source, own],
      marks,
    } of comparisons)
      kernels().countShifts(source.byteOffset, own.byteOffset, size, marks.byteOffset, counts.byteOffset, MOST_SHIFT);
    const shown = counts.reduce((sum, count) => sum + count, 0);
    // A pixel that matches at a shift of n is off by up to n + 1/2. Between two shifts, the strays fall at an even rate.
    let [strays, error] = [shown, 0];
    for (const [shift, count] of counts.entries()) {
      const left = Math.max(strays - count, 0.5);
      const reach = Math.min(1, Math.log(strays / (STRAY_SHARE * shown)) / Math.log(strays / left));
      error += (shift ? 1 : 0.5) * (reach || 0);
      if (reach < 1) break;
      strays = left;
    }
    return Math.max(LEAST_ERROR, error);
  }
}
