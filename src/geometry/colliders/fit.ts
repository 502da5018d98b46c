import type { Scratch } from '../../kernels/scratch.js';
import type { PosedShape } from '../../model/model.js';
import { libraries } from '../libraries.js';
import { type Bounds, boundsOf } from '../measure.js';
import { type Mesh, meshWith, triangleCountOf } from '../mesh.js';
import { findPieces } from '../topology.js';
import type { Allowance } from './allowance.js';
import { cellSizeFor, Field } from './field.js';
import { Gauge } from './gauge.js';
import { fitHull, type HullFit, pointsFor, poseHull, trianglesFor } from './hulls.js';
import { dropDetails, mergePieces, type Refusals } from './merge.js';
import { errorOf, type Fitting, fitPiece, HULL_SHORTFALL, isCovered, type Piece } from './pieces.js';
import { posePrimitive } from './primitives.js';
import { AREA, areaOf, SOUP_STRIDE, type Soup, selectSoup, soupOf } from './soup.js';
import { splitPieces } from './split.js';

export interface FitOptions extends Allowance {
  readonly prefer: 'primitives' | 'hulls';
}

/** Tolerances as shares of the diagonal. */
const SHARES = { cell: 0.021, mean: 0.019, deepest: 0.042, reach: 0.026 };
/** On a large structure they stop growing at these metres, so that whatever a player fits through stays open. */
const METRES = { cell: 0.15, mean: 0.18, deepest: 0.28, reach: 0.2 };

/** Shapes are fitted to a copy of about this many triangles, where that stays within a share of the reach. */
const COARSE_TRIANGLES = 500;
const COARSE_ERROR = 0.2;
/** A connected part with this share of the area is fitted by itself first. */
const MAJOR_SHARE = 0.015;
/** The share of the area that may lie out of every shape's reach. */
const DETAIL_SHARE = 0.012;

/**
 * Few boxes, capsules, spheres and hulls that cover a mesh and keep its openings open. The mesh is cut until a shape fits
 * each piece, and pieces are then joined wherever a shape fits both.
 */
export function fitColliders(mesh: Mesh, options: FitOptions, scratch: Scratch): PosedShape[] {
  const bounds = boundsOf(mesh.positions);
  if (mesh.indices.length === 0 || options.maxShapes < 1 || !(bounds.diagonal > 0)) return [];
  const mark = scratch.mark();
  const { cell, ...tolerance } = tolerancesFor(bounds, options);
  const coarse = coarsen(mesh, COARSE_ERROR * tolerance.reach);
  const soup = soupOf(coarse, scratch);
  const gauge = new Gauge(new Field(soup, bounds, cell, scratch), tolerance);
  const fitting: Fitting = { gauge, scratch, hulls: options.prefer === 'hulls' ? 'always' : 'fallback' };

  const whole = fitPiece(soup, fitting);
  let pieces = errorOf(whole) <= 1 ? [whole] : fitByParts(coarse, whole, options.maxShapes, fitting);
  pieces = dropDetails(pieces, DETAIL_SHARE * whole.area, tolerance.reach);
  pieces = affordHulls(pieces, options.hullTriangles, tolerance.reach);
  if (pieces.some((piece) => errorOf(piece) > 1)) {
    pieces = dropDetails(refine(pieces, options.maxShapes, { ...fitting, hulls: 'never' }), 0, tolerance.reach);
  }
  const shapes = poseShapes(pieces, options.hullTriangles, fitting);
  scratch.release(mark);
  return shapes;
}

function tolerancesFor(bounds: Bounds, { prefer }: FitOptions): typeof SHARES {
  const wanted = (key: keyof typeof SHARES): number =>
    Math.min(SHARES[key] * bounds.diagonal, prefer === 'hulls' ? Infinity : METRES[key]);
  const cell = cellSizeFor(bounds, wanted('cell'));
  // Nothing finer than the field's cells can be asked for.
  const scale = cell / wanted('cell');
  return { cell, mean: wanted('mean') * scale, deepest: wanted('deepest') * scale, reach: wanted('reach') * scale };
}

