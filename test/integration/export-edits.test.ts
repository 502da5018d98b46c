// What a user changes in an engine project stays, in exports of this release and of 0.1.0.
import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportPackages } from '../../src/export/export-packages.js';
import { bake } from '../../src/index.js';
import { writeFiles } from '../batch/support.js';
import { hashOutput, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread } from '../support/command.js';

const FIXTURES = fileURLToPath(new URL('../fixtures/0.1.0', import.meta.url));
const top = temporaryFolder();
bakeOnThisThread();
const [OLD, NEW, LONGER] = [join(FIXTURES, 'baked'), join(top, 'sources/baked'), join(top, 'sources/longer')];
const SHADER = 'addons/meshkiln/surface.gdshaderinc';
const MAP = 'meshkiln/GEN_gauge_1/textures/TX_gauge_1_LOD0_BaseColor.png';
const MATERIAL = 'meshkiln/GEN_gauge_1/materials/MAT_gauge_1_0_body_LOD0.tres';

beforeAll(async () => {
  cpSync(FIXTURES, join(top, 'sources'), { recursive: true });
  const options = { out: NEW, workers: 1, textures: 'shared', set: { length: 0.3 } };
  expect(await bake([join(top, 'sources/recipe.yaml')], options)).toMatchObject([{ status: 'baked', warnings: [] }]);
  await bake([join(top, 'sources/recipe.yaml')], { ...options, out: LONGER, textures: 'baked' });
});

async function exportTo(out, from, options = {}) {
  const notices = [];
  const [result] = await exportPackages([from], {
    target: 'godot',
    out,
    onNotice: (notice) => notices.push(notice),
    ...options,
  });
  return { ...result, notices };
}

describe.each([
  ['this release', (out, target) => exportTo(out, OLD, { target })],
  ['release 0.1.0', (out, target) => cpSync(join(FIXTURES, 'exported', target), out, { recursive: true })],
])('in a project that %s exported to', (_, prepare) => {
  async function project(target = 'godot') {
    const out = mkdtempSync(join(top, 'game-'));
    await prepare(out, target);
    return { out, at: (name) => join(out, name), text: (name) => readFileSync(join(out, name), 'latin1') };
  }

  test.each(['godot', 'unity'])('a rebaked package goes into %s with no flag, and its old maps go', async (target) => {
    const { out, at } = await project(target);
    const map = target === 'godot' ? MAP : MAP.replace('meshkiln', 'Assets/Meshkiln');
    expect(existsSync(at(map))).toBe(true);
    expect(await exportTo(out, NEW, { target })).toMatchObject({ status: 'exported', notices: [] });
    expect(existsSync(at(map))).toBe(false);
  });

  test('edits and added files stay, and the edits are reported, until --replace', async () => {
    const { out, at, text } = await project();
    const added = ['addons/meshkiln/mine.gd', MAP.replace('BaseColor', 'Decal')];
    writeFiles(out, Object.fromEntries(added.map((name) => [name, 'mine'])));
    for (const name of [SHADER, MAP, MATERIAL]) appendFileSync(at(name), 'shader_parameter/_Glow = 2.0\n');
    const { status, notices } = await exportTo(out, OLD);
    expect(status).toBe('exported');
    expect(notices).toEqual([SHADER, MAP, MATERIAL].map((name) => expect.stringMatching(`${name} .*--replace`)));
    for (const name of [SHADER, MAP, MATERIAL]) expect(text(name)).toMatch(/_Glow = 2.0\n$/);
    expect(await exportTo(out, OLD, { replace: true })).toMatchObject({ status: 'exported', notices: [] });
    for (const name of [SHADER, MAP, MATERIAL]) expect(text(name)).not.toMatch(/_Glow = 2.0\n$/);
    expect(added.map(text)).toEqual(['mine', 'mine']);
  });

  test('a package that an edited map would no longer fit is refused, and one that is not needed stays', async () => {
    const { out, at, text } = await project();
    appendFileSync(at(MAP), 'painted');
    const before = hashOutput(at('meshkiln/GEN_gauge_1'));
    expect(await exportTo(out, LONGER)).toMatchObject({
      code: 'in-the-way',
      error: expect.stringMatching(`${MAP}.*--replace`),
    });
    expect(hashOutput(at('meshkiln/GEN_gauge_1'))).toBe(before);
    expect(await exportTo(out, NEW, { replace: true })).toMatchObject({ status: 'exported' });
    expect(text(MAP)).toMatch(/painted$/);
  });

  test('line endings that a checkout changed are no edit', async () => {
    const { out, at, text } = await project();
    for (const name of [SHADER, MATERIAL]) writeFileSync(at(name), text(name).replaceAll('\n', '\r\n'), 'latin1');
    expect(await exportTo(out, OLD)).toMatchObject({ status: 'exported', notices: [] });
  });
});
