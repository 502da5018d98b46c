import { describe, expect, test } from 'vitest';
import { branchingCoral } from '../../archetypes/flora/branching-coral.js';
import { setMasks } from '../../archetypes/flora/family.js';
import { fanCoral } from '../../archetypes/flora/fan-coral.js';
import { FLEXIBLE_GATES, RIGID_GATES } from '../../archetypes/flora/gates.js';
import { kelp, kelpCluster } from '../../archetypes/flora/kelp.js';
import { massiveCoral } from '../../archetypes/flora/massive-coral.js';
import { plateCoral } from '../../archetypes/flora/plate-coral.js';
import { roots } from '../../archetypes/flora/roots.js';
import { resolveParameters } from '../../src/authoring/parameters.js';
import { createRandom } from '../../src/authoring/random.js';

const FAMILY = [kelp, kelpCluster, branchingCoral, plateCoral, massiveCoral, fanCoral, roots];
const SEEDS = [1, 2, 3, 4, 5, 6];

const planOf = (archetype, seed, set = {}) =>
  archetype.plan(resolveParameters(archetype.name, archetype.parameters, set), createRandom(seed), seed);

describe.each(FAMILY.map((archetype) => [archetype.name, archetype]))('%s', (_, archetype) => {
  const plan = planOf(archetype, 1);

  test('answers to its seed, age, damage and current', () => {
    const others = [{ age: 0 }, { damage: 1 }, { current: 1 }].map((set) => planOf(archetype, 1, set));
    const designs = [plan, planOf(archetype, 2), ...others].map((design) => JSON.stringify(design));
    expect(new Set(designs).size).toBe(5);
  });

  test('is harvested lower down without its rock, and still above the ground', () => {
    const [, height] = planOf(archetype, 1, { base: 'none' }).anchors.Harvest.position;
    expect(height).toBeLessThan(plan.anchors.Harvest.position[1]);
    expect(height).toBeGreaterThan(0);
  });

  test('has a light only in deep water, and layers named for its biome', () => {
    for (const biome of ['shallow', 'twilight', 'abyss']) {
      const layers = Object.values(archetype.surfaces({ ...plan, biome })).flatMap((surface) => surface.layers);
      expect(layers.some(({ glow }) => glow > 0)).toBe(biome !== 'shallow');
      expect(layers.filter(({ name }) => !name.startsWith(`${biome}-`))).toEqual([]);
    }
  });
});

test('sway follows the distance along the plant, and shallow tissue never glows', () => {
  const masksAt = (reach, biome) => {
    const vertex = {};
    setMasks(vertex, { flex: { most: 1, stiffness: 2 }, longest: 4, biome }, { reach, growth: 0, life: 1, glow: 1 });
    return vertex;
  };
  expect([0, 2, 4, 9].map((reach) => masksAt(reach, 'abyss').red)).toEqual(
    [0, 0.25, 1, 1].map((red) => expect.closeTo(red)),
  );
  expect(['shallow', 'abyss'].map((biome) => masksAt(1, biome).green)).toEqual([0, 1]);
});

test('each gate refuses a fault that one level alone has', () => {
  const failures = (gates, sound, odd) => {
    const levels = [sound, sound, odd, sound].map(([red, green]) => ({
      node: {
        primitives: [],
        children: [{ primitives: [{ masks: [0, 0, 255, 0, red, green, 255, 0] }], children: [] }],
      },
    }));
    return gates
      .filter(
        ({ measure, comparison, limit }) => (measure({ levels }) - limit) * (comparison === 'at-most' ? 1 : -1) > 0,
      )
      .map(({ code }) => code);
  };
  expect(failures(RIGID_GATES, [32, 32], [8, 0])).toEqual([]);
  expect(failures(RIGID_GATES, [32, 32], [33, 31])).toEqual(['sway-rigid', 'glow-range']);
  expect(failures(FLEXIBLE_GATES, [255, 0], [192, 255])).toEqual([]);
  expect(failures(FLEXIBLE_GATES, [255, 0], [191, 1])).toEqual(['sway-at-tips', 'glow-range']);
});

test.each(SEEDS)('every leaf of kelp %i streams with the current, and sways as its stipe does', (seed) => {
  const { plants, leaves } = planOf(kelp, seed);
  for (const { leaf, position, normal } of plants[0].nodes) {
    const { blade, float } = leaves[leaf];
    const travel = blade.stations.at(-1).position[1] - blade.stations[0].position[1];
    expect((travel * normal[0]) / blade.length).toBeGreaterThan(0.3);
    const node = plants[0].stipes.flat().find((knot) => knot.position === position);
    expect((float[0] ?? blade).reach).toBeCloseTo(node.reach, 6);
  }
});

test("a cluster's plants are of mixed age, and each has its own harvest point", () => {
  const { plants, anchors, collision } = planOf(kelpCluster, 1);
  expect(new Set(plants.map(({ nodes }) => nodes.length)).size).toBe(5);
  const points = Object.entries(anchors).filter(([name]) => name.startsWith('Harvest'));
  expect(collision.shapes.map(({ translation }) => translation)).toEqual(points.map(([, { position }]) => position));
  expect(new Set(points.map(([, { position }]) => position.join())).size).toBe(5);
});

test.each(SEEDS)('in roots %i, a strand rides over another', (seed) => {
  expect(planOf(roots, seed).facts.crossings).toBeGreaterThan(0);
});

test.each([60, 90])('the net of fan %i finds a way to its base', (seed) => {
  expect(planOf(fanCoral, seed).facts.branches).toBeGreaterThan(3000);
});

test.each([kelp, roots])('with no base, $name grips the ground just below y = 0', (archetype) => {
  const plan = planOf(archetype, 1, { base: 'none' });
  const { haptera } = plan.holdfast ?? plan.plants[0].holdfast;
  const lowest = plan.size * Math.min(...haptera.map(({ knots }) => knots.at(-1).position[1]));
  expect(lowest).toBeLessThan(-0.01);
  expect(lowest).toBeGreaterThan(-0.1);
});
