import type { Scratch } from '../../kernels/scratch.js';
import { type Box, isBoxy, sizeOf, tightBox } from './boxes.js';
import type { Gauge } from './gauge.js';
import { fitHull, type HullFit, mayBeConvex, measureHullGap, outlineOf, pointsFor } from './hulls.js';
import { findCrowded, type Opening } from './openings.js';
import { findPinch, MAX_PINCH } from './passages.js';
import { fitPrimitive, MIN_THICKNESS, measureGap, type PrimitiveFit } from './primitives.js';
import { areaOf, SOUP_STRIDE, type Soup } from './soup.js';

/** Where a piece gets a hull: nowhere, where only a hull fits, or wherever it has any thickness. */
export type HullUse = 'never' | 'fallback' | 'always';

export interface Fitting {
  readonly gauge: Gauge;
  readonly hulls: HullUse;
  readonly scratch: Scratch;
  /** Where given, these are the passages that no shape may crowd. */
  readonly openings?: readonly Opening[];
}

/** Part of the surface, and the one shape that stands for it: its hull if it has one, else its primitive. */
export interface Piece extends PrimitiveFit {
  readonly soup: Soup;
  readonly area: number;
  readonly bounds: Box;
  readonly hull?: HullFit;
}

/** Until spare triangles are shared out, a hull may fall short of its piece by this share of the reach. */
export const HULL_SHORTFALL = 0.5;

export const errorOf = (piece: Piece): number => (piece.hull ?? piece).error;

/** Just out of tolerance: a pinched passage is mended once the grosser faults have been. */
const PINCH_ERROR = 1.01;

export function fitPiece(soup: Soup, fitting: Fitting): Piece {
  const piece = chooseShape(soup, fitting);
  const { field, tolerance } = fitting.gauge;
  if (errorOf(piece) > 1) return piece;
  const { hull, primitive } = piece;
  const measure = (point: Float64Array): void => (hull ? measureHullGap(hull, point) : measureGap(primitive, point));
  const mayPinch = tolerance.deepest > MAX_PINCH && fitting.hulls !== 'always';
  const pinch = fitting.openings ? findCrowded(fitting.openings, measure) : mayPinch && findPinch(soup, field, measure);
  return pinch ? { ...piece, hull: undefined, error: Math.max(piece.error, PINCH_ERROR), deepest: pinch } : piece;
}

function chooseShape(soup: Soup, { gauge, hulls, scratch }: Fitting): Piece {
  const bounds = tightBox(soup, gauge.field.cell);
  const piece = { soup, area: areaOf(soup), bounds, ...fitPrimitive(soup, bounds, gauge) };
  if (hulls === 'never' || (hulls === 'fallback' && (piece.error <= 1 || isBoxy(soup, bounds.frame)))) return piece;
  if (Math.min(...sizeOf(bounds)) < MIN_THICKNESS * gauge.field.cell) return piece;

  const outline = outlineOf(soup, bounds, scratch);
  const count = pointsFor(outline, HULL_SHORTFALL * gauge.tolerance.reach);
  if (hulls === 'fallback' && !mayBeConvex(outline, count, gauge)) return piece;
  const hull = fitHull(outline, count, gauge, scratch);
  return hull && (hulls === 'always' || hull.error <= 1) ? { ...piece, hull } : piece;
}

const probe = new Float64Array(4);

/** Whether a triangle lies within `reach` of any one piece's shape. */
export function isCovered(soup: Soup, triangle: number, pieces: readonly Piece[], reach: number): boolean {
  const first = triangle * SOUP_STRIDE;
  for (let n = 0; n < pieces.length; n++) {
    const { hull, primitive } = pieces[n];
    let corner = first;
    for (; corner < first + 9; corner += 3) {
      for (let k = 0; k < 3; k++) probe[k] = soup[corner + k];
      // A hull's face planes understate the distance beside its edges, so the box round it has a say too.
      measureGap(primitive, probe);
      if (hull && probe[3] <= 2 * reach) measureHullGap(hull, probe);
      if (probe[3] > reach) break;
    }
    if (corner === first + 9) return true;
  }
  return false;
}
