import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import { writeDump } from '../../src/batch/dump.js';
import { runTask } from '../../src/batch/task.js';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { recipeOf } from './bake.js';

export const STOOL = fileURLToPath(new URL('./stool.mjs', import.meta.url));
/** The options that make a bake quick. */
export const QUICK = ['--textures', 'shared', '--no-proof', '--atlas', '256', '--workers', '1'];

/** Each stage, and the one before it. */
export const STAGE_PAIRS = [
  'emit',
  'bevel',
  'smooth',
  'unwrap',
  'pack',
  'decimate',
  'mask',
  'paint',
  'refine',
  'fit',
].map((stage, at, all) => [stage, stage === 'mask' ? 'pack' : (all[at - 1] ?? null)]);

export const stoolRecipe = (flaw = 'none', overrides = {}) =>
  recipeOf({
    id: 'stool_1',
    source: { kind: 'module', path: STOOL },
    set: { flaw },
    textures: 'shared',
    quality: 0.7,
    ...overrides,
  });

export const world = new World(new Arena());
let bakes = 0;

/** Bakes on this thread, into a new folder below `folder`, and writes the dump if it fails. */
export async function bakeToDump(folder, recipe, fault = '') {
  const out = join(folder, `out-${++bakes}`);
  vi.stubEnv('MESHKILN_FAULT', fault);
  const { failure } = await runTask({ recipe, destination: { out, replace: false, remembered: [] } }, world);
  vi.unstubAllEnvs();
  return { out, failure, dump: failure && (await writeDump(out, world.arena, recipe, failure)) };
}
