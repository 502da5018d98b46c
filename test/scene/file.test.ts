import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_SCENES, readScene, shippedScene } from '../../src/scene/file.js';
import { planScene } from '../../src/scene/plan.js';
import { temporaryFolder } from '../support/bake.js';

const folder = temporaryFolder();

async function planOf(text, seed = 1) {
  writeFileSync(join(folder, 'cove.yaml'), text);
  return planScene(await readScene(join(folder, 'cove.yaml')), seed);
}

test.each([
  ['size: 32\nbiom: abyss', /cove\.yaml:2.*biome/],
  ['biome: abiss', /cove\.yaml:1.*abyss/],
  ['size: 50', /multiple of 32/],
  ['size: 4096', /cove\.yaml:1.*512/],
  ['version: 2\ntides: true', /format 2.*upgrade/],
  ['assets:\n  - archetype: rock', /this is a recipe/],
  ['size: 32\ngrow:\n  - { archetype: rock, density: 1, on: snad }', /cove\.yaml:3.*sand/],
  ['zones: { reef: { at: [0, 0], radius: 5 } }\ngrow:\n  - { archetype: rock, density: 1, zone: reaf }', /:3.*reef/],
  ['size: 32\nplace:\n  - { archetype: crate, at: [0, 17] }', /:3.*outside the scene/],
  ['place:\n  - { archetype: crate }', /:2.*either at or along/],
  ['size: 32\nplace:\n  - { archetype: crate, seeds: 1..2, at: [0, 0] }', /:3.*one seed/],
  [
    'place:\n  - { archetype: rock, at: [0, 0], amid: { klep: 3 } }\ngrow: [{ archetype: kelp, density: 1 }]',
    /:2.*kelp/,
  ],
  ['place:\n  - { archetype: rock, at: [0, 0], overgrown: { kelp: 3 } }', /:2.*name it under grow/],
  ['place:\n  - { archetype: rock, at: [0, 0], leeway: 3 }', /:2.*leeway and sunny need along/],
  ['size: 512\ngrow:\n  - { archetype: rock, density: 8 }', /:3.*2,000,000/],
  ['size: 32\ngrow:\n  - { archetype: rock, seeds: 1..257, density: 1 }', /:3.*256 assets/],
])('the mistake in %j is named', async (text, message) => {
  await expect(planOf(text)).rejects.toThrow(message);
});

test('a file as Windows saves it plans the same scene', async () => {
  const text = 'size: 32\ngrow:\n  - archetype: kelp\n    density: 0.2\n    on: rock\n';
  const clean = await planOf(text);
  const saved = await planOf(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect([saved.file.data, saved.orders.ids]).toEqual([clean.file.data, clean.orders.ids]);
});

test('our plants lose their rock and take the biome, unless the file says otherwise', async () => {
  const { kinds } = await planOf(`size: 32\nbiome: abyss\ngrow:
  - { archetype: kelp, density: 1 }
  - { archetype: roots, density: 1, set: { base: rock } }
  - { archetype: fish, density: 0.01, school: 5 }`);
  expect(kinds.map(({ entry }) => entry.data.set)).toMatchObject([
    { base: 'none', biome: 'abyss' },
    { base: 'rock' },
    { animation: 'vat' },
  ]);
});

test('a drawn route that would cut through a shelf is lifted over it', async () => {
  for (const seed of [1, 2, 3]) {
    const { route, ground } = await planOf('size: 64\nroute: [[-28, 0, -28], [28, 0, 28]]', seed);
    const heights = route.points.map(([x, y, z]) => y - ground.heightAt(x, z));
    expect(Math.min(...heights)).toBeGreaterThan(0.9);
  }
});

test.each([...BUILT_IN_SCENES, 'starter'])('%s is a scene of this version', async (name) => {
  expect((await planOf(readFileSync(shippedScene(name), 'utf8'))).file.data.version).toBe(1);
});
