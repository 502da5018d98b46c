// A hall's deck and walls as boxes, and all that is over its eaves as one hull.

import { type Collider, collider, times } from '../../../../src/authoring/index.js';
import { BOTH_SIDES } from '../../forms.js';
import { boxIn, facetBox } from '../colliders.js';
import { type Frame, frameAt, pointIn } from '../frames.js';
import { CEILING, FACET, FLOOR, HALF_WIDTH } from '../section.js';
import {
  ATTIC,
  BELLY,
  CORNERS,
  EAVES,
  EIGHTHS,
  type Hall,
  INNER,
  OUTER,
  REACH,
  sideAt,
  TO_CORNER,
  WELL,
} from './form.js';
import { LANTERN_WALL } from './hull.js';

const SIDE = sideAt(OUTER);

/** Between two values each of y and z. */
const block = (frame: Frame, x: number, width: number, [low, high]: number[], [near, far]: number[]): Collider =>
  boxIn(frame, [x, (low + high) / 2, (near + far) / 2], [width, high - low, far - near]);

const doorway = (frame: Frame): Collider[] => [
  ...BOTH_SIDES.map((side) =>
    block(frame, (side * (HALF_WIDTH + SIDE / 2)) / 2, SIDE / 2 - HALF_WIDTH, [FLOOR, EAVES], [INNER, REACH]),
  ),
  ...[FACET.lowerRight, FACET.lowerLeft].map((facet) => facetBox(frame, facet, INNER, REACH)),
  block(frame, 0, 2 * HALF_WIDTH, [CEILING, EAVES], [INNER, REACH]),
];

function roof({ top }: Hall): Collider {
  const rings = [
    [OUTER, EAVES],
    [ATTIC[1][0], ATTIC[1][1] + 0.1],
    [0.8, top + LANTERN_WALL - 0.15],
  ];
  const points = rings.flatMap(([radius, y]) => CORNERS.map((corner) => pointIn(corner, [0, y, radius * TO_CORNER])));
  const sides = times(16, (at) => {
    const next = at - (at % 8) + ((at + 1) % 8);
    return [at, next, next + 8, at, next + 8, at + 8];
  });
  const ends = times(6, (at) => [0, at + 2, at + 1, 16, at + 17, at + 18]);
  return collider.convex(points, [...sides, ...ends].flat());
}

export function hallColliders(hall: Hall): Collider[] {
  const { ports, glazed, hasWell } = hall;
  const reachOf = (turn: number): number => (ports.some((port) => port.turn === turn) ? REACH : OUTER);
  const deck = (hasWell ? EIGHTHS : EIGHTHS.slice(0, 4)).map((frame) =>
    block(frame, 0, SIDE, [BELLY, FLOOR], [hasWell ? WELL : -reachOf(frame.turn + 180), reachOf(frame.turn)]),
  );
  return [
    ...deck,
    ...glazed.map((frame) => block(frame, 0, SIDE, [FLOOR, EAVES], [INNER, OUTER])),
    ...ports.flatMap(({ turn }) => doorway(frameAt(0, turn))),
    roof(hall),
  ];
}
