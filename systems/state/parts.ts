// Running an archetype's emit, and keeping its parts as entities.
import type { Archetype } from '../../src/authoring/archetype.js';
import { type EmittedPart, Kit } from '../../src/authoring/kit.js';
import { joinMeshes } from '../../src/geometry/emit/combine.js';
import { BASE_LAYOUT } from '../../src/geometry/emit/vertex.js';
import { type Mesh, TAG_PART, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { weightChannel } from '../../src/geometry/weights.js';
import { BakeError } from '../../src/io/errors.js';
import { type Bake, designOf } from './bake.js';
import { jointOf } from './bones.js';
import { storeMesh } from './levels.js';
import { findMarker } from './nodes.js';

/** The marker of one of the plan's pivots, or 0 for none. `user` names what turns on it. */
export function pivotMarker(bake: Bake, pivot: string | undefined, user: string): number {
  const marker = pivot === undefined ? 0 : findMarker(bake, 'pivot', pivot);
  if (marker === undefined)
    throw new BakeError('unknown-pivot', `${user} turns on "${pivot}", which is not in the plan's pivots`);
  return marker;
}

/** Parts belong to the asset, so that one has the same index at every level. */
export function partEntity(bake: Bake, name: string, options: EmittedPart['options'] = {}): number {
  const { parent, pivot } = options;
  const known = bake.world.query(['Part']).find((part) => bake.world.nameOf(part) === name);
  if (known) return known;
  const marker = pivotMarker(bake, pivot, `part "${name}"`);
  const index = bake.world.query(['Part']).length;
  const above = parent === undefined ? bake.asset : partEntity(bake, parent);
  const part = bake.world.spawn('part', above, name);
  bake.world.set(part, 'Part', { index, pivot: marker, joint: jointOf(bake, name, options, above) });
  return part;
}

/** The pivot's marker that a part moves with, its own or an ancestor's; 0 if it stands still. */
export function carrierOf(bake: Bake, part: number): number {
  if (part === bake.asset) return 0;
  return bake.world.get(part, 'Part').pivot || carrierOf(bake, bake.world.get(part, 'Entity').parent);
}

export interface Emitted {
  readonly mesh: Mesh;
  /** Each part's entity, with what the kit made of it. */
  readonly parts: readonly (readonly [number, EmittedPart])[];
}

function kitFor(bake: Bake, detail: number, parts: EmittedPart[]): Kit {
  const weights = Object.entries(designOf(bake).plan.bones ?? {}).flatMap(([bone, { soft }]) =>
    soft ? weightChannel(bone) : [],
  );
  const layout = [...BASE_LAYOUT, ...(bake.archetype?.channels ?? []), ...weights];
  return new Kit(detail, designOf(bake).slotNames, { layout, scratch: bake.scratch }, parts);
}

/** The archetype's own HLOD, if it has one. */
export const emitHlod = (bake: Bake): Mesh | undefined =>
  bake.archetype?.hlod?.(designOf(bake).plan, kitFor(bake, 0, [])).mesh;

export function emitParts(bake: Bake, archetype: Archetype, detail: number): Emitted {
  const emitted: EmittedPart[] = [];
  archetype.emit(designOf(bake).plan, kitFor(bake, detail, emitted));
  if (!emitted.length)
    throw new BakeError('empty', `${archetype.name} added no part at detail ${detail}; give a shape to kit.part`);
  const parts = emitted.map((part) => [partEntity(bake, part.name, part.options), part] as const);
  const mesh = joinMeshes(
    emitted.map((part) => part.mesh),
    bake.scratch,
  );
  let at = TAG_PART;
  for (const [entity, part] of parts) {
    const { index } = bake.world.get(entity, 'Part');
    for (const end = at + part.mesh.tags.length; at < end; at += TAG_STRIDE) mesh.tags[at] = index;
  }
  return { mesh, parts };
}

export const packMatrices = ({ matrices }: EmittedPart): Float32Array =>
  Float32Array.from(matrices.flatMap((matrix) => Array.from(matrix)));

export function storeParts(bake: Bake, level: number, { mesh, parts }: Emitted): void {
  const { world, store } = bake;
  storeMesh(bake, level, mesh);
  for (const [part, emitted] of parts) {
    const matrices = store.put(packMatrices(emitted));
    world.set(world.spawn('drawn', level), 'Drawn', {
      part,
      matrices,
      sharesMesh: Number(emitted.options.shareMesh ?? false),
    });
  }
}
