// Runs the built engine in a process of its own: the test runner's module wrappers stop V8 from inlining.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { STAGES } from '../../src/ecs/ring.js';
import { STEADY_FLAGS } from '../support/allocation.js';

let figures;

beforeAll(() => {
  const script = fileURLToPath(new URL('../support/measure-systems.mjs', import.meta.url));
  // With the optimiser as a user has it.
  const options = { encoding: 'utf8', env: { ...process.env, NODE_OPTIONS: '' } };
  figures = JSON.parse(execFileSync(process.execPath, ['--expose-gc', ...STEADY_FLAGS, script], options));
});

/** meshoptimizer returns its results as new arrays. */
const CALLS_A_LIBRARY = ['pack', 'decimate', 'refine', 'fit', 'assemble'];

test.each([...STAGES.slice(0, STAGES.indexOf('write')), 'record-ring'])(
  '%s allocates nothing per vertex once warm',
  (system) => {
    const { heapPerVertex, buffersPerVertex, buffersKept } = figures[system];
    expect(heapPerVertex).toBeLessThan(1);
    expect(buffersKept).toBeLessThanOrEqual(0);
    if (!CALLS_A_LIBRARY.includes(system)) expect(buffersPerVertex).toBeLessThan(0.1);
  },
);

test('the measurement sees a system that does allocate', () => {
  expect(figures.control.heapPerVertex).toBeGreaterThan(16);
  expect(figures.control.buffersPerVertex).toBeGreaterThan(4);
  expect(figures.control.buffersKept).toBeGreaterThan(0);
});
