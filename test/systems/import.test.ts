import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { triangleCountOf } from '../../src/geometry/mesh.js';
import { materialsOf } from '../../src/model/walk.js';
import { runStages } from '../../systems/schedule.js';
import { Assembled, designOf } from '../../systems/state/bake.js';
import { levelAt, meshOf } from '../../systems/state/levels.js';
import { meshSource, objText, scheduleThrough, startBake, temporaryFolder } from '../support/bake.js';
import { box, merge } from '../support/meshes.js';

const path = join(temporaryFolder(), 'cubes.obj');

async function emitCubes(count, bevel) {
  const cubes = Array.from({ length: count }, (_, at) =>
    box([0.1, 0.1, 0.1], [(at % 20) * 0.3, 0, Math.floor(at / 20) * 0.3]),
  );
  writeFileSync(path, objText(merge(cubes)));
  const bake = await startBake({ source: meshSource(path), bevel });
  await runStages(bake, {}, scheduleThrough('emit'));
  return { triangles: triangleCountOf(meshOf(bake, levelAt(bake, 0))), warnings: designOf(bake).imported.warnings };
}

test('a mesh whose bevel fits the budget is left whole', async () => {
  expect(await emitCubes(40, true)).toEqual({ triangles: 480, warnings: [] });
});

test('one that is visibly reduced for its bevel says how to keep it', async () => {
  const { triangles, warnings } = await emitCubes(300, true);
  expect(triangles).toBeLessThan(3600);
  expect(warnings).toEqual([expect.stringMatching(/from 3600 .*--no-bevel/)]);
  expect(await emitCubes(300, false)).toEqual({ triangles: 3600, warnings: [] });
});

test('materials with no name, or with names in another script, stay apart', async () => {
  const names = ['', 'медь', 'лёд!', 'MAT_steel'];
  let face = 0;
  const text = objText(box([0.4, 0.3, 0.2])).replace(/^f /gm, () => `usemtl ${names[face++ % 4]}\nf `);
  writeFileSync(path, text);
  const bake = await startBake({ source: meshSource(path), atlas: 64 });
  await runStages(bake, {}, scheduleThrough('validate'));
  const kept = materialsOf(bake.world.read(bake.asset, Assembled).levels[0]).map(({ name }) => name);
  expect(new Set(kept).size).toBe(4);
  expect(kept).toContain('MAT_steel');
});
