import { STAGES } from '../../src/ecs/ring.js';
import { COMPACT } from '../../src/lane/compact.js';
import { REFERENCE_MS } from '../../src/profile/calibrate.js';
import { reportOf } from '../../src/profile/report.js';

export const MB = 1048576;

export const costOf = (overrides = {}) => ({
  levels: [4000, 1000, 250, 10].map((triangles, level) => ({
    triangles,
    draws: level < 2 ? 3 : 1,
    transparentDraws: level === 0 ? 1 : 0,
    backDraws: 0,
    refracts: false,
    materials: ['steel'],
    deformed: null,
  })),
  materials: 1,
  meshTriangles: 3000,
  geometryBytes: MB / 2,
  textureBytes: 4 * MB,
  vatBytes: 0,
  sharedMaps: { rust: 20 * MB },
  colliders: 2,
  downloadBytes: 3 * MB,
  sharedDownloads: { rust: 7 * MB },
  ...overrides,
});

/** A bake whose stages take 1 ms, but for those named. */
export function sampleOf(id, times = {}, overrides = {}) {
  let end = 0;
  const spans = STAGES.map((stage) => {
    const ms = times[stage] ?? 1;
    end += ms;
    return { stage, start: end - ms, ms, cpuMs: ms, arenaBytes: MB, heapBytes: 2000 };
  });
  const work = { triangles: 5000, sourceTriangles: 0, texels: 0, vertices: 1000 };
  const archetype = id.split('_')[0];
  return {
    id,
    archetype,
    worker: 1,
    warmUp: false,
    start: 0,
    ms: end,
    cpuMs: end,
    spans,
    work,
    cost: costOf(),
    ...overrides,
  };
}

export function reportOn(
  samples,
  { lane = COMPACT, calibrationMs = REFERENCE_MS, instances = {}, baseline, failed = [] } = {},
) {
  const recipes = [...new Set(samples.map(({ id }) => id))].map((id) => ({ id, instances: instances[id] }));
  return reportOf({ recipes, samples, failed, calibrationMs }, lane, baseline);
}

export const stageOf = ({ stages }, name) => stages.find(({ stage }) => stage === name);
