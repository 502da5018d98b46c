import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { savePackage } from '../../src/batch/save-package.js';
import { decodeManifest, encodeManifest } from '../../src/formats/manifest.js';
import { startViewer } from '../../src/viewer/server.js';
import { startCli, until, writeFiles } from '../batch/support.js';
import { archetypeOf, bakeHere, temporaryFolder } from '../support/bake.js';
import { meshkilnHere } from '../support/command.js';
import { placed, saveScene, sceneOf } from '../support/scene.js';
import { viewerOf } from './support.js';

const home = temporaryFolder();
const MANIFEST = 'GEN_test_1.manifest';
let files;
let folders = 0;

beforeAll(async () => {
  const archetype = archetypeOf((_, kit) => kit.part('block', kit.box(0.4, 0.1, 0.1)));
  ({ files } = await bakeHere({ archetype, textures: 'shared', atlas: 32 }));
});

const save = (out, saved = files) =>
  savePackage(saved, { out, id: 'test_1', replace: true, remembered: [], inputs: [] });

function output() {
  const out = join(home, `out${folders++}`);
  save(out);
  return out;
}

/** Asks as a page does, and keeps the rows. */
function follower({ json }) {
  const rows = new Map();
  let cursor = '';
  return async () => {
    const news = await json(`/api/news?since=${cursor}`);
    cursor = news.cursor;
    for (const id of news.removed) rows.delete(id);
    for (const row of news.rows) rows.set(row.id, row);
    return { ...news, known: Object.fromEntries(rows) };
  };
}

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

test('it serves a package and its shared maps, and tells a browser when its copy is still good', async () => {
  const out = output();
  const { send } = await viewerOf(out);
  for (const [path, bytes] of files) {
    const { pathname } = new URL(path, 'file:///files/GEN_test_1/');
    expect((await send(pathname)).body.equals(bytes)).toBe(true);
  }
  const path = `/files/GEN_test_1/${MANIFEST}`;
  const held = { 'if-none-match': (await send(path)).headers.etag };
  expect((await send(path, 'GET', held)).status).toBe(304);
  save(out);
  expect((await send(path, 'GET', held)).status).toBe(200);
});

test('it answers only to its own name, and only its own page may change a star', async () => {
  const { send, json, port } = await viewerOf(output());
  for (const host of [`localhost:${port}`, '127.0.0.1:9000'])
    expect((await send('/', 'GET', { host })).status).toBe(200);
  for (const host of [`studio.test:${port}`, 'localhost.studio.test', '127.0.0.1.studio.test'])
    expect((await send('/api/news', 'GET', { host })).status).toBe(403);
  expect((await send('/api/stars/test_1', 'PUT', { origin: 'http://studio.test' })).status).toBe(403);
  expect((await send('/api/stars/test_1', 'POST')).status).toBe(405);
  expect((await send('/api/stars/test_1')).status).toBe(404);
  expect((await json('/api/news')).stars.ids).toEqual([]);
});

test('it serves nothing outside the folder, and nothing in it that a bake did not write', async () => {
  const out = output();
  writeFiles(home, { 'private.png': 'private', 'elsewhere/GEN_far.manifest': 'private', 'elsewhere.yaml': 'private' });
  writeFiles(out, { 'notes.png': 'private', 'GEN_test_1/page.html': 'private', 'dumps/notes.txt': 'private' });
  symlinkSync(join(home, 'private.png'), join(out, 'textures/TX_link.png'));
  symlinkSync(join(home, 'elsewhere'), join(out, 'GEN_far'));
  symlinkSync(join(home, 'private.png'), join(out, 'dumps/Dump_far.bin'));
  symlinkSync(join(home, 'elsewhere.yaml'), join(out, 'starred.yaml'));
  const viewer = await viewerOf(out);
  const paths = [
    ...[
      '../private.png',
      'textures/../../private.png',
      'textures/..%2f..%2fprivate.png',
      'textures/..\\..\\private.png',
    ],
    ...['textures/TX_link.png', 'GEN_far/GEN_far.manifest', 'starred.yaml', 'notes.png', 'GEN_test_1/page.html', ''],
  ].map((path) => `/files/${path}`);
  for (const path of [...paths, '/code/src/viewer/../../../package.json', '/lib/three/../package.json'])
    expect([path, (await viewer.send(path)).status]).toEqual([path, 404]);
  const outside = /link that leads outside/;
  expect((await viewer.send('/api/failures/far')).text).toMatch(outside);
  expect((await viewer.send('/api/stars/test_1', 'PUT')).text).toMatch(outside);
  const news = follower(viewer);
  await eventually(async () => expect((await news()).known.far.damage).toMatch(outside));
  expect(readFileSync(join(home, 'elsewhere.yaml'), 'utf8')).toBe('private');
});

