// Notes every file that a user's archetype opens, by whatever path and through whatever library.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import module from 'node:module';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint, type HashedFile } from '../io/hashes.js';

export class ReadLog {
  /** By absolute path, each as it was when it was first opened. A folder that was listed ends with a separator. */
  readonly files = new Map<string, HashedFile>();
  /** It ran another program, whose reads cannot be seen. */
  untraced = false;
}

type Access = 'read' | 'open' | 'probe' | 'list';
const ACCESSES: Readonly<Record<string, Access>> = {
  readFile: 'read',
  createReadStream: 'read',
  openAsBlob: 'read',
  copyFile: 'read',
  open: 'open',
  exists: 'probe',
  access: 'probe',
  stat: 'probe',
  lstat: 'probe',
  readdir: 'list',
  opendir: 'list',
};
const LAUNCHERS = ['exec', 'execFile', 'spawn', 'fork'];

const require = module.createRequire(import.meta.url);
const ENGINE = [dirname(require.resolve('#kernels')) + sep, require.resolve('#package')];
const isEngine = (path: string): boolean => ENGINE.some((start) => path.startsWith(start));
const isLibrary = (path: string): boolean => path.includes(`${sep}node_modules${sep}`);

let current: ReadLog | undefined;
let installed = false;

function callers(): string[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, sites) => sites.map((site) => site.getFileName() ?? 'node:');
  const names = new Error().stack as unknown as string[];
  Error.prepareStackTrace = prepareStackTrace;
  return names
    .filter((name) => !name.startsWith('node:') && name !== import.meta.url)
    .map((name) => (name.startsWith('file:') ? fileURLToPath(name) : resolve(name)));
}

/** The engine loads its own libraries as it goes, and the TypeScript loader searches and keeps a cache. */
function isInput(path: string, access: Access): boolean {
  if (isEngine(path)) return false;
  const stack = callers();
  if (stack[0]?.includes(`${sep}node_modules${sep}jiti${sep}`))
    return access !== 'probe' && basename(dirname(path)) !== 'jiti' && basename(path) !== 'package.json';
  return !isLibrary(path) || stack.some((caller) => !isEngine(caller) && !isLibrary(caller));
}

function foldersBelow(folder: string): string[] {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ parentPath, name }) => join(parentPath, name));
}

function note(access: Access, given: unknown, options?: unknown): void {
  const log = current;
  const isWrite = access === 'open' && typeof options === 'string' && /^[wa]/.test(options);
  if (!log || isWrite || !(typeof given === 'string' || given instanceof URL || Buffer.isBuffer(given))) return;
  // Hashing opens files too.
  current = undefined;
  try {
    const path = given instanceof URL ? fileURLToPath(given) : resolve(String(given));
    if (!isInput(path, access)) return;
    const below = access === 'list' && Object(options).recursive ? foldersBelow(path) : [];
    for (const name of access === 'list' ? [path, ...below].map((folder) => join(folder, sep)) : [path])
      if (!log.files.has(name)) log.files.set(name, fingerprint(name));
  } finally {
    current = log;
  }
}

function observe(owner: object, name: string, before: (...args: unknown[]) => void): void {
  for (const key of [name, `${name}Sync`]) {
    const call: unknown = Reflect.get(owner, key);
    if (typeof call !== 'function') continue;
    const apply = (target: typeof call, self: unknown, args: unknown[]): unknown => {
      before(...args);
      return Reflect.apply(target, self, args);
    };
    Reflect.set(owner, key, new Proxy(call, { apply }));
  }
}

type Resolver = (
  specifier: string,
  context: unknown,
  next: (specifier: string, context: unknown) => { url: string },
) => unknown;

/** Changes `node:fs` for the whole thread, so it is only for threads and processes that are ours. */
export function observeReads(): void {
  if (installed) return;
  installed = true;
  for (const [name, access] of Object.entries(ACCESSES))
    for (const owner of [fs, fs.promises]) observe(owner, name, (path, options) => note(access, path, options));
  for (const name of LAUNCHERS)
    observe(childProcess, name, () => current && Object.assign(current, { untraced: true }));
  module.syncBuiltinESMExports();
  // From Node 22.15, whose loader no longer reads modules through `fs.promises`.
  (module as { registerHooks?(hooks: { resolve: Resolver }): void }).registerHooks?.({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      if (found.url.startsWith('file:')) note('read', new URL(found.url));
      return found;
    },
  });
}

/** What is opened until `work` ends goes into the log, or with none, unnoted. */
export async function recording<T>(log: ReadLog | undefined, work: () => T | Promise<T>): Promise<T> {
  const outer = current;
  current = log;
  try {
    return await work();
  } finally {
    current = outer;
  }
}

const logs = new Map<string, ReadLog>();

/** It lasts until `forgetReads`, since code may keep what it read for one asset and use it for the next. */
export function logOf(path: string): ReadLog {
  const log = logs.get(path) ?? new ReadLog();
  logs.set(path, log);
  return log;
}

export const everyRead = (): HashedFile[] => [...logs.values()].flatMap(({ files }) => [...files.values()]);

/** Node keeps a JavaScript module for as long as the thread lives, and may keep JSON. TypeScript is evaluated anew at each load. */
export const isHeldByNode = (path: string): boolean => /\.([cm]?jsx?|node)$/.test(path) || path in require.cache;

export const forgetReads = (): void => logs.clear();
