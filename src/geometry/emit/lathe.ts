import { BEVEL_DEGREES } from '../../standard/rules.js';
import type { Mesh } from '../mesh.js';
import { radians, TAU } from '../scalar.js';
import { joinMeshes } from './combine.js';
import { createLattice, type EmitContext, measureLattice, stitchLattice, type Vec2 } from './lattice.js';

export interface LatheOptions {
  readonly sides: number;
  /** Keeps the sides as flats, as on a hexagon nut. */
  readonly faceted?: boolean;
}

/** Cuts a profile at its sharp corners. */
function smoothRuns(profile: readonly Vec2[]): Vec2[][] {
  const heading = (at: number): number =>
    Math.atan2(profile[at][1] - profile[at - 1][1], profile[at][0] - profile[at - 1][0]);
  const runs = [[profile[0], profile[1]]];
  for (let at = 2; at < profile.length; at++) {
    if (Math.cos(heading(at) - heading(at - 1)) < Math.cos(radians(BEVEL_DEGREES))) runs.push([profile[at - 1]]);
    runs[runs.length - 1].push(profile[at]);
  }
  return runs;
}

function revolve(run: readonly Vec2[], { sides, faceted }: LatheOptions, context: EmitContext): Mesh {
  const lattice = createLattice(sides, run.length - 1, context);
  const { positions, channels } = lattice;
  for (let row = 0, at = 0; row < run.length; row++) {
    for (let column = 0; column <= sides; column++, at += 3) {
      const angle = ((column % sides) / sides) * TAU;
      positions[at] = -run[row][0] * Math.sin(angle);
      positions[at + 1] = run[row][1];
      positions[at + 2] = -run[row][0] * Math.cos(angle);
    }
  }
  const inward = Math.sign(run[0][0] - run[run.length - 1][0]);
  const isDisc = run
    .slice(1)
    .every(([radius, y], row) => Math.abs(y - run[row][1]) < 0.5 * inward * (run[row][0] - radius));
  if (isDisc) {
    // Coordinates that run round a disc would pinch at its middle.
    for (let point = 0; point < positions.length / 3; point++) {
      channels[point * context.layout.length] = positions[point * 3];
      channels[point * context.layout.length + 1] = -inward * positions[point * 3 + 2];
    }
  } else measureLattice(lattice, context);
  return stitchLattice(lattice, !faceted, context);
}

/** Turns a profile of (radius, y) about +Y, with the seam at the rear. Outside is to the right of the profile's way. */
export function emitLathe(profile: readonly Vec2[], options: LatheOptions, context: EmitContext): Mesh {
  return joinMeshes(
    smoothRuns(profile).map((run) => revolve(run, options, context)),
    context.scratch,
  );
}
