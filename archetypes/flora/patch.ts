// Sheets whose rows have only as many corners as each needs.
import type { Kit, Shape, Vertex } from '../../src/authoring/index.js';

const STEP = 1e-4;

/** Adds the normal of the surface that `point` draws. At a pole it leaves none. */
export const withNormals =
  (point: (vertex: Vertex) => void, facing = 1) =>
  (vertex: Vertex): void => {
    const { s, t, extra } = vertex;
    vertex.s = s + STEP;
    point(vertex);
    const { x: ax, y: ay, z: az } = vertex;
    vertex.s = s;
    vertex.t = t + STEP;
    point(vertex);
    const { x: bx, y: by, z: bz } = vertex;
    vertex.t = t;
    point(vertex);
    const { x, y, z } = vertex;
    const scale = Math.abs(ax - x) + Math.abs(ay - y) + Math.abs(az - z) < 1e-10 ? 0 : facing / (STEP * STEP);
    extra[0] = scale * ((ay - y) * (bz - z) - (az - z) * (by - y));
    extra[1] = scale * ((az - z) * (bx - x) - (ax - x) * (bz - z));
    extra[2] = scale * ((ax - x) * (by - y) - (ay - y) * (bx - x));
  };

/** A row's t, and how many columns each of its edges spans. Strides may fall to their least, and then rise. */
export type Row = readonly [t: number, stride: number];

export function patch(kit: Kit, columns: number, rows: readonly Row[], point: (vertex: Vertex) => void): Shape {
  const strides = rows.map(([, stride]) => stride);
  const finest = strides.indexOf(Math.min(...strides));
  return kit.grid({
    columns,
    rows: rows.length - 1,
    point(vertex) {
      const { row } = vertex;
      const edges = vertex.column / strides[row];
      // Spare corners slide onto a neighbour and weld away: in the direction that leaves no long diagonal.
      vertex.s = Math.min(1, ((row < finest ? Math.ceil(edges) : Math.floor(edges)) * strides[row]) / columns);
      vertex.t = rows[row][0];
      point(vertex);
    },
  });
}
