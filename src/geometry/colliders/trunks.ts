// A tree collides by its trunk, which is followed up from the ground until it forks or ends.
import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import type { PosedShape, Vec3 } from '../../model/model.js';
import { boundsOf } from '../measure.js';
import type { Mesh } from '../mesh.js';
import { boxOn, centreOf, frameFrom, perAxis, sizeOf, WORLD } from './boxes.js';
import { posePrimitive } from './primitives.js';
import { clipSoup, type Soup, soupOf } from './soup.js';

const SLICES = 24;
/** Roots may spread over this many of the lowest slices. */
const ROOT_SLICES = 2;
/** A slice this many times as wide as the narrowest below it holds branches. */
const FORK = 1.8;
/** A trunk is at least this many of its radii tall. */
const SLENDERNESS = 3;
/** Where the trunk goes on among its branches, this share of its height is stout enough to collide. */
const STOUT_SHARE = 0.7;

interface Slice {
  readonly centre: Vec3;
  readonly radius: number;
}

function sliceOf(soup: Soup, low: number, high: number, scratch: Scratch): Slice | undefined {
  const mark = scratch.mark();
  const below = clipSoup(soup, { normal: [0, 1, 0], offset: high }, 0, scratch);
  const between = clipSoup(below, { normal: [0, -1, 0], offset: -low }, 0, scratch);
  const box = between.length ? boxOn(WORLD, between) : undefined;
  scratch.release(mark);
  return box && { centre: centreOf(box), radius: (sizeOf(box)[0] + sizeOf(box)[2]) / 4 };
}

/** The height of the highest vertex within `reach` of a line, whose `lean` rises by 1. */
function highestNear({ positions }: Mesh, foot: Vec3, lean: Vec3, reach: number): number {
  let highest = foot[1];
  for (let at = 0; at < positions.length; at += 3) {
    const rise = positions[at + 1] - foot[1];
    const x = positions[at] - foot[0] - lean[0] * rise;
    const z = positions[at + 2] - foot[2] - lean[2] * rise;
    if (x * x + z * z < reach * reach) highest = Math.max(highest, positions[at + 1]);
  }
  return highest;
}

/** One capsule, from the ground into the crown. Undefined where the wood does not stand on one stem. */
export function fitTrunk(wood: Mesh, scratch: Scratch): PosedShape | undefined {
  const { min, max } = boundsOf(wood.positions);
  const soup = soupOf(wood, scratch);
  const step = (max[1] - min[1]) / SLICES;
  const stem: Slice[] = [];
  for (let at = ROOT_SLICES; at < SLICES; at++) {
    const slice = sliceOf(soup, min[1] + at * step, min[1] + (at + 1) * step, scratch);
    if (!slice || slice.radius > FORK * Math.min(...stem.map(({ radius }) => radius))) break;
    stem.push(slice);
  }
  if (stem.length < 2) return undefined;
  // The lower part is what a player meets.
  const { radius } = stem[stem.length >> 2];
  const [foot, top] = [stem[0].centre, stem[stem.length - 1].centre];
  const bare = top[1] + step / 2 - min[1];
  if (!(radius > 0) || bare < SLENDERNESS * radius) return undefined;
  const lean = perAxis((k) => (top[k] - foot[k]) / (top[1] - foot[1]));
  const height = Math.max(bare, STOUT_SHARE * (highestNear(wood, foot, lean, 2 * radius) - min[1]));
  const centre = perAxis((k) => foot[k] + lean[k] * (min[1] + height / 2 - foot[1]));
  const [y, z, x] = frameFrom(lean, [0, 0, 1]);
  return posePrimitive({ frame: [x, y, z], centre, half: [0, (height * vec3.length(lean) - radius) / 2, 0], radius });
}
