// A bounding volume hierarchy with four children a node and four triangles a leaf, so that each test is one SIMD pass.
// Node: low x, y, z, high x, y, z, then four pointers; a leaf's has its lowest bit set.
// Leaf: first vertex, first edge and second edge, a coordinate at a time; then triangle numbers and parts.
import { FAR, halfArea, listPieces, PIECE } from './pieces';
import { CORNER, TRIANGLE } from './records';
import { add, least, most, mul, splat, sub, w, x, y, z } from './simd';

export const CHILDREN: usize = 96;
export const LEAF_TRIANGLES: usize = 144;
export const LEAF_PARTS: usize = 160;
const NODE_BYTES: usize = 112;
const LEAF_BYTES: usize = 176;
const FULL_LEAF: usize = 4 * PIECE;
const BINS = 12;
/** A bin is a box and a count. */
const BIN = 48;
/** Deeper than this, ranges are halved as they lie, which bounds the traversal stack. */
const MAX_DEPTH = 40;

/** A row for each key. */
const bins = memory.data(4 * BINS * BIN, 16);
const rightCosts = memory.data(BINS * 4, 16);
const binNumbers = memory.data(16, 16);
let corners: usize = 0;
let cursor: usize = 0;

/** The last lane would be a triangle's number, which as a float is slow to reckon with. */
function lowOf(piece: usize): v128 {
  return f32x4.replace_lane(v128.load(piece), 3, 0);
}

/** What pieces may be split by: their centre along each axis, or their size, which parts a hull's plates from its bolts. */
function keysOf(piece: usize): v128 {
  const side = sub(v128.load(piece, 16), lowOf(piece));
  return f32x4.replace_lane(add(lowOf(piece), v128.load(piece, 16)), 3, sqrt<f32>(abs(x(side) + y(side) + z(side))));
}

function noteBins(piece: usize, start: v128, perUnit: v128): void {
  const numbers = i32x4.trunc_sat_f32x4_s(mul(sub(keysOf(piece), start), perUnit));
  v128.store(binNumbers, i32x4.max_s(i32x4.splat(0), i32x4.min_s(numbers, i32x4.splat(BINS - 1))));
}

let bestCost: f32 = 0;
let bestKey = 0;
let lastLeft = 0;

/** Keeps the cheapest split so far, by the surface area heuristic. */
function weighSplits(key: i32, total: i32): void {
  const row = bins + key * BINS * BIN;
  let low = splat(FAR);
  let high = splat(-FAR);
  let count = 0;
  for (let bin = BINS - 1; bin > 0; bin--) {
    low = least(low, v128.load(row + bin * BIN));
    high = most(high, v128.load(row + bin * BIN, 16));
    count += load<i32>(row + bin * BIN, 32);
    store<f32>(rightCosts + (bin << 2), halfArea(low, high) * <f32>((count + 3) >> 2));
  }
  low = splat(FAR);
  high = splat(-FAR);
  count = 0;
  for (let bin = 0; bin < BINS - 1; bin++) {
    low = least(low, v128.load(row + bin * BIN));
    high = most(high, v128.load(row + bin * BIN, 16));
    count += load<i32>(row + bin * BIN, 32);
    const cost = halfArea(low, high) * <f32>((count + 3) >> 2) + load<f32>(rightCosts + (bin << 2), 4);
    if (!(count > 0 && count < total && cost < bestCost)) continue;
    bestCost = cost;
    bestKey = key;
    lastLeft = bin;
  }
}

function swap(one: usize, other: usize): void {
  const low = v128.load(one);
  const high = v128.load(one, 16);
  v128.store(one, v128.load(other));
  v128.store(one, v128.load(other, 16), 16);
  v128.store(other, low);
  v128.store(other, high, 16);
}

