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
    .option('--sheet <file.png>', 'one picture of the batch, with up to 240 assets')
    .option('--json', 'a line of JSON for each asset')
    .action(
      async (
        sources: string[],
        { seed, json = false, ...options }: BakeOptions & { seed?: number[]; json?: boolean },
      ) => {
        const { runBatch } = await import('../batch/run.js');
        const failed: BakeResult[] = [];
        const onResult = (result: BakeResult): void => {
          if (result.status === 'failed') failed.push(result);
          report(result, json);
        };
        const { baked, out, shown } = await runBatch(sources, { ...options, seeds: seed }, { onResult });
        const sheet = shown ? `; the sheet is ${options.sheet}` : '';
        const line = `${baked} baked, ${failed.length} failed; the packages are in ${out}${sheet}`;
        if (json) console.error(line);
        else console.log(line);
        for (const { id, error, dump } of failed)
          console.error(dump ? `failed ${id}: ${error}\n  dump: ${dump}` : `error: ${error}`);
        if (failed.length) process.exitCode = failed.some(({ dump }) => !dump) ? 2 : 1;
      },
    );
}
