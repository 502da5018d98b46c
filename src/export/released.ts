// Release 0.1.0 kept no ledger of an export. These find the files that it wrote and that are still as it wrote them.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodePng, encodePng } from '../formats/png.js';
import { sha256 } from '../io/hashes.js';
import { isIntact } from '../io/intact.js';
import type { Hashes } from '../io/ledger.js';
import { shippedText } from './files.js';
import type { Project } from './project.js';

const SHADER = /^shader_type spatial;\r?\n(#define MK_\w+\r?\n)*#include "[^"]+"\r?\n$/;
const MATERIAL =
  /^\[gd_resource type="ShaderMaterial" format=4]\r?\n(\[ext_resource type.*\r?\n)+\[resource]\r?\n((resource_name|shader|shader_parameter\/\w+) = .*\r?\n)+$/;
/** A checkout or a copy writes a folder's files within moments. A material saved later than that was edited. */
const TOGETHER_MS = 2000;

/** Its importers and shaders, for every engine. */
export const releasedEngineFiles = (): Hashes =>
  Array.from(shippedText('released-0.1.0.sha256').matchAll(/^(\w+) +(.+)$/gm), ([, hash, path]) => [path, hash]);

function matching(
  project: Project,
  folder: string,
  name: RegExp,
  isOurs: (file: Buffer, path: string) => boolean,
): Hashes {
  const whole = join(project.folder, folder);
  const names = statSync(whole, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(whole) : [];
  return names
    .filter((file) => name.test(file))
    .flatMap((file) => {
      const path = posix.join(folder, file);
      const bytes = project.read(path);
      return bytes && isOurs(bytes, path) ? [[path, sha256(bytes)] as const] : [];
    });
}

/** No paint program saves a picture with the very bytes that our encoder gives. */
const isOurPng = (file: Buffer, path: string): boolean =>
  !isIntact(path, file) || file.equals(encodePng(decodePng(file)));

export const releasedSharedFiles = (project: Project, assets: string): Hashes =>
  matching(project, `${assets}/shaders`, /^surface\w*\.gdshader$/, (file) => SHADER.test(`${file}`));

/** With `isSame`, the package is the one exported before, so a material that differs from ours was edited. */
export function releasedPackageFiles(project: Project, folder: string, id: string, isSame: boolean): Hashes {
  const manifest = `${folder}/GEN_${id}.manifest`;
  if (!existsSync(join(project.folder, manifest))) return [];
  const savedAt = (path: string): number => statSync(join(project.folder, path)).mtimeMs;
  const level = '(LOD\\d|HLOD)';
  const maps = new RegExp(`^TX_${id}_${level}_(BaseColor|Normal|Emission|MRAO|Mask|Vat)\\.png$`);
  const isOurMaterial = (file: Buffer, path: string): boolean =>
    !isSame &&
    MATERIAL.test(`${file}`) &&
    file.includes(`resource_name = "${posix.basename(path, '.tres')}"`) &&
    savedAt(path) < savedAt(manifest) + TOGETHER_MS;
  return [
    ...matching(project, folder, new RegExp(`^GEN_${id}\\.(manifest|meshkiln)$`), () => true),
    ...matching(project, `${folder}/textures`, maps, isOurPng),
    ...matching(project, `${folder}/materials`, new RegExp(`^MAT_${id}_(\\w+_)?${level}\\.tres$`), isOurMaterial),
  ];
}
