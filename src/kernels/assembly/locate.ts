// Where each texel lies: on the level that is being painted, and on the dense source.
import {
  closestSecond,
  closestSquared,
  closestThird,
  closestTriangle,
  findClosest,
  isFound,
  setPoint,
} from './closest';
import { EMPTY } from './page';
import { alphaAt, enterColor, materialOf, stepsOver } from './pbr';
import { foundDistance, foundLeaf, foundSecond, foundThird, foundTriangle, trace } from './query';
import { CORNER, interpolate, NORMAL, PaintJob, PIXEL, POSITION, TEXEL, Texel, TRIANGLE } from './records';
import { add, dot, normalize, saturate, scale, splat, sub, x, y, z } from './simd';

/** The side of the squares that a page is worked in. */
export const CELL = 4;
/** In texels. Points further apart than this are on two islands, and would gain nothing from one search. */
const PACKET_REACH: f32 = 8;

/** In place of a part. */
const CARD: f32 = -2;
/** A ray gives up after passing through this many holes in the source's alpha. */
const MOST_HOLES = 24;
/** As a share of the diagonal: points this close are one. */
const COINCIDENT: f32 = 1e-5;

/** For each point of the packet: its place, then its normal. */
const packet = memory.data(CELL * CELL * 32, 16);

/** Bit by bit, the texels of a cell that have a triangle. */
function claimedIn(job: PaintJob, left: i32, top: i32): i32 {
  let claimed = 0;
  for (let row = 0; row < CELL; row++) {
    const owners = v128.load(job.owners + (((top + row) * job.size + left) << 2));
    claimed |= i32x4.bitmask(i32x4.ne(owners, i32x4.splat(EMPTY))) << (row * CELL);
  }
  return claimed;
}

function ownerAt(job: PaintJob, texel: Texel): usize {
  return job.owners + ((texel.row * job.size + texel.column) << 2);
}

/** Fills in the texel's place on the level, and returns its point. */
function placeOnLevel(job: PaintJob, texel: Texel): v128 {
  const level = job.levelCorners + load<i32>(ownerAt(job, texel)) * TRIANGLE;
  const origin = v128.load(level, PIXEL);
  const a = sub(v128.load(level, CORNER + PIXEL), origin);
  const b = sub(v128.load(level, 2 * CORNER + PIXEL), origin);
  const across = <f32>texel.column + 0.5 - x(origin);
  const down = <f32>texel.row + 0.5 - y(origin);
  const perArea: f32 = 1 / (x(a) * y(b) - y(a) * x(b));
  let second = (across * y(b) - down * x(b)) * perArea;
  let third = (x(a) * down - y(a) * across) * perArea;
  const point = interpolate(level, POSITION, second, third);
  // The point may lie just off a thin triangle; the frame must not be extrapolated with it.
  if (!(second >= 0 && third >= 0 && second + third <= 1)) {
    const inside = saturate(f32x4(1 - second - third, second, third, 0));
    const perTotal: f32 = 1 / (dot(inside, splat(1)) + 1e-20);
    second = y(inside) * perTotal;
    third = z(inside) * perTotal;
  }
  texel.level = level;
  texel.levelSecond = second;
  texel.levelThird = third;
  return point;
}

function placeOnSource(job: PaintJob, texel: Texel, triangle: i32, second: f32, third: f32): void {
  texel.source = job.sourceCorners + triangle * TRIANGLE;
  texel.sourceSecond = second;
  texel.sourceThird = third;
}

/** Whether the source's alpha, or its glass, leaves anything to see where the last ray met it. */
function isSolidThere(job: PaintJob): bool {
  if (!job.keepsLook) return true;
  const corners = job.sourceCorners + foundTriangle * TRIANGLE;
  const material = materialOf(job.materials, corners);
  if (z(material.finish) > 0.5) return false;
  if (!(material.blends || material.cutoff > 0)) return true;
  enterColor(corners, material, stepsOver(corners, 1 / job.texelsPerMetre));
  return x(alphaAt(splat(foundSecond), splat(foundThird))) >= (material.blends ? 0.5 : material.cutoff);
}

