import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';

/** With forward slashes on every system. */
export const relativeName = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** Whether a file exists, and lies below the folder once every link is followed. */
export function isBelow(folder: string, path: string): boolean {
  if (!existsSync(path)) return false;
  const name = relativeName(realpathSync.native(folder), realpathSync.native(path));
  return !isAbsolute(name) && name.split('/')[0] !== '..';
}
