import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { parsePalette } from '../../src/batch/palette.js';
import { planRecipes } from '../../src/batch/plan.js';
import { plannedSchema } from '../../src/batch/planned.js';
import { recipeSchema } from '../../src/batch/recipe-yaml.js';
import { InputError } from '../../src/index.js';
import { definedColors } from '../../src/texture/color.js';
import { temporaryFolder } from '../support/bake.js';
import { writeFiles } from './support.js';

const folder = temporaryFolder();
beforeAll(() => writeFiles(folder, { 'scans/anchor.obj': '', 'tight.yaml': 'texelDensity: { prop: 64 }' }));

function planOf(name, text, options = {}, shard = undefined) {
  writeFiles(folder, { [name]: text });
  return planRecipes([join(folder, name)], options, shard);
}
const plan = async (...args) => [...(await planOf(...args))];
const yaml = (...entries) => `assets:\n${entries.map((entry) => `  - { ${entry} }\n`).join('')}`;

const YAML = `defaults: { quality: 0.5, textures: shared }
${yaml(
  'archetype: rock, name: reef rock, seeds: 1..3, set: { size: { min: 1.5, max: 3 } }',
  'archetype: crate, id: start_crate, seeds: 37, proof: false, instances: [4, 20]',
  'mesh: scans/anchor.obj, class: wreck, size: 2.5',
)}`;
const CSV = `archetype,mesh,name,id,seeds,quality,textures,size,class,proof,instances
rock,,reef rock,,1..3,0.5,shared,1.5..3,,,
crate,,,start_crate,37,0.5,shared,,,false,4|20
,scans/anchor.obj,,,,0.5,shared,2.5,wreck,,
`;

const DOUBLING = `a0: &a0 [1]\n${Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join('')}`;
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test('a recipe gives an asset for each seed of each entry', async () => {
  const recipes = await plan('a.yaml', YAML);
  expect(recipes.map(({ id }) => id)).toEqual(['reef_rock_1', 'reef_rock_2', 'reef_rock_3', 'start_crate', 'anchor_1']);
  expect(recipes[3]).toMatchObject({ seed: 37, quality: 0.5, textures: 'shared', proof: false, instances: [4, 20] });
  expect(recipes[4].source).toEqual({
    kind: 'mesh',
    path: join(folder, 'scans/anchor.obj'),
    class: 'wreck',
    surface: 'hard',
    size: 2.5,
  });
});

test('a drawn value depends on its seed alone, and covers its range', async () => {
  const sizes = async (seeds) =>
    (await plan('a.yaml', yaml(`archetype: rock, seeds: ${seeds}, set: { size: { min: 1, max: 3 } }`))).map(
      ({ set }) => set.size,
    );
  const all = await sizes('1..200');
  expect(await sizes('[150, 7]')).toEqual([all[149], all[6]]);
  expect([Math.min(...all), Math.max(...all)].map((end) => Math.round(end * 5) / 5)).toEqual([1, 3]);
  const picked = await plan('a.yaml', yaml('archetype: rock, seeds: 1..30, set: { size: [1, 2] }'));
  expect(new Set(picked.map(({ set }) => set.size))).toEqual(new Set([1, 2]));
});

test('options override entries, which override defaults', async () => {
  const text = `defaults: { quality: 0.2, bevel: no, set: { length: 1.5 }, standard: tight.yaml }
${yaml('archetype: crate, quality: 0.4, atlas: 512', 'archetype: rock, set: { size: 1 }')}`;
  const [crate, rock] = await plan('a.yaml', text, { atlas: 256, seeds: [9], set: { size: '2' } });
  expect(crate).toMatchObject({ id: 'crate_9', quality: 0.4, atlas: 256, bevel: false });
  expect([crate.set, rock.set, rock.quality]).toEqual([{ length: 1.5 }, { size: 2 }, 0.2]);
  expect(rock.standard.texelDensity.prop).toBe(64);
});

test.each([
  ['clean', CSV],
  ['with a byte-order mark and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['with semicolons and decimal commas', CSV.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2')],
  ['with tabs', CSV.replaceAll(',', '\t')],
  [
    'in capitals',
    CSV.replace(/^.*|shared|false|wreck|^crate/gm, (text, at) =>
      at && text.includes(',') ? text : text.toUpperCase(),
    ),
  ],
  ['with stray spaces', CSV.replaceAll(',', ' , ')],
  ['with every cell quoted', CSV.replace(/[^,\n]+/g, '"$&"')],
  ['with empty rows and columns', CSV.replaceAll('\n', ',,\n\n,,,\n')],
  ['below a title', `sep=,\nMesh,"the 6" list\n\n${CSV}`],
  ['with a column of notes', CSV.replace(/^(?=.)/gm, '# why,')],
])('a CSV %s gives what the YAML gives', async (_, text) => {
  expect(await plan('a.csv', text)).toEqual(await plan('a.yaml', YAML));
});

