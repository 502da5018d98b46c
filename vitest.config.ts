import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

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

export default defineConfig({
  plugins: [runTheBuild],
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/integration/**'] } },
      { extends: true, test: { name: 'integration', include: ['test/integration/**/*.test.ts'] } },
    ],
  },
});
