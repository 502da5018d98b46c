// The light that leaves the point in hand.
import { highlight } from '../draw/highlight';
import { here } from '../draw/surface';
import { add, dot, eased, fifthPower, lerp, mul, normalize, scale, splat, sub, w } from '../simd';
import { ambientOn, causticsAt, mirroredToward } from './medium';
import { LAMP, Water } from './records';
import { skylightAt, sunlightAt } from './shelter';

const DIELECTRIC: f32 = 0.04;
const COAT_ROUGHNESS: f32 = 0.1;
/** Half the angle that a light takes, in radians. Waves spread the sun. */
const SPREAD: f32 = 0.035;
/** The brightest that a highlight may be, over its light: a lone pixel any brighter would only sparkle. */
const MOST_HIGHLIGHT: f32 = 2.5;

// Summed over the lights, for the point in hand.
let diffuse = splat(0);
let specular = splat(0);
let behind = splat(0);
let tint = splat(0);

function glint(normal: v128, toEye: v128, toLight: v128, roughness: f32, color: v128): v128 {
  return f32x4.pmin(splat(MOST_HIGHLIGHT), highlight(normal, toEye, toLight, roughness, SPREAD, color));
}

function addLight(toEye: v128, toLight: v128, color: v128): void {
  const facing = dot(here.normal, toLight);
  // As our shaders let light through tissue.
  const towards = max<f32>(0, -dot(toEye, toLight));
  const through = max<f32>(0, 0.25 - 0.75 * facing) * (0.8 + towards * towards * towards * towards);
  behind = add(behind, scale(color, through));
  // A bump cannot catch a light that is well below the surface's horizon.
  const reaching = scale(color, eased(-0.2, 0.05, dot(here.smoothNormal, toLight)));
  if (facing <= 0) return;
  diffuse = add(diffuse, scale(reaching, facing));
  specular = add(specular, mul(reaching, glint(here.normal, toEye, toLight, here.roughness, tint)));
  if (here.clearcoat === 0) return;
  const coat = glint(here.smoothNormal, toEye, toLight, COAT_ROUGHNESS, splat(DIELECTRIC));
  specular = add(specular, scale(mul(reaching, coat), here.clearcoat));
}

function addLamps(water: Water, toEye: v128): void {
  for (let at = water.lamps; at < water.lamps + water.lampCount * LAMP; at += LAMP) {
    const lamp = v128.load(at);
    const toLamp = sub(lamp, here.position);
    const share = dot(toLamp, toLamp) / (w(lamp) * w(lamp));
    if (share >= 1) continue;
    const left: f32 = ((1 - share) * (1 - share)) / (1 + 12 * share);
    addLight(toEye, normalize(toLamp), scale(v128.load(at, 16), left * (0.25 + 0.75 * here.occlusion)));
  }
}

function mirrored(water: Water, normal: v128, toEye: v128, roughness: f32, color: v128): v128 {
  const facing = max<f32>(0, dot(normal, toEye));
  const way = sub(scale(normal, 2 * facing), toEye);
  const grazing = fifthPower(1 - facing) * (1 - roughness) * (1 - roughness);
  return mul(mirroredToward(water, way, roughness), lerp(color, splat(1), grazing));
}

/** The share of what lies behind clear glass that gets through. */
export function passedByGlass(toEye: v128): v128 {
  return scale(here.color, here.transmission * 0.92 * (1 - 0.8 * fifthPower(1 - abs(dot(here.normal, toEye)))));
}

/** Without what glass lets through. `metres` is a pixel's side there. */
export function lightFrom(water: Water, toEye: v128, metres: f32): v128 {
  // A pane has two faces, and both reflect.
  tint = lerp(splat(DIELECTRIC * (1 + 1.5 * here.transmission)), here.color, here.metal);
  const open = here.occlusion * skylightAt(water, here.position, here.smoothNormal);
  diffuse = scale(ambientOn(water, here.normal), open);
  behind = scale(ambientOn(water, f32x4.neg(here.normal)), 0.5 * open);
  specular = scale(mirrored(water, here.normal, toEye, here.roughness, tint), open);
  if (here.clearcoat > 0) {
    const coat = mirrored(water, here.smoothNormal, toEye, COAT_ROUGHNESS, splat(DIELECTRIC));
    specular = add(specular, scale(coat, open * here.clearcoat));
  }
  if (here.translucency > 0 || dot(here.smoothNormal, water.toSun) > -0.2) {
    // Light passes through tissue from either side, and a face's own normal would show each facet.
    const side = here.translucency === 0 ? here.faceNormal : scale(water.toSun, 3);
    const reach = sunlightAt(water, here.position, side) * (0.55 + 0.45 * here.occlusion);
    if (reach > 0.002) addLight(toEye, water.toSun, scale(water.sun, reach * causticsAt(water, here.position, metres)));
  }
  addLamps(water, toEye);
  const scattered = add(scale(diffuse, 1 - here.transmission), scale(behind, here.translucency));
  return add(add(scale(mul(here.color, scattered), (1 - here.metal) * (1 - DIELECTRIC)), specular), here.emission);
}
