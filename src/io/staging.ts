// Files are written here and then renamed into place, so that nothing in the output folder is ever half written.
import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { sha256 } from './hashes.js';

/** Holds all that may differ between two runs, but for the dumps. */
export const STATE_FOLDER = '.meshkiln';

const HOST = sha256(hostname()).slice(0, 12);
/** A write takes moments, so what is older than this belongs to no one, whichever machine began it. */
const ABANDONED_MS = 600_000;

const stagingFolder = (out: string): string => join(out, STATE_FOLDER, 'staging');

/** Says which process it belongs to. */
const uniqueName = (): string => `${HOST}-${process.pid}-${randomUUID()}`;
const UNIQUE_NAME = /^([0-9a-f]{12})-(\d+)-[0-9a-f-]{36}$/;

/** A path that nothing else uses. */
export function stagingPath(out: string): string {
  mkdirSync(stagingFolder(out), { recursive: true });
  return join(stagingFolder(out), uniqueName());
}

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** On Windows, a file that a virus scanner or an editor has open cannot be renamed, or renamed onto, for a moment. */
const BUSY = ['EPERM', 'EBUSY', ...(process.platform === 'win32' ? ['EACCES'] : [])];
const WAITS_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

export function move(from: string, to: string): void {
  for (let attempt = 0; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (attempt === WAITS_MS.length || !BUSY.includes(errorCode(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAITS_MS[attempt]);
    }
  }
}

/** False where there was nothing to move. */
export function moveIfThere(from: string, to: string): boolean {
  try {
    move(from, to);
    return true;
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    return false;
  }
}

export const discard = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/** The file appears whole or not at all. By default it is staged beside its place, with a dot, which engines pass over. */
export function writeWhole(
  path: string,
  bytes: Uint8Array | string,
  staged = join(dirname(path), `.${uniqueName()}`),
): void {
  try {
    mkdirSync(dirname(staged), { recursive: true });
    writeFileSync(staged, bytes);
    mkdirSync(dirname(path), { recursive: true });
    move(staged, path);
  } catch (error) {
    if (existsSync(staged)) discard(staged);
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Clears what ended processes left. With `idle`, this process is writing nothing, and what it left goes too. */
export function sweepStaging(out: string, idle: boolean): void {
  const folder = stagingFolder(out);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, name);
    const [, host, pid] = UNIQUE_NAME.exec(name) ?? [];
    if (!host) continue;
    const ended = host === HOST && (Number(pid) === process.pid ? idle : !isRunning(Number(pid)));
    const changed = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (!ended && Date.now() - changed < ABANDONED_MS) continue;
    // Moved first, so that an owner who is alive after all cannot publish what remains of it.
    const moved = stagingPath(out);
    if (moveIfThere(path, moved)) discard(moved);
  }
}
