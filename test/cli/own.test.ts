import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BLOCK, jsonLines, writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';

const cwd = temporaryFolder();
const useRealThreads = bakeOnThisThread();
const run = (...args) => meshkilnHere(args, { cwd });
const QUICK = ['--atlas', '128', '--no-proof', '--workers', '1', '--json'];

test('new writes an archetype that bakes at once, and never writes over a file', async () => {
  expect((await run('new', 'mooring-post')).status).toBe(0);
  const listeners = process.listenerCount('SIGINT');
  const baked = await run('bake', 'mooring-post.ts', '--seed', '1,2', ...QUICK);
  expect(process.listenerCount('SIGINT')).toBe(listeners);
  expect(jsonLines(baked.stdout).map(({ status }) => status)).toEqual(['baked', 'baked']);

  writeFiles(cwd, { 'mine.ts': 'my work' });
  expect(await run('new', 'mine.ts')).toMatchObject({ status: 2, stderr: expect.stringContaining('exists already') });
  expect(readFileSync(join(cwd, 'mine.ts'), 'utf8')).toBe('my work');
  expect(await run('new', "it's")).toMatchObject({ status: 2, stderr: expect.stringContaining('a name starts with') });
});

const withEmit = (...lines) => `import block from './block.ts';
import { broken } from './parts/helper.ts';
interface Unused { readonly types: string }
export default { ...block, emit(plan, kit) {
${lines.join('\n')}
} };`;

test('a mistake in a user’s file points at their line', async () => {
  // How deep a stack goes is the worker's own setting.
  useRealThreads();
  writeFiles(cwd, {
    'block.ts': BLOCK,
    'parts/helper.ts': '\n\nexport const broken = (value: { a: { b: number } }) => value.a.b;',
    'typo.ts': withEmit('', 'kit.boxx(1, 1, 1);'),
    'misuse.ts': withEmit('', '', 'kit.group();'),
    'nested.ts': withEmit('broken({});'),
    'syntax.ts': withEmit('', 'const = 1;'),
    'early.ts': `${withEmit()}\nnothing();`,
  });
  const errors = jsonLines((await run('bake', 'typo.ts', 'misuse.ts', 'nested.ts', ...QUICK)).stdout).map(
    ({ error }) => error,
  );
  expect(errors).toEqual([
    'typo.ts:6: kit.boxx is not a function',
    expect.stringMatching(/^misuse\.ts:7: .*a group needs a shape/),
    expect.stringMatching(/^helper\.ts:3: Cannot read/),
  ]);
  expect((await run('bake', 'syntax.ts')).stderr).toMatch(/syntax\.ts:6/);
  expect((await run('bake', 'early.ts')).stderr).toMatch(/early\.ts:7: nothing is not defined/);
});

test('a call of the wrong form says what the right one is', async () => {
  const box = 'kit.box(1, 1, 1)';
  const withField = (field) => `import block from './block.ts';\nexport default { ...block, ${field} };`;
  const mistakes = [
    [withEmit(`${box}.move([0, 1, 0]);`), /^wrong0\.ts:5: move takes three numbers/],
    [withEmit(`${box}.scale([1, 2, 1]);`), /^wrong1\.ts:5: scale takes one number or three/],
    [withEmit(`${box}.turn(90);`), /^wrong2\.ts:5: turn takes an axis and degrees/],
    [withEmit(`kit.group([${box}]);`), /^wrong3\.ts:5: .*kit\.group\(\.\.\.list\)/],
    [withEmit(`kit.part(${box});`), /^wrong4\.ts:5: a part needs a name/],
    [withField('plan: () => {}'), /plan of block must return an object/],
    [withField('surfaces: () => {}'), /surfaces of block must return one or more/],
    [withField('surfaces: () => ({ paint: () => 0 })'), /"paint" .* is a function; call it/],
    [withField('surfaces: () => ({ paint: undefined })'), /"paint" .* is not a surface/],
    [
      withField('surfaces: () => ({ net: { layers: [], painter: { cuts: true, area: [0, 0, 2, 1] } } })'),
      /"net" .* cuts, so its area must be a square from 0, 0/,
    ],
  ];
  const files = Object.fromEntries(mistakes.map(([text], at) => [`wrong${at}.ts`, text]));
  writeFiles(cwd, { 'block.ts': BLOCK, 'parts/helper.ts': '', ...files });
  const errors = jsonLines((await run('bake', ...Object.keys(files), ...QUICK)).stdout).map(({ error }) => error);
  expect(errors).toEqual(mistakes.map(([, message]) => expect.stringMatching(message)));
});
