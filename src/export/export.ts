// Packages, into an engine's project.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { JournalReader, stalenessOf } from '../batch/journal.js';
import { checkSameSource, originOf, restoredFrom, storedFrom, type Whereabouts } from '../batch/origin.js';
import { checkFiles, findPackages, inspect } from '../batch/packages.js';
import { decodeManifest, encodeManifest, type Manifest } from '../formats/manifest.js';
import { packageName } from '../formats/package.js';
import { decodePng } from '../formats/png.js';
import { readModel } from '../formats/read-package.js';
import { loadLibraries } from '../geometry/libraries.js';
import { IN_THE_WAY, InputError } from '../io/errors.js';
import { isIntact } from '../io/intact.js';
import type { Ledger } from '../io/ledger.js';
import { InTheWay } from '../io/ownership.js';
import type { Image } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import { SHARED_FOLDER } from '../texture/shared-map.js';
import { writeCarrier } from './carrier.js';
import type { ProjectFile } from './files.js';
import { godot } from './godot.js';
import { isOurs, looksOf } from './looks.js';
import { bytesOf, fileNameOf } from './maps.js';
import { Project } from './project.js';
import { releasedEngineFiles, releasedPackageFiles, releasedSharedFiles } from './released.js';
import { engineNames, forEngines } from './rig.js';
import type { Places, Target } from './target.js';
import { unity } from './unity.js';

const TARGETS = { unity, godot };
/** Enough for every family's tiles at once. */
const MAX_KEPT_IMAGES = 160;

export interface ExportOptions {
  readonly target: keyof typeof TARGETS;
  /** The engine's project. It is made where there is none. */
  readonly out: string;
  /** Writes over another source's package, and over edited files. */
  readonly replace?: boolean;
  /** Told of each edited file that is kept, and of each map that the engine cannot place. */
  readonly onNotice?: (message: string) => void;
  readonly onResult?: (result: Exported) => void;
}

export interface Exported {
  readonly id: string;
  /** Only an `exported` package has changed the project. */
  readonly status: 'exported' | 'stale' | 'failed';
  /** Its folder in the project. */
  readonly path?: string;
  readonly error?: string;
  /** `in-the-way`, where it would have replaced someone's work. */
  readonly code?: string;
}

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
  return { folder, manifest, places, files, losses };
}

function soundManifest(folder: string): Manifest {
  const manifest = inspect(folder);
  const problems = checkFiles(folder, manifest);
  if (problems.length) throw new InputError(problems.map(({ message }) => message).join('; '));
  return manifest;
}

function exportedBefore(project: Project, path: string): Manifest | undefined {
  const bytes = project.read(path);
  return bytes && isIntact(path, bytes) ? decodeManifest(bytes, join(project.folder, path)) : undefined;
}

/** Where the journal beside a package does not say where its source lay, the package's own place stands for it. */
function whereaboutsOf(folder: string, { id }: Manifest): Whereabouts {
  const known = new JournalReader(dirname(folder)).whereaboutsOf(id);
  return known ?? { paths: [folder] };
}

interface Delivery {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly places: Places;
  readonly files: readonly ProjectFile[];
  readonly losses: readonly string[];
}

/** Throws an InTheWay before it changes anything. */
function deliver(
  project: Project,
  shared: Ledger,
  { folder, manifest, places, files }: Delivery,
  replace: boolean,
): void {
  const id = safeName(manifest.id);
  const before = exportedBefore(project, `${places.folder}/${packageName(id)}.manifest`);
  const isSame = before?.files[0]?.sha256 === manifest.files[0].sha256;
  const ledger = project.ledger(packageName(id), () => releasedPackageFiles(project, places.folder, id, isSame));
  const whereabouts = whereaboutsOf(folder, manifest);
  if (before && !replace) {
    const old = originOf(before, restoredFrom(project.folder, ledger.origin));
    const next = originOf(manifest, { ...whereabouts, paths: [...whereabouts.paths, folder] });
    checkSameSource(join(project.folder, places.folder), old, next);
  }
  const isOwn = ({ path }: ProjectFile): boolean => path.startsWith(`${places.folder}/`);
  const changes = project.plan(ledger, files.filter(isOwn));
  if (!isSame) project.checkFits(ledger, changes);
  project.apply(
    shared,
    project.plan(
      shared,
      files.filter((file) => !isOwn(file)),
    ),
  );
  ledger.origin = storedFrom(project.folder, whereabouts);
  project.apply(ledger, changes);
  project.sweep(ledger, files);
}

/** Writes the engine's importer and shaders, and each package that is neither stale nor damaged. */
export async function exportPackages(paths: readonly string[], options: ExportOptions): Promise<Exported[]> {
  const { out, replace = false, onResult, onNotice = () => {} } = options;
  const target = TARGETS[options.target];
  const folders = new Set(paths.flatMap(findPackages).map((folder) => resolve(folder)));
  const project = new Project(out, target.assets, replace, onNotice);
  const support = target.support();
  const engine = project.ledger('engine', () =>
    releasedEngineFiles().filter(([path]) => path.startsWith(target.plugin)),
  );
  project.apply(engine, project.plan(engine, support));
  project.sweep(engine, support);
  const shared = project.ledger('shared', () => releasedSharedFiles(project, target.assets));
  const images = new Map<string, Image>();
  /** Folded, since two names that differ by case are one folder on some systems. */
  const taken = new Map<string, string>();

  const exportOne = async (folder: string): Promise<Exported> => {
    let id = basename(folder).replace(/^GEN_/, '');
    const stale = stalenessOf(folder);
    if (stale) return { id, status: 'stale', error: stale };
    let made: Delivery;
    try {
      const manifest = soundManifest(folder);
      id = manifest.id;
      const earlier = taken.get(id.toLowerCase());
      if (earlier) throw new InputError(`${folder} has the same id as ${earlier}`);
      if (images.size > MAX_KEPT_IMAGES) images.clear();
      made = await filesOf(folder, manifest, target, images);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { id, status: 'failed', error: error.message };
    }
    const { places } = made;
    try {
      deliver(project, shared, made, replace);
    } catch (error) {
      if (!(error instanceof InTheWay)) throw error;
      return { id, status: 'failed', error: error.message, code: IN_THE_WAY };
    }
    for (const loss of made.losses) onNotice(loss);
    taken.set(id.toLowerCase(), folder);
    return { id, status: 'exported', path: join(out, places.folder) };
  };

  const results: Exported[] = [];
  for (const folder of folders) {
    const result = await exportOne(folder);
    results.push(result);
    onResult?.(result);
  }
  return results;
}
