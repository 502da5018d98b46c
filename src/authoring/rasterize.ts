// What can be seen of a finished level, for an archetype's own gates.

import type { Material, Model, Vec3 } from '../model/model.js';
import { type Draw, drawsOf } from '../model/walk.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';
import { BACK, cross, dot, normalTo, scale, sub, UP, unit } from './vec.js';

/** A square orthographic view, seen from far along `from`. */
export interface View {
  readonly from: Vec3;
  readonly centre: Vec3;
  /** Metres across. */
  readonly width: number;
  readonly pixels: number;
}

/** One entry for each pixel, in rows from the bottom. */
export interface Raster {
  /** Metres behind the view's centre, or Infinity. */
  readonly depths: Float32Array;
  readonly materials: readonly (Material | undefined)[];
  /** The name of the slot that it was emitted in. A far level has one material for them all. */
  readonly slots: readonly (string | undefined)[];
}

/** Each vertex's column, row and depth. */
function project({ primitive: { positions }, matrix: m }: Draw, { from, centre, width, pixels }: View): Float64Array {
  const toEye = unit(from);
  const up = normalTo(toEye, Math.abs(toEye[1]) > 0.9 ? BACK : UP);
  const points = new Float64Array(positions.length);
  [scale(cross(up, toEye), pixels / width), scale(up, pixels / width), scale(toEye, -1)].forEach((way, axis) => {
    const [x, y, z] = [0, 4, 8].map((at) => dot([m[at], m[at + 1], m[at + 2]], way));
    const origin = (axis < 2 ? pixels / 2 : 0) + dot(sub([m[12], m[13], m[14]], centre), way);
    for (let at = 0; at < positions.length; at += 3)
      points[at + axis] = origin + positions[at] * x + positions[at + 1] * y + positions[at + 2] * z;
  });
  return points;
}

/** Draws the front faces of a level at rest. */
export function rasterize(model: Model, level: number, view: View): Raster {
  const { pixels } = view;
  const depths = new Float32Array(pixels * pixels).fill(Infinity);
  const materials = new Array<Material | undefined>(depths.length).fill(undefined);
  const slots = new Array<string | undefined>(depths.length).fill(undefined);
  for (const draw of drawsOf(model.levels[level])) {
    const { indices, material, parts = [] } = draw.primitive;
    const slotOfTriangle = parts.flatMap(({ slot, triangles }) => new Array<string | undefined>(triangles).fill(slot));
    const rasteriser = new Rasteriser(project(draw, view), pixels, pixels);
    const { points, starts, ends, plane } = rasteriser;
    for (let at = 0; at < indices.length; at += 3) {
      if (rasteriser.winding(indices[at], indices[at + 1], indices[at + 2]) <= 0) continue;
      rasteriser.triangle(indices[at], indices[at + 1], indices[at + 2]);
      rasteriser.interpolate(indices[at], indices[at + 1], indices[at + 2], points, 3, 2);
      for (let y = rasteriser.top; y < rasteriser.bottom; y++) {
        for (let x = starts[y]; x < ends[y]; x++) {
          const depth = plane[0] + x * plane[1] + y * plane[2];
          if (depth >= depths[y * pixels + x]) continue;
          depths[y * pixels + x] = depth;
          materials[y * pixels + x] = material;
          slots[y * pixels + x] = slotOfTriangle[at / 3];
        }
      }
    }
  }
  return { depths, materials, slots };
}
