import type { Command } from 'commander';
import type { BakeOptions, BakeResult } from '../batch/bake.js';
import { addRecipeOptions, number } from './options.js';

function report(result: BakeResult, json: boolean): void {
  for (const warning of result.warnings) console.error(`warning: ${result.id}: ${warning}`);
  if (json) console.log(JSON.stringify(result));
  else if (result.status !== 'failed') console.log(`${result.status} ${result.id} in ${Math.round(result.ms)} ms`);
}

export function addBake(program: Command): void {
  addRecipeOptions(program.command('bake'))
    .description('bake archetypes, meshes or recipes into packages')
    .argument('<source...>', "an archetype's name, a mesh, a recipe or your own archetype's file")
    .option('--out <folder>', 'where the packages go', 'out')
    .option('--workers <count>', 'threads (default: one for each core)', number)
    .option('--timeout <seconds>', 'for each asset (default: 600)', number)
    .option('--json', 'a line of JSON for each asset')
    .action(
      async (
        sources: string[],
        { seed, json = false, ...options }: BakeOptions & { seed?: number[]; json?: boolean },
      ) => {
        const { bake } = await import('../batch/bake.js');
        const results = await bake(sources, { ...options, seeds: seed, onResult: (result) => report(result, json) });
        const failed = results.filter(({ status }) => status === 'failed');
        for (const { id, error, dump } of failed)
          console.error(dump ? `failed ${id}: ${error}\n  dump: ${dump}` : `error: ${error}`);
        if (failed.length) process.exitCode = failed.some(({ dump }) => !dump) ? 2 : 1;
      },
    );
}
