// The folder's locks, as the page shows and sets them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { need } from '../io/errors.js';
import { lockPath, readLock } from '../io/locks.js';
import { isBelow } from '../io/paths.js';
import type { LockResult } from '../scene/lock.js';

/** `name` is a package's or a scene's folder. */
export const hasLock = (folder: string, name: string): boolean => existsSync(lockPath(join(folder, name)));

/** By a package's id: a locked scene that places it. */
export function holdingScenes(folder: string, scenes: Iterable<string>): Map<string, string> {
  return new Map(
    [...scenes].flatMap((scene) =>
      (readLock(join(folder, `SCN_${scene}`))?.files ?? []).flatMap(([path]) => {
        const id = /^\.\.\/GEN_(\w+)\//.exec(path)?.[1];
        return id ? [[id, scene] as const] : [];
      }),
    ),
  );
}

export async function setLock(folder: string, name: string, locked: boolean): Promise<LockResult> {
  need(isBelow(folder, join(folder, name)), `${name}: it is missing, or is a link that leads outside the folder`);
  return (await import('../scene/lock.js')).lock([join(folder, name)], { undo: !locked })[0];
}
