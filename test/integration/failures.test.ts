import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BLOCK, FAULTY, jsonLines, recipeText, until, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';
import { meshkilnHere, timeoutOf } from '../support/command.js';

const folder = temporaryFolder();

test('an asset that throws, spins, exits or fills its arena fails alone, with a dump', async () => {
  const faults = ['spins', 'exits', 'throws', 'fills'];
  writeFiles(folder, {
    trap: '',
    'block.ts': BLOCK,
    'faulty.ts': FAULTY,
    'recipe.json': recipeText(...faults.map((fault) => ({ archetype: 'faulty.ts', id: fault, set: { fault } })), {
      archetype: 'faulty.ts',
      seeds: '1..4',
    }),
  });
  const expire = timeoutOf(123);
  const running = meshkilnHere(['bake', 'recipe.json', '--workers', '1', '--timeout', '123', '--json'], {
    cwd: folder,
  });
  await until(() => existsSync(join(folder, 'sprung')));
  expire();
  const run = await running;
  const results = jsonLines(run.stdout);
  const failed = results.filter(({ status }) => status === 'failed');
  expect(run.status).toBe(1);
  expect(Object.fromEntries(failed.map(({ id, code }) => [id, code]))).toEqual({
    throws: 'exception',
    spins: 'timeout',
    exits: 'worker-died',
    fills: 'arena-full',
  });
  for (const { id, dump } of failed) {
    expect(existsSync(join(folder, dump))).toBe(true);
    expect(run.stderr).toContain(`failed ${id}: `);
  }
  expect(run.stderr).toMatch(/4 baked, 0 cached, 4 failed/);
  expect(readdirSync(join(folder, 'out')).filter((name) => name.startsWith('GEN_'))).toHaveLength(4);
});
