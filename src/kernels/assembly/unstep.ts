// A texel shows one point of the source, so an engraved slot or a chip has a staircase for an edge. This averages each such
// edge along itself, which smooths the steps and does not widen it.
import { EMPTY } from './page';
import { PIXEL, TRIANGLE } from './records';
import { add, bytesOf, dot, lerp, loadBytes, scale, sub } from './simd';

/** Of 255: the least difference between a texel's opposite neighbours that makes an edge. */
const LEAST_STEP: u8 = 26;
/** Texels that one look at 16 bytes covers. */
const RUN = 5;

function differs(before: usize, after: usize): v128 {
  const a = v128.load(before);
  const b = v128.load(after);
  return i8x16.gt_u(i8x16.sub(i8x16.max_u(a, b), i8x16.min_u(a, b)), i8x16.splat(LEAST_STEP));
}

/** Whether the texel and its eight neighbours are painted. The fourth lane is the next texel's. */
function isInland(owner: usize, size: i32): bool {
  const least = i32x4.min_s(v128.load(owner - 4 - (size << 2)), v128.load(owner - 4 + (size << 2)));
  return !(i32x4.bitmask(i32x4.eq(i32x4.min_s(least, v128.load(owner - 4)), i32x4.splat(EMPTY))) & 7);
}

function slopeOver(at: usize, step: i32, aside: i32): v128 {
  const before = add(add(loadBytes(at - step - aside), loadBytes(at - step + aside)), scale(loadBytes(at - step), 2));
  const after = add(add(loadBytes(at + step - aside), loadBytes(at + step + aside)), scale(loadBytes(at + step), 2));
  return sub(after, before);
}

function averagedAlongEdge(at: usize, pitch: i32): i32 {
  const across = slopeOver(at, 3, pitch);
  const down = slopeOver(at, pitch, 3);
  const total = dot(across, across) + dot(down, down) + 1;
  const difference = dot(across, across) - dot(down, down);
  const twist = dot(across, down) * 2;
  const spread = sqrt<f32>(difference * difference + twist * twist);
  // The edge runs along one axis, and leans toward a diagonal.
  const step = difference > 0 ? pitch : 3;
  const aside = (difference > 0 ? 3 : pitch) * (twist > 0 ? -1 : 1);
  const lean = abs(twist) / (spread + abs(difference) + 1);
  const ahead = lerp(loadBytes(at + step), loadBytes(at + step + aside), lean);
  const behind = lerp(loadBytes(at - step), loadBytes(at - step - aside), lean);
  // At a corner or a dot the channels agree on no one way, and the texel stays.
  return bytesOf(lerp(loadBytes(at), scale(add(ahead, behind), 0.5), (spread * 0.66) / total));
}

/** Of a map with three bytes a texel. `spare` has four. A decal's marks are smooth already. */
export function unstep(map: usize, spare: usize, owners: usize, size: i32, corners: usize): void {
  const pitch = 3 * size;
  memory.copy(spare, map, size * pitch);
  for (let row = 1; row < size - 1; row++) {
    for (let first = 1; first < size - 1; first += RUN) {
      const run = spare + row * pitch + 3 * first;
      const edges = i8x16.bitmask(v128.or(differs(run - 3, run + 3), differs(run - pitch, run + pitch)));
      for (let next = 0; edges >> (3 * next) && next < min(RUN, size - 1 - first); next++) {
        const texel = row * size + first + next;
        if (!((edges >> (3 * next)) & 7) || !isInland(owners + (texel << 2), size)) continue;
        if (load<f32>(corners + load<i32>(owners + (texel << 2)) * TRIANGLE, PIXEL + 8) < 0) continue;
        const bytes = averagedAlongEdge(run + 3 * next, pitch);
        store<u16>(map + 3 * texel, bytes);
        store<u8>(map + 3 * texel, bytes >> 16, 2);
      }
    }
  }
}
