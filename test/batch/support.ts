import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { CLI } from '../support/bake.js';

/** Writes files, given by path from the folder. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const BLOCK = readFileSync(new URL('../../bench/block.ts', import.meta.url), 'utf8');
export const SMALL = { quality: 0, textures: 'shared', atlas: 32, proof: false };
export const recipeText = (...assets) => JSON.stringify({ defaults: SMALL, assets });

/** The block, with a fault that strikes while the file `trap` exists. It leaves the file `sprung` as it does. */
export const FAULTY = `import { existsSync, writeFileSync } from 'node:fs';
import block from './block.ts';
const faults = {
  none() {},
  throws() { throw new Error('a broken plan'); },
  hangs() { for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); },
  spins() { for (;;); },
  exits() { process.exit(0); },
  fills(kit) { kit.grid({ columns: 6000, rows: 6000, place() {} }); },
  crashes() { process.kill(process.pid, 'SIGKILL'); },
};
export default {
  ...block,
  parameters: { ...block.parameters, fault: { description: '', default: 'none', choices: Object.keys(faults) } },
  plan: (values, random) => ({ ...block.plan(values, random), fault: values.fault }),
  emit(plan, kit) {
    if (plan.fault !== 'none' && existsSync('trap')) {
      console.log('springing the trap');
      writeFileSync('sprung', String(process.pid));
      faults[plan.fault](kit);
    }
    block.emit(plan, kit);
  },
};
`;

/** The block, as long as `sizes.json` in the working folder says. It reads that once, for its first asset. */
export const SIZED = `import { readFileSync } from 'node:fs';
import block from './block.ts';
let sizes;
export default {
  ...block,
  plan(values, random) {
    sizes ??= JSON.parse(readFileSync('sizes.json', 'utf8'));
    return block.plan({ ...values, ...sizes }, random);
  },
};
`;

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const statuses = (results) => Object.fromEntries(results.map(({ id, status }) => [id, status]));

/** What a finished batch must not leave behind. */
export const leftovers = (out) =>
  ['staging', 'unfinished'].flatMap((name) => readdirSync(join(out, '.meshkiln', name)));

/** A process that ends with the test. `ended` gives its status and all that it printed. */
export function start(command, args, options = {}) {
  const child = spawn(command, args, options);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      printed[name] += text;
    });
  }
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...printed })));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, printed, ended };
}

export const startCli = (cwd, ...args) => start(process.execPath, [CLI, ...args], { cwd });

export async function until(holds) {
  for (const deadline = Date.now() + 90_000; !holds(); await setTimeout(10)) {
    if (Date.now() > deadline) throw new Error(`it never came true: ${holds}`);
  }
}
