import { CUT_STRUTS, FOLD, MOVE_BORDERS, MOVE_LOCKS, NONE, TAG_PART, TAG_STRIDE } from '../../shared';
import { F64s, f64s, I32s, U8s, u8s } from '../arrays';
import { indices, nextCorner, tags, triangleOf } from '../mesh';
import { larger, smaller } from '../simd';
import * as editor from './editor';
import * as folds from './folds';
import { DEGENERATE, FOLDED, SLENDER } from './folds';
import * as heap from './heap';
import * as cutter from './loops';
import * as quadrics from './quadrics';
import { AREA, STRIDE } from './quadrics';
import { distanceSquared } from './triangle';

const ON_BORDER = 1;
const PINNED = 2;
/** Its key in the heap is more than its cheapest edge, because that edge was refused. */
const HELD_BACK = 4;
const ON_CUT = 8;

/** On a flat surface every collapse is free. This makes the short ones go first. */
const LENGTH_COST = 1e-6;
const SLENDER_PENALTY = 4;
/** Triangles that the next round can expect to remove once a loop is cut. */
const CUT_CREDIT = 10;
const MOST_TRIES = 12;

let copies!: I32s;
let relaxation = 0;
let tolerance = 0.0;
let flags!: U8s;
/** For each place in the editor's ring. */
let costs!: F64s;
const offset = changetype<F64s>(memory.data(3 * 8, 8));
let cuts = 0;
/** The move that `choose` found: onto `target`, or a cut through `target` and `third`. */
let target = NONE;
let third = NONE;

/**
 * One pass of edge collapses, cheapest first, judged by fresh quadrics. Returns how many loops it cut.
 * @param excess How many drawn triangles to remove.
 * @param mostMovement Metres that the surface may move.
 */
export function collapseRound(twins: I32s, partCopies: I32s, excess: f64, givenUp: i32, mostMovement: f64): i32 {
  const vertexCount = editor.vertexCount;
  copies = partCopies;
  relaxation = givenUp;
  tolerance = mostMovement;
  cuts = 0;
  heap.open(vertexCount);
  costs = f64s(editor.vertexRoom);
  flagVertices(twins);
  estimateAll();
  for (let removed = 0.0; heap.size > 0 && removed < excess; ) removed += visit(heap.pop());
  for (let vertex = 0; vertex < vertexCount; vertex++) settle(vertex);
  editor.compact();
  return cuts;
}

function flagVertices(twins: I32s): void {
  const border = relaxation < MOVE_BORDERS ? ON_BORDER | PINNED : ON_BORDER;
  flags = u8s(editor.vertexRoom);
  for (let vertex = editor.vertexCount; vertex < editor.vertexRoom; vertex++) flags[vertex] = PINNED | ON_CUT;
  for (let corner = 0; corner < editor.triangleCount * 3; corner++) {
    if (relaxation < MOVE_LOCKS && editor.isLocked(corner)) flags[indices[corner]] |= PINNED;
    if (twins[corner] !== NONE) continue;
    flags[indices[corner]] |= border;
    flags[indices[nextCorner(corner)]] |= border;
  }
}

function price(from: i32, to: i32): f64 {
  if (flags[to] & ON_CUT) return Infinity;
  const area = quadrics.values[from * STRIDE + AREA];
  const error = quadrics.errorOf(from, to);
  return error > tolerance * tolerance * area ? Infinity : error + LENGTH_COST * area * distanceSquared(from, to);
}

/** Lowers a vertex's key. A key is only a lower bound: the real checks wait until it comes up. */
function offer(vertex: i32, cost: f64): void {
  if (!(cost < heap.keys[vertex])) return;
  heap.keys[vertex] = cost;
  heap.update(vertex);
}

/** As `estimate`, but through the corners in order, which is quicker than round each vertex. */
function estimateAll(): void {
  const keys = heap.keys;
  for (let corner = 0; corner < editor.triangleCount * 3; corner++) {
    const vertex = indices[corner];
    if (flags[vertex] & PINNED) continue;
    keys[vertex] = flags[vertex] & ON_BORDER ? 0 : smaller(keys[vertex], price(vertex, indices[nextCorner(corner)]));
  }
  for (let vertex = 0; vertex < editor.vertexCount; vertex++) if (keys[vertex] < Infinity) heap.update(vertex);
}

function estimate(vertex: i32): void {
  if (flags[vertex] & PINNED) return;
  flags[vertex] &= ~HELD_BACK;
  let cost = flags[vertex] & ON_BORDER ? 0.0 : Infinity;
  for (let corner = editor.first[vertex]; corner !== NONE; corner = editor.next[corner]) {
    cost = smaller(cost, price(vertex, indices[nextCorner(corner)]));
  }
  offer(vertex, cost);
}

