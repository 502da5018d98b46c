import { cpSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { profile } from '../../src/index.js';
import { temporaryFolder } from '../support/bake.js';
import { meshkilnHere } from '../support/command.js';

const cwd = temporaryFolder();
const GAUGE = fileURLToPath(new URL('../fixtures/0.1.0/baked/GEN_gauge_1', import.meta.url));
for (const folder of ['out', 'twin', 'cut']) cpSync(GAUGE, join(cwd, folder, 'GEN_gauge_1'), { recursive: true });
truncateSync(join(cwd, 'cut/GEN_gauge_1/GEN_gauge_1.glb'), 999);
const run = (line) => meshkilnHere(['profile', ...line.split(' ')], { cwd });

test('a package counts once however it is named, and its figures are a baseline', async () => {
  const save = join(cwd, 'saved.profile');
  const names = ['out', 'out/GEN_gauge_1/', 'out/GEN_gauge_1/GEN_gauge_1.manifest'].map((name) => join(cwd, name));
  expect((await profile(names, { save })).assets).toHaveLength(1);
  const { comparison } = await profile(names, { baseline: save });
  expect(comparison.changes).toContainEqual(expect.objectContaining({ figure: 'downloadMB', verdict: 'same' }));
});

test.each([
  ['out --instances 2/6', 0, /Download: 0.08 MB.*there are 16.*Runtime cost: within.*\nBake time: not measured/s],
  ['out --instances 9000', 1, /gauge_1 +triangles OVER.*Runtime cost: 1 overrun/s],
  ['cut', 1, /gauge_1 cannot be read.*Runtime cost: 1 failed asset/s],
  ['out --instances 1,500', 2, /as in 5\/30/],
  ['out --quality 1', 2, /quality: it is for a source that is baked/],
  ['out/GEN_gauge_2', 2, /no such file or folder/],
  ['out twin', 2, /another source also gives gauge_1/],
  ['out --html out/GEN_gauge_1/GEN_gauge_1.glb', 2, /this command reads it/],
  ['cut --html cut/GEN_gauge_1/GEN_gauge_1.manifest', 2, /this command reads it/],
])('profile %s exits with %i, and says why', async (line, exitCode, words) => {
  const { status, stdout, stderr } = await run(line);
  expect(stdout + stderr).toMatch(words);
  expect(status).toBe(exitCode);
});
