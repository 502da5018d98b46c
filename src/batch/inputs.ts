// The files that a batch reads, found without running any of them.
import { InputError } from '../standard/errors.js';
import { type Entry, endingOf, MODULE_ENDINGS, pathIn } from './entry.js';
import { entriesOf, type RecipeOptions } from './plan.js';
import { sourceFiles } from './sources.js';

async function filesOf(entry: Entry): Promise<string[]> {
  const { archetype = '', mesh, standard, palette } = { ...entry.defaults?.data, ...entry.data };
  const kind = MODULE_ENDINGS.includes(endingOf(archetype)) ? 'module' : 'mesh';
  const named = kind === 'module' ? archetype : mesh;
  const read = named ? await sourceFiles({ source: { kind, path: pathIn(entry, named) } }) : [];
  const own = [named, standard, palette].flatMap((path) => (path ? [pathIn(entry, path)] : []));
  return [...own, ...read.map(({ path }) => path)];
}

/** Missing files are listed too. A recipe with a mistake in it gives only itself. */
export async function inputFiles(sources: readonly string[], { standard, palette }: RecipeOptions): Promise<string[]> {
  const files = [standard ?? [], palette ?? []].flat();
  for (const source of sources) {
    if (endingOf(source)) files.push(source);
    try {
      for (const entry of await entriesOf(source)) files.push(...(await filesOf(entry)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return files;
}
