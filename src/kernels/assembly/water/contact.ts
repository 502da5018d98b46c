// Screen-space ambient occlusion, which darkens where one thing meets another. Each asset's own is baked.
import { View } from '../draw/records';
import { cross, dot, eased, normalize, sub, x, y, z } from '../simd';

/** Metres over which a neighbour shades a point, and the most of the picture's height that this may span. */
const RADIUS: f32 = 0.7;
const WIDEST: f32 = 0.1;
const TAPS = 6;
const STRENGTH: f32 = 7;
/** The sine of the angle over a face under which nothing shades it, so that its own facets do not. */
const BIAS: f32 = 0.12;
/** Each pixel of a square of this side looks in other directions, and the blur takes in one of each. */
const PATTERN = 4;
/** The cosine and sine of the golden angle. */
const TURN_COS: f32 = -0.7373689;
const TURN_SIN: f32 = 0.6754903;
const SPIRAL = TAPS * PATTERN * PATTERN;
/** Two f32 each: points of a unit disc, more of them near its middle. */
const spiral = memory.data(8 * SPIRAL, 8);

function drawSpiral(): void {
  for (let at = 0, across: f32 = 1, down: f32 = 0; at < SPIRAL; at++) {
    const out = (<f32>at + 4) / <f32>(SPIRAL + 4);
    store<f32>(spiral + 8 * at, across * out);
    store<f32>(spiral + 8 * at, down * out, 4);
    const turned = across * TURN_COS - down * TURN_SIN;
    down = across * TURN_SIN + down * TURN_COS;
    across = turned;
  }
}

/** Of a pixel's first sample. Past the picture's edge, that of the edge. */
function depthAt(view: View, column: i32, row: i32): f32 {
  const at = max(0, min(view.height - 1, row)) * view.width + max(0, min(view.width - 1, column));
  return min<f32>(1e3, load<f32>(view.depths + (at << 4)));
}

function pointAt(view: View, column: i32, row: i32): v128 {
  const depth = depthAt(view, column, row);
  const metres = depth * view.pixelMetres;
  return f32x4(<f32>(column - view.width / 2) * metres, <f32>(row - view.height / 2) * metres, depth, 0);
}

/** Toward whichever neighbour is more likely on the same face. */
function tangentAt(view: View, point: v128, column: i32, row: i32, across: i32, down: i32): v128 {
  const after = sub(pointAt(view, column + across, row + down), point);
  const before = sub(point, pointAt(view, column - across, row - down));
  return abs(z(after)) < abs(z(before)) ? after : before;
}

function shadeAt(view: View, column: i32, row: i32): f32 {
  const point = pointAt(view, column, row);
  const pixels = min(RADIUS / (z(point) * view.pixelMetres), WIDEST * <f32>view.height);
  if (pixels < 4) return 0;
  const normal = normalize(cross(tangentAt(view, point, column, row, 0, 1), tangentAt(view, point, column, row, 1, 0)));
  let shade: f32 = 0;
  for (let at = (row % PATTERN) * PATTERN + (column % PATTERN); at < SPIRAL; at += PATTERN * PATTERN) {
    const way = v128.load64_zero(spiral + 8 * at);
    const offset = sub(pointAt(view, column + <i32>(pixels * x(way)), row + <i32>(pixels * y(way))), point);
    const gap = sqrt<f32>(dot(offset, offset)) + 1e-3;
    shade += max<f32>(0, dot(offset, normal) / gap - BIAS) * eased(1.6 * RADIUS, 0.4 * RADIUS, gap);
  }
  return (STRENGTH * shade) / <f32>TAPS;
}

/** Writes an f32 a pixel, from 0 for shut in to 1 for open. `spare` has as much room. */
export function findContacts(record: usize, contacts: usize, spare: usize): void {
  const view = changetype<View>(record);
  drawSpiral();
  for (let row = 0, at = spare; row < view.height; row++)
    for (let column = 0; column < view.width; column++, at += 4) store<f32>(at, shadeAt(view, column, row));
  for (let row = 0, at = contacts; row < view.height; row++) {
    for (let column = 0; column < view.width; column++, at += 4) {
      const depth = depthAt(view, column, row);
      let sum: f32 = 0;
      let count: f32 = 0;
      for (let down = max(0, row - 1); down < min(view.height, row - 1 + PATTERN); down++) {
        for (let across = max(0, column - 1); across < min(view.width, column - 1 + PATTERN); across++) {
          const near = down * view.width + across;
          if (abs(min<f32>(1e3, load<f32>(view.depths + (near << 4))) - depth) > 0.03 * depth) continue;
          sum += load<f32>(spare + (near << 2));
          count++;
        }
      }
      store<f32>(at, 1 / (1 + sum / count));
    }
  }
}
