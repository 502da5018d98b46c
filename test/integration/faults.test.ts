import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Baker } from '../../src/batch/baker.js';
import { writeDump } from '../../src/batch/dump.js';
import { replay } from '../../src/index.js';
import { runStages, SCHEDULE } from '../../systems/schedule.js';
import { until } from '../batch/support.js';
import { meshkiln, startBake, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere, timeoutOf } from '../support/command.js';
import { bakeToDump, QUICK, STAGE_PAIRS, STOOL, stoolRecipe } from '../support/dumps.js';

const folder = temporaryFolder();
const useRealThreads = bakeOnThisThread();
let bakes = 0;

/** The dump of a bake that exits 1 and saves no package. */
async function dumpOf(fault, ...args) {
  const out = join(folder, `baked-${++bakes}`);
  vi.stubEnv('MESHKILN_FAULT', fault);
  onTestFinished(() => vi.unstubAllEnvs());
  const { status, stdout } = await meshkilnHere(['bake', STOOL, ...QUICK, '--out', out, '--json', ...args]);
  expect(status).toBe(1);
  expect(existsSync(join(out, 'GEN_stool_1'))).toBe(false);
  return JSON.parse(stdout).dump;
}

async function dumpOfHang(stage) {
  const [expire, runs] = [timeoutOf(123), vi.spyOn(Baker.prototype, 'run')];
  const dump = dumpOf(`${stage}:hang`, '--timeout', '123');
  await until(() => runs.mock.contexts[0]?.arena.cursor.stage === stage);
  runs.mockRestore();
  expire();
  return dump;
}

const explain = (dump) => replay(dump, { bake: false });
const replayed = async (dump) => JSON.parse((await meshkilnHere(['replay', dump, '--json'])).stdout);

// replay/diagnose.test.ts puts bad values at every stage.
test.each([
  ['emit:nan', { firstInvalid: 'emit', lastAccepted: null, failure: 'non-finite' }],
  ['fit:index', { firstInvalid: 'fit', lastAccepted: 'refine', failure: 'index-out-of-range' }],
  ...['validate', 'write', 'proof'].map((stage) => [`${stage}:nan`, { firstInvalid: stage }]),
])('%s exits 1, saves no package, and is traced to that stage', async (fault, found) => {
  expect(await explain(await dumpOf(fault))).toMatchObject(found);
});

test.each(STAGE_PAIRS)('a bake that never leaves %s is traced to that stage', async (stage, lastAccepted) => {
  const bake = await startBake(stoolRecipe());
  await new Promise((stopped, failed) => {
    const stopAfter = (system) => async () => {
      await system(bake);
      await new Promise(() => stopped());
    };
    const schedule = SCHEDULE.map(([name, system]) => [name, name === stage ? stopAfter(system) : system]);
    runStages(bake, {}, schedule).catch(failed);
  });
  for (const code of ['timeout', 'worker-died']) {
    const dump = await writeDump(join(folder, stage), bake.world.arena, bake.recipe, { code, message: '' });
    expect(await explain(dump)).toMatchObject({ firstInvalid: stage, lastAccepted, failure: code });
  }
});

describe('on a thread of its own', () => {
  test.each([
    ['hang', 'fit', 'refine', 'timeout'],
    ['crash', 'emit', null, 'worker-died'],
  ])('a %s at %s exits 1, saves no package, and is traced there', async (kind, firstInvalid, lastAccepted, failure) => {
    useRealThreads();
    const dump = await (kind === 'hang' ? dumpOfHang(firstInvalid) : dumpOf(`${firstInvalid}:${kind}`));
    expect(await explain(dump)).toMatchObject({ firstInvalid, lastAccepted, failure });
  });

  test('a hang comes back without the whole timeout being waited out', async () => {
    useRealThreads();
    const dump = await dumpOfHang('smooth');
    const now = performance.now.bind(performance);
    const hurried = vi.spyOn(performance, 'now').mockImplementation(() => 20 * now());
    onTestFinished(() => hurried.mockRestore());
    expect(await replayed(dump)).toMatchObject({
      firstInvalid: 'smooth',
      reproduced: true,
      rebake: { message: expect.stringContaining('no progress') },
    });
  });

  test('a timeout ends by the clock, and so does the command', () => {
    const env = { ...process.env, MESHKILN_FAULT: 'emit:hang' };
    const args = ['bake', STOOL, ...QUICK, '--out', join(folder, 'hang'), '--timeout', '0.5', '--json'];
    const { status, stdout } = meshkiln(args, { env });
    expect([status, JSON.parse(stdout).code]).toEqual([1, 'timeout']);
  });

  test('the command explains a dead worker', async () => {
    useRealThreads();
    const { status, stdout } = await meshkilnHere(['replay', await dumpOf('pack:crash')]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Last accepted +unwrap\n +First invalid +pack\n[\s\S]*The fault came back/);
  });
});

test.each([
  ['nan', 'non-finite'],
  ['inside-out', 'see-through'],
  ['repeated-point', 'repeated-point'],
  ['heavy', 'triangle-budget'],
])("a user's flaw, %s, exits 1, saves no package, and is traced to emit", async (flaw, damage) => {
  const found = await replayed(await dumpOf('', '--set', `flaw=${flaw}`));
  expect(found).toMatchObject({ firstInvalid: 'emit', damage, reproduced: true });
});

test('an archetype that is not a function of its seed parts at emit', async () => {
  const found = await replay((await bakeToDump(folder, stoolRecipe('restless'))).dump);
  expect(found).toMatchObject({ reproduced: true, rebake: { matchingSteps: 0, parted: { now: { stage: 'emit' } } } });
});
