// Part of the build. The kernels take most of its time and seldom change, so they are compiled only when they are stale.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = 'src/kernels';
const COMPILER = 'node_modules/assemblyscript/package.json';
const BUILT = 'dist/kernels.wasm';
const STAMP = 'dist/kernels.stamp';

const contentOf = (path: string): Buffer => (existsSync(path) ? readFileSync(path) : Buffer.alloc(0));

function fingerprint(): string {
  const sources = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(ts|json)$/.test(name))
    .map((name) => join(SOURCES, name));
  const hash = createHash('sha256');
  for (const path of [...sources.sort(), COMPILER, BUILT]) hash.update(path).update(contentOf(path));
  return hash.digest('hex');
}

if (contentOf(STAMP).toString() !== fingerprint()) {
  execSync('npm run build:kernels', { stdio: 'inherit' });
  writeFileSync(STAMP, fingerprint());
}
