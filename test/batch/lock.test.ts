import fs, { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { savePackage } from '../../src/batch/save-package.js';
import { encodeManifest } from '../../src/formats/manifest.js';
import { decodePng, encodePng } from '../../src/formats/png.js';
import { inspect, lock, validate } from '../../src/index.js';
import { hashFile } from '../../src/io/hashes.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { placed, saveScene, sceneOf } from '../support/scene.js';
import { BLOCK, jsonLines, recipeText, writeFiles } from './support.js';

bakeOnThisThread();
const top = temporaryFolder();
const [PACKAGE, LOCK] = ['out/GEN_block_1', 'out/GEN_block_1/GEN_block_1.lock.json'];
const ENTRY = { archetype: 'block.ts', set: { length: 0.3 } };
let copies = 0;

beforeAll(async () => {
  writeFiles(join(top, 'first'), { 'block.ts': BLOCK, 'recipe.yaml': recipeText(ENTRY) });
  expect((await meshkilnHere(['bake', 'recipe.yaml'], { cwd: join(top, 'first') })).status).toBe(0);
});

function project() {
  const cwd = join(top, `copy${copies++}`);
  cpSync(join(top, 'first'), cwd, { recursive: true });
  const at = (name) => join(cwd, name);
  const run = (...args) => meshkilnHere(args, { cwd });
  const bake = async (...args) => {
    const { status, stdout } = await run('bake', 'recipe.yaml', '--json', ...args);
    return { exit: status, ...jsonLines(stdout)[0] };
  };
  const hashes = () =>
    readdirSync(at('out'), { recursive: true })
      .filter((name) => !name.startsWith('.meshkiln'))
      .map((name) => [name, hashFile(at(`out/${name}`)).sha256]);
  const map = inspect(at(PACKAGE)).files.find(({ path }) => path.startsWith('../')).path;
  return { cwd, at, run, bake, hashes, map: at(`${PACKAGE}/${map}`) };
}

const problemsOf = async (path) => (await validate([path]))[0].problems.map(({ code }) => code);

function repaint(path) {
  const picture = decodePng(readFileSync(path));
  picture.pixels[0] ^= 255;
  writeFileSync(path, encodePng(picture));
}

/** As another bake would save it, with the maps that it has. */
function saveAgain(at) {
  const manifest = inspect(at(PACKAGE));
  const files = new Map(manifest.files.map(({ path }) => [path, readFileSync(at(`${PACKAGE}/${path}`))]));
  files.set('GEN_block_1.manifest', encodeManifest({ ...manifest, engineVersion: '9.0.0' }));
  return () => savePackage(files, { out: at('out'), id: 'block_1', replace: true, remembered: [], inputs: [] });
}

test('no flag replaces a locked package, the result says what has changed, and --undo lifts it', async () => {
  const { cwd, at, run, bake, hashes } = project();
  expect(jsonLines((await run('lock', PACKAGE, '--json')).stdout)).toEqual([
    { id: 'block_1', kind: 'package', path: PACKAGE, locked: true, scenes: [], warnings: [] },
  ]);
  const before = hashes();
  expect(await bake('--force', '--replace')).toMatchObject({ exit: 0, status: 'locked', changes: [], warnings: [] });
  expect(await bake('--quality', '0.5', '--set', 'length=0.5', '--force')).toMatchObject({
    exit: 0,
    changes: ['quality was 0, and is 0.5', 'length was 0.3, and is 0.5'],
    warnings: [expect.stringContaining(`meshkiln lock --undo ${PACKAGE}`)],
  });
  writeFiles(cwd, { 'recipe.yaml': recipeText({ archetype: 'block.ts' }) });
  expect((await bake()).changes).toEqual([expect.stringMatching(/^length was 0.3, and is/)]);
  expect((await run('bake', 'recipe.yaml')).stdout).toMatch(
    /^locked block_1, whose recipe has since changed\n.*1 locked/,
  );
  expect(hashes()).toEqual(before);
  expect((await run('lock', '--undo', 'out')).stdout).toBe(`unlocked ${PACKAGE}\n`);
  expect([existsSync(at(LOCK)), (await bake()).status]).toEqual([false, 'baked']);
});

test('a checkout with CRLF and no journal keeps the lock, validates and exports', async () => {
  const { at, run, bake } = project();
  saveAgain(at)();
  lock([at(PACKAGE)]);
  rmSync(at('out/.meshkiln'), { recursive: true });
  for (const name of [LOCK, 'block.ts'])
    writeFileSync(at(name), readFileSync(at(name), 'utf8').replaceAll('\n', '\r\n'));
  const checkedOut = readFileSync(at(LOCK));
  expect(await bake()).toMatchObject({ status: 'locked', changes: [], warnings: [] });
  expect(await problemsOf(at(PACKAGE))).toEqual([]);
  expect((await run('export', 'out', '--target', 'godot', '--out', 'game')).status).toBe(0);
  lock([at(PACKAGE)]);
  expect(readFileSync(at(LOCK))).toEqual(checkedOut);
  appendFileSync(at('block.ts'), '// edited');
  expect((await bake()).changes).toEqual(['block.ts has changed']);
});

test('another source of the same id is refused, or with --replace, told of', async () => {
  const { cwd, at, run } = project();
  lock([at(PACKAGE)]);
  writeFiles(cwd, { 'other.yaml': recipeText({ archetype: 'crate', id: 'block_1' }) });
  expect(await run('bake', 'other.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/package is locked/),
  });
  expect((await run('bake', 'other.yaml', '--replace')).stderr).toContain('the source was block.ts, and is crate');
});

test("a shared map is kept from another asset's bake and from a report, and mended only to what was approved", async () => {
  const { at, run, bake, map } = project();
  const baked = readFileSync(map);
  repaint(map);
  const approved = readFileSync(map);
  expect(lock([at(PACKAGE)])[0].warnings).toEqual([expect.stringMatching(/TX_.*locked as it is now/)]);
  const error = expect.stringMatching(/TX_.* is locked with .*GEN_block_1/);
  expect(await bake('--seed', '2', '--replace')).toMatchObject({ exit: 2, code: 'in-the-way', error });
  expect(await run('bake', 'recipe.yaml', '--sheet', map)).toMatchObject({ status: 2, stderr: error });
  expect(readFileSync(map)).toEqual(approved);

  writeFileSync(map, baked);
  lock([at(PACKAGE)]);
  writeFileSync(map, 'torn');
  expect((await bake()).warnings).toEqual([expect.stringMatching(/TX_.* changed after it was locked/)]);
  expect((await bake('--seed', '2')).status).toBe('baked');
  expect(readFileSync(map)).toEqual(baked);
});

test('no report or export is written over a locked file, or over the lock', async () => {
  const { at, run, hashes } = project();
  lock([at(PACKAGE)]);
  const before = hashes();
  const refused = { stderr: expect.stringContaining('is locked') };
  for (const name of [LOCK, `${PACKAGE}/GEN_block_1.glb`])
    expect(await run('profile', 'recipe.yaml', '--html', name)).toMatchObject({ status: 2, ...refused });
  expect(await run('export', '../first/out', '--target', 'web', '--out', 'out', '--replace')).toMatchObject(refused);
  expect(hashes()).toEqual(expect.arrayContaining(before));
});

test('a locked scene holds its packages until its own lock is lifted', async () => {
  const { at, run, bake, hashes } = project();
  const scene = saveScene(at('out'), sceneOf([placed('block_1', [0, 0, 0])]));
  expect(lock([scene])).toMatchObject([{ id: 'pool_1', kind: 'scene', locked: true }]);
  const before = hashes();
  expect(await bake('--force', '--replace', '--quality', '1')).toMatchObject({
    status: 'locked',
    warnings: [expect.stringContaining('lock --undo out/SCN_pool_1')],
  });
  expect(saveAgain(at)).toThrow(/locked with .*SCN_pool_1/);
  expect((await run('lock', '--undo', PACKAGE)).stderr).toContain('a locked scene still holds it');
  expect(hashes()).toEqual(before);

  writeFileSync(join(scene, 'SCN_pool_1.lock.json'), '<<<<<<< HEAD');
  expect(await bake('--force')).toMatchObject({ exit: 2, error: expect.stringMatching(/pool_1.lock.json: .*damaged/) });
  lock([scene], { undo: true });
  saveAgain(at)();
  expect(() => lock([at('out')])).toThrow(/GEN_block_1 is missing, or was baked again/);
  expect(existsSync(at(LOCK))).toBe(false);
});

test.each([
  ['alone', {}],
  ['among other files', { 'notes.txt': 'mine' }],
])('a lock that is set just as a bake swaps a package %s still holds', (_, others) => {
  const { at, hashes } = project();
  writeFiles(at(PACKAGE), others);
  lock([at(PACKAGE)]);
  const [before, text, save, { renameSync }] = [hashes(), readFileSync(at(LOCK)), saveAgain(at), fs];
  rmSync(at(LOCK));
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (from.startsWith(at(PACKAGE))) writeFileSync(at(LOCK), text);
    renameSync(from, to);
  });
  syncBuiltinESMExports();
  try {
    expect(save).toThrow(/is locked/);
  } finally {
    spy.mockRestore();
    syncBuiltinESMExports();
  }
  expect(hashes()).toEqual(before);
});

