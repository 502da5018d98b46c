// What a fragment is made of, as our shaders would find it: from maps or from layers, and with its detail.
import { MAX_SLOPE, MIN_AMBIENT, THICKNESS_SHADE } from '../../../shader/constants';
import { FINEST_OCTAVE, OCTAVES, SHARPNESS } from '../../shared';
import { shadeFragment } from '../fragments';
import { albedo, bentNormal, enterTriangle, finish, glow, occlusion, readPoint, stepsOver } from '../pbr';
import { AUTHORED, COORDINATES, CORNER, interpolate, NORMAL, POSITION, Shading, TRIANGLE } from '../records';
import { add, cross, dot, most, normalize, scale, splat, sub, w, x, y, z } from '../simd';
import { detailGradient, detailRoughness, detailTone, readDetail } from './detail';
import { enterThing, findEdges, finishOf, isFront, project, turned, weightsAt } from './raster';
import { EXTRA, Finish, Thing, View } from './records';

/** In the world. Normals are on the side that is seen. */
@unmanaged
export class Point {
  position!: v128;
  faceNormal!: v128;
  smoothNormal!: v128;
  normal!: v128;
  /** With alpha. */
  color!: v128;
  emission!: v128;
  masks!: v128;
  /** Both sets. */
  coordinates!: v128;
  roughness: f32 = 0;
  metal: f32 = 0;
  transmission: f32 = 0;
  clearcoat: f32 = 0;
  occlusion: f32 = 0;
  translucency: f32 = 0;
}

export const here = changetype<Point>(memory.data(160, 16));

/** The triangle's mips are chosen again once a pixel's side has changed by this share. */
const MIP_SLACK: f32 = 0.1;

// The triangle in hand, and the pixel's side for which its mips were chosen.
let lastThing: usize = 0;
let lastCorners: usize = 0;
let mipMetres: f32 = 0;
let faceNormal = splat(0);
// The fragment in hand.
let second: f32 = 0;
let third: f32 = 0;
let local = splat(0);
let plain = splat(0);

function masksAt(extras: usize): v128 {
  const first = v128.load(extras);
  const toSecond = scale(sub(v128.load(extras, EXTRA), first), second);
  return add(first, add(toSecond, scale(sub(v128.load(extras, 2 * EXTRA), first), third)));
}

/** The nearest power of two, as its exponent. */
export function octaveOf(value: f32): i32 {
  return ((reinterpret<i32>(value * <f32>Math.SQRT2) >> 23) & 255) - 127;
}

/** Returns how steeply the layers rise, along the surface. */
function readLayers(own: Finish, corners: usize, extras: usize, metres: f32): v128 {
  const octave = max(0, min(OCTAVES - 1, octaveOf(<f32>FINEST_OCTAVE * metres)));
  const shading = changetype<Shading>(load<usize>(own.shadings + (octave << 2)));
  memory.copy(shading.corners, corners, TRIANGLE);
  for (let corner = 0, at = shading.corners; corner < 3; corner++, at += CORNER) {
    store<f32>(at, load<f32>(at, COORDINATES + 8), POSITION + 12);
    store<f32>(at, load<f32>(at, COORDINATES + 12), NORMAL + 12);
    store<u64>(at, load<u64>(extras + corner * EXTRA, 16), COORDINATES + 8);
    v128.store(at, v128.load(extras + corner * EXTRA), AUTHORED);
  }
  const steps = stepsOver(corners, metres);
  shadeFragment(changetype<usize>(shading), second, third, x(steps), z(steps), w(steps));
  const look = v128.load(shading.results);
  const light = v128.load(shading.results, 16);
  const rest = v128.load(shading.results, 32);
  here.color = f32x4.replace_lane(look, 3, 1);
  here.emission = scale(light, own.brightness);
  here.roughness = w(look);
  here.metal = w(light);
  here.occlusion = <f32>MIN_AMBIENT + <f32>(1 - MIN_AMBIENT) * z(rest);
  here.translucency = w(rest);
  const edgeA = sub(v128.load(corners, CORNER), v128.load(corners));
  const edgeB = sub(v128.load(corners, 2 * CORNER), v128.load(corners));
  // As `mkEmboss` in src/shader/pattern.ts.
  const along = scale(edgeA, x(steps));
  const across = cross(add(scale(edgeA, z(steps)), scale(edgeB, w(steps))), plain);
  const area = dot(along, across);
  const slope = add(scale(across, x(rest)), scale(cross(plain, along), y(rest)));
  return scale(slope, copysign<f32>(1 / (abs(area) + 1e-20), area));
}

