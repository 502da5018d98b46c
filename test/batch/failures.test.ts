import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { stagingPath, sweepStaging } from '../../src/io/staging.js';
import { temporaryFolder } from '../support/bake.js';
import { meshkilnHere, timeoutOf } from '../support/command.js';
import { BLOCK, FAULTY, jsonLines, recipeText, until, writeFiles } from './support.js';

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

test('an output folder that cannot be made is named', async () => {
  writeFiles(folder, { file: '' });
  const { status, stderr } = await meshkilnHere(['bake', 'crate', '--out', 'file'], { cwd: folder });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: file: it cannot be used as the output folder/)]);
});

test("a sweep takes what ended processes left, and never a living one's work", () => {
  const out = join(folder, 'swept');
  const own = basename(stagingPath(out));
  const of = (pid) => own.replace(`-${process.pid}-`, `-${pid}-`);
  const far = (host) => own.replace(/^\w+/, host.repeat(12));
  const names = {
    own,
    living: of(process.ppid),
    ended: of(spawnSync('true').pid),
    far: far('a'),
    old: far('b'),
    foreign: 'notes-1-a',
  };
  const at = (name) => join(out, '.meshkiln/staging', name);
  for (const name of Object.values(names)) mkdirSync(at(name));
  for (const name of [names.old, names.foreign]) utimesSync(at(name), 0, 0);
  const left = () => Object.keys(names).filter((key) => existsSync(at(names[key])));
  sweepStaging(out, false);
  expect(left()).toEqual(['own', 'living', 'far', 'foreign']);
  sweepStaging(out, true);
  expect(left()).toEqual(['living', 'far', 'foreign']);
});
