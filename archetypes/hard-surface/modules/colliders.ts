// The boxes that stand for a module's walls and floor.
import { quat } from 'gl-matrix';
import { type Collider, radians, type Vec3 } from '../../../src/authoring/index.js';
import { boxCollider } from '../forms.js';
import { type Frame, pointIn } from './frames.js';
import { AXIS, bore, FACET, FLOOR, facetWidth, HALF_HEIGHT, onFacet, WALL } from './section.js';

export const KEEL = AXIS - HALF_HEIGHT - WALL;

/** `roll` is in degrees about the frame's Z. */
export function boxIn(frame: Frame, centre: Vec3, size: Vec3, roll = 0): Collider {
  const box = boxCollider(pointIn(frame, centre), size, frame.turn);
  const [x, y, z, w] = quat.rotateZ([0, 0, 0, 1], box.rotation, radians(roll));
  return { ...box, rotation: [x, y, z, w] };
}

/** One facet of the hull from one z to another. The keel's box reaches up to the floor. */
export function facetBox(frame: Frame, facet: number, from: number, to: number): Collider {
  const [middle, length] = [(from + to) / 2, to - from];
  if (facet === FACET.keel)
    return boxIn(frame, [0, (KEEL + FLOOR) / 2, middle], [2 * bore(0)[0][0], FLOOR - KEEL, length]);
  const { position } = onFacet(facet, WALL / 2, middle);
  return boxIn(frame, position, [facetWidth(facet, WALL), WALL, length], 45 * (facet + 1));
}

export const tubeBoxes = (frame: Frame, from: number, to: number): Collider[] =>
  Object.values(FACET).map((facet) => facetBox(frame, facet, from, to));

/** Closes the way, from one z to another. The walls stop what its corners leave. */
export const plugBox = (frame: Frame, from: number, to: number): Collider =>
  boxIn(frame, [0, AXIS + 0.05, (from + to) / 2], [1.9, 2.2, to - from]);
