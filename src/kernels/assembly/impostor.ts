// One view of an impostor's sheet: what each texel is made of, and not how it is lit.
import { MIN_AMBIENT } from '../../shader/constants';
import { shadeFragment } from './fragments';
import { albedo, bentNormal, finish, glow, materialOf, occlusion, readPoints } from './pbr';
import { claimSamples } from './picture';
import { AUTHORED, interpolate, NORMAL, PictureJob, POSITION, Shading } from './records';
import { enter, isFront, placeAt, setUp } from './samples';
import { add, bytesOf, mul, normalize, scale, splat, w, x, xs, y, ys, z } from './simd';
import { encoded } from './texture';

@unmanaged
class SheetJob {
  /** For each material, a Shading where its layers must be blended, or 0 where it has a page. */
  shadings: usize = 0;
  side: i32 = 0;
  /** A word a texel, which is cleared where anything shows. */
  empties: usize = 0;
  baseColor: usize = 0;
  normal: usize = 0;
  orm: usize = 0;
  emission: usize = 0;
}

// What `readSample` found. `physical` is occlusion, roughness, metal and translucency.
let color = splat(0);
let facing = splat(0);
let physical = splat(0);
let light = splat(0);

function readSample(view: PictureJob, sheet: SheetJob, corners: usize, column: i32, row: i32): void {
  const material = materialOf(view.materials, corners);
  const shading = load<usize>(sheet.shadings + ((<i32>load<f32>(corners, NORMAL + 12)) << 2));
  setUp(view, corners);
  const place = placeAt(column, row);
  const side: f32 = isFront ? 1 : -1;
  const translucency = w(interpolate(corners, POSITION, x(place), y(place)));
  if (!shading) {
    enter(corners, material);
    readPoints(xs(place), ys(place));
    color = albedo.lane(0);
    facing = scale(bentNormal.lane(0), side);
    physical = f32x4(x(occlusion), x(finish.x), x(finish.y), translucency);
    light = glow.lane(0);
    return;
  }
  changetype<Shading>(shading).corners = corners;
  shadeFragment(shading, x(place), y(place), 0, 0, 0);
  const results = changetype<Shading>(shading).results;
  const blended = v128.load(results);
  const emission = v128.load(results, 16);
  const open = z(interpolate(corners, AUTHORED, x(place), y(place)));
  color = blended;
  facing = scale(normalize(interpolate(corners, NORMAL, x(place), y(place))), side);
  physical = f32x4(<f32>MIN_AMBIENT + <f32>(1 - MIN_AMBIENT) * open, w(blended), w(emission), translucency);
  light = mul(emission, material.emission);
}

/** Four values from 0 to 255, each to its nearest step. A texel is a pixel at most, and coarse steps halve the file. */
function stepped(values: v128, steps: v128): i32 {
  return bytesOf(mul(f32x4.nearest(f32x4.div(values, steps)), steps));
}

function srgbOf(linear: v128): v128 {
  return f32x4.convert_i32x4_s(encoded(linear));
}

function storeThree(at: usize, bytes: i32): void {
  store<u16>(at, bytes);
  store<u8>(at, bytes >> 16, 2);
}

/** `picture`'s depth runs from -1 to 1. Its top left goes to the sheet's texel `first`. */
export function drawImpostorView(picture: usize, record: usize, first: i32): void {
  const view = changetype<PictureJob>(picture);
  const sheet = changetype<SheetJob>(record);
  const pitch = view.size << 3;
  claimSamples(view);
  for (let row = 0; row < view.size; row++) {
    for (let column = 0; column < view.size; column++) {
      const at = 2 * row * pitch + (column << 3);
      if (!(load<u64>(view.owners + at) | load<u64>(view.owners + at + pitch))) continue;
      let covered: f32 = 0;
      let depth: f32 = -1;
      // Four samples give the coverage. One gives the rest: a mean of normals would face the eye, and catch too much light.
      for (let order = 0; order < 4; order++) {
        const right = order & 1;
        const down = order >> 1;
        const sample = at + down * pitch + (right << 2);
        const corners = load<usize>(view.owners + sample);
        if (!corners) continue;
        if (++covered === 1) readSample(view, sheet, corners, 2 * column + right, 2 * row + down);
        depth = max(depth, load<f32>(view.depths + sample));
      }
      const texel = first + row * sheet.side + column;
      const normal = f32x4.replace_lane(normalize(facing), 3, depth);
      store<i32>(sheet.empties + (texel << 2), 0);
      const base = f32x4.replace_lane(srgbOf(color), 3, (255 * covered) / 4);
      store<i32>(sheet.baseColor + (texel << 2), stepped(base, f32x4(3, 3, 3, 1)));
      store<i32>(sheet.normal + (texel << 2), stepped(scale(add(normal, splat(1)), 127.5), f32x4(15, 15, 15, 5)));
      store<i32>(sheet.orm + (texel << 2), stepped(scale(physical, 255), splat(15)));
      storeThree(sheet.emission + texel * 3, stepped(srgbOf(light), splat(3)));
    }
  }
}

/** In texels, squared. Filtering reaches the first, and the last mip and the search for a depth the second. */
const NEAR = 2;
const FAR = 50;

/**
 * After `findBleedSources`: texels past the first ring share a source in blocks, and far ones take the row above's.
 * A source for each would make the empty part of a sheet the larger part of its file.
 */
export function coarsenSources(sources: usize, side: i32): void {
  for (let row = 0, at = sources; row < side; row++) {
    for (let column = 0; column < side; column++, at += 4) {
      const source = load<i32>(at);
      const across = (source & 0xffff) - column;
      const down = (source >> 16) - row;
      const squared = across * across + down * down;
      if (squared <= NEAR) continue;
      if (row & 3 || (row > 0 && squared > FAR)) store<i32>(at, load<i32>(at - (side << 2)));
      else if (column & 3 || (column > 0 && squared > FAR)) store<i32>(at, load<i32>(at - 4));
    }
  }
}
