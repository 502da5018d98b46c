// The cache goes by every file that a bake opened.
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { settleAsset } from '../../src/batch/asset.js';
import { Journal } from '../../src/batch/journal.js';
import { planRecipes } from '../../src/batch/plan.js';
import { WorkerSlot } from '../../src/batch/worker-slots.js';
import { relativeName } from '../../src/io/paths.js';
import { BLOCK, SMALL, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';

const folder = temporaryFolder();
const slot = new WorkerSlot();
afterAll(() => slot.close());

async function bakeHere(name) {
  const journal = new Journal(join(folder, 'out'));
  const [recipe] = await planRecipes([join(folder, name)], SMALL);
  const read = [];
  const onRead = (files) => read.push(...files.map(({ path }) => relativeName(folder, path)));
  const result = await settleAsset(recipe, slot, { journal, force: false, timeout: 120, onRead });
  journal.close();
  return { ...result, read: read.sort() };
}

test('every way of opening a file is noted, and nothing that the engine opens for itself', async () => {
  writeFiles(folder, {
    'block.ts': BLOCK,
    'data/list/one': '',
    'data/computed.mjs': "export default await import('./' + 'deep' + '.mjs');",
    'data/deep.mjs': '',
    ...Object.fromEntries(['sync', 'promised', 'opened', 'required'].map((name) => [`data/${name}.json`, '1'])),
    'node_modules/reader/index.js': "module.exports = (path) => require('fs').readFileSync(path);",
    'ways.ts': `import { closeSync, existsSync, openSync, readdirSync } from 'node:fs';
      import { readFile } from 'node:fs/promises';
      import { createRequire } from 'node:module';
      import block from './block.ts';
      const data = (name) => ${JSON.stringify(folder)} + '/data/' + name;
      const load = createRequire(import.meta.url);
      await readFile(data('promised.json'));
      await import(data('computed.mjs'));
      export default { ...block, plan(values, random) {
        load('reader')(data('sync.json'));
        load(data('required.json'));
        closeSync(openSync(data('opened.json'), 'r'));
        closeSync(openSync(data('written.log'), 'w'));
        existsSync(data('absent.json'));
        readdirSync(data('list'));
        return block.plan(values, random);
      } };`,
  });
  const data = [
    'absent.json',
    'computed.mjs',
    'deep.mjs',
    'list',
    'opened.json',
    'promised.json',
    'required.json',
    'sync.json',
  ];
  const read = ['block.ts', ...data.map((name) => `data/${name}`), 'node_modules/reader/index.js', 'ways.ts'];
  expect(await bakeHere('ways.ts')).toMatchObject({ status: 'baked', read });
  expect(await bakeHere('ways.ts')).toMatchObject({ status: 'cached', read });
  writeFiles(folder, { 'data/list/two': '' });
  expect(await bakeHere('ways.ts')).toMatchObject({ status: 'baked' });
});

test('an archetype that runs another program is never cached, and says so', async () => {
  writeFiles(folder, {
    'block.ts': BLOCK,
    'runs.ts': "import { execSync } from 'node:child_process'; execSync('echo'); export { default } from './block.ts';",
  });
  const baked = { status: 'baked', warnings: [expect.stringMatching(/runs another program/)] };
  expect([await bakeHere('runs.ts'), await bakeHere('runs.ts')]).toMatchObject([baked, baked]);
});
