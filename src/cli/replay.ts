import { type Command, Option } from 'commander';
import { STAGES } from '../ecs/ring.js';
import type { ReplayOptions } from '../replay/replay.js';
import { number } from './options.js';
import { describeDiagnosis, describeOutcome } from './replay-text.js';

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('find the stage that spoilt a failed bake, and bake it again to see if the fault comes back')
    .argument('<dump>', 'a file from the dumps folder')
    .option('--out <folder>', 'write the mesh before and after the bad stage, and a picture of the fault')
    .addOption(
      new Option('--until <stage>', 'with --out: also write every level as this stage left it').choices(STAGES),
    )
    .option('--replace', 'with --out: write over edited files')
    .option('--source <file>', 'where your archetype or mesh is now, if it has moved')
    .option('--no-bake', 'only explain the dump, and run none of its code')
    .option('--timeout <seconds>', 'for the second bake (default: 600; at most 60 in a stage that hung)', number)
    .option('--json', 'the whole report as JSON')
    .action(async (dump: string, { json, ...options }: ReplayOptions & { json?: boolean }) => {
      const { replay } = await import('../replay/replay.js');
      const result = await replay(dump, {
        ...options,
        onDiagnosis: json ? undefined : (diagnosis) => console.log(describeDiagnosis(diagnosis)),
      });
      console.log(json ? JSON.stringify(result) : describeOutcome(result));
    });
}
