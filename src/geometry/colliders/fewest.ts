// An import was not built from simple shapes, and to follow it as closely as an archetype would take dozens.
import type { Scratch } from '../../kernels/scratch.js';
import type { PosedShape } from '../../model/model.js';
import { type Bounds, boundsOf } from '../measure.js';
import type { Mesh } from '../mesh.js';
import { tightBox, volumeOf } from './boxes.js';
import { cellSizeFor, Field } from './field.js';
import { affordHulls, coarsen, type FitOptions, fitByParts, poseShapes, refine } from './fit.js';
import { Gauge, type Tolerance } from './gauge.js';
import { areInSight, dropDetails } from './merge.js';
import { findOpenings, type Openings } from './openings.js';
import { errorOf, type Fitting, fitPiece, type Piece } from './pieces.js';
import { joinSoups, type Soup, soupOf } from './soup.js';

export interface FewestOptions extends FitOptions {
  /** Metres. Every tolerance is a share of this: the whole asset's diagonal, or less for a closer fit. */
  readonly size: number;
}

/** Shares of the size. */
const CELL = 0.022;
const CLOSE: Tolerance = { mean: 0.022, deepest: 0.05, reach: 0.03 };
/** Only for boxes and capsules: a loose one looks placed, where a loose hull looks crumpled. */
const LOOSE: Tolerance = { mean: 0.06, deepest: 0.16, reach: 0.04 };
const COARSE_ERROR = 0.006;
/** The cell in which openings are looked for. */
const FINE_CELL = 0.01;
/** A body under this share of the size is no room. */
const ROOM_SHARE = 0.4;
/** The size is at most this many times the narrowest opening's clearance in a room, and twice that elsewhere. */
const CLEARANCES = 13;
/** The share of the area that may lie out of every shape's reach. */
const DETAIL_SHARE = 0.06;
/** Joining tries every pair, so a mesh that is no room is cut into no more than this. */
const MOST_PIECES = 24;

function openingsOf(soup: Soup, bounds: Bounds, scratch: Scratch): Openings {
  const mark = scratch.mark();
  const cell = cellSizeFor(bounds, FINE_CELL * bounds.diagonal);
  const openings = findOpenings(new Field(soup, bounds, cell, scratch), tightBox(soup, cell), scratch);
  scratch.release(mark);
  return openings;
}

/** Joins the two pieces whose one box adds least air, again and again, for as long as one shape fits both. */
function joinCheapest(start: readonly Piece[], fitting: Fitting): Piece[] {
  const { gauge, scratch } = fitting;
  const { cell } = gauge.field;
  const pieces = new Set<Piece>();
  const pairs: { a: Piece; b: Piece; air: number }[] = [];
  const add = (a: Piece): void => {
    for (const b of pieces) {
      if (!areInSight(a.soup, b.soup, gauge)) continue;
      const mark = scratch.mark();
      const both = tightBox(joinSoups(a.soup, b.soup, scratch), cell);
      pairs.push({ a, b, air: volumeOf(both, cell) - volumeOf(a.bounds, cell) - volumeOf(b.bounds, cell) });
      scratch.release(mark);
    }
    pieces.add(a);
  };
  start.forEach(add);
  const cheapest = () => pairs.sort((first, second) => second.air - first.air).pop();
  for (let pair = cheapest(); pair; pair = cheapest()) {
    const { a, b } = pair;
    if (!(pieces.has(a) && pieces.has(b))) continue;
    const mark = scratch.mark();
    const joined = fitPiece(joinSoups(a.soup, b.soup, scratch), fitting);
    if (errorOf(joined) > 1) {
      scratch.release(mark);
      continue;
    }
    pieces.delete(a);
    pieces.delete(b);
    add(joined);
  }
  return [...pieces];
}

function plainer(piece: Piece, plain: Fitting): Piece {
  const other = piece.hull && fitPiece(piece.soup, plain);
  return other && errorOf(other) <= 1 ? other : piece;
}

/** The few shapes that a person would place on a mesh, in whatever units. Rooms, doorways and tunnels stay open. */
export function fitFewest(mesh: Mesh, options: FewestOptions, scratch: Scratch): PosedShape[] {
  const { maxShapes, hullTriangles, prefer } = options;
  const bounds = boundsOf(mesh.positions);
  if (mesh.indices.length === 0 || !(bounds.diagonal > 0)) return [];
  const mark = scratch.mark();
  const coarse = coarsen(mesh, COARSE_ERROR * Math.min(options.size, bounds.diagonal));
  const soup = soupOf(coarse, scratch);
  const { openings, isRoom } =
    maxShapes > 1 && bounds.diagonal > ROOM_SHARE * options.size
      ? openingsOf(soup, bounds, scratch)
      : { openings: [], isRoom: false };
  const wanted = Math.min(options.size, ...openings.map(({ clearance }) => (isRoom ? 1 : 2) * CLEARANCES * clearance));
  const field = new Field(soup, bounds, cellSizeFor(bounds, CELL * wanted), scratch);
  const size = field.cell / CELL;
  // Where a player walks, a loose shape is an unseen wall.
  const [close, loose] = [CLOSE, isRoom ? CLOSE : LOOSE].map(
    ({ mean, deepest, reach }): Fitting => ({
      gauge: new Gauge(field, { mean: mean * size, deepest: deepest * size, reach: reach * size }),
      hulls: prefer === 'hulls' ? 'always' : 'fallback',
      openings,
      scratch,
    }),
  );
  const plain: Fitting = { ...loose, hulls: 'never' };
  const { reach } = loose.gauge.tolerance;

  const whole = fitPiece(soup, close);
  const most = isRoom ? maxShapes : Math.min(maxShapes, MOST_PIECES);
  let pieces = errorOf(whole) <= 1 ? [whole] : joinCheapest(fitByParts(coarse, whole, most, close), close);
  if (pieces.length > 1 && prefer !== 'hulls')
    pieces = joinCheapest(
      pieces.map((piece) => plainer(piece, plain)),
      plain,
    );
  pieces = dropDetails(pieces, openings.length ? 0 : DETAIL_SHARE * whole.area, reach);
  pieces = affordHulls(pieces, hullTriangles, reach);
  if (pieces.some((piece) => errorOf(piece) > 1)) pieces = refine(pieces, most, plain);
  const shapes = poseShapes(pieces, hullTriangles, close);
  scratch.release(mark);
  return shapes;
}
