import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { decodeDump, encodeDump } from '../../src/formats/dump.js';
import { decodePng } from '../../src/formats/png.js';
import { replay } from '../../src/index.js';
import { filesAfter, saveFiles } from '../../src/replay/files.js';
import { readDump } from '../../src/replay/read.js';
import { meshSource, objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread } from '../support/command.js';
import { bakeToDump, STOOL, stoolRecipe } from '../support/dumps.js';
import { box } from '../support/meshes.js';

const folder = temporaryFolder();
bakeOnThisThread();
const dumpOf = async (...recipeAndFault) => (await bakeToDump(folder, ...recipeAndFault)).dump;

function rewrite(path, change) {
  const dump = decodeDump(readFileSync(path), path);
  writeFileSync(path, encodeDump({ ...dump, ...change(dump) }));
}

async function checkedJson(path) {
  const bytes = readFileSync(path);
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
}

test('a fault of the recipe comes back, step for step', async () => {
  const found = await replay(await dumpOf(stoolRecipe('nan-far-off')));
  expect(found).toMatchObject({ reproduced: true, rebake: { parted: null, matchingSteps: found.timeline.length } });
});

test('a fault of the machine does not; the runs part at the bad stage, and --until goes on past it', async () => {
  const found = await replay(await dumpOf(stoolRecipe(), 'unwrap:nan'), { out: join(folder, 'later'), until: 'fit' });
  expect(found).toMatchObject({
    reproduced: false,
    rebake: { failure: null, matchingSteps: 3, parted: { dump: { stage: 'unwrap' }, now: { failure: null } } },
  });
  const { nodes } = await checkedJson(join(folder, 'later/stool_1_fit_LOD0.glb'));
  expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(['top', 'legs', 'COL_stool_1_00']));
  expect(found.notes[0]).toContain('second bake');
});

test('code that has changed, moved or been left off the list is not run, and the dump is still explained', async () => {
  const home = join(folder, 'code');
  const [main, helper, ran] = [join(home, 'main.mjs'), join(home, 'stool.mjs'), join(folder, 'ran')];
  mkdirSync(home);
  cpSync(STOOL, helper);
  writeFileSync(main, "export { default } from './stool.mjs';");
  const dump = await dumpOf(stoolRecipe('nan', { source: { kind: 'module', path: main } }));
  const changesOf = async (options = {}) => {
    const found = await replay(dump, options);
    expect(found).toMatchObject({ firstInvalid: 'emit', part: 'lamp', reproduced: null });
    return found.changes;
  };
  cpSync(home, join(folder, 'moved'), { recursive: true });
  expect((await replay(dump, { source: join(folder, 'moved/main.mjs') })).reproduced).toBe(true);

  writeFileSync(helper, `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(ran)}, '');`);
  expect(await changesOf()).toEqual([`${helper} has changed`]);
  rewrite(dump, ({ sources }) => ({ sources: sources.slice(0, 1) }));
  expect(await changesOf()).toEqual([expect.stringContaining(`${helper} is imported`)]);
  rmSync(main);
  expect(await changesOf()).toEqual([expect.stringContaining(`${main} is missing`)]);
  rewrite(dump, () => ({ sources: [] }));
  expect(await changesOf({ source: helper })).toEqual([expect.stringContaining('no hash')]);
  expect(existsSync(ran)).toBe(false);
});

test('a changed mesh, and another version or build of the engine, are each reported', async () => {
  const path = join(folder, 'box.obj');
  writeFileSync(path, objText(box()));
  const dump = await dumpOf(stoolRecipe('none', { source: meshSource(path), set: {} }), 'bevel:index');
  expect(await replay(dump, { bake: false })).toMatchObject({ changes: [], firstInvalid: 'bevel', part: 'box.obj' });
  writeFileSync(path, 'v 0 0 0');
  rewrite(dump, () => ({ engineHash: 'other' }));
  expect((await replay(dump)).changes).toEqual([expect.stringContaining('another build'), `${path} has changed`]);
  rewrite(dump, () => ({ engineVersion: '0.0.1' }));
  expect(await replay(dump)).toMatchObject({
    rebake: null,
    changes: [expect.stringContaining('0.0.1'), expect.anything()],
  });
});

test.each(['bevel:nan', 'smooth:nan', 'pack:index', 'fit:nan'])(
  '%s gives valid GLBs, and red only after the stage',
  async (fault) => {
    const out = join(folder, fault.replace(':', '-'));
    const { files } = await replay(await dumpOf(stoolRecipe(), fault), { out, bake: false });
    expect(readdirSync(out)).toEqual(['.meshkiln', 'stool_1_after.glb', 'stool_1_before.glb', 'stool_1_fault.png']);
    const isBad = async (path) => (await checkedJson(path)).nodes.some(({ name }) => name.startsWith('BAD_'));
    expect([await isBad(files[0]), await isBad(files[1])]).toEqual([false, true]);
    const { pixels, width, height } = decodePng(readFileSync(files[2]));
    const reds = [0, 0, 0];
    // The legend lies in the lowest rows.
    for (let at = 0; at < width * (height - 40); at++)
      if (pixels[at * 3] > 100 && pixels[at * 3] > 2 * pixels[at * 3 + 1]) reds[Math.floor((at % width) / height)]++;
    expect([reds[0], reds[1] > 50]).toEqual([0, true]);
  },
);

test('--until gives each level as the stage left it, with only the streams made by then', async () => {
  const dump = await dumpOf(stoolRecipe('floating'));
  const until = async (stage) => {
    const files = await filesAfter(await readDump(dump), stage);
    const own = saveFiles(join(folder, stage), files, false);
    const { meshes, accessors } = await checkedJson(own[0]);
    const { attributes } = meshes[0].primitives[0];
    return [own.length, accessors[attributes.POSITION].count / 3 > 12, Object.keys(attributes).sort().join(' ')];
  };
  expect(await until('emit')).toEqual([1, false, 'POSITION']);
  expect(await until('smooth')).toEqual([4, true, 'NORMAL POSITION']);
  expect(await until('mask')).toEqual([4, true, 'NORMAL POSITION TEXCOORD_0 _MASK']);
  await expect(replay(dump, { until: 'emit' })).rejects.toThrow('needs --out');
});
