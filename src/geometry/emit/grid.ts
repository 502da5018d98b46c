import { BakeError } from '../../io/errors.js';
import { allocateMesh, type Mesh, selectTriangles, TAG_STRIDE } from '../mesh.js';
import { type Aperture, planAperture } from './aperture.js';
import { joinMeshes } from './combine.js';
import { createLattice, type EmitContext, type Lattice, measureLattice, stitchLattice, type Vec2 } from './lattice.js';
import { Vertex } from './vertex.js';

export interface GridOptions {
  readonly columns: number;
  readonly rows: number;
  /** Joins the last column to the first, as on a tube. */
  readonly wrap?: boolean;
  /** Keeps the edges between quads sharp where they turn enough. By default the sheet is one smooth surface. */
  readonly faceted?: boolean;
  /** Cuts each quad along its shorter diagonal, so that a skewed one folds less. By default all are cut alike. */
  readonly shortDiagonals?: boolean;
  /** Openings, each an outline of (s, t) whose points become vertices. Keep each a cell clear of others and of the border. */
  readonly holes?: readonly (readonly Vec2[])[];
  /** Sets x, y and z from s and t, and any channel. If it never sets u or v, they are measured along the sheet. */
  readonly point: (vertex: Vertex) => void;
}

/** For each triangle of the whole sheet, whether it stays. */
function keptTriangles(
  { columns, rows }: Lattice,
  apertures: readonly Aperture[],
  { scratch }: EmitContext,
): Uint8Array {
  const keep = scratch.u8(columns * rows * 2).fill(1);
  apertures.forEach(({ firstRow, spans }, hole) => {
    spans.forEach(([from, to], at) => {
      const row = firstRow + at;
      const cells = keep.subarray((row * columns + from) * 2, (row * columns + to) * 2);
      if (row < 0 || row >= rows || from < 0 || to > columns || cells.includes(0))
        throw new BakeError('bad-shape', `hole ${hole} of a grid is within a cell of its border or of another hole`);
      cells.fill(0);
    });
  });
  return keep;
}

/** The triangles between an opening's outline and the cells that are left. */
function emitSurround(
  lattice: Lattice,
  { rim, corners }: Aperture,
  outline: readonly Vec2[],
  point: GridOptions['point'],
  context: EmitContext,
): Mesh {
  const { columns, rows } = lattice;
  const { layout, scratch } = context;
  const stride = layout.length;
  const mesh = allocateMesh(rim.length + outline.length, corners.length / 3, layout, scratch);
  const channels = scratch.f32((rim.length + outline.length) * stride);
  rim.forEach(([column, row], at) => {
    const from = row * (columns + 1) + column;
    for (let k = 0; k < 3; k++) mesh.positions[at * 3 + k] = lattice.positions[from * 3 + k];
    for (let k = 0; k < stride; k++) channels[at * stride + k] = lattice.channels[from * stride + k];
  });
  const vertex = new Vertex(layout);
  outline.forEach(([s, t], index) => {
    const at = rim.length + index;
    const [column, row] = [Math.floor(s * columns), Math.floor(t * rows)];
    const cell = (row * (columns + 1) + column) * stride;
    const blend = (from: number, step: number, share: number): number =>
      lattice.channels[from] + (lattice.channels[from + step] - lattice.channels[from]) * share;
    vertex.readPosition(mesh.positions, at);
    vertex.readChannels(channels, at * stride);
    // Where the coordinates were measured, `point` leaves these as they are.
    vertex.u = blend(cell, stride, s * columns - column);
    vertex.v = blend(cell + 1, (columns + 1) * stride, t * rows - row);
    vertex.s = s;
    vertex.t = t;
    vertex.column = column;
    vertex.row = row;
    point(vertex);
    vertex.writePosition(mesh.positions, at);
    vertex.writeChannels(channels, at * stride);
  });
  mesh.indices.set(corners);
  corners.forEach((at, corner) => {
    for (let k = 0; k < stride; k++) mesh.channels[corner * stride + k] = channels[at * stride + k];
  });
  return mesh;
}

export function emitGrid(options: GridOptions, context: EmitContext): Mesh {
  const { columns, rows, wrap, faceted, shortDiagonals, holes = [], point } = options;
  const lattice = createLattice(columns, rows, context);
  const { positions, channels } = lattice;
  const vertex = new Vertex(context.layout);
  const stride = context.layout.length;
  let hasCoordinates = false;
  for (let row = 0, at = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, at++) {
      vertex.readPosition(positions, at);
      vertex.readChannels(channels, at * stride);
      vertex.s = column / columns;
      vertex.t = row / rows;
      vertex.column = column;
      vertex.row = row;
      point(vertex);
      if (wrap && column === columns) vertex.readPosition(positions, at - columns);
      vertex.writePosition(positions, at);
      vertex.writeChannels(channels, at * stride);
      if (vertex.u !== 0 || vertex.v !== 0) hasCoordinates = true;
    }
  }
  if (!hasCoordinates) measureLattice(lattice, context);
  const sheet = stitchLattice(lattice, !faceted, context, shortDiagonals);
  if (!holes.length) return sheet;

  const apertures = holes.map((outline) => planAperture(outline.map(([s, t]) => [s * columns, t * rows])));
  const kept = selectTriangles(sheet, keptTriangles(lattice, apertures, context), context.scratch);
  const surrounds = apertures.map((aperture, at) => emitSurround(lattice, aperture, holes[at], point, context));
  const pierced = joinMeshes([kept, ...surrounds], context.scratch);
  // It is still one patch.
  for (let at = 0; at < pierced.tags.length; at++) pierced.tags[at] = sheet.tags[at % TAG_STRIDE];
  return pierced;
}
