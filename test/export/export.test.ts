import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkFiles } from '../../src/batch/packages.js';
import { clipNames } from '../../src/export/description.js';
import { exportPackages } from '../../src/export/export-packages.js';
import { writeGlb } from '../../src/formats/glb/write.js';
import { encodeManifest } from '../../src/formats/manifest.js';
import { decodePng } from '../../src/formats/png.js';
import { inspect } from '../../src/index.js';
import { sha256 } from '../../src/io/hashes.js';
import { BLOCK, jsonLines, recipeText, writeFiles } from '../batch/support.js';
import { hashOutput, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { modelIn } from '../support/packages.js';
import { placed, saveScene, sceneOf } from '../support/scene.js';
import { documentOf, expectSameAsset, jsonOfGlb, validatorErrors } from '../support/web.js';

const folder = temporaryFolder();
bakeOnThisThread();
const at = (...names) => join(folder, ...names);
const cli = (...args) => meshkilnHere(args, { cwd: folder });
const exported = (paths, target, out) =>
  exportPackages(
    [paths].flat().map((path) => at(path)),
    { target, out: at(out) },
  );
const picture = (...names) => decodePng(readFileSync(at(...names)));
const channel = ({ pixels, channels }, index) => Buffer.from(pixels.filter((_, byte) => byte % channels === index));
const ASSETS = 'unity/Assets/Meshkiln';

const carrierJson = (id) => jsonOfGlb(at(ASSETS, `GEN_${id}/GEN_${id}.meshkiln`));

beforeAll(async () => {
  const recipe = recipeText(
    { archetype: 'block.ts', seeds: '1..2' },
    { archetype: 'block.ts', id: 'baked', textures: 'baked', atlas: 256 },
  );
  writeFiles(folder, { 'block.ts': BLOCK, 'recipe.json': recipe });
  const { status, stderr } = await cli('bake', 'recipe.json', '--workers', '1');
  expect(status, stderr).toBe(0);
  await exported('out', 'unity', 'unity');
});

test("the mask maps hold the package's metal, roughness and occlusion, each in its own order", async () => {
  const read = (path) => readFileSync(at('out/GEN_baked', path));
  const { orm } = (await modelIn(read, 'baked')).levels[0].node.primitives[0].material;
  const [occlusion, roughness, metal] = [0, 1, 2].map((index) => channel(orm, index));
  const [mrao, mask] = ['MRAO', 'Mask'].map((role) => picture(ASSETS, `GEN_baked/textures/TX_baked_LOD0_${role}.png`));
  const smoothness = roughness.map((value) => 255 - value);
  expect(new Set([occlusion, roughness, metal].map(sha256)).size).toBe(3);
  expect([0, 1, 2].map((index) => sha256(channel(mrao, index)))).toEqual([metal, roughness, occlusion].map(sha256));
  expect([0, 1, 3].map((index) => sha256(channel(mask, index)))).toEqual([metal, occlusion, smoothness].map(sha256));
});

test('variants on the shared route share their materials, whose tiles lie in a row in the order of the layers', async () => {
  // A block has a page of causes, which is its own. One whose edges are short beside its occlusion has none.
  const lump = BLOCK.replace("'block'", "'lump'").replace(
    '({ length, height:',
    '({ length, occlusionReach: 2, height:',
  );
  writeFiles(folder, { 'lump.ts': lump, 'lumps.json': recipeText({ archetype: 'lump.ts', seeds: '1..2' }) });
  expect(await cli('bake', 'lumps.json', '--out', 'lumps', '--workers', '1')).toMatchObject({ status: 0 });
  await exported('lumps', 'unity', 'unity');
  const materialsOf = (id) => carrierJson(id).extras.meshkiln.materials;
  const [first, second] = ['lump_1', 'lump_2'].map(materialsOf);
  const tiled = (materials) => Object.entries(materials).filter(([name]) => !/^MAT_(lump|block)_/.test(name));
  expect(tiled(materialsOf('block_1'))).toEqual([]);
  expect(materialsOf('block_1').MAT_block_1_0_body_LOD0.ours.maps._Causes.path).toMatch(/^textures\/.*LOD0_Causes/);
  expect(tiled(second)).toEqual(tiled(first));
  const [[, { path, ours }]] = tiled(first);
  expect(path).toMatch(/^\.\.\/materials\//);
  const { layers } = inspect(at('lumps/GEN_lump_1')).slots[0];
  const row = picture(ASSETS, 'GEN_lump_1', ours.maps._Colors.path);
  const side = row.width / layers.length;
  const last = picture('lumps/textures', `${layers.at(-1).baseColor}.png`);
  expect(channel(row, 0).subarray(2 * row.width - side, 2 * row.width)).toEqual(
    channel(last, 0).subarray(side, 2 * side),
  );
});

test('the file that importers read is valid glTF', async () => {
  const { issues } = await validateBytes(readFileSync(at(ASSETS, 'GEN_block_1/GEN_block_1.meshkiln')));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  expect(carrierJson('block_1').extras.meshkiln.format).toBe(1);
});

test("a second export touches nothing that is right, and keeps the user's files", async () => {
  const own = 'godot/meshkiln/GEN_baked/textures';
  writeFiles(folder, { 'godot/project.godot': 'mine' });
  await exported('out/GEN_baked', 'godot', 'godot');
  appendFileSync(at(own, 'TX_baked_LOD0_MRAO.png.import'), 'edited');
  writeFiles(at(own), { 'mine.png': '', 'TX_baked_LOD0_Decal.png': '', 'TX_baked_LOD0_Decal.png.import': '' });
  const stamps = () =>
    readdirSync(at('godot'), { recursive: true }).map((name) => [name, statSync(at('godot', name)).ino]);
  const before = stamps();
  await exported('out/GEN_baked', 'godot', 'godot');
  expect(stamps()).toEqual(before);
  expect(readFileSync(at('godot/project.godot'), 'utf8')).toBe('mine');
});

test('stale, damaged and repeated packages are reported and left out, and the rest go in', async () => {
  cpSync(at('out'), at('spoilt'), { recursive: true });
  writeFileSync(at('spoilt/.meshkiln/unfinished/block_1'), 'its plan threw');
  appendFileSync(at('spoilt/GEN_block_2/GEN_block_2.glb'), 'x');
  mkdirSync(at('spoilt/GEN_empty'));
  const { status, stdout } = await cli(
    'export',
    'spoilt',
    'out/GEN_baked',
    '--target',
    'godot',
    '--out',
    'my game',
    '--json',
  );
  expect(jsonLines(stdout)).toEqual([
    { id: 'baked', status: 'exported', path: join('my game', 'meshkiln', 'GEN_baked') },
    { id: 'block_1', status: 'stale', error: expect.stringMatching(/stale.*its plan threw/) },
    { id: 'block_2', status: 'failed', error: expect.stringMatching(/glb does not have the hash/) },
    { id: 'empty', status: 'failed', error: expect.stringMatching(/manifest is missing/) },
    { id: 'baked', status: 'failed', error: expect.stringMatching(/has the same id as/) },
  ]);
  expect(status).toBe(1);
  expect(readdirSync(at('my game/meshkiln')).filter((name) => name.startsWith('GEN_'))).toEqual(['GEN_baked']);
});

test.each([
  ['nowhere', 'fresh', /no such file or folder/],
  ['out', 'recipe.json', /it is a file/],
  ['out', 'recipe.json/game', /recipe.json.*cannot be/],
])('exporting %s into %s is refused', async (path, out, cause) => {
  await expect(exported(path, 'unity', out)).rejects.toThrow(cause);
  expect(existsSync(at('fresh'))).toBe(false);
});

test('an engine that it does not know is a wrong call', async () => {
  const { status, stderr } = await cli('export', 'out', '--target', 'unreal', '--out', 'game');
  expect([status, stderr]).toEqual([2, expect.stringContaining('unity, godot')]);
});

test('clips get names that are fit for files, and that differ', () => {
  const clips = ['a/b', 'a b', 'A_B', 'swim', 'a_b_1'].map((name) => ({ name }));
  expect(clipNames({ clips })).toEqual(['a_b', 'a_b_1_2', 'A_B_2', 'swim', 'a_b_1']);
});

describe('for the web', () => {
  const glbIn = (out, id) => at(out, `GEN_${id}/GEN_${id}.glb`);
  const encodedBy = async (...call) => (await exported(...call)).map(({ encoded }) => encoded);
  let first;
  beforeAll(async () => {
    first = await exported('out', 'web', 'web');
  });

  test.each(['baked', 'block_1'])('%s is the same asset, smaller, and valid glTF', async (id) => {
    const [master, web] = [glbIn('out', id), glbIn('web', id)];
    await expectSameAsset(master, web);
    expect(await validatorErrors(web)).toEqual([]);
    expect(jsonOfGlb(web).extensionsRequired).toEqual([
      'EXT_meshopt_compression',
      'KHR_mesh_quantization',
      'EXT_texture_webp',
    ]);
    expect(statSync(web).size).toBeLessThan(0.8 * statSync(master).size);
    const manifest = inspect(web);
    expect({ ...manifest, files: [], web: '' }).toEqual({ ...inspect(master), files: [] });
    expect(checkFiles(dirname(web), manifest)).toEqual([]);
  });

  test('shared maps stay shared, and the two sets of coordinates still agree where they did', async () => {
    const [one, other] = ['block_1', 'block_2'].map((id) =>
      jsonOfGlb(glbIn('web', id)).images.flatMap(({ uri }) => uri ?? []),
    );
    expect(one).toEqual(other);
    expect(one[0]).toMatch(/^\.\.\/textures\/TX_\w+\.webp$/);
    expect(first[2].encoded).toBeLessThan(first[1].encoded);
    const [{ atlasSize, texelsPerMetre }] = inspect(at('out/GEN_block_1')).levels;
    const [before, after] = await Promise.all(
      ['out', 'web'].map(async (out) => (await documentOf(glbIn(out, 'block_1'))).getRoot().listMeshes()[0]),
    );
    for (const [set, metres] of [1, atlasSize / texelsPerMetre].entries()) {
      const [wanted, found] = [before, after].map((mesh) =>
        mesh.listPrimitives()[0].getAttribute(`TEXCOORD_${set}`).getArray(),
      );
      const gap = Math.max(...wanted.map((value, index) => Math.abs(value - found[index])));
      expect((gap * metres * texelsPerMetre) / atlasSize).toBeLessThan(3e-6);
    }
  });

  test('a second export encodes only what changed or was damaged, and gives the same bytes', async () => {
    const whole = hashOutput(at('web'));
    expect(await encodedBy('out', 'web', 'web')).toEqual([0, 0, 0]);
    const [tile] = jsonOfGlb(glbIn('web', 'block_1')).images.flatMap(({ uri }) => uri ?? []);
    truncateSync(at('web/GEN_block_1', tile), 20);
    expect(await encodedBy('out', 'web', 'web')).toEqual([0, 1, 0]);
    expect(hashOutput(at('web'))).toBe(whole);

    // The same package, but for one of its maps.
    cpSync(at('out'), at('next'), { recursive: true });
    cpSync(at('web'), at('web 2'), { recursive: true });
    const manifest = inspect(at('next/GEN_baked'));
    const model = await modelIn((path) => readFileSync(at('next/GEN_baked', path)), 'baked');
    model.levels[0].node.primitives[0].material.orm.pixels.fill(7);
    const glb = await writeGlb(model);
    manifest.files[0].sha256 = sha256(glb);
    writeFiles(at('next/GEN_baked'), { 'GEN_baked.glb': glb, 'GEN_baked.manifest': encodeManifest(manifest) });
    expect(await encodedBy('next/GEN_baked', 'web', 'web 2')).toEqual([1]);
    await expectSameAsset(glbIn('next', 'baked'), glbIn('web 2', 'baked'));
  });

  test('an edit is kept until --replace, and no flag writes over the package itself', async () => {
    const [path, call] = [glbIn('web', 'block_2'), ['export', 'out/GEN_block_2', '--target', 'web', '--out']];
    const ours = sha256(readFileSync(path));
    appendFileSync(path, 'mine');
    expect(await cli(...call, 'web')).toMatchObject({ status: 0, stderr: expect.stringMatching(/was edited.*kept/) });
    expect(sha256(readFileSync(path))).not.toBe(ours);
    expect(await cli(...call, 'web', '--replace')).toMatchObject({ status: 0, stderr: '' });
    expect(sha256(readFileSync(path))).toBe(ours);

    const masters = hashOutput(at('out'));
    expect(await cli(...call, 'out', '--replace')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/itself/),
    });
    expect(hashOutput(at('out'))).toBe(masters);
  });

  test.each([
    ['validate web/GEN_baked', 1, /it is a web export/],
    ['export web/GEN_baked --target web --out twice', 1, /it is a web export/],
    ['export out --target godot --ktx2 --out twice', 2, /--ktx2 is for --target web/],
  ])('meshkiln %s is refused', async (line, code, cause) => {
    const { status, stdout, stderr } = await cli(...line.split(' '));
    expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(cause)]);
    expect(existsSync(at('twice'))).toBe(false);
  });
});

