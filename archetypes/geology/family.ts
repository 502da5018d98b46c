// What all geology shares. Everything is planned one unit long, and scaled to its size when it is emitted.
import { type ExposedPoint, noise, smoothstep, type Vec3, type Vertex } from '../../src/authoring/index.js';
import { planeThrough } from './polytope.js';

/** How far a solid is bedded into the ground. */
export const BEDDED = 0.02;
export const GROUND = planeThrough([0, -BEDDED, 0], [0, -1, 0], true);

/** Degrees. Fracture faces meet at shallow angles, and must not shade into one another. */
export const CREASE = 24;

export const BUDGETS = {
  small: [4000, 1200, 250, 80],
  medium: [9000, 3000, 600, 120],
  large: [18000, 7000, 1200, 250],
} as const;

export const budgetsFor = (size: number): (typeof BUDGETS)[keyof typeof BUDGETS] =>
  size < 1 ? BUDGETS.small : size < 4 ? BUDGETS.medium : BUDGETS.large;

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
  const nick = Math.max(0, point.ridge) * smoothstep(-0.1, 0.6, fine + 0.5 * broad);
  // A scar has a sharp rim and a flat floor.
  const scar = smoothstep(0.08, 0.16, broad + 0.3 * fine) - 0.4 + 0.25 * fine;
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