/** Looks down on the packet's point from `height` above it, as far as `depth`. */
function lookDown(job: PaintJob, texel: Texel, index: i32, tree: usize, height: f32, depth: f32): bool {
  const normal = normalize(v128.load(packet + (index << 5), 16));
  for (let holes = 0, passed: f32 = 0; holes < MOST_HOLES && passed < depth; holes++) {
    const outside = add(v128.load(packet + (index << 5)), scale(normal, height - passed));
    if (!trace(tree, outside, f32x4.neg(normal), depth - passed, tree === job.lastTree ? job.lastHit : 0)) return false;
    job.lastTree = tree;
    job.lastHit = foundLeaf;
    passed += foundDistance + 1e-5 * job.diagonal;
    if (!isSolidThere(job)) continue;
    placeOnSource(job, texel, foundTriangle, foundSecond, foundThird);
    return true;
  }
  return false;
}

/** Whether the packet's point has a place on the source. A card shows only what its rays meet. */
function findSource(job: PaintJob, texel: Texel, index: i32, part: f32): bool {
  if (part === CARD) {
    const reach = load<f32>(texel.level, NORMAL + 12);
    return lookDown(job, texel, index, job.sourceTree, reach, 2 * reach);
  }
  const isNear = isFound(index);
  const nearest = job.sourceCorners + closestTriangle(index) * TRIANGLE;
  const isGlass = isNear && job.keepsLook && z(materialOf(job.materials, nearest).finish) > 0;
  if (job.droppedTree && (job.isOpaque || !isGlass)) {
    let depth = job.cage * 2;
    // A dropped part shows if it lies above the level's own, even in a hollow that the level has filled.
    if (isNear && part >= 0) depth = min(depth, job.cage * 1.02 + sqrt<f32>(closestSquared(index)));
    // On the source itself the ray stops short: it cannot tell the two sides of a sheet apart, and the nearest point can.
    const touch = COINCIDENT * job.diagonal;
    if (job.keepsLook && isNear && closestSquared(index) < touch * touch) depth = job.cage - 2 * touch;
    // A window that is painted over shows what lies close behind it.
    if (isGlass) depth = job.cage * 2;
    if (lookDown(job, texel, index, job.droppedTree, job.cage, depth)) return true;
  }
  if (!isNear) return false;
  // A hole in the source stays one. A hollow is filled, since there is something behind it.
  const isFar = job.trim > 0 && closestSquared(index) > job.trim * job.trim;
  if (isFar && !lookDown(job, texel, index, job.sourceTree, job.cage, job.diagonal)) return false;
  placeOnSource(job, texel, closestTriangle(index), closestSecond(index), closestThird(index));
  return true;
}

/** Keeps those of the `count` texels at `first` that have a source, and returns their end. */
function settlePacket(job: PaintJob, first: usize, count: i32, part: f32): usize {
  const penalty = job.diagonal * job.diagonal * 0.001;
  if (part !== CARD) job.lastLeaf = findClosest(job.sourceTree, part, 1e15, penalty, job.lastLeaf);
  let end = first;
  for (let index = 0, at = first; index < count; index++, at += TEXEL) {
    if (!findSource(job, changetype<Texel>(at), index, part)) {
      store<i32>(ownerAt(job, changetype<Texel>(at)), EMPTY);
      continue;
    }
    if (end !== at) memory.copy(end, at, TEXEL);
    end += TEXEL;
  }
  return end;
}

/** Lists a cell's texels at `list`, and returns the list's end. One that finds no source becomes EMPTY. */
export function locateCell(job: PaintJob, left: i32, top: i32, list: usize): usize {
  const reach = PACKET_REACH / job.texelsPerMetre;
  let end = list;
  for (let waiting = claimedIn(job, left, top); waiting; ) {
    let count = 0;
    let part: f32 = 0;
    for (let untried = waiting; untried; untried &= untried - 1) {
      const place = ctz(untried);
      const texel = changetype<Texel>(end + count * TEXEL);
      texel.column = left + (place & (CELL - 1));
      texel.row = top + <i32>(<u32>place / CELL);
      const point = placeOnLevel(job, texel);
      const apart = sub(point, v128.load(packet));
      if (!count) part = load<f32>(texel.level, 12);
      else if (load<f32>(texel.level, 12) !== part || !(dot(apart, apart) < reach * reach)) continue;
      const normal = interpolate(texel.level, NORMAL, texel.levelSecond, texel.levelThird);
      v128.store(packet + (count << 5), point);
      v128.store(packet + (count << 5), normal, 16);
      setPoint(count++, point, normal);
      waiting &= ~(1 << place);
    }
    end = settlePacket(job, end, count, part);
  }
  return end;
}
