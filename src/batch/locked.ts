// What a bake says of a locked package or scene, in place of making it.
import { join } from 'node:path';
import { damageUnder, type Lock, liftedBy, refusalBy } from '../io/locks.js';
import { InTheWay } from '../io/ownership.js';
import { relativeName } from '../io/paths.js';

const MAX_NAMED = 3;
const isPicture = (name: string): boolean => /(^|\/)(proof|route)\//.test(name);

export const someOf = (names: readonly string[]): string =>
  names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '');

/**
 * Gives warnings of the files that are no longer as they were approved, and throws where one that is needed is missing.
 * `reads` narrows a scene's lock to one package's files, by path from that package's `folder`.
 */
export function checkApproved(lock: Lock, folder: string, reads?: readonly string[]): string[] {
  if (lock.fault) throw refusalBy(lock, folder);
  const own = lock.files.map(([name, hash]) => [relativeName(folder, join(lock.folder, name)), hash] as const);
  const { missing, altered } = damageUnder({ folder, files: own.filter(([name]) => reads?.includes(name) ?? true) });
  const needed = missing.filter((name) => !isPicture(name));
  if (needed.length)
    throw new InTheWay(
      `${folder} is locked, but lacks ${someOf(needed)}; restore that, or run ${liftedBy(lock)} and bake it anew`,
    );
  return [
    ...(altered.length ? [`${someOf(altered)} changed after it was locked`] : []),
    ...(missing.length ? [`it is locked, but lacks ${someOf(missing)}`] : []),
  ];
}

export const warningsOfChanges = (changes: readonly string[], locks: readonly Lock[]): string[] =>
  changes.length
    ? [
        `it is locked, and its recipe has since changed: ${changes.join('; ')}. To bake that, run ${locks.map(liftedBy).join(' and ')}`,
      ]
    : [];
