// Where a page's modules come from. They are served or copied as they were built or installed, with no bundle.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';

const require = createRequire(import.meta.url);
const requireFromPng = createRequire(require.resolve('fast-png'));
const built = dirname(require.resolve('#kernels'));
// Our own copy, so that a page is the same whichever three.js the user's app has.
const three = join(require.resolve('three-pinned'), '../..');

/** From the start of a module's path to a folder of scripts. */
export const CODE_FOLDERS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [
      'src/viewer',
      'src/three',
      'src/shader',
      'src/formats',
      'src/standard',
      'src/model',
      'src/io',
      'src/replay',
      'schemas/generated',
    ].map((name) => [`/code/${name}/`, join(built, name)]),
  ),
  '/lib/three/': join(three, 'build'),
  '/lib/three-addons/': join(three, 'examples/jsm'),
  '/lib/flatbuffers/': join(require.resolve('flatbuffers'), '../../mjs'),
  '/lib/fast-png/': dirname(require.resolve('fast-png')),
  '/lib/iobuffer/': dirname(requireFromPng.resolve('iobuffer')),
  '/lib/fflate/': join(requireFromPng.resolve('fflate/package.json'), '../esm'),
};

const IMPORTS: Readonly<Record<string, string>> = {
  'meshkiln/three': '/code/src/three/index.js',
  three: '/lib/three/three.module.js',
  'three/addons/': '/lib/three-addons/',
  flatbuffers: '/lib/flatbuffers/flatbuffers.js',
  'fast-png': '/lib/fast-png/index.js',
  iobuffer: '/lib/iobuffer/iobuffer.js',
  fflate: '/lib/fflate/browser.js',
};

/** By the path of each licence that goes with a copy of the modules: its file. */
export const LICENCES: Readonly<Record<string, string>> = {
  '/code/LICENSE': join(built, '../LICENSE'),
  ...Object.fromEntries(
    ['three', 'flatbuffers', 'fast-png', 'iobuffer', 'fflate'].map((name) => [
      `/lib/${name}/LICENSE`,
      join(CODE_FOLDERS[`/lib/${name}/`], '../LICENSE'),
    ]),
  ),
};

/** `root` is the URL that the modules' paths start from. */
export const importMapAt = (root: string): string =>
  JSON.stringify({ imports: Object.fromEntries(Object.entries(IMPORTS).map(([name, path]) => [name, root + path])) });

export function readModule(path: string): Buffer {
  const [start, folder] = Object.entries(CODE_FOLDERS).find(([start]) => path.startsWith(start)) ?? [];
  if (!start || !folder) throw new Error(`a page cannot import ${path}`);
  return readFileSync(join(folder, path.slice(start.length)));
}

const IMPORTED = /(?:^(?:import|export)\b[\w\s{},*$]*?\bfrom\s*|\bawait import\()['"]([^'"]+)['"]/gm;

function resolved(name: string, importer: string): string {
  if (name.startsWith('.')) return posix.join(importer, '..', name);
  return IMPORTS[name] ?? name.replace('three/addons/', IMPORTS['three/addons/']);
}

/** These modules and all that they import, by path. */
export function modulesFrom(entries: readonly string[]): Map<string, Buffer> {
  const modules = new Map(entries.map((path) => [path, readModule(path)]));
  for (const [importer, bytes] of modules) {
    for (const [, name] of bytes.toString().matchAll(IMPORTED)) {
      const path = resolved(name, importer);
      if (!modules.has(path)) modules.set(path, readModule(path));
    }
  }
  return modules;
}
