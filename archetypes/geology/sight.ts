// What can be seen of a level. Geology has no moving parts, so its primitives lie in the asset's own space.
import type { Model, Vec3 } from '../../src/authoring/index.js';
import { cross, squareTo, times, unit } from '../vectors.js';

export type Primitive = Model['levels'][number]['node']['primitives'][number];

/** A square window on the asset, seen from far along `from`. */
export interface View {
  readonly from: Vec3;
  readonly centre: Vec3;
  /** Metres across. */
  readonly width: number;
  readonly pixels: number;
}

/** Rows from the bottom. */
export interface Sight {
  /** Metres behind the view's centre, or Infinity. */
  readonly depths: Float32Array;
  /** The index of the primitive that shows, or -1. */
  readonly owners: Int8Array;
}

export const primitivesOf = (model: Model, level: number): readonly Primitive[] => model.levels[level].node.primitives;

export function boundsOf(primitives: readonly Primitive[]): { min: Vec3; max: Vec3 } {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of primitives) {
    for (let at = 0; at < positions.length; at++) {
      min[at % 3] = Math.min(min[at % 3], positions[at]);
      max[at % 3] = Math.max(max[at % 3], positions[at]);
    }
  }
  return { min, max };
}

/** Each vertex's column, row and depth. */
export function project({ positions }: Primitive, { from, centre, width, pixels }: View): Float32Array {
  const toEye = unit(from);
  const up = squareTo(toEye, Math.abs(toEye[1]) > 0.9 ? [0, 0, -1] : [0, 1, 0]);
  const axes = [times(cross(up, toEye), pixels / width), times(up, pixels / width), times(toEye, -1)];
  const projected = new Float32Array(positions.length);
  axes.forEach(([x, y, z], axis) => {
    const origin = (axis < 2 ? pixels / 2 : 0) - centre[0] * x - centre[1] * y - centre[2] * z;
    for (let at = 0; at < positions.length; at += 3)
      projected[at + axis] = origin + positions[at] * x + positions[at + 1] * y + positions[at + 2] * z;
  });
  return projected;
}

export function look(primitives: readonly Primitive[], view: View): Sight {
  const { pixels } = view;
  const depths = new Float32Array(pixels * pixels).fill(Infinity);
  const owners = new Int8Array(pixels * pixels).fill(-1);
  primitives.forEach((primitive, owner) => {
    const points = project(primitive, view);
    const { indices } = primitive;
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner] * 3;
      const b = indices[corner + 1] * 3;
      const c = indices[corner + 2] * 3;
      const bx = points[b] - points[a];
      const by = points[b + 1] - points[a + 1];
      const cx = points[c] - points[a];
      const cy = points[c + 1] - points[a + 1];
      const area = bx * cy - by * cx;
      if (area <= 0) continue;
      const left = Math.max(0, Math.round(points[a] + Math.min(0, bx, cx)));
      const right = Math.min(pixels, Math.round(points[a] + Math.max(0, bx, cx)));
      const top = Math.min(pixels, Math.round(points[a + 1] + Math.max(0, by, cy)));
      for (let row = Math.max(0, Math.round(points[a + 1] + Math.min(0, by, cy))); row < top; row++) {
        for (let column = left; column < right; column++) {
          const x = column + 0.5 - points[a];
          const y = row + 0.5 - points[a + 1];
          const second = (x * cy - y * cx) / area;
          const third = (bx * y - by * x) / area;
          if (second < 0 || third < 0 || second + third > 1) continue;
          const depth = points[a + 2] * (1 - second - third) + points[b + 2] * second + points[c + 2] * third;
          if (depth >= depths[row * pixels + column]) continue;
          depths[row * pixels + column] = depth;
          owners[row * pixels + column] = owner;
        }
      }
    }
  });
  return { depths, owners };
}
