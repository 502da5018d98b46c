import { expect, test } from 'vitest';
import { copyCounts } from '../../src/geometry/copies.js';
import { drawnTriangles } from '../../src/geometry/mesh.js';
import { runStages, SCHEDULE } from '../../systems/schedule.js';
import { copiesOf, levelAt, meshOf } from '../../systems/state/levels.js';
import { startBake } from '../support/bake.js';

test.each(['kelp', 'roots', 'fish', 'crab'])('each step of quality buys %s more triangles', async (name) => {
  const counts = [];
  for (const quality of [0, 0.55, 1]) {
    const bake = await startBake({ source: { kind: 'archetype', name }, quality });
    await runStages(bake, {}, SCHEDULE.slice(0, 1));
    const lod0 = levelAt(bake, 0);
    counts.push(drawnTriangles(meshOf(bake, lod0), copyCounts(copiesOf(bake, lod0))));
  }
  expect(Math.min(counts[1] / counts[0], counts[2] / counts[1])).toBeGreaterThan(1.1);
});
