import type { Command } from 'commander';

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('run the gates again on saved packages, and check their hashes and those of scenes')
    .argument('<path...>', 'packages, scenes, or folders of them')
    .option('--standard <file>', 'judge by this standard, not by the one that each package records')
    .option('--json', 'a line of JSON for each')
    .action(async (paths: string[], { json, standard }: { json?: boolean; standard?: string }) => {
      const results = await (await import('../scene/validate.js')).validate(paths, { standard });
      for (const result of results) {
        const notes = [
          ...result.problems.map(({ code, message }) => `${message} [${code}]`),
          ...result.warnings.map((warning) => `warning: ${warning}`),
        ];
        console.log(
          json
            ? JSON.stringify(result)
            : [`${result.valid ? 'ok  ' : 'FAIL'} ${result.kind === 'scene' ? 'SCN_' : ''}${result.id}`, ...notes].join(
                '\n       ',
              ),
        );
      }
      const tallies = ['package', 'scene'].flatMap((kind) => {
        const own = results.filter((result) => result.kind === kind);
        return own.length ? `${own.filter(({ valid }) => valid).length} of ${own.length} ${kind}s are valid` : [];
      });
      if (!json) console.log(tallies.join(', and '));
      if (results.some(({ valid }) => !valid))
        process.exitCode = results.some(({ problems }) => problems[0]?.code === 'manifest-unreadable') ? 2 : 1;
    });
}
