import type { Scratch } from '../../kernels/scratch.js';
import { allocateMesh, CHARTED, CURVED, type Mesh, meshWith, TAG_FLAGS, TAG_STRIDE } from '../mesh.js';
import { distanceSquared } from '../repair/triangle.js';

export type Vec2 = readonly [number, number];

/** What every emitter needs: the channels to give its mesh, and memory. */
export interface EmitContext {
  readonly layout: readonly string[];
  readonly scratch: Scratch;
}

/** A sheet of quads, as `columns + 1` by `rows + 1` points, row by row. It faces along across x up. */
export interface Lattice {
  readonly columns: number;
  readonly rows: number;
  readonly positions: Float32Array;
  /** `layout.length` a point, starting with u and v. */
  readonly channels: Float32Array;
}

export function createLattice(columns: number, rows: number, { layout, scratch }: EmitContext): Lattice {
  const points = (columns + 1) * (rows + 1);
  return { columns, rows, positions: scratch.f32(points * 3), channels: scratch.f32(points * layout.length) };
}

/** Sets u and v to distances along the rows and columns, each averaged over the sheet so that the lines stay straight. */
export function measureLattice({ columns, rows, positions, channels }: Lattice, { layout }: EmitContext): void {
  const accumulate = (channel: number, steps: number, step: number, lines: number, lineStep: number): void => {
    let distance = 0;
    for (let along = 1; along <= steps; along++) {
      for (let line = 0; line <= lines; line++) {
        const at = (along * step + line * lineStep) * 3;
        const x = positions[at] - positions[at - step * 3];
        const y = positions[at + 1] - positions[at + 1 - step * 3];
        const z = positions[at + 2] - positions[at + 2 - step * 3];
        distance += Math.sqrt(x * x + y * y + z * z) / (lines + 1);
      }
      for (let line = 0; line <= lines; line++) {
        channels[(along * step + line * lineStep) * layout.length + channel] = distance;
      }
    }
  };
  accumulate(0, columns, 1, rows, columns + 1);
  accumulate(1, rows, columns + 1, columns, 1);
}

/** A quad's six corners, cut along its rising diagonal, and then along its falling one. */
const QUAD_COLUMNS = [0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0];
const QUAD_ROWS = [0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 1];

/** One patch. Its seams and poles are still to be welded. */
export function stitchLattice(
  lattice: Lattice,
  curved: boolean,
  { layout, scratch }: EmitContext,
  shortDiagonals = false,
): Mesh {
  const { columns, rows, positions, channels } = lattice;
  const mesh = meshWith(allocateMesh(0, columns * rows * 2, layout, scratch), { positions });
  const stride = layout.length;
  for (let quad = 0, corner = 0; quad < columns * rows; quad++) {
    const low = quad + ((quad / columns) | 0);
    const high = low + columns + 1;
    const falls =
      shortDiagonals && distanceSquared(positions, low + 1, high) < distanceSquared(positions, low, high + 1);
    for (let at = falls ? 6 : 0; corner < quad * 6 + 6; at++, corner++) {
      const point = low + QUAD_COLUMNS[at] + QUAD_ROWS[at] * (columns + 1);
      mesh.indices[corner] = point;
      for (let k = 0; k < stride; k++) mesh.channels[corner * stride + k] = channels[point * stride + k];
    }
  }
  for (let at = TAG_FLAGS; at < mesh.tags.length; at += TAG_STRIDE) mesh.tags[at] = CHARTED | (curved ? CURVED : 0);
  return mesh;
}
