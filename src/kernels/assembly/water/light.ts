// The light that leaves the points in hand.
import { coatTint, DIELECTRIC, findTints, glint, highlight, reflect, reflection, tint } from '../draw/highlight';
import { color, emission, here, normal, position, smoothNormal, toEye } from '../draw/point';
import { Quad } from '../quad';
import {
  add,
  fifthPower,
  isPositive,
  least,
  lerps,
  mul,
  oneMinus,
  over,
  plus,
  positive,
  ramp,
  scale,
  splat,
  squared,
} from '../simd';
import { lamplight } from './lamp-shadow';
import { ambientOn, causticsAt, mirroredToward, sun, toSun, water } from './medium';
import { LAMP } from './records';
import { skylight, sunlight } from './shelter';

const COAT_ROUGHNESS: f32 = 0.1;
/** Half the angle that a light takes, in radians. Waves spread the sun. */
const SPREAD: f32 = 0.035;
/** The brightest that a highlight may be, over its light: a lone pixel any brighter would only sparkle. */
const MOST_HIGHLIGHT: f32 = 2.5;

// Summed over the lights.
const diffuse = changetype<Quad>(memory.data(64, 16));
const specular = changetype<Quad>(memory.data(64, 16));
const behind = changetype<Quad>(memory.data(64, 16));

const toLamp = changetype<Quad>(memory.data(64, 16));
const arriving = changetype<Quad>(memory.data(64, 16));

function addGlint(facing: Quad, toLight: Quad, roughness: v128, headOn: Quad): void {
  const brightest = splat(MOST_HIGHLIGHT);
  highlight(facing, toLight, roughness, SPREAD, headOn);
  glint.setXyz(least(brightest, glint.x), least(brightest, glint.y), least(brightest, glint.z));
  specular.addProduct(arriving, glint);
}

/** The light's colour is in `arriving`. */
function addLight(toLight: Quad): void {
  const facing = normal.dot(toLight);
  if (v128.any_true(here.translucency)) {
    // As our shaders let light through tissue.
    const towards = positive(f32x4.neg(toEye.dot(toLight)));
    behind.addScaled(arriving, mul(positive(plus(scale(facing, -0.75), 0.25)), plus(squared(squared(towards)), 0.8)));
  }
  if (!v128.any_true(isPositive(facing))) return;
  // A bump cannot catch a light that is well below the surface's horizon.
  arriving.scale(v128.and(ramp(-0.2, 0.05, smoothNormal.dot(toLight)), isPositive(facing)));
  diffuse.addScaled(arriving, facing);
  addGlint(normal, toLight, here.roughness, tint);
  if (here.clearcoat === 0) return;
  arriving.scale(splat(here.clearcoat));
  addGlint(smoothNormal, toLight, splat(COAT_ROUGHNESS), coatTint);
}

/** For the lamp at `toLamp`. Tissue is lit from either side. */
function unshadowed(faces: usize, isInReach: v128): v128 {
  const isFacing = isPositive(toLamp.along(here.faceNormal));
  arriving.spread(here.faceNormal);
  arriving.scale(v128.bitselect(splat(1), splat(-1), v128.or(isFacing, f32x4.eq(here.translucency, splat(0)))));
  return lamplight(faces, arriving, f32x4.sqrt(toLamp.dot(toLamp)), isInReach);
}

/** `sky` is the share of the water above that the points see. It stands in for the shadows of a glow that casts none. */
function addLamps(sky: v128): void {
  for (let at = water.lamps, end = at + water.lampCount * LAMP; at < end; at += LAMP) {
    toLamp.setToward(v128.load(at), position);
    const share = over(toLamp.dot(toLamp), squared(v128.load32_splat(at, 12)));
    if (!v128.any_true(f32x4.lt(share, splat(1)))) continue;
    const left = over(squared(positive(oneMinus(share))), plus(scale(share, 12), 1));
    let reached = left;
    if (load<usize>(at, 32)) reached = mul(left, unshadowed(load<usize>(at, 32), isPositive(left)));
    else if (load<f32>(at, 28) > 0) reached = mul(left, sky);
    toLamp.normalize();
    arriving.spread(v128.load(at, 16));
    arriving.scale(mul(reached, plus(scale(here.occlusion, 0.75), 0.25)));
    addLight(toLamp);
  }
}

function addSun(metres: v128): void {
  const isTissue = isPositive(here.translucency);
  const isReached = v128.or(isTissue, f32x4.gt(smoothNormal.dot(toSun), splat(-0.2)));
  if (!v128.any_true(isReached)) return;
  // Light passes through tissue from either side, and a face's own normal would show each facet.
  arriving.spread(here.faceNormal);
  for (let k = 0; k < 3; k++) arriving[k] = v128.bitselect(scale(toSun[k], 3), arriving[k], isTissue);
  const reach = v128.and(mul(sunlight(arriving, isReached), plus(scale(here.occlusion, 0.45), 0.55)), isReached);
  if (!v128.any_true(f32x4.gt(reach, splat(0.002)))) return;
  arriving.setScaled(sun, mul(reach, causticsAt(position, metres)));
  addLight(toSun);
}

function addMirrored(facing: Quad, roughness: v128, headOn: Quad, share: v128): void {
  reflect(facing);
  mirroredToward(reflection, roughness, arriving);
  const grazing = mul(fifthPower(oneMinus(reflection.w)), squared(oneMinus(roughness)));
  for (let k = 0; k < 3; k++)
    specular[k] = add(specular[k], mul(mul(arriving[k], lerps(headOn[k], splat(1), grazing)), share));
}

/** Without what glass lets through. `metres` is a pixel's side there. */
export function findLight(metres: v128, light: Quad): void {
  const sky = skylight();
  const open = mul(here.occlusion, sky);
  findTints();
  ambientOn(normal.y, open, diffuse);
  behind.clear();
  if (v128.any_true(here.translucency)) ambientOn(f32x4.neg(normal.y), scale(open, 0.5), behind);
  specular.copy(emission);
  addMirrored(normal, here.roughness, tint, open);
  if (here.clearcoat > 0) addMirrored(smoothNormal, splat(COAT_ROUGHNESS), coatTint, scale(open, here.clearcoat));
  addSun(metres);
  addLamps(sky);
  diffuse.scale(splat(1 - here.transmission));
  diffuse.addScaled(behind, here.translucency);
  diffuse.scale(scale(oneMinus(here.metal), 1 - DIELECTRIC));
  light.copy(specular);
  light.addProduct(color, diffuse);
}
