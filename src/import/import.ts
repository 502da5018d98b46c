import { extname } from 'node:path';
import { loadLibraries } from '../geometry/libraries.js';
import { boundsOf } from '../geometry/measure.js';
import { type Mesh, TAG_PATCH, TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { InputError, messageOf } from '../io/errors.js';
import type { HashedFile } from '../io/hashes.js';
import type { ColliderShape, Marker, Pose, PosedShape, Vec3 } from '../model/model.js';
import type { SourceMaterial } from '../texture/source-material.js';
import { type CountRepair, clean, dropJunk, scaleMesh } from './clean.js';
import { SourceFiles } from './files.js';
import { READERS } from './formats.js';
import type { Source } from './source.js';

export interface ImportOptions {
  /** The longest side, in metres. Left out, the file's lengths are metres. */
  readonly size?: number;
  readonly maxSlots: number;
  /** A folder outside which nothing is read. */
  readonly root?: string;
  /** A built-in surface will replace its look, so a texture that cannot be read is only a warning. */
  readonly repainted?: boolean;
}

export interface ImportedMesh {
  /**
   * One part, with TAG_PATCH an index into `materials`. It has the channels `sourceU` and `sourceV` if a material has
   * a map, and linear `red`, `green` and `blue` if the file has vertex colours.
   */
  readonly mesh: Mesh;
  readonly materials: SourceMaterial[];
  readonly slotNames: string[];
  /** A back face could show. */
  readonly twoSided: boolean;
  readonly markers: Marker[];
  /** The meshes of `COL_` nodes, in the asset's space. */
  readonly colliderMeshes: Mesh[];
  readonly colliders: PosedShape[];
  /** How often each repair was made, for those that were. */
  readonly repairs: Record<string, number>;
  readonly warnings: string[];
  /** Every file that was read or looked for. */
  readonly files: HashedFile[];
  readonly sourceTriangles: number;
}

/** Metres. Anything longer was probably drawn in other units. */
const SUSPECT_LENGTH = 100;
/** In the mesh's own lengths. Further out, 32-bit positions are coarser than a ten-thousandth of it. */
const SUSPECT_DISTANCE = 1000;

/** Reads and repairs a mesh file, outside the arena. Throws an InputError that names the file and the cause. */
export async function importMesh(path: string, options: ImportOptions): Promise<ImportedMesh> {
  await loadLibraries();
  const files = new SourceFiles(path, options.root, !options.repainted);
  try {
    return finish(await readSource(path, files), options, files);
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** The files that an import reads or looks for. Of a mesh that cannot be read, those met before the fault. */
export async function meshFiles(path: string): Promise<HashedFile[]> {
  await loadLibraries();
  const files = new SourceFiles(path);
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
  const source = await (await loadReader())(bytes, files);
  if (triangleCountOf(source.mesh) === 0) throw new Error('it holds no mesh: there is no triangle in it to draw');
  return source;
}

function finish(source: Source, { size, maxSlots }: ImportOptions, files: SourceFiles): ImportedMesh {
  const { materials, markers = [], colliders = [], colliderMeshes = [] } = source;
  const repairs: Record<string, number> = {};
  const count: CountRepair = (name, times) => {
    if (times > 0) repairs[name] = (repairs[name] ?? 0) + times;
  };
  const { mesh, scale, twoSided } = clean(source.mesh, size, count);
  const slotNames = assignSlots(mesh, materials, maxSlots, count);
  warnOfPlacement(mesh, size, files.warnings);
  return {
    mesh,
    materials,
    slotNames,
    twoSided,
    markers: markers.map((marker) => scalePose(marker, scale)),
    colliderMeshes: colliderMeshes.filter(triangleCountOf).map((hull) =>
      scaleMesh(
        dropJunk(hull, () => {}),
        scale,
      ),
    ),
    colliders: colliders.map((collider) => ({
      ...scalePose(collider, scale),
      shape: scaleShape(collider.shape, scale),
    })),
    repairs,
    warnings: [...files.warnings],
    files: [...files.paths.values()],
    sourceTriangles: triangleCountOf(source.mesh),
  };
}

function warnOfPlacement(mesh: Mesh, size: number | undefined, warnings: Set<string>): void {
  const { min, longestSide } = boundsOf(mesh.positions);
  if (size === undefined && longestSide > SUSPECT_LENGTH) {
    warnings.add(`it is ${Math.round(longestSide)} m long; if it was drawn in millimetres, give its size with --size`);
  }
  const lengthsAway = Math.round(Math.max(...min.map(Math.abs)) / longestSide);
  if (lengthsAway > SUSPECT_DISTANCE) {
    warnings.add(`it lies ${lengthsAway} times its own length from its origin, which costs precision; move it nearer`);
  }
}

/** Gives a slot to each material that is still in use, in the file's order. Those past the last slot share it. */
function assignSlots({ tags }: Mesh, materials: SourceMaterial[], maxSlots: number, count: CountRepair): string[] {
  const isUsed = new Uint8Array(materials.length);
  for (let at = TAG_PATCH; at < tags.length; at += TAG_STRIDE) isUsed[tags[at]] = 1;
  const names: string[] = [];
  const materialToSlot = materials.map(({ name }, at) => (isUsed[at] ? Math.min(names.push(name), maxSlots) - 1 : 0));
  for (let at = 0; at < tags.length; at += TAG_STRIDE) tags[at + TAG_SLOT] = materialToSlot[tags[at + TAG_PATCH]];
  count('merged-materials', names.length - maxSlots);
  return names.slice(0, maxSlots);
}

const scaleVector = ([x, y, z]: Vec3, scale: number): Vec3 => [x * scale, y * scale, z * scale];

const scalePose = <Item extends Pose>(item: Item, scale: number): Item => ({
  ...item,
  translation: scaleVector(item.translation, scale),
});

function scaleShape(shape: ColliderShape, scale: number): ColliderShape {
  switch (shape.type) {
    case 'box':
      return { ...shape, size: scaleVector(shape.size, scale) };
    case 'sphere':
      return { ...shape, radius: shape.radius * scale };
    case 'capsule':
      return { ...shape, radius: shape.radius * scale, height: shape.height * scale };
    case 'convex':
      return scaleMesh(shape, scale);
  }
}
