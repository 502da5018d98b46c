// Every speed target beside what is reached, then the figures behind them. It needs Blender on the path.
//   npm run bench:targets -- HARD_MESH... [--organic MESH]... [--authored FILE]...
import { table } from '../src/cli/table.js';
import { STAGES } from '../src/ecs/ring.js';
import { median } from '../src/lane/statistics.js';
import { machine, tableWithMedians } from './harness.js';
import { duelBlender, duelTable, meshesNamed } from './meshes.js';
import { archetypeRows, authoredRows, buildRelease, firstCrate, RELEASE, type Row, totalOf } from './released.js';
import { rivalTables } from './rivals/index.js';
import type { ScaledCost } from './scaled.js';
import { costsByTexels, costsByTriangles, startRatios } from './scaling.js';

const { meshes, authored } = meshesNamed();
buildRelease();
// First, while this process is small: on Linux a child's peak memory starts at its parent's size.
const { shared, baked } = await archetypeRows();
const kept = await authoredRows(authored);
const [firstThen, firstNow] = await firstCrate();
const duels = await duelBlender(meshes);
const rivals = await rivalTables(duels);
const [byTriangles, byTexels] = [costsByTriangles(), costsByTexels()];
const [help, listing] = startRatios();

const isBaked = ({ costs }: Row): boolean => costs.every(({ refusal }) => !refusal);
const medianOf = (rows: readonly Row[], build: 0 | 1): number =>
  median(rows.filter(isBaked).map(({ costs }) => totalOf(costs[build])));
const overRelease = (rows: readonly Row[]): number => medianOf(rows, 1) / medianOf(rows, 0);
const growth = ([small, large]: ScaledCost[], figure: keyof ScaledCost): number => large[figure] / small[figure];
const row = (measure: string, figure: number, bound: 'at least' | 'at most', limit: number): string[] => [
  measure,
  String(Number(figure.toPrecision(3))),
  `${bound} ${Number(limit.toPrecision(3))}`,
  (bound === 'at least' ? figure >= limit : figure <= limit) ? 'met' : 'MISSED',
];

const targets = table([
  ['Measure', 'Figure', 'Target', ''],
  row(`The median archetype with proofs, over ${RELEASE}`, overRelease(baked), 'at most', 0.5),
  row('The same on the shared route, with no proofs', overRelease(shared), 'at most', 0.5),
  row('The same for a first crate, by the clock', firstNow / firstThen, 'at most', 0.5),
  ...(kept.length ? [row('The same for the median authored asset', overRelease(kept), 'at most', 0.3)] : []),
  row("Blender's time over our geometry's", median(duels.map((duel) => duel.blender / duel.geometry)), 'at least', 10),
  row("A textured package's time over Blender's", median(duels.map((duel) => duel.whole / duel.blender)), 'at most', 1),
  row('Peak MB, through every archetype', baked[baked.length - 1].costs[1].peakMegabytes, 'at most', 600),
  row('Time for 10 times the triangles', growth(byTriangles, 'ms'), 'at most', 13),
  row('Memory for 10 times the triangles', growth(byTriangles, 'megabytes'), 'at most', 13),
  row('Time for 16 times the texels', growth(byTexels, 'ms'), 'at most', 13),
  row('Memory for 16 times the texels', growth(byTexels, 'megabytes'), 'at most', 13),
  row('--help over a bare Node', help, 'at most', 3),
  row('list over a bare Node', listing, 'at most', 3),
  row('Atlas fill, %', 100 * median(duels.map(({ fill }) => fill)), 'at least', 48),
]);
const scaled = table([
  ['', 'ms', 'peak MB'],
  ...['100,000 triangles', '1,000,000 triangles', '512 px', '2048 px'].map((size, at) => {
    const { ms, megabytes } = [...byTriangles, ...byTexels][at];
    return [size, Math.round(ms), megabytes];
  }),
]);
const rowTable = <Own extends Row>(rows: readonly Own[], ...more: [string, (row: Own) => number][]): string =>
  tableWithMedians(rows.filter(isBaked), ({ name }) => name, [
    [RELEASE, ({ costs }) => totalOf(costs[0])],
    ['now', ({ costs }) => totalOf(costs[1])],
    ...more,
    ...STAGES.map((stage) => [stage, ({ costs }: Row): number => costs[1].stages[stage] ?? 0] as const),
  ]);
const refusals = [...baked, ...shared, ...kept].flatMap(({ name, costs }) =>
  costs.flatMap(({ refusal }, at) => (refusal ? [`${at ? 'This build' : RELEASE} refuses ${name}: ${refusal}`] : [])),
);
console.log(
  [
    `${machine()}. Times are CPU ms.`,
    targets,
    `A first crate: ${firstThen.toFixed(1)} s at ${RELEASE}, and ${firstNow.toFixed(1)} s now`,
    rowTable(
      baked,
      [`MB at ${RELEASE}`, ({ costs }) => costs[0].peakMegabytes],
      ['MB now', ({ costs }) => costs[1].peakMegabytes],
    ),
    rowTable(shared),
    ...(kept.length ? [rowTable(kept, ['gltfpack', ({ gltfpack }) => gltfpack])] : []),
    ...refusals,
    duelTable(duels),
    ...rivals,
    scaled,
  ].join('\n\n'),
);
