// The rock that things grow on: worn planes round a centre. It is a formula, so growth can follow it exactly.
import {
  hypot,
  type Kit,
  noise,
  power,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { inMetres, type Stance } from './family.js';
import { patch, withNormals } from './patch.js';

export interface Boulder {
  /** On the ground. */
  readonly centre: Vec3;
  readonly radii: Vec3;
  /** Each plane's normal over its distance, on the unit ball. */
  readonly planes: readonly Vec3[];
  readonly seed: number;
}

/** Higher makes sharper edges. */
const SHARPNESS = 8;
/** Rounding its edges takes this much off it, which is given back. */
const WORN = 0.045;
/** How far it is sunk, as a share of its height. */
const BEDDING = 0.06;
/** The sand that has drifted against it: how far up it lies, where 1 is the top, and how much it widens the foot. */
const DRIFT = 0.2;
const FLARE = 0.12;

export function planBoulder(centre: Vec3, radii: Vec3, stream: Stream): Boulder {
  const belt = (count: number, rise: number): Vec3[] => {
    const start = stream.between(0, TAU);
    return times(count, (plane) => {
      const [angle, near] = [rise + stream.between(-0.15, 0.15), stream.between(0.95, 1.15)];
      const bearing = start + (TAU * (plane + stream.between(-0.25, 0.25))) / count;
      return vec.polar(bearing, near * Math.cos(angle), near * Math.sin(angle));
    });
  };
  const planes = [...belt(6, 0.16), ...belt(5, 0.7), ...belt(1, 1.45)];
  return { centre, radii, planes, seed: stream.integer(0, 9999) };
}

/** For a point from the centre: how many times as far out it lies as the surface does. */
function gauge({ radii, planes, seed }: Boulder, dx: number, dy: number, dz: number): number {
  const x = dx / radii[0];
  const y = dy / radii[1];
  const z = dz / radii[2];
  let sum = 0;
  for (const plane of planes) sum += power(plane[0] * x + plane[1] * y + plane[2] * z, SHARPNESS);
  const per = 2.3 / Math.sqrt(x * x + y * y + z * z + 1e-12);
  return power(sum, 1 / SHARPNESS) * (1 - WORN + 0.09 * noise(x * per, y * per, z * per, seed));
}

const sunkCentre = ({ centre, radii }: Boulder): Vec3 => [centre[0], -BEDDING * radii[1], centre[2]];

/** The point of the surface that lies this way from the centre. */
export function onBoulder(boulder: Boulder, way: Vec3): Vec3 {
  return vec.along(sunkCentre(boulder), way, 1 / gauge(boulder, ...way));
}

/** About how far outside it a point lies. */
export function distanceTo(boulder: Boulder, [x, y, z]: Vec3): number {
  const centre = sunkCentre(boulder);
  const [dx, dy, dz] = [x - centre[0], Math.max(0, y - centre[1]), z - centre[2]];
  const out = gauge(boulder, dx, dy, dz);
  return (0.85 * (out - 1) * hypot(dx, dy, dz)) / out;
}

/** Adds the stones under a plant or a colony, unless it has no base. */
export function addRock(kit: Kit, stance: Stance, ...boulders: readonly Boulder[]): void {
  if (stance.base === 'none') return;
  const [sides, rows] = kit.byTier([6, 2], [14, 4], [2 * kit.count(7, 14), kit.count(3, 6)]);
  const stones = boulders.map((boulder) => boulderShape(kit, boulder, sides, rows));
  kit.part('rock', inMetres(kit.group(...stones), stance).surface('rock'));
}

/** Puts a vertex on a boulder: s runs round it, and t from the ground to the top. */
export function placeOnBoulder(vertex: Vertex, boulder: Boulder, s: number, t: number, fullness = 1): void {
  const { centre, radii } = boulder;
  const bearing = -TAU * ((s % 1) + 0.25);
  const out = t >= 1 ? 0 : Math.cos((t * TAU) / 4);
  const x = radii[0] * out * Math.cos(bearing);
  const y = radii[1] * Math.sin((t * TAU) / 4);
  const z = radii[2] * out * Math.sin(bearing);
  const scale = fullness / gauge(boulder, x, y, z);
  const spread = scale * (1 + FLARE * smoothstep(DRIFT, 0, t));
  vertex.x = centre[0] + x * spread;
  vertex.y = y * scale - BEDDING * radii[1];
  vertex.z = centre[2] + z * spread;
  // Seen from above and pressed flat, so that there is no pole.
  const run = (1 - Math.min(1, t)) * (0.8 * radii[0] + 0.6 * radii[1]);
  vertex.u = run * Math.cos(bearing);
  vertex.v = -run * Math.sin(bearing);
}

/** Flat faces lie inside the true surface, so few of them are pushed out to keep its mass. */
export const fullnessFor = (sides: number, rows: number): number => 1 + 2.4 / (sides * sides) + 0.18 / (rows * rows);

/** `rows` run from the ground to the top. */
export function boulderShape(kit: Kit, boulder: Boulder, sides: number, rows: number): Shape {
  const { centre } = boulder;
  const fullness = fullnessFor(sides, rows);
  const wall = withNormals((vertex) => {
    placeOnBoulder(vertex, boulder, vertex.s, vertex.t, fullness);
    vertex.growth = Math.max(0, 1 - vertex.t / (2 * DRIFT));
  });
  const bottom = (vertex: Vertex): void => {
    const onRim = vertex.t;
    vertex.t = 0;
    wall(vertex);
    if (!onRim) [vertex.x, vertex.z] = [centre[0], centre[2]];
    vertex.u = vertex.x - centre[0];
    vertex.v = vertex.z - centre[2];
    vertex.extra.fill(0);
  };
  const rings = shares(rows).map((t) => [t, t > 0.7 && rows > 3 ? 2 : 1] as const);
  return kit.weld(patch(kit, sides, rings, wall), kit.grid({ columns: sides, rows: 1, point: bottom }));
}
