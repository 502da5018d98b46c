import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { bake, InputError, inspect, list, validate } from '../../src/index.js';
import { BLOCK } from '../batch/support.js';
import { objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { assumeLikeness } from '../support/likeness.js';
import { box, cylinder } from '../support/meshes.js';

const folder = temporaryFolder();
bakeOnThisThread();
const run = (...args) => meshkilnHere(args, { cwd: folder });
const QUICK = ['--quality', '0', '--no-proof', '--atlas', '256'];

beforeAll(() => {
  writeFileSync(join(folder, 'my block.obj'), objText(box([1, 0.5, 0.25])));
  writeFileSync(join(folder, 'rod.obj'), objText(cylinder()));
  writeFileSync(join(folder, 'empty.obj'), '');
  writeFileSync(join(folder, 'nan.obj'), 'v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n');
});

test('bake, inspect and validate', async () => {
  const baked = await run('bake', 'my block.obj', '--quality', '0', '--seed', '7', '--atlas', '256', '--json');
  expect(baked.status).toBe(0);
  expect(JSON.parse(baked.stdout)).toMatchObject({
    id: 'my_block_7',
    status: 'baked',
    stages: { emit: expect.any(Number), proof: expect.any(Number) },
  });
  expect(readdirSync(join(folder, 'out/GEN_my_block_7')).sort()).toEqual([
    'GEN_my_block_7.glb',
    'GEN_my_block_7.manifest',
    'proof',
  ]);
  expect(readdirSync(join(folder, 'out/GEN_my_block_7/proof'))).toHaveLength(11);
  expect((await run('inspect', 'out/GEN_my_block_7')).stdout).toMatch(/size +1 x 0.5 x 0.25 m[\s\S]*LOD0 +44/);
  expect((await run('inspect', 'out/GEN_my_block_7', '--json')).stdout).not.toContain(folder);
  expect(await run('validate', 'out')).toMatchObject({ status: 0, stdout: expect.stringContaining('1 of 1') });
});

test.each([
  ['file-changed', (at) => appendFileSync(join(at, 'GEN_my_block_7.glb'), 'x')],
  ['file-missing', (at) => rmSync(join(at, 'proof/uv.png'))],
])('validate reports %s', async (code, damage) => {
  assumeLikeness();
  const copy = join(folder, code);
  cpSync(join(folder, 'out'), copy, { recursive: true });
  damage(join(copy, 'GEN_my_block_7'));
  expect((await validate([copy]))[0].problems[0].code).toBe(code);
  expect((await run('validate', copy)).status).toBe(1);
});

test('a failed gate saves no package, writes a dump and exits 1', async () => {
  writeFileSync(join(folder, 'block.ts'), BLOCK);
  writeFileSync(join(folder, 'tight.yaml'), 'budgets: { prop: [11, 10, 9, 8] }\n');
  const { status, stdout } = await run(
    'bake',
    'block.ts',
    '--standard',
    'tight.yaml',
    '--out',
    'tight',
    '--json',
    ...QUICK,
  );
  const result = JSON.parse(stdout);
  expect([status, result.status]).toEqual([1, 'failed']);
  expect(result.error).toContain('at most 11');
  expect(existsSync(join(folder, result.dump))).toBe(true);
  expect(existsSync(join(folder, 'tight/GEN_block_1'))).toBe(false);
});

test('a bad mesh exits 2 with one message, writes nothing, and stops no other', async () => {
  assumeLikeness();
  const { status, stderr } = await run(
    'bake',
    'empty.obj',
    'rod.obj',
    'nan.obj',
    'absent.stl',
    '--out',
    'mixed',
    ...QUICK,
  );
  expect(status).toBe(2);
  for (const name of ['empty.obj', 'nan.obj', 'absent.stl'])
    expect(stderr.split('\n').filter((line) => line.includes(name))).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(join(folder, 'mixed')).filter((name) => /^(GEN|dumps)/.test(name))).toEqual(['GEN_rod_1']);
});

