import { vec3 } from 'gl-matrix';
import type { BumpScratch } from '../../kernels/bump.js';
import { kernels } from '../../kernels/kernels.js';
import { word, writeRecord } from '../../kernels/memory.js';
import { DEPTH_PIXELS as PIXELS } from '../../kernels/shared.js';
import type { Bounds } from '../measure.js';
import { type Mesh, triangleCountOf, vertexCountOf } from '../mesh.js';

const MARGIN = 1.1;

/** Right, up and toward the eye, along the three axes and four diagonals. Each is seen from both ends. */
export const VIEWS = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
  [-1, 1, 1],
  [1, -1, 1],
  [-1, -1, 1],
].map((direction) => {
  const toEye = vec3.normalize([], direction);
  // Askew, so that no row of pixels lines up with a row of slats.
  const right = vec3.normalize([], vec3.cross([], [0.31, 0.83, 0.47], toEye));
  return [right, vec3.cross([], toEye, right), toEye];
});

/** Where a pixel's layers are: the nearest front face and the nearest back face, from one end and from the other. */
export const FRONT = 0;
export const BACK = 1;
const LAYERS = 4;

/** A small orthographic picture of a mesh, in the kernels' memory. The mesh's vertices may move between two views. */
export class DepthImage {
  /** In pixels, growing toward whichever end sees the layer. -Infinity where nothing is. */
  readonly depths: Float32Array;
  /** Meaningful only where there is a depth. */
  readonly triangles: Int32Array;
  readonly metresPerPixel: number;
  /** Of its record in kernels/assembly/depths.ts. */
  readonly address: number;
  private readonly points: Float32Array;

  constructor(
    private readonly mesh: Mesh,
    private readonly frame: Bounds,
    memory: BumpScratch,
  ) {
    this.depths = memory.f32(PIXELS * PIXELS * LAYERS);
    this.triangles = memory.i32(PIXELS * PIXELS * LAYERS);
    this.points = memory.f32(mesh.positions.length);
    this.metresPerPixel = (frame.diagonal * MARGIN) / PIXELS;
    const indices = memory.u32(mesh.indices.length);
    indices.set(mesh.indices);
    const geometry = [this.points.byteOffset, vertexCountOf(mesh), indices.byteOffset, triangleCountOf(mesh)];
    const layers = [this.depths.byteOffset, this.triangles.byteOffset, 0, this.depths.byteLength];
    this.address = writeRecord([...geometry, ...layers].map(word));
  }

  draw(view: number): void {
    this.project(view);
    kernels().drawDepths(this.address);
  }

  /** Whether either end of the view that was last drawn sees the middle of an edge. */
  shows(from: number, to: number): boolean {
    const { points, depths } = this;
    const x = (points[from * 3] + points[to * 3]) >> 1;
    const y = (points[from * 3 + 1] + points[to * 3 + 1]) >> 1;
    const depth = (points[from * 3 + 2] + points[to * 3 + 2]) / 2;
    for (let near = 0; near < 4; near++) {
      const at = ((y + (near >> 1)) * PIXELS + x + (near & 1)) * LAYERS;
      if (Math.max(depths[at + FRONT], depths[at + BACK]) < depth + 1) return true;
      if (Math.max(depths[at + 2 + FRONT], depths[at + 2 + BACK]) < 1 - depth) return true;
    }
    return false;
  }

  private project(view: number): void {
    const { points, metresPerPixel } = this;
    const { positions } = this.mesh;
    const { min, max } = this.frame;
    for (let k = 0; k < 3; k++) {
      const x = VIEWS[view][k][0] / metresPerPixel;
      const y = VIEWS[view][k][1] / metresPerPixel;
      const z = VIEWS[view][k][2] / metresPerPixel;
      const offset = (PIXELS - x * (min[0] + max[0]) - y * (min[1] + max[1]) - z * (min[2] + max[2])) / 2;
      for (let at = 0; at < points.length; at += 3) {
        points[at + k] = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z + offset;
      }
    }
  }
}
