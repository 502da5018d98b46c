// Rays and nearest points in a tree from bvh.ts.
import { CHILDREN, LEAF_PARTS, LEAF_TRIANGLES } from './bvh';
import { add, dots, lane, least, minor, most, mul, saturate, splat, sub, x, y, z } from './simd';

const stack = memory.data(256 * 8, 16);

// What the last successful query found: a triangle, the weights of its second and third corners, and how far it is.
export let foundTriangle = 0;
export let foundSecond: f32 = 0;
export let foundThird: f32 = 0;
export let foundDistance: f32 = 0;
export let foundLeaf: usize = 0;

function keepClosest(leaf: usize, candidates: i32, distances: v128, second: v128, third: v128): void {
  for (let left = candidates; left; left &= left - 1) {
    const slot = ctz(left);
    const distance = lane(distances, slot);
    if (distance >= foundDistance) continue;
    foundDistance = distance;
    foundSecond = lane(second, slot);
    foundThird = lane(third, slot);
    foundTriangle = load<i32>(leaf + (slot << 2), LEAF_TRIANGLES);
    foundLeaf = leaf;
  }
}

/** Whether the ray meets either side of a triangle within `reach`, and where first (Möller and Trumbore). */
export function trace(root: usize, origin: v128, direction: v128, reach: f32): bool {
  const ox = splat(x(origin));
  const oy = splat(y(origin));
  const oz = splat(z(origin));
  const dx = splat(x(direction));
  const dy = splat(y(direction));
  const dz = splat(z(direction));
  const inverse = f32x4.div(splat(1), add(direction, splat(1e-20)));
  const ix = splat(x(inverse));
  const iy = splat(y(inverse));
  const iz = splat(z(inverse));
  const nearX: usize = x(inverse) < 0 ? 48 : 0;
  const nearY: usize = y(inverse) < 0 ? 48 : 0;
  const nearZ: usize = z(inverse) < 0 ? 48 : 0;
  let limit = splat(reach);
  foundDistance = reach;
  store<usize>(stack, root);
  for (let top = stack + 4; top > stack; ) {
    top -= 4;
    const node = load<usize>(top);
    if (!(node & 1)) {
      const enter = most(
        most(mul(sub(v128.load(node + nearX), ox), ix), mul(sub(v128.load(node + nearY, 16), oy), iy)),
        most(mul(sub(v128.load(node + nearZ, 32), oz), iz), splat(0)),
      );
      const leave = least(
        least(mul(sub(v128.load(node + 48 - nearX), ox), ix), mul(sub(v128.load(node + 64 - nearY), oy), iy)),
        least(mul(sub(v128.load(node + 80 - nearZ), oz), iz), limit),
      );
      for (let hits = i32x4.bitmask(f32x4.le(enter, leave)); hits; hits &= hits - 1, top += 4) {
        store<usize>(top, load<usize>(node + (ctz(hits) << 2), CHILDREN));
      }
      continue;
    }
    const leaf = node - 1;
    const ax = v128.load(leaf, 48);
    const ay = v128.load(leaf, 64);
    const az = v128.load(leaf, 80);
    const bx = v128.load(leaf, 96);
    const by = v128.load(leaf, 112);
    const bz = v128.load(leaf, 128);
    const px = minor(dy, bz, dz, by);
    const py = minor(dz, bx, dx, bz);
    const pz = minor(dx, by, dy, bx);
    const perDeterminant = f32x4.div(splat(1), dots(ax, ay, az, px, py, pz));
    const sx = sub(ox, v128.load(leaf));
    const sy = sub(oy, v128.load(leaf, 16));
    const sz = sub(oz, v128.load(leaf, 32));
    const qx = minor(sy, az, sz, ay);
    const qy = minor(sz, ax, sx, az);
    const qz = minor(sx, ay, sy, ax);
    const second = mul(dots(sx, sy, sz, px, py, pz), perDeterminant);
    const third = mul(dots(dx, dy, dz, qx, qy, qz), perDeterminant);
    const distance = mul(dots(bx, by, bz, qx, qy, qz), perDeterminant);
    const inside = v128.and(f32x4.ge(least(second, third), splat(-1e-5)), f32x4.le(add(second, third), splat(1.00001)));
    const hits = i32x4.bitmask(v128.and(inside, v128.and(f32x4.gt(distance, splat(0)), f32x4.lt(distance, limit))));
    if (!hits) continue;
    keepClosest(leaf, hits, distance, second, third);
    limit = splat(foundDistance);
  }
  return foundDistance < reach;
}

/** The squared distance to the points at (second, third), less the squared distance to the first corner. */
function gain(second: v128, third: v128, aa: v128, ab: v128, bb: v128, sa: v128, sb: v128): v128 {
  const alongA = sub(add(mul(second, aa), mul(add(third, third), ab)), add(sa, sa));
  return add(mul(second, alongA), mul(third, sub(mul(third, bb), add(sb, sb))));
}

