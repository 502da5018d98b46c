// The built-in lane: a four-core machine whose GPU has 2 GB. Its figures say what a studio can put up with, and do not
// follow what the code costs: a stage that is over is too slow. docs/reference/profile.md gives the reason for each.
import type { Lane, Rate, StageBudget } from './budgets.js';

/** A base module that spends all its triangles, with a dense source, a 2048 px page and a small far one. */
const LARGE_ASSET = { perKilotriangle: 20, perSourceKilotriangle: 100, perMegatexel: 5 };
/** An artist waits this long for it without turning to something else. */
const WAIT_MS = 10_000;
/** So the smallest asset may take two seconds. */
const FIXED_SHARE = 0.2;

/** Even if none of it were collected, four workers would fit in 2 GB. Parsers and libraries add a kilobyte a triangle. */
const HEAP: Rate = { fixed: 500, perSourceKilotriangle: 1 };
/** Half of the arena, so that another seed or a higher quality still has room. */
const ARENA_MB = 320;

/** `percent` of the wait, which grows with each of the `terms` alike. */
function stage(percent: number, ...terms: (keyof typeof LARGE_ASSET)[]): StageBudget {
  const ms = (WAIT_MS * percent) / 100;
  const growing = terms.map((term) => [term, (ms - ms * FIXED_SHARE) / terms.length / LARGE_ASSET[term]]);
  return { time: { fixed: ms * FIXED_SHARE, ...Object.fromEntries(growing) }, heap: HEAP, arenaMB: ARENA_MB };
}

export const COMPACT: Lane = {
  name: 'compact',
  stages: {
    // Two fifths for the shape.
    emit: stage(10, 'perKilotriangle', 'perSourceKilotriangle'),
    decimate: stage(6, 'perKilotriangle', 'perSourceKilotriangle'),
    bevel: stage(4, 'perKilotriangle'),
    unwrap: stage(4, 'perKilotriangle'),
    pack: stage(4, 'perKilotriangle'),
    mask: stage(4, 'perKilotriangle'),
    fit: stage(4, 'perKilotriangle'),
    smooth: stage(2, 'perKilotriangle'),
    assemble: stage(2, 'perKilotriangle'),
    // Two fifths for the maps, since there are far more texels than triangles.
    paint: stage(30, 'perMegatexel'),
    write: stage(10, 'perKilotriangle', 'perMegatexel'),
    // Judging the work may take a quarter as long as doing it.
    validate: stage(20, 'perKilotriangle', 'perMegatexel'),
    // These two are over and above the wait: one more try at the levels, and pictures that can be left out.
    refine: stage(100, 'perKilotriangle', 'perSourceKilotriangle'),
    proof: stage(100, 'perKilotriangle', 'perMegatexel'),
  },
  runtime: {
    triangles: 750_000,
    meshTriangles: 80_000,
    draws: 800,
    transparentDraws: 35,
    materials: 300,
    geometryMB: 200,
    textureMB: 900,
    // A ceiling of 1,800, less 320 for render targets.
    gpuMB: 1480,
    vatMB: 32,
    vatInstances: 2048,
    instancing: true,
    lodBias: 0.6,
  },
};
