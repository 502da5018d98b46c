import type { Command } from 'commander';
import { withCommas } from '../batch/limits.js';
import type { SceneOptions, SceneResult } from '../scene/run.js';
import { number, seeds } from './options.js';

type Flags = Omit<SceneOptions, 'seed'> & { seed?: number[]; json?: boolean };

const resultJson = ({ id, status, path, stages, manifest, over, changes, warnings = [] }: SceneResult): string =>
  JSON.stringify({
    ...{ id, status, path, stages, over, changes },
    ...(manifest && {
      placements: manifest.placements.length,
      thinned: manifest.thinned,
      warnings: [...manifest.warnings, ...warnings],
    }),
  });

function resultText({ id, status, path, manifest, changes }: SceneResult): string {
  if (status === 'locked') return `${path} is locked${changes?.length ? ', and its recipe has since changed' : ''}`;
  if (!manifest) return `${id} was not laid out, since it lacks an asset`;
  const pictures = manifest.files.length ? `, and ${manifest.files.length} pictures in route/` : '';
  return `${path} has ${withCommas(manifest.placements.length)} placements of ${manifest.assets.length} assets${pictures}`;
}

async function run(source: string, { seed: given = [1], json, ...options }: Flags): Promise<void> {
  const [{ runScene }, { showBatch }] = await Promise.all([import('../scene/run.js'), import('./batch.js')]);
  for (const seed of given) {
    const { result, summary, exitCode } = await showBatch(
      (observer) => runScene(source, { ...options, seed }, observer),
      'none',
    );
    process.exitCode = Math.max(Number(process.exitCode ?? 0), exitCode, result?.over?.length ? 1 : 0);
    if (result?.status !== 'locked') console.error(summary.join('; '));
    if (!result) return;
    const ofLayout = result.status === 'made' ? (result.manifest?.warnings ?? []) : [];
    for (const warning of [...ofLayout, ...(result.warnings ?? [])]) console.error(`warning: ${result.id}: ${warning}`);
    console.log(json ? resultJson(result) : resultText(result));
  }
}

export function addScene(program: Command): void {
  program
    .command('scene')
    .description('lay out a scene, and bake what it needs')
    .argument('<source>', 'shallows, vent-field or a scene file')
    .option('--seed <seeds>', '7, 1..5 or 3,9,12: a scene for each (default: 1)', seeds)
    .option('--quality <0..1>', 'more triangles, larger pages and more dressing (default: 0.7)', number)
    .option('--out <folder>', 'where the scene and its packages go', 'out')
    .option('--lane <file>', 'YAML that overrides figures of the compact lane, which it is thinned to fit')
    .option('--no-proof', 'draw no pictures')
    .option('--workers <count>', 'threads (default: one for each core)', number)
    .option('--timeout <seconds>', 'for each asset (default: 600)', number)
    .option('--force', 'bake and draw even what has not changed')
    .option('--replace', "write over another source's package, and over edited files")
    .option('--queue <url>', 'have the workers of this Redis bake its assets, into the folder that --out names')
    .option('--json', 'a line of JSON for each scene')
    .action(run);
}
