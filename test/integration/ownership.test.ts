// A bake replaces only what meshkiln wrote, and never serves one source's package for another's.

import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { planRecipes } from '../../src/batch/plan.js';
import { exportPackages } from '../../src/export/export-packages.js';
import { encodePng } from '../../src/formats/png.js';
import { bake, inspect, profile, validate } from '../../src/index.js';
import { BLOCK, recipeText, SMALL, writeFiles } from '../batch/support.js';
import { hashOutput, objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread } from '../support/command.js';
import { assumeLikeness } from '../support/likeness.js';
import { box } from '../support/meshes.js';

const top = temporaryFolder();
bakeOnThisThread();

let folder;
const at = (...names) => join(folder, ...names);
const text = (name) => readFileSync(at(name), 'utf8');
const slab = (length) => objText(box([length, 0.2, 0.3]));
const lengthOf = (id) => inspect(at(`out/GEN_${id}`)).boundsMax[0] - inspect(at(`out/GEN_${id}`)).boundsMin[0];

beforeEach(() => {
  assumeLikeness();
  folder = mkdtempSync(join(top, 'project-'));
  writeFiles(folder, { 'a/model.obj': slab(0.5), 'b/model.obj': slab(0.7) });
});

async function bakeHere(source, { out = 'out', ...options } = {}) {
  const notices = [];
  const settings = source.endsWith('.obj') ? { ...SMALL, material: 'rubber', ...options } : options;
  const [result] = await bake([at(source)], { ...settings, out: at(out), onNotice: (text) => notices.push(text) });
  return { ...result, notices };
}

const BAKED = { status: 'baked' };
const inTheWay = (cause) => ({ status: 'failed', code: 'in-the-way', error: expect.stringMatching(cause) });
const expectValid = async () => expect((await validate([at('out')])).flatMap(({ problems }) => problems)).toEqual([]);

test("other files in a package's folder stay, the source among them", async () => {
  await bakeHere('a/model.obj');
  renameSync(at('a/model.obj'), at('out/GEN_model_1/model.obj'));
  writeFiles(at('out/GEN_model_1'), { 'notes.txt': 'mine', 'proof/paintover.png': 'mine too' });
  expect(await bakeHere('out/GEN_model_1/model.obj', { force: true, quality: 0.1 })).toMatchObject(BAKED);
  expect(['notes.txt', 'proof/paintover.png', 'model.obj'].map((name) => text(`out/GEN_model_1/${name}`))).toEqual([
    'mine',
    'mine too',
    slab(0.5),
  ]);
  expect(inspect(at('out')).quality).toBe(0.1);
  await expectValid();
});

test('a folder that is no package is refused, and with --replace is baked into', async () => {
  writeFiles(folder, { 'out/GEN_model_1/notes.txt': 'mine' });
  expect(await bakeHere('a/model.obj')).toMatchObject(
    inTheWay(/GEN_model_1 is a folder that is no package.*--replace/),
  );
  expect(readdirSync(at('out/GEN_model_1'))).toEqual(['notes.txt']);
  expect(await bakeHere('a/model.obj', { replace: true })).toMatchObject(BAKED);
  expect(text('out/GEN_model_1/notes.txt')).toBe('mine');
});

