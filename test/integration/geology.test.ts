import { describe, expect, test } from 'vitest';
import { planBedding } from '../../archetypes/geology/beds.js';
import { notBlob, openPassage, openThroat, oreReads } from '../../archetypes/geology/gates.js';
import { primitivesOf } from '../../archetypes/geology/outline.js';
import { rock } from '../../archetypes/geology/rock.js';
import { sculpt } from '../../archetypes/geology/sculpt.js';
import { sandstone } from '../../archetypes/surfaces/library.js';
import { createRandom } from '../../src/authoring/random.js';
import { copyCounts, selectParts } from '../../src/geometry/copies.js';
import { drawnTriangles } from '../../src/geometry/mesh.js';
import { noise } from '../../src/index.js';
import { runStages } from '../../systems/schedule.js';
import { copiesOf, levelAt, meshOf } from '../../systems/state/levels.js';
import { archetypeOf, bakeHere, scheduleThrough, startBake } from '../support/bake.js';

const SHARED = { textures: 'shared', atlas: undefined };
const bake = (name, options = {}) => bakeHere({ source: { kind: 'archetype', name }, ...SHARED, ...options });
const degrees = (cosine) => (Math.acos(cosine) * 180) / Math.PI;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const factsOf = ({ facts }) => Object.fromEntries(facts.map(({ name, value }) => [name, value]));

const verticesOf = ({ positions, normals, masks }) =>
  Array.from({ length: positions.length / 3 }, (_, at) => {
    const [x, y, z] = positions.subarray(at * 3, at * 3 + 3);
    return { x, y, z, up: normals[at * 3 + 1], green: masks[at * 4 + 1] / 255, alpha: masks[at * 4 + 3] / 255 };
  });

const withPrimitives = (model, level, primitives) => ({
  ...model,
  levels: model.levels.with(level, { node: { ...model.levels[level].node, primitives } }),
});

describe('rock', () => {
  test.each([
    ['sandstone', 0.6, [4000, 1200, 250]],
    ['basalt', 2, [9000, 3000, 600]],
    ['sandstone', 8, [18000, 7000, 1200]],
  ])('%s of %d m has the budgets of its size, and is triplanar at a stated scale', async (form, size, budgets) => {
    const { manifest } = await bake('rock', { set: { form, size }, quality: 1 });
    budgets.forEach((budget, level) => {
      expect(manifest.levels[level].triangles).toBeLessThanOrEqual(budget);
      expect(manifest.levels[level].triangles).toBeGreaterThan(0.8 * budget);
    });
    const { layers } = manifest.slots[0];
    expect(layers.filter(({ triplanar, metresPerTile }) => !(triplanar && metresPerTile > 0))).toEqual([]);
    expect([layers[0].name, layers[0].metresPerTile]).toEqual([form, size < 4 ? 0.6 : 1.2]);
    const passed = manifest.gates.filter(({ outcome }) => outcome === 'pass').map(({ code }) => code);
    expect(passed).toEqual(expect.arrayContaining(['open-edges', 'non-manifold-edges', 'blob-outline']));
  });

  test('sandstone dips by 9 to 33 degrees, in unequal beds, and its joint sets cross at 26 to 78', () => {
    for (let seed = 1; seed <= 10; seed++) {
      const { weathering } = rock.plan({ form: 'sandstone', size: 2, height: 0.6 }, createRandom(seed));
      expect(Math.abs(degrees(weathering.axis[1]) - 21)).toBeLessThanOrEqual(12);
      const { beds, jointSets } = planBedding(createRandom(seed)('beds'), 28, seed, 1);
      const thicknesses = beds.map(({ floor, roof }) => roof - floor);
      expect(Math.max(...thicknesses) / Math.min(...thicknesses)).toBeGreaterThan(4);
      const crossing = degrees(jointSets[0].reduce((sum, along, k) => sum + along * jointSets[1][k], 0));
      expect(Math.abs(crossing - 52)).toBeLessThanOrEqual(26);
    }
  });

  test('its ledges are geometry down to LOD2: at half its height, some faces look up and some down', async () => {
    const { model, manifest } = await bake('rock');
    for (const level of [0, 1, 2]) {
      const band = verticesOf(primitivesOf(model, level)[0]).filter(
        ({ y }) => Math.abs(y / manifest.boundsMax[1] - 0.5) < 0.2,
      );
      expect(band.filter(({ up }) => up > 0.75).length / band.length).toBeGreaterThan(0.04);
      expect(band.filter(({ up }) => up < -0.75).length / band.length).toBeGreaterThan(0.04);
    }
  });

  test('a shore rock is wet below the waterline that its manifest states', async () => {
    const { model, manifest } = await bake('rock', { set: { form: 'shore' } });
    const waterline = Number(factsOf(manifest).waterline);
    const vertices = verticesOf(primitivesOf(model, 0)[0]);
    const between = (low, high) => vertices.filter(({ y }) => y > low * waterline && y < high * waterline);
    expect(mean(between(0, 0.8).map(({ green }) => green))).toBeGreaterThan(0.95);
    expect(mean(between(1.4, 9).map(({ green }) => green))).toBeLessThan(0.5);
    expect(mean(between(0.95, 1.05).map(({ alpha }) => alpha))).toBeCloseTo(0.5, 1);
  });

  const potato = (frequency, amplitude, squash) =>
    archetypeOf(
      (_, kit) => {
        const field = (point) => {
          const [x, y, z] = [point.x, (point.y - 0.1) / squash, point.z];
          const lumps = noise(x * frequency, y * frequency, z * frequency);
          point.distance = squash * (Math.sqrt(x * x + y * y + z * z) - 0.5 + amplitude * lumps);
        };
        kit.part('potato', kit.implicit({ min: [-1, 0, -1], max: [1, 1, 1], cell: 0.025, field }));
      },
      { class: 'geology', surface: 'rock', levels: 'collapse', gates: [notBlob], surfaces: () => ({ sandstone }) },
    );

  test.each([
    ['a dome', 1, 0, 1],
    ['a lumpy potato', 3, 0.12, 0.7],
    ['a rough potato', 8, 0.05, 0.7],
  ])('the outline gate refuses %s', async (_, ...form) => {
    const verdict = bakeHere({ archetype: potato(...form), ...SHARED, quality: 0.7 }).then(() => 'passed', String);
    expect(await verdict).toContain('[blob-outline]');
  });
});

