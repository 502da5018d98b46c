// What a Baker's thread can be asked to do.
import { Console } from 'node:console';
import { workerData } from 'piscina';
import { Arena } from '../ecs/arena.js';
import { World } from '../ecs/world.js';
import type { Pixels } from '../formats/png.js';
import { loadLibraries } from '../geometry/libraries.js';
import { thumbnailOfPackage } from '../proof/sheet.js';
import { forgetUsersCode, list } from './catalog.js';
import { observeReads } from './reads.js';
import { type Outcome, runTask, type Task } from './task.js';

// Standard output is for results, whatever an archetype logs.
globalThis.console = new Console(process.stderr);

// Deep enough to reach a user's line from inside the kit.
Error.stackTraceLimit = 50;

observeReads();

export const world = new World(new Arena(workerData as SharedArrayBuffer));

/** Loads all that a first bake needs. */
export async function start(): Promise<void> {
  await Promise.all([loadLibraries(), list()]);
}

export const forget = forgetUsersCode;

export const draw = ({ folder, size }: { folder: string; size: number }): Promise<Pixels> =>
  thumbnailOfPackage(folder, size);

export default (task: Task): Promise<Outcome> => runTask(task, world);
