import { quat } from 'gl-matrix';
import { NO_ROTATION, type PosedShape, type Vec3 } from '../../model/model.js';
import { TAU } from '../scalar.js';
import { type Box, centreOf, type Frame, perAxis, sizeOf, toWorld, trimBox } from './boxes.js';
import type { Gauge } from './gauge.js';
import { AREA, SOUP_STRIDE, type Soup } from './soup.js';

/** The points within `radius` of a box. A plain box has no radius; a capsule's box is a line along Y. */
export interface Primitive {
  readonly frame: Frame;
  readonly centre: Vec3;
  readonly half: Vec3;
  readonly radius: number;
}

export interface PrimitiveFit {
  readonly primitive: Primitive;
  /** Up to 1 is within tolerance. */
  readonly error: number;
  /** Where the box round the piece lies furthest out in the air. */
  readonly deepest: Vec3;
}

/** A sheet's box is this many cells thick. */
export const MIN_THICKNESS = 0.2;
/** A capsule is tried where the two short sides of the box are this much alike. */
const ROUNDNESS = 0.7;
/** Trimming leaves a round thing about this share of its radius. */
const TRIMMED_RADIUS = 0.92;
/** A capsule whose straight part is under this share of its radius is a sphere. */
export const SPHERE_SHARE = 0.2;

export function fitPrimitive(soup: Soup, bounds: Box, gauge: Gauge): PrimitiveFit {
  const trimmed = trimBox(bounds, soup, gauge.tolerance.reach);
  const size = sizeOf(trimmed);
  const half = perAxis((axis) => Math.max(size[axis], MIN_THICKNESS * gauge.field.cell) / 2);
  const box = { frame: bounds.frame, centre: centreOf(trimmed), half, radius: 0 };
  probeBox(box, gauge);
  const boxFit = { primitive: box, error: gauge.error, deepest: gauge.deepestPoint };

  const capsule = capsuleIn(bounds, box);
  if (!capsule) return boxFit;
  probeCapsule(capsule, gauge);
  const { mean, furthest } = gapsTo(capsule, soup);
  const error = Math.max(gauge.error, furthest / gauge.tolerance.reach);
  // The field is too coarse to tell a thin pipe from a thin beam; the triangles can.
  const isBetter = Math.max(error, boxFit.error) <= 1 ? mean < gapsTo(box, soup).mean : error < boxFit.error;
  return isBetter ? { ...boxFit, primitive: capsule, error } : boxFit;
}

function capsuleIn(bounds: Box, { frame, centre, half }: Primitive): Primitive | undefined {
  const long = half.indexOf(Math.max(...half));
  const before = (long + 2) % 3;
  const after = (long + 1) % 3;
  if (Math.min(half[before], half[after]) < ROUNDNESS * Math.max(half[before], half[after])) return undefined;
  const size = sizeOf(bounds);
  const whole = perAxis((axis) => Math.min(size[axis] / 2, half[axis] / TRIMMED_RADIUS));
  const radius = (whole[before] + whole[after]) / 2;
  if (radius === 0) return undefined;
  const straight = whole[long] - radius;
  return {
    frame: long === 1 ? frame : [frame[before], frame[long], frame[after]],
    centre,
    half: [0, 2 * straight < SPHERE_SHARE * radius ? 0 : straight, 0],
    radius,
  };
}

function probeBox({ frame, centre, half }: Primitive, gauge: Gauge): void {
  gauge.reset();
  const sides = frame.map((direction, axis) => perAxis((k) => 2 * half[axis] * direction[k]));
  const corner = perAxis((k) => centre[k] - (sides[0][k] + sides[1][k] + sides[2][k]) / 2);
  for (let axis = 0; axis < 3; axis++) {
    const opposite = perAxis((k) => corner[k] + sides[axis][k]);
    gauge.probeFace(corner, sides[(axis + 1) % 3], sides[(axis + 2) % 3], false);
    gauge.probeFace(opposite, sides[(axis + 1) % 3], sides[(axis + 2) % 3], false);
  }
}

function probeCapsule({ frame, centre, half, radius }: Primitive, gauge: Gauge): void {
  gauge.reset();
  const halfProfile = half[1] + (radius * TAU) / 4;
  const rings = Math.ceil((2 * halfProfile) / gauge.spacing);
  const spokes = Math.max(4, Math.ceil((TAU * radius) / gauge.spacing));
  for (let spoke = 0; spoke < spokes; spoke++) {
    const outward = toWorld(frame, [Math.cos((TAU * spoke) / spokes), 0, Math.sin((TAU * spoke) / spokes)]);
    for (let ring = 0; ring <= rings; ring++) {
      const along = halfProfile * ((2 * ring) / rings - 1);
      const straight = Math.max(-half[1], Math.min(half[1], along));
      const out = radius * Math.cos((along - straight) / radius);
      const up = straight + radius * Math.sin((along - straight) / radius);
      for (let k = 0; k < 3; k++) gauge.point[k] = centre[k] + outward[k] * out + frame[1][k] * up;
      gauge.probe();
    }
  }
}

/** Reads a point from `probe[0..2]`, and writes to `probe[3]` how far outside the primitive it is: inside, negative. */
export function measureGap({ frame, centre, half, radius }: Primitive, probe: Float64Array): void {
  const x = probe[0] - centre[0];
  const y = probe[1] - centre[1];
  const z = probe[2] - centre[2];
  let outside = 0;
  let inside = -Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const way = frame[axis];
    const beyond = Math.abs(x * way[0] + y * way[1] + z * way[2]) - half[axis];
    if (beyond > 0) outside += beyond * beyond;
    if (beyond > inside) inside = beyond;
  }
  probe[3] = (outside > 0 ? Math.sqrt(outside) : inside) - radius;
}

const probe = new Float64Array(4);

/** The area-weighted sum of the triangles' distances from the skin, and how far the furthest corner sticks out. */
export function gapsTo(primitive: Primitive, soup: Soup): { mean: number; furthest: number } {
  let mean = 0;
  let furthest = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    for (let k = 0; k < 3; k++) probe[k] = (soup[at + k] + soup[at + 3 + k] + soup[at + 6 + k]) / 3;
    measureGap(primitive, probe);
    mean += Math.abs(probe[3]) * soup[at + AREA];
    for (let corner = at; primitive.radius > 0 && corner < at + 9; corner += 3) {
      for (let k = 0; k < 3; k++) probe[k] = soup[corner + k];
      measureGap(primitive, probe);
      furthest = Math.max(furthest, probe[3]);
    }
  }
  return { mean, furthest };
}

export function posePrimitive({ frame, centre: translation, half, radius }: Primitive): PosedShape {
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  quat.normalize(rotation, quat.fromMat3(rotation, Float64Array.from(frame.flat())));
  if (radius === 0) return { translation, rotation, shape: { type: 'box', size: perAxis((axis) => 2 * half[axis]) } };
  if (half[1] === 0) return { translation, rotation: NO_ROTATION, shape: { type: 'sphere', radius } };
  return { translation, rotation, shape: { type: 'capsule', radius, height: 2 * half[1] } };
}