test('its news holds what was baked, rebaked, damaged or deleted since a page last asked', async () => {
  const out = join(home, 'watched');
  mkdirSync(out);
  const news = follower(await viewerOf(out));
  expect(await news()).toMatchObject({ whole: true, rows: [] });

  save(out);
  const summary = { assetClass: 'prop', pictured: false, words: expect.stringContaining('shared') };
  await eventually(async () => expect((await news()).known).toMatchObject({ test_1: { summary } }));
  const { rows, whole, known } = await news();
  expect([whole, rows]).toEqual([false, []]);

  const manifest = { ...decodeManifest(files.get(MANIFEST), ''), assetClass: 'wreck' };
  save(out, new Map([...files, [MANIFEST, encodeManifest(manifest)]]));
  await eventually(async () => expect((await news()).known.test_1.summary.assetClass).toBe('wreck'));
  expect((await news()).known.test_1.packageStamp).not.toBe(known.test_1.packageStamp);

  cpSync(join(out, 'GEN_test_1'), join(out, 'GEN_renamed'), { recursive: true });
  truncateSync(join(out, 'GEN_test_1', MANIFEST), 100);
  writeFiles(out, { 'dumps/Dump_cut.bin': 'MK' });
  await eventually(async () =>
    expect((await news()).known).toMatchObject({
      test_1: { damage: expect.stringMatching(/cut off/) },
      renamed: { damage: 'GEN_renamed/GEN_renamed.manifest: it is missing' },
      cut: { packageStamp: '', failure: expect.stringMatching(/cut off/) },
    }),
  );

  rmSync(out, { recursive: true });
  await eventually(async () => expect((await news()).known).toEqual({}));
  save(out);
  await eventually(async () => expect(Object.keys((await news()).known)).toEqual(['test_1']));
});

test('a wrong folder or port is refused with its cause', async () => {
  const out = output();
  const { port } = await viewerOf(out);
  await expect(startViewer(join(out, 'GEN_test_1'))).rejects.toThrow(`name the folder that holds it, ${out}`);
  await expect(startViewer(join(out, 'GEN_test_1', MANIFEST))).rejects.toThrow('it is a file');
  await expect(startViewer(out, { port: 70_000 })).rejects.toThrow('from 0 to 65535, not 70000');
  await expect(startViewer(out, { port: Number(port) })).rejects.toThrow(`port ${port}: it is in use`);
  expect(await meshkilnHere(['view', 'nowhere'], { cwd: home })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nowhere: there is no such folder'),
  });
});

test('the command prints its address, and ends cleanly on Ctrl-C', async () => {
  const { child, printed, ended } = startCli(home, 'view', output(), '--port', '0', '--json');
  await until(() => printed.stdout.includes('\n'));
  const { url } = JSON.parse(printed.stdout);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(url)).text()).toContain('importmap');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test("scenes are listed as they come and go, and a scene's own folder opens it", async () => {
  const out = output();
  const viewer = await viewerOf(out);
  const ask = follower(viewer);
  const scenesBecome = (scenes) => vi.waitFor(async () => expect((await ask()).scenes).toMatchObject(scenes), 10_000);
  const folder = saveScene(out, sceneOf([placed('test_1', [0, 0, 0])]));
  await scenesBecome([{ id: 'pool_1', summary: { size: 32, biome: 'shallow', placements: 1 } }]);
  expect((await viewer.send('/files/SCN_pool_1/SCN_pool_1.manifest')).status).toBe(200);

  const opened = await startViewer(folder, { port: 0 });
  const { status } = await fetch(new URL(`/files/GEN_test_1/${MANIFEST}`, opened.url), { method: 'HEAD' });
  await opened.close();
  expect([new URL(opened.url).search, status]).toEqual(['?scene=pool_1', 200]);

  truncateSync(join(folder, 'SCN_pool_1.manifest'), 40);
  await scenesBecome([{ damage: expect.stringContaining('cut off') }]);
  rmSync(folder, { recursive: true });
  await scenesBecome([]);
});

test('only its own page sets a lock, only within the folder, and the news tells of it', async () => {
  const [out, elsewhere] = [output(), output()];
  saveScene(out, sceneOf([placed('test_1', [0, 0, 0])]));
  symlinkSync(join(elsewhere, 'GEN_test_1'), join(out, 'GEN_away_1'));
  const viewer = await viewerOf(out);
  const { send } = viewer;
  const look = follower(viewer);
  const refused = [
    await send('/api/locks/GEN_test_1', 'PUT', { origin: 'http://other.invalid' }),
    await send('/api/locks/GEN_test_1', 'DELETE', { host: 'other.invalid' }),
    await send('/api/locks/GEN_test_1', 'POST'),
    await send('/api/locks/GEN_test_1'),
    await send('/api/locks/textures', 'PUT'),
    await send('/api/locks/GEN_away_1', 'PUT'),
    await send('/api/locks/GEN_none_1', 'PUT'),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 405, 404, 405, 422, 422]);
  const before = (await look()).known.test_1;
  expect(before.locked).toBeUndefined();
  for (const name of ['GEN_test_1', 'SCN_pool_1']) await send(`/api/locks/${name}`, 'PUT');
  const { known, scenes } = await look();
  expect([known.test_1, scenes[0].locked]).toEqual([{ ...before, locked: true, heldBy: 'pool_1' }, true]);
  for (const name of ['GEN_test_1', 'SCN_pool_1']) await send(`/api/locks/${name}`, 'DELETE');
  expect((await look()).known.test_1).toEqual(before);
  expect((await send('/api/sources/test_1')).text).toBe('test_1 is generated, so it has no source mesh');
});
