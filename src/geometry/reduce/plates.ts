import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { type Mesh, NONE, selectTriangles, triangleOf } from '../mesh.js';
import { findPieces, findTwins } from '../topology.js';

/** A plate is at least this many times as wide as it is thick. */
const SLENDER = 20;
/** Of a plate's two sides, the one that faces more this way is kept: the top, or else the front. */
const SHOWN = [0.01, 1, 0.1];

export interface Flattened {
  readonly mesh: Mesh;
  readonly plates: number;
  /** Shares of the area: in those plates, and in solids that are as thin but not flat. */
  readonly plateShare: number;
  readonly otherShare: number;
}

/** Makes a sheet of each closed, flat piece that is thinner than `thickness`: one side stays, and the rest goes. */
export function flattenPlates(mesh: Mesh, thickness: number, scratch: Scratch): Flattened {
  const { positions, indices } = mesh;
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  const faces = facePlanes(mesh, scratch);
  const twins = findTwins(mesh, scratch);
  /** How far a corner lies along a triangle's normal. */
  const along = (triangle: number, corner: number): number =>
    faces[triangle * 4] * positions[indices[corner] * 3] +
    faces[triangle * 4 + 1] * positions[indices[corner] * 3 + 1] +
    faces[triangle * 4 + 2] * positions[indices[corner] * 3 + 2];
  const facing = (triangle: number, way: ArrayLike<number>, at = 0): number =>
    faces[triangle * 4] * way[at] + faces[triangle * 4 + 1] * way[at + 1] + faces[triangle * 4 + 2] * way[at + 2];

  const [areas, volumes, depths] = [0, 1, 2].map(() => scratch.f64(pieceCount));
  const largest = scratch.i32(pieceCount).fill(NONE);
  for (let triangle = 0; triangle < pieceOfTriangle.length; triangle++) {
    const piece = pieceOfTriangle[triangle];
    const area = faces[triangle * 4 + 3];
    areas[piece] += area;
    volumes[piece] += (area * along(triangle, triangle * 3)) / 3;
    if (largest[piece] === NONE || area > faces[largest[piece] * 4 + 3]) largest[piece] = triangle;
  }
  for (let corner = 0; corner < indices.length; corner++) {
    const piece = pieceOfTriangle[triangleOf(corner)];
    const base = largest[piece];
    depths[piece] = Math.max(depths[piece], Math.abs(along(base, corner) - along(base, base * 3)));
    // An open piece has no thickness, and fails every comparison below.
    if (twins[corner] === NONE) volumes[piece] = Number.NaN;
  }

  const isPlate = scratch.u8(pieceCount);
  const found = { plates: 0, plateShare: 0, otherShare: 0 };
  const whole = areas.reduce((sum, area) => sum + area, 0);
  for (let piece = 0; piece < pieceCount; piece++) {
    if (!(2 * Math.abs(volumes[piece]) < thickness * areas[piece])) continue;
    isPlate[piece] = Number(depths[piece] < Math.min(thickness, Math.sqrt(areas[piece] / 2) / SLENDER));
    found.plates += isPlate[piece];
    found[isPlate[piece] ? 'plateShare' : 'otherShare'] += areas[piece] / whole;
  }
  if (found.plates === 0) return { mesh, ...found };
  const keep = scratch.u8(pieceOfTriangle.length).fill(1);
  for (let triangle = 0; triangle < keep.length; triangle++) {
    const piece = pieceOfTriangle[triangle];
    if (!isPlate[piece]) continue;
    const side = facing(largest[piece], SHOWN) < 0 ? -1 : 1;
    keep[triangle] = Number(side * facing(triangle, faces, largest[piece] * 4) > 0.5);
  }
  return { mesh: selectTriangles(mesh, keep, scratch), ...found };
}