function readMaps(own: Finish, corners: usize, metres: f32): void {
  if (abs(metres - mipMetres) > MIP_SLACK * metres) {
    enterTriangle(corners, own.pbr, stepsOver(corners, metres));
    mipMetres = metres;
  }
  readPoint(second, third);
  here.color = albedo;
  here.emission = glow;
  here.roughness = x(finish);
  here.metal = y(finish);
  here.occlusion = own.hasOcclusion ? occlusion : z(here.masks);
  here.translucency = own.translucency;
}

function inWorld(thing: Thing, way: v128): v128 {
  return scale(normalize(turned(thing.x, thing.y, thing.z, way)), isFront ? 1 : -1);
}

function extrasOf(thing: Thing, corners: usize): usize {
  return thing.extras + ((corners - thing.corners) / CORNER) * EXTRA;
}

/** Call it before a view's fragments are read, since drawing takes another triangle in hand. */
export function forgetTriangle(): void {
  lastThing = 0;
}

/** Fills the position, normals, masks and coordinates of `here`, for a place that is measured from the middle of the view. */
export function readShape(view: View, thing: Thing, corners: usize, column: f32, row: f32): void {
  if (changetype<usize>(thing) !== lastThing) {
    enterThing(view, thing);
    lastThing = changetype<usize>(thing);
    lastCorners = 0;
  }
  if (corners !== lastCorners) {
    project(corners);
    findEdges();
    const start = v128.load(corners);
    const across = cross(sub(v128.load(corners, CORNER), start), sub(v128.load(corners, 2 * CORNER), start));
    faceNormal = inWorld(thing, scale(across, 1e6));
    lastCorners = corners;
    mipMetres = 0;
  }
  const weights = weightsAt(column, row);
  second = x(weights);
  third = y(weights);
  local = interpolate(corners, POSITION, second, third);
  plain = normalize(interpolate(corners, NORMAL, second, third));
  here.position = add(turned(thing.x, thing.y, thing.z, local), thing.offset);
  here.faceNormal = faceNormal;
  here.smoothNormal = inWorld(thing, plain);
  here.normal = here.smoothNormal;
  here.masks = masksAt(extrasOf(thing, corners));
  here.coordinates = interpolate(corners, COORDINATES, second, third);
}

/** Fills all of `here`, and returns it. */
export function readSurface(view: View, thing: Thing, corners: usize, column: f32, row: f32): Point {
  readShape(view, thing, corners, column, row);
  const own = finishOf(thing, corners);
  const toEye = sub(view.eye, here.position);
  const distance = sqrt<f32>(dot(toEye, toEye));
  // The mean of a slanted pixel's two sides, which is about what anisotropic filtering keeps.
  const slant = sqrt<f32>(max<f32>(0.08, abs(dot(toEye, here.faceNormal)) / distance));
  const metres = (<f32>SHARPNESS * view.pixelMetres * distance) / (slant * thing.scale);
  let gradient = splat(0);
  if (own.shadings) gradient = readLayers(own, corners, extrasOf(thing, corners), metres);
  else readMaps(own, corners, metres);
  if (own.detail.mips && readDetail(own.detail, local, plain, metres)) {
    gradient = add(gradient, detailGradient);
    here.color = f32x4.replace_lane(scale(here.color, detailTone), 3, w(here.color));
    here.roughness = min<f32>(1, here.roughness + detailRoughness);
  }
  gradient = sub(gradient, scale(plain, dot(gradient, plain)));
  gradient = scale(gradient, 1 / max<f32>(1, sqrt<f32>(dot(gradient, gradient)) / <f32>MAX_SLOPE));
  here.normal = inWorld(thing, sub(own.shadings ? plain : bentNormal, gradient));
  here.color = most(here.color, splat(0));
  here.transmission = z(own.pbr.finish);
  here.clearcoat = w(own.pbr.finish);
  here.translucency *= 1 - <f32>THICKNESS_SHADE * own.hasThickness * w(here.masks);
  return here;
}
