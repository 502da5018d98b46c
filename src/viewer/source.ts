// An import's source as a GLB that a browser can draw, whatever its format, and placed as its package is.
import { recipeOfPackage } from '../batch/planned.js';
import { writeGlb } from '../formats/glb/write.js';
import { decodeManifest } from '../formats/manifest.js';
import { importMesh } from '../import/import.js';
import { need } from '../io/errors.js';
import { hashFile } from '../io/hashes.js';
import { filesNamed, manifestPath, readIn } from './files.js';

/** Only the very file that was baked is read, and nothing outside `root`. */
export async function sourceGlb(folder: string, id: string, root: string): Promise<Uint8Array> {
  const manifest = decodeManifest(readIn(folder, manifestPath(id)), manifestPath(id));
  const { source, atlas } = recipeOfPackage(manifest);
  need(source.kind === 'mesh', `${id} is generated, so it has no source mesh`);
  const namesakes = [...filesNamed(source.path, root)];
  need(namesakes.length, `${source.path} was not found below the folder in which view was started`);
  const path = namesakes.find((namesake) => hashFile(namesake).sha256 === manifest.sources[0]?.sha256);
  need(path, `${source.path} has changed since ${id} was baked; bake it again to compare them`);
  const repainted = source.material !== undefined;
  const { trees, markers, clips, variants } = await importMesh(path, { ...source, atlas, root, repainted });
  return writeGlb({
    ...{ id, assetClass: source.class, surface: source.surface, imported: true, maskAttribute: '_MASK' },
    ...{ levels: [{ node: trees[0], atlasSize: 0 }], screenCoverage: [], colliders: [], markers, clips, variants },
  });
}