test('a vent is hottest in its throat, and a lid on that at any level is refused', async () => {
  const { model } = await bake('vent');
  const [x, y, z] = model.markers.find(({ name }) => name === 'ANCHOR_Plume').translation;
  const vertices = verticesOf(primitivesOf(model, 0)[0]);
  const hottest = vertices.filter((vertex) => vertex.y > 0.85 * y).toSorted((a, b) => b.alpha - a.alpha)[0];
  expect(hottest.alpha).toBeGreaterThan(0.95);
  expect(Math.abs(hottest.x - x) + Math.abs(hottest.z - z)).toBeLessThan(0.03 * y);
  expect(mean(vertices.filter((vertex) => vertex.y < 0.05 * y).map(({ alpha }) => alpha))).toBeLessThan(0.35);

  const lid = { positions: Float32Array.of(x - 1, y, z + 1, x + 1, y, z + 1, x, y, z - 1), indices: [0, 1, 2] };
  expect(openThroat.measure(model)).toBeGreaterThan(2 * openThroat.limit);
  expect(openThroat.measure(withPrimitives(model, 2, [...primitivesOf(model, 2), lid]))).toBeLessThan(0.001);
});

test('an ore node that loses its crystals at LOD2 is refused', async () => {
  const { model } = await bake('ore-node', { set: { mineral: 'amethyst' } });
  const [host, mineral, crystal] = primitivesOf(model, 0);
  expect([mineral, crystal].map(({ material }) => Boolean(material.transmission))).toEqual([false, true]);
  expect(oreReads.measure(model)).toBeGreaterThan(0.85);
  expect(oreReads.measure(withPrimitives(model, 2, [host]))).toBeLessThan(oreReads.limit);

  const loot = model.markers.find(({ name }) => name === 'ANCHOR_Loot').translation;
  const [heartTop, glassTop] = [mineral, crystal].map((own) => Math.max(...verticesOf(own).map(({ y }) => y)));
  expect(heartTop).toBeGreaterThan(loot[1]);
  // A heart all but fills its glass, which would otherwise look like an empty shell.
  expect(heartTop).toBeLessThan(glassTop);
  expect(heartTop).toBeGreaterThan(0.97 * glassTop);
  // The vein runs from the ground on one side to the ground on the other.
  const foot = verticesOf(host).filter(({ y, alpha }) => y < 0.05 && alpha > 0.98);
  expect(Math.min(...foot.flatMap((a) => foot.map((b) => a.x * b.x + a.z * b.z)))).toBeLessThan(-0.3 * 0.3);
});

