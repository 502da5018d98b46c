import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { settleAsset } from '../../src/batch/asset.js';
import { Journal, stalenessOf } from '../../src/batch/journal.js';
import { planRecipes } from '../../src/batch/plan.js';
import { WorkerSlot } from '../../src/batch/worker-slots.js';
import { encodePng } from '../../src/formats/png.js';
import { inspect, validate } from '../../src/index.js';
import { BLOCK, leftovers, recipeText, statuses, writeFiles } from '../batch/support.js';
import { hashOutput, objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread } from '../support/command.js';
import { takeLikenessAsGiven } from '../support/likeness.js';
import { box } from '../support/meshes.js';

const top = temporaryFolder();
const folder = join(top, 'project');
const out = join(folder, 'out');
const useRealThreads = bakeOnThisThread();
const slot = new WorkerSlot();
afterAll(() => slot.close());
beforeAll(takeLikenessAsGiven);

const ENTRIES = [
  { archetype: 'mine.ts', name: 'a', seeds: '1..2' },
  { archetype: 'mine.ts', id: 'b', set: { length: 0.4 } },
  { mesh: 'scans/tile.obj', textures: 'baked', atlas: 128 },
];
const png = (grey) => encodePng({ width: 2, height: 2, channels: 3, pixels: new Uint8Array(12).fill(grey) });

/** The ids that were not cached. */
async function rebake({ entries = ENTRIES, force = false, at = folder } = {}) {
  writeFiles(at, { 'recipe.json': recipeText(...entries) });
  const journal = new Journal(join(at, 'out'));
  const results = [];
  for (const recipe of await planRecipes([join(at, 'recipe.json')], {}))
    results.push(await settleAsset(recipe, slot, { journal, force, timeout: 120 }));
  journal.close();
  return statuses(results.filter(({ status }) => status !== 'cached'));
}

beforeAll(async () => {
  writeFiles(folder, {
    'mine.ts': "export { default } from './parts/block.ts';",
    'parts/block.ts': BLOCK,
    'scans/tile.obj': `mtllib tile.mtl\nusemtl tile\n${objText(box([0.5, 0.2, 0.3]))}`,
    'scans/tile.mtl': 'newmtl tile\nKd 0.5 0.4 0.3\nmap_Kd tile.png\n',
  });
  expect(await rebake()).toEqual({ a_1: 'baked', a_2: 'baked', b: 'baked', tile_1: 'baked' });
});

test('nothing unchanged is baked, even in a project that has moved', async () => {
  expect(await rebake({ entries: ENTRIES.toReversed() })).toEqual({});
  cpSync(folder, join(top, 'moved'), { recursive: true });
  expect(await rebake({ at: join(top, 'moved') })).toEqual({});
  expect(await rebake({ entries: [ENTRIES[1]], force: true })).toEqual({ b: 'baked' });
});

test('a changed line bakes that line alone, and instances change nothing', async () => {
  expect(await rebake({ entries: ENTRIES.with(1, { ...ENTRIES[1], set: { length: 0.6 } }) })).toEqual({ b: 'baked' });
  expect(await rebake()).toEqual({ b: 'baked' });
  expect(await rebake({ entries: ENTRIES.with(1, { ...ENTRIES[1], instances: [3] }) })).toEqual({});
});

const colorMapOf = (id) => `${inspect(join(out, `GEN_${id}`)).slots[0].layers[0].baseColor}.png`;

function flipByte(path) {
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
}

test.each([
  ['a GLB that is cut off', () => truncateSync(join(out, 'GEN_a_1/GEN_a_1.glb'), 5000)],
  ['a damaged manifest', () => flipByte(join(out, 'GEN_a_1/GEN_a_1.manifest'))],
  ['a damaged shared map', () => flipByte(join(out, 'textures', colorMapOf('a_1')))],
  ['a missing package', () => rmSync(join(out, 'GEN_a_1'), { recursive: true })],
  ['a damaged journal', () => writeFileSync(join(out, '.meshkiln/journal/a_1'), 'x')],
])('%s is baked again', async (_, damage) => {
  const before = hashOutput(out);
  damage();
  expect(await rebake()).toEqual({ a_1: 'baked' });
  expect(hashOutput(out)).toBe(before);
});

test.each([
  ['a texture that was missing', 'scans/tile.png', png(100)],
  ['a texture', 'scans/tile.png', png(140)],
  ['a material file', 'scans/tile.mtl', 'newmtl tile\nKd 0.3 0.4 0.5\n'],
])('a change to %s bakes its mesh', async (_, name, content) => {
  writeFiles(folder, { [name]: content });
  expect(await rebake()).toEqual({ tile_1: 'baked' });
});

test('a failed rebake leaves the old package, stale until it is what was asked for', async () => {
  const before = hashOutput(out);
  writeFiles(folder, { 'tight.yaml': 'budgets: { prop: [4, 3, 2, 2] }' });
  expect(await rebake({ entries: [{ ...ENTRIES[1], standard: 'tight.yaml' }] })).toEqual({ b: 'failed' });
  expect(hashOutput(out)).toBe(before);
  expect(stalenessOf(join(out, 'GEN_a_1'))).toBeUndefined();
  expect(await validate([join(out, 'GEN_b')])).toMatchObject([{ valid: false, problems: [{ code: 'stale' }] }]);
  expect(existsSync(join(out, 'dumps/Dump_b.bin'))).toBe(true);

  expect(await rebake()).toEqual({});
  expect(await validate([join(out, 'GEN_b')])).toMatchObject([{ valid: true }]);
  expect([...leftovers(out), ...readdirSync(join(out, 'dumps'))]).toEqual([]);
});

test('a change to what an archetype imports bakes its assets', async () => {
  const before = hashOutput(out);
  writeFiles(folder, { 'parts/block.ts': BLOCK.replace('0.08', '0.09') });
  await slot.close();
  useRealThreads();
  expect(await rebake()).toEqual({ a_1: 'baked', a_2: 'baked', b: 'baked' });
  expect(hashOutput(out)).not.toBe(before);
});
