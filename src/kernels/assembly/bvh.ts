// A bounding volume hierarchy with four children a node and four triangles a leaf, so that each test is one SIMD pass.
// Node: low x, y, z, high x, y, z, then four pointers; a leaf's has its lowest bit set.
// Leaf: first vertex, first edge and second edge, a coordinate at a time; then triangle numbers and parts.
import { CORNER, TRIANGLE } from './records';
import { add, lane, least, most, splat, sub, w, x, y, z } from './simd';

export const CHILDREN: usize = 96;
export const LEAF_TRIANGLES: usize = 144;
export const LEAF_PARTS: usize = 160;
const NODE_BYTES: usize = 112;
const LEAF_BYTES: usize = 176;
const BINS = 12;
const FAR: f32 = 1e30;
/** Deeper than this, ranges are halved as they lie, which bounds the traversal stack. */
const MAX_DEPTH = 40;

const bins = memory.data(BINS * 48, 16);
const rightCosts = memory.data(BINS * 4, 16);
let corners: usize = 0;
let order: usize = 0;
let boxes: usize = 0;
let cursor: usize = 0;

function triangleAt(position: i32): i32 {
  return load<i32>(order + (position << 2));
}
function boxAt(position: i32): usize {
  return boxes + (triangleAt(position) << 5);
}
function halfArea(low: v128, high: v128): f32 {
  const side = sub(high, low);
  return x(side) * y(side) + y(side) * z(side) + z(side) * x(side);
}
function binOf(box: usize, axis: i32, start: f32, perUnit: f32): i32 {
  const centre = load<f32>(box + (axis << 2)) + load<f32>(box + (axis << 2), 16);
  return min(BINS - 1, <i32>((centre - start) * perUnit));
}

/** The last bin on the left of the cheapest split by the surface area heuristic. */
function cheapestBin(): i32 {
  let low = splat(FAR);
  let high = splat(-FAR);
  let count = 0;
  for (let bin = BINS - 1; bin > 0; bin--) {
    low = least(low, v128.load(bins + bin * 48));
    high = most(high, v128.load(bins + bin * 48, 16));
    count += load<i32>(bins + bin * 48, 32);
    store<f32>(rightCosts + (bin << 2), halfArea(low, high) * <f32>((count + 3) >> 2));
  }
  low = splat(FAR);
  high = splat(-FAR);
  count = 0;
  let best = 0;
  let bestCost = f32.MAX_VALUE;
  for (let bin = 0; bin < BINS - 1; bin++) {
    low = least(low, v128.load(bins + bin * 48));
    high = most(high, v128.load(bins + bin * 48, 16));
    count += load<i32>(bins + bin * 48, 32);
    const cost = halfArea(low, high) * <f32>((count + 3) >> 2) + load<f32>(rightCosts + (bin << 2), 4);
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return best;
}

function split(from: i32, to: i32, depth: i32): i32 {
  let low = splat(FAR);
  let high = splat(-FAR);
  for (let at = from; at < to; at++) {
    const centre = add(v128.load(boxAt(at)), v128.load(boxAt(at), 16));
    low = least(low, centre);
    high = most(high, centre);
  }
  const extent = sub(high, low);
  const axis = x(extent) >= y(extent) && x(extent) >= z(extent) ? 0 : y(extent) >= z(extent) ? 1 : 2;
  if (depth > MAX_DEPTH || !(lane(extent, axis) > 1e-12)) return (from + to) >> 1;
  const start = lane(low, axis);
  const perUnit = <f32>BINS / lane(extent, axis);
  for (let bin = bins; bin < bins + BINS * 48; bin += 48) {
    v128.store(bin, splat(FAR));
    v128.store(bin, splat(-FAR), 16);
    store<i32>(bin, 0, 32);
  }
  for (let at = from; at < to; at++) {
    const box = boxAt(at);
    const bin = bins + binOf(box, axis, start, perUnit) * 48;
    v128.store(bin, least(v128.load(bin), v128.load(box)));
    v128.store(bin, most(v128.load(bin, 16), v128.load(box, 16)), 16);
    store<i32>(bin, load<i32>(bin, 32) + 1, 32);
  }
  const lastLeft = cheapestBin();
  let middle = from;
  for (let at = from; at < to; at++) {
    if (binOf(boxAt(at), axis, start, perUnit) > lastLeft) continue;
    const moved = triangleAt(at);
    store<i32>(order + (at << 2), triangleAt(middle));
    store<i32>(order + (middle++ << 2), moved);
  }
  return middle;
}

function storeLane(at: usize, vector: v128): void {
  store<f32>(at, x(vector));
  store<f32>(at, y(vector), 16);
  store<f32>(at, z(vector), 32);
}

function buildLeaf(from: i32, to: i32): usize {
  const leaf = cursor;
  cursor += LEAF_BYTES;
  for (let slot = 0; slot < 4; slot++) {
    const triangle = triangleAt(min(from + slot, to - 1));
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

function buildChild(slot: usize, from: i32, to: i32, depth: i32): void {
  let low = splat(FAR);
  let high = splat(-FAR);
  for (let at = from; at < to; at++) {
    low = least(low, v128.load(boxAt(at)));
    high = most(high, v128.load(boxAt(at), 16));
  }
  storeLane(slot, low);
  storeLane(slot + 48, high);
  if (to > from) store<usize>(slot, to - from <= 4 ? buildLeaf(from, to) : buildNode(from, to, depth + 1), CHILDREN);
}

function buildNode(from: i32, to: i32, depth: i32): usize {
  const node = cursor;
  cursor += NODE_BYTES;
  const middle = to - from > 4 ? split(from, to, depth) : to;
  const first = middle - from > 4 ? split(from, middle, depth) : middle;
  const third = to - middle > 4 ? split(middle, to, depth) : to;
  buildChild(node, from, first, depth);
  buildChild(node + 4, first, middle, depth);
  buildChild(node + 8, middle, third, depth);
  buildChild(node + 12, third, to, depth);
  return node;
}

/**
 * Builds at `root` over the `count` triangles listed in `triangles`, which it reorders. `work` needs 32 bytes for each
 * triangle of the scene. Returns the end of what it used: at most 288 bytes a triangle, and one node.
 */
export function buildTree(root: usize, sceneCorners: usize, triangles: usize, count: i32, work: usize): usize {
  corners = sceneCorners;
  order = triangles;
  boxes = work;
  cursor = root;
  for (let at = 0; at < count; at++) {
    const record = corners + triangleAt(at) * TRIANGLE;
    const a = v128.load(record);
    const b = v128.load(record, CORNER);
    const c = v128.load(record, 2 * CORNER);
    v128.store(boxAt(at), least(a, least(b, c)));
    v128.store(boxAt(at), most(a, most(b, c)), 16);
  }
  buildNode(0, count, 0);
  return cursor;
}
