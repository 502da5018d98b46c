import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { inspect } from '../../src/batch/packages.js';
import { encodeManifest } from '../../src/formats/manifest.js';
import { BLOCK, recipeText, writeFiles } from '../batch/support.js';
import { hashOutput, objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { box } from '../support/meshes.js';
import { viewerOf } from './support.js';

const home = temporaryFolder();
bakeOnThisThread();
const out = join(home, 'out');
const recipe = () => readFileSync(join(out, 'starred.yaml'), 'utf8');
const bake = async (...args) =>
  expect((await meshkilnHere(['bake', ...args, '--workers', '1'], { cwd: home })).status).toBe(0);

beforeAll(async () => {
  const own = { palette: 'palette.yaml', standard: 'dense.yaml', set: { length: { min: 0.3, max: 0.8 } } };
  writeFiles(home, {
    'block.ts': '// An older copy, which lies nearer.',
    'my kit #2/block.ts': BLOCK,
    'scans/slab.obj': objText(box([0.5, 0.2, 0.3])),
    'palette.yaml': 'rust: "#001122"\ngrade: { value: 1.2, biome: twilight }',
    'dense.yaml': 'texelDensity: { prop: 600 }',
    'recipe.json': recipeText(
      { archetype: 'my kit #2/block.ts', seeds: '1..2', ...own },
      {
        mesh: 'scans/slab.obj',
        id: '007',
        material: 'rubber',
        size: 0.4,
        up: 'z',
        pivot: 'base',
        atlas: 64,
        masks: 'color0',
      },
    ),
  });
  await bake('recipe.json');
});

beforeEach(() => rmSync(join(out, 'starred.yaml'), { force: true }));

test('the starred recipe bakes just those, to the same bytes, with their sources, palette and standard', async () => {
  const { json } = await viewerOf(out, { sourceRoot: home });
  for (const id of ['block_1', 'block_2', '007', '007']) await json(`/api/stars/${id}`, 'PUT');
  expect(await json('/api/stars/block_1', 'DELETE')).toEqual({ ids: ['block_2', '007'] });
  await bake('out/starred.yaml', '--out', 'picks');
  const baked = readdirSync(join(home, 'picks')).filter((name) => name.startsWith('GEN_'));
  expect(baked).toEqual(['GEN_007', 'GEN_block_2']);
  for (const name of baked) expect(hashOutput(join(home, 'picks', name))).toBe(hashOutput(join(out, name)));
});

test('a source that is missing or has changed is said so, in the answer and in the recipe', async () => {
  writeFiles(home, { 'other/block.ts': `${BLOCK}\n// Edited.` });
  const { json } = await viewerOf(out, { sourceRoot: join(home, 'other') });
  expect((await json('/api/stars/block_1', 'PUT')).note).toMatch('../other/block.ts is not as it was');
  expect((await json('/api/stars/007', 'PUT')).note).toMatch('slab.obj was not found');
  expect(recipe()).toMatch('# slab.obj was not found');
  expect(parse(recipe()).assets).toMatchObject([{ archetype: '../other/block.ts' }, { mesh: 'slab.obj' }]);
});

test("a user's own lines and comments stay, however the file was saved", async () => {
  writeFiles(out, { 'starred.yaml': '\uFEFF# For the reef.\r\nassets:\r\n  - { archetype: rock } # Keep.\r\n' });
  const { json } = await viewerOf(out, { sourceRoot: home });
  await json('/api/stars/block_1', 'PUT');
  expect((await json('/api/news')).stars).toEqual({ ids: ['rock_1', 'block_1'], faults: { rock_1: 'missing' } });
  await json('/api/stars/block_1', 'DELETE');
  expect(recipe()).toBe('# For the reef.\nassets:\n  - { archetype: rock } # Keep.\n');
});

test.each([
  ['assets: [ { id: block_1', /line 1/],
  ['- just a list', /not a recipe/],
  ['assets: 3', /not a list/],
  ['version: 2', /version is not 1/],
])('a recipe that cannot be edited is left as it is: %s', async (text, cause) => {
  writeFiles(out, { 'starred.yaml': text });
  const { send, json } = await viewerOf(out);
  expect(await send('/api/stars/block_2', 'PUT')).toMatchObject({ status: 422, text: expect.stringMatching(cause) });
  expect((await json('/api/news')).stars.note).toMatch(cause);
  expect(recipe()).toBe(text);
});

test('the list is what the recipe bakes: a star whose package has gone, or is another variant, is marked', async () => {
  const copy = join(home, 'copy');
  cpSync(out, copy, { recursive: true });
  const { json } = await viewerOf(copy, { sourceRoot: home });
  for (const id of ['block_1', 'block_2']) await json(`/api/stars/${id}`, 'PUT');
  rmSync(join(copy, 'GEN_block_1'), { recursive: true });
  cpSync(join(out, 'GEN_block_1/GEN_block_1.manifest'), join(copy, 'GEN_block_2/GEN_block_2.manifest'));
  const faults = { block_1: 'missing', block_2: 'differs' };
  expect((await json('/api/news')).stars).toEqual({ ids: ['block_1', 'block_2'], faults });
  expect(await json('/api/stars/block_1', 'DELETE')).toEqual({ ids: ['block_2'], faults: { block_2: 'differs' } });
  expect(await json('/api/stars/block_2', 'PUT')).toEqual({ ids: ['block_2'] });
});

test("one seed of a user's line can be unstarred, and an edited copy of a palette stays", async () => {
  writeFiles(out, { 'starred.yaml': 'assets:\n  - { archetype: rock, seeds: 1..4 }\n' });
  const { json } = await viewerOf(out, { sourceRoot: home });
  expect((await json('/api/stars/rock_2', 'DELETE')).ids).toEqual(['rock_1', 'rock_3', 'rock_4']);
  await json('/api/stars/block_1', 'PUT');
  const { palette } = parse(recipe()).assets[1];
  writeFiles(out, { [palette]: 'rust: "#ffffff"' });
  expect((await json('/api/stars/block_2', 'PUT')).faults).toMatchObject({ block_1: 'differs' });
  expect(readFileSync(join(out, palette), 'utf8')).toBe('rust: "#ffffff"');
  expect(parse(recipe()).assets[2].palette).not.toBe(palette);
});

test('a mesh that release 0.1.0 baked is starred as conformed, and is what its star bakes', async () => {
  const manifest = inspect(join(out, 'GEN_007'));
  const standard = JSON.stringify({ ...JSON.parse(manifest.standard), likeness: undefined });
  const slots = manifest.slots.map((slot) => ({ ...slot, surface: '' }));
  const old = join(home, 'old');
  writeFiles(old, {
    'GEN_007/GEN_007.manifest': encodeManifest({ ...manifest, engineVersion: '0.1.0', standard, slots }),
  });
  const { json } = await viewerOf(old, { sourceRoot: home });
  expect(await json('/api/stars/007', 'PUT')).toEqual({ ids: ['007'] });
  const text = readFileSync(join(old, 'starred.yaml'), 'utf8');
  expect(parse(text).assets).toMatchObject([{ conform: true, up: 'z', pivot: 'base' }]);
  writeFiles(old, { 'starred.yaml': text.replace('conform: true', 'conform: false') });
  expect((await json('/api/news')).stars.faults).toEqual({ '007': 'differs' });
});
