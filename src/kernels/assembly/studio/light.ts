// How the points in hand answer the studio's lights, and the room that metal reflects.
import {
  coatTint,
  DIELECTRIC,
  dielectric,
  findTints,
  glint,
  highlight,
  passedBy,
  reflect,
  reflection,
  tint,
} from '../draw/highlight';
import { color, emission, here, normal, smoothNormal } from '../draw/point';
import { View } from '../draw/records';
import { lightThrough } from '../draw/shadow';
import { Quad } from '../quad';
import {
  add,
  dots,
  fifthPower,
  isPositive,
  least,
  most,
  mul,
  oneMinus,
  over,
  plus,
  positive,
  saturate,
  scale,
  splat,
  squared,
  sub,
} from '../simd';
import { Light, Softboxes, Style } from './records';

const SKY: f32 = 0.2;
const FLOOR: f32 = 0.065;
const COAT_ROUGHNESS: f32 = 0.06;
/** Middle grey shows as half. The curve has the toe and the long shoulder of film, and includes the display's gamma. */
const MIDDLE_GREY: f32 = 0.18;

const diffuse = changetype<Quad>(memory.data(64, 16));
const specular = changetype<Quad>(memory.data(64, 16));
const coat = changetype<Quad>(memory.data(64, 16));
const toLight = changetype<Quad>(memory.data(64, 16));
const reaching = changetype<Quad>(memory.data(64, 16));

export function toDisplay(radiance: v128): v128 {
  return over(radiance, plus(radiance, MIDDLE_GREY));
}

function toRadiance(shown: v128): v128 {
  return over(scale(shown, MIDDLE_GREY), most(splat(1e-3), oneMinus(shown)));
}

function fromRoom(light: Quad, brightness: v128): void {
  const open = mul(brightness, here.occlusion);
  light.setXyz(scale(open, 0.95), open, scale(open, 1.08));
}

/** Roughness widens each panel and keeps its energy. */
function mirrorRoom(light: Quad, boxes: Softboxes, facing: Quad, roughness: v128, headOn: Quad): void {
  reflect(facing);
  const alpha = squared(roughness);
  const skyward = saturate(plus(over(reflection.y, plus(scale(alpha, 3), 0.15)), 0.5));
  let room = plus(scale(skyward, SKY - FLOOR), FLOOR);
  for (let box = changetype<usize>(boxes), end = box + 16; box < end; box += 4) {
    const own = v128.load32_splat(box, offsetof<Softboxes>('widths'));
    const widths = add(own, scale(squared(alpha), 2));
    const cosines = dots(
      reflection.x,
      reflection.y,
      reflection.z,
      v128.load32_splat(box),
      v128.load32_splat(box, 16),
      v128.load32_splat(box, 32),
    );
    const fade = plus(squared(over(oneMinus(cosines), widths)), 1);
    room = add(
      room,
      over(mul(v128.load32_splat(box, offsetof<Softboxes>('radiances')), own), mul(widths, squared(fade))),
    );
  }
  fromRoom(light, room);
  const gloss = oneMinus(roughness);
  const grazing = mul(fifthPower(oneMinus(reflection.w)), gloss);
  for (let k = 0; k < 3; k++) light[k] = mul(light[k], add(headOn[k], mul(positive(sub(gloss, headOn[k])), grazing)));
}

function addLight(light: Light): void {
  const facing = normal.along(light.toLight);
  // A bump cannot catch a light that is well below the surface's horizon.
  const risen = least(splat(1), plus(scale(smoothNormal.along(light.toLight), 6), 1));
  const isLit = isPositive(least(facing, risen));
  if (!v128.any_true(isLit)) return;
  reaching.spread(here.faceNormal);
  const open = light.shadow
    ? f32x4.abs(lightThrough(changetype<View>(light.shadow), reaching, isLit, 1, 0))
    : here.occlusion;
  toLight.spread(light.toLight);
  reaching.spread(light.color);
  reaching.scale(v128.and(mul(risen, open), isLit));
  diffuse.addScaled(reaching, facing);
  highlight(normal, toLight, here.roughness, light.spread, tint);
  specular.addProduct(reaching, glint);
  if (here.clearcoat === 0) return;
  highlight(smoothNormal, toLight, splat(COAT_ROUGHNESS), light.spread, coatTint);
  coat.addProduct(reaching, glint);
}

/** Writes display colours, from 0 to 1, to `shown`. `behind` are those that glass lets through. */
export function underLights(style: Style, behind: Quad, shown: Quad): void {
  findTints();
  fromRoom(diffuse, plus(scale(plus(scale(normal.y, 0.45), 0.55), SKY - FLOOR), FLOOR));
  mirrorRoom(specular, style.softboxes, normal, here.roughness, tint);
  if (here.clearcoat > 0) mirrorRoom(coat, style.softboxes, smoothNormal, splat(COAT_ROUGHNESS), coatTint);
  for (let at = style.lights; load<usize>(at); at += 4) addLight(changetype<Light>(load<usize>(at)));
  if (here.transmission > 0) {
    const passed = passedBy(normal);
    for (let k = 0; k < 3; k++)
      diffuse[k] = add(scale(diffuse[k], 1 - here.transmission), mul(toRadiance(behind[k]), passed));
  }
  const matte = scale(oneMinus(here.metal), 1 - dielectric());
  for (let k = 0; k < 3; k++) {
    let light = add(add(mul(mul(color[k], diffuse[k]), matte), specular[k]), emission[k]);
    if (here.clearcoat > 0) light = add(light, scale(sub(coat[k], scale(light, DIELECTRIC)), here.clearcoat));
    shown[k] = toDisplay(light);
  }
}