function split(from: usize, to: usize, depth: i32): usize {
  const total = <i32>((to - from) / PIECE);
  let start = splat(FAR);
  let stop = splat(-FAR);
  for (let at = from; at < to; at += PIECE) {
    start = least(start, keysOf(at));
    stop = most(stop, keysOf(at));
  }
  const perUnit = f32x4.div(splat(<f32>BINS), add(sub(stop, start), splat(1e-12)));
  for (let bin = bins; bin < bins + 4 * BINS * BIN; bin += BIN) {
    v128.store(bin, splat(FAR));
    v128.store(bin, splat(-FAR), 16);
    store<i32>(bin, 0, 32);
  }
  for (let at = from; at < to; at += PIECE) {
    noteBins(at, start, perUnit);
    for (let key = 0; key < 4; key++) {
      const bin = bins + (key * BINS + load<i32>(binNumbers + (key << 2))) * BIN;
      v128.store(bin, least(v128.load(bin), lowOf(at)));
      v128.store(bin, most(v128.load(bin, 16), v128.load(at, 16)), 16);
      store<i32>(bin, load<i32>(bin, 32) + 1, 32);
    }
  }
  bestCost = f32.MAX_VALUE;
  for (let key = 0; key < 4; key++) weighSplits(key, total);
  if (depth > MAX_DEPTH || bestCost === f32.MAX_VALUE) return from + <usize>(total >> 1) * PIECE;
  let middle = from;
  for (let at = from; at < to; at += PIECE) {
    noteBins(at, start, perUnit);
    if (load<i32>(binNumbers + (bestKey << 2)) > lastLeft) continue;
    swap(at, middle);
    middle += PIECE;
  }
  return middle;
}

function storeLane(at: usize, vector: v128): void {
  store<f32>(at, x(vector));
  store<f32>(at, y(vector), 16);
  store<f32>(at, z(vector), 32);
}

function buildLeaf(from: usize, to: usize): usize {
  const leaf = cursor;
  cursor += LEAF_BYTES;
  for (let slot = 0; slot < 4; slot++) {
    const triangle = load<i32>(min(from + <usize>slot * PIECE, to - PIECE), 12);
    const record = corners + triangle * TRIANGLE;
    const first = v128.load(record);
    const at = leaf + (slot << 2);
    storeLane(at, first);
    storeLane(at + 48, sub(v128.load(record, CORNER), first));
    storeLane(at + 96, sub(v128.load(record, 2 * CORNER), first));
    store<i32>(at, triangle, LEAF_TRIANGLES);
    store<f32>(at, w(first), LEAF_PARTS);
  }
  return leaf | 1;
}

/** For each child of a node in hand: where its pieces start and end, and how much it wants to be split. */
const ranges = memory.data(80 * 64, 16);

function setChild(node: usize, slot: i32, range: usize, from: usize, to: usize): void {
  let low = splat(FAR);
  let high = splat(-FAR);
  for (let at = from; at < to; at += PIECE) {
    low = least(low, lowOf(at));
    high = most(high, v128.load(at, 16));
  }
  storeLane(node + (slot << 2), low);
  storeLane(node + (slot << 2) + 48, high);
  store<usize>(range + (slot << 4), from);
  store<usize>(range + (slot << 4), to, 4);
  store<f32>(range + (slot << 4), to - from > FULL_LEAF ? halfArea(low, high) + 1e-30 : -1, 8);
}

function buildNode(from: usize, to: usize, depth: i32): usize {
  const node = cursor;
  const range = ranges + depth * 64;
  cursor += NODE_BYTES;
  for (let slot = 0; slot < 4; slot++) setChild(node, slot, range, from, slot ? from : to);
  for (let slot = 1; slot < 4; slot++) {
    let widest = 0;
    for (let other = 1; other < slot; other++)
      if (load<f32>(range + (other << 4), 8) > load<f32>(range + (widest << 4), 8)) widest = other;
    const first = load<usize>(range + (widest << 4));
    const end = load<usize>(range + (widest << 4), 4);
    if (end - first <= FULL_LEAF) break;
    const middle = split(first, end, depth);
    setChild(node, widest, range, first, middle);
    setChild(node, slot, range, middle, end);
  }
  for (let slot = 0; slot < 4; slot++) {
    const first = load<usize>(range + (slot << 4));
    const end = load<usize>(range + (slot << 4), 4);
    if (end === first) continue;
    const child = end - first <= FULL_LEAF ? buildLeaf(first, end) : buildNode(first, end, depth + 1);
    store<usize>(node + (slot << 2), child, CHILDREN);
  }
  return node;
}

/**
 * Builds at `root` over the `count` triangles listed in `triangles`, cut into at most `spare` more pieces. `work` needs 32
 * bytes for each piece. Returns the end of what it used: at most 288 bytes a piece, and one node.
 */
export function buildTree(
  root: usize,
  sceneCorners: usize,
  triangles: usize,
  count: i32,
  spare: i32,
  work: usize,
): usize {
  corners = sceneCorners;
  cursor = root;
  buildNode(work, listPieces(corners, triangles, count, spare, work), 0);
  return cursor;
}
