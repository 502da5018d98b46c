import { basename, dirname, join, relative, resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { STEADY_FLAGS } from './test/support/allocation.js';

const root = import.meta.dirname;
const SOURCE = /^(archetypes|bench|schemas|src|systems)[\\/].*\.js$/;

/** Tests name the source and run its build. Vitest would put a getter behind every import, which slows a bake. */
const runTheBuild = {
  name: 'run-the-build',
  enforce: 'pre' as const,
  resolveId(specifier: string, importer = root) {
    const path = relative(root, resolve(dirname(importer), specifier));
    return specifier.startsWith('.') && SOURCE.test(path) ? join(root, 'dist', path) : undefined;
  },
};

/** The slowest files, the slowest last. */
const SLOW = [
  'refine',
  'judge',
  'same-bytes',
  'systems-allocation',
  'install',
  'archetypes',
  'queue',
  'viewer',
  'engines',
];
const slowness = ({ moduleId }: TestSpecification): number => SLOW.indexOf(basename(moduleId, '.test.ts'));

/** Vitest goes by a file's size, so these would start late, and leave a core idle for minutes. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => slowness(b) - slowness(a));
  }
}

/** What a function allocates depends on how it was compiled, so this has a process to itself. */
const COUNTS_HEAP = 'test/integration/geometry-allocation.test.ts';

const SHORT_RUN = join(root, 'test/support/short-run.cjs');

/** Files share a process, and so its compiled code and its tiles. */
const ONE_PROCESS = {
  isolate: false,
  globalSetup: 'test/support/compile-cache.ts',
  setupFiles: 'test/support/fresh.ts',
  env: { NODE_OPTIONS: `--require ${JSON.stringify(SHORT_RUN)}` },
  // Every core is busy, so fewer collections, with no helper threads, cost least.
  execArgv: [
    '--min-semi-space-size=32',
    '--max-semi-space-size=32',
    '--initial-old-space-size=500',
    '--single-threaded-gc',
    `--require=${SHORT_RUN}`,
  ],
};

export default defineConfig({
  plugins: [runTheBuild],
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/integration/**'],
          ...ONE_PROCESS,
        },
      },
      { extends: true, test: { name: 'heap', include: [COUNTS_HEAP], execArgv: STEADY_FLAGS } },
      {
        extends: true,
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          exclude: [COUNTS_HEAP],
          ...ONE_PROCESS,
        },
      },
    ],
  },
});
