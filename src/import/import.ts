import { extname } from 'node:path';
import { loadLibraries } from '../geometry/libraries.js';
import { collapseOnUvs } from '../geometry/reduce/on-uvs.js';
import { InputError, messageOf } from '../io/errors.js';
import type { HashedFile } from '../io/hashes.js';
import type { PartNode, Primitive, Vec3 } from '../model/model.js';
import { withFlatNormals } from '../model/vertices.js';
import { drawsOf, mapPrimitives, nodesUnder, triangleCountOfLevel } from '../model/walk.js';
import { type Arranged, arrange } from './arrange.js';
import { type ReadOptions, SourceFiles } from './files.js';
import { READERS } from './formats.js';
import { withSmoothNormals, withVertexNormals } from './normals.js';
import { place } from './place.js';
import type { Placement } from './placement.js';
import type { Source } from './source.js';

export interface ImportOptions extends Placement, ReadOptions {
  /** For a source with no normals that will be conformed: edges that turn by less are smooth. */
  readonly smoothDegrees?: number;
}

export interface ImportedMesh extends Arranged, Pick<Source, 'variants' | 'copyright' | 'welded'> {
  /** Somebody has made its materials, or given it a skin, morph targets or clips. It then has normals too. */
  readonly isAuthored: boolean;
  /** Where the package's origin lies in the file's space. */
  readonly origin: Vec3;
  readonly warnings: string[];
  /** What the file holds and a package cannot. */
  readonly leftOut: string[];
  /** The textures that it names, and that are not there. */
  readonly missing: string[];
  /** Every file that was read or looked for. */
  readonly files: HashedFile[];
  readonly sourceTriangles: number;
}

/** The most triangles of an authored source that are drawn and baked from. */
const DENSE_TRIANGLES = 300_000;

/** Reads a mesh file, outside the arena. Throws an InputError that names the file and the cause. */
export async function importMesh(path: string, options: ImportOptions = {}): Promise<ImportedMesh> {
  await loadLibraries();
  const files = new SourceFiles(path, options);
  return blaming(path, async () => finish(await readSource(path, files), options, files));
}

/** Any fault in `work` is one of this file. */
export async function blaming<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** The files that an import reads or looks for. Of a mesh that cannot be read, those met before the fault. */
export async function meshFiles(path: string): Promise<HashedFile[]> {
  await loadLibraries();
  const files = new SourceFiles(path, { repainted: true });
  await readSource(path, files).catch(() => undefined);
  return [...files.paths.values()];
}

async function readSource(path: string, files: SourceFiles): Promise<Source> {
  const loadReader = READERS[extname(path).toLowerCase()];
  if (!loadReader) throw new Error(`a mesh must be one of ${Object.keys(READERS).join(', ')}`);
  const bytes = files.read(path);
  if (!bytes) throw new Error('there is no such file');
  if (bytes.length === 0) throw new Error('the file is empty');
  if (Buffer.from(bytes.subarray(0, 64)).includes('git-lfs'))
    throw new Error('it is a Git LFS pointer; run git lfs pull');
  return (await loadReader())(bytes, files);
}

/** With normals, and no more triangles than can be drawn. */
function drawable(tree: PartNode, smoothDegrees?: number): PartNode {
  const withNormals = (primitive: Primitive): Primitive =>
    smoothDegrees === undefined ? withFlatNormals(primitive) : withSmoothNormals(primitive, smoothDegrees);
  const shaded = (): PartNode =>
    mapPrimitives(tree, (primitive) => (primitive.normals.length ? primitive : withNormals(primitive)));
  if (triangleCountOfLevel({ node: tree }) <= DENSE_TRIANGLES) return shaded();
  const options = { budget: DENSE_TRIANGLES, vertices: 'kept', normalWeight: 0.1 } as const;
  const reduced = (dense: PartNode): PartNode =>
    collapseOnUvs(dense, options) ?? collapseOnUvs(dense, { ...options, crossSeams: true }) ?? dense;
  if (drawsOf({ node: tree }).some(({ primitive }) => primitive.normals.length)) return reduced(shaded());
  // Hard edges would multiply its vertices and hold them in place, so they come last.
  return mapPrimitives(reduced(mapPrimitives(tree, withVertexNormals)), withNormals);
}

function finish(read: Source, options: ImportOptions, files: SourceFiles): ImportedMesh {
  const { source, origin } = place(read, options, files.warnings);
  const arranged = arrange(source, files.warnings);
  const [finest, ...coarser] = arranged.trees;
  const moves = nodesUnder(finest).some(({ skin, primitives }) => skin || primitives[0]?.targets);
  const isAuthored = source.hasMaterials || moves || arranged.clips !== undefined;
  const degrees = options.smoothDegrees ?? source.smoothDegrees;
  return {
    ...arranged,
    ...(isAuthored && {
      trees: [drawable(finest, degrees), ...coarser.map((tree) => tree && drawable(tree, degrees))],
    }),
    isAuthored,
    origin,
    variants: source.variants,
    copyright: source.copyright,
    welded: source.welded,
    warnings: [...files.warnings],
    leftOut: [...files.leftOut],
    missing: [...files.missing],
    files: [...files.paths.values()],
    sourceTriangles: triangleCountOfLevel({ node: finest }),
  };
}
