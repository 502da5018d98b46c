import type { Recipe } from '../../systems/state/recipe.js';
import type { Arena } from '../ecs/arena.js';
import { COLLIDER_SHAPES, ENTITY_KINDS, type EntityKind, SOURCE } from '../ecs/components.js';
import { DUMP_FORMAT, type Dump, encodeDump } from '../formats/dump.js';
import { triangleCountOf } from '../geometry/mesh.js';
import { type HashedFile, hashSharedFile } from '../io/hashes.js';
import { ENGINE_VERSION } from '../io/version.js';
import { saveDump } from './dump-file.js';
import { engineHash } from './engine-hash.js';
import { sourceFiles } from './sources.js';
import type { Failure } from './task.js';

/** A larger mesh is left out, so that a dump stays quick to write and to send. */
const MAX_TRIANGLES = 500_000;

type Entities = (kind: EntityKind) => number[];

function levelOf({ columns, store }: Arena, ofKind: Entities, level: number, mesh: number): Dump['levels'][number] {
  const { Entity, Drawn, Smoothed, Unwrapped, Packed, Masked } = columns;
  const stream = (column: Float64Array, type: 'f32' | 'u32' | 'u8' = 'f32'): number[] =>
    mesh < 0 ? [] : Array.from(store[type](column[level]));
  const drawn = ofKind('drawn').filter((entity) => Entity.parent[entity] === level);
  const matrices = new Map(drawn.map((entity) => [Drawn.part[entity], Drawn.matrices[entity]]));
  return {
    index: columns.Level.index[level],
    mesh,
    copies: ofKind('part').map((part) => ({ matrices: Array.from(store.f32(matrices.get(part) ?? 0)) })),
    normals: stream(Smoothed.normals),
    chartUvs: stream(Unwrapped.uvs),
    islands: stream(Unwrapped.islands, 'u32'),
    atlasUvs: stream(Packed.uvs),
    tilingUvs: stream(Packed.tiling),
    tangents: stream(Packed.tangents),
    masks: stream(Masked.masks, 'u8'),
    pageSize: Packed.pageSize[level],
    texelsPerMetre: Packed.texelsPerMetre[level],
  };
}

function colliderOf({ columns: { Collider, Pose }, store }: Arena, collider: number): Dump['colliders'][number] {
  const hull = Collider.hull[collider] ? store.mesh(Collider.hull[collider]) : undefined;
  return {
    shape: COLLIDER_SHAPES[Collider.shape[collider]],
    trigger: Collider.trigger[collider] === 1,
    pose: Object.values(Pose).map((column) => column[collider]),
    size: [Collider.a, Collider.b, Collider.c].map((column) => column[collider]),
    hullPositions: Array.from(hull?.positions ?? []),
    hullIndices: Array.from(hull?.indices ?? []),
  };
}

/** Collects each mesh once. `keep` gives a handle's place in `meshes`, or -1. */
function meshKeeper({ store }: Arena): { meshes: Dump['meshes']; keep(handle: number): number } {
  const meshes: Dump['meshes'] = [];
  const handles: number[] = [];
  const keep = (handle: number): number => {
    if (!handle || handles.includes(handle)) return handles.indexOf(handle);
    const mesh = store.mesh(handle);
    if (triangleCountOf(mesh) > MAX_TRIANGLES) return -1;
    meshes.push({
      positions: Array.from(mesh.positions),
      indices: Array.from(mesh.indices),
      tags: Array.from(mesh.tags),
      channels: Array.from(mesh.channels),
      layout: [...mesh.layout],
    });
    return handles.push(handle) - 1;
  };
  return { meshes, keep };
}

/** Reads only the arena, so it works when the worker has hung or died. */
export function dumpOf(arena: Arena, recipe: Recipe, { code, message }: Failure): Dump {
  const { columns, store, ring, cursor } = arena;
  const written = arena.notes.read();
  // A bake that fails as its code loads leaves the asset before it in the arena.
  const began = written.recipe === JSON.stringify(recipe);
  const { started = Date.now(), sources = [], design, gates = [], stack = '' } = began ? written : {};
  const entities = Array.from({ length: began ? arena.lastEntity : 0 }, (_, index) => index + 1);
  const ofKind: Entities = (kind) => entities.filter((entity) => ENTITY_KINDS[columns.Entity.kind[entity]] === kind);
  const inHand = ofKind('level').includes(cursor.entity) ? columns.Level.index[cursor.entity] : -1;
  const { meshes, keep } = meshKeeper(arena);
  const meshAt = (level: number, handle: number): number => (level === SOURCE && inHand !== SOURCE ? -1 : keep(handle));
  const steps = ring.steps();
  const firstStep = began ? Math.max(0, steps.length - (ring.count - cursor.firstStep)) : steps.length;
  return {
    formatVersion: DUMP_FORMAT.version,
    id: recipe.id,
    engineVersion: ENGINE_VERSION,
    engineHash: engineHash(),
    recipe: JSON.stringify(recipe),
    sources: [...sources],
    code,
    message,
    stack,
    gates: gates.map((gate) => ({ ...gate, figure: Number(gate.figure) })),
    stage: (began && cursor.stage) || '',
    level: inHand,
    ms: Math.max(0, Date.now() - started),
    steps: steps.map((step, at) => ({ ...step, mesh: at < firstStep ? -1 : meshAt(step.level, step.mesh) })),
    firstStep,
    assetClass: design?.assetClass ?? '',
    surface: design?.surface ?? '',
    slots: design?.slots ?? [],
    partNames: ofKind('part').map((part) => store.text(columns.Entity.name[part])),
    levels: ofKind('level')
      .filter((level) => !columns.Level.rejected[level])
      .map((level) => levelOf(arena, ofKind, level, meshAt(columns.Level.index[level], columns.Geometry.mesh[level]))),
    meshes,
    colliders: ofKind('collider').map((collider) => colliderOf(arena, collider)),
  };
}

/** For a bake that stopped before it had noted its files. A mesh is not opened, since that may be what hung. */
async function sourcesNow(recipe: Recipe): Promise<Dump['sources']> {
  return recipe.source.kind === 'mesh' ? [hashSharedFile(recipe.source.path)] : sourceFiles(recipe);
}

/** Returns the dump's path. */
export async function writeDump(
  out: string,
  arena: Arena,
  recipe: Recipe,
  failure: Failure,
  read: readonly HashedFile[] = [],
): Promise<string> {
  const dump = dumpOf(arena, recipe, failure);
  const sources = [read, dump.sources].find((files) => files.length) ?? (await sourcesNow(recipe));
  return saveDump(out, recipe.id, encodeDump({ ...dump, sources: [...sources] }));
}
