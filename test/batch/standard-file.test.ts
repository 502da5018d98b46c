import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseStandard } from '../../src/batch/standard-file.js';
import { InputError } from '../../src/io/errors.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';

const STUDIO = `budgets:
  prop: [3000, 1000, 200, 40]
  flora: { LOD1: 900 }
texelDensity: { wreck: 128 }
pageSizes: { prop: [256, 1024] }
bevelWidths: { module: [0.01, 0.02] }
warnings: [uv-gap, bleed]
`;

test('a file replaces only the figures that it names', () => {
  const { budgets, texelDensity, pageSizes, bevelWidths, likeness } = DEFAULT_STANDARD;
  expect(parseStandard(STUDIO, 'studio.yaml')).toEqual({
    budgets: { ...budgets, prop: [3000, 1000, 200, 40], flora: [6500, 900, 300, 80] },
    texelDensity: { ...texelDensity, wreck: 128 },
    pageSizes: { ...pageSizes, prop: [256, 1024] },
    bevelWidths: { ...bevelWidths, module: [0.01, 0.02] },
    likeness,
    warnings: ['bleed', 'uv-gap'],
  });
});

test('a byte-order mark and Windows line ends change nothing', () => {
  expect(parseStandard(`\uFEFF${STUDIO.replaceAll('\n', '\r\n')}`, 'a.yaml')).toEqual(parseStandard(STUDIO, 'a.yaml'));
});

test.each(['', '# nothing yet', 'budgets:\n  # prop: [1, 1, 1, 1]\n'])('%j is the default standard', (text) => {
  expect(parseStandard(text, 'a.yaml')).toEqual(DEFAULT_STANDARD);
});

test.each([
  ['\nbudget:\n  prop: [9]', 'a.yaml:2: budget: unknown name "budget"; did you mean "budgets"?'],
  ['budgets:\n  hero: {}\n  porp: [9]', 'a.yaml:3: budgets.porp: unknown name "porp"; did you mean "prop"?'],
  ['budgets:\n  prop:\n    lod0: 9', 'a.yaml:3: budgets.prop.lod0: unknown name "lod0"; did you mean "LOD0"?'],
  ['budgets:\n  prop:\n    LOD0: 6,000', 'a.yaml:3: budgets.prop.LOD0: expected a number, found "6,000"'],
  ['budgets:\n  prop: [6,000, 2,000]', 'a.yaml:2: budgets.prop.LOD1: expected at least 2, found 0'],
  ['budgets:\n  prop: { LOD0: 100 }', 'a.yaml:2: budgets.prop: expected budgets that fall from LOD0 to LOD2'],
  ['texelDensity: { prop: 0 }', 'a.yaml:1: texelDensity.prop: expected more than 0, found 0'],
  ['texelDensity: 512', 'a.yaml:1: texelDensity: expected names with values, found 512'],
  ['pageSizes:\n  prop:\n    - 512\n    - 1000', 'a.yaml:4: pageSizes.prop[1]: expected a power of two'],
  ['bevelWidths: { prop: [0.2, 0.1] }', 'bevelWidths.prop: expected the smaller figure first'],
  ['bevelWidths: { prop: [1, 2, 3] }', 'bevelWidths.prop: expected at most 2 items'],
  [
    'warnings:\n  - bleed\n  - razor-edge',
    'a.yaml:3: warnings[1]: "razor-edge" is not known; did you mean "razor-edges"?',
  ],
  ['warnings: [degenerate]', 'a.yaml:1: warnings[0]: a gate for corrupt geometry cannot be lowered'],
  ['warnings: []\nwarnings: []', 'a.yaml:2: Map keys must be unique'],
  ['budgets:\n\tprop: [9]', 'a.yaml:2: Tabs are not allowed'],
])('%j is refused with its cause', (text, message) => {
  expect(() => parseStandard(text, 'a.yaml')).toThrow(InputError);
  expect(() => parseStandard(text, 'a.yaml')).toThrow(message);
});

test("the guide's budgets are the default standard's", () => {
  const guide = readFileSync(new URL('../../docs/reference/archetypes.md', import.meta.url), 'utf8');
  const rows = [...guide.matchAll(/^\| `(\w+)` +\|[^|]+\| (\d.*)/gm)];
  const figures = (cells) => cells.replaceAll(',', '').match(/\d+/g).map(Number);
  expect(Object.fromEntries(rows.map(([, name, cells]) => [name, figures(cells)]))).toEqual(DEFAULT_STANDARD.budgets);
});