test.each([
  [['bake', 'crat'], /"crat".*"crate"/],
  [['bake', 'crate', '--set', 'lenght=1'], /"lenght".*"length"/],
  [['bake', 'crate', '--set', 'length=9'], /length.*0.6 to 2 m.*9/],
  [['bake', 'crate', '--set', 'length=1,5'], /length.*1,5/],
  [['bake', 'crate', '--quality', '1.5'], /quality/],
  [['bake', 'crate', '--seed', '9..1'], /seed/],
  [['bake', 'crate', '--atlas', '1000'], /atlas/],
  [['bake', 'crate', '--workers', '0'], /workers/],
  [['bake', 'rod.obj', '--size', '-1'], /size/],
  [['bake', 'rod.obj', '--material', 'bras'], /"brass"/],
  [['bake', 'crate', '--standard', 'absent.yaml'], /absent.yaml/],
  [['bake', 'crate', '--timeout', '0'], /timeout/],
  [['bake', 'crate', '--seed', '1..4000000000'], /at most 2,000,000/],
  [['bake', 'crate', 'Crate'], /id crate_1/],
  [['list', 'rok'], /"rock"/],
  [['inspect', 'nowhere'], /nowhere/],
  [['validate', 'rod.obj'], /rod.obj/],
])('%j exits 2 and names the cause', async (args, cause) => {
  const { status, stderr } = await run(...args, ...(args[0] === 'bake' ? ['--out', 'never'] : []));
  expect(status).toBe(2);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(join(folder, 'never'))).toBe(false);
});

test('list gives the archetypes, and the parameters of one', async () => {
  expect(JSON.parse((await run('list', '--json')).stdout)).toContainEqual({
    name: 'rock',
    class: 'geology',
    surface: 'rock',
    description: expect.any(String),
  });
  expect((await run('list', 'crate')).stdout).toMatch(/length +a number from 0.6 to 2 m +default 1/);
});

test('the library does the same jobs', async () => {
  assumeLikeness();
  const out = join(folder, 'library');
  expect(
    await bake([join(folder, 'rod.obj')], { out, quality: 0, proof: false, atlas: 256, masks: 'color0' }),
  ).toMatchObject([{ id: 'rod_1', status: 'baked' }]);
  expect(inspect(join(out, 'GEN_rod_1')).maskAttribute).toBe('COLOR_0');
  expect(await validate([out])).toMatchObject([{ id: 'rod_1', valid: true }]);
  expect((await list('crate'))[0].parameters.length.max).toBe(2);
  await expect(bake(['crat'])).rejects.toThrow(InputError);
});

test.each([
  [{ atlas: 1000 }, /atlas.*power of two/],
  [{ atlas: 8192 }, /atlas.*4096/],
  [{ workers: 1.5 }, /workers.*whole/],
  [{ size: 0 }, /size.*more than 0/],
  [{ timeout: Number.NaN }, /timeout/],
  [{ seeds: [4294967296] }, /seeds.*4294967295/],
  [{ seeds: [-1] }, /seeds/],
  [{ seeds: [] }, /seeds/],
  [{ seeds: [2, 5, 2] }, /seed 2 is given twice/],
  [{ set: { length: 1 } }, /parameter "length"/],
  [{ textures: 'shard' }, /textures.*"shared"/],
  [{ sheet: 'sheet.jpg' }, /sheet.*\.png/],
])('the library refuses %j', async (options, cause) => {
  const call = bake([join(folder, 'rod.obj')], { out: join(folder, 'never'), ...options });
  await expect(call).rejects.toThrow(InputError);
  await expect(call).rejects.toThrow(cause);
  expect(existsSync(join(folder, 'never'))).toBe(false);
});

test('a sheet has a cell for each asset, baked now or before, and the summary says where things are', async () => {
  assumeLikeness();
  const sheetOf = async (seeds) => {
    const sheet = `sheets/${seeds}.png`;
    const { stdout } = await run('bake', 'rod.obj', '--seed', seeds, '--out', 'shown', '--sheet', sheet, ...QUICK);
    expect(stdout.trim().split('\n').at(-1)).toMatch(new RegExp(`${join(folder, 'shown')}.*${sheet}`));
    return decodePng(readFileSync(join(folder, sheet)));
  };
  const [one, two] = [await sheetOf('1'), await sheetOf('1..2')];
  expect([two.width, two.height]).toEqual([2 * one.width, one.height]);
  expect(new Set(one.pixels).size).toBeGreaterThan(100);
});
