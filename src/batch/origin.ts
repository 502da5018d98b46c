// What a package was made from, so that one source never takes the place of another that has the same id.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { Recipe } from '../../systems/state/recipe.js';
import type { Manifest } from '../formats/manifest.js';
import type { Hashes } from '../io/ledger.js';
import { InTheWay } from '../io/ownership.js';
import { isSameFile, relativeName } from '../io/paths.js';

/** Where a source lay. A package holds no path, so these are kept beside it, and may be unknown. */
export interface Whereabouts {
  /** On a queue it has two: the worker's and the submitter's. */
  readonly paths: readonly string[];
  /** The recipe that named it. */
  readonly recipeFile?: string;
}

export interface Origin extends Whereabouts {
  /** An archetype's name, or a file's. */
  readonly name: string;
  /** Its files, from the folder of the first. An archetype of ours has none. */
  readonly sources: Hashes;
}

export function originOf({ recipe, sources }: Manifest, whereabouts: Whereabouts = { paths: [] }): Origin {
  const { source }: Recipe = JSON.parse(recipe);
  const name = source.kind === 'archetype' ? source.name : source.path;
  return { ...whereabouts, name, sources: sources.map(({ path, sha256 }) => [path, sha256]) };
}

const mapped = ({ paths, recipeFile }: Whereabouts, change: (path: string) => string): Whereabouts => ({
  paths: [...new Set(paths.map(change))],
  ...(recipeFile !== undefined && { recipeFile: change(recipeFile) }),
});

/** Stored from a folder, so that a project can move. */
export const storedFrom = (folder: string, whereabouts: Whereabouts): Whereabouts =>
  mapped(whereabouts, (path) => relativeName(folder, path));

const storedSchema = z.object({ paths: z.array(z.string()), recipeFile: z.string().optional() });

export function restoredFrom(folder: string, stored: unknown): Whereabouts | undefined {
  const whereabouts = storedSchema.safeParse(stored).data;
  return whereabouts && mapped(whereabouts, (path) => resolve(folder, path));
}

function isSameSource(old: Origin, next: Origin): boolean {
  const meet = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && isSameFile(a, b);
  if (meet(old.recipeFile, next.recipeFile)) return true;
  if (old.paths.some((path) => next.paths.some((other) => meet(path, other)))) return true;
  // With no path to go by, a namesake cannot be told from an edit.
  if (!(old.paths.length && old.sources.length) && old.name === next.name) return true;
  const [before, after] = [old, next].map(({ sources }) => sources.map(([, hash]) => hash));
  if (!before.length || before[0] !== after[0]) return false;
  const hasMoved = !old.paths.some((path) => existsSync(path));
  return hasMoved || before.join() === after.join();
}

const described = ({ name, sources, paths: [path] }: Origin): string =>
  path === undefined ? (sources.length ? name : `the archetype ${name}`) : relativeName('.', path);

/** Throws unless `next` is `old` again: as it was, edited, moved, or named by the same recipe. */
export function checkSameSource(
  folder: string,
  old: Origin,
  next: Origin,
  advice = 'or give --replace to write over it',
): void {
  if (isSameSource(old, next)) return;
  throw new InTheWay(
    `${folder} was made from ${described(old)}, and this is from ${described(next)}; give one of them another name, ${advice}`,
  );
}
