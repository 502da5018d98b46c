// On a large structure the tolerance is a good part of a doorway's width, so doorways and windows get a finer test.
import type { Vec3 } from '../../model/model.js';
import type { Field } from './field.js';
import { AREA, NORMAL, SOUP_STRIDE, type Soup } from './soup.js';

/** Metres. A player fits through a gap between these widths, with little to spare. */
const NARROWEST = 0.6;
const WIDEST = 1.5;
/** A shape may stand this many metres off the side of such a gap... */
export const MAX_PINCH = 0.1;
/** ...or further, on less than these square metres of it. */
const PINCHED_AREA = 0.01;

const probe = new Float64Array(4);

/**
 * A point in a passage that a shape narrows, if there is one. `measureGap` reads a point from the first three
 * numbers, and writes how far outside the shape it is to the fourth.
 */
export function findPinch(soup: Soup, field: Field, measureGap: (probe: Float64Array) => void): Vec3 | undefined {
  if (2 * field.cell > NARROWEST) return undefined;
  let pinched = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    moveAhead(soup, at, MAX_PINCH);
    measureGap(probe);
    if (probe[3] > 0 || !facesPassage(soup, at, field)) continue;
    pinched += soup[at + AREA];
    if (pinched < PINCHED_AREA) continue;
    moveAhead(soup, at, NARROWEST / 2);
    return [probe[0], probe[1], probe[2]];
  }
  return undefined;
}

function moveAhead(soup: Soup, at: number, distance: number): void {
  for (let k = 0; k < 3; k++) {
    probe[k] = (soup[at + k] + soup[at + 3 + k] + soup[at + 6 + k]) / 3 + soup[at + NORMAL + k] * distance;
  }
}

function facesPassage(soup: Soup, at: number, field: Field): boolean {
  for (let ahead = NARROWEST / 2; ahead < WIDEST; ahead += field.cell) {
    moveAhead(soup, at, ahead);
    field.measure(probe);
    if (probe[3] === 0) return ahead > NARROWEST - field.cell;
  }
  return false;
}