test("the smallest arch's passage takes a person, and a collider or a mesh in it is refused", async () => {
  const { model, manifest } = await bake('cave-arch', { set: { size: 9 } });
  const { passageWidth, passageHeight } = factsOf(manifest);
  expect(Math.min(passageWidth, passageHeight)).toBeGreaterThan(1.8);
  expect(openPassage.measure(model)).toBe(0);

  const shifted = model.colliders.map((collider) =>
    collider.trigger ? collider : { ...collider, translation: [1, 0, 0] },
  );
  expect(openPassage.measure({ ...model, colliders: shifted })).toBeGreaterThan(0);
  const post = { shape: { type: 'capsule', radius: 0.1, height: 1 }, translation: [0, 1, 1], rotation: [0, 0, 0, 1] };
  expect(openPassage.measure({ ...model, colliders: [...model.colliders, post] })).toBe(1);
  const stone = { positions: Float32Array.of(0, 0, 0, 0.3, 0, 0, 0, 0.3, 0), indices: [0, 1, 2] };
  expect(openPassage.measure(withPrimitives(model, 1, [...primitivesOf(model, 1), stone]))).toBe(1);
});

/** The triangles of each part of LOD0, as it is drawn. Nothing is baked. */
async function partsOf(name, quality) {
  const bake = await startBake({ source: { kind: 'archetype', name }, ...SHARED, quality });
  await runStages(bake, {}, scheduleThrough('emit'));
  const level = levelAt(bake, 0);
  const [mesh, copies] = [meshOf(bake, level), copyCounts(copiesOf(bake, level))];
  const entries = bake.world.query(['Part']).map((part, index) => {
    const own = selectParts(mesh, (other) => other === index, bake.scratch);
    return [bake.world.nameOf(part), drawnTriangles(own, copies)];
  });
  return Object.fromEntries(entries);
}

test.each([
  ['rock', ['weed']],
  ['vent', ['worms_1', 'worms_2', 'worms_3']],
  ['cave-arch', ['pipes', 'rods', 'shelves']],
  ['ore-node', []],
])('quality buys %s triangles at each step, and never flattens what stands on it', async (name, settlers) => {
  const steps = [];
  for (const quality of [0, 0.55, 1]) steps.push(await partsOf(name, quality));
  const totals = steps.map((parts) => Object.values<number>(parts).reduce((sum, count) => sum + count));
  expect(Math.min(totals[1] / totals[0], totals[2] / totals[1])).toBeGreaterThan(1.1);
  for (const part of settlers) {
    expect(steps[0][part]).toBeGreaterThan(400);
    expect(steps[0][part]).toBe(steps[2][part]);
  }
});

test('what a field cuts adrift is left out, and what stands on the ground stays', async () => {
  const ball = ({ x, y, z }, [cx, cy, radius]) => Math.sqrt((x - cx) * (x - cx) + (y - cy) * (y - cy) + z * z) - radius;
  const balls = [
    [-0.3, 0.1, 0.25],
    [0.3, 0, 0.15],
    [0, 0.7, 0.2],
  ];
  let heights = [];
  const archetype = archetypeOf((_, kit) => {
    const shape = sculpt(kit, (point) => Math.min(...balls.map((own) => ball(point, own))), [0.6, 1, 0.4], 0.025);
    heights = [-0.3, 0.3, 0].map((x) => shape.probe([x, 2, 0], [0, -1, 0])?.position[1]);
    kit.part('stones', shape);
  });
  await runStages(await startBake({ archetype, ...SHARED }), {}, scheduleThrough('emit'));
  expect(heights).toEqual([expect.closeTo(0.35, 1), expect.closeTo(0.15, 1), undefined]);
});

test('a basalt cliff keeps its relief in the baked maps', async () => {
  const { manifest } = await bake('rock', { textures: 'baked', set: { form: 'basalt', size: 12, height: 1.1 } });
  expect(manifest.gates.find(({ code }) => code === 'normal-too-flat').figure).toBeGreaterThan(3);
});

test("at quality 0 an arch's sea rods stay whole, and so do not turn inside out", async () => {
  const source = { kind: 'archetype', name: 'cave-arch' };
  const { manifest } = await bakeHere({ source, seed: 120008, quality: 0, textures: 'shared', atlas: undefined });
  expect(manifest.gates.find(({ code }) => code === 'see-through').figure).toBeLessThan(0.0002);
});
