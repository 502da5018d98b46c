// A thin sheet with two faces and a rounded rim, as one smooth skin: a torn plate, or a blade of weed.
import { clamp, shares, times, type Vec2, type Vec3, type Vertex, vec } from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import type { HardKit } from '../../forms.js';
import { pointsOf } from '../hardware.js';

/** A point of the outer face, which is the one from which `s` runs to the right and `t` upward. Each is 0 to 1. */
export type Face = (s: number, t: number) => Vec3;

const STEP = 0.04;

export function normalOn(face: Face, s: number, t: number): Vec3 {
  const right = vec.sub(face(clamp(s + STEP), t), face(clamp(s - STEP), t));
  return vec.unit(vec.cross(right, vec.sub(face(s, clamp(t + STEP)), face(s, clamp(t - STEP)))));
}

export interface Sheet {
  readonly columns: number;
  readonly rows: number;
  readonly thickness: number;
  readonly face: Face;
  /** A ragged edge needs a rim of three facets, or its teeth would be too sharp. Others have two. */
  readonly isRagged?: boolean;
  /** Sets the masks. `depth` is 0 on the outer face, a half on the rim and 1 on the inner face. */
  readonly mark?: (vertex: Vertex, s: number, t: number, depth: number) => void;
}

/** Past an edge, as (how far out, how deep) in thicknesses. */
const RIMS = { plain: pointsOf(0, 0, 0.29, 0.5), ragged: pointsOf(0, 0, 0.29, 0.29, 0.33, 0.5) };

export function thickSheet(kit: HardKit, { columns, rows, thickness, face, isRagged, mark }: Sheet): Piece {
  const points = shares(rows).map((t) => shares(columns).map((s) => face(s, t)));
  const pointAt = (column: number, row: number): Vec3 => points[clamp(row, 0, rows)][clamp(column, 0, columns)];
  const rim = isRagged && kit.isNear ? RIMS.ragged : RIMS.plain;
  const past = rim.length - 1;
  // Each row runs across the outer face and back across the inner. The first and the last lie on the rim, and so weld shut.
  const outer = times(columns + 2 * past - 1, (at): Vec2 => [at + 1 - past, 0]);
  const inner = outer.map(([across]): Vec2 => [across, 1]).reverse();
  const round: Vec2[] = past > 1 ? [...outer, ...inner] : [[-1, 0], ...outer, [columns + 1, 0], ...inner];
  return kit.grid({
    columns: round.length,
    rows: rows + 2 * past,
    wrap: true,
    shortDiagonals: true,
    point(vertex) {
      const [across, side] = round[vertex.column % round.length];
      const [column, row] = [clamp(across, 0, columns), clamp(vertex.row - past, 0, rows)];
      const [aside, beyond] = [across - column, vertex.row - past - row];
      const [out, deep] = rim[Math.max(Math.abs(aside), Math.abs(beyond))];
      const depth = side ? 1 - deep : deep;
      const right = vec.direction(pointAt(column - 1, row), pointAt(column + 1, row));
      const up = vec.direction(pointAt(column, row - 1), pointAt(column, row + 1));
      const normal = vec.unit(vec.cross(right, up));
      const way = vec.along(
        vec.scale(vec.cross(up, normal), Math.sign(aside)),
        vec.cross(normal, right),
        Math.sign(beyond),
      );
      vertex.moveTo(vec.along(vec.along(points[row][column], normal, -depth * thickness), way, out * thickness));
      mark?.(vertex, column / columns, row / rows, out ? 0.5 : side);
    },
  });
}
