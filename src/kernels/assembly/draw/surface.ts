// What four fragments are made of, as our shaders would find it: from maps or from layers, and with its detail.
import { MAX_SLOPE, MIN_AMBIENT, THICKNESS_SHADE } from '../../../shader/constants';
import { FINEST_OCTAVE, OCTAVES, SHARPNESS } from '../../shared';
import { shadeFragment } from '../fragments';
import { albedo, bentNormal, enterTriangle, finish, glow, occlusion, readPoints, stepsOver } from '../pbr';
import { Quad } from '../quad';
import { AUTHORED, COORDINATES, CORNER, NORMAL, POSITION, Shading, TRIANGLE } from '../records';
import {
  add,
  cross,
  dot,
  lane,
  least,
  most,
  mul,
  normalize,
  oneMinus,
  over,
  plus,
  positive,
  scale,
  splat,
  sub,
  w,
  x,
  y,
  z,
} from '../simd';
import { detailRoughness, detailTone, readDetail } from './detail';
import { color, emission, here, lookFrom, masks, normal, position, smoothNormal, toEye } from './point';
import { enterThing, findEdges, findWeights, finishOf, isFront, project, turned } from './raster';
import { EXTRA, Finish, Thing, View } from './records';

/** The triangle's mips are chosen again once a pixel's side has changed by this share. */
const MIP_SLACK: f32 = 0.1;

// The triangle in hand, and the pixel's side for which its mips were chosen.
let lastThing: usize = 0;
let lastCorners: usize = 0;
let mipMetres: f32 = 0;
let faceNormal = splat(0);

/** In x and y: the weights of the second and third corners. */
export const weights = changetype<Quad>(memory.data(64, 16));
// In the thing's own space.
const local = changetype<Quad>(memory.data(64, 16));
const plain = changetype<Quad>(memory.data(64, 16));
/** How steeply layers and detail rise, along the surface. */
const gradient = changetype<Quad>(memory.data(64, 16));
const traits = changetype<Quad>(memory.data(64, 16));

/** The nearest power of two, as its exponent. */
function octaveOf(value: f32): i32 {
  return ((reinterpret<i32>(value * <f32>Math.SQRT2) >> 23) & 255) - 127;
}

function shadingOf(own: Finish, corners: usize, extras: usize, metres: f32): Shading {
  const octave = max(0, min(OCTAVES - 1, octaveOf(<f32>FINEST_OCTAVE * metres)));
  const shading = changetype<Shading>(load<usize>(own.shadings + (octave << 2)));
  for (let at = 0; at < TRIANGLE; at += 16) v128.store(shading.corners + at, v128.load(corners + at));
  for (let corner = 0, at = shading.corners; corner < 3; corner++, at += CORNER) {
    store<f32>(at, load<f32>(at, COORDINATES + 8), POSITION + 12);
    store<f32>(at, load<f32>(at, COORDINATES + 12), NORMAL + 12);
    store<u64>(at, load<u64>(extras + corner * EXTRA, 16), COORDINATES + 8);
    v128.store(at, v128.load(extras + corner * EXTRA), AUTHORED);
  }
  return shading;
}

/** The blend's four lanes go to one fragment and its neighbours, so the fragments take turns. */
function readLayers(own: Finish, corners: usize, extras: usize, metres: f32, count: i32): void {
  const shading = shadingOf(own, corners, extras, metres);
  const steps = stepsOver(corners, metres);
  const edgeA = sub(v128.load(corners, CORNER), v128.load(corners));
  const edgeB = sub(v128.load(corners, 2 * CORNER), v128.load(corners));
  const along = scale(edgeA, x(steps));
  const aside = add(scale(edgeA, z(steps)), scale(edgeB, w(steps)));
  for (let at = 0; at < 4; at++) {
    if (at < count)
      shadeFragment(changetype<usize>(shading), lane(weights.x, at), lane(weights.y, at), x(steps), z(steps), w(steps));
    color[at] = v128.load(shading.results);
    emission[at] = v128.load(shading.results, 16);
    const rest = v128.load(shading.results, 32);
    traits[at] = rest;
    // As `mkEmboss` in src/shader/pattern.ts.
    const across = cross(aside, plain.lane(at));
    const area = dot(along, across);
    const slope = add(scale(across, x(rest)), scale(cross(plain.lane(at), along), y(rest)));
    gradient[at] = scale(slope, copysign<f32>(1 / (abs(area) + 1e-20), area));
  }
  color.transpose();
  emission.transpose();
  traits.transpose();
  gradient.transpose();
  here.roughness = color.w;
  color.w = splat(1);
  here.metal = emission.w;
  emission.scale(splat(own.brightness));
  here.occlusion = plus(scale(traits.z, <f32>(1 - MIN_AMBIENT)), <f32>MIN_AMBIENT);
  here.translucency = traits.w;
}

