// How a flat face happens to be cut into triangles must not limit the bevel, so its diagonals may be flipped.
//
//       c               c
//      / \             /|\
//     a---b    ->     a | b      `corner` is the edge from a to b
//      \ /             \|/
//       d               d

import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { copyChannels, NONE, nextCorner, previousCorner, triangleCountOf, triangleOf } from '../mesh.js';
import { crossOf, sideProducts } from '../sides.js';
import { type Adjacency, cornerAfter, cornerBefore, FLAT_TURN, isSeamless, TANGLED } from './adjacency.js';
import { CHANNEL_TOLERANCE } from './channels.js';

/** Bounds the work on a huge fan, where flipping is quadratic. */
const MAX_FLIPS_A_TRIANGLE = 16;

const abc = new Float64Array(4);
const bad = new Float64Array(4);
const adc = new Float64Array(4);
const bcd = new Float64Array(4);
const products = new Float64Array(3);

export function linkTwins(twins: Int32Array, corner: number, twin: number): void {
  twins[corner] = twin;
  if (twin !== NONE) twins[twin] = corner;
}

export function moveEdge({ twins, turns, edges }: Adjacency, from: number, to: number): void {
  linkTwins(twins, to, twins[from]);
  turns[to] = turns[from];
  edges[to] = edges[from];
}

/** Whether the flip leaves two sound triangles that carry the same tags and channels as before. */
export function canFlip(adjacency: Adjacency, corner: number): boolean {
  const { mesh, twins, edges } = adjacency;
  const { positions, indices, channels } = mesh;
  const twin = twins[corner];
  if (twin === NONE || edges[corner]) return false;
  const atC = previousCorner(corner);
  const atD = previousCorner(twin);
  crossOf(positions, indices[corner], indices[twin], indices[atC], abc);
  crossOf(positions, indices[twin], indices[corner], indices[atD], bad);
  crossOf(positions, indices[corner], indices[atD], indices[atC], adc);
  crossOf(positions, indices[twin], indices[atC], indices[atD], bcd);
  if (Math.min(adc[3], bcd[3]) < 2 * MIN_DOUBLE_AREA) return false;
  if (adc[0] * bcd[0] + adc[1] * bcd[1] + adc[2] * bcd[2] < 0.96 * adc[3] * bcd[3]) return false;
  if (!isSeamless(mesh, corner, nextCorner(twin)) || !isSeamless(mesh, twin, nextCorner(corner))) return false;
  for (let k = 0, stride = mesh.layout.length; k < stride; k++) {
    const a = channels[corner * stride + k];
    const b = channels[twin * stride + k];
    const c = channels[atC * stride + k];
    const d = channels[atD * stride + k];
    // The value where the diagonals cross, along each of them.
    const before = (a * bcd[3] + b * adc[3]) / (bcd[3] + adc[3]);
    const after = (c * bad[3] + d * abc[3]) / (bad[3] + abc[3]);
    if (Math.abs(before - after) > CHANNEL_TOLERANCE * (Math.abs(a - b) + Math.abs(c - d)) + 1e-6) return false;
  }
  return adjacency.pins[indices[atC]] & TANGLED
    ? !mayBeJoined(adjacency, atD, indices[atC])
    : !mayBeJoined(adjacency, atC, indices[atD]);
}

/** Whether the corner's vertex may have an edge to `vertex` already, as on the back of a two-sided sheet. */
export function mayBeJoined({ mesh: { indices }, twins, pins }: Adjacency, corner: number, vertex: number): boolean {
  if (pins[indices[corner]] & TANGLED) return true;
  for (let at = cornerAfter(twins, corner); at !== NONE; at = cornerAfter(twins, at)) {
    if (at === corner) return false;
    if (indices[previousCorner(at)] === vertex) return true;
  }
  for (let at = cornerBefore(twins, corner); at !== NONE; at = cornerBefore(twins, at)) {
    if (indices[nextCorner(at)] === vertex) return true;
  }
  return false;
}

/** Leaves (a, d, c) and (b, c, d): only the corners after `corner` and after its twin change vertex. */
export function flip(adjacency: Adjacency, corner: number): void {
  const { mesh, twins, turns, edges } = adjacency;
  const twin = twins[corner];
  const toD = nextCorner(corner);
  const toC = nextCorner(twin);
  const turn = turns[corner];
  mesh.indices[toD] = mesh.indices[previousCorner(twin)];
  mesh.indices[toC] = mesh.indices[previousCorner(corner)];
  copyChannels(mesh, toD, mesh, previousCorner(twin));
  copyChannels(mesh, toC, mesh, previousCorner(corner));
  moveEdge(adjacency, toC, corner);
  moveEdge(adjacency, toD, twin);
  linkTwins(twins, toD, toC);
  turns[toD] = turns[toC] = -turn;
  edges[toD] = edges[toC] = 0;
}

/** Lawson's flips, to the constrained Delaunay triangulation of the flat faces round vertices that will move. */
export function removeSlivers(adjacency: Adjacency, valences: Uint32Array, scratch: Scratch): void {
  const { twins } = adjacency;
  const mark = scratch.mark();
  let waiting = triangleCountOf(adjacency.mesh);
  const stack = scratch.i32(waiting);
  const isWaiting = scratch.u8(waiting).fill(1);
  for (let triangle = 0; triangle < waiting; triangle++) stack[triangle] = triangle;
  for (let flips = waiting * MAX_FLIPS_A_TRIANGLE; waiting > 0 && flips > 0; ) {
    const triangle = stack[--waiting];
    isWaiting[triangle] = 0;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      if (!spoilsDelaunay(adjacency, valences, corner) || !canFlip(adjacency, corner)) continue;
      const other = triangleOf(twins[corner]);
      flip(adjacency, corner);
      flips--;
      stack[waiting++] = triangle;
      if (!isWaiting[other]) stack[waiting++] = other;
      isWaiting[triangle] = isWaiting[other] = 1;
      break;
    }
  }
  scratch.release(mark);
}

function spoilsDelaunay({ mesh, twins, turns }: Adjacency, valences: Uint32Array, corner: number): boolean {
  const twin = twins[corner];
  if (twin === NONE || Math.abs(turns[corner]) > FLAT_TURN) return false;
  const a = mesh.indices[corner];
  const b = mesh.indices[twin];
  const c = mesh.indices[previousCorner(corner)];
  const d = mesh.indices[previousCorner(twin)];
  if (!(valences[a] || valences[b] || valences[c] || valences[d])) return false;
  // The angles at c and d sum to over 180 degrees when their cosines sum to less than 0.
  sideProducts(mesh.positions, c, a, b, products);
  const cosineAtC = products[1] / Math.sqrt(products[0] * products[2]);
  sideProducts(mesh.positions, d, a, b, products);
  return cosineAtC + products[1] / Math.sqrt(products[0] * products[2]) < -1e-4;
}
