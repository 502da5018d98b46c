// The paths on a command line, as Windows needs them read.
import type { Command } from 'commander';
import { need } from '../io/errors.js';

/** Every other argument is a path, or may be one. */
const NOT_A_PATH = 'name';
const WRITTEN = ['out', 'sheet', 'html', 'trace', 'save'];

async function expand(given: readonly string[]): Promise<string[]> {
  if (!given.some((path) => /[*?]/.test(path))) return [...given];
  return given.flatMap((await import('../io/patterns.js')).expandPattern);
}

async function expandArguments(command: Command): Promise<void> {
  for (const [at, argument] of command.registeredArguments.entries()) {
    const given: string | string[] | undefined = command.processedArgs[at];
    if (given === undefined || argument.name() === NOT_A_PATH) continue;
    const paths = await expand([given].flat());
    need(
      argument.variadic || paths.length === 1,
      `${given}: it matches ${paths.length} paths, and ${command.name()} takes one, such as ${paths[0]}`,
    );
    command.processedArgs[at] = argument.variadic ? paths : paths[0];
  }
}

async function checkWritten(command: Command): Promise<void> {
  const { windowsFaultOf } = await import('../io/windows.js');
  for (const name of WRITTEN) {
    const path: string = command.getOptionValue(name) ?? '';
    const fault = windowsFaultOf(path);
    need(!fault, `--${name} ${path}: ${fault}`);
  }
}

export async function preparePaths(command: Command): Promise<void> {
  await expandArguments(command);
  if (process.platform === 'win32') await checkWritten(command);
}
