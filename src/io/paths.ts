import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

/** With forward slashes on every system. */
export const relativeName = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** These two keep the last separator of a folder that was listed. */
export const nameOfRead = (folder: string, path: string): string =>
  path.endsWith(sep) ? `${relativeName(folder, path) || '.'}/` : relativeName(folder, path);
export const pathOfRead = (folder: string, name: string): string =>
  name.endsWith('/') ? join(resolve(folder, name), sep) : resolve(folder, name);

/** Whether a file exists, and lies below the folder once every link is followed. */
export function isBelow(folder: string, path: string): boolean {
  if (!existsSync(path)) return false;
  const name = relativeName(realpathSync.native(folder), realpathSync.native(path));
  return !isAbsolute(name) && name.split('/')[0] !== '..';
}

/** Whether two paths lead to one file, whatever links or letter case they go by. */
export function isSameFile(a: string, b: string): boolean {
  if (resolve(a) === resolve(b)) return true;
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [a, b].map((path) => statSync(path, { bigint: true }));
  return first.ino !== 0n && first.ino === second.ino && first.dev === second.dev;
}
