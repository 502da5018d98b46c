import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../model/model.js';
import { allocateMesh, CHARTED, type Mesh, TAG_FLAGS, TAG_STRIDE } from '../mesh.js';
import type { EmitContext } from './lattice.js';

/** The direction from which a ring is seen counter-clockwise, scaled by twice its area. */
export function ringNormal(ring: readonly Vec3[]): vec3 {
  const normal: vec3 = [0, 0, 0];
  const turn: vec3 = [0, 0, 0];
  for (let at = 0; at < ring.length; at++)
    vec3.add(normal, normal, vec3.cross(turn, ring[at], ring[(at + 1) % ring.length]));
  return normal;
}

/** A unit vector square to `axis`, as near to the rear (-Z) as it can be: where a seam shows least. */
export function rearOf(axis: vec3): vec3 {
  const wanted: vec3 = Math.abs(axis[2]) > 0.95 ? [0, -1, 0] : [0, 0, -1];
  return vec3.normalize([0, 0, 0], vec3.scaleAndAdd([0, 0, 0], wanted, axis, -vec3.dot(wanted, axis)));
}

/** Fills the first ring, less the others, facing the way from which the first runs counter-clockwise. */
export function emitCap(rings: readonly (readonly Vec3[])[], { layout, scratch }: EmitContext): Mesh {
  const normal = vec3.normalize([0, 0, 0], ringNormal(rings[0]));
  const up = vec3.negate([0, 0, 0], rearOf(normal));
  const right = vec3.cross([0, 0, 0], up, normal);
  const points = rings.flat();
  const flat = points.flatMap((point) => [vec3.dot(point, right), vec3.dot(point, up)]);
  let start = 0;
  const holeStarts = rings.slice(0, -1).map((ring) => {
    start += ring.length;
    return start;
  });
  // Earcut winds its triangles counter-clockwise, however the rings run.
  const corners = earcut(flat, holeStarts);
  const mesh = allocateMesh(points.length, corners.length / 3, layout, scratch);
  mesh.positions.set(points.flat());
  mesh.indices.set(corners);
  corners.forEach((point, corner) => {
    mesh.channels[corner * layout.length] = flat[point * 2];
    mesh.channels[corner * layout.length + 1] = flat[point * 2 + 1];
  });
  for (let at = TAG_FLAGS; at < mesh.tags.length; at += TAG_STRIDE) mesh.tags[at] = CHARTED;
  return mesh;
}
