// Judges packages and scenes again, as they lie on disk.
import { basename, join, resolve } from 'node:path';
import { checkFiles, checkLocks, type Validation, validatePackage } from '../batch/packages.js';
import { packageName } from '../formats/package.js';
import type { SceneManifest } from '../formats/scene.js';
import { messageOf } from '../io/errors.js';
import { hashFile } from '../io/hashes.js';
import { manifestIn } from '../io/locks.js';
import { findSaved, inspectScene, isScenePath } from './folder.js';

const checkAssets = (folder: string, { assets }: SceneManifest): Validation['problems'] =>
  assets.flatMap(({ id, sha256 }) => {
    const name = packageName(id);
    const found = hashFile(manifestIn(join(folder, '..', name))).sha256;
    if (found === sha256) return [];
    return found
      ? { code: 'stale', message: `${name} was baked again after the layout; run \`meshkiln scene\` again` }
      : { code: 'file-missing', message: `${name} is missing from beside it` };
  });

function validateScene(path: string): Validation {
  const problems: Validation['problems'][number][] = [];
  const warnings: string[] = [];
  try {
    const scene = inspectScene(path);
    problems.push(...checkFiles(path, scene), ...checkAssets(path, scene));
    warnings.push(...scene.warnings);
  } catch (error) {
    problems.push({ code: 'manifest-unreadable', message: messageOf(error) });
  }
  problems.push(...checkLocks(path));
  const id = basename(resolve(path)).slice('SCN_'.length);
  return { id, kind: 'scene', path, valid: !problems.length, problems, warnings };
}

/** A package is put to the gates by the standard that it records, or by a standard file. A scene must have the files that it was laid out with. */
export async function validate(
  paths: readonly string[],
  options: { readonly standard?: string } = {},
): Promise<Validation[]> {
  const standard =
    options.standard === undefined ? undefined : (await import('../batch/family.js')).readStandard(options.standard);
  const results: Validation[] = [];
  for (const folder of new Set(paths.flatMap(findSaved)))
    results.push(isScenePath(folder) ? validateScene(folder) : await validatePackage(folder, standard));
  return results;
}
