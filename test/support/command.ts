// The command line and the workers, without their cold starts: a new process or thread spends seconds on compiling.
import { format } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, afterEach, onTestFinished, vi } from 'vitest';
import { Baker } from '../../src/batch/baker.js';
import { runTask } from '../../src/batch/task.js';
import { runProgram } from '../../src/cli/program.js';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { loadLibraries } from '../../src/geometry/libraries.js';
import { measureTask } from '../../src/profile/measure.js';
import { thumbnailOfPackage } from '../../src/proof/sheet.js';
import { drawViews } from '../../src/scene/worker.js';

/** As `meshkiln`, in this process. It borrows the working folder and the console, so run one at a time. */
export async function meshkilnHere(args, { cwd = '.' } = {}) {
  const printed = { stdout: '', stderr: '' };
  const spies = Object.entries({ stdout: 'log', stderr: 'error' }).flatMap(([stream, method]) => {
    const write = (text) => {
      printed[stream] += text;
      return true;
    };
    return [
      vi.spyOn(process[stream], 'write').mockImplementation(write),
      vi.spyOn(console, method).mockImplementation((...values) => write(`${format(...values)}\n`)),
    ];
  });
  const handlers = vi.spyOn(process, 'on');
  const home = process.cwd();
  try {
    process.chdir(cwd);
    await runProgram(args);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    for (const [event, handler] of handlers.mock.calls) if (/^SIG/.test(event)) process.off(event, handler);
    for (const spy of [...spies, handlers]) spy.mockRestore();
  }
}

const TASKS = {
  start: loadLibraries,
  default: runTask,
  measure: measureTask,
  draw: ({ folder, size }) => thumbnailOfPackage(folder, size),
  drawViews: (drawing) => drawViews(drawing),
};

/** A thread has one memory for the kernels, so its tasks take turns. */
let turn = Promise.resolve();

function poolOnThisThread() {
  const world = new World(new Arena(this.arena.buffer));
  const run = (task, { name }) => {
    const done = turn.then(() => TASKS[name](structuredClone(task), world));
    turn = done.catch(() => {});
    return done;
  };
  return { run };
}

/** Each arena reserves 640 MB, of which the collector knows nothing, and a process that has reserved too much cannot fork. */
const MOST_ARENAS = 8;
let arenas = 0;

function releaseArenas(spy) {
  arenas += new Set(spy.mock.contexts).size;
  spy.mockClear();
  if (arenas < MOST_ARENAS) return;
  arenas = 0;
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

const standIn = () => vi.spyOn(Baker.prototype, 'pool', 'get').mockImplementation(poolOnThisThread);

/**
 * Has this thread, which is warm, do the work of every worker in the file's tests. Call it at the top of the file.
 * A test of an asset that hangs or exits, or of an archetype's file that changes, calls what it returns, for real threads.
 */
export function bakeOnThisThread() {
  let spy = standIn();
  afterEach(() => releaseArenas(spy));
  afterAll(() => spy.mockRestore());
  return () => {
    spy.mockRestore();
    onTestFinished(() => {
      spy = standIn();
    });
  };
}

/** Gives a function that ends the latest timer of this length at once, so that a timeout need not be waited out. */
export function timeoutOf(seconds) {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  return () => timers.mock.calls.findLast(([, ms]) => ms === seconds * 1000)[0]();
}