test.each([
  ['a.yaml', YAML],
  ['a.csv', CSV],
  ['a.txt', CSV.replaceAll(',', '\t').replaceAll('\n', '\r\n')],
])('%s reads alike in UTF-8 and in UTF-16 of either order', async (name, text) => {
  const expected = await plan('clean.yaml', YAML);
  for (const bytes of [text, utf16(text), utf16(text).swap16()]) expect(await plan(name, bytes)).toEqual(expected);
});

test('a palette and a standard may be UTF-16', async () => {
  const [role] = Object.keys(definedColors());
  writeFiles(folder, { 'p.yaml': utf16(`${role}: #102030 # Grün`), 's.yaml': utf16('texelDensity: { prop: 64 }') });
  const [{ palette, standard }] = await plan('a.yaml', yaml('archetype: rock, palette: p.yaml, standard: s.yaml'));
  expect([palette, standard.texelDensity.prop]).toEqual([{ [role]: '#102030' }, 64]);
});

test('a grade is laid control by control over its palette, and one that changes nothing is absent', async () => {
  writeFiles(folder, { 'deep.yaml': 'rust: 001122\ngrade:\n  age: 1\n  biome: Abyss' });
  const entries = yaml(
    'archetype: rock, id: a',
    'archetype: rock, id: b, palette: deep.yaml',
    'archetype: rock, id: c, palette: deep.yaml, grade: { biome: twilight }',
    'archetype: rock, id: d, grade: { age: 0, value: 1, imports: true }',
  );
  const gradesOf = async (...args) => (await plan(...args)).map(({ grade }) => grade);
  const recipe = `defaults: { grade: { age: 0.5 } }\n${entries}`;
  expect(await gradesOf('a.yaml', recipe)).toEqual([
    { age: 0.5 },
    { biome: 'abyss', age: 1 },
    { biome: 'twilight', age: 1 },
    undefined,
  ]);
  const options = { palette: join(folder, 'deep.yaml'), grade: { age: '0.25', biome: undefined } };
  expect(await gradesOf('a.yaml', recipe, options)).toEqual(
    [{}, {}, {}, { imports: true }].map((own) => ({ biome: 'abyss', age: 0.25, ...own })),
  );
  const sheet = 'archetype;age;Grade.Age;grade.imports\nkelp;0,2;0,4;YES';
  const [planned] = await plan('a.csv', sheet);
  expect(planned).toMatchObject({ set: { age: 0.2 }, grade: { age: 0.4, imports: true } });
  // As the queue and a dump give it back.
  expect(JSON.stringify(plannedSchema.parse(planned).grade)).toBe(JSON.stringify(planned.grade));
  await expect(plan('a.csv', sheet.replace('0,4', '4'))).rejects.toThrow(/a.csv:2: grade.age: expected at most 1/);
});

test.each([
  ['grade:\n  age: 1\n  saturaton: 1', /p.yaml:3: grade.saturaton: .*did you mean "saturation"/],
  ['grade:\n  biome: abys', /p.yaml:2: grade.biome: .*did you mean "abyss"/],
  ['grade:\n  value: 80', /p.yaml:2: grade.value: expected at most 1.5/],
  ['grade: { value: 0,8 }', /p.yaml:1: grade: a comma cuts off/],
  ['grade: 0', /p.yaml:1: grade: expected names with values/],
  ['grade:\nsaturation: 1', /p.yaml:2: saturation: .*goes under "grade:"/],
  ['grades:\n  age: 1', /p.yaml:1: grades: .*did you mean "grade"/],
])('the palette %j is refused at its line', (text, complaint) => {
  expect(() => parsePalette(text, 'p.yaml')).toThrow(complaint);
});

test("a user's roles may have the names of a grade and its controls", () => {
  expect(parsePalette('grade: #102030\nage: 405060', 'p.yaml', ['grade', 'age'])).toEqual({
    colors: { grade: '#102030', age: '#405060' },
  });
});

test.each([
  ['3,9,12', [3, 9, 12]],
  ['1, 500', [1, 500]],
  ['5,100,7', [5, 100, 7]],
  ['1000,2000', [1000, 2000]],
])('the cell %s is a list of seeds', async (cell, seeds) => {
  expect((await plan('a.csv', `archetype,seeds\nrock,"${cell}"`)).map(({ seed }) => seed)).toEqual(seeds);
});

