// Runs peer.py in Blender and our own pipeline on the same meshes, by turns, and compares CPU time.
//   npm run bench:peer -- HARD_MESH... [--organic MESH]...
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { loadJob } from '../src/batch/catalog.js';
import { table } from '../src/cli/table.js';
import type { Stage } from '../src/ecs/ring.js';
import { beginBake, type StageTimes } from '../systems/schedule.js';
import { Described } from '../systems/state/bake.js';
import { cpuByStage, machine, median, peakMegabytes, recipeWith, world } from './harness.js';

const GEOMETRY: readonly Stage[] = ['emit', 'bevel', 'smooth', 'unwrap', 'pack', 'decimate', 'mask', 'fit'];
const WARM_UP_ROUNDS = 3;
const ROUNDS = 3;

interface PeerReport {
  readonly cpu: Record<string, number>;
  readonly quality: Record<string, { uv_utilisation: number }>;
}

function runBlender(paths: readonly string[], hard: boolean): PeerReport[] {
  if (!paths.length) return [];
  const out = mkdtempSync(join(tmpdir(), 'meshkiln-peer-'));
  const script = fileURLToPath(new URL('../../bench/peer.py', import.meta.url));
  const args = ['-b', '--factory-startup', '-t', '1', '--python-exit-code', '1', '-P', script, '--', '--out', out];
  try {
    const printed = execFileSync('blender', [...args, ...(hard ? ['--hard'] : []), ...paths], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    return printed
      .split('\n')
      .filter((line) => line.startsWith('{"mesh"'))
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(out, { recursive: true });
  }
}

async function runOurs(path: string, surface: 'hard' | 'organic'): Promise<{ times: StageTimes; fill: number }> {
  const bake = await beginBake(
    await loadJob(recipeWith({ source: { kind: 'mesh', path, class: 'prop', surface, size: 1 } })),
    world,
  );
  const times = await cpuByStage(bake);
  return { times, fill: world.read(bake.asset, Described).levels[0].fill };
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { organic: { type: 'string', multiple: true } },
});
const [hard, organic] = [positionals, values.organic ?? []].map((paths) =>
  paths.map((path) => resolve(process.env.INIT_CWD ?? '.', path)),
);
const paths = [...hard, ...organic];
if (!paths.length) throw new Error('name some meshes: HARD_MESH... [--organic MESH]...');

const peers = paths.map((): PeerReport[] => []);
const runs = paths.map((): Awaited<ReturnType<typeof runOurs>>[] => []);
for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
  // By turns, so that whatever else the machine is doing weighs on both.
  const reports = round < WARM_UP_ROUNDS ? [] : [...runBlender(hard, true), ...runBlender(organic, false)];
  for (const [at, report] of reports.entries()) peers[at].push(report);
  for (const [at, path] of paths.entries()) runs[at].push(await runOurs(path, at < hard.length ? 'hard' : 'organic'));
}

const figures = peers.map((reports, at) => {
  const warm = (stages: readonly string[]): number =>
    median(
      runs[at]
        .slice(WARM_UP_ROUNDS)
        .map(({ times }) => stages.reduce((sum, stage) => sum + (times[stage as Stage] ?? 0), 0)),
    );
  // Blender's export is left out, as our write is.
  const blender = 1000 * median(reports.map(({ cpu }) => cpu.total - cpu.export));
  const fills = [reports[0].quality.LOD_0.uv_utilisation, runs[at][0].fill].map((share) => 100 * share);
  return [
    blender,
    warm(GEOMETRY),
    blender / warm(GEOMETRY),
    warm(Object.keys(runs[at][0].times)),
    ...fills,
    ...GEOMETRY.map((stage) => warm([stage])),
  ];
});
const shown = (row: readonly number[]): string[] => row.map((figure, column) => figure.toFixed(column === 2 ? 1 : 0));
console.log(`${machine()}. CPU ms.`);
console.log(
  table([
    ['', 'Blender', 'geometry', 'ratio', 'textured', 'Blender fill %', 'fill %', ...GEOMETRY],
    ...figures.map((row, at) => [basename(paths[at]), ...shown(row)]),
    ['median', ...shown(figures[0].map((_, column) => median(figures.map((row) => row[column]))))],
  ]),
);
console.log(`Peak memory: ${peakMegabytes()} MB`);
