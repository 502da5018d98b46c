import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../model/model.js';
import { centreOf, perAxis, tightBox, volumeOf } from './boxes.js';
import { errorOf, type Fitting, fitPiece, type Piece } from './pieces.js';
import { AREA, areaOf, clipSoup, NORMAL, type Plane, SOUP_STRIDE, type Soup } from './soup.js';

/**
 * No single cut makes the boxes round a window or a tunnel smaller. Favouring the cut along its side means that the next
 * ones do, and leaves the opening exactly as wide as it is.
 */
const WALL_FAVOUR = 0.85;
/** A cut must leave this share of the area on each side. */
const LEAST_SHARE = 0.02;
/** In cells: a face this close to a cutting plane lies in it. */
const CUT_SLACK = 0.1;
const PARALLEL_COSINE = 0.9995;

/** Cuts the worst piece in two until all fit, or there are `most`. */
export function splitPieces(start: readonly Piece[], most: number, fitting: Fitting): Piece[] {
  const urgency = (piece: Piece): number => errorOf(piece) * Math.sqrt(piece.area);
  const done = start.filter((piece) => errorOf(piece) <= 1);
  const open = start.filter((piece) => errorOf(piece) > 1);
  while (open.length > 0 && done.length + open.length < most) {
    const [worst] = open.sort((a, b) => urgency(b) - urgency(a)).splice(0, 1);
    const plane = bestCut(worst, fitting);
    if (!plane) done.push(worst);
    for (const soup of plane ? halves(worst.soup, plane, fitting) : []) {
      const piece = fitPiece(soup, fitting);
      (errorOf(piece) <= 1 ? done : open).push(piece);
    }
  }
  return [...done, ...open];
}

function halves(soup: Soup, plane: Plane, { gauge, scratch }: Fitting): Soup[] {
  const opposite = { normal: perAxis((k) => -plane.normal[k]), offset: -plane.offset };
  return [plane, opposite].map((side) => clipSoup(soup, side, CUT_SLACK * gauge.field.cell, scratch));
}

const planeThrough = (point: Vec3, normal: Vec3): Plane => ({ normal, offset: vec3.dot(normal, point) });

/** The cut that leaves the smallest boxes: along the wall nearest to the worst gap, across there, or through the middle. */
function bestCut(piece: Piece, fitting: Fitting): Plane | undefined {
  const { field, tolerance } = fitting.gauge;
  const foot = field.footOf(piece.deepest);
  const wall = wallFacing(piece, foot, field.cell);
  const across = [centreOf(piece.bounds), foot].flatMap((point) =>
    piece.bounds.frame.map((axis) => snapToFace(planeThrough(point, axis), piece.soup, tolerance.deepest)),
  );
  let best: Plane | undefined;
  let least = Infinity;
  for (const plane of wall ? [wall, ...across] : across) {
    const mark = fitting.scratch.mark();
    const soups = halves(piece.soup, plane, fitting);
    if (soups.every((soup) => areaOf(soup) > LEAST_SHARE * piece.area)) {
      const volume = soups.reduce((sum, soup) => sum + volumeOf(tightBox(soup, field.cell), field.cell), 0);
      const score = plane === wall ? volume * WALL_FAVOUR : volume;
      if (score < least) [best, least] = [plane, score];
    }
    fitting.scratch.release(mark);
  }
  return best;
}

/** Moves a plane to the largest parallel triangle within `range`. A cut just beside a face would leave a thin ledge. */
function snapToFace({ normal, offset }: Plane, soup: Soup, range: number): Plane {
  let snapped = offset;
  let largest = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    let cosine = 0;
    let height = 0;
    for (let k = 0; k < 3; k++) {
      cosine += normal[k] * soup[at + NORMAL + k];
      height += normal[k] * soup[at + k];
    }
    if (Math.abs(cosine) < PARALLEL_COSINE || Math.abs(height - offset) > range || soup[at + AREA] <= largest) continue;
    largest = soup[at + AREA];
    snapped = height;
  }
  return { normal, offset: snapped };
}

/** The plane of the largest triangle that passes by `foot` and faces the deepest point. */
function wallFacing({ soup, deepest }: Piece, foot: Vec3, cell: number): Plane | undefined {
  const depth = vec3.distance(deepest, foot);
  let wall = -1;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    let deepestHeight = 0;
    let footHeight = 0;
    for (let k = 0; k < 3; k++) {
      deepestHeight += (deepest[k] - soup[at + k]) * soup[at + NORMAL + k];
      footHeight += (foot[k] - soup[at + k]) * soup[at + NORMAL + k];
    }
    if (deepestHeight < 0.6 * depth || Math.abs(footHeight) > cell) continue;
    if (wall < 0 || soup[at + AREA] > soup[wall + AREA]) wall = at;
  }
  if (wall < 0) return undefined;
  return planeThrough(
    perAxis((k) => soup[wall + k]),
    perAxis((k) => soup[wall + NORMAL + k]),
  );
}
