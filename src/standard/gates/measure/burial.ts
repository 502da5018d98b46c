import type { Scratch } from '../../../kernels/scratch.js';
import { cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { cross, dot, edgeVector, load, type Vector } from './vectors.js';

/** Consecutive triangles lie close together, so the bounds of short runs spare a ray most of them. */
const RUN = 32;
/** In metres. A point with a face this close in front of it cannot be seen. */
const TOUCHING = 1e-3;

/** Tells what is sunk into another part, even by less than a pixel, from what shows. */
export class BurialProbe {
  /** 4 a run: the centre of its bounds, and their diagonal. */
  private readonly runs: Float64Array;
  private readonly side = new Float64Array(3);
  private readonly offset = new Float64Array(3);
  private readonly normal = new Float64Array(3);
  private readonly hit = new Float64Array(3);

  constructor(
    private readonly mesh: MergedMesh,
    scratch: Scratch,
  ) {
    const { positions, indices, triangleCount } = mesh;
    const runs = scratch.f64(4 * Math.ceil(triangleCount / RUN));
    for (let run = 0; run < runs.length / 4; run++) {
      const end = 3 * Math.min(triangleCount, (run + 1) * RUN);
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity;
        let high = -Infinity;
        for (let corner = run * RUN * 3; corner < end; corner++) {
          low = Math.min(low, positions[indices[corner] * 3 + axis]);
          high = Math.max(high, positions[indices[corner] * 3 + axis]);
        }
        runs[run * 4 + axis] = low + (high - low) / 2;
        squared += (high - low) * (high - low);
      }
      runs[run * 4 + 3] = Math.sqrt(squared);
    }
    this.runs = runs;
  }

  private contains(triangle: number, point: Vector, normal: Vector): boolean {
    const { positions, indices } = this.mesh;
    const { side, offset } = this;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      edgeVector(side, positions, indices[corner], indices[cornerAfter(corner)]);
      for (let k = 0; k < 3; k++) offset[k] = point[k] - positions[indices[corner] * 3 + k];
      if (dot(cross(side, side, offset), normal) < 0) return false;
    }
    return true;
  }

  /** Whether a ray that leaves two triangles first meets a face from behind, or one at once. */
  isBuried(origin: Vector, direction: Vector, first: number, second: number): boolean {
    const { positions, indices, faceNormals, triangleCount } = this.mesh;
    const { runs, normal, hit } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    const fromX = origin[0];
    const fromY = origin[1];
    const fromZ = origin[2];
    let nearest = Infinity;
    let fromBehind = false;
    for (let run = 0; run < runs.length / 4; run++) {
      const diagonal = runs[run * 4 + 3];
      const toX = runs[run * 4] - fromX;
      const toY = runs[run * 4 + 1] - fromY;
      const toZ = runs[run * 4 + 2] - fromZ;
      const along = Math.max(0, toX * x + toY * y + toZ * z);
      if (toX * toX + toY * toY + toZ * toZ - along * along > (diagonal * diagonal) / 4) continue;
      for (let triangle = run * RUN; triangle < Math.min(triangleCount, (run + 1) * RUN); triangle++) {
        const nx = faceNormals[triangle * 3];
        const ny = faceNormals[triangle * 3 + 1];
        const nz = faceNormals[triangle * 3 + 2];
        const at = indices[triangle * 3] * 3;
        const facing = nx * x + ny * y + nz * z;
        const distance =
          ((positions[at] - fromX) * nx + (positions[at + 1] - fromY) * ny + (positions[at + 2] - fromZ) * nz) / facing;
        if (!(distance > -1e-6 && distance < nearest) || triangle === first || triangle === second) continue;
        load(normal, faceNormals, triangle);
        for (let k = 0; k < 3; k++) hit[k] = origin[k] + direction[k] * distance;
        if (!this.contains(triangle, hit, normal)) continue;
        nearest = distance;
        fromBehind = facing > 0;
      }
    }
    return fromBehind || nearest < TOUCHING;
  }
}
