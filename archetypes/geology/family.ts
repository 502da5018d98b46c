// What all geology shares. Everything is planned one unit long, and scaled to its size when it is emitted.
import {
  type Block,
  type ExposedPoint,
  noise,
  smoothstep,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { planeThrough } from './polytope.js';

/** How far a solid is bedded into the ground. */
export const BEDDED = 0.02;
export const GROUND = planeThrough([0, -BEDDED, 0], [0, -1, 0], true);

/** Degrees. Fracture faces meet at shallow angles, and must not shade into one another. */
export const CREASE = 40;

const BUDGETS = {
  small: [4000, 1200, 250, 80],
  medium: [9000, 3000, 600, 120],
  large: [18000, 7000, 1200, 250],
} as const;

/** The source has this many times LOD0's triangles. The rest of its relief goes into the normal map. */
export const SOURCE_SHARE = 1.1;

export const budgetsFor = (size: number): (typeof BUDGETS)[keyof typeof BUDGETS] =>
  size < 1 ? BUDGETS.small : size < 4 ? BUDGETS.medium : BUDGETS.large;

/** In metres, for a rock of this size. */
export const centresOf = (blocks: readonly Block[], size: number): Vec3[] =>
  blocks.map(({ points }) => vec.scale(points.reduce(vec.add), size / points.length));

export interface Weathering {
  readonly seed: number;
  /** The size of nicks and scars: 1 on a boulder, and less on a cliff. */
  readonly scale: number;
  /** How deeply edges are nicked, and faces scarred. */
  readonly nicks: number;
  readonly scars: number;
  /** Scars are this many times longer across `axis` than along it. */
  readonly axis: Vec3;
  readonly flattening: number;
}

/** Noise comes last: it nicks the edges and scars the faces that planes have made. Red marks the nicks. */
export function erode(point: ExposedPoint, { seed, scale, nicks, scars, axis, flattening }: Weathering): void {
  const level = (point.x * axis[0] + point.y * axis[1] + point.z * axis[2]) * (flattening - 1);
  const x = (point.x + axis[0] * level) / scale;
  const y = (point.y + axis[1] * level) / scale;
  const z = (point.z + axis[2] * level) / scale;
  const fine = noise(x * 15, y * 15, z * 15, seed);
  const broad = noise(x * 5, y * 5, z * 5, seed + 1);
  const small = noise(x * 37, y * 37, z * 37, seed + 5);
  const nick = Math.max(0, point.ridge) * (0.3 + 0.8 * smoothstep(-0.3, 0.6, fine + 0.5 * broad + 0.5 * small));
  // A scar has a sharp rim and a flat floor, with smaller scars in it.
  const scar =
    smoothstep(0.08, 0.16, broad + 0.3 * fine) +
    0.55 * smoothstep(-0.05, 0.12, fine + 0.35 * small) -
    0.7 +
    0.2 * small;
  const depth = (nicks * nick + scars * scar) * scale * smoothstep(-BEDDED, 0, point.y);
  point.x -= point.nx * depth;
  point.y -= point.ny * depth;
  point.z -= point.nz * depth;
  point.red = 0.7 * nick;
}

/** Bends the whole by up to `amount`, so that no bed or joint is ruled straight. The ground stays flat. */
export function bend(vertex: Vertex, amount: number, seed: number): void {
  const x = vertex.x * 3.1;
  const y = vertex.y * 3.1;
  const z = vertex.z * 3.1;
  vertex.x += amount * noise(x, y, z, seed + 2);
  vertex.z += amount * noise(x, y, z, seed + 3);
  vertex.y += amount * noise(x, y, z, seed + 4) * smoothstep(-BEDDED, 0.12, vertex.y);
}
