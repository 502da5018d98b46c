import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { afterAll } from 'vitest';
import { paintedSteel } from '../../archetypes/surfaces/library.js';
import { loadJob } from '../../src/batch/catalog.js';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { defineArchetype } from '../../src/index.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { beginBake, runStages, SCHEDULE } from '../../systems/schedule.js';
import { Assembled, Described, Files } from '../../systems/state/bake.js';

export const CLI = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

export const meshkiln = (args, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', ...options });

/** A folder that is removed when the file's tests end. Call it at the top of the file. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'meshkiln-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** One hash over all that must not differ between runs. */
export function hashOutput(out) {
  const hash = createHash('sha256');
  for (const name of readdirSync(out, { recursive: true }).sort()) {
    if (/^(\.meshkiln|dumps)/.test(name) || statSync(join(out, name)).isDirectory()) continue;
    hash.update(name).update(readFileSync(join(out, name)));
  }
  return hash.digest('hex');
}

export const recipeOf = (overrides = {}) => ({
  id: 'test_1',
  source: { kind: 'archetype', name: 'test' },
  seed: 1,
  quality: 0,
  set: {},
  textures: 'baked',
  masks: 'mask',
  bevel: true,
  proof: false,
  atlas: 256,
  palette: {},
  standard: DEFAULT_STANDARD,
  ...overrides,
});

export const meshSource = (path, settings = {}) => ({
  kind: 'mesh',
  path,
  class: 'prop',
  surface: 'hard',
  ...settings,
});

export const archetypeOf = (emit, overrides = {}) =>
  defineArchetype({
    name: 'test',
    description: 'A test',
    class: 'prop',
    surface: 'hard',
    parameters: {},
    plan: () => ({}),
    surfaces: () => ({ casing: paintedSteel() }),
    emit,
    ...overrides,
  });

let world;

/** Starts a bake on this thread. Its state lasts until the next one starts. */
export async function startBake({ archetype, ...overrides }) {
  world ??= new World(new Arena());
  const recipe = recipeOf(overrides);
  return beginBake(archetype ? { recipe, archetype } : await loadJob(recipe), world);
}

/** The schedule up to and with the last run of a stage. */
export const scheduleThrough = (stage) => SCHEDULE.slice(0, SCHEDULE.findLastIndex(([name]) => name === stage) + 1);

/** A copy, since the next bake writes over the model's own arrays. */
const modelOf = ({ world, asset }) => deserialize(serialize(world.read(asset, Assembled)));

/** A whole bake on this thread, with nothing saved. */
export async function bakeHere(options) {
  const bake = await startBake(options);
  await runStages(bake);
  const read = (local) => bake.world.read(bake.asset, local);
  return { bake, model: modelOf(bake), manifest: read(Described), files: read(Files) };
}

export function objText({ positions, indices }) {
  const rows = (tag, values, offset) =>
    Array.from(
      { length: values.length / 3 },
      (_, at) => `${tag} ${[0, 1, 2].map((k) => values[at * 3 + k] + offset).join(' ')}\n`,
    ).join('');
  return rows('v', positions, 0) + rows('f', indices, 1);
}

/** For shapes that isolate one effect, and are too plain to pass as assets. */
export async function bakeWithoutGates(options) {
  const bake = await startBake(options);
  await runStages(bake, {}, scheduleThrough('assemble'));
  return { bake, model: modelOf(bake) };
}

/** The gates that a package did not pass, but for the density that a test's small page cannot give. */
export const complaintsOf = ({ gates }) =>
  gates
    .filter(({ code, outcome }) => outcome !== 'pass' && code !== 'texel-density-page')
    .map(({ message }) => message);
