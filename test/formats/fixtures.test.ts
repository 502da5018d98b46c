// Files from release 0.1.0, which every later one must open. They are never made again: see docs/reference/formats.md.
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pack, unpack } from 'msgpackr';
import { describe, expect, test } from 'vitest';
import { planRecipes } from '../../src/batch/plan.js';
import { exportPackages } from '../../src/export/export-packages.js';
import { decodeDump, encodeDump } from '../../src/formats/dump.js';
import { decodeManifest, encodeManifest } from '../../src/formats/manifest.js';
import { bake, inspect, profile, replay, validate } from '../../src/index.js';
import { summariseDump, summarisePackage } from '../../src/viewer/summary.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { expectSameAsset } from '../support/web.js';

const FIXTURES = fileURLToPath(new URL('../fixtures/0.1.0', import.meta.url));
const MANIFEST = 'baked/GEN_gauge_1/GEN_gauge_1.manifest';
const DUMP = 'baked/dumps/Dump_gauge_2.bin';
const ENTRY = 'baked/.meshkiln/journal/gauge_1';

const scratch = temporaryFolder();
bakeOnThisThread();

/** Gives the path of a file in a fresh copy of the fixtures. */
function copyOfFixtures() {
  const folder = mkdtempSync(join(scratch, 'copy-'));
  cpSync(FIXTURES, folder, { recursive: true });
  return (name = '') => join(folder, name);
}

const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path)));
const amend = (path, fields) => rewrite(path, (bytes) => pack({ ...unpack(bytes), ...fields }));
const bakeIn = (at) => bake([at('recipe.yaml')], { out: at('baked'), workers: 1 });

let rebaked;

/** Two tests share this bake. */
async function bakeOverLaterJournal() {
  if (rebaked) return rebaked;
  const at = copyOfFixtures();
  amend(at(ENTRY), { version: 99 });
  rebaked = { at, results: await bakeIn(at), entry: unpack(readFileSync(at(ENTRY))) };
  return rebaked;
}

test('the fixtures are as that release left them', () => {
  const hash = createHash('sha256');
  const names = readdirSync(FIXTURES, { recursive: true }).map((name) => name.replaceAll(sep, '/'));
  for (const name of names.sort()) {
    if (statSync(join(FIXTURES, name)).isFile()) hash.update(name).update(readFileSync(join(FIXTURES, name)));
  }
  expect(hash.digest('hex')).toBe('7c6b5303c1058d799ef0910012e1c6cb99a5fb42a885f72335b9a180211a232d');
});

