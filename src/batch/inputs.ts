// The files that a batch reads, found without running any of them.
import { InputError } from '../io/errors.js';
import { type Entry, endingOf, MODULE_ENDINGS, pathIn } from './entry.js';
import { entriesOf, type RecipeOptions } from './plan.js';
import { sourceFiles } from './sources.js';

/** `seen` are the sources whose files are listed already. */
async function filesOf(entry: Entry, seen: Set<string>): Promise<string[]> {
  const { archetype = '', mesh, standard, palette } = { ...entry.defaults?.data, ...entry.data };
  const kind = MODULE_ENDINGS.includes(endingOf(archetype)) ? 'module' : 'mesh';
  const named = kind === 'module' ? archetype : mesh;
  const path = named && pathIn(entry, named);
  const read = path && !seen.has(path) ? await sourceFiles({ source: { kind, path } }) : [];
  if (path) seen.add(path);
  const own = [named, standard, palette].flatMap((path) => (path ? [pathIn(entry, path)] : []));
  return [...own, ...read.map(({ path }) => path)];
}

/** Missing files are listed too. A recipe with a mistake in it gives only itself. */
export async function inputFiles(sources: readonly string[], { standard, palette }: RecipeOptions): Promise<string[]> {
  const files = [standard ?? [], palette ?? []].flat();
  const seen = new Set<string>();
  for (const source of sources) {
    if (endingOf(source)) files.push(source);
    try {
      for (const entry of await entriesOf(source)) files.push(...(await filesOf(entry, seen)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return [...new Set(files)];
}
