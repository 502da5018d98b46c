import { mat4 } from 'gl-matrix';
import { isHigherThan } from '../geometry/repair/triangle.js';
import { type Box, boxOf } from '../model/merged-mesh.js';
import type { Primitive } from '../model/model.js';
import { isBentAtRest, meshAtRest, type Rig } from '../model/poser.js';
import { type Draw, drawsOf } from '../model/walk.js';
import { FLAT_HEIGHT } from './clean.js';

type Extent = Omit<Box, 'diagonal'>;

function verticesOfFacesOver(height: number, primitive: Primitive): Uint8Array {
  const { positions, indices } = primitive;
  const used = new Uint8Array(positions.length / 3);
  for (let corner = 0; corner < indices.length; corner += 3) {
    if (!isHigherThan(primitive, corner / 3, height)) continue;
    for (let k = 0; k < 3; k++) used[indices[corner + k]] = 1;
  }
  return used;
}

function extentOf(draws: readonly Draw[], leastHeight?: number): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { primitive, matrix: m } of draws) {
    const { positions: p } = primitive;
    const used = leastHeight && verticesOfFacesOver(leastHeight / Math.max(...mat4.getScaling([], m)), primitive);
    for (let vertex = 0, at = 0; at < p.length; vertex++, at += 3) {
      if (used && !used[vertex]) continue;
      for (let axis = 0; axis < 3; axis++) {
        const value = m[axis] * p[at] + m[4 + axis] * p[at + 1] + m[8 + axis] * p[at + 2] + m[12 + axis];
        min[axis] = Math.min(min[axis], value);
        max[axis] = Math.max(max[axis], value);
      }
    }
  }
  return { min, max, centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2] };
}

/** In 64 bits, and with no copy of a mesh that nothing bends. A face with no area does not count. */
export function boxAtRest(rig: Rig): Extent {
  const draws = drawsOf(rig.levels[0]);
  if (!draws.some(({ primitive }) => primitive.indices.length))
    throw new Error('it holds no mesh: there is no triangle in it to draw');
  if (isBentAtRest(draws)) return boxOf(meshAtRest(rig, 0));
  const all = extentOf(draws);
  const longest = Math.max(...all.max.map((high, axis) => high - all.min[axis]));
  if (!(longest > 0 && longest < Infinity)) return all;
  const solid = extentOf(draws, FLAT_HEIGHT * longest);
  if (solid.min[0] === Infinity) throw new Error('none of its triangles has any area');
  return solid;
}