/** Returns how many drawn triangles it removed. */
function visit(vertex: i32): i32 {
  if (editor.first[vertex] === NONE || flags[vertex] & PINNED) return 0;
  editor.gather(vertex);
  const isLast = isLastOfPiece(vertex);
  const cost = isLast ? priceRemoval(vertex) : choose(vertex);
  if (cost === Infinity) return 0;
  if (heap.size > 0 && f32(cost) > heap.keys[heap.peek()]) {
    heap.keys[vertex] = cost;
    heap.update(vertex);
    return 0;
  }
  const drawn = copies[tags[triangleOf(editor.first[vertex]) * TAG_STRIDE + TAG_PART]];
  return drawn * (isLast ? removePiece() : third !== NONE ? cut(vertex) : merge(vertex));
}

/** Finds the gathered vertex's cheapest allowed move, and returns its cost. */
function choose(from: i32): f64 {
  const staysOnBorder = (flags[from] & ON_BORDER) !== 0 && relaxation < FOLD;
  for (let at = 0; at < editor.ringSize; at++) {
    costs[at] = staysOnBorder && editor.shared[editor.ring[at]] === 2 ? Infinity : price(from, editor.ring[at]);
  }
  let least = Infinity;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    let best = 0;
    for (let at = 1; at < editor.ringSize; at++) if (costs[at] < costs[best]) best = at;
    let cost = costs[best];
    if (cost >= least) break;
    costs[best] = Infinity;
    if (tries > 0) flags[from] |= HELD_BACK;
    const to = editor.ring[best];
    const obstacle = editor.obstacle(from, to);
    if (obstacle === NONE) {
      const verdict = folds.judge(from, to);
      if (verdict >= (relaxation < FOLD ? FOLDED : DEGENERATE) || folds.depth > tolerance) continue;
      if (verdict >= SLENDER) cost *= SLENDER_PENALTY;
    } else if (!mayCut(from, to, obstacle)) continue;
    if (cost >= least) continue;
    least = cost;
    target = to;
    third = obstacle;
  }
  if (least === Infinity) flags[from] |= HELD_BACK;
  return least;
}

function mayCut(a: i32, b: i32, c: i32): bool {
  if (c < 0 || tolerance < Infinity) return false;
  if ((flags[a] | flags[b] | flags[c]) & (PINNED | ON_BORDER)) return false;
  return cutter.take(a, b, c) && (relaxation >= CUT_STRUTS || cutter.isTunnel());
}

function cut(from: i32): i32 {
  cutter.take(from, target, third);
  cutter.cut();
  for (let k = 0; k < 3; k++) flags[cutter.loop[k]] |= PINNED | ON_CUT;
  cuts++;
  return CUT_CREDIT;
}

function merge(from: i32): i32 {
  quadrics.absorb(from, target);
  flags[target] |= flags[from] & ON_BORDER;
  const removed = editor.merge(from, target);
  for (let at = 0; at < editor.ringSize; at++) {
    const other = editor.ring[at];
    if (other === target) heap.keys[other] = Infinity;
    if (other === target || flags[other] & HELD_BACK) estimate(other);
    else if (!(flags[other] & PINNED)) offer(other, price(other, target));
  }
  return removed;
}

/** Whether the gathered vertex belongs to a lone triangle or a tetrahedron, which can only go whole. */
function isLastOfPiece(vertex: i32): bool {
  if (editor.ringSize > (flags[vertex] & ON_BORDER ? 2 : 3)) return false;
  for (let at = 0; at < editor.ringSize; at++) {
    for (let corner = editor.first[editor.ring[at]]; corner !== NONE; corner = editor.next[corner]) {
      const ahead = indices[nextCorner(corner)];
      if (ahead !== vertex && editor.shared[ahead] === 0) return false;
    }
  }
  return true;
}

/** By its dearest edge: a needle has a cheap one, and still shows. */
function priceRemoval(vertex: i32): f64 {
  let cost = 0.0;
  for (let at = 0; at < editor.ringSize; at++) {
    const other = editor.ring[at];
    if (flags[other] & PINNED) return Infinity;
    cost = larger(cost, larger(price(vertex, other), price(other, vertex)));
  }
  return cost;
}

function removePiece(): i32 {
  let removed = 0;
  for (let at = 0; at < editor.ringSize; at++) {
    const vertex = editor.ring[at];
    for (; editor.first[vertex] !== NONE; removed++) editor.remove(triangleOf(editor.first[vertex]));
  }
  return removed;
}

/** Moves a vertex to where it best stands for those that it absorbed. Without this, curved shapes shrink. */
function settle(vertex: i32): void {
  if (editor.first[vertex] === NONE || flags[vertex] & PINNED) return;
  if (quadrics.bestOffset(vertex, offset)) folds.move(vertex, offset);
}
