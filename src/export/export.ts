// Packages and scenes, into an engine's project or a folder for the web.
import { basename, dirname, join } from 'node:path';
import { JournalReader, stalenessOf } from '../batch/journal.js';
import { checkSameSource, originOf, restoredFrom, storedFrom, type Whereabouts } from '../batch/origin.js';
import { checkFiles, inspect } from '../batch/packages.js';
import { checkIsMaster, decodeManifest, type Manifest } from '../formats/manifest.js';
import { packageName } from '../formats/package.js';
import { sceneName } from '../formats/scene.js';
import { IN_THE_WAY, InputError } from '../io/errors.js';
import { isIntact } from '../io/intact.js';
import { InTheWay } from '../io/ownership.js';
import { safeName } from '../standard/rules.js';
import type { Delivery, Destination, SceneDelivery } from './destination.js';
import { engineDestination } from './engine.js';
import type { ProjectFile } from './files.js';
import { godot } from './godot.js';
import type { Project } from './project.js';
import { findExports, foundScene, StaleScene } from './scenes.js';
import { unity } from './unity.js';
import { WebDestination } from './web/web.js';

const ENGINES = { unity, godot };

export interface ExportOptions {
  readonly target: 'unity' | 'godot' | 'web';
  /** The engine's project, or the folder that a web server serves. It is made where there is none. */
  readonly out: string;
  /** For the web: maps that stay compressed on the GPU, in place of WebP. */
  readonly ktx2?: boolean;
  /** Writes over another source's package, and over edited files. */
  readonly replace?: boolean;
  /** Told of each edited file that is kept, and of each map that the engine cannot place or that is halved. */
  readonly onNotice?: (message: string) => void;
  readonly onResult?: (result: Exported) => void;
}

export interface Exported {
  readonly id: string;
  /** Scenes come after every package. */
  readonly kind?: 'scene';
  /** Only an `exported` package has changed the project. */
  readonly status: 'exported' | 'stale' | 'failed';
  /** Its folder in the project. */
  readonly path?: string;
  /** For the web: the size of its own files, without shared maps. */
  readonly bytes?: number;
  /** For the web: the maps that had to be encoded, since no earlier export had them. */
  readonly encoded?: number;
  readonly error?: string;
  /** `in-the-way`, where it would have replaced someone's work. */
  readonly code?: string;
}

function destinationOf(given: ExportOptions, firstScene?: string): Destination {
  const { target, ktx2, out, replace = false, onNotice = () => {} } = given;
  const options = { folder: out, replace, onKept: onNotice };
  if (target === 'web') return new WebDestination(options, ktx2 ? 'ktx2' : 'webp');
  if (!Object.hasOwn(ENGINES, target)) throw new InputError(`the target must be unity, godot or web, not ${target}`);
  if (ktx2) throw new InputError(`--ktx2 is for --target web; ${target} compresses its maps as it imports them`);
  return engineDestination(options, ENGINES[target], firstScene);
}

const sceneIdOf = (folder: string): string => basename(folder).replace(/^SCN_/, '');

function soundManifest(folder: string): Manifest {
  const manifest = inspect(folder);
  checkIsMaster(manifest);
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

/** `folder` is the package's. Throws an InTheWay before it changes anything. */
function deliver({ project, shared }: Destination, folder: string, delivery: Delivery): void {
  const { manifest, place, files } = delivery;
  const before = exportedBefore(project, `${place}/${packageName(safeName(manifest.id))}.manifest`);
  const isSame = before?.files[0]?.sha256 === manifest.files[0].sha256;
  const ledger = delivery.ledger(isSame);
  const whereabouts = whereaboutsOf(folder, manifest);
  if (before && !project.replace) {
    const old = originOf(before, restoredFrom(project.folder, ledger.origin));
    const next = originOf(manifest, { ...whereabouts, paths: [...whereabouts.paths, folder] });
    checkSameSource(join(project.folder, place), old, next);
  }
  const isOwn = ({ path }: ProjectFile): boolean => path.startsWith(`${place}/`);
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

/** Throws an InTheWay before it changes anything. */
function deliverScene({ project }: Destination, id: string, { files }: SceneDelivery): void {
  const ledger = project.ledger(sceneName(id));
  const changes = project.plan(ledger, files);
  project.checkFits(ledger, changes);
  project.apply(ledger, changes);
  project.sweep(ledger, files);
}

/** With `isWriting`, the project is at fault, and would fail everything else too. */
function failureOf(error: unknown, isWriting: boolean): Pick<Exported, 'status' | 'error' | 'code'> {
  if (error instanceof InTheWay) return { status: 'failed', error: error.message, code: IN_THE_WAY };
  if (isWriting || !(error instanceof InputError)) throw error;
  return { status: error instanceof StaleScene ? 'stale' : 'failed', error: error.message };
}

/** Exports each package and scene that is neither stale nor damaged. */
export async function runExport(paths: readonly string[], options: ExportOptions): Promise<Exported[]> {
  const { out, onResult, onNotice } = options;
  const { packages, scenes } = findExports(paths);
  const destination = destinationOf(options, [...scenes].map(sceneIdOf)[0]);
  /** Folded, since two names that differ by case are one folder on some systems. */
  const [taken, takenByScenes] = [new Map<string, string>(), new Map<string, string>()];

  const exportOne = async (folder: string): Promise<Exported> => {
    let id = basename(folder).replace(/^GEN_/, '');
    const stale = stalenessOf(folder);
    if (stale) return { id, status: 'stale', error: stale };
    let made: Delivery | undefined;
    try {
      const manifest = soundManifest(folder);
      id = manifest.id;
      const earlier = taken.get(id.toLowerCase());
      if (earlier) throw new InputError(`${folder} has the same id as ${earlier}`);
      made = await destination.prepare(folder, manifest);
      deliver(destination, folder, made);
    } catch (error) {
      return { id, ...failureOf(error, made !== undefined) };
    }
    for (const notice of made.notices) onNotice?.(notice);
    taken.set(id.toLowerCase(), folder);
    return { id, status: 'exported', path: join(out, made.place), ...made.figures };
  };

  const exportScene = async (folder: string): Promise<Exported | undefined> => {
    let id = sceneIdOf(folder);
    let made: SceneDelivery | undefined;
    try {
      const scene = foundScene(folder, new Set(taken.values()));
      id = scene.manifest.id;
      const earlier = takenByScenes.get(id.toLowerCase());
      if (earlier) throw new InputError(`${folder} has the same id as ${earlier}`);
      made = await destination.prepareScene?.(scene);
      if (!made) return undefined;
      deliverScene(destination, id, made);
    } catch (error) {
      return { id, kind: 'scene', ...failureOf(error, made !== undefined) };
    }
    for (const notice of made.notices) onNotice?.(notice);
    takenByScenes.set(id.toLowerCase(), folder);
    return { id, kind: 'scene', status: 'exported', path: join(out, made.place), ...made.figures };
  };

  const results: Exported[] = [];
  for (const folder of [...packages, ...scenes]) {
    const result = await (scenes.has(folder) ? exportScene(folder) : exportOne(folder));
    if (!result) continue;
    results.push(result);
    onResult?.(result);
  }
  return results;
}
