import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../model/model.js';
import type { Mesh } from '../mesh.js';
import { emitCap, ringNormal } from './cap.js';
import { joinMeshes } from './combine.js';
import { createLattice, type EmitContext, type Lattice, measureLattice, stitchLattice, type Vec2 } from './lattice.js';

export interface LoftOptions {
  /** Rings for each span between two sections. Above 1, they follow monotone cubic curves, which never overshoot. */
  readonly steps?: number;
  /** Leaves the two ends unfilled. */
  readonly open?: boolean;
  /** Keeps corners sharp where they turn enough. By default the wall is one smooth surface. */
  readonly faceted?: boolean;
}

function ringOf({ columns, positions }: Lattice, row: number): Vec3[] {
  return Array.from({ length: columns }, (_, column): Vec3 => {
    const at = (row * (columns + 1) + column) * 3;
    return [positions[at], positions[at + 1], positions[at + 2]];
  });
}

/** The wall of a tube whose rings are the lattice's rows, and its ends unless they are open or already points. */
export function closeTube(lattice: Lattice, { open, faceted }: LoftOptions, context: EmitContext): Mesh {
  measureLattice(lattice, context);
  const ends = open ? [] : [ringOf(lattice, 0).reverse(), ringOf(lattice, lattice.rows)];
  const caps = ends.filter((ring) => vec3.length(ringNormal(ring)) > 1e-9).map((ring) => emitCap([ring], context));
  return joinMeshes([stitchLattice(lattice, !faceted, context), ...caps], context.scratch);
}

const centreOf = (ring: readonly Vec3[]): vec3 =>
  ring.reduce<vec3>((sum, point) => vec3.scaleAndAdd(sum, sum, point, 1 / ring.length), [0, 0, 0]);

/** Joins rings that have equal numbers of points. They may run either way round. */
export function emitLoft(sections: readonly (readonly Vec3[])[], options: LoftOptions, context: EmitContext): Mesh {
  const { steps = 1 } = options;
  const spans = sections.length - 1;
  // The sign of the volume, which stays right where a profile doubles back inside itself.
  const volume = sections.slice(1).reduce((sum, ring, span) => {
    const advance = vec3.subtract([0, 0, 0], centreOf(ring), centreOf(sections[span]));
    return sum + vec3.dot(ringNormal(ring), advance) + vec3.dot(ringNormal(sections[span]), advance);
  }, 0);
  const columns = sections[0].length;
  const lattice = createLattice(columns, spans * steps, context);
  for (let row = 0, at = 0; row <= lattice.rows; row++) {
    const span = Math.min(spans - 1, Math.floor(row / steps));
    const t = row / steps - span;
    for (let column = 0; column <= columns; column++) {
      const point = (volume >= 0 ? column : columns - column) % columns;
      for (let axis = 0; axis < 3; axis++, at++) {
        const from = sections[span][point][axis];
        const to = sections[span + 1][point][axis];
        const rise = to - from;
        const before = span > 0 ? from - sections[span - 1][point][axis] : rise;
        const after = span < spans - 1 ? sections[span + 2][point][axis] - to : rise;
        // Fritsch and Butland: the harmonic mean of the neighbouring slopes, and flat at a turning point.
        const start = before * rise > 0 ? (2 * before * rise) / (before + rise) : 0;
        const end = after * rise > 0 ? (2 * after * rise) / (after + rise) : 0;
        lattice.positions[at] = from + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
      }
    }
  }
  return closeTube(lattice, options, context);
}

export interface ExtrudeOptions {
  readonly depth: number;
  readonly holes?: readonly (readonly Vec2[])[];
}

/** A slab from an outline in X and Y, centred on z = 0. Outline and holes may run either way round. */
export function emitExtrusion(
  outline: readonly Vec2[],
  { depth, holes = [] }: ExtrudeOptions,
  context: EmitContext,
): Mesh {
  const ringsAt = (z: number): Vec3[][] =>
    [outline, ...holes].map((loop, index) => {
      const ring = loop.map(([x, y]): Vec3 => [x, y, z]);
      return ringNormal(ring)[2] > 0 === (index === 0) ? ring : ring.reverse();
    });
  const back = ringsAt(-depth / 2);
  const front = ringsAt(depth / 2);
  const walls = back.map((ring, index) => {
    const lattice = createLattice(ring.length, 1, context);
    lattice.positions.set([...ring, ring[0], ...front[index], front[index][0]].flat());
    measureLattice(lattice, context);
    return stitchLattice(lattice, false, context);
  });
  const caps = [back.map((ring) => ring.toReversed()), front].map((rings) => emitCap(rings, context));
  return joinMeshes([...walls, ...caps], context.scratch);
}
