// The rock that things grow on: worn and cracked planes round a centre. It is a formula, so growth can follow it exactly.
import {
  hypot,
  mix,
  noise,
  power,
  type Stream,
  smoothstep,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';

export interface Boulder {
  /** On the ground. */
  readonly centre: Vec3;
  readonly radii: Vec3;
  /** Each plane's normal over its distance, on the unit ball. */
  readonly planes: readonly Vec3[];
  readonly seed: number;
  /** How deep its cracks and steps are, from 0 on a worn one to 1. */
  readonly crags: number;
}

/** Higher makes sharper edges. */
const SHARPNESS = 16;
/** As shares of its height: how far it is sunk, and how high its widest part lies. Below that it is undercut. */
const BEDDING = 0.1;
const WAIST = 0.26;
/** Radians under the waist at which it enters the ground. */
const UNDERCUT = 0.45;

export function planBoulder(centre: Vec3, radii: Vec3, stream: Stream): Boulder {
  const belt = (count: number, rise: number, nearest: number): Vec3[] => {
    const start = stream.between(0, TAU);
    return times(count, (plane) => {
      const [angle, near] = [rise + stream.between(-0.22, 0.22), nearest * stream.between(0.85, 1)];
      const bearing = start + (TAU * (plane + stream.between(-0.2, 0.2))) / count;
      return vec.polar(bearing, near * Math.cos(angle), near * Math.sin(angle));
    });
  };
  const planes = [...belt(5, 0.05, 1.08), ...belt(6, 0.5, 1.1), ...belt(1, 1.4, 1.1)];
  return { centre, radii, planes, seed: stream.integer(0, 9999), crags: 1 };
}

/** A boulder, and then the lesser stones that lean on its foot. The largest of those has this `radius`. */
export function withRubble(boulder: Boulder, count: number, radius: number, stream: Stream): Boulder[] {
  const start = stream.between(0, TAU);
  const rubble = times(count, (at) => {
    const girth = radius * mix(1, 0.4, at / count);
    const [x, , z] = onBoulder(boulder, vec.polar(start + 2.4 * at + stream.between(-0.3, 0.3), 1));
    return planBoulder([x, 0, z], [girth, girth * stream.between(0.75, 1.05), 0.85 * girth], stream);
  });
  return [boulder, ...rubble];
}

/** For a point from the centre: how many times as far out it lies as the surface does. */
function gauge({ radii, planes, seed, crags }: Boulder, dx: number, dy: number, dz: number): number {
  const x = dx / radii[0];
  const y = dy / ((1 - WAIST) * radii[1]);
  const z = dz / radii[2];
  let sum = 0;
  for (const plane of planes) sum += power(plane[0] * x + plane[1] * y + plane[2] * z, SHARPNESS);
  const per = 1 / Math.sqrt(x * x + y * y + z * z + 1e-12);
  // One block stands proud of the next, along a crack.
  const block = noise(1.5 * x * per, 2.1 * y * per, 1.5 * z * per, seed);
  const knobs = noise(4.5 * x * per, 4.5 * y * per, 4.5 * z * per, seed + 3);
  const cracks = 0.09 * smoothstep(-0.1, 0.1, block) + 0.07 * smoothstep(0.16, 0, Math.abs(block));
  return power(sum, 1 / SHARPNESS) * (0.93 + mix(0.06, cracks, crags) + 0.05 * knobs);
}

const heartOf = ({ centre, radii }: Boulder): Vec3 => [centre[0], WAIST * radii[1], centre[2]];

/** The point of the surface that lies this way from the centre. */
export function onBoulder(boulder: Boulder, way: Vec3): Vec3 {
  return vec.along(heartOf(boulder), way, 1 / gauge(boulder, ...way));
}

/** About how far outside it a point lies. */
export function distanceTo(boulder: Boulder, [x, y, z]: Vec3): number {
  const centre = heartOf(boulder);
  const [dx, dy, dz] = [x - centre[0], Math.max(0, y - centre[1]), z - centre[2]];
  const [far, widest] = [hypot(dx, dy, dz), Math.max(boulder.radii[0], boulder.radii[1], boulder.radii[2])];
  if (far > 2.2 * widest) return far - widest;
  const out = gauge(boulder, dx, dy, dz);
  return (0.85 * (out - 1) * far) / out;
}

/** Puts a vertex on a boulder: s runs round it, and t from the ground to the top. */
export function placeOnBoulder(vertex: Vertex, boulder: Boulder, s: number, t: number, fullness = 1): void {
  const { centre, radii } = boulder;
  const bearing = -TAU * ((s % 1) + 0.25);
  const rise = mix(-UNDERCUT, TAU / 4, t);
  const out = t >= 1 ? 0 : Math.cos(rise);
  const x = radii[0] * out * Math.cos(bearing);
  const y = radii[1] * (1 - WAIST) * Math.sin(rise);
  const z = radii[2] * out * Math.sin(bearing);
  const scale = fullness / gauge(boulder, x, y, z);
  vertex.x = centre[0] + x * scale;
  vertex.y = t > 0 ? Math.max(y * scale + WAIST * radii[1], (t - BEDDING) * 0.5 * radii[1]) : -BEDDING * radii[1];
  vertex.z = centre[2] + z * scale;
  // Seen from above and pressed flat, so that there is no pole.
  const run = (1 - Math.min(1, t)) * (0.9 * radii[0] + 0.8 * radii[1]);
  vertex.u = run * Math.cos(bearing);
  vertex.v = -run * Math.sin(bearing);
}

/** Flat faces lie inside the true surface, so few of them are pushed out to keep its mass. */
export const fullnessFor = (sides: number, rows: number): number => 1 + 2.4 / (sides * sides) + 0.18 / (rows * rows);
