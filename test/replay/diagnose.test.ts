import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { coralTissue } from '../../archetypes/surfaces/library.js';
import { dumpOf, writeDump } from '../../src/batch/dump.js';
import { copyMesh } from '../../src/geometry/mesh.js';
import { flipMesh } from '../../src/geometry/transform.js';
import { replay } from '../../src/index.js';
import { causesOf } from '../../src/replay/causes.js';
import { diagnose } from '../../src/replay/diagnose.js';
import { evidenceOf } from '../../src/replay/read.js';
import { AUTHORED_GATES } from '../../src/standard/gates/authored.js';
import { QUALITY_GATES } from '../../src/standard/gates/judge.js';
import { runStages, SCHEDULE } from '../../systems/schedule.js';
import { levelAt, meshOf } from '../../systems/state/levels.js';
import { archetypeOf, startBake, temporaryFolder } from '../support/bake.js';
import { bakeToDump, STAGE_PAIRS, STOOL, stoolRecipe, world } from '../support/dumps.js';

const folder = temporaryFolder();

async function explain(recipe, fault?) {
  const { out, dump } = await bakeToDump(folder, recipe, fault);
  expect(existsSync(join(out, 'GEN_stool_1'))).toBe(false);
  return replay(dump, { bake: false });
}

describe.each([
  ['nan', 'non-finite'],
  ['index', 'index-out-of-range'],
])('an injected %s', (kind, failure) => {
  test.each(STAGE_PAIRS)('at %s is traced to it, with the bad value', async (stage, lastAccepted) => {
    const found = await explain(stoolRecipe(), `${stage}:${kind}`);
    expect(found).toMatchObject({ firstInvalid: stage, lastAccepted, failure, basis: 'recorded' });
    expect(found.offenders.count).toBe(1);
    const values = Object.values(found.offenders.listed[0].values).flat();
    expect(values).toContain(kind === 'nan' ? 'NaN' : found.timeline.at(-1).vertices);
    if (stage === 'unwrap') expect(found.island).toBeGreaterThanOrEqual(0);
  });
});

test('the switch leaves no trace in the dump, and a misspelt one is refused', async () => {
  const { dump } = await bakeToDump(folder, stoolRecipe(), 'bevel:nan');
  expect(readFileSync(dump, 'latin1')).not.toMatch(/bevel:nan|MESHKILN_FAULT|injectFault/);
  const { failure } = await bakeToDump(folder, stoolRecipe(), 'bevle:nan');
  expect(failure).toMatchObject({ code: 'bad-input', message: expect.stringContaining('STAGE:KIND') });
});

test.each([
  ['nan', 'non-finite', 'emit', 'LOD0', 'lamp', 1],
  ['nan-copy', 'non-finite', 'emit', 'LOD0', 'lamp', 1],
  ['nan-far-off', 'non-finite', 'decimate', 'LOD2', 'lamp', 1],
  ['inside-out', 'see-through', 'emit', 'LOD0', 'lamp', 12],
  ['floating', 'floating-pieces', 'emit', 'LOD0', 'lamp', 12],
  ['heavy', 'triangle-budget', 'emit', 'LOD0', 'cushion', 2 * 79 * 53],
])('a real flaw, %s, is %s from %s', async (flaw, failure, firstInvalid, level, part, count) => {
  expect(await explain(stoolRecipe(flaw))).toMatchObject({ failure, firstInvalid, level, part, offenders: { count } });
});

test('a part that is inside out only far off stops nothing, since that level is made in another way', async () => {
  const { failure } = await bakeToDump(folder, stoolRecipe('inside-out-far-off'));
  expect(failure).toBeUndefined();
});

test.each([
  ['repeated-point', 'repeated-point'],
  ['throws', 'exception'],
  ['huge', 'arena-full'],
])("%s is traced to its line in the user's file", async (flaw, failure) => {
  const line = readFileSync(STOOL, 'utf8')
    .split('\n')
    .findIndex((text) => new RegExp(`^  '?${flaw}'?:`).test(text));
  const found = await explain(stoolRecipe(flaw));
  expect(found).toMatchObject({ failure, firstInvalid: 'emit', lastAccepted: null, location: `${STOOL}:${line + 1}` });
  expect(found.causes).not.toEqual([]);
});

