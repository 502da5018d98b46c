import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STAGES } from '../../src/ecs/ring.js';
import { readSaved } from '../../src/profile/saved.js';
import { BLOCK, recipeText, writeFiles } from '../batch/support.js';
import { meshkiln, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';

const folder = temporaryFolder();
bakeOnThisThread();
const at = (name) => join(folder, name);

writeFiles(folder, {
  'block.ts': BLOCK,
  'broken.ts': "import block from './block.ts'; export default { ...block, emit() { throw new Error('no shape'); } };",
  'scene.json': recipeText({ archetype: 'block.ts', seeds: '1..2', instances: [3, 5] }, { archetype: 'broken.ts' }),
  'lane.yaml': 'stages: { unwrap: { ms: 0 } }',
  'untimed.yaml': JSON.stringify({ stages: Object.fromEntries(STAGES.map((stage) => [stage, { ms: 600_000 }])) }),
});

test('the command reports an overrun and a failed asset, writes its three files, and saves no package', () => {
  const before = readdirSync(folder);
  const files = ['--save', 'new/run.profile', '--trace', 'new/trace.json', '--html', 'new/page.html'];
  const options = ['--lane', 'lane.yaml', '--workers', '2', '--runs', '1', '--warmup', '0', ...files];
  const { status, stdout, stderr } = meshkiln(['profile', 'scene.json', ...options], { cwd: folder });
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  expect(stdout).toMatch(/unwrap takes [\d.,]+ ms, and its budget is 0\..*\n {2}Give repeated parts/);
  expect(stdout).toContain('broken_1 failed: broken.ts:1: no shape');
  expect(stdout).toContain('The scene');
  expect(readdirSync(folder).sort()).toEqual([...before, 'new'].sort());
  expect(
    readSaved(at('new/run.profile'))
      .assets.map(({ id }) => id)
      .sort(),
  ).toEqual(['block_1', 'block_2']);
  expect(readFileSync(at('new/page.html'), 'utf8')).toContain('<td>block_2</td>');

  const { traceEvents } = JSON.parse(readFileSync(at('new/trace.json'), 'utf8'));
  expect(traceEvents.filter(({ name }) => name === 'thread_name').map(({ args }) => args.name)).toEqual([
    'worker 1',
    'worker 2',
  ]);
  for (const tid of [1, 2]) {
    const [bake, ...stages] = traceEvents.filter((event) => event.ph === 'X' && event.tid === tid);
    expect(stages.map(({ name }) => name).slice(0, 2)).toEqual(['emit', 'bevel']);
    const edges = [bake.ts, ...stages.flatMap(({ ts, dur }) => [ts, ts + dur]), bake.ts + bake.dur];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  }
});

test('a run may take the place of its baseline, and more triangles are a regression', async () => {
  const options = [
    '--textures',
    'shared',
    '--no-proof',
    '--runs',
    '1',
    '--warmup',
    '0',
    '--lane',
    'untimed.yaml',
    '--save',
    'rock.profile',
  ];
  expect((await meshkilnHere(['profile', 'rock', '--quality', '0', ...options], { cwd: folder })).status).toBe(0);
  const { status, stdout } = await meshkilnHere(['profile', 'rock', ...options, '--baseline', 'rock.profile'], {
    cwd: folder,
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/rock +triangles .* regression/);
});
