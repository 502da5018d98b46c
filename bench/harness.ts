import { cpus } from 'node:os';
import { restrainOptimiser } from '../src/cli/optimiser.js';
import { table } from '../src/cli/table.js';
import { Arena } from '../src/ecs/arena.js';
import type { Stage } from '../src/ecs/ring.js';
import { World } from '../src/ecs/world.js';
import { median } from '../src/lane/statistics.js';
import { DEFAULT_STANDARD } from '../src/standard/standard.js';
import { runStages, SCHEDULE, type StageTimes } from '../systems/schedule.js';
import type { Bake } from '../systems/state/bake.js';
import type { Recipe } from '../systems/state/recipe.js';

// As the command line does.
restrainOptimiser();

export const world = new World(new Arena());

export const machine = (): string => `${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`;
export const peakMegabytes = (): number => Math.round(process.resourceUsage().maxRSS / 1024);

type Column<Row> = readonly [heading: string, read: (row: Row) => number, decimals?: number];

export const tableWithMedians = <Row>(
  rows: readonly Row[],
  nameOf: (row: Row) => string,
  columns: readonly Column<Row>[],
): string =>
  table([
    ['', ...columns.map(([heading]) => heading)],
    ...rows.map((row) => [nameOf(row), ...columns.map(([, read, decimals]) => read(row).toFixed(decimals))]),
    ['median', ...columns.map(([, read, decimals]) => median(rows.map(read)).toFixed(decimals))],
  ]);

/** CPU milliseconds, the collector's and the compiler's threads included. */
export async function timed<Result>(work: () => Result | Promise<Result>): Promise<{ ms: number; result: Result }> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, result };
}

export const recipeWith = (overrides: Partial<Recipe>): Recipe => ({
  id: 'bench',
  source: { kind: 'archetype', name: 'bench' },
  seed: 1,
  quality: 0.7,
  set: {},
  textures: 'baked',
  masks: 'mask',
  bevel: true,
  proof: false,
  palette: {},
  standard: DEFAULT_STANDARD,
  ...overrides,
});

/** Runs the wanted stages. Gives each one's CPU milliseconds. */
export async function cpuByStage(bake: Bake, wanted: (stage: Stage) => boolean = () => true): Promise<StageTimes> {
  const times: StageTimes = {};
  for (const entry of SCHEDULE.filter(([stage]) => wanted(stage))) {
    const { ms } = await timed(() => runStages(bake, {}, [entry]));
    times[entry[0]] = (times[entry[0]] ?? 0) + ms;
  }
  return times;
}
