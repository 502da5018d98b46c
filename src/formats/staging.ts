// Files are written here and then renamed into place, so that nothing in the output folder is ever half written.
import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { sha256 } from './hashes.js';

/** Holds all that may differ between two runs, but for the dumps. */
export const STATE_FOLDER = '.meshkiln';

const HOST = sha256(hostname()).slice(0, 12);
/** A write takes moments, so what is older than this belongs to no one, whichever machine began it. */
const ABANDONED_MS = 600_000;

const stagingFolder = (out: string): string => join(out, STATE_FOLDER, 'staging');

/** A path that nothing else uses. Its name says which process it belongs to. */
export function stagingPath(out: string): string {
  mkdirSync(stagingFolder(out), { recursive: true });
  return join(stagingFolder(out), `${HOST}-${process.pid}-${randomUUID()}`);
}

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** False where there was nothing to move. */
export function moveIfThere(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    return false;
  }
}

export const discard = (path: string): void => rmSync(path, { recursive: true, force: true });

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
    const [host, pid] = name.split('-');
    const ended = host === HOST && (Number(pid) === process.pid ? idle : !isRunning(Number(pid)));
    const changed = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (!ended && Date.now() - changed < ABANDONED_MS) continue;
    // Moved first, so that an owner who is alive after all cannot publish what remains of it.
    const moved = stagingPath(out);
    if (moveIfThere(path, moved)) discard(moved);
  }
}
