// The built-in lane: a four-core machine whose GPU has 2 GB. docs/profile.md says how the stage budgets were set.
import type { Lane, Rate, StageBudget } from './budgets.js';

type RateTerms = readonly [fixed: number, perKilotriangle: number, perSourceKilotriangle: number, perMegatexel: number];

const rate = ([fixed, perKilotriangle, perSourceKilotriangle, perMegatexel]: RateTerms): Rate => ({
  fixed,
  perKilotriangle,
  perSourceKilotriangle,
  perMegatexel,
});
const budget = (time: RateTerms, heap: RateTerms): StageBudget => ({
  time: rate(time),
  heap: rate(heap),
  arenaMB: 320,
});

export const COMPACT: Lane = {
  name: 'compact',
  // CPU milliseconds, then megabytes of heap.
  stages: {
    emit: budget([300, 35, 25, 0], [16, 6, 4, 0]),
    bevel: budget([80, 26, 0.5, 0], [32, 10, 0.2, 0]),
    smooth: budget([50, 1, 0.1, 0], [24, 2, 0.2, 0]),
    unwrap: budget([50, 16, 0, 0], [48, 4, 0, 0]),
    pack: budget([100, 10, 0, 0], [24, 2, 0, 0]),
    decimate: budget([50, 18, 0.7, 0], [16, 6, 1.5, 0]),
    mask: budget([50, 19, 0.2, 0], [24, 3, 0.2, 0]),
    paint: budget([400, 4, 3, 1100], [16, 2, 0.3, 4]),
    refine: budget([2500, 150, 10, 400], [160, 20, 2, 4]),
    fit: budget([150, 44, 0, 0], [160, 8, 0.2, 0]),
    assemble: budget([150, 30, 0, 0], [64, 8, 0, 0]),
    validate: budget([250, 105, 0, 35], [200, 40, 0, 20]),
    write: budget([150, 26, 1.5, 280], [16, 3, 0, 4]),
    proof: budget([2400, 80, 45, 200], [320, 10, 0, 10]),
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
  },
};
