import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { sha256 } from '../io/hashes.js';

const ENGINE_FOLDERS = ['archetypes', 'schemas', 'src', 'systems'];
let engine: string | undefined;

/** Of the built engine: its code, archetypes and kernels, and the versions of its libraries. */
export function engineHash(): string {
  if (engine) return engine;
  const require = createRequire(import.meta.url);
  const kernels = require.resolve('#kernels');
  const built = dirname(kernels);
  const code = ENGINE_FOLDERS.flatMap((folder) =>
    readdirSync(join(built, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.js'))
      .map((name) => `${folder}/${name.replaceAll(sep, '/')}`),
  ).sort();
  const hashes = [kernels, ...code.map((name) => join(built, name))].map((path) => sha256(readFileSync(path)));
  const { version, dependencies } = require('#package');
  engine = sha256(JSON.stringify([version, dependencies, code, hashes]));
  return engine;
}
