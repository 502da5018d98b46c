// What hangs in the water, laid over a shaded view: the glow round each lamp, plumes of smoke, and motes.
import { seenBy } from '../draw/raster';
import { View } from '../draw/records';
import { Quad } from '../quad';
import {
  add,
  dot,
  eased,
  least,
  lerp,
  most,
  mul,
  normalize,
  plus,
  ramp,
  scale,
  splat,
  sub,
  total,
  w,
  x,
  y,
  z,
} from '../simd';
import { noiseAt, passedOver, throughWater } from './medium';
import { LAMP, Water } from './records';

/** Of a lamp's colour, for each metre of its reach: what a ray through its middle gathers. */
const SCATTER: f32 = 0.004;
/** Times the radius of its mouth: how tall a plume is, and how far up it the heat glows. */
const PLUME_HEIGHT: f32 = 42;
const EMBER_HEIGHT: f32 = 12;
/** Metres of radius for each metre that it rises. */
const PLUME_SPREAD: f32 = 0.23;
const MOTE_METRES: f32 = 0.0035;
/** Metres of the lens's radius: a near mote is out of focus, and spread thin over a disc. */
const APERTURE: f32 = 0.016;

/** The first column and row, then the last, that a ball may cover. */
function boundsOf(view: View, centre: v128, radius: f32): v128 {
  const seen = seenBy(view, centre);
  const last = f32x4(<f32>view.width - 1, <f32>view.height - 1, <f32>view.width - 1, <f32>view.height - 1);
  if (z(seen) < -radius) return f32x4(1, 1, 0, 0);
  if (z(seen) < 1.1 * radius) return mul(last, f32x4(0, 0, 1, 1));
  const sides = add(v128.shuffle<f32>(seen, seen, 0, 1, 0, 1), scale(f32x4(-1, -1, 1, 1), radius / view.pixelMetres));
  const near = scale(sides, 1 / (z(seen) - radius));
  const far = scale(sides, 1 / (z(seen) + radius));
  const widest = add(v128.shuffle<f32>(least(near, far), most(near, far), 0, 1, 6, 7), scale(last, 0.5));
  return v128.shuffle<f32>(most(splat(0), f32x4.floor(widest)), least(last, f32x4.ceil(widest)), 0, 1, 6, 7);
}

/** Its length is the metres along it for each metre of depth. */
function rayAt(water: Water, column: i32, row: i32): v128 {
  const across = (<f32>column + 0.5 - 0.5 * <f32>water.view.width) * water.view.pixelMetres;
  const down = (<f32>row + 0.5 - 0.5 * <f32>water.view.height) * water.view.pixelMetres;
  return sub(sub(scale(water.right, across), scale(water.up, down)), water.back);
}

/** The share of a pixel's samples that lie further off than this. */
function shareBehind(view: View, at: i32, depth: f32): f32 {
  return 0.25 * <f32>popcnt(i32x4.bitmask(f32x4.gt(v128.load(view.depths + at), splat(depth))));
}

/** From -1 to 1: an S that stands in for the arctangent in the integral of a lamp's light along a ray, which ends at `chord`. */
function gathered(along: v128, chord: f32): v128 {
  const within = most(splat(-chord), least(splat(chord), along));
  return f32x4.div(within, add(splat(1), f32x4.abs(within)));
}

function addGlow(water: Water, lamp: v128, color: v128): void {
  const view = water.view;
  const offset = sub(lamp, view.eye);
  const reach = w(lamp);
  const light = scale(
    mul(color, passedOver(water.absorption, splat(sqrt<f32>(dot(offset, offset))))),
    w(color) * SCATTER * reach,
  );
  const bounds = boundsOf(view, lamp, reach);
  for (let row = <i32>y(bounds); row <= <i32>w(bounds); row++) {
    for (let column = <i32>x(bounds); column <= <i32>z(bounds); column++) {
      const ray = rayAt(water, column, row);
      const length = sqrt<f32>(dot(ray, ray));
      const nearest = dot(offset, ray) / length;
      const share = (dot(offset, offset) - nearest * nearest) / (reach * reach);
      if (share >= 1) continue;
      const at = (row * view.width + column) << 4;
      const beyond = sub(scale(least(splat(1e3), v128.load(view.depths + at)), length), splat(nearest));
      const chord: f32 = 5 * sqrt<f32>(1 - share);
      const ahead = add(gathered(scale(beyond, 5 / reach), chord), gathered(splat((5 * nearest) / reach), chord));
      const crossed: f32 = 0.125 * total(ahead);
      const amount = (crossed * (1 - share) * (1 - share)) / (1 + 30 * share);
      v128.store(water.radiances + at, add(v128.load(water.radiances + at), scale(light, amount)));
    }
  }
}

export function addGlows(water: Water): void {
  for (let at = water.lamps; at < water.lamps + water.lampCount * LAMP; at += LAMP)
    if (load<f32>(at, 28) > 0) addGlow(water, v128.load(at), v128.load(at, 16));
}

function octave(across: v128, up: v128, frequency: f32, seed: i32): v128 {
  return f32x4.abs(noiseAt(scale(across, frequency), scale(up, frequency), seed));
}

function billowsAt(across: v128, up: v128, seed: i32): v128 {
  const large = add(octave(across, up, 1, seed), scale(octave(across, up, 2.3, seed + 1), 0.5));
  return plus(add(large, scale(octave(across, up, 5.1, seed + 2), 0.25)), -0.5);
}

