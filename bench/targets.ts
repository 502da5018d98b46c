// Every speed target beside what is reached, then the figures behind them. It needs Blender on the path.
//   npm run bench:targets -- HARD_MESH... [--organic MESH]...
import { table } from '../src/cli/table.js';
import { median } from '../src/lane/statistics.js';
import { onCompact, runArchetypes, stageTable } from './archetypes.js';
import { machine, peakMegabytes } from './harness.js';
import { duelBlender, duelTable, meshesNamed } from './meshes.js';
import { rivalTables } from './rivals/index.js';
import type { ScaledCost } from './scaled.js';
import { costsByTexels, costsByTriangles, peaksByArchetype, startRatios } from './scaling.js';

const files = meshesNamed();
// First, while the worker is all that takes memory.
const runs = await runArchetypes();
const workerMegabytes = peakMegabytes();
const [baked, shared] = [runs.baked, runs.shared].map(onCompact);
const duels = await duelBlender(files);
const rivals = await rivalTables(duels);
const [byTriangles, byTexels] = [costsByTriangles(), costsByTexels()];
const peaks = peaksByArchetype(baked.archetypes.map(({ name }) => name));
const [help, listing] = startRatios();

const blenderMs = median(duels.map(({ blender }) => blender));
const proofRatios = baked.archetypes.map(({ bake, stages }) => {
  const proofMs = stages.find(({ stage }) => stage === 'proof')?.cpuMs ?? Number.NaN;
  return proofMs / (bake.cpuMs - proofMs);
});
const growth = ([small, large]: ScaledCost[], figure: keyof ScaledCost): number => large[figure] / small[figure];
const row = (measure: string, figure: number, bound: 'at least' | 'at most', limit: number): string[] => [
  measure,
  String(Number(figure.toPrecision(3))),
  `${bound} ${Number(limit.toPrecision(3))}`,
  (bound === 'at least' ? figure >= limit : figure <= limit) ? 'met' : 'MISSED',
];

const targets = table([
  ['Measure', 'Figure', 'Target', ''],
  row("Blender's time over our geometry's", median(duels.map((duel) => duel.blender / duel.geometry)), 'at least', 10),
  row("A textured package's time over Blender's", median(duels.map((duel) => duel.whole / duel.blender)), 'at most', 1),
  row(
    "The median shared archetype's time over Blender's",
    median(shared.archetypes.map(({ bake }) => bake.cpuMs)) / blenderMs,
    'at most',
    1 / 6,
  ),
  row("The proofs' time over their package's", median(proofRatios), 'at most', 2),
  row('Time for 10 times the triangles', growth(byTriangles, 'ms'), 'at most', 13),
  row('Memory for 10 times the triangles', growth(byTriangles, 'megabytes'), 'at most', 13),
  row('Time for 16 times the texels', growth(byTexels, 'ms'), 'at most', 13),
  row('Memory for 16 times the texels', growth(byTexels, 'megabytes'), 'at most', 13),
  row('--help over a bare Node', help, 'at most', 3),
  row('list over a bare Node', listing, 'at most', 3),
  ...peaks.slice(0, 2).map(([name, megabytes]) => row(`Peak MB of a worker: ${name}`, megabytes, 'at most', 500)),
  row('Peak MB, through every archetype', workerMegabytes, 'at most', 500),
  row('Atlas fill, %', 100 * median(duels.map(({ fill }) => fill)), 'at least', 48),
]);
const scaled = table([
  ['', 'ms', 'peak MB'],
  ...['100,000 triangles', '1,000,000 triangles', '512 px', '2048 px'].map((size, at) => {
    const { ms, megabytes } = [...byTriangles, ...byTexels][at];
    return [size, Math.round(ms), megabytes];
  }),
]);
const overruns = [baked, shared].flatMap((profile) => profile.overruns.map(({ message }) => message)).join('\n');
const heading = `${machine()}. Times are CPU ms. The profile's calibration took ${baked.calibration.ms.toFixed(1)}.`;
console.log(
  [
    heading,
    targets,
    duelTable(duels),
    stageTable({ baked, shared }),
    overruns,
    ...rivals,
    scaled,
    table([['', 'peak MB'], ...peaks]),
  ].join('\n\n'),
);
