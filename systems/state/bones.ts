// A plan's bones, as markers.
import type { Plan } from '../../src/authoring/archetype.js';
import type { PartOptions } from '../../src/authoring/kit.js';
import { BakeError } from '../../src/io/errors.js';
import { NO_ROTATION } from '../../src/model/model.js';
import { markerName, safeName } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';
import { addMarker, findMarker } from './nodes.js';

/** A joint's number is one byte. */
const MOST_JOINTS = 256;

/** The marker of one of the plan's bones, or 0 for none. `user` names what it carries. */
export function boneMarker(bake: Bake, bone: string | undefined, user: string): number {
  const marker = bone === undefined ? 0 : findMarker(bake, 'bone', bone);
  if (marker === undefined)
    throw new BakeError('unknown-bone', `${user} is carried by "${bone}", which is not an earlier bone of the plan`);
  return marker;
}

export function addBones(bake: Bake, bones: NonNullable<Plan['bones']>): void {
  const refusal = (problem: string): BakeError => new BakeError('bad-skeleton', problem);
  const entries = Object.entries(bones);
  if (!entries.length || entries.length > MOST_JOINTS) throw refusal(`a skeleton needs from 1 to ${MOST_JOINTS} bones`);
  for (const [index, [name, { position, parent }]] of entries.entries()) {
    if (index > 0 && parent === undefined) throw refusal(`bone "${name}" needs a parent: only the first has none`);
    if (findMarker(bake, 'bone', name)) throw refusal(`two bones would both be named ${markerName('bone', name)}`);
    const marker = {
      name: markerName('bone', name),
      role: 'bone',
      translation: position,
      rotation: NO_ROTATION,
    } as const;
    addMarker(bake, marker, boneMarker(bake, parent, `bone "${name}"`));
  }
}

/** The place in the skeleton of the bone that carries a part: its own, its parent's, or the first. */
export function jointOf(bake: Bake, name: string, { bone, pivot, shareMesh }: PartOptions, parent: number): number {
  const { bones } = designOf(bake).plan;
  if (bones && (pivot !== undefined || shareMesh))
    throw new BakeError('bad-skeleton', `part "${name}" is skinned, so it can have no pivot and share no mesh`);
  if (bone === undefined) return parent === bake.asset ? 0 : bake.world.get(parent, 'Part').joint;
  boneMarker(bake, bone, `part "${name}"`);
  return Object.keys(bones ?? {})
    .map(safeName)
    .indexOf(safeName(bone));
}