function nearestInLeaf(leaf: usize, point: v128, normal: v128, part: f32, penalty: f32): void {
  const ax = v128.load(leaf, 48);
  const ay = v128.load(leaf, 64);
  const az = v128.load(leaf, 80);
  const bx = v128.load(leaf, 96);
  const by = v128.load(leaf, 112);
  const bz = v128.load(leaf, 128);
  const sx = sub(splat(x(point)), v128.load(leaf));
  const sy = sub(splat(y(point)), v128.load(leaf, 16));
  const sz = sub(splat(z(point)), v128.load(leaf, 32));
  const aa = dots(ax, ay, az, ax, ay, az);
  const ab = dots(ax, ay, az, bx, by, bz);
  const bb = dots(bx, by, bz, bx, by, bz);
  const sa = dots(sx, sy, sz, ax, ay, az);
  const sb = dots(sx, sy, sz, bx, by, bz);
  const zero = splat(0);

  // The nearest point on each edge, and then the foot of the perpendicular where that falls inside.
  let second = saturate(f32x4.div(sa, aa));
  let best = gain(second, zero, aa, ab, bb, sa, sb);
  let third = saturate(f32x4.div(sb, bb));
  const onSecondEdge = gain(zero, third, aa, ab, bb, sa, sb);
  let better = f32x4.lt(onSecondEdge, best);
  second = v128.andnot(second, better);
  third = v128.and(third, better);
  best = least(best, onSecondEdge);
  const across = saturate(f32x4.div(add(sub(sb, sa), sub(aa, ab)), sub(add(aa, bb), add(ab, ab))));
  better = f32x4.lt(gain(sub(splat(1), across), across, aa, ab, bb, sa, sb), best);
  second = v128.bitselect(sub(splat(1), across), second, better);
  third = v128.bitselect(across, third, better);
  const nx = minor(ay, bz, az, by);
  const ny = minor(az, bx, ax, bz);
  const nz = minor(ax, by, ay, bx);
  const perArea = f32x4.div(splat(1), dots(nx, ny, nz, nx, ny, nz));
  const qx = minor(ny, sz, nz, sy);
  const qy = minor(nz, sx, nx, sz);
  const qz = minor(nx, sy, ny, sx);
  const footSecond = mul(dots(bx, by, bz, qx, qy, qz), perArea);
  const footThird = f32x4.neg(mul(dots(ax, ay, az, qx, qy, qz), perArea));
  better = v128.and(f32x4.ge(least(footSecond, footThird), zero), f32x4.le(add(footSecond, footThird), splat(1)));
  second = v128.bitselect(footSecond, second, better);
  third = v128.bitselect(footThird, third, better);

  const ex = sub(sx, add(mul(second, ax), mul(third, bx)));
  const ey = sub(sy, add(mul(second, ay), mul(third, by)));
  const ez = sub(sz, add(mul(second, az), mul(third, bz)));
  const facesAway = f32x4.le(dots(nx, ny, nz, splat(x(normal)), splat(y(normal)), splat(z(normal))), zero);
  const squared = add(dots(ex, ey, ez, ex, ey, ez), v128.and(splat(penalty), facesAway));
  let candidates = f32x4.lt(squared, splat(foundDistance));
  if (part >= 0) candidates = v128.and(candidates, f32x4.eq(v128.load(leaf, LEAF_PARTS), splat(part)));
  keepClosest(leaf, i32x4.bitmask(candidates), squared, second, third);
}

/**
 * Finds the nearest point of `part` (any, if negative), and leaves its squared distance in `foundDistance`.
 * A triangle that faces away from `normal` counts as `penalty` further, squared. `hint` is a leaf to try first, or 0.
 */
export function nearest(
  root: usize,
  point: v128,
  normal: v128,
  part: f32,
  reach: f32,
  penalty: f32,
  hint: usize,
): bool {
  foundDistance = reach * reach;
  if (hint) nearestInLeaf(hint, point, normal, part, penalty);
  // On the surface already, but for rounding.
  if (foundDistance < penalty * 1e-8) return true;
  const px = splat(x(point));
  const py = splat(y(point));
  const pz = splat(z(point));
  store<usize>(stack, root);
  store<f32>(stack, 0, 4);
  for (let top = stack + 8; top > stack; ) {
    top -= 8;
    if (load<f32>(top, 4) >= foundDistance) continue;
    const node = load<usize>(top);
    if (node & 1) {
      if (node - 1 !== hint) nearestInLeaf(node - 1, point, normal, part, penalty);
      continue;
    }
    const dx = most(splat(0), most(sub(v128.load(node), px), sub(px, v128.load(node, 48))));
    const dy = most(splat(0), most(sub(v128.load(node, 16), py), sub(py, v128.load(node, 64))));
    const dz = most(splat(0), most(sub(v128.load(node, 32), pz), sub(pz, v128.load(node, 80))));
    const squared = dots(dx, dy, dz, dx, dy, dz);
    const bottom = top;
    for (let hits = i32x4.bitmask(f32x4.lt(squared, splat(foundDistance))); hits; hits &= hits - 1, top += 8) {
      const distance = lane(squared, ctz(hits));
      // The nearest child goes on top.
      let at = top;
      for (; at > bottom && load<f32>(at - 4) < distance; at -= 8) store<u64>(at, load<u64>(at - 8));
      store<usize>(at, load<usize>(node + (ctz(hits) << 2), CHILDREN));
      store<f32>(at, distance, 4);
    }
  }
  return foundDistance < reach * reach;
}
