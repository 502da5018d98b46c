// The line of a recipe that bakes a package again, worked out from its manifest.
import { stringify } from 'yaml';
import { recipeOfPackage } from '../batch/planned.js';
import { MESH_KEYS } from '../batch/settings.js';
import type { Manifest } from '../formats/manifest.js';
import { hashFile } from '../io/hashes.js';
import { relativeName } from '../io/paths.js';
import { filesNamed } from './files.js';

export interface StarEntry {
  readonly entry: Readonly<Record<string, unknown>>;
  readonly note?: string;
}

/** A package holds its source's name and hash, and never its path. */
function findSource(
  name: string,
  { id, sources }: Manifest,
  out: string,
  root: string,
): { path: string; note?: string } {
  let namesake: string | undefined;
  for (const path of filesNamed(name, root)) {
    if (hashFile(path).sha256 === sources[0]?.sha256) return { path: relativeName(out, path) };
    namesake ??= relativeName(out, path);
  }
  return namesake
    ? { path: namesake, note: `${namesake} is not as it was when ${id} was baked, so the result may differ` }
    : { path: name, note: `${name} was not found below the working folder; write its path in the recipe` };
}

/** A user's archetype or mesh is looked for below `root`. `save` keeps a palette or a standard, and gives its path. */
export function starEntry(
  manifest: Manifest,
  out: string,
  root: string,
  save: (kind: string, text: string) => string,
): StarEntry {
  const recipe = recipeOfPackage(manifest);
  const { source, seed, quality, set, textures, masks, atlas, proof, bevel, palette, grade } = recipe;
  const saved = (kind: string, data: unknown): string =>
    save(kind, stringify(data, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' }));
  const { path, note } =
    source.kind === 'archetype' ? { path: source.name, note: undefined } : findSource(source.path, manifest, out, root);
  const from =
    source.kind === 'mesh'
      ? { mesh: path, ...Object.fromEntries(MESH_KEYS.map((key) => [key, source[key]])) }
      : { archetype: path };
  const entry = {
    ...{ id: manifest.id, ...from, seeds: seed, quality, textures, masks, atlas, proof, bevel },
    ...(Object.keys(set).length > 0 && { set }),
    ...(Object.keys(palette).length > 0 && { palette: saved('palette', palette) }),
    ...(grade && { grade }),
    ...(manifest.customStandard && { standard: saved('standard', recipe.standard) }),
  };
  return { entry, note };
}
