// What a lower level is made from, where it is made again and painted: an import's source, or an archetype's LOD0.

import { Local } from '../../src/ecs/world.js';
import { expandCopies } from '../../src/geometry/copies.js';
import type { Mesh } from '../../src/geometry/mesh.js';
import { HLOD } from '../../src/model/kinds.js';
import { type Bake, designOf } from './bake.js';
import { copiesOf, levelAt, rawMeshOf } from './levels.js';
import { carrierOf } from './parts.js';

export interface Original {
  /** Drawn once, with no bevel. */
  mesh(): Mesh;
  /** Parts with one number move together. */
  readonly groupOfPart: readonly number[];
  isGlass(slot: number): boolean;
  /** Whether a slot is of thin sheets, which cards show better than fewer triangles do. */
  isLeaf(slot: number): boolean;
}

const Whole = new Local<Mesh>('whole mesh');

export function originalOf(bake: Bake, index: number): Original {
  const { imported, finish } = designOf(bake);
  if (imported) {
    const { repaired, slots, groups, hasLook } = imported;
    return {
      mesh: () => repaired().mesh,
      groupOfPart: [...groups.keys()],
      isGlass: (slot) => hasLook && Boolean(slots[slot].factors.transmission),
      isLeaf: (slot) => hasLook && Boolean(slots[slot].factors.alphaCutoff || slots[slot].factors.blended),
    };
  }
  const lod0 = levelAt(bake, 0);
  const { world, store, scratch } = bake;
  const whole = (): Mesh => {
    const expanded = (): Mesh => expandCopies(rawMeshOf(bake, lod0), copiesOf(bake, lod0), scratch);
    if (!world.holds(lod0, Whole)) world.attach(lod0, Whole, store.mesh(store.putMesh(expanded())));
    return world.read(lod0, Whole);
  };
  const surfaces = 'surfaces' in finish ? finish.surfaces : [];
  return {
    mesh: whole,
    groupOfPart: world.query(['Part']).map((part) => (index === HLOD ? 0 : carrierOf(bake, part))),
    isGlass: (slot) => Boolean(surfaces[slot].transmission),
    isLeaf: (slot) => Boolean(surfaces[slot].twoSided),
  };
}
