// Blender's script and our pipeline on the same meshes, by turns.

import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadJob } from '../src/batch/catalog.js';
import { STAGES, type Stage } from '../src/ecs/ring.js';
import { median } from '../src/lane/statistics.js';
import { beginBake, type StageTimes } from '../systems/schedule.js';
import { type Bake, Described } from '../systems/state/bake.js';
import { type PeerReport, runBlender } from './blender.js';
import { cpuByStage, recipeWith, tableWithMedians, world } from './harness.js';

export const GEOMETRY: readonly Stage[] = ['emit', 'bevel', 'smooth', 'unwrap', 'pack', 'decimate', 'mask', 'fit'];
const WARM_UP_ROUNDS = 3;
const ROUNDS = 7;

export interface MeshFile {
  readonly name: string;
  readonly path: string;
  readonly surface: 'hard' | 'organic';
}

/** Times are CPU milliseconds. */
export interface Duel {
  readonly file: MeshFile;
  readonly blender: number;
  readonly blenderFill: number;
  readonly blenderRaysPerSecond: number;
  readonly geometry: number;
  readonly whole: number;
  readonly fill: number;
  readonly stages: StageTimes;
}

/** `meshes` are to be conformed, the hard ones first. */
export function meshesNamed(): { meshes: MeshFile[]; authored: string[] } {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { organic: { type: 'string', multiple: true }, authored: { type: 'string', multiple: true } },
  });
  const paths = [...positionals, ...(values.organic ?? [])];
  if (!paths.length) throw new Error('name some meshes: HARD_MESH... [--organic MESH]...');
  const whole = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
  return {
    meshes: paths.map((path, at) => ({
      name: basename(path),
      path: whole(path),
      surface: at < positionals.length ? 'hard' : 'organic',
    })),
    authored: (values.authored ?? []).map(whole),
  };
}

export const beginMesh = async ({ path, surface }: MeshFile): Promise<Bake> =>
  beginBake(
    await loadJob(recipeWith({ source: { kind: 'mesh', path, class: 'prop', surface, size: 1, conform: true } })),
    world,
  );

async function runOurs(file: MeshFile): Promise<{ times: StageTimes; fill: number }> {
  const bake = await beginMesh(file);
  const times = await cpuByStage(bake);
  return { times, fill: world.read(bake.asset, Described).levels[0].fill };
}

const runPeer = (files: readonly MeshFile[]): PeerReport[] =>
  (['hard', 'organic'] as const).flatMap((kind) =>
    runBlender(
      files.filter(({ surface }) => surface === kind).map(({ path }) => path),
      kind === 'hard',
    ),
  );

export async function duelBlender(files: readonly MeshFile[]): Promise<Duel[]> {
  const peers = files.map((): PeerReport[] => []);
  const runs = files.map((): Awaited<ReturnType<typeof runOurs>>[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    // By turns, so that whatever else the machine is doing weighs on both.
    for (const [at, report] of (round < WARM_UP_ROUNDS ? [] : runPeer(files)).entries()) peers[at].push(report);
    for (const [at, file] of files.entries()) runs[at].push(await runOurs(file));
  }
  return files.map((file, at) => {
    const warm = (stages: readonly Stage[]): number =>
      median(
        runs[at].slice(WARM_UP_ROUNDS).map(({ times }) => stages.reduce((sum, stage) => sum + (times[stage] ?? 0), 0)),
      );
    return {
      file,
      // Blender's export is left out, as our write is.
      blender: 1000 * median(peers[at].map(({ cpu }) => cpu.total - cpu.export)),
      blenderFill: peers[at][0].quality.LOD_0.uv_utilisation,
      // It takes 64 samples at each corner, and averages them over a vertex afterwards.
      blenderRaysPerSecond: median(peers[at].map(({ cpu, triangles }) => (64 * 3 * triangles.LOD_0) / cpu.ao)),
      geometry: warm(GEOMETRY),
      whole: warm(STAGES),
      fill: runs[at][0].fill,
      stages: Object.fromEntries(STAGES.map((stage) => [stage, warm([stage])])),
    };
  });
}

export const duelTable = (duels: readonly Duel[]): string =>
  tableWithMedians(duels, ({ file }) => file.name, [
    ['Blender', ({ blender }) => blender],
    ['geometry', ({ geometry }) => geometry],
    ['ratio', ({ blender, geometry }) => blender / geometry, 1],
    ['textured', ({ whole }) => whole],
    ['Blender fill %', ({ blenderFill }) => 100 * blenderFill],
    ['fill %', ({ fill }) => 100 * fill],
    ...STAGES.filter((stage) => stage !== 'proof').map(
      (stage) => [stage, ({ stages }: Duel): number => stages[stage] ?? 0] as const,
    ),
  ]);
