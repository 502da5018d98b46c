import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { type Mesh, meshWith, NONE, nextCorner, previousCorner, triangleOf } from '../mesh.js';
import { TAU } from '../scalar.js';
import { createSets, findSet, joinSets } from '../topology.js';
import { linkEdges, mateOf } from './edges.js';

/** Radians. Of two coincident faces, each counts as lying this far toward its own solid. */
const NUDGE = 1e-3;
const MOST_FACES_ON_EDGE = 32;
/** The cosine between the normals of two faces that lie back to back. */
const FOLDED = -0.999999;

/**
 * Welding joins solids that merely touch, at a corner, along an edge or face to face. This parts them again, by giving
 * each fan of triangles round a vertex a vertex of its own. `split` counts the vertices added. With `partsFolds`, the
 * two sides of a sheet are parted too.
 */
export function separate(mesh: Mesh, scratch: Scratch, partsFolds = false): { mesh: Mesh; split: number } {
  const fans = findFans(mesh, partsFolds, scratch);
  let count = 0;
  for (let corner = 0; corner < fans.length; corner++) if (fans[corner] === corner) count++;
  const split = count - mesh.positions.length / 3;
  if (split === 0) return { mesh, split };
  const positions = scratch.f32(count * 3);
  const indices = scratch.u32(fans.length);
  for (let corner = 0, vertex = 0; corner < fans.length; corner++) {
    if (fans[corner] !== corner) {
      indices[corner] = indices[findSet(fans, corner)];
      continue;
    }
    for (let axis = 0; axis < 3; axis++) positions[vertex * 3 + axis] = mesh.positions[mesh.indices[corner] * 3 + axis];
    indices[corner] = vertex++;
  }
  return { mesh: meshWith(mesh, { positions, indices }), split };
}

function cosineOf(faces: Float64Array, corner: number, other: number): number {
  const a = triangleOf(corner) * 4;
  const b = triangleOf(other) * 4;
  return faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2];
}

function findFans(mesh: Mesh, partsFolds: boolean, scratch: Scratch): Int32Array {
  const { indices } = mesh;
  const fans = createSets(indices.length, scratch);
  const mark = scratch.mark();
  const around = linkEdges(mesh, scratch);
  let faces = partsFolds ? facePlanes(mesh, scratch) : undefined;
  for (let corner = 0; corner < indices.length; corner++) {
    if (around[corner] === corner) continue;
    let mate = mateOf(around, corner);
    if (mate === NONE) {
      faces ??= facePlanes(mesh, scratch);
      mate = faceBehind(mesh, faces, around, corner);
      if (mate === NONE || faceBehind(mesh, faces, around, mate) !== corner) continue;
    } else if (mate < corner) continue;
    const isOpposite = indices[mate] !== indices[corner];
    if (partsFolds && isOpposite && cosineOf(faces as Float64Array, corner, mate) < FOLDED) continue;
    joinSets(fans, corner, isOpposite ? nextCorner(mate) : mate);
    joinSets(fans, nextCorner(corner), isOpposite ? mate : nextCorner(mate));
  }
  scratch.release(mark);
  return fans;
}

/** Turning round the edge from a face into its solid, the first face that could close that solid. */
function faceBehind({ positions, indices }: Mesh, faces: Float64Array, around: Int32Array, corner: number): number {
  const from = indices[corner] * 3;
  const to = indices[nextCorner(corner)] * 3;
  const own = triangleOf(corner) * 4;
  const ex = positions[to] - positions[from];
  const ey = positions[to + 1] - positions[from + 1];
  const ez = positions[to + 2] - positions[from + 2];
  const length = Math.sqrt(ex * ex + ey * ey + ez * ez);
  let nearest = NONE;
  let least = Infinity;
  for (let other = around[corner], seen = 0; other !== corner; other = around[other]) {
    if (++seen > MOST_FACES_ON_EDGE) return NONE;
    if (indices[other] === indices[corner]) continue;
    const apex = indices[previousCorner(other)] * 3;
    const x = positions[apex] - positions[from];
    const y = positions[apex + 1] - positions[from + 1];
    const z = positions[apex + 2] - positions[from + 2];
    const behind = -(faces[own] * x + faces[own + 1] * y + faces[own + 2] * z);
    const along =
      faces[own] * (ey * z - ez * y) + faces[own + 1] * (ez * x - ex * z) + faces[own + 2] * (ex * y - ey * x);
    const angle = (Math.atan2(behind * length, along) - NUDGE + TAU) % TAU;
    if (angle >= least) continue;
    least = angle;
    nearest = other;
  }
  return nearest;
}