test.each(['set: *big', '<<: *first'])('150 entries may share one anchor, as %s', async (use) => {
  const others = Array.from({ length: 149 }, (_, at) => `  - { archetype: rock, seeds: ${at + 2}, ${use} }\n`);
  const recipes = await plan(
    'a.yaml',
    `assets:\n  - &first { archetype: rock, set: &big { size: 3 } }\n${others.join('')}`,
  );
  expect(recipes.map(({ seed, set }) => [seed, set])).toEqual(
    Array.from({ length: 150 }, (_, at) => [at + 1, { size: 3 }]),
  );
});

test('numbers may be in quotes, and a name that looks like one stays text', async () => {
  const quoted = yaml('archetype: rock, name: "7", quality: "0.5", atlas: "512", instances: ["4"]');
  expect(await plan('a.yaml', quoted)).toEqual(await plan('b.yaml', quoted.replace(/"(0.5|512|4)"/g, '$1')));
});

test('JSON gives what the YAML gives', async () => {
  const text = JSON.stringify({ assets: [{ archetype: 'rock', seeds: [1, '4..5'] }] }, null, '\t');
  expect(await plan('a.json', `\uFEFF${text}`)).toEqual(await plan('a.yaml', yaml('archetype: rock, seeds: "1,4,5"')));
});

