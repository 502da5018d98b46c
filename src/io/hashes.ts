import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { sep } from 'node:path';

/** A file as it was when it was read. One that was missing has an empty hash. */
export interface HashedFile {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

export const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

const constants = new WeakMap<Uint8Array, string>();

/** For bytes that never change, such as a map that many packages share. */
export function hashConstant(bytes: Uint8Array): string {
  const hash = constants.get(bytes) ?? sha256(bytes);
  constants.set(bytes, hash);
  return hash;
}

export const hashed = (path: string, bytes: Uint8Array | undefined): HashedFile => ({
  path,
  bytes: bytes?.length ?? 0,
  sha256: bytes ? hashConstant(bytes) : '',
});

/** A file that cannot be read counts as missing. */
export function hashFile(path: string): HashedFile {
  try {
    return hashed(path, readFileSync(path));
  } catch {
    return hashed(path, undefined);
  }
}

const remembered = new Map<string, { stamp: string; file: HashedFile }>();
const MAX_REMEMBERED = 4096;
/** File times are coarse, so a file younger than this could change again and keep its stamp. */
export const SETTLED_MS = 2000;

/** For a file that many assets share: it is read again only when it has been touched. */
export function hashSharedFile(path: string): HashedFile {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return hashed(path, undefined);
  const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  const known = remembered.get(path);
  if (known?.stamp === stamp) return known.file;
  const file = hashFile(path);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (Date.now() - stats.ctimeMs > SETTLED_MS) remembered.set(path, { stamp, file });
  return file;
}

/** Of whatever a bake may ask of a path: a file's bytes, that it is a folder, or with a last separator, what that lists. */
export function fingerprint(path: string): HashedFile {
  try {
    if (path.endsWith(sep)) return { path, bytes: 0, sha256: sha256(readdirSync(path).sort().join('/')) };
    const file = hashSharedFile(path);
    return !file.sha256 && statSync(path).isDirectory() ? { ...file, sha256: 'folder' } : file;
  } catch {
    return hashed(path, undefined);
  }
}

export const isUnchanged = (file: HashedFile): boolean => fingerprint(file.path).sha256 === file.sha256;

/** Of any value that JSON holds, for use in a name. */
export const shortHash = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 12);
