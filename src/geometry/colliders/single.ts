// One shape of a given kind for a whole mesh: what an author's name asks for, or a bone's capsule.

import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import { NO_ROTATION, ORIGIN, type PosedShape, type Vec3 } from '../../model/model.js';
import { boundsOf } from '../measure.js';
import type { Mesh } from '../mesh.js';
import {
  type Box,
  boxOn,
  centreOf,
  type Frame,
  facesFrame,
  frameFrom,
  isBoxy,
  perAxis,
  principalFrame,
  sizeOf,
  volumeOf,
  WORLD,
} from './boxes.js';
import { convexHull, outlineOf, pointsOf } from './hulls.js';
import { gapsTo, type Primitive, posePrimitive, SPHERE_SHARE } from './primitives.js';
import { AREA, areaOf, NORMAL, SOUP_STRIDE, type Soup, soupOf } from './soup.js';

/** Of the longest side: how thick a sheet's box is. */
const SHEET = 0.005;
/** A limb whose thin side is under this share of its middle one is a wing or a fin, and gets a box. */
const FLATNESS = 0.3;
/** The share of its radius by which a limb's capsule runs on past each end, so that neighbours meet at a joint. */
const LIMB_OVERLAP = 0.2;
/** A tube reaches 1.41 standard deviations across, and 1.73 along. */
const DEVIATIONS = [1.5, 1.8, 1.5];
/** The length of a patch's mean normal. */
const PATCH_FACING = 0.3;

/** Of boxes that are alike but for rounding, the one on the world's axes. */
function leastBox(soup: Soup): Box {
  const boxes = [WORLD, facesFrame(soup), principalFrame(soup)].map((frame) => boxOn(frame, soup));
  const padding = SHEET * Math.max(...sizeOf(boxes[0]));
  return boxes.reduce((best, box) => (volumeOf(box, padding) < 0.999 * volumeOf(best, padding) ? box : best));
}

function asPrimitive(box: Box): Primitive {
  const size = sizeOf(box);
  const half = perAxis((axis) => (size[axis] > 1e-5 * Math.max(...size) ? size[axis] : SHEET * Math.max(...size)) / 2);
  return { frame: box.frame, centre: centreOf(box), half, radius: 0 };
}

/** With the longest side along Y. */
function lengthwise({ frame, ...box }: Box): Frame {
  const size = sizeOf({ frame, ...box });
  const long = size.indexOf(Math.max(...size));
  return [frame[(long + 2) % 3], frame[long], frame[(long + 1) % 3]];
}

/** Along the box's Y. */
function capsuleIn(box: Box, radius: number, overlap: number): Primitive {
  const straight = sizeOf(box)[1] / 2 - (1 - overlap) * radius;
  return { ...asPrimitive(box), half: [0, 2 * straight < SPHERE_SHARE * radius ? 0 : straight, 0], radius };
}

export const boxRound = (mesh: Mesh, scratch: Scratch): PosedShape =>
  posePrimitive(asPrimitive(leastBox(soupOf(mesh, scratch))));

export function sphereRound({ positions }: Mesh): PosedShape {
  const { min, max, longestSide } = boundsOf(positions);
  const translation = perAxis((axis) => (min[axis] + max[axis]) / 2);
  return { translation, rotation: NO_ROTATION, shape: { type: 'sphere', radius: longestSide / 2 } };
}

export function capsuleRound(mesh: Mesh, scratch: Scratch): PosedShape {
  const soup = soupOf(mesh, scratch);
  const box = boxOn(lengthwise(boxOn(principalFrame(soup), soup)), soup);
  const [width, , depth] = sizeOf(box);
  return posePrimitive(capsuleIn(box, Math.max(width, depth) / 2, 0));
}

function hullOf(points: Float32Array): PosedShape | undefined {
  const shape = convexHull(pointsOf(points), 1e-5 * boundsOf(points).diagonal);
  return shape && { translation: ORIGIN, rotation: NO_ROTATION, shape };
}

/** The exact hull where that has at most `triangles`, else that of its most telling points. A flat mesh gets a box. */
export function hullRound(mesh: Mesh, triangles: number, scratch: Scratch): PosedShape {
  const exact = hullOf(mesh.positions);
  if (exact?.shape.type === 'convex' && exact.shape.indices.length / 3 <= triangles) return exact;
  if (!exact || triangles < 12) return boxRound(mesh, scratch);
  const soup = soupOf(mesh, scratch);
  const { points, shortfalls } = outlineOf(soup, leastBox(soup), scratch);
  const count = Math.min(shortfalls.length - 1, (triangles + 4) >> 1);
  return hullOf(points.subarray(0, count * 3)) ?? boxRound(mesh, scratch);
}

/** Skin on one side of a body, such as a shoulder's, is flat too. A fin has two sides. */
function isPatch(soup: Soup): boolean {
  const facing = new Float64Array(3);
  for (let at = 0; at < soup.length; at += SOUP_STRIDE)
    for (let k = 0; k < 3; k++) facing[k] += soup[at + NORMAL + k] * soup[at + AREA];
  return vec3.length(facing) > PATCH_FACING * areaOf(soup);
}

/** The box without the ears and stray corners that hold little of the area. */
function bulkOf({ frame, low, high }: Box, soup: Soup): Box {
  const area = areaOf(soup);
  const ranges = frame.map(([x, y, z], axis) => {
    let sum = 0;
    let squares = 0;
    for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
      const a = soup[at] * x + soup[at + 1] * y + soup[at + 2] * z;
      const b = soup[at + 3] * x + soup[at + 4] * y + soup[at + 5] * z;
      const c = soup[at + 6] * x + soup[at + 7] * y + soup[at + 8] * z;
      sum += (soup[at + AREA] * (a + b + c)) / 3;
      squares += (soup[at + AREA] * (a * a + b * b + c * c + a * b + b * c + c * a)) / 6;
    }
    const mean = sum / area;
    const half = DEVIATIONS[axis] * Math.sqrt(Math.max(0, squares / area - mean * mean));
    return [Math.max(low[axis], mean - half), Math.min(high[axis], mean + half)];
  });
  return { frame, low: perAxis((axis) => ranges[axis][0]), high: perAxis((axis) => ranges[axis][1]) };
}

/** The capsule for what one bone moves: along the bone, which points in one of the `ways`, unless the flesh lies otherwise. */
export function limbShape(mesh: Mesh, ways: readonly Vec3[], scratch: Scratch): PosedShape {
  const soup = soupOf(mesh, scratch);
  const box = leastBox(soup);
  const [thin, middle] = sizeOf(box).toSorted((a, b) => a - b);
  const isFin = thin < FLATNESS * middle && !isPatch(soup);
  if (isFin || isBoxy(soup, box.frame)) return posePrimitive(asPrimitive(box));
  const own = lengthwise(boxOn(principalFrame(soup), soup));
  const alongBone = ways.map((way): Frame => {
    const [y, z, x] = frameFrom(way, own[0]);
    return [x, y, z];
  });
  const capsules = [...alongBone, own, lengthwise(box)].map((frame) => {
    const round = bulkOf(boxOn(frame, soup), soup);
    const [width, , depth] = sizeOf(round);
    const capsule = capsuleIn(round, (width + depth) / 4, LIMB_OVERLAP);
    return { capsule, gap: gapsTo(capsule, soup).mean };
  });
  return posePrimitive(capsules.reduce((best, other) => (other.gap < 0.9 * best.gap ? other : best)).capsule);
}
