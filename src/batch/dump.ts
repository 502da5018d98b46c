import { join } from 'node:path';
import type { Arena } from '../ecs/arena.js';
import { ENTITY_KINDS } from '../ecs/components.js';
import { DUMP_FORMAT, type Dump, encodeDump } from '../formats/dump.js';
import { writeWhole } from '../formats/package.js';
import type { Recipe } from '../standard/recipe.js';
import { ENGINE_VERSION } from '../standard/version.js';
import type { Failure } from './task.js';

/** Reads only the arena, so it works when the worker has hung or died. */
export function dumpOf(arena: Arena, recipe: Recipe, { code, message }: Failure): Dump {
  const { columns, store, ring, cursor } = arena;
  const entities = Array.from({ length: arena.lastEntity }, (_, index) => index + 1);
  const ofKind = (kind: string): number[] =>
    entities.filter((entity) => ENTITY_KINDS[columns.Entity.kind[entity]] === kind);
  const levels = ofKind('level');
  const level = levels.includes(cursor.entity)
    ? cursor.entity
    : (levels.find((entity) => columns.Level.index[entity] === 0) ?? 0);
  const geometry = (handle: number): Dump['before'] => {
    const { positions = [], indices = [], tags = [] } = handle ? store.mesh(handle) : {};
    return { positions: Array.from(positions), indices: Array.from(indices), tags: Array.from(tags) };
  };
  const steps = ring.steps();
  return {
    formatVersion: DUMP_FORMAT.version,
    id: recipe.id,
    engineVersion: ENGINE_VERSION,
    recipe: JSON.stringify(recipe),
    code,
    message,
    stage: cursor.stage ?? '',
    level: level === cursor.entity ? columns.Level.index[level] : -1,
    steps,
    firstStep: Math.max(0, steps.length - (ring.count - cursor.firstStep)),
    partNames: ofKind('part').map((part) => store.text(columns.Entity.name[part])),
    before: geometry(columns.Geometry.previous[level]),
    after: geometry(columns.Geometry.mesh[level]),
  };
}

/** Returns the dump's path. */
export async function writeDump(out: string, arena: Arena, recipe: Recipe, failure: Failure): Promise<string> {
  const path = join(out, 'dumps', `Dump_${recipe.id}.bin`);
  writeWhole(out, path, encodeDump(dumpOf(arena, recipe, failure)));
  return path;
}
