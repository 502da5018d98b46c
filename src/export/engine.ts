// Packages as an engine's importer takes them, with that importer and its shaders.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeManifest, type Manifest } from '../formats/manifest.js';
import { packageName } from '../formats/package.js';
import { decodePng } from '../formats/png.js';
import { readModel } from '../formats/read-package.js';
import { sceneName } from '../formats/scene.js';
import { loadLibraries } from '../geometry/libraries.js';
import type { Image } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import { SHARED_FOLDER } from '../texture/shared-map.js';
import { writeCarrier } from './carrier.js';
import type { Destination } from './destination.js';
import type { ProjectFile } from './files.js';
import { longPathNotices } from './long-paths.js';
import { isOurs, looksOf } from './looks.js';
import { bytesOf, fileNameOf } from './maps.js';
import { Project, type ProjectOptions } from './project.js';
import { releasedEngineFiles, releasedPackageFiles, releasedSharedFiles } from './released.js';
import { engineNames, forEngines } from './rig.js';
import { SCENE_ENDING, sceneText } from './scene-text.js';
import type { Places, Target } from './target.js';

/** Enough for every family's tiles at once. */
const MAX_KEPT_IMAGES = 160;

function placesOf({ assets }: Target, name: string): Places {
  const folder = `${assets}/${name}`;
  const folderOf: Places['folderOf'] = (kind, { isShared }) => `${isShared ? assets : folder}/${kind}`;
  return { folder, folderOf, pathOf: (map) => `${folderOf('textures', map)}/${fileNameOf(map)}` };
}

/** `images` keeps the shared maps that have been decoded. */
async function filesOf(folder: string, manifest: Manifest, target: Target, images: Map<string, Image>) {
  const read = (path: string): Uint8Array => readFileSync(join(folder, path));
  const shared = (name: string): Image => {
    const uri = `../${SHARED_FOLDER}/${safeName(name)}.png`;
    const image = images.get(name) ?? { name, uri, ...decodePng(read(uri)) };
    images.set(name, image);
    return image;
  };
  const name = packageName(safeName(manifest.id));
  const firsts = manifest.slots.flatMap(({ layers: [first] }) =>
    first ? [first.baseColor, first.normal, first.orm] : [],
  );
  const saved = await readModel(manifest, read, firsts.filter(Boolean).map(shared));
  const names = saved.imported ? engineNames(saved) : undefined;
  const model = names ? forEngines(saved, names) : saved;
  const sockets = manifest.sockets.map((socket) => ({ ...socket, name: names?.get(socket.name) ?? socket.name }));
  if (model.kept) await loadLibraries();
  const places = placesOf(target, name);
  const looks = looksOf(model, manifest, shared, target.stockLimits);
  const dressed = new Map(
    looks
      .flatMap((level) => [...level.values()])
      .map((look) => [look.name, isOurs(look) ? target.dress(look, places) : target.dressStock(look, places)]),
  );
  const materials = Object.fromEntries([...dressed].map(([look, { entry }]) => [look, entry]));
  const carrier = await writeCarrier(model, { ...manifest, sockets }, looks, materials);
  // An open editor imports each file as it appears, so each comes after those that it names.
  const files: ProjectFile[] = [
    ...[...dressed.values()].flatMap(({ maps, files }) => [
      ...maps.map((map) => ({ path: places.pathOf(map), contents: () => bytesOf(map) })),
      ...files,
    ]),
    { path: `${places.folder}/${name}.manifest`, contents: () => encodeManifest(manifest) },
    { path: `${places.folder}/${name}.meshkiln`, contents: () => carrier },
  ];
  const losses = [...dressed].flatMap(([look, { losses = [] }]) => losses.map((loss) => `${look}: ${loss}`));
  return { place: places.folder, files, notices: losses };
}

/** Writes the engine's importer and shaders at once. */
export function engineDestination(options: ProjectOptions, target: Target, firstScene?: string): Destination {
  const project = new Project(target.assets, options);
  const support = target.support(firstScene);
  const engine = project.ledger('engine', () =>
    releasedEngineFiles().filter(([path]) => path.startsWith(target.plugin)),
  );
  project.apply(engine, project.plan(engine, support));
  project.sweep(engine, support);
  const images = new Map<string, Image>();
  return {
    project,
    shared: project.ledger('shared', () => releasedSharedFiles(project, target.assets)),
    async prepare(folder, manifest) {
      if (images.size > MAX_KEPT_IMAGES) images.clear();
      const made = await filesOf(folder, manifest, target, images);
      const id = safeName(manifest.id);
      return {
        ...made,
        notices: [...made.notices, ...longPathNotices(project.folder, made.files)],
        manifest,
        ledger: (isSame) =>
          project.ledger(packageName(id), () => releasedPackageFiles(project, made.place, id, isSame)),
      };
    },
    async prepareScene(scene) {
      const { id } = scene.manifest;
      const place = `${target.assets}/${sceneName(id)}`;
      const own = { path: `${place}/${sceneName(id)}${SCENE_ENDING}`, contents: () => sceneText(scene) };
      return { place, files: [own, ...(target.sceneFiles?.(id) ?? [])], notices: [] };
    },
  };
}
