import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { paintedSteel } from '../../archetypes/surfaces/library.js';
import { parsePalette } from '../../src/batch/palette.js';
import { parseStandard } from '../../src/batch/standard-file.js';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { decodeManifest, encodeManifest } from '../../src/formats/manifest.js';
import { replay } from '../../src/index.js';
import { CORRUPTION_GATES } from '../../src/standard/gates/corruption.js';
import { nextStep } from '../../systems/remedies.js';
import { bakeSafely } from '../../systems/retry.js';
import { beginBake, runStages } from '../../systems/schedule.js';
import { Assembled, Described, Files } from '../../systems/state/bake.js';
import { USUAL } from '../../systems/state/safer.js';
import { archetypeOf, meshSource, recipeOf, scheduleThrough, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { bakeToDump, QUICK, STOOL, stoolRecipe } from '../support/dumps.js';
import { assumeLikeness } from '../support/likeness.js';

bakeOnThisThread();
beforeEach(() => void assumeLikeness());
const folder = temporaryFolder();
const world = new World(new Arena());

const BALL = Array.from({ length: 13 }, (_, at) => [
  at % 12 && 0.4 * Math.sin((at * Math.PI) / 12),
  0.4 - 0.4 * Math.cos((at * Math.PI) / 12),
]);

/** A table with a lamp that is `lift(kit)` metres over it, and so may float. */
const tableWith = (lift, overrides) =>
  archetypeOf(
    (_, kit) => {
      kit.part('top', kit.box(1, 0.5, 1).move(0, 0.25, 0));
      kit.part('lamp', kit.box(0.2, 0.2, 0.2).move(0, 0.59 + lift(kit), 0));
    },
    { plan: () => ({ sockets: { plug: { position: [0.5, 0.2, 0], type: 'plug' } } }), ...overrides },
  );
const atItsBest = (value) => (kit) => (kit.detail === 1 ? value : 0);
const jobOf = (archetype, recipe) => ({ archetype, recipe: recipeOf({ quality: 1, textures: 'shared', ...recipe }) });

async function attemptsAt(archetype, recipe) {
  const attempts = [];
  const read = (local) => world.read(attempts.at(-1).asset, local);
  const error = await bakeSafely(jobOf(archetype, recipe), world, { onAttempt: (bake) => attempts.push(bake) }).then(
    () => undefined,
    (thrown) => thrown,
  );
  return { count: attempts.length, error, ...(!error && { manifest: read(Described), files: read(Files) }) };
}

describe('a bake that a gate refuses', () => {
  test('passes with a setting that its manifest records, and with the colliders and sockets that it had', async () => {
    const archetype = tableWith(atItsBest(0.05));
    const refused = await beginBake(jobOf(archetype), world);
    await expect(runStages(refused)).rejects.toThrow('[floating-pieces]');
    const { colliders, markers } = world.read(refused.asset, Assembled);

    const { count, manifest, files } = await attemptsAt(archetype);
    expect([count, manifest.status, manifest.quality]).toEqual([2, 'static-verified', 1]);
    expect(manifest.safer).toEqual({
      retries: 1,
      settings: [
        {
          stage: 'emit',
          setting: 'recut',
          value: 0.12,
          gate: 'floating-pieces',
          refusal: expect.stringMatching(/lamp/),
        },
      ],
    });
    expect(decodeManifest(files.get('GEN_test_1.manifest'), 'test')).toEqual(manifest);
    expect(colliders.length * markers.length).toBeGreaterThan(0);
    expect(world.read(refused.asset, Assembled)).toMatchObject({ colliders, markers });
  });

  test('goes on down its list, and keeps only the setting that helped', async () => {
    const { count, manifest } = await attemptsAt(tableWith((kit) => (kit.detail > 0.9 ? 0.06 * kit.detail : 0)));
    expect([count, manifest.safer]).toMatchObject([3, { retries: 2, settings: [{ setting: 'recut', value: 0.3 }] }]);
  });

  test('ends as it was written, with what was tried, where nothing helps', async () => {
    const { count, error } = await attemptsAt(tableWith((kit) => (kit.isNear ? 0.1 * kit.detail : 0)));
    expect([count, error.code]).toEqual([4, 'floating-pieces']);
    expect(error.message).toMatch(/\[floating-pieces\]\. Safer settings did not help: recut 0.12, recut 0.3$/);
    expect(world.arena.columns.Level.detail[world.query(['Level'])[0]]).toBe(1);
  });

  test('is not baked again where that would give the same LOD0', async () => {
    const { count, error } = await attemptsAt(tableWith(() => 0.05));
    expect([count, error.message]).toEqual([1, expect.stringMatching(/\[floating-pieces\]$/)]);
  });

  test('stops at a later attempt that is corrupt, and says which that was', async () => {
    const { count, error } = await attemptsAt(
      tableWith((kit) => (kit.tier === 'near' ? atItsBest(0.05)(kit) || NaN : 0)),
    );
    expect([count, error.code]).toEqual([2, 'non-finite']);
    expect(error.message).toMatch(/It was being baked again, with recut 0.12$/);
  });

  test('traces to emit an archetype that throws only at the safer detail', async () => {
    const lift = (kit) => (kit.tier === 'near' ? atItsBest(0.05)(kit) || JSON.parse('{') : 0);
    const { count, error } = await attemptsAt(tableWith(lift));
    expect([count, error.name, world.arena.cursor.stage]).toEqual([2, 'SyntaxError', 'emit']);
  });

  test("has its relief raised where it is ours and too flat, in any colours, and never in the user's archetype", async () => {
    const steel = paintedSteel({ age: 0 });
    const layers = [{ ...steel.layers[0], relief: 0.02 }];
    const archetype = tableWith(() => 0, { surfaces: () => ({ casing: { ...steel, layers } }) });
    const { manifest } = await attemptsAt(archetype, { atlas: undefined, quality: 0 });
    expect(manifest.safer.settings).toMatchObject([{ stage: 'paint', setting: 'relief', gate: 'normal-too-flat' }]);
    const graded = await attemptsAt(archetype, {
      atlas: undefined,
      quality: 0,
      palette: parsePalette('brass: "#806020"', 'palette.yaml').colors,
    });
    expect(graded.manifest.safer.settings).toEqual(manifest.safer.settings);
    const theirs = await attemptsAt(archetype, { quality: 0, source: { kind: 'module', path: 'table.mjs' } });
    expect([theirs.count, theirs.error.code]).toEqual([1, 'normal-too-flat']);
  });
});

test('a bake that passes is made once, and its manifest has no trace of the field', async () => {
  const { count, manifest, files } = await attemptsAt(tableWith(() => 0));
  expect([count, 'safer' in manifest]).toEqual([1, false]);
  const empty = encodeManifest({ ...manifest, safer: { retries: 0, settings: [] } });
  expect(files.get('GEN_test_1.manifest').length).toBeLessThan(empty.length);
});

test('a LOD0 that is a little over its budget gets the detail that fits, at the first attempt', async () => {
  const studs = (_, kit) => {
    const copies = Array.from({ length: kit.count(0, 100) }, (_, at) => ({ position: [at / 100, 0, 0] }));
    kit.part('studs', kit.box(0.1, 0.1, 0.1), { copies });
  };
  const standard = parseStandard(`budgets: { prop: [${12 * 97}, 500, 100, 20] }`, 'studio.yaml');
  await runStages(await beginBake(jobOf(archetypeOf(studs), { standard }), world), {}, scheduleThrough('emit'));
  expect(world.arena.columns.Level.detail[world.query(['Level'])[0]]).toBe(0.97);
});

test('corrupt data has no remedy, and an import none that changes the LOD0 that its colliders follow', () => {
  const stepFor = (code, subject, job) => nextStep({ code, subject }, { ...job, settings: USUAL }, () => false);
  for (const { code } of CORRUPTION_GATES)
    for (const subject of ['LOD0', 'LOD2']) expect(stepFor(code, subject, jobOf(tableWith(() => 0)))).toBeUndefined();
  const mesh = jobOf(undefined, { source: meshSource('pump.obj') });
  expect(stepFor('razor-edges', 'LOD0', mesh)).toBeUndefined();
  expect(stepFor('uv-overlap', 'LOD0 (lid)', mesh)).toEqual(['stretch', 0.8]);
  expect(stepFor('keeps-outline', 'LOD2', mesh)).toEqual(['search', 1]);
});

test('the other settings reach their stages', async () => {
  const ball = archetypeOf((_, kit) => kit.part('ball', kit.lathe(BALL, { sides: 24 })), { surface: 'rock' });
  async function bakedWith(settings, stage) {
    const safer = { retries: 1, settings: Object.entries(settings).map(([setting, value]) => ({ setting, value })) };
    await runStages(
      await beginBake(jobOf(ball, { atlas: undefined, quality: 0 }), world, safer),
      {},
      scheduleThrough(stage),
    );
    const [lod0, lod1] = world.query(['Level']);
    return { ...world.get(lod0, 'Unwrapped'), ...world.get(lod0, 'Packed'), ...world.get(lod1, 'Level') };
  }
  const usual = await bakedWith({}, 'decimate');
  expect((await bakedWith({ page: 2 }, 'decimate')).pageSize).toBe(2 * usual.pageSize);
  expect((await bakedWith({ stretch: 0.1 }, 'decimate')).islandCount).toBeGreaterThan(usual.islandCount);
  expect((await bakedWith({ budgets: 0.1 }, 'decimate')).budget).toBeLessThan(usual.budget);
});

test('bake, its cache and inspect show the settings', async () => {
  const out = join(folder, 'shown');
  const bake = ['bake', STOOL, '--set', 'flaw=heavy-at-its-best', '--out', out, '--json', ...QUICK];
  const [baked, cached] = [await meshkilnHere(bake), await meshkilnHere(bake)].map(({ stdout }) => JSON.parse(stdout));
  expect(baked).toMatchObject({
    status: 'baked',
    safer: { settings: [{ setting: 'detail', gate: 'triangle-budget' }] },
  });
  expect(cached).toMatchObject({ status: 'cached', safer: baked.safer });
  const { stdout } = await meshkilnHere(['inspect', join(out, 'GEN_stool_1')]);
  expect(stdout).toMatch(/Safer settings\n +emit +detail 0.7 +after LOD0.*\[triangle-budget\]/);
});

test('an injected fault is not retried, and one that a later attempt meets is replayed', async () => {
  const early = await bakeToDump(folder, stoolRecipe('heavy-at-its-best'), 'smooth:nan');
  expect(early.failure).toEqual({ code: 'non-finite', message: expect.stringMatching(/after smooth$/) });
  const { failure, dump } = await bakeToDump(folder, stoolRecipe('heavy-at-its-best'), 'write:nan');
  expect(failure.message).toMatch(/after write\. It was being baked again, with detail 0.7$/);
  vi.stubEnv('MESHKILN_FAULT', 'write:nan');
  const found = await replay(dump);
  vi.unstubAllEnvs();
  expect(found).toMatchObject({ firstInvalid: 'write', reproduced: true, rebake: { parted: null } });
});
