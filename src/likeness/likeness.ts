// Draws two things from the same cameras, and counts the pixels that plainly differ.
import { vec3 } from 'gl-matrix';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { type Box, boxOf, type MergedMesh } from '../model/merged-mesh.js';
import type { Material } from '../model/model.js';
import { type Pbr, pbrOf } from '../model/pbr.js';
import { meshAtRest, Poser, type Rig } from '../model/poser.js';
import { materialsOf } from '../model/walk.js';
import { uploadRoom } from './room.js';
import { isClear, MaterialUploader, uploadDrawn } from './upload.js';

export interface View {
  readonly name: string;
  /** An azimuth from the front and an elevation, in degrees. */
  readonly from: readonly [number, number];
}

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
const LONGEST_MAP = 1024;
const [SHOWN, WRONG] = [1, 2];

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

/** Only the shape counts: for a mesh that had no look of its own, or was given another. */
function asClay(material: Material): Pbr {
  const { normalMap, doubleSided, alphaMode, alphaCutoff, colorMap } = pbrOf(material);
  const plain = { color: [0.5, 0.5, 0.5, 1], roughness: 0.7, metal: 0, emission: [0, 0, 0], normalScale: 1 } as const;
  const isCards = material.page === 'painted' && alphaMode === 'MASK' && colorMap;
  return {
    ...plain,
    ...{ alphaMode: 'OPAQUE', alphaCutoff, doubleSided, transmission: 0, clearcoat: 0, unlit: false },
    ...(isCards && { alphaMode, colorMap }),
    normalMap: material.page === 'tiles' ? undefined : normalMap,
  };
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

/** It keeps the source's pictures and every map in the kernels' memory, so it is made and used inside one `borrowing`. */
export class Likeness {
  private readonly room = uploadRoom();
  private readonly uploader = new MaterialUploader(LONGEST_MAP);
  private readonly sourcePictures = new Map<string, Uint8Array[]>();
  private readonly frame: Box;

  constructor(
    private readonly source: Subject,
    private readonly shapeOnly = false,
    private readonly views = VIEWS,
  ) {
    this.frame = borrowing((scratch) => boxOf(meshAtRest(source.rig, source.level, scratch)));
  }

  private shotsOf(inMotion: boolean): Shot[] {
    if (!inMotion) return this.views.map((_, view) => ({ view }));
    const { length } = this.source.rig.clips ?? [];
    const count = Math.min(length, MOST_CLIPS);
    return Array.from({ length: count }, (_, at) => Math.floor((at * length) / count)).flatMap((clip, at) =>
      POSES.map((share, k) => ({ view: (at * POSES.length + k) % 4, pose: [clip, share] as const })),
    );
  }

  /** The first five vectors of a PictureJob. */
  private camera(view: number, size: number): number[] {
    const [azimuth, elevation] = this.views[view].from.map((degrees) => (degrees * Math.PI) / 180);
    const toEye = [
      Math.cos(elevation) * Math.sin(azimuth),
      Math.sin(elevation),
      Math.cos(elevation) * Math.cos(azimuth),
    ];
    const right = [Math.cos(azimuth), 0, -Math.sin(azimuth)];
    const axes = [right, vec3.cross([], right, toEye), toEye].map((axis) =>
      vec3.scale([], axis, (2 * size) / this.frame.diagonal),
    );
    const columns = [0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]);
    return [...columns, ...axes.map((axis) => size - vec3.dot(axis, this.frame.centre)), 0, ...toEye, 0];
  }

  private draw({ rig, level }: Subject, shots: readonly Shot[], size: number): Uint8Array[] {
    if (!shots.length) return [];
    const materials = materialsOf(rig.levels[level]).map(this.shapeOnly ? asClay : pbrOf);
    const table = writeRecord(this.uploader.upload(materials).map(word));
    const pictures = shots.map(() => kernelMemory().u8(size * size * 4));
    borrowing((memory) => {
      const rest = meshAtRest(rig, level, memory);
      const poser = shots[0].pose && new Poser(rig, level, memory, rest);
      const atRest = poser ? undefined : uploadDrawn(rest);
      const planes = [0, 1, 2].map(() => memory.take(size * size * 16));
      const posed = ([at, share]: readonly number[]): MergedMesh => {
        const clip = rig.clips?.[at];
        if (!(clip && poser)) return rest;
        const moment = { clip, key: Math.round(share * (clip.times.length - 1)) };
        return { ...rest, positions: poser.read('positions', moment), normals: poser.read('normals', moment) };
      };
      shots.forEach(({ view, pose = [] }, at) => {
        borrowing(() => {
          const corners = atRest ?? uploadDrawn(posed(pose));
          const scene = [corners.byteOffset, rest.triangleCount, table, materials.some(isClear), this.room, BACKDROP];
          const words = [...scene, size, ...planes, pictures[at].byteOffset].map(word);
          kernels().drawPicture(writeRecord([...this.camera(view, size), ...words]));
        });
      });
    });
    return pictures;
  }

  /** `size` is the side of each picture. In motion there are none where the source has no clip. */
  compare(result: Subject, size: number, inMotion = false): Comparison[] {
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
        name: `from the ${this.views[view].name}${clip ? ` in the clip "${clip.name}"` : ''}`,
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
}
