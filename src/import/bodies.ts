// What collides of an import, divided by the marker that it moves with.
import { facePlanes } from '../geometry/measure.js';
import { type Mesh, selectTriangles, TAG_PART, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import type { Scratch } from '../kernels/scratch.js';
import type { Marker, Primitive } from '../model/model.js';
import { drawsOf } from '../model/walk.js';
import type { Group } from './groups.js';
import type { Prepared } from './prepare.js';

export interface Body {
  readonly mesh: Mesh;
  readonly carrier?: string;
  /** A bone bends it. */
  readonly isLimb: boolean;
}

/** The rest of the colliders are left for bodies that need several. */
const MOST_BODIES = 32;
/** Of the area. What has less goes with the bone or node above it. */
const LEAST_SHARE = { limb: 0.015, rigid: 0.005 };

export const bends = ({ skin, carrier }: Group): boolean => skin !== undefined && carrier === undefined;

/** The joint with most weight on a triangle. `sums` has a zero for each joint, and is left so. */
function strongestJoint({ indices, joints, weights }: Primitive, triangle: number, sums: Float64Array): number {
  if (!(joints && weights)) return 0;
  const slotOf = (influence: number): number => indices[triangle * 3 + (influence >> 2)] * 4 + (influence & 3);
  let best = joints[slotOf(0)];
  for (let influence = 0; influence < 12; influence++) {
    const joint = joints[slotOf(influence)];
    sums[joint] += weights[slotOf(influence)];
    if (sums[joint] > sums[best]) best = joint;
  }
  for (let influence = 0; influence < 12; influence++) sums[joints[slotOf(influence)]] = 0;
  return best;
}

/** For each triangle, its marker's place from 1, or 0 where it stands still; and for each place, whether it is a limb. */
function carriersOf(mesh: Mesh, { markers, groups, groupOf, trees }: Prepared, scratch: Scratch) {
  const places = new Map<string | undefined, number>(markers.map(({ name }, at) => [name, at + 1]));
  const carriers = scratch.u32(triangleCountOf(mesh));
  const limbs = scratch.u8(markers.length + 1);
  for (let triangle = 0; triangle < carriers.length; triangle++)
    carriers[triangle] = places.get(groups[mesh.tags[triangle * TAG_STRIDE + TAG_PART]].carrier) ?? 0;
  let first = 0;
  for (const { node, primitive } of drawsOf({ node: trees[0] })) {
    const count = primitive.indices.length / 3;
    if (node.skin && bends(groups[groupOf.get(node.name) ?? 0])) {
      const bones = node.skin.joints.map((joint) => places.get(joint) ?? 0);
      const sums = scratch.f64(bones.length);
      for (let triangle = 0; triangle < count; triangle++) {
        carriers[first + triangle] = bones[strongestJoint(primitive, triangle, sums)];
        limbs[carriers[first + triangle]] = 1;
      }
    }
    first += count;
  }
  return { carriers, limbs, parents: [0, ...markers.map(({ parent }: Marker) => places.get(parent) ?? 0)] };
}

/** Smallest first, gives each place that is too small, or one too many, to the nearest above it. Returns their owners. */
function foldSmall(areas: Float64Array, limbs: Uint8Array, parents: readonly number[]): number[] {
  const total = areas.reduce((sum, area) => sum + area, 0);
  let owners = [...areas.keys()];
  for (;;) {
    const held = [...areas.keys()].filter((place) => place > 0 && areas[place] > 0).sort((a, b) => areas[a] - areas[b]);
    const isSmall = (place: number): boolean => areas[place] < total * LEAST_SHARE[limbs[place] ? 'limb' : 'rigid'];
    const place = held.length > MOST_BODIES ? held[0] : held.find(isSmall);
    if (place === undefined) return owners;
    let heir = parents[place];
    while (heir && !areas[heir]) heir = parents[heir];
    // Flesh must not be left standing where the body walks off.
    if (!heir && limbs[place]) heir = held.find((other) => parents[other] === place) ?? -1;
    if (heir >= 0) areas[heir] += areas[place];
    areas[place] = 0;
    owners = owners.map((owner) => (owner === place ? heir : owner));
  }
}

/** Where a skin bends the import, `mesh` must have the corners of its draws, in order. `solid` is 1 for what collides. */
export function findBodies(mesh: Mesh, solid: Uint8Array, imported: Prepared, scratch: Scratch): Body[] {
  const { carriers, limbs, parents } = carriersOf(mesh, imported, scratch);
  const planes = facePlanes(mesh, scratch);
  const areas = scratch.f64(limbs.length);
  for (let triangle = 0; triangle < solid.length; triangle++)
    areas[carriers[triangle]] += solid[triangle] * planes[triangle * 4 + 3];
  const owners = foldSmall(areas, limbs, parents);
  const keep = scratch.u8(solid.length);
  return [...areas.keys()]
    .filter((place) => areas[place] > 0)
    .map((place) => {
      for (let triangle = 0; triangle < keep.length; triangle++)
        keep[triangle] = owners[carriers[triangle]] === place ? solid[triangle] : 0;
      const carrier = place ? imported.markers[place - 1].name : undefined;
      return { mesh: selectTriangles(mesh, keep, scratch), carrier, isLimb: limbs[place] === 1 };
    });
}
