// What Windows cannot name. Node gets round these rules, and so can write a file that no other program can open.
import { win32 } from 'node:path';
import forbiddenCharacters, { windowsReservedNameRegex } from 'filename-reserved-regex';

/** The longest path that a Windows program takes, unless both it and the system have opted for more. */
export const MAX_WINDOWS_PATH = 259;

/** Such as `con` or `AUX.ts`. */
export const isDeviceName = (name: string): boolean => windowsReservedNameRegex().test(name);

function faultOfName(name: string): string | undefined {
  if (isDeviceName(name)) return `Windows keeps the name ${name} for a device`;
  const [found] = forbiddenCharacters().exec(name) ?? [];
  if (!found || name === '.' || name === '..') return undefined;
  return `a name on Windows cannot ${'. '.includes(found) ? 'end in' : 'hold'} ${JSON.stringify(found)}`;
}

/** Why Windows could not have this path, if it could not. */
export const windowsFaultOf = (path: string): string | undefined =>
  path.slice(win32.parse(path).root.length).split(/[\\/]/).map(faultOfName).find(Boolean);
