import { expect, test } from 'vitest';
import { BLOCK, jsonLines, recipeText, startCli, until, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';

const cwd = temporaryFolder();

test('--watch bakes again when a file that the recipe reaches is saved, and outlives a mistake', async () => {
  writeFiles(cwd, {
    'inner.ts': BLOCK,
    'outer.ts': "export { default } from './inner.ts';",
    'watched.json': recipeText({ archetype: 'outer.ts' }),
  });
  const { printed } = startCli(cwd, 'bake', 'watched.json', '--watch', '--json');
  const rounds = (count) => until(() => printed.stderr.split('waiting for a change').length > count);
  await rounds(1);
  writeFiles(cwd, { 'inner.ts': `${BLOCK}}` });
  await rounds(2);
  expect(printed.stderr).toMatch(/error: .*inner\.ts/s);
  writeFiles(cwd, { 'inner.ts': BLOCK.replace('0.08', '0.09') });
  await rounds(3);
  expect(jsonLines(printed.stdout).map(({ status }) => status)).toEqual(['baked', 'baked']);
});
