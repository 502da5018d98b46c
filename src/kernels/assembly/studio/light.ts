// How the point in hand answers the studio's lights, and the room that metal reflects.
import { highlight } from '../draw/highlight';
import { View } from '../draw/records';
import { lightThrough } from '../draw/shadow';
import { here } from '../draw/surface';
import { add, dot, dots, fifthPower, lerp, most, mul, saturate, scale, splat, sub, total, x, y, z } from '../simd';
import { Light, Softboxes, Style } from './records';

const SKY: f32 = 0.2;
const FLOOR: f32 = 0.065;
const DIELECTRIC: f32 = 0.04;
const COAT_ROUGHNESS: f32 = 0.06;
/** Middle grey shows as half. The curve has the toe and the long shoulder of film, and includes the display's gamma. */
const MIDDLE_GREY: f32 = 0.18;

export function toDisplay(radiance: v128): v128 {
  return f32x4.div(radiance, add(radiance, splat(MIDDLE_GREY)));
}

function toRadiance(shown: v128): v128 {
  return f32x4.div(scale(shown, MIDDLE_GREY), most(splat(1e-3), sub(splat(1), shown)));
}

function fromRoom(brightness: f32): v128 {
  return scale(f32x4(0.95, 1, 1.08, 0), brightness * here.occlusion);
}

/** Roughness widens each panel and keeps its energy. `color` is the layer's, head on. */
function mirroredRoom(boxes: Softboxes, normal: v128, toEye: v128, roughness: f32, color: v128): v128 {
  const facing = max<f32>(0, dot(normal, toEye));
  const way = sub(scale(normal, 2 * facing), toEye);
  const alpha = roughness * roughness;
  const widths = add(boxes.widths, splat(2 * alpha * alpha));
  const cosines = dots(boxes.xs, boxes.ys, boxes.zs, splat(x(way)), splat(y(way)), splat(z(way)));
  const off = f32x4.div(sub(splat(1), cosines), widths);
  const fade = add(splat(1), mul(off, off));
  const panels = total(f32x4.div(mul(boxes.radiances, boxes.widths), mul(widths, mul(fade, fade))));
  const room = FLOOR + (SKY - FLOOR) * x(saturate(splat(0.5 + y(way) / (0.15 + 3 * alpha)))) + panels;
  const grazing = fifthPower(1 - facing) * (1 - roughness);
  return mul(fromRoom(room), add(color, scale(most(splat(0), sub(splat(1 - roughness), color)), grazing)));
}

function highlightOf(light: Light, normal: v128, toEye: v128, roughness: f32, color: v128): v128 {
  return mul(light.color, highlight(normal, toEye, light.toLight, roughness, light.spread, color));
}

/** A display colour, from 0 to 1. `behind` is the one that glass lets through. */
export function underLights(style: Style, toEye: v128, behind: v128): v128 {
  // A pane has two faces, and both reflect.
  const dielectric: f32 = DIELECTRIC * (1 + 1.5 * here.transmission);
  const tint = lerp(splat(dielectric), here.color, here.metal);
  const isCoated = here.clearcoat > 0;
  let diffuse = fromRoom(FLOOR + (SKY - FLOOR) * (0.55 + 0.45 * y(here.normal)));
  let specular = mirroredRoom(style.softboxes, here.normal, toEye, here.roughness, tint);
  let coat = splat(0);
  if (isCoated) coat = mirroredRoom(style.softboxes, here.smoothNormal, toEye, COAT_ROUGHNESS, splat(DIELECTRIC));
  for (let at = style.lights; load<usize>(at); at += 4) {
    const light = changetype<Light>(load<usize>(at));
    const facing = dot(here.normal, light.toLight);
    // A bump cannot catch a light that is well below the surface's horizon.
    let reach = min<f32>(1, 1 + 6 * dot(here.smoothNormal, light.toLight));
    if (facing <= 0 || reach <= 0) continue;
    reach *= light.shadow
      ? abs(lightThrough(changetype<View>(light.shadow), here.position, here.faceNormal, 1, 0))
      : here.occlusion;
    if (reach === 0) continue;
    diffuse = add(diffuse, scale(light.color, facing * reach));
    specular = add(specular, scale(highlightOf(light, here.normal, toEye, here.roughness, tint), reach));
    if (isCoated)
      coat = add(coat, scale(highlightOf(light, here.smoothNormal, toEye, COAT_ROUGHNESS, splat(DIELECTRIC)), reach));
  }
  const passed: f32 = here.transmission * (1 - 0.8 * fifthPower(1 - abs(dot(here.normal, toEye))));
  const beneath = add(scale(diffuse, 1 - here.transmission), passed > 0 ? scale(toRadiance(behind), passed) : splat(0));
  const light = add(add(scale(mul(here.color, beneath), (1 - here.metal) * (1 - dielectric)), specular), here.emission);
  return toDisplay(add(light, scale(sub(coat, scale(light, DIELECTRIC)), here.clearcoat)));
}