test('a package that is locked after a failed bake is not stale, and is no leftover', async () => {
  const { cwd, at, run } = project();
  writeFiles(cwd, {
    'out/.meshkiln/unfinished/block_1': 'it broke a gate',
    'recipe.yaml': recipeText({ ...ENTRY, seeds: 2 }),
  });
  expect(await problemsOf(at(PACKAGE))).toEqual(['stale']);
  lock([at(PACKAGE)]);
  expect(await problemsOf(at(PACKAGE))).toEqual([]);
  expect((await run('bake', 'recipe.yaml')).stderr).not.toContain('no longer makes');
});

test('what is done round a lock is found: a swapped package, a missing file, a damaged or newer lock', async () => {
  const { at, bake } = project();
  lock([at(PACKAGE)]);
  writeFileSync(at(`${PACKAGE}/GEN_block_1.manifest`), encodeManifest({ ...inspect(at(PACKAGE)), engineVersion: '9' }));
  expect(await problemsOf(at(PACKAGE))).toEqual(['lock-broken']);
  for (const [text, cause] of [
    ['', /lock is damaged/],
    ['{"version":2}', /lock has format 2/],
  ]) {
    writeFileSync(at(LOCK), text);
    expect(await bake('--replace')).toMatchObject({ exit: 2, error: expect.stringMatching(cause) });
    expect(await problemsOf(at(PACKAGE))).toEqual(['lock-unreadable']);
  }
  expect(() => lock([at(PACKAGE)])).toThrow(/format 2/);
  writeFileSync(at(LOCK), '');
  lock([at(PACKAGE)]);
  rmSync(at(`${PACKAGE}/GEN_block_1.glb`));
  expect(await bake()).toMatchObject({ exit: 2, error: expect.stringMatching(/locked, but lacks GEN_block_1.glb/) });
  expect(() => lock([at(PACKAGE)])).toThrow(/lacks GEN_block_1.glb/);
});

test.each([[['nowhere']], [['recipe.yaml']], [[PACKAGE, 'out/textures']], [['']]])(
  'lock %j is a wrong call',
  async (paths) => {
    const { at, run } = project();
    expect(await run('lock', ...paths)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: /) });
    expect(existsSync(at(LOCK))).toBe(false);
  },
);
