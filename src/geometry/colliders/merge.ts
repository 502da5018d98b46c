import { vec3 } from 'gl-matrix';
import { centreOf, sizeOf } from './boxes.js';
import type { Gauge } from './gauge.js';
import { errorOf, type Fitting, fitPiece, isCovered, type Piece } from './pieces.js';
import { AREA, IS_CUT, joinSoups, SOUP_STRIDE, type Soup } from './soup.js';

/** Corners of each piece between which lines are probed before a merge is tried. */
const SIGHT_CORNERS = 10;
/** Saving one shape is not worth the whole tolerance, unless the pieces had used it already. */
const MERGE_ERROR = 0.75;
/** A piece longer than this many reaches is a strip, not a detail. Its cut triangles may lie bare by only a crack. */
const STRIP_REACHES = 4;
const CRACK_REACHES = 0.15;

/** For each piece, those that it could not be joined to, so that a second pass does not try them again. */
export type Refusals = Map<Piece, Set<Piece>>;

/** Joins pieces, nearest first, wherever one shape fits both. They need not touch: shapes may overlap. */
export function mergePieces(start: readonly Piece[], fitting: Fitting, refusals: Refusals): Piece[] {
  const waiting = start.toSorted((a, b) => a.area - b.area);
  const done: Piece[] = [];
  for (let piece = waiting.pop(); piece; piece = waiting.pop()) {
    const centre = centreOf(piece.bounds);
    const distanceTo = (other: Piece): number => vec3.distance(centre, centreOf(other.bounds));
    let merged: Piece | undefined;
    const refused = refusals.get(piece) ?? new Set();
    refusals.set(piece, refused);
    for (const other of done.toSorted((a, b) => distanceTo(a) - distanceTo(b))) {
      merged = refused.has(other) ? undefined : tryMerge(piece, other, fitting);
      if (!merged) {
        refused.add(other);
        continue;
      }
      done.splice(done.indexOf(other), 1);
      break;
    }
    if (merged) waiting.push(merged);
    else done.push(piece);
  }
  return done;
}

function tryMerge(a: Piece, b: Piece, fitting: Fitting): Piece | undefined {
  if (Math.max(errorOf(a), errorOf(b)) > 1 || !areInSight(a.soup, b.soup, fitting.gauge)) return undefined;
  const { scratch } = fitting;
  const mark = scratch.mark();
  // Two primitives that fit are cheaper to collide with than one hull.
  const merged = fitPiece(
    joinSoups(a.soup, b.soup, scratch),
    a.hull || b.hull ? fitting : { ...fitting, hulls: 'never' },
  );
  if (errorOf(merged) <= Math.max(MERGE_ERROR, errorOf(a), errorOf(b))) return merged;
  scratch.release(mark);
  return undefined;
}

export function areInSight(a: Soup, b: Soup, gauge: Gauge): boolean {
  const cornerOf = (soup: Soup, n: number): number =>
    Math.floor((n * soup.length) / SOUP_STRIDE / SIGHT_CORNERS) * SOUP_STRIDE + (n % 3) * 3;
  gauge.reset();
  for (let i = 0; i < SIGHT_CORNERS && !gauge.isTooDeep; i++) {
    for (let j = 0; j < SIGHT_CORNERS; j++) gauge.probeBetween(a, cornerOf(a, i), b, cornerOf(b, j));
  }
  return !gauge.isTooDeep;
}

/** Drops, smallest first, the pieces that add nothing but detail, leaving at most `spareArea` out of the others' reach. */
export function dropDetails(start: readonly Piece[], spareArea: number, reach: number): Piece[] {
  let kept = start.toSorted((a, b) => b.area - a.area);
  let spare = spareArea;
  for (const piece of kept.slice(1).reverse()) {
    const others = kept.filter((other) => other !== piece);
    const allowed = Math.min(spare, spareArea / 4);
    const isStrip = Math.max(...sizeOf(piece.bounds)) > STRIP_REACHES * reach;
    const cutReach = isStrip ? CRACK_REACHES * reach : reach;
    let bare = 0;
    for (let triangle = 0; triangle * SOUP_STRIDE < piece.soup.length && bare <= allowed; triangle++) {
      const at = triangle * SOUP_STRIDE;
      if (!isCovered(piece.soup, triangle, others, piece.soup[at + IS_CUT] ? cutReach : reach))
        bare += piece.soup[at + AREA];
    }
    if (bare > allowed) continue;
    kept = others;
    spare -= bare;
  }
  return kept;
}
