// LOD0 from all round, as what a far level is fitted to.
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { type Box, boxOf } from '../model/merged-mesh.js';
import { type Pbr, pbrOf } from '../model/pbr.js';
import { meshAtRest, type Rig } from '../model/poser.js';
import { cameraOf, type View } from './camera.js';
import { uploadRoom } from './room.js';
import { type MaterialUploader, uploadDrawn } from './upload.js';

/** Degrees. A far asset is mostly seen from the side, and more often from above than from below. */
const [LOWEST, USUAL, HIGHEST] = [-60, 14, 85];
/** Roberts's sequence: any run of these views is spread evenly. */
const STEPS = [0.7548776662, 0.569840291];

/** None is a view of the gate's, which would otherwise judge what was fitted to it. */
function viewAt(index: number): Pick<View, 'from'> {
  const [turn, rise] = STEPS.map((step) => (0.5 + index * step) % 1);
  const along = 2 * rise - 1;
  const reach = along * (0.45 + 0.55 * along * along);
  return { from: [360 * turn, USUAL + reach * (along < 0 ? USUAL - LOWEST : HIGHEST - USUAL)] };
}

/** A blended surface counts where it is more than half there. Glass is looked through. */
const asSolid = (pbr: Pbr): Pbr => (pbr.alphaMode === 'BLEND' ? { ...pbr, alphaMode: 'MASK', alphaCutoff: 0.5 } : pbr);

/** It keeps each view that it has drawn in the kernels' memory. */
export class Reference {
  readonly frame: Box;
  private readonly room = uploadRoom();
  private readonly corners: Float32Array;
  private readonly triangles: number;
  private readonly materials: number;
  private readonly drawn = new Map<string, number[]>();

  constructor(rig: Rig, uploader: MaterialUploader, scratch: Scratch) {
    const mesh = meshAtRest(rig, 0, scratch);
    this.frame = boxOf(mesh);
    this.corners = uploadDrawn(mesh);
    this.triangles = mesh.triangleCount;
    this.materials = writeRecord(uploader.upload(mesh.materials.map(pbrOf).map(asSolid)).map(word));
  }

  /** The fields of a PictureJob, with new room for its samples. */
  job(view: number, size: number, corners: Float32Array, triangles: number, materials: number): (number | bigint)[] {
    const planes = [0, 1, 2].map(() => kernelMemory().take(size * size * 16));
    const words = [corners.byteOffset, triangles, materials, 0, this.room, 0, size, ...planes, 0];
    return [...cameraOf(this.frame, viewAt(view), size), ...words.map(word)];
  }

  /** The addresses of the looks in the first `count` views, as a FitJob holds them. */
  looks(count: number, size: number, glowScale: number): number[] {
    const key = `${size} ${glowScale}`;
    const looks = this.drawn.get(key) ?? [];
    this.drawn.set(key, looks);
    for (let view = looks.length; view < count; view++) {
      looks.push(kernelMemory().take(size * size * 64));
      borrowing(() => {
        const picture = this.job(view, size, this.corners, this.triangles, this.materials);
        kernels().recordView(writeRecord([...picture, word(looks[view]), glowScale, word(0)]));
      });
    }
    return looks;
  }
}
