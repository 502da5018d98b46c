// Saving, on a file system that fails or on a process that dies.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { checkFiles, inspect } from '../../src/batch/packages.js';
import { savePackage } from '../../src/batch/save-package.js';
import { encodeManifest } from '../../src/formats/manifest.js';
import { hashed } from '../../src/io/hashes.js';
import { CLI, temporaryFolder } from '../support/bake.js';
import { start, writeFiles } from './support.js';

const top = temporaryFolder();
const TEMPLATE = inspect(new URL('../fixtures/0.1.0/baked', import.meta.url).pathname);

function packageOf(quality) {
  const files = new Map(
    ['GEN_a.glb', 'proof/one.txt', `proof/only_${quality}.txt`].map((name) => [name, Buffer.from(`${quality}`)]),
  );
  const listed = [...files].map(([name, bytes]) => hashed(name, bytes));
  return files.set('GEN_a.manifest', encodeManifest({ ...TEMPLATE, id: 'a', quality, files: listed }));
}

const save = (out, quality) =>
  savePackage(packageOf(quality), { out, id: 'a', replace: false, remembered: [], inputs: [] });

/** `fault` is asked before each call, and gives the code that it fails with, if any. */
function failing(names, fault) {
  for (const name of names) {
    const call = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      const code = fault();
      if (code) throw Object.assign(new Error(code), { code });
      return call(...args);
    });
  }
  syncBuiltinESMExports();
}

function mend() {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
}
afterEach(mend);

test.each([
  ['alone', {}],
  ['among other files', { 'notes.txt': 'mine', 'proof/notes.txt': 'mine' }],
])('a package %s is whole or absent wherever its saving is cut off, and the next needs no flag', (name, others) => {
  const seen = new Set();
  for (let allowed = 0, calls = 1; calls > allowed; allowed++) {
    const [out, folder] = [join(top, `${name}${allowed}`), join(top, `${name}${allowed}`, 'GEN_a')];
    save(out, 1);
    writeFiles(folder, others);
    calls = 0;
    failing(['renameSync', 'writeFileSync', 'rmSync', 'mkdirSync'], () => ++calls > allowed && 'DEAD');
    try {
      save(out, 2);
    } catch (error) {
      expect(error.message).toMatch('DEAD');
    }
    mend();
    calls++;
    const manifest = fs.existsSync(join(folder, 'GEN_a.manifest')) ? inspect(folder) : undefined;
    seen.add(manifest?.quality);
    expect(manifest ? checkFiles(folder, manifest) : []).toEqual([]);
    save(out, 3);
    const expected = [...packageOf(3).keys(), ...Object.keys(others), 'proof'];
    expect(fs.readdirSync(folder, { recursive: true }).sort()).toEqual(expected.sort());
  }
  expect(seen).toEqual(new Set([1, undefined, 2]));
});

test('a rename that is refused for a moment is waited for', () => {
  const out = join(top, 'busy');
  save(out, 1);
  let waited = 0;
  vi.spyOn(Atomics, 'wait').mockImplementation((_array, _index, _value, ms) => {
    waited += ms;
  });
  failing(['renameSync'], () => waited < 1000 && 'EPERM');
  save(out, 2);
  expect(inspect(out).quality).toBe(2);
});

test('new leaves no file on a full disk', async () => {
  const limited = ['-c', 'ulimit -f 0 && exec "$@"', 'sh', process.execPath, CLI, 'new', 'lantern'];
  expect(await start('sh', limited, { cwd: top }).ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/EFBIG/),
  });
  expect(fs.existsSync(join(top, 'lantern.ts'))).toBe(false);
});
