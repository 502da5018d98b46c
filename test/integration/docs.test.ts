import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { blocksIn, commandsIn, filesIn } from '../../scripts/examples.js';
import { starterArchetype } from '../../src/authoring/starter.js';
import { planRecipes } from '../../src/batch/plan.js';
import { readLane } from '../../src/lane/lane.js';
import { readScene } from '../../src/scene/file.js';
import { BLOCK, jsonLines, writeFiles } from '../batch/support.js';
import { objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { box } from '../support/meshes.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const PAGES = ['README.md', ...readdirSync(join(CHECKOUT, 'docs'), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(join(CHECKOUT, path), 'utf8') }));
const blocksOf = (language, within = '') =>
  PAGES.filter(({ path }) => path.includes(within))
    .flatMap(({ text }) => blocksIn(text))
    .flatMap((block) => (block.language === language ? block.text : []));
const GUIDES = PAGES.filter(({ path }) => path.includes('guides'));
const blockWith = (language, within, words) => blocksOf(language, within).find((text) => text.includes(words));

const cwd = temporaryFolder();
bakeOnThisThread();
const slab = objText(box([0.5, 0.2, 0.3]));
writeFiles(cwd, {
  ...Object.fromEntries(GUIDES.flatMap(({ text }) => filesIn(text))),
  'post.ts': starterArchetype('post'),
  'reef.yaml': blockWith('yaml', 'recipes', 'assets:'),
  'out/starred.yaml': 'assets: [{ archetype: crate }]',
  'reef.csv': blockWith('csv', 'recipes', 'archetype'),
  'scene.yaml': blockWith('yaml', 'profile', 'instances:'),
  'handheld.yaml': blockWith('yaml', 'profile', 'stages:'),
  'standard.yaml': blockWith('yaml', 'gates', 'budgets:'),
  'palette.yaml': blockWith('yaml', 'surfaces', '#'),
  'bollard.ts': blockWith('ts', 'archetypes', 'defineArchetype'),
  'pottery.ts': blockWith('ts', 'surfaces', 'defineSurface'),
  'pot.ts': `import { pottery } from './pottery.ts';\n${BLOCK.replace('body: rubber', 'body: pottery')}`,
  'scans/anchor.obj': slab,
  'scans/stone.ply': '',
  'pump.obj': slab,
});

const commands = blocksOf('sh').flatMap(commandsIn);
const isLocalBake = (line) => line.startsWith('bake ') && !/--queue|--watch/.test(line);

test('every command and flag in an example exists', async () => {
  const help = {};
  expect(commands.length).toBeGreaterThan(20);
  for (const line of commands) {
    const [name, ...args] = line.split(/\s+/);
    help[name] ??= (await meshkilnHere([name, '--help'])).stdout;
    expect(help[name], line).toContain(`Usage: meshkiln ${name}`);
    for (const flag of args.filter((arg) => arg.startsWith('--'))) expect(help[name], line).toContain(`${flag} `);
  }
});

// A batch is checked whole before its shard is taken, and this shard is empty.
test.each(commands.filter(isLocalBake))('meshkiln %s is accepted', async (line) => {
  const args = [...line.split(/\s+/), '--shard', '7919/10000'];
  expect(await meshkilnHere(args, { cwd })).toMatchObject({ status: 0, stderr: '' });
});

test('the recipes, the standard, the palette, the lanes and the scene are read', async () => {
  const options = { standard: join(cwd, 'standard.yaml'), palette: join(cwd, 'palette.yaml') };
  const counts = [];
  for (const name of ['reef.yaml', 'reef.csv', 'scene.yaml']) {
    counts.push((await planRecipes([join(cwd, name)], options)).count);
  }
  expect(counts).toEqual([502, 520, 5]);
  expect(readLane(join(cwd, 'handheld.yaml')).name).toBe('handheld');
  expect(readLane(join(cwd, 'tablet.yaml')).runtime.triangles).toBe(200_000);
  expect((await readScene(join(cwd, 'yard.yaml'))).data.place).toHaveLength(2);
});

test('the archetype and the surface bake', async () => {
  const args = ['bake', 'bollard.ts', 'pot.ts', '--atlas', '256', '--no-proof', '--workers', '1', '--json'];
  expect(jsonLines((await meshkilnHere(args, { cwd })).stdout)).toMatchObject([
    { status: 'baked' },
    { status: 'baked' },
  ]);
});

test('the README’s program runs', async () => {
  const program = blockWith('ts', 'README', 'bake(').replace(
    "'meshkiln'",
    JSON.stringify(join(CHECKOUT, 'dist/src/index.js')),
  );
  writeFiles(cwd, { 'program.mjs': `${program}export { results };` });
  process.chdir(cwd);
  onTestFinished(() => process.chdir(CHECKOUT));
  expect((await import(join(cwd, 'program.mjs'))).results.at(-1).status).toBe('baked');
});

test.each(GUIDES)('$path opens with a command and a picture', ({ text }) => {
  expect(text).toMatch(/^# .*\n\n```sh\n(meshkiln .*\n)+```\n\n!\[.+\]\(\.\.\/pictures\/guides\//);
});

test('the index lists every page', () => {
  const index = readFileSync(join(CHECKOUT, 'docs/README.md'), 'utf8');
  const pages = PAGES.map(({ path }) => path.replace('docs/', '').replaceAll('\\', '/'));
  expect(pages.filter((path) => path !== 'README.md' && !index.includes(`](${path})`))).toEqual([]);
});

test.each(PAGES)('the links in $path lead somewhere', ({ path, text }) => {
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, heading]) => {
    const target = join(CHECKOUT, file ? join(dirname(path), file) : path);
    if (!existsSync(target)) return true;
    const titles = [...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase());
    return heading && !titles.some((title) => title.replace(/[^\w -]/g, '').replaceAll(' ', '-') === heading);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