describe('damage that only a gate notices', () => {
  const table = (_, kit) => {
    kit.part('top', kit.box(1, 0.1, 1).move(0, 0.5, 0));
    kit.part('legs', kit.box(0.2, 0.5, 0.2).move(0.3, 0.25, 0.3), { mirror: ['x', 'z'] });
  };
  const replaceMesh = (change) => (bake, level) =>
    bake.world.set(level, 'Geometry', { mesh: bake.store.putMesh(change(meshOf(bake, level), bake.scratch)) });
  const scale = (component, column, factor) => (bake, level) => {
    const values = bake.store.f32(bake.world.get(level, component)[column]);
    values.set(values.map((value, at) => value * factor(at)));
  };

  async function explainDamage(archetype, stage?, damage?) {
    const bake = await startBake({ archetype, textures: 'shared' });
    const at = SCHEDULE.findIndex(([name]) => name === stage);
    const spoilt = (inner) => Promise.resolve(SCHEDULE[at][1](inner)).then(() => damage(inner, levelAt(inner, 0)));
    const error = await runStages(bake, {}, at < 0 ? SCHEDULE : SCHEDULE.with(at, [stage, spoilt])).catch(
      (thrown) => thrown,
    );
    return diagnose(evidenceOf(dumpOf(bake.world.arena, bake.recipe, error), bake.recipe)).diagnosis;
  }

  test.each([
    ['emit', 'see-through', replaceMesh(flipMesh)],
    ['bevel', 'see-through', replaceMesh(flipMesh)],
    ['smooth', 'normals-facing-in', scale('Smoothed', 'normals', () => -1)],
    ['unwrap', 'uv-stretched-triangles', scale('Unwrapped', 'uvs', (at) => (at % 2 ? 1 : 0.6))],
    ['pack', 'uv-stretched-triangles', scale('Packed', 'uvs', (at) => (at % 2 ? 1 : 0.6))],
    ['mask', 'mask-red-spread', (bake, level) => bake.store.u8(bake.world.get(level, 'Masked').masks).fill(200)],
    ['fit', 'collider-oversize', ({ world }) => world.set(world.query(['Collider'])[0], 'Collider', { a: 9 })],
  ])('done by %s is laid at its door', async (stage, gate, damage) => {
    const found = await explainDamage(archetypeOf(table), stage, damage);
    expect(found).toMatchObject({ stoppedIn: 'validate', firstInvalid: stage, basis: 'recomputed' });
    expect([found.damage, ...found.alsoFailed.map(({ code }) => code)]).toContain(gate);
  });

  test('a mesh that is replaced but no worse is not blamed', async () => {
    const floating = (plan, kit) => {
      table(plan, kit);
      kit.part('lamp', kit.box(0.1, 0.1, 0.1).move(0, 0.8, 0));
    };
    const found = await explainDamage(archetypeOf(floating), 'bevel', replaceMesh(copyMesh));
    expect(found).toMatchObject({ firstInvalid: 'emit', part: 'lamp' });
  });

  test("a plant's sway is the archetype's doing, though the mask stage writes it", async () => {
    const profile = [
      [0, 0],
      [0.2, 0],
      [0.1, 1],
      [0, 1],
    ];
    const stalk = (_, kit) =>
      kit.part(
        'stalk',
        kit.lathe(profile, { sides: 12 }).each((vertex) => Object.assign(vertex, { red: 1 - vertex.y })),
      );
    const plant = { class: 'flora', surface: 'organic', surfaces: () => ({ tissue: coralTissue() }) };
    const found = await explainDamage(archetypeOf(stalk, plant));
    expect(found).toMatchObject({ damage: 'sway-at-root', firstInvalid: 'emit', basis: 'recomputed' });
  });

  test("an archetype's own gate cannot be measured again, and the report says so", async () => {
    const gates = [{ code: 'tall', measures: 'its height', comparison: 'at-least', limit: 2, measure: () => 1 }];
    expect(await explainDamage(archetypeOf(table, { gates }))).toMatchObject({ damage: 'tall', basis: 'inferred' });
  });
});

test('a bake that runs out of time on a mesh over its budget is traced to the mesh', async () => {
  const { out } = await bakeToDump(folder, stoolRecipe('heavy'), 'smooth:nan');
  const dump = await writeDump(out, world.arena, stoolRecipe('heavy'), { code: 'timeout', message: '' });
  expect(await replay(dump, { bake: false })).toMatchObject({ damage: 'triangle-budget', firstInvalid: 'emit' });
});

test('a bake that never began is not given the state of the asset before it', async () => {
  const { out } = await bakeToDump(folder, stoolRecipe('nan'));
  const dump = await writeDump(out, world.arena, stoolRecipe('none', { id: 'stool_2' }), {
    code: 'timeout',
    message: '',
  });
  const found = await replay(dump, { bake: false });
  expect(found).toMatchObject({ id: 'stool_2', firstInvalid: null, timeline: [], offenders: null, changes: [] });
  expect(found.earlier.at(-1).failure).toBe('non-finite');
});

test("a dump from a ring that has wrapped holds the worker's last 300 steps, in order", async () => {
  const [step] = world.arena.ring.steps();
  for (let seed = 0; seed < 700; seed++) world.arena.ring.push({ ...step, seed });
  const { earlier, timeline } = await explain(stoolRecipe(), 'bevel:nan');
  expect(timeline.map(({ stage }) => stage)).toEqual(['emit', 'bevel']);
  expect(earlier.map(({ seed }) => seed)).toEqual(Array.from({ length: 298 }, (_, at) => 402 + at));
});

test('every gate that an archetype can fail has a usual cause', () => {
  const enginesOwn = ['screen-coverage', 'names', 'texture-size', 'texture-page', 'bleed', 'impostor-outline'];
  expect(
    QUALITY_GATES.filter((gate) => !AUTHORED_GATES.includes(gate))
      .map(({ code }) => code)
      .filter((code) => !causesOf(code, 'emit').length)
      .sort(),
  ).toEqual(enginesOwn.sort());
});
