import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspect } from '../../src/index.js';
import { BLOCK, jsonLines, recipeText, SIZED, startCli, until, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';

const cwd = temporaryFolder();

test('--watch bakes the assets that read or import a saved file, and outlives a mistake', async () => {
  writeFiles(cwd, {
    'block.ts': BLOCK,
    'sized.ts': SIZED,
    'sizes.json': '{ "length": 0.4 }',
    'inner.ts': BLOCK,
    'outer.ts': "export { default } from './inner.ts';",
    'watched.json': recipeText({ archetype: 'sized.ts', seeds: '1..2' }, { archetype: 'outer.ts' }),
  });
  const { printed } = startCli(cwd, 'bake', 'watched.json', '--watch', '--workers', '1', '--json');
  let [rounds, seen] = [0, 0];
  const statusesAfter = async (files) => {
    writeFiles(cwd, files);
    rounds++;
    await until(() => printed.stderr.split('waiting for a change').length > rounds);
    const results = jsonLines(printed.stdout).slice(seen);
    seen += results.length;
    return results.map(({ status }) => status);
  };
  const reach = () => inspect(join(cwd, 'out/GEN_sized_2')).boundsMax[0];

  expect(await statusesAfter({})).toEqual(['baked', 'baked', 'baked']);
  const short = reach();
  expect(await statusesAfter({ 'sizes.json': '{ "length": 0.8 }' })).toEqual(['baked', 'baked', 'cached']);
  expect(reach() / short).toBeCloseTo(2, 1);
  expect(await statusesAfter({ 'inner.ts': `${BLOCK}}` })).toEqual([]);
  expect(printed.stderr).toMatch(/error: .*inner\.ts/s);
  expect(await statusesAfter({ 'inner.ts': BLOCK.replace('0.08', '0.09') })).toEqual(['cached', 'cached', 'baked']);

  // A warm worker must never answer with code that it loaded earlier, of either kind.
  const sizedBy = (file) => SIZED.replace('let sizes;', `import sizes from './${file}';`).replace(/sizes \?\?=.*/, '');
  const lengthOf = (metres) => `export default { length: ${metres} };`;
  for (const file of ['length.ts', 'length.mjs']) {
    await statusesAfter({ [file]: lengthOf(0.4), 'sized.ts': sizedBy(file) });
    expect(reach()).toBe(short);
    await statusesAfter({ [file]: lengthOf(0.8) });
    expect(reach() / short).toBeCloseTo(2, 1);
  }
});
