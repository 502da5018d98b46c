import type { Scratch } from '../kernels/scratch.js';
import type { Vec3 } from '../model/model.js';
import { type Mesh, triangleCountOf } from './mesh.js';
import { crossOf } from './sides.js';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly longestSide: number;
  readonly diagonal: number;
}

export function boundsOf(positions: Float32Array): Bounds {
  const min: [number, number, number] = [0, 0, 0];
  const max: [number, number, number] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < positions.length; at += 3) {
      low = Math.min(low, positions[at]);
      high = Math.max(high, positions[at]);
    }
    min[axis] = low;
    max[axis] = high;
  }
  const [x, y, z] = max.map((high, axis) => high - min[axis]);
  return { min, max, longestSide: Math.max(x, y, z), diagonal: Math.sqrt(x * x + y * y + z * z) };
}

const normal = new Float64Array(4);

/** 4 a triangle: its unit normal (zero where it has no area), then its area. */
export function facePlanes(mesh: Mesh, scratch: Scratch): Float64Array {
  const { positions, indices } = mesh;
  const faces = scratch.f64(triangleCountOf(mesh) * 4);
  for (let corner = 0, at = 0; corner < indices.length; corner += 3, at += 4) {
    crossOf(positions, indices[corner], indices[corner + 1], indices[corner + 2], normal);
    const scale = normal[3] > 0 ? 1 / normal[3] : 0;
    for (let k = 0; k < 3; k++) faces[at + k] = normal[k] * scale;
    faces[at + 3] = normal[3] / 2;
  }
  return faces;
}

export function surfaceArea(mesh: Mesh, scratch: Scratch): number {
  const mark = scratch.mark();
  const faces = facePlanes(mesh, scratch);
  let area = 0;
  for (let at = 3; at < faces.length; at += 4) area += faces[at];
  scratch.release(mark);
  return area;
}
