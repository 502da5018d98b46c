// Windows' shells hand a program `scans/*.ply` as it was typed.
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { need } from './errors.js';

const WILDCARD = /[*?]/;

/**
 * The folder to search, and the pattern below it. Only `*`, `**` and `?` are wild, since brackets are common in names.
 * `root` is the path's own, which on Windows may hold a `?`.
 */
export function splitPattern(given: string, root = parse(given).root): [folder: string, pattern: string] | undefined {
  const names = given.slice(root.length).split(/[\\/]/);
  const first = names.findIndex((name) => WILDCARD.test(name));
  if (first < 0) return undefined;
  const pattern = names.slice(first).map((name) => name.replace(/[^*?]+/g, escapePath));
  return [root + names.slice(0, first).join('/'), pattern.join('/')];
}

/** What a pattern matches, in order and in either letter case. Anything else, and a file of that very name, is itself. */
export function expandPattern(given: string): string[] {
  const split = splitPattern(given);
  if (!split || URL.parse(given)?.host || existsSync(given)) return [given];
  const [folder, pattern] = split;
  const options = { cwd: folder || '.', onlyFiles: false, expandDirectories: false, caseSensitiveMatch: false };
  const found = globSync(pattern, options).map((name) => join(folder, name.replace(/\/$/, '')));
  need(found.length, `${given}: nothing matches this pattern`);
  return found.sort();
}
