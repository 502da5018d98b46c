import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { jsonLines, leftovers, recipeText, start, startCli, statuses, until, writeFiles } from '../batch/support.js';
import { CLI, hashOutput, meshkiln, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { ASSETS, ENTRIES, PROJECT } from './support.js';

const top = temporaryFolder();
bakeOnThisThread();
const BAKE = ['bake', 'recipe.json', '--workers', '1', '--json'];
let reference;

function project(name, files = {}) {
  writeFiles(join(top, name), { ...PROJECT, ...files });
  return join(top, name);
}

async function bakeIn(cwd, ...args) {
  const { status, stdout, stderr } = await meshkilnHere([...BAKE, ...args], { cwd });
  expect(status, stderr).toBe(0);
  return jsonLines(stdout);
}

function expectFinished(folder) {
  expect(hashOutput(join(folder, 'out'))).toBe(reference);
  expect(leftovers(join(folder, 'out'))).toEqual([]);
}

beforeAll(async () => {
  expect(await bakeIn(project('reference'))).toHaveLength(ASSETS);
  reference = hashOutput(join(top, 'reference/out'));
});

test('four workers and a shuffled recipe, from another working folder', () => {
  const folder = project('shuffled', {
    'recipe.json': recipeText(ENTRIES[3], { ...ENTRIES[0], seeds: [6, 2, 4, 1, 5, 3] }, ENTRIES[2], ENTRIES[1]),
  });
  expect(
    meshkiln(['bake', '../recipe.json', '--out', '../out', '--workers', '4'], { cwd: join(folder, 'scans') }).status,
  ).toBe(0);
  expectFinished(folder);
});

test.each(['baked', 'shared'])('a lone %s asset, with a spare thread and without', (textures) => {
  const folder = project(`lone-${textures}`);
  const [alone, helped] = ['1', '2'].map((workers) => {
    const args = ['bake', 'block.ts', '--textures', textures, '--workers', workers, '--out', workers];
    expect(meshkiln(args, { cwd: folder }).status).toBe(0);
    expect(readdirSync(join(folder, workers, 'GEN_block_1/proof'))).toContain('close-up.png');
    return hashOutput(join(folder, workers));
  });
  expect(helped).toBe(alone);
});

test('three shards, baked apart and merged', async () => {
  const folder = project('shards');
  const results = [];
  for (const index of [1, 2, 3])
    results.push(...(await bakeIn(folder, '--shard', `${index}/3`, '--out', `part${index}`)));
  for (const index of [1, 2, 3]) cpSync(join(folder, `part${index}`), join(folder, 'out'), { recursive: true });
  expect(results).toHaveLength(ASSETS);
  expectFinished(folder);
  expect((await bakeIn(folder)).filter(({ status }) => status !== 'cached')).toEqual([]);
});

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
])('a run stopped by %s, and resumed', async (signal, status) => {
  const folder = project(signal, { trap: '' });
  const run = startCli(folder, ...BAKE);
  await until(() => existsSync(join(folder, 'sprung')));
  run.child.kill(signal);
  expect((await run.ended).status).toBe(status);
  expect(existsSync(join(folder, 'out/dumps'))).toBe(false);
  rmSync(join(folder, 'trap'));
  expect((await bakeIn(folder)).filter((result) => result.status === 'cached')).toHaveLength(6);
  expectFinished(folder);
});

test('an asset that kills the whole process holds up no other the next time', () => {
  const crash = { archetype: 'faulty.ts', id: 'crash', set: { fault: 'crashes' } };
  const folder = project('crash', { trap: '', 'recipe.json': recipeText(crash, { archetype: 'block.ts' }) });
  const attempt = () => statuses(jsonLines(meshkiln(BAKE, { cwd: folder }).stdout));
  expect([attempt(), attempt()]).toEqual([{}, { block_1: 'baked' }]);
});

test('a run that finds no room, and is resumed', async () => {
  const folder = project('full');
  // A limit on the size of files fails a write half way, as a full disk does.
  const limited = ['-c', 'ulimit -f 16 && exec "$@"', 'sh', process.execPath, CLI, ...BAKE];
  const { status, stdout, stderr } = await start('sh', limited, { cwd: folder }).ended;
  expect([status, jsonLines(stdout).map(({ code }) => code)]).toEqual([1, ['disk-full']]);
  expect(stderr).toMatch(/no room left[\s\S]*9 to go/);
  expect(readdirSync(join(folder, 'out')).filter((name) => /^(GEN|textures)/.test(name))).toEqual([]);
  await bakeIn(folder);
  expectFinished(folder);
});

test('two bakes into one folder', async () => {
  const folder = project('twice');
  const runs = await Promise.all([1, 2].map(() => startCli(folder, ...BAKE, '--force').ended));
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expectFinished(folder);
});

test('a change to the engine bakes everything, and a move of it nothing', async () => {
  const [folder, engine] = [project('rebuilt'), join(top, 'engine')];
  const inCheckout = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
  for (const name of ['dist', 'package.json']) cpSync(inCheckout(name), join(engine, name), { recursive: true });
  symlinkSync(inCheckout('node_modules'), join(engine, 'node_modules'), 'junction');
  const bakeWithCopy = async () =>
    jsonLines(
      (await start(process.execPath, [join(engine, 'dist/src/cli/main.js'), ...BAKE], { cwd: folder }).ended).stdout,
    );
  const all = (status) => Array(ASSETS).fill({ status });
  await bakeIn(folder);
  expect(await bakeWithCopy()).toMatchObject(all('cached'));
  appendFileSync(join(engine, 'dist/systems/bevel.js'), '// another build');
  expect(await bakeWithCopy()).toMatchObject(all('baked'));
  expect(await bakeIn(folder)).toMatchObject(all('baked'));
});
