import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, hashOutput, objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { cylinder } from '../support/meshes.js';

const folder = temporaryFolder();
bakeOnThisThread();

const RECIPE = {
  defaults: { quality: 0 },
  assets: [
    ...['crate', 'rock', 'branching-coral'].map((archetype) => ({ archetype, atlas: 512, proof: false })),
    { mesh: 'rod.obj', material: 'rubber', textures: 'shared' },
  ],
};

test('another Node, on more workers, bakes the same bytes', async () => {
  const other = process.env.MESHKILN_OTHER_NODE;
  expect(other, 'set MESHKILN_OTHER_NODE to the path of another Node').toBeTruthy();
  expect(spawnSync(other, ['--version'], { encoding: 'utf8' }).stdout.trim()).not.toBe(process.version);
  writeFileSync(join(folder, 'rod.obj'), objText(cylinder()));
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(RECIPE));
  const there = (args, options) => spawnSync(other, [CLI, ...args], { ...options, encoding: 'utf8' });
  const hashes = [];
  for (const [at, run] of [meshkilnHere, there].entries()) {
    const args = [
      'bake',
      'recipe.json',
      '--workers',
      `${1 + at}`,
      '--out',
      `out${at}`,
      '--sheet',
      `out${at}/sheet.png`,
    ];
    const { status, stderr } = await run(args, { cwd: folder });
    expect(status, stderr).toBe(0);
    hashes.push(hashOutput(join(folder, `out${at}`)));
  }
  expect(hashes[1]).toBe(hashes[0]);
});
