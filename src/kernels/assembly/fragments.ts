// A fragment of a proof picture on the shared route, from what a shader has: the vertex masks and a package's maps.
import { CAVITY_DIRT, CAVITY_DIRT_UP } from '../../shader/constants';
import {
  blendLayers,
  color,
  coordinates,
  emission,
  growth,
  normal,
  patchesAt,
  physical,
  point,
  weather,
} from './blend';
import { Quad } from './quad';
import { AUTHORED, COORDINATES, interpolate, NORMAL, POSITION, Shading } from './records';
import { add, mul, saturate, scale, splat, sub, x, y, z } from './simd';
import { addSample } from './texture';

const masks = changetype<Quad>(memory.data(64, 16));
const causes = changetype<Quad>(memory.data(64, 16));

/** The fourth lane repeats the first. */
function gather(quad: Quad, corners: usize, field: usize, seconds: v128, thirds: v128): void {
  const here = interpolate(corners, field, x(seconds), x(thirds));
  const across = interpolate(corners, field, y(seconds), y(thirds));
  quad.setLanes(here, across, interpolate(corners, field, z(seconds), z(thirds)), here);
}

function patchesOf(shading: Shading, px: f32, py: f32, pz: f32): f32 {
  return patchesAt(add(scale(f32x4(px, py, pz, 0), shading.patchesPerMetre), shading.pattern.offset));
}

/**
 * Takes the weights of the triangle's second and third corners. Relief needs two neighbours, as on a GPU: one `along` more
 * of the second corner, and one `skew` more of the second and `across` more of the third.
 */
export function shadeFragment(record: usize, second: f32, third: f32, along: f32, skew: f32, across: f32): void {
  const shading = changetype<Shading>(record);
  const seconds = f32x4(second, second + along, second + skew, 0);
  const thirds = f32x4(third, third, third + across, 0);
  gather(point, shading.corners, POSITION, seconds, thirds);
  gather(normal, shading.corners, NORMAL, seconds, thirds);
  gather(coordinates, shading.corners, COORDINATES, seconds, thirds);
  gather(masks, shading.corners, AUTHORED, seconds, thirds);
  if (shading.causes.pixels) {
    causes.clear();
    addSample(causes, shading.causes, point.w, normal.w, splat(1));
    masks.set(causes.y, causes.z, causes.x, masks.w);
  }
  const cavity = sub(splat(1), masks.z);
  const dirt = mul(
    scale(cavity, shading.weathering),
    add(splat(<f32>CAVITY_DIRT), scale(normal.y, <f32>CAVITY_DIRT_UP)),
  );
  weather.set(saturate(masks.x), saturate(sub(masks.y, dirt)), saturate(cavity), saturate(normal.y));
  normal.normalize();
  const here = patchesOf(shading, x(point.x), x(point.y), x(point.z));
  const first = patchesOf(shading, y(point.x), y(point.y), y(point.z));
  const patches = f32x4(here, first, patchesOf(shading, z(point.x), z(point.y), z(point.z)), here);
  growth.set(coordinates.z, masks.w, patches, splat(1));
  blendLayers(shading.stack, shading.pattern);
  const rise = sub(physical.y, splat(x(physical.y)));
  v128.store(shading.results, f32x4(x(color.x), x(color.y), x(color.z), x(color.w)));
  v128.store(shading.results, f32x4(x(emission.x), x(emission.y), x(emission.z), x(physical.x)), 16);
  v128.store(shading.results, f32x4(y(rise), z(rise), x(masks.z), x(physical.z)), 32);
}
