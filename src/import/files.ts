import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type HashedFile, hashed } from '../io/hashes.js';
import { isBelow } from '../io/paths.js';
import { ENCODING_FAULT, illegibleAt } from '../io/text.js';

const MAX_BYTES = 2_000_000_000;

const folded = (name: string): string => name.normalize().toLowerCase();

export interface ReadOptions {
  /** A folder outside which nothing is read. */
  readonly root?: string;
  /** A built-in surface will replace its look, so a texture that cannot be read is only a warning. */
  readonly repainted?: boolean;
  /** The longest side that a texture may keep. */
  readonly atlas?: number;
}

/** Reads a mesh and the files that it names, and notes each one, and each that lets it down. */
export class SourceFiles {
  readonly paths = new Map<string, HashedFile>();
  readonly warnings = new Set<string>();
  /** What the file holds and a package cannot, such as `cameras`. */
  readonly leftOut = new Set<string>();
  readonly missing = new Set<string>();

  constructor(
    readonly meshPath: string,
    readonly options: ReadOptions = {},
  ) {}

  /** Undefined where there is no such file. */
  read(path: string): Uint8Array | undefined {
    const whole = resolve(path);
    this.paths.set(whole, hashed(whole, undefined));
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (this.options.root !== undefined && !isBelow(this.options.root, path))
      throw new Error(`it names ${basename(path)}, which lies outside the worker's --root`);
    if (stats.size > MAX_BYTES) throw new Error(`${basename(path)} is over ${MAX_BYTES / 1e9} GB, which is the limit`);
    const bytes = readFileSync(path);
    this.paths.set(whole, hashed(whole, bytes));
    return bytes;
  }

  /**
   * Exporters often write a path on the author's machine, so the bare name is tried too. That machine may not have
   * told capitals from small letters, or one way to write an accent from another.
   */
  find(name: string, folder = dirname(this.meshPath)): { path: string; bytes: Uint8Array } | undefined {
    if (name.includes('\0')) return undefined;
    const written = name.replaceAll('\\', '/');
    const places = [resolve(folder, written), resolve(folder, basename(written))];
    for (const spell of [(path: string) => path, asOnDisk]) {
      for (const path of places.map(spell)) {
        const bytes = this.read(path);
        if (bytes) return { path, bytes };
      }
    }
    return undefined;
  }

  readNamed(name: string, folder?: string): Uint8Array | undefined {
    const found = this.find(name, folder);
    if (!found) checkFileName(name);
    return found?.bytes;
  }
}

/** For a file that was not found. It may well be there, if its name could not be read. */
export function checkFileName(name: string): void {
  if (illegibleAt(name) >= 0) throw new Error(`the file that names ${name} ${ENCODING_FAULT}`);
}

/** The path with each name that is not there replaced by the one that differs from it only in spelling, if one does. */
function asOnDisk(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = asOnDisk(dirname(path));
  try {
    const alike = readdirSync(folder).filter((name) => folded(name) === folded(basename(path)));
    return alike.length === 1 ? resolve(folder, alike[0]) : path;
  } catch {
    return path;
  }
}
