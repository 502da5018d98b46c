// One ray through a tree from bvh.ts.
import { CHILDREN, LEAF_TRIANGLES } from './bvh';
import { add, dots, lane, least, minor, most, mul, splat, sub, x, y, z } from './simd';

const stack = memory.data(256 * 4, 16);

// What the last ray met: a leaf, a triangle, the weights of its second and third corners, and how far it is.
export let foundLeaf: usize = 0;
export let foundTriangle = 0;
export let foundSecond: f32 = 0;
export let foundThird: f32 = 0;
export let foundDistance: f32 = 0;

function keepClosest(leaf: usize, candidates: i32, distances: v128, second: v128, third: v128): void {
  for (let left = candidates; left; left &= left - 1) {
    const slot = ctz(left);
    const distance = lane(distances, slot);
    if (distance >= foundDistance) continue;
    foundDistance = distance;
    foundLeaf = leaf;
    foundSecond = lane(second, slot);
    foundThird = lane(third, slot);
    foundTriangle = load<i32>(leaf + (slot << 2), LEAF_TRIANGLES);
  }
}

/**
 * Whether the ray meets either side of a triangle within `reach`, and where first (Möller and Trumbore). `hint` is a leaf
 * of this tree to try first, or 0: a neighbouring ray's mostly holds the answer, which spares all that lies behind it.
 */
export function trace(root: usize, origin: v128, direction: v128, reach: f32, hint: usize): bool {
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
  store<usize>(stack, hint | 1, 4);
  for (let top = stack + (hint ? 8 : 4); top > stack; ) {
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