describe('from release 0.1.0', () => {
  test('a package is inspected, validated, listed by the viewer and exported', async () => {
    const at = copyOfFixtures();
    const manifest = inspect(at('baked'));
    expect(manifest).toMatchObject({
      id: 'gauge_1',
      engineVersion: '0.1.0',
      status: 'static-verified',
      levels: [88, 88, 24, 24].map((triangles) => ({ triangles, atlasSize: 64, page: 'painted' })),
      markers: [{ role: 'pivot' }, { role: 'socket' }],
      alphaIsThickness: false,
      slots: [{ material: 'MAT_body', surface: 'painted-steel' }],
      colliders: [{ shape: 'box' }, { shape: 'box', parent: 'PIVOT_needle' }],
      sockets: [{ type: 'mount' }],
      facts: [{ name: 'range', value: '10' }],
      clips: [{ name: 'spin', frames: 4 }],
    });
    expect(manifest.gates).toHaveLength(136);
    expect(await validate([at('baked')])).toMatchObject([{ valid: true, problems: [] }]);
    expect(summarisePackage(at('baked'), 'gauge_1')).toMatchObject({ summary: { triangles: 88 } });
    for (const target of ['unity', 'godot', 'web'])
      expect(await exportPackages([at('baked')], { target, out: at(target) })).toMatchObject([{ status: 'exported' }]);
    await expectSameAsset(...['baked', 'web'].map((out) => at(`${out}/GEN_gauge_1/GEN_gauge_1.glb`)));
    // A package is no export, so it is in the way of one.
    expect(await exportPackages([copyOfFixtures()('baked')], { target: 'web', out: at('baked') })).toMatchObject([
      { code: 'in-the-way' },
    ]);
  });

  test('a dump is explained and drawn, and knows its source', async () => {
    const at = copyOfFixtures();
    const report = await replay(at(DUMP), { out: at('fault'), until: 'pack', source: at('gauge.mjs'), bake: false });
    expect(report).toMatchObject({ firstInvalid: 'emit', damage: 'floating-pieces', level: 'LOD0', part: 'needle' });
    expect(report.changes.filter((change) => !change.startsWith('the dump is from'))).toEqual([]);
    expect(readdirSync(at('fault'))).toEqual(
      expect.arrayContaining(['gauge_2_after.glb', 'gauge_2_fault.png', 'gauge_2_pack_HLOD.glb']),
    );
    expect(summariseDump(at('baked'), 'gauge_2')).toContain('floating-pieces');
  });

  test('a recipe, with its standard and its palette, asks for the same asset', async () => {
    const at = copyOfFixtures();
    expect([...(await planRecipes([at('recipe.yaml')], {}))]).toMatchObject([
      {
        id: 'gauge_1',
        source: { kind: 'module', path: at('gauge.mjs') },
        set: { length: 0.17024 },
        quality: 0,
        atlas: 64,
        proof: false,
        instances: [2, 6],
        palette: { 'paint-teal': '#3a6470' },
        standard: { texelDensity: { prop: 16 } },
      },
    ]);
  });

  test('a journal finds its package intact, once its key is for this engine', async () => {
    const at = copyOfFixtures();
    amend(at(ENTRY), { key: (await bakeOverLaterJournal()).entry.key });
    expect(await bakeIn(at)).toMatchObject([{ status: 'cached', warnings: [] }]);
  });

  test("a journal's note of a failure makes a package stale", async () => {
    const at = copyOfFixtures();
    cpSync(at('baked/.meshkiln/unfinished/gauge_2'), at('baked/.meshkiln/unfinished/gauge_1'));
    const [{ problems }] = await validate([at('baked')]);
    expect(problems).toEqual([{ code: 'stale', message: expect.stringContaining('floating-pieces') }]);
  });

  test('a package is profiled as it lies, against a saved profile', async () => {
    const at = copyOfFixtures();
    const report = await profile([at('baked')], { baseline: at('saved.profile'), instances: [2, 6] });
    const bytes = statSync(at(MANIFEST)).size + statSync(at(MANIFEST.replace('.manifest', '.glb'))).size;
    expect(report).toMatchObject({
      verdicts: { runtime: { passed: true }, bake: null },
      assets: [{ id: 'gauge_1', over: [], materials: 4, downloadBytes: bytes }],
      scene: { triangles: 8 * 88, draws: 4, drawsWithoutInstancing: 16 },
    });
    // That release measured them as it baked.
    expect(report.comparison.changes.map(({ figure, before, after }) => [figure, after - before])).toEqual(
      ['triangles', 'draws', 'geometryMB', 'textureMB', 'colliders'].map((figure) => [figure, 0]),
    );
  });

  test('a saved profile is a baseline', async () => {
    const at = copyOfFixtures();
    const { comparison } = await profile([at('recipe.yaml')], { baseline: at('saved.profile'), runs: 1, warmup: 0 });
    expect(comparison).toMatchObject({ engineVersion: '0.1.0', newAssets: [] });
    expect(comparison.changes.filter(({ figure }) => figure === 'cpuMs')).toHaveLength(12);
    expect(comparison.changes.find(({ figure }) => figure === 'triangles').before).toBe(88);
  });
});

describe('from a later release', () => {
  const upgrade = (kind) => new RegExp(`the ${kind} has format 99, and this meshkiln reads up to \\d+; upgrade it`);
  const LATER = {
    manifest: (at) =>
      rewrite(at(MANIFEST), (bytes) => encodeManifest({ ...decodeManifest(bytes, ''), formatVersion: 99 })),
    dump: (at) => rewrite(at(DUMP), (bytes) => encodeDump({ ...decodeDump(bytes, ''), formatVersion: 99 })),
    recipe: (at) => rewrite(at('recipe.yaml'), (text) => `${text}`.replace('version: 1', 'version: 99\nfarms: 3')),
    profile: (at) => amend(at('saved.profile'), { version: 99, assets: 'in another form' }),
  };

  test.each([
    ['manifest', 'inspect baked', 2],
    ['manifest', 'validate baked', 2],
    ['manifest', 'profile baked', 1],
    ['manifest', 'export baked --target godot --out game', 1],
    ['dump', `replay ${DUMP}`, 2],
    ['recipe', 'bake recipe.yaml', 2],
    ['profile', 'profile recipe.yaml --baseline saved.profile', 2],
  ])('a %s is refused by %s', async (kind, command, exitCode) => {
    const at = copyOfFixtures();
    LATER[kind](at);
    const { status, stdout, stderr } = await meshkilnHere(command.split(' '), { cwd: at() });
    expect(stdout + stderr).toMatch(upgrade(kind));
    expect(status).toBe(exitCode);
  });

  test('a journal gets a warning, once', async () => {
    const { at, results } = await bakeOverLaterJournal();
    expect(results).toMatchObject([{ status: 'baked', warnings: [expect.stringMatching(upgrade('journal'))] }]);
    expect(await bakeIn(at)).toMatchObject([{ status: 'cached', warnings: [] }]);
  });
});