describe('a scene', () => {
  const withBlockAt = (x) => ({ ...sceneOf([placed('block_1', [x, 0, 0])]), id: 'yard' });
  const copied = (name) => {
    cpSync(at('out'), at(name), { recursive: true });
    saveScene(at(name), withBlockAt(3));
    return `${name}/SCN_yard`;
  };

  test.each([
    ['godot', 'meshkiln', 'tscn'],
    ['unity', 'Assets/Meshkiln', 'unity'],
  ])("brings only its own assets to %s, and the next export keeps the user's scene", async (target, assets, ending) => {
    const [scene, project] = [copied(`laid-${target}`), `game-${target}`];
    const file = (own) => at(project, assets, `SCN_yard/SCN_yard.${own}`);
    const blockX = () => JSON.parse(readFileSync(file('meshkilnscene'), 'utf8')).cells[0].poses[0];
    expect(await exported(scene, target, project)).toMatchObject([
      { id: 'block_1', status: 'exported' },
      { id: 'yard', kind: 'scene', status: 'exported', path: at(project, assets, 'SCN_yard') },
    ]);
    expect(blockX()).toBe(3);
    appendFileSync(file(ending), 'a treasure chest');
    const theirs = readFileSync(file(ending), 'utf8');
    saveScene(at(dirname(scene)), withBlockAt(5));
    await exportPackages([at(scene)], { target, out: at(project), replace: true });
    expect([blockX(), readFileSync(file(ending), 'utf8')]).toEqual([5, theirs]);
  });

  test('is left out, with the cause, where an asset was baked again, is damaged or is missing', async () => {
    const scene = copied('changed');
    const block = (name) => at('changed/GEN_block_1', name);
    const outcome = async () => (await exported(scene, 'godot', 'changed-game')).at(-1);
    writeFileSync(block('GEN_block_1.manifest'), encodeManifest({ ...inspect(block('')), warnings: ['another bake'] }));
    expect(await outcome()).toMatchObject({ status: 'stale', error: expect.stringMatching(/block_1 was baked again/) });
    truncateSync(block('GEN_block_1.glb'), 100);
    expect(await outcome()).toMatchObject({ status: 'failed', error: 'it needs GEN_block_1, which was left out' });
    rmSync(block(''), { recursive: true });
    const { status, stderr } = await cli('export', scene, '--target', 'godot', '--out', 'changed-game');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/left out the scene yard: GEN_block_1 is missing/)]);
    expect(existsSync(at('changed-game/meshkiln/SCN_yard'))).toBe(false);
  });
});
