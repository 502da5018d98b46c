import type { Scratch } from '../../kernels/scratch.js';
import {
  allocateMesh,
  type Mesh,
  meshWith,
  NONE,
  selectTriangles,
  TAG_PATCH,
  TAG_STRIDE,
  triangleCountOf,
  vertexCountOf,
} from '../mesh.js';
import { tableSizeFor } from '../topology.js';

/** Meshes of one layout, side by side. Each keeps its patches to itself. */
export function joinMeshes(meshes: readonly Mesh[], scratch: Scratch): Mesh {
  const total = (countOf: (mesh: Mesh) => number): number => meshes.reduce((sum, mesh) => sum + countOf(mesh), 0);
  const joined = allocateMesh(total(vertexCountOf), total(triangleCountOf), meshes[0].layout, scratch);
  let vertices = 0;
  let triangles = 0;
  let patches = 0;
  for (const mesh of meshes) {
    joined.positions.set(mesh.positions, vertices * 3);
    joined.channels.set(mesh.channels, triangles * 3 * mesh.layout.length);
    joined.tags.set(mesh.tags, triangles * TAG_STRIDE);
    for (let corner = 0; corner < mesh.indices.length; corner++) {
      joined.indices[triangles * 3 + corner] = mesh.indices[corner] + vertices;
    }
    let lastPatch = 0;
    for (let at = TAG_PATCH; at < mesh.tags.length; at += TAG_STRIDE) {
      lastPatch = Math.max(lastPatch, mesh.tags[at]);
      joined.tags[triangles * TAG_STRIDE + at] += patches;
    }
    vertices += vertexCountOf(mesh);
    triangles += triangleCountOf(mesh);
    patches += lastPatch + 1;
  }
  return joined;
}

/** Merges vertices that agree to the micrometre, and drops the triangles that this closes, as at a pole. */
export function weldSeams(mesh: Mesh, scratch: Scratch): Mesh {
  const keys = scratch.i32(mesh.positions.length);
  for (let at = 0; at < keys.length; at++) keys[at] = Math.round(mesh.positions[at] * 1e6);
  const mask = tableSizeFor(vertexCountOf(mesh)) - 1;
  const table = scratch.i32(mask + 1).fill(NONE);
  const indices = scratch.u32(mesh.indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = mesh.indices[corner];
    indices[corner] = vertex;
    // A vertex that is not finite stays as it is, for the checks to find.
    const { positions } = mesh;
    if (!Number.isFinite(positions[vertex * 3] + positions[vertex * 3 + 1] + positions[vertex * 3 + 2])) continue;
    const x = keys[vertex * 3];
    const y = keys[vertex * 3 + 1];
    const z = keys[vertex * 3 + 2];
    const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      if (table[slot] === NONE) table[slot] = vertex;
      const first = table[slot];
      if (keys[first * 3] !== x || keys[first * 3 + 1] !== y || keys[first * 3 + 2] !== z) continue;
      indices[corner] = first;
      break;
    }
  }
  const keep = scratch.u8(triangleCountOf(mesh));
  for (let at = 0; at < indices.length; at += 3) {
    keep[at / 3] = Number(
      indices[at] !== indices[at + 1] && indices[at + 1] !== indices[at + 2] && indices[at] !== indices[at + 2],
    );
  }
  return selectTriangles(meshWith(mesh, { indices }), keep, scratch);
}
