// This build beside the first release, by turns, so that whatever else the machine is doing weighs on both.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pack } from 'gltfpack';
import { median } from '../src/lane/statistics.js';
import type { Recipe } from '../systems/state/recipe.js';
import { startMeasured } from './command.js';
import { timed } from './harness.js';
import type { WarmCost } from './warm.js';

export const RELEASE = 'e009169';
const THEN = resolve('out', RELEASE);
const ROOTS = [THEN, resolve('.')];
const COMMAND = 'dist/src/cli/main.js';
const FIRST_BAKES = 3;

/** The release's figure, then this build's. */
export type Pair<Figure> = readonly [then: Figure, now: Figure];

export interface Row {
  readonly name: string;
  readonly costs: Pair<WarmCost>;
}

export const totalOf = ({ stages }: WarmCost): number => Object.values(stages).reduce((sum, ms) => sum + ms, 0);

/** It stays in `out/`, for the next run. */
export function buildRelease(): void {
  if (existsSync(join(THEN, 'dist/kernels.wasm'))) return;
  mkdirSync(THEN, { recursive: true });
  execFileSync('tar', ['-x', '-C', THEN], {
    input: execFileSync('git', ['archive', RELEASE], { maxBuffer: Infinity }),
  });
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: THEN });
  execFileSync('npm', ['run', 'build'], { cwd: THEN });
}

type BakeOnBoth = (changes: Partial<Recipe>) => Promise<Pair<WarmCost>>;

async function withBoth<Result>(work: (bake: BakeOnBoth) => Promise<Result>): Promise<Result> {
  const children = ROOTS.map((root) => fork(fileURLToPath(new URL('./warm.js', import.meta.url)), [root]));
  const bakeOn = async (at: number, changes: Partial<Recipe>): Promise<WarmCost> => {
    children[at].send(changes);
    return (await once(children[at], 'message'))[0];
  };
  try {
    await Promise.all(children.map((child) => once(child, 'message')));
    return await work(async (changes) => [await bakeOn(0, changes), await bakeOn(1, changes)]);
  } finally {
    for (const child of children) child.kill();
  }
}

/** The release's archetypes. Each is baked once on the shared route first, to make its tiles and warm its code. */
export function archetypeRows(): Promise<Record<'shared' | 'baked', Row[]>> {
  const listing = execFileSync(process.execPath, [join(THEN, COMMAND), 'list', '--json'], { encoding: 'utf8' });
  const names = (JSON.parse(listing) as { name: string }[]).map(({ name }) => name);
  return withBoth(async (bake) => {
    const rows = { shared: [] as Row[], baked: [] as Row[] };
    await bake({ source: { kind: 'archetype', name: 'crate' }, proof: true });
    for (const name of names) {
      const source = { kind: 'archetype', name } as const;
      await bake({ source, textures: 'shared' });
      rows.shared.push({ name, costs: await bake({ source, textures: 'shared' }) });
      rows.baked.push({ name, costs: await bake({ source, proof: true }) });
    }
    return rows;
  });
}

/** Each is baked twice, with no proofs, and the second counts. `gltfpack` is NaN for a file that it cannot read. */
export const authoredRows = (paths: readonly string[]): Promise<(Row & { gltfpack: number })[]> =>
  withBoth(async (bake) => {
    const rows = [];
    for (const path of paths) {
      const changes = { source: { kind: 'mesh', path, class: 'prop', surface: 'hard' } } as const;
      await bake(changes);
      const packed = () => timed(() => pack(['-i', path, '-o', 'packed.glb'], { read: readFileSync, write() {} }));
      const gltfpack = await packed().then(
        async () => (await packed()).ms,
        () => Number.NaN,
      );
      rows.push({ name: basename(path), costs: await bake(changes), gltfpack });
    }
    return rows;
  });

/** Seconds by the clock, in a new process and an empty folder. */
export async function firstCrate(): Promise<Pair<number>> {
  const times = ROOTS.map((): number[] => []);
  for (let round = 0; round < FIRST_BAKES; round++) {
    for (const [at, root] of ROOTS.entries()) {
      const out = mkdtempSync(join(tmpdir(), 'meshkiln-first-'));
      times[at].push((await startMeasured([join(root, COMMAND), 'bake', 'crate', '--out', out]).cost).seconds);
      rmSync(out, { recursive: true });
    }
  }
  return [median(times[0]), median(times[1])];
}
