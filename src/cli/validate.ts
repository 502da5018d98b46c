import type { Command } from 'commander';

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('run the gates again on saved packages, and check their hashes')
    .argument('<path...>', 'packages, or folders of them')
    .option('--standard <file>', 'judge by this standard, not by the one that each package records')
    .option('--json', 'a line of JSON for each package')
    .action(async (paths: string[], { json, standard }: { json?: boolean; standard?: string }) => {
      const results = await (await import('../batch/packages.js')).validate(paths, { standard });
      for (const result of results) {
        const notes = [
          ...result.problems.map(({ code, message }) => `${message} [${code}]`),
          ...result.warnings.map((warning) => `warning: ${warning}`),
        ];
        console.log(
          json
            ? JSON.stringify(result)
            : [`${result.valid ? 'ok  ' : 'FAIL'} ${result.id}`, ...notes].join('\n       '),
        );
      }
      const valid = results.filter((result) => result.valid).length;
      if (!json) console.log(`${valid} of ${results.length} packages are valid`);
      if (valid < results.length)
        process.exitCode = results.some(({ problems }) => problems[0]?.code === 'manifest-unreadable') ? 2 : 1;
    });
}