export function coarsen(mesh: Mesh, error: number): Mesh {
  if (triangleCountOf(mesh) <= COARSE_TRIANGLES) return mesh;
  const { simplify } = libraries().meshopt.MeshoptSimplifier;
  const [indices] = simplify(mesh.indices, mesh.positions, 3, COARSE_TRIANGLES * 3, error, ['ErrorAbsolute']);
  return indices.length > 0 ? meshWith(mesh, { indices }) : mesh;
}

export function refine(pieces: readonly Piece[], most: number, fitting: Fitting): Piece[] {
  const refusals: Refusals = new Map();
  const merged = mergePieces(splitPieces(pieces, most, fitting), fitting, refusals);
  const canGoOn = merged.length < most && merged.some((piece) => errorOf(piece) > 1);
  return canGoOn ? mergePieces(splitPieces(merged, most, fitting), fitting, refusals) : merged;
}

/** Fits the large connected parts, which are natural pieces, and then whatever of the small ones they leave bare. */
export function fitByParts(mesh: Mesh, whole: Piece, most: number, fitting: Fitting): Piece[] {
  const { scratch, gauge } = fitting;
  const { soup } = whole;
  const { pieceOfTriangle: parts, pieceCount } = findPieces(mesh, scratch);
  const areas = scratch.f64(pieceCount);
  for (let triangle = 0; triangle < parts.length; triangle++) {
    areas[parts[triangle]] += soup[triangle * SOUP_STRIDE + AREA];
  }
  const majors: Soup[] = [];
  const isMajor = (part: number): boolean => areas[part] > MAJOR_SHARE * whole.area;
  for (let part = 0; part < pieceCount; part++) if (isMajor(part)) majors.push(selectSoup(soup, parts, part, scratch));
  const share = majors.reduce((sum, major) => sum + areaOf(major), 0) / whole.area;
  const room = Math.min(most - 1, Math.floor(most * share));
  if (pieceCount === 1 || share < 0.5 || majors.length > room) return refine([whole], most, fitting);

  const fitted = refine(
    majors.map((major) => fitPiece(major, fitting)),
    room,
    fitting,
  );
  const isBare = scratch.u32(parts.length);
  for (let triangle = 0; triangle < parts.length; triangle++) {
    if (!isMajor(parts[triangle]) && !isCovered(soup, triangle, fitted, gauge.tolerance.reach)) isBare[triangle] = 1;
  }
  const rest = selectSoup(soup, isBare, 1, scratch);
  if (areaOf(rest) <= (DETAIL_SHARE / 2) * whole.area) return fitted;
  return refine([...fitted, fitPiece(rest, fitting)], most, fitting);
}

const trianglesOf = ({ outline }: HullFit, shortfall: number): number => trianglesFor(pointsFor(outline, shortfall));

/** Keeps the hulls that do most good for their triangles, while the allowance lasts. The rest fall back on primitives. */
export function affordHulls(pieces: readonly Piece[], allowance: number, reach: number): Piece[] {
  const costOf = ({ hull }: Piece): number => (hull ? trianglesOf(hull, reach) : 0);
  const worthOf = (piece: Piece): number => (piece.error * Math.sqrt(piece.area)) / (costOf(piece) || 1);
  let left = allowance;
  return pieces
    .toSorted((a, b) => worthOf(b) - worthOf(a))
    .map((piece) => {
      if (costOf(piece) > left) return { ...piece, hull: undefined };
      left -= costOf(piece);
      return piece;
    });
}

/** Largest first, with every hull as close to its piece as the allowance lets them all be. */
export function poseShapes(pieces: readonly Piece[], allowance: number, { gauge, scratch }: Fitting): PosedShape[] {
  const { reach } = gauge.tolerance;
  const hulls = pieces.flatMap(({ hull }) => hull ?? []);
  let shortfall = (HULL_SHORTFALL * reach) / 2;
  while (shortfall < reach && hulls.reduce((sum, hull) => sum + trianglesOf(hull, shortfall), 0) > allowance) {
    shortfall = Math.min(reach, shortfall * 1.1);
  }
  return pieces
    .toSorted((a, b) => b.area - a.area)
    .map(({ hull, primitive }) => {
      const final = hull && fitHull(hull.outline, pointsFor(hull.outline, shortfall), gauge, scratch);
      return final ? poseHull(final) : posePrimitive(primitive);
    });
}