test('an edited file is refused even with --force, with or without the journal, until --replace', async () => {
  await bakeHere('a/model.obj');
  appendFileSync(at('out/GEN_model_1/GEN_model_1.glb'), 'edit');
  const edited = hashOutput(at('out'));
  expect(await bakeHere('a/model.obj')).toMatchObject(inTheWay(/GEN_model_1\.glb was edited.*--replace/));
  rmSync(at('out/.meshkiln'), { recursive: true });
  expect(await bakeHere('a/model.obj', { force: true })).toMatchObject(inTheWay(/was edited/));
  rmSync(at('out/GEN_model_1/GEN_model_1.manifest'));
  expect(await bakeHere('a/model.obj')).toMatchObject(inTheWay(/is not meshkiln's/));
  expect(text('out/GEN_model_1/GEN_model_1.glb')).toMatch(/edit$/);
  expect(await bakeHere('a/model.obj', { replace: true })).toMatchObject(BAKED);
  expect(hashOutput(at('out'))).not.toBe(edited);
  await expectValid();
});

test('an edited shared map is refused too', async () => {
  await bakeHere('a/model.obj');
  const [map] = readdirSync(at('out/textures'));
  writeFiles(at('out/textures'), { [map]: encodePng({ width: 1, height: 1, channels: 3, pixels: new Uint8Array(3) }) });
  expect(await bakeHere('a/model.obj', { seeds: [2] })).toMatchObject(inTheWay(`${map} was edited`));
  expect(existsSync(at('out/GEN_model_2'))).toBe(false);
});

test('no flag lets a package replace its own source', async () => {
  await bakeHere('a/model.obj');
  writeFiles(folder, {
    'again.json': recipeText({ mesh: 'out/GEN_model_1/GEN_model_1.glb', id: 'model_1', material: 'rubber' }),
  });
  const before = hashOutput(at('out'));
  expect(await bakeHere('again.json', { replace: true })).toMatchObject(inTheWay(/is a source of this bake/));
  expect(hashOutput(at('out'))).toBe(before);
  await expectValid();
});

test('a second source with the same id is refused by name; the first may be moved and edited', async () => {
  await bakeHere('a/model.obj');
  expect(await bakeHere('b/model.obj')).toMatchObject(
    inTheWay(/from .*a\/model\.obj.*from .*b\/model\.obj.*--replace/),
  );
  await expectValid();
  renameSync(at('a'), at('c'));
  expect(await bakeHere('c/model.obj')).toMatchObject({ status: 'cached' });
  writeFiles(folder, { 'c/model.obj': slab(0.6) });
  expect(await bakeHere('c/model.obj')).toMatchObject(BAKED);
  expect(lengthOf('model_1')).toBeCloseTo(0.6, 2);
  expect(await bakeHere('b/model.obj', { replace: true })).toMatchObject(BAKED);
  expect(lengthOf('model_1')).toBeCloseTo(0.7, 2);
});

test('the same OBJ with another MTL is another source', async () => {
  for (const [name, red] of [
    ['a', 0.1],
    ['b', 0.9],
  ])
    writeFiles(at(name), {
      'model.obj': `mtllib m.mtl\nusemtl m\n${slab(0.5)}`,
      'm.mtl': `newmtl m\nKd ${red} 0.5 0.5`,
    });
  await bakeHere('a/model.obj');
  expect(await bakeHere('b/model.obj')).toMatchObject(inTheWay(/--replace/));
});

test("a recipe may change its own line's source, but not another recipe's", async () => {
  const line = (mesh) => recipeText({ mesh, material: 'rubber' });
  writeFiles(folder, { 'mine.json': line('a/model.obj'), 'yours.json': line('a/model.obj') });
  await bakeHere('mine.json');
  writeFiles(folder, { 'mine.json': line('b/model.obj') });
  expect(await bakeHere('mine.json')).toMatchObject(BAKED);
  expect(await bakeHere('yours.json')).toMatchObject(inTheWay(/--replace/));
});

test('two folders with one id from two sources do not go into one project', async () => {
  await bakeHere('a/model.obj', { out: 'first' });
  await bakeHere('b/model.obj', { out: 'second' });
  cpSync(at('second'), at('bare'), { recursive: true, filter: (path) => !path.endsWith('.meshkiln') });
  const exported = async (from, replace) =>
    (await exportPackages([at(from)], { target: 'godot', out: at('game'), replace }))[0];
  await exported('first');
  const before = hashOutput(at('game'));
  expect(await exported('second')).toMatchObject(inTheWay(/a\/model\.obj.*b\/model\.obj.*--replace/));
  expect(await exported('bare')).toMatchObject(inTheWay(/--replace/));
  expect(hashOutput(at('game'))).toBe(before);
  writeFiles(folder, { 'a/model.obj': slab(0.6) });
  await bakeHere('a/model.obj', { out: 'first' });
  expect(await exported('first')).toMatchObject({ status: 'exported' });
  expect(await exported('second', true)).toMatchObject({ status: 'exported' });
});

test('names outside ASCII give ids that a person tells apart, and that no other name gives', async () => {
  const names = ['дверь', 'стена', 'Tür', 'Tu\u0308r', 'Tur', 'Tùr', 'my-part'];
  const ids = [];
  for (const name of names) ids.push([...(await planRecipes([`${name}.obj`], {}))][0].id);
  expect(ids).toEqual([
    expect.stringMatching(/^dver_+[0-9a-f]{6}_1$/),
    expect.stringMatching(/^stena_[0-9a-f]{6}_1$/),
    ids[3],
    expect.stringMatching(/^Tur_[0-9a-f]{6}_1$/),
    'Tur_1',
    expect.not.stringContaining(ids[2]),
    'my_part_1',
  ]);
});

test('a mistyped path leaves the package good', async () => {
  await bakeHere('a/model.obj');
  expect(await bakeHere('aa/model.obj')).toMatchObject({
    code: 'bad-input',
    error: expect.stringMatching(/no such file/),
  });
  writeFiles(folder, { 'typo.json': recipeText({ mesh: 'aa/model.obj' }) });
  await expect(bakeHere('typo.json')).rejects.toThrow(/there is no file/);
  await expectValid();
});

test('a bake names the packages that its recipe no longer makes, and no others', async () => {
  const lines = (...seeds) =>
    recipeText(...seeds.map((seed) => ({ mesh: 'a/model.obj', material: 'rubber', seeds: seed })));
  writeFiles(folder, { 'reef.json': lines(1, 2, 3) });
  await bakeHere('a/model.obj', { seeds: [9] });
  expect((await bakeHere('reef.json')).notices).toEqual([]);
  writeFiles(folder, { 'reef.json': lines(2) });
  expect(await bakeHere('reef.json')).toMatchObject({
    status: 'cached',
    notices: [expect.stringMatching(/reef\.json no longer makes GEN_model_1, GEN_model_3\. .*delete/)],
  });
});

test('a report is never written over an input', async () => {
  const files = {
    'a/model.obj': `mtllib m.mtl\nusemtl m\n${slab(0.5)}`,
    'a/m.mtl': 'newmtl m\nmap_Kd wood.png',
    'a/wood.png': 'wood',
    'block.ts': BLOCK,
    'reef.json': recipeText({ mesh: 'a/model.obj' }, { archetype: 'block.ts' }),
  };
  writeFiles(folder, files);
  const refusal = /cannot be written: this command reads it/;
  await expect(bake([at('reef.json')], { out: at('out'), sheet: at('b/../a/wood.png') })).rejects.toThrow(refusal);
  for (const report of ['html', 'save', 'trace'])
    for (const name of Object.keys(files))
      await expect(profile([at('reef.json')], { [report]: at(name) })).rejects.toThrow(refusal);
  expect(Object.keys(files).map(text)).toEqual(Object.values(files));
  expect(existsSync(at('out'))).toBe(false);
});
