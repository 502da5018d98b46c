import { extname, resolve } from 'node:path';
import { InputError } from '../io/errors.js';
import type { YamlPath } from '../io/yaml.js';
import type { EntryData, Settings } from './settings.js';

/** Something that a user wrote, and where. */
export interface Written<Data> {
  readonly data: Data;
  /** An error about one of its values, or with an empty path about the whole, for the caller to throw. */
  errorAt(path: YamlPath, complaint: string): InputError;
}

/** A line of a recipe, or a source on the command line. */
export interface Entry extends Written<EntryData> {
  /** The file and line, or the source as it was typed. */
  readonly place: string;
  /** What its paths are relative to. */
  readonly folder: string;
  readonly inRecipe: boolean;
  readonly defaults?: Written<Settings>;
}

export const MODULE_ENDINGS = ['.ts', '.js', '.mjs'];
export const endingOf = (path: string): string => extname(path).toLowerCase();

/** A recipe written on Windows works elsewhere too. */
export const pathIn = ({ folder, inRecipe }: Entry, path: string): string =>
  resolve(folder, inRecipe ? path.replaceAll('\\', '/') : path);

export const plainError = (_: YamlPath, complaint: string): InputError => new InputError(complaint);

export function entryOfSource(source: string): Entry {
  const ending = endingOf(source);
  const data = !ending || MODULE_ENDINGS.includes(ending) ? { archetype: source } : { mesh: source };
  return { data, place: source, folder: '.', inRecipe: false, errorAt: plainError };
}
