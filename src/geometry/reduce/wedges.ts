// Between a mesh's corners and the vertices that meshoptimizer's simplifier takes.
import type { Scratch } from '../../kernels/scratch.js';
import {
  allocateMesh,
  copyChannels,
  copyTags,
  type Mesh,
  NONE,
  TAG_FLAGS,
  TAG_PATCH,
  TAG_SLOT,
  TAG_STRIDE,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';

/** Some fields of the record of each corner, or of its vertex where `indices` are given. */
export function gather(
  records: Float32Array,
  stride: number,
  fields: readonly number[],
  corners: Uint32Array,
  indices: Uint32Array | undefined,
  scratch: Scratch,
): Float32Array {
  const gathered = scratch.f32(corners.length * fields.length);
  for (let at = 0; at < gathered.length; at++) {
    const corner = corners[(at / fields.length) | 0];
    gathered[at] = records[(indices ? indices[corner] : corner) * stride + fields[at % fields.length]];
  }
  return gathered;
}

export function findLocks({ layout, channels }: Mesh, corners: Uint32Array, scratch: Scratch): Uint8Array {
  const lock = layout.indexOf('lock');
  const locks = scratch.u8(corners.length);
  for (let at = 0; at < locks.length && lock !== NONE; at++)
    locks[at] = channels[corners[at] * layout.length + lock] > 0.5 ? 1 : 0;
  return locks;
}

/** A wedge is the corners at one vertex that no seam parts. The simplifier takes them as its vertices. */
export function findWedges(mesh: Mesh, corners: Uint32Array, vertexToWedge: Int32Array, scratch: Scratch) {
  const wedges = scratch.u32(corners.length);
  const wedgeToCorner = scratch.u32(corners.length);
  const nextAtVertex = scratch.i32(corners.length);
  const flagsOf = (corner: number): number => mesh.tags[triangleOf(corner) * TAG_STRIDE + TAG_FLAGS];
  let count = 0;
  for (let at = 0; at < corners.length; at++) {
    const corner = corners[at];
    const vertex = mesh.indices[corner];
    let wedge = vertexToWedge[vertex];
    while (wedge !== NONE) {
      if (flagsOf(corner) === flagsOf(wedgeToCorner[wedge]) && sameWedge(mesh, corner, wedgeToCorner[wedge])) break;
      wedge = nextAtVertex[wedge];
    }
    if (wedge === NONE) {
      wedge = count++;
      wedgeToCorner[wedge] = corner;
      nextAtVertex[wedge] = vertexToWedge[vertex];
      vertexToWedge[vertex] = wedge;
    }
    wedges[at] = wedge;
  }
  return { wedges, wedgeToCorner: wedgeToCorner.subarray(0, count) };
}

export function meshOfCorners(mesh: Mesh, corners: Uint32Array, oldToNew: Int32Array, scratch: Scratch): Mesh {
  const result = allocateMesh(Math.min(vertexCountOf(mesh), corners.length), corners.length / 3, mesh.layout, scratch);
  let vertices = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = mesh.indices[corners[corner]];
    if (oldToNew[vertex] === NONE) {
      for (let axis = 0; axis < 3; axis++) result.positions[vertices * 3 + axis] = mesh.positions[vertex * 3 + axis];
      oldToNew[vertex] = vertices++;
    }
    result.indices[corner] = oldToNew[vertex];
    copyChannels(result, corner, mesh, corners[corner]);
    if (corner % 3 === 0) copyTags(result, corner / 3, mesh, triangleOf(corners[corner]));
  }
  return trimMesh(result, vertices, corners.length / 3);
}

/** Whether two corners agree in slot, patch and every channel, so that no seam runs between them. */
function sameWedge({ tags, channels, layout }: Mesh, a: number, b: number): boolean {
  const tagsA = triangleOf(a) * TAG_STRIDE;
  const tagsB = triangleOf(b) * TAG_STRIDE;
  if (tags[tagsA + TAG_SLOT] !== tags[tagsB + TAG_SLOT]) return false;
  if (tags[tagsA + TAG_PATCH] !== tags[tagsB + TAG_PATCH]) return false;
  const stride = layout.length;
  for (let k = 0; k < stride; k++)
    if (Math.abs(channels[a * stride + k] - channels[b * stride + k]) > 1e-5) return false;
  return true;
}
