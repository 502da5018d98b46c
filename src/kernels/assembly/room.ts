// How a plain viewer lights a point: a white room with a few lamps, and Khronos's neutral tone curve.
import { ROOM_BLURS, ROOM_SIDE } from '../shared';
import { albedo, finish, glow, grain } from './pbr';
import { add, cross, dot, least, lerp, most, mul, normalize, saturate, scale, splat, sub, w, x, y, z } from './simd';
import { encoded } from './texture';

const DIELECTRIC: f32 = 0.04;
const SMOOTHEST: f32 = 0.05;
const COAT_ROUGHNESS: f32 = 0.1;

/** The room's radiance along a direction, as a surface of this roughness blurs it. The table is folded as an octahedron. */
function radiance(room: usize, way: v128, roughness: f32): f32 {
  const perSum: f32 = 1 / (abs(x(way)) + abs(y(way)) + abs(z(way)) + 1e-20);
  const flat = scale(way, perSum);
  const across = y(way) < 0 ? copysign<f32>(1 - abs(z(flat)), x(flat)) : x(flat);
  const deep = y(way) < 0 ? copysign<f32>(1 - abs(x(flat)), z(flat)) : z(flat);
  const place = mul(
    saturate(f32x4(across * 0.5 + 0.5, deep * 0.5 + 0.5, roughness, 0)),
    f32x4(<f32>ROOM_SIDE - 0.01, <f32>ROOM_SIDE - 0.01, <f32>ROOM_BLURS - 1.001, 0),
  );
  const cell = i32x4.trunc_sat_f32x4_s(place);
  const blur = i32x4.extract_lane(cell, 2);
  const at =
    room + (((i32x4.extract_lane(cell, 1) * ROOM_SIDE + i32x4.extract_lane(cell, 0)) * ROOM_BLURS + blur) << 2);
  return load<f32>(at) + (load<f32>(at, 4) - load<f32>(at)) * (z(place) - <f32>blur);
}

function mirrored(room: usize, normal: v128, toEye: v128, roughness: f32): f32 {
  const way = sub(scale(normal, 2 * dot(normal, toEye)), toEye);
  return radiance(room, lerp(way, normal, roughness * roughness * roughness * roughness), roughness);
}

/** A brushed surface mirrors as if its normal leant toward the eye across the grain. McAuley, "Rendering the world of Far Cry 4". */
function stretched(normal: v128, toEye: v128, roughness: f32): v128 {
  const strength = sqrt<f32>(dot(grain, grain));
  if (strength === 0) return normal;
  const across = cross(normal, grain);
  const kept: f32 = 1 - strength * (1 - roughness);
  return normalize(lerp(normalize(cross(cross(across, toEye), across)), normal, kept * kept * kept * kept));
}

/** The light that leaves the point which pbr.ts has read. `behind` is what glass lets through. A surface that
 * `curves` within a pixel looks rougher by as much. */
export function shadePoint(room: usize, normal: v128, toEye: v128, behind: v128, curves: f32): v128 {
  const roughness = min<f32>(1, max<f32>(SMOOTHEST, x(finish)) + curves);
  const facing = max<f32>(0, dot(normal, toEye));
  // Karis, "Physically based shading on mobile": the share that is mirrored, as a factor on the colour and a constant.
  const fit = add(scale(f32x4(-1, -0.0275, -0.572, 0.022), roughness), f32x4(1, 0.0425, 1.04, -0.04));
  const away: f32 = (1 - facing) * (1 - facing);
  const grazing = min(x(fit) * x(fit), away * away * away) * x(fit) + y(fit);
  const factor = z(fit) - 1.04 * grazing;
  const constant = w(fit) + 1.04 * grazing;
  const tint = lerp(splat(DIELECTRIC), albedo, y(finish));
  const once = add(scale(tint, factor), splat(constant));
  // What a rough surface loses at the first bounce comes back in its own colour.
  const again = scale(mul(once, tint), (1 - factor - constant) / (factor + constant));
  const ambient = radiance(room, normal, 1);
  const beneath = lerp(splat(ambient), behind, z(finish));
  const diffuse = scale(mul(albedo, beneath), (1 - y(finish)) * (1 - DIELECTRIC * factor - constant));
  const light = add(
    add(scale(once, mirrored(room, stretched(normal, toEye, roughness), toEye, roughness)), scale(again, ambient)),
    add(diffuse, glow),
  );
  if (w(finish) === 0) return light;
  const coat: f32 = w(finish) * (DIELECTRIC + (1 - DIELECTRIC) * away * away * (1 - facing));
  return lerp(light, splat(mirrored(room, normalize(normal), toEye, min<f32>(1, COAT_ROUGHNESS + curves))), coat);
}

const KNEE: f32 = 0.76;

/** From linear light to sRGB, from 0 to 255. */
export function toDisplay(light: v128): v128 {
  const darkest = x(least(light, least(splat(y(light)), splat(z(light)))));
  let color = sub(light, splat(darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04));
  const peak = x(most(color, most(splat(y(color)), splat(z(color)))));
  if (peak > KNEE) {
    const shown: f32 = 1 - ((1 - KNEE) * (1 - KNEE)) / (peak + 1 - 2 * KNEE);
    color = lerp(scale(color, shown / peak), splat(shown), 1 - 1 / (0.15 * (peak - shown) + 1));
  }
  return f32x4.convert_i32x4_s(encoded(color));
}
