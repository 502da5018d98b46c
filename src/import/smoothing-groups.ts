import { NONE } from '../geometry/mesh.js';
import { addFaceNormal, makeUnit } from './normals.js';
import type { Ranges, Soup } from './soup.js';

/** The group whose faces are not smoothed. */
export const FLAT = 0;

/**
 * Gives a normal of unit length to every corner. Where the file gave none, or one of no length, the faces of one
 * group share one at each vertex.
 */
export function completeNormals(soup: Soup, groups: ReadonlyMap<number, Ranges>): void {
  const { normals, positions, indices, vertexCount } = soup;
  const lastGroups = new Float64Array(vertexCount).fill(NONE);
  const sums = new Uint32Array(vertexCount);
  for (const [group, ranges] of groups) {
    for (let at = 0; at < ranges.length; at += 2) {
      for (let corner = ranges[at] * 3; corner < ranges[at + 1] * 3; corner++) {
        const given = normals.entryAt(corner) * 3;
        if (normals.values[given] || normals.values[given + 1] || normals.values[given + 2]) continue;
        const vertex = indices[corner];
        if (group === FLAT || lastGroups[vertex] !== group) sums[vertex] = normals.add(0, 0, 0);
        lastGroups[vertex] = group;
        normals.assign(corner, sums[vertex]);
        addFaceNormal(positions, indices, corner, normals.values, sums[vertex] * 3);
      }
    }
  }
  makeUnit(normals.values.subarray(3, (normals.count + 1) * 3));
}
