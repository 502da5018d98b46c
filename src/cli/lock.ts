import type { Command } from 'commander';

export function addLock(program: Command): void {
  program
    .command('lock')
    .description('mark packages or scenes as approved, so that no bake replaces them')
    .argument('<path...>', 'packages, scenes, or folders of them')
    .option('--undo', 'lift the locks')
    .option('--json', 'a line of JSON for each package or scene')
    .action(async (paths: string[], { undo, json }: { undo?: boolean; json?: boolean }) => {
      for (const result of (await import('../scene/lock.js')).lock(paths, { undo })) {
        console.log(json ? JSON.stringify(result) : `${result.locked ? 'locked' : 'unlocked'} ${result.path}`);
        for (const warning of result.warnings) console.error(`warning: ${result.id}: ${warning}`);
      }
    });
}
