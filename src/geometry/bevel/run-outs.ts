// A bevel must shrink to nothing at a vertex that cannot move. A vertex added close to it keeps that taper short.

import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import {
  copyChannels,
  copyTags,
  nextCorner,
  previousCorner,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import { crossOf, sideProducts } from '../sides.js';
import { type Adjacency, CHOSEN, copyAdjacency, RAZOR_TURN, TIGHT } from './adjacency.js';
import { findChains } from './chains.js';
import { linkTwins, moveEdge } from './flips.js';

/** An edge shorter than this many bevel widths tapers along its whole length. */
export const RUN_OUT_MIN_WIDTHS = 4;
const RUN_OUT_WIDTHS = 2;
const RUN_OUT_MAX_SHARE = 0.2;

const measured = new Float64Array(4);

/** A copy of the mesh and its adjacency, free to be edited, with its run-outs split off. They add at most `room` triangles. */
export function withRunOuts(source: Adjacency, width: number, room: number, scratch: Scratch): Adjacency {
  const sourceVertices = vertexCountOf(source.mesh);
  const adjacency = copyAdjacency(source, room, scratch);
  const { mesh, twins, turns, edges, pins } = adjacency;
  const { valences } = findChains(source, scratch);
  const isFixed = (vertex: number): boolean => vertex < sourceVertices && valences[vertex] === 0;
  let vertices = sourceVertices;
  let triangles = triangleCountOf(source.mesh);
  for (let corner = 0; corner < triangles * 3; corner++) {
    const from = mesh.indices[corner];
    const to = mesh.indices[nextCorner(corner)];
    if (!(edges[corner] & CHOSEN) || !isFixed(from)) continue;
    sideProducts(mesh.positions, from, to, to, measured);
    const length = Math.fround(Math.sqrt(measured[0]));
    const isLong = length > RUN_OUT_MIN_WIDTHS * width;
    if (!isLong && !(isFixed(to) && turns[corner] > RAZOR_TURN)) continue;
    const share = isLong ? Math.min(RUN_OUT_MAX_SHARE, (RUN_OUT_WIDTHS * width) / length) : 0.5;

    const twin = twins[corner];
    crossOf(mesh.positions, from, to, mesh.indices[previousCorner(corner)], measured);
    const leftArea = measured[3];
    crossOf(mesh.positions, from, to, mesh.indices[previousCorner(twin)], measured);
    if (Math.min(leftArea, measured[3]) * share < 4 * MIN_DOUBLE_AREA) continue;

    for (let axis = 0; axis < 3; axis++) {
      const start = mesh.positions[from * 3 + axis];
      mesh.positions[vertices * 3 + axis] = start + (mesh.positions[to * 3 + axis] - start) * share;
    }
    measured[0] = share;
    splitTriangle(adjacency, corner, vertices, triangles, measured);
    measured[0] = 1 - share;
    splitTriangle(adjacency, twin, vertices, triangles + 1, measured);
    linkTwins(twins, corner, (triangles + 1) * 3);
    linkTwins(twins, twin, triangles * 3);
    // The stub is no longer SHARP, so that the edge is still counted once.
    edges[corner] = edges[twins[corner]] = CHOSEN;
    vertices++;
    triangles += 2;
  }
  return {
    mesh: trimMesh(mesh, vertices, triangles),
    twins: twins.subarray(0, triangles * 3),
    turns: turns.subarray(0, triangles * 3),
    edges: edges.subarray(0, triangles * 3),
    pins: pins.subarray(0, vertices),
  };
}

/** Pins the ends of long edges that were free but got no width, and returns whether there were any. */
export function pinTightEnds(source: Adjacency, widths: Float32Array, width: number, scratch: Scratch): boolean {
  const { positions, indices } = source.mesh;
  const { corners, valences } = findChains(source, scratch);
  let found = false;
  for (let at = 0; at < corners.length; at++) {
    const from = indices[corners[at]];
    const to = indices[nextCorner(corners[at])];
    if (!valences[from] || widths[from] > 0) continue;
    sideProducts(positions, from, to, to, measured);
    if (Math.sqrt(measured[0]) <= RUN_OUT_MIN_WIDTHS * width) continue;
    source.pins[from] |= TIGHT;
    found = true;
  }
  return found;
}

/** (a, b, c) becomes (a, vertex, c), and `added` becomes (vertex, b, c). The vertex lies `share[0]` of the way to b. */
function splitTriangle(adjacency: Adjacency, corner: number, vertex: number, added: number, share: Float64Array): void {
  const { mesh, twins, turns, edges } = adjacency;
  const next = nextCorner(corner);
  const previous = previousCorner(corner);
  const first = added * 3;
  copyTags(mesh, added, mesh, triangleOf(corner));
  mesh.indices[first + 1] = mesh.indices[next];
  mesh.indices[first + 2] = mesh.indices[previous];
  mesh.indices[first] = mesh.indices[next] = vertex;
  copyChannels(mesh, first + 1, mesh, next);
  copyChannels(mesh, first + 2, mesh, previous);
  for (let k = 0, stride = mesh.layout.length; k < stride; k++) {
    const start = mesh.channels[corner * stride + k];
    mesh.channels[next * stride + k] = start + (mesh.channels[next * stride + k] - start) * share[0];
  }
  copyChannels(mesh, first, mesh, next);
  moveEdge(adjacency, next, first + 1);
  linkTwins(twins, next, first + 2);
  turns[next] = edges[next] = 0;
  turns[first] = turns[corner];
  edges[first] = edges[corner];
}
