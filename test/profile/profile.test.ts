import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, profile } from '../../src/index.js';
import { encodeSaved, savedOf } from '../../src/profile/saved.js';
import { BLOCK, SMALL, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread } from '../support/command.js';
import { sampleOf, stageOf } from './support.js';

const folder = temporaryFolder();
bakeOnThisThread();
const at = (name) => join(folder, name);

/** The block, whose lowest level burns half a second of CPU time, however busy the machine is. */
const SLOW = `import block from './block.ts';
function burn() {
  for (const start = process.cpuUsage(); process.cpuUsage(start).user < 5e5; ) for (let at = 0; at < 1e6; at++);
}
export default {
  ...block,
  emit(plan, kit) {
    if (kit.detail === 0) burn();
    block.emit(plan, kit);
  },
};
`;

writeFiles(folder, {
  'block.ts': BLOCK,
  'slow.ts': SLOW,
  'lane.yaml': 'stages: { unwrap: { ms: 0 } }',
  'other.profile': encodeSaved(savedOf([sampleOf('rock_1')], 7)),
});

test('the stages add up to the bake, and one that is slowed on purpose is the one reported', async () => {
  const done = [];
  const onProgress = (count, total) => done.push(count / total);
  const { overall, overruns, passed } = await profile([at('slow.ts')], { ...SMALL, runs: 2, onProgress });
  expect(overall).toMatchObject({ bakes: 2, slowestStage: 'decimate', bake: { worstAsset: 'slow_1' } });
  expect(passed).toBe(false);
  expect(overruns[0]).toMatchObject({ stage: 'decimate', figure: 'ms' });
  expect(stageOf(overall, 'decimate').warmUpMs).toBeGreaterThan(0);
  const staged = overall.stages.reduce((total, { totalMs }) => total + totalMs, 0);
  expect(staged / overall.bake.totalMs).toBeGreaterThan(0.9);
  expect(staged / overall.bake.totalMs).toBeLessThanOrEqual(1);
  expect(done).toEqual([0, 0.5, 1]);
});

test.each([
  [{ runs: 0 }, 'runs: expected at least 1'],
  [{ runs: 60_000 }, 'at most 50,000'],
  [{ lane: at('none.yaml') }, 'no such file'],
  [{ baseline: at('lane.yaml') }, 'not a profile'],
  [{ baseline: at('other.profile') }, 'none of these assets'],
  [{ html: folder }, 'it is a folder'],
  [{ trace: at('lane.yaml/trace.json') }, 'cannot be written'],
  [{ save: at('lane.yaml'), lane: at('lane.yaml') }, 'something else too'],
  [{ save: at('one'), html: at('one') }, 'something else too'],
])('a wrong call is refused before anything bakes: %#', async (options, message) => {
  const error = await profile(['crate'], { ...options, onProgress: expect.unreachable }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});
