import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { stagingPath, sweepStaging } from '../../src/io/staging.js';
import { temporaryFolder } from '../support/bake.js';
import { meshkilnHere } from '../support/command.js';
import { writeFiles } from './support.js';

const folder = temporaryFolder();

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