test.each([
  ['yaml', yaml('archetype: rock', 'archetype: crat'), /:3: .*"crat".*"crate"/],
  ['yaml', yaml('archetype: rock, qualty: 1'), /:2: .*"qualty".*"quality"/],
  ['yaml', 'assets:\n  - archetype: rock\n    set:\n      sise: 2\n', /:4: .*"sise".*"size"/],
  ['yaml', yaml('archetype: rock, set: { size: { min: 1, max: 999 } }'), /:2: .*size must be a number from.*999/],
  ['yaml', yaml('archetype: rock, set: { size: { min: 3, max: 1 } }'), /:2: .*must rise/],
  ['yaml', yaml('archetype: rock, set: { size: { min: 1, mx: 2 } }'), /:2: .*max/],
  ['yaml', `defaults: { set: { sise: 1 } }\n${yaml('archetype: rock')}`, /:1: .*"sise".*"size"/],
  ['yaml', yaml('archetype: rock, size: 2'), /:2: .*under set/],
  ['yaml', yaml('archetype: rock, seeds: 3,9'), /:2: .*comma.*\[3, 9\]/],
  ['yaml', yaml('archetype: rock, seeds: 9..1'), /:2: .*seeds.*1\.\.100/],
  ['yaml', yaml('archetype: rock, id: a, seeds: 1..2'), /:2: .*one seed/],
  ['yaml', yaml('archetype: rock, id: 007'), /:2: .*expected text/],
  ['yaml', yaml('name: a'), /:2: .*archetype or a mesh/],
  ['yaml', yaml('mesh: absent.obj'), /:2: .*absent.obj/],
  ['yaml', yaml('archetype: rock, standard: absent.yaml'), /:2: .*absent.yaml/],
  ['yaml', yaml('archetype: rock, seeds: 1..9', 'archetype: crate, id: ROCK_5'), /:3: .*:2 and .*ROCK_5, letter case/],
  ['yaml', yaml('archetype: rock, id: a-b', 'archetype: crate, id: a b'), /:3: .*id a_b/],
  ['yaml', yaml('archetype: rock, seeds: 0..4294967295'), /:2: .*at most 2,000,000/],
  ['yaml', yaml(`archetype: rock, name: ${'n'.repeat(101)}`), /:2: .*at most 100 characters/],
  ['yaml', `version: 2\n${yaml('archetype: rock')}`, /:1: version/],
  ['yaml', '', /:1: /],
  ['json', '{ "assets": [\n{ "archetype": "rock" }\n{}] }', /:3: /],
  ['csv', 'Rocks\n\narchetype,qualty\n\nrock,1\n', /:5: qualty: .*"quality"/],
  ['csv', 'archetype,sise\nrock,1\n', /:2: .*"size"/],
  ['csv', 'archetype,remarks\nrock,big\n', /:2: remarks: .*starts with #/],
  ['csv', 'archtype,seeds\nrock,1\n', /:1: .*"archetype"/],
  ['csv', 'archetype,seeds\nrock,3,9\n', /:2: .*quotes/],
  ['csv', 'archetype;size\nrock;1,500\n', /:2: .*decimals or thousands/],
  ['csv', 'archetype;seeds\nrock;1,000\n', /:2: seeds/],
  ['csv', 'archetype,Seeds,seeds\nrock,1,2\n', /:1: two columns/],
  ['csv', 'archetype,name\nrock,"a\n', /:2: .*quote/],
  ['csv', 'archetype,seeds\n', /:1: expected a row/],
  ['csv', Buffer.from('archetype\nrock', 'utf16le'), /:1: .*UTF-16 with no mark/],
  ['csv', Buffer.from('archetype,name\nrock,Tür', 'latin1'), /:2: .*Windows-1252.*UTF-8/],
  ['yaml', Buffer.from(yaml('archetype: rock, name: Tür'), 'latin1'), /:2: .*Windows-1252.*UTF-8/],
  ...['1,500', '1..1,500', '1,200,300', '7,0'].map((cell) => [
    'csv',
    `archetype;seeds\nrock;${cell}`,
    /:2: seeds: .*thousands/,
  ]),
  ['csv', 'archetype;seeds\nrock;1.000\n', /:2: seeds/],
  ['csv', 'archetype,instances\nrock,"1,500"\n', /:2: instances: .*thousands/],
  ['csv', `archetype\n${'rock\n'.repeat(3e6)}`, /: it has too many rows/],
  ['csv', `archetype,name\nrock${','.repeat(2e6)}`, /:2: a line holds at most/],
  ['yaml', 'assets: &all\n  - archetype: rock\n    seeds: *all\n', /:3: \*all is inside its own anchor/],
  ['yaml', 'assets:\n  - &a { archetype: rock, <<: *a }\n', /:2: \*a is inside its own anchor/],
  ['yaml', yaml('archetype: rock, set: *big'), /:2: \*big has no anchor/],
  ['json', '// Rocks\n{ "assets": [] }', /:1: a comment starts with #/],
  ['csv', `archetype,seeds\n${'rok,1..100\n'.repeat(30_000)}`, /:20002: 2,000,100 assets are too many/],
  ['yaml', DOUBLING, /:\d+: its aliases stand for over 16 MB/],
])('a mistake in %s gives its place and cause: %#', async (ending, text, cause) => {
  const error = await plan(`bad.${ending}`, text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`bad\\.${ending}${cause.source}`));
});

test('a recipe pasted with no-break spaces reads as a typed one', async () => {
  const typed = 'assets:\n  - archetype: rock\n    seeds: [3, 9]\n';
  expect(await plan('pasted.yaml', typed.replaceAll(' ', '\u00a0'))).toEqual(await plan('typed.yaml', typed));
});

test.each([
  ['yaml', 502],
  ['csv', 520],
])("the manual's %s recipe holds %i assets", async (ending, count) => {
  const manual = readFileSync(new URL('../../docs/reference/recipes.md', import.meta.url), 'utf8');
  const [, text] = new RegExp(`\`\`\`${ending}\n([^\`]+)`).exec(manual);
  expect((await planOf(`manual.${ending}`, text)).count).toBe(count);
});

test('a file past the limit is refused unread', async () => {
  writeFiles(folder, { 'huge.yaml': '' });
  truncateSync(join(folder, 'huge.yaml'), 2e9);
  await expect(planRecipes([join(folder, 'huge.yaml')], {})).rejects.toThrow(/over 16 MB/);
});

test('no name reaches outside the output folder', async () => {
  const recipes = await plan('a.yaml', yaml('archetype: rock, id: ../../up', "archetype: rock, name: 'C:\\x/y'"));
  expect(recipes.map(({ id }) => id)).toEqual(['______up', 'C__x_y_1']);
});

test('a million assets are planned without being made', async () => {
  const million = await planOf('a.yaml', yaml('archetype: rock, seeds: 1..1000000'));
  const [first] = million;
  expect([million.count, first.id]).toEqual([1_000_000, 'rock_1']);
});

test('shards are even, cover the batch once, and do not depend on its order', async () => {
  const entries = ['archetype: rock, seeds: 1..30', 'archetype: crate, seeds: 5..10', 'archetype: crate, id: one'];
  const ids = async (lines, shard) => (await plan('a.yaml', yaml(...lines), {}, shard)).map(({ id }) => id).sort();
  const shards = [];
  for (const index of [1, 2, 3]) shards.push(await ids(entries, { index, count: 3 }));
  expect(shards.map(({ length }) => length).sort()).toEqual([12, 12, 13]);
  expect(shards.flat().sort()).toEqual(await ids(entries));
  expect(await ids(entries.toReversed(), { index: 2, count: 3 })).toEqual(shards[1]);
});

test('the JSON Schema for editors is the schema that recipes are checked by', () => {
  const saved = JSON.parse(readFileSync(new URL('../../schemas/recipe.schema.json', import.meta.url), 'utf8'));
  expect(saved, 'run npm run schemas:json').toEqual(z.toJSONSchema(recipeSchema, { io: 'input', target: 'draft-7' }));
});