function readMaps(own: Finish, corners: usize, metres: f32): void {
  if (abs(metres - mipMetres) > MIP_SLACK * metres) {
    enterTriangle(corners, own.pbr, stepsOver(corners, metres));
    mipMetres = metres;
  }
  const isPainted = own.detail.tints > 0 && own.pbr.isOnePage !== 0 && own.pbr.roughnessMetalMap.mips !== 0;
  readPoints(weights.x, weights.y, isPainted);
  color.copy(albedo);
  emission.copy(glow);
  gradient.clear();
  here.roughness = finish.x;
  here.metal = finish.y;
  here.occlusion = own.hasOcclusion ? occlusion : masks.z;
  here.translucency = splat(own.translucency);
}

function extrasOf(thing: Thing, corners: usize): usize {
  return thing.extras + ((corners - thing.corners) / CORNER) * EXTRA;
}

/** Call it before a view's fragments are read, since drawing takes another triangle in hand. */
export function forgetTriangle(): void {
  lastThing = 0;
}

function takeUp(view: View, thing: Thing, corners: usize): void {
  if (changetype<usize>(thing) !== lastThing) enterThing(view, thing);
  project(corners);
  findEdges();
  const start = v128.load(corners);
  const across = cross(sub(v128.load(corners, CORNER), start), sub(v128.load(corners, 2 * CORNER), start));
  faceNormal = scale(normalize(turned(thing.x, thing.y, thing.z, scale(across, 1e6))), isFront ? 1 : -1);
  lastThing = changetype<usize>(thing);
  lastCorners = corners;
  mipMetres = 0;
}

/** Fills the points' positions, normals and masks, for places that are measured from the middle of the view. */
export function readShape(view: View, thing: Thing, corners: usize, places: Quad): void {
  if (changetype<usize>(thing) !== lastThing || corners !== lastCorners) takeUp(view, thing, corners);
  findWeights(places, weights);
  local.interpolate(corners + POSITION, CORNER, weights.x, weights.y);
  plain.interpolate(corners + NORMAL, CORNER, weights.x, weights.y);
  masks.interpolate(extrasOf(thing, corners), EXTRA, weights.x, weights.y);
  plain.normalize();
  position.place(changetype<usize>(thing), local);
  smoothNormal.turn(changetype<usize>(thing), plain);
  smoothNormal.scale(splat(<f32>(isFront ? 1 : -1) / thing.scale));
  normal.copy(smoothNormal);
  here.faceNormal = faceNormal;
  lookFrom(view.eye);
}

/** Fills all of the points. Those past the first `count` repeat the last. The first chooses the mips. */
export function readSurface(view: View, thing: Thing, corners: usize, places: Quad, count: i32): void {
  readShape(view, thing, corners, places);
  const own = finishOf(thing, corners);
  // The mean of a slanted pixel's two sides, which is about what anisotropic filtering keeps.
  const slant = f32x4.sqrt(most(splat(0.08), f32x4.abs(toEye.along(faceNormal))));
  const metres = (<f32>SHARPNESS * view.pixelMetres * x(toEye.w)) / (x(slant) * thing.scale);
  if (own.shadings) readLayers(own, corners, extrasOf(thing, corners), metres, count);
  else readMaps(own, corners, metres);
  if (own.detail.mips && readDetail(own.detail, local, plain, metres, gradient)) {
    color.scale(detailTone);
    here.roughness = least(splat(1), add(here.roughness, detailRoughness));
  }
  gradient.addScaled(plain, f32x4.neg(gradient.dot(plain)));
  gradient.scale(over(splat(-1), most(splat(1), scale(f32x4.sqrt(gradient.dot(gradient)), <f32>(1 / MAX_SLOPE)))));
  gradient.addScaled(own.shadings ? plain : bentNormal, splat(1));
  gradient.scale(splat(isFront ? 1 : -1));
  normal.turn(changetype<usize>(thing), gradient);
  normal.normalize();
  color.set(positive(color.x), positive(color.y), positive(color.z), positive(color.w));
  here.transmission = z(own.pbr.finish);
  here.clearcoat = w(own.pbr.finish);
  here.translucency = mul(here.translucency, oneMinus(scale(masks.w, <f32>THICKNESS_SHADE * own.hasThickness)));
}

/** One fragment, to compare with a shader's. Returns the address of its colour and roughness, normal and metal, and emission. */
export function probeSurface(view: View, thing: Thing, corners: usize, column: f32, row: f32): Quad {
  forgetTriangle();
  traits.set(splat(column), splat(row), splat(0), splat(0));
  readSurface(view, thing, corners, traits, 1);
  color.w = here.roughness;
  normal.w = here.metal;
  traits.setXyz(color.lane(0), normal.lane(0), emission.lane(0));
  return traits;
}
