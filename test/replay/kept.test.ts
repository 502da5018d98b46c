import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replay } from '../../src/index.js';
import { readDump } from '../../src/replay/read.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { writeFiles } from '../batch/support.js';
import { meshSource, objText, recipeOf, temporaryFolder } from '../support/bake.js';
import { bakeToDump } from '../support/dumps.js';
import { sphere } from '../support/meshes.js';

const folder = temporaryFolder();
writeFiles(folder, {
  'ball.mtl': 'newmtl red\nKd 0.8 0.1 0.1\n',
  'ball.obj': `mtllib ball.mtl\nusemtl red\n${objText(sphere(0.5, 12))}`,
});

/** Of its 120 triangles, `level` may keep 60. No way of making it meets its limit, so every way is tried. */
function recipeFailingAt(level) {
  const prop = [0, 1, 2, 3].map((index) => (index < level ? 200 : 60));
  const likeness = [1, 1, 1, 1].with(level, 1e-6);
  const standard = { ...DEFAULT_STANDARD, budgets: { ...DEFAULT_STANDARD.budgets, prop }, likeness };
  return recipeOf({ source: meshSource(join(folder, 'ball.obj')), atlas: 64, standard });
}

test.each([
  ['emit:nan', 'emit', null],
  ['decimate:index', 'decimate', 'pack'],
  ['refine:nan', 'refine', 'paint'],
  ['fit:index', 'fit', 'refine'],
])('%s in a kept asset is traced to its stage, and blames no archetype', async (fault, firstInvalid, lastAccepted) => {
  const { dump } = await bakeToDump(folder, recipeFailingAt(2), fault);
  const found = await replay(dump, { bake: false });
  expect(found).toMatchObject({ firstInvalid, lastAccepted, basis: 'recorded', offenders: { count: 1 } });
  expect(found.causes.join()).toMatch(/bug in meshkiln/);
  expect(found.causes.join()).not.toMatch(/archetype|kit\.|plan's/);
});

test('a failed likeness is traced to the stage that made the level, and the dump has no rejected one', async () => {
  const { dump } = await bakeToDump(folder, recipeFailingAt(0));
  const found = await replay(dump, { bake: false, out: join(folder, 'files') });
  const made = found.timeline.findLast(({ stage, level }) => level === 'LOD0' && /emit|refine/.test(stage));
  expect(found).toMatchObject({ damage: 'likeness', level: 'LOD0', firstInvalid: made.stage, stoppedIn: 'validate' });
  expect(found.causes[0]).toContain('--class');
  expect((await readDump(dump)).dump.levels.map(({ index }) => index).sort()).toEqual([0, 1, 2, 3, 4]);
});