const way = changetype<Quad>(memory.data(64, 16));
const shown = changetype<Quad>(memory.data(64, 16));

/** Smoke over a mouth of this radius, on an upright sheet that faces the eye. Draw the furthest first. */
export function addPlume(water: Water, px: f32, py: f32, pz: f32, mouth: f32, seed: i32): void {
  const view = water.view;
  const offset = sub(f32x4(px, py, pz, 0), view.eye);
  const facing = normalize(mul(offset, f32x4(1, 0, 1, 0)));
  // No two are alike: one is a thin pale wisp, and the next a thick black column.
  const traits = ramp(-0.6, 0.6, noiseAt(plus(f32x4(0.5, 3.5, 7.5, 11.5), 1.3 * px), splat(1.3 * pz), 2));
  const height = PLUME_HEIGHT * mouth * (0.7 + 0.5 * x(traits));
  const spread = PLUME_SPREAD * (0.65 + 0.7 * y(traits));
  const paleness: f32 = 0.3 + 0.55 * z(traits);
  const lean: f32 = 0.1 + 0.3 * w(traits);
  const bounds = boundsOf(view, f32x4(px, py + 0.6 * height, pz, 0), 0.8 * height);
  for (let row = <i32>y(bounds); row <= <i32>w(bounds); row++) {
    for (let column = <i32>x(bounds); column <= <i32>z(bounds); column++) {
      const ray = rayAt(water, column, row);
      const depth = dot(offset, facing) / dot(ray, facing);
      const up = depth * y(ray) - y(offset);
      if (!(depth > 0 && up > 0 && up < height)) continue;
      const radius = mouth + spread * up;
      const aside = depth * (x(ray) * z(facing) - z(ray) * x(facing)) - (lean * up * up) / height;
      const at = (row * view.width + column) << 4;
      if (abs(aside) > 1.7 * radius) continue;
      // Billows grow as they rise.
      const across = aside / radius;
      const climb: f32 = (0.85 / spread) * Mathf.log(radius / mouth);
      const billows = billowsAt(splat(1.05 * across), f32x4(climb, climb - 0.22, 0, 0), seed);
      const billow = x(billows);
      const solid = eased(1.15, 0.35, abs(across) - 0.8 * billow) * eased(height, 0.3 * height, up);
      const cover: f32 = 0.9 * solid * shareBehind(view, at, depth - 0.5 * radius);
      if (cover === 0) continue;
      const underside = eased(-0.7, 0.8, billow - y(billows));
      // Anything brighter or yellower would read as flame.
      const ember = scale(
        f32x4(0.24, 0.055, 0.02, 0),
        eased(EMBER_HEIGHT * mouth, -4 * mouth, up) * (0.15 + underside),
      );
      const lit = scale(
        add(water.above, scale(water.sun, 0.5)),
        paleness * (0.1 + (1 - underside) * (0.65 + 1.1 * billow)),
      );
      shown.spread(add(lerp(lit, splat(y(lit)), 0.4), ember));
      way.spread(normalize(ray));
      throughWater(shown, way, splat(depth * sqrt<f32>(dot(ray, ray))));
      v128.store(water.radiances + at, lerp(v128.load(water.radiances + at), shown.lane(0), cover));
    }
  }
}

/** A speck of marine snow, in the light of the lamps. One that is smaller than a pixel is fainter. */
export function addMote(water: Water, px: f32, py: f32, pz: f32, size: f32): void {
  const view = water.view;
  const position = f32x4(px, py, pz, 0);
  const seen = seenBy(view, position);
  // Any nearer, its disc would be large enough to pass for a moon.
  if (z(seen) < 1.2) return;
  let light = scale(add(water.above, water.sun), 0.3);
  for (let at = water.lamps; at < water.lamps + water.lampCount * LAMP; at += LAMP) {
    const toLamp = sub(v128.load(at), position);
    const share = dot(toLamp, toLamp) / (load<f32>(at, 12) * load<f32>(at, 12));
    if (share < 1) light = add(light, scale(v128.load(at, 16), (0.4 * (1 - share)) / (1 + 12 * share)));
  }
  light = mul(light, f32x4(0.55, 0.9, 0.85, 0));
  const real = (size * MOTE_METRES) / (z(seen) * view.pixelMetres);
  const radius = real + 1 + APERTURE / (z(seen) * view.pixelMetres);
  const faintness = min<f32>(0.4, (2.2 * real * real) / (radius * radius));
  const across = x(seen) / z(seen) + 0.5 * <f32>view.width - 0.5;
  const down = y(seen) / z(seen) + 0.5 * <f32>view.height - 0.5;
  for (let row = max(0, <i32>(down - radius)); row <= min(view.height - 1, <i32>(down + radius)); row++) {
    for (let column = max(0, <i32>(across - radius)); column <= min(view.width - 1, <i32>(across + radius)); column++) {
      const gap = f32x4(<f32>column - across, <f32>row - down, 0, 0);
      const at = (row * view.width + column) << 4;
      const cover = eased(radius * radius, 0, dot(gap, gap)) * faintness * shareBehind(view, at, z(seen));
      v128.store(water.radiances + at, add(v128.load(water.radiances + at), scale(light, cover)));
    }
  }
}
