// Every built-in archetype on one worker, as `meshkiln profile` measures it.

import { list } from '../src/batch/catalog.js';
import { planRecipes } from '../src/batch/plan.js';
import { table } from '../src/cli/table.js';
import { STAGES } from '../src/ecs/ring.js';
import { COMPACT } from '../src/lane/compact.js';
import { median } from '../src/lane/statistics.js';
import { calibrate } from '../src/profile/calibrate.js';
import { type Profile, type Run, reportOf } from '../src/profile/report.js';
import { takeSamples } from '../src/profile/sample.js';

/** Each is baked on the shared route to make its tiles and warm its code, then once on each route, baked with proofs. */
export async function runArchetypes(): Promise<Record<'shared' | 'baked', Run>> {
  const names = (await list()).map(({ name }) => name);
  const shared = [...(await planRecipes(names, { textures: 'shared', proof: false }))];
  const baked = [...(await planRecipes(names, { textures: 'baked', proof: true }))];
  const order = shared.flatMap((recipe, at) => [recipe, recipe, baked[at]]);
  const before = calibrate();
  const { samples, failed } = await takeSamples(order, { workers: 1, runs: 1, warmup: 0, timeout: 600 });
  if (failed.length) throw new Error(failed.map(({ id, message }) => `${id}: ${message}`).join('\n'));
  const calibrationMs = (before + calibrate()) / 2;
  const runOf = (turn: number): Run => {
    const isIn = (_: unknown, at: number): boolean => at % 3 === turn;
    return { recipes: order.filter(isIn), samples: samples.filter(isIn), failed, calibrationMs };
  };
  return { shared: runOf(1), baked: runOf(2) };
}

export const onCompact = (run: Run): Profile => reportOf(run, COMPACT);

/** For each route: the median cost of each stage, and the median and the highest share of its budget that is used. */
export function stageTable(routes: Readonly<Record<string, Profile>>): string {
  const rows = Object.entries(routes).flatMap(([route, { archetypes }]) => {
    const byStage = STAGES.map((_, at) => archetypes.map(({ stages }) => stages[at]));
    const shares = byStage.map((stages) => stages.map(({ cpuMs, budgetMs }) => (100 * cpuMs) / budgetMs));
    return [
      [`${route} ms`, ...byStage.map((stages) => Math.round(median(stages.map(({ cpuMs }) => cpuMs))))],
      ['  % of budget', ...shares.map((all) => Math.round(median(all)))],
      ['  at most', ...shares.map((all) => Math.round(Math.max(...all)))],
    ];
  });
  return table([['', ...STAGES], ...rows]);
}
