import { Command, CommanderError } from 'commander';
import { InputError } from '../io/errors.js';
import { ENGINE_VERSION } from '../io/version.js';
import { addBake } from './bake.js';
import { addExport } from './export.js';
import { addInspect } from './inspect.js';
import { addList } from './list.js';
import { addLock } from './lock.js';
import { addNew } from './new.js';
import { preparePaths } from './paths.js';
import { addProfile } from './profile.js';
import { addReplay } from './replay.js';
import { addScene } from './scene.js';
import { addValidate } from './validate.js';
import { addView } from './view.js';
import { addWorker } from './worker.js';

/** A queue's URL that is typed in the wrong place would be quoted back. */
const withoutPassword = (text: string): string => text.replace(/(rediss?:\/+).*@/gi, '$1');

/** Each loads what it needs when it runs, so that --help stays quick. */
const COMMANDS = [
  addBake,
  addScene,
  addLock,
  addList,
  addNew,
  addInspect,
  addValidate,
  addExport,
  addReplay,
  addProfile,
  addView,
  addWorker,
];

/** Runs one command line, and sets the process's exit code. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command('meshkiln')
    .description('Bakes game-ready 3D assets from a seed or from a mesh.')
    .version(ENGINE_VERSION)
    .configureOutput({ outputError: (text, write) => write(withoutPassword(text)) })
    .hook('preAction', (_, command) => preparePaths(command))
    .exitOverride();
  for (const add of COMMANDS) add(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof InputError) console.error(`error: ${withoutPassword(error.message)}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
