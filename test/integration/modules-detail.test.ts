// What the big made things draw at LOD0, judged before any page is painted.
import { Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { copyCounts } from '../../src/geometry/copies.js';
import { drawnTriangles, TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { runStages } from '../../systems/schedule.js';
import { designOf } from '../../systems/state/bake.js';
import { copiesOf, drawnMeshOf, levelAt, meshOf } from '../../systems/state/levels.js';
import { bakeHere, scheduleThrough, startBake } from '../support/bake.js';

async function lod0Of(name, seed, set, quality, stage) {
  const bake = await startBake({
    source: { kind: 'archetype', name },
    seed,
    set,
    quality,
    textures: 'shared',
    atlas: undefined,
  });
  await runStages(bake, {}, scheduleThrough(stage));
  return { bake, level: levelAt(bake, 0) };
}

/** The heaviest design of each, with the density that its page must give. */
describe.each([
  ['corridor', 11, { bays: '6', role: 'viewport' }, 200],
  ['corridor', 32, { bays: '4' }, 200],
  ['corridor', 32, { bays: '6' }, 200],
  ['junction', 22, { ways: '4', capped: 'none', crown: 'lookout' }, 200],
  ['airlock', 3, { length: '4', pumps: '2', dogs: '8' }, 200],
  ['stair', 1, {}, 90],
  ['room', 1, { capped: 'none', stand: 'mounts' }, 128],
  ['moon-pool', 1, { capped: 'none', stand: 'mounts' }, 128],
  ['pressure-door', 20, { dogs: '8' }, 200],
  ['hull-panel', 30, { width: '4', height: '3', ribs: 'fins', services: 1 }, 200],
  ['wreck', 27, {}, 140],
])('%s %i %j', (name, seed, set, density) => {
  test('gains a tenth more triangles at each step of quality, and has room for every bevel', async () => {
    const counts = [];
    for (const quality of [0, 0.55, 1]) {
      const { bake, level } = await lod0Of(name, seed, set, quality, 'bevel');
      counts.push(drawnTriangles(meshOf(bake, level), copyCounts(copiesOf(bake, level))));
      expect(counts.at(-1)).toBeLessThanOrEqual(designOf(bake).budgets[0]);
      expect(bake.world.get(level, 'Bevelled').skipped).toBe(0);
    }
    expect(Math.min(counts[1] / counts[0], counts[2] / counts[1])).toBeGreaterThan(1.1);
  });

  test(`stacks its parts for ${density} px/m`, async () => {
    const { bake, level } = await lod0Of(name, seed, set, 0.7, 'pack');
    expect(bake.world.get(level, 'Packed').texelsPerMetre).toBeGreaterThan(density);
  });
});

test('through a viewport one sees two faces of glass, and then the far side of the passage', async () => {
  const { bake, level } = await lod0Of('corridor', 1, { bays: '2', role: 'viewport' }, 0.7, 'emit');
  const { positions, indices, tags } = drawnMeshOf(bake, level);
  const { plan, slotNames } = designOf(bake);
  const [x, , z] = plan.design.panelling.panels.find(({ role }) => role === 'viewport').position;
  const ray = new Ray(new Vector3(2 * x, 1.82, z + 0.03), new Vector3(-Math.sign(x), 0, 0));
  const hits = Array.from({ length: indices.length / 3 }, (_, at) => {
    const corners = [0, 1, 2].map((k) => new Vector3().fromArray(positions, 3 * indices[3 * at + k]));
    const across = ray.intersectTriangle(...corners, false, new Vector3())?.x / x;
    return { across, slot: slotNames[tags[at * TAG_STRIDE + TAG_SLOT]] };
  });
  expect(hits.filter(({ across }) => across > 0).map(({ slot }) => slot)).toEqual(['glass', 'glass']);
  expect(hits.some(({ across }) => across < 0)).toBe(true);
});

test("at a low quality a wreck's weed has rows enough to twist without razor edges", async () => {
  const source = { kind: 'archetype', name: 'wreck' };
  const { manifest } = await bakeHere({ source, seed: 200021, quality: 0.35, textures: 'shared', atlas: undefined });
  expect(manifest.gates.find(({ code }) => code === 'razor-edges').figure).toBeLessThan(0.018);
});
