// A few leaves are grown, and copied to every node, so that they share their place on the page. A copy also shares
// its sway, so each leaf belongs to one distance from the anchor.
import { type Kit, mix, type Placement, type Stream, smoothstep, type Vec3, vec } from '../../src/authoring/index.js';
import { BLADE_START, type Blade, type BladeSpec, bladeShape, growBlade } from './blade.js';
import { inMetres, type Organism, type Stance } from './family.js';
import { type Knot, ringsOf, tube } from './tube.js';

export interface Leaf {
  readonly blade: Blade;
  /** Stalk, bladder and the neck that swallows the blade's root. Empty where the blade starts in the stipe. */
  readonly float: readonly Knot[];
}

/** A share of the float's length, and of its radius: a pear that is fullest toward the blade. */
const FLOAT_PROFILE = [
  [0, 0.36],
  [0.34, 0.38],
  [0.56, 0.84],
  [0.72, 1],
  [0.87, 0.8],
  [0.98, 0.34],
  [1.4, 0],
];
const FLOAT_LENGTH = 5.4;

/** `bladder` is its float's radius, or 0. */
export function growLeaf(spec: BladeSpec, bladder: number, stream: Stream): Leaf {
  const bulb = FLOAT_LENGTH * bladder;
  const float = (bladder ? FLOAT_PROFILE : []).map(([share, width]): Knot => {
    const swell = smoothstep(0.1, 0.7, share);
    return {
      position: vec.scale(BLADE_START, share * bulb),
      radius: width * bladder,
      reach: spec.reach + share * bulb,
      growth: mix(0.35, 0.8, swell),
      life: 1,
      glow: swell,
    };
  });
  const blade = growBlade(vec.scale(BLADE_START, 0.9 * bulb), { ...spec, reach: spec.reach + 0.9 * bulb }, stream);
  return { float, blade };
}

/** Where a copy of a leaf grows, and the way that it streams. */
export interface Node extends Placement {
  readonly leaf: number;
  readonly normal: Vec3;
}

/** The maps are baked from one copy alone: another that crossed it would leave its print on them all. */
export const copiesOf = (kit: Kit, nodes: readonly Node[], leaf: number, size: number): Placement[] =>
  nodes
    .filter((node) => node.leaf === leaf)
    .slice(0, kit.tier === 'source' ? 1 : undefined)
    .map((node) => ({ ...node, position: vec.scale(node.position, size) }));

/** `floatSides` is for LOD0. */
export function addLeaves(
  kit: Kit,
  plan: Organism & Stance,
  leaves: readonly Leaf[],
  nodes: readonly Node[],
  floatSides: number,
): void {
  leaves.forEach(({ blade, float }, at) => {
    // With no float, the blade reaches back to the stipe.
    const stations = kit.isFar ? blade.stations.with(0, { ...blade.stations[0], position: [0, 0, 0] }) : blade.stations;
    const shapes = [bladeShape(kit, plan, { ...blade, stations })];
    if (float.length && !kit.isFar) {
      const knots = kit.isNear ? float : [{ ...float[0], radius: 0 }, float[3], float[6]];
      const sides = kit.byTier(0, 4, floatSides, 12);
      shapes.push(tube(kit, plan, ringsOf(knots), { sides, caps: kit.isNear ? 'start' : undefined }).surface('stem'));
    }
    kit.part(`leaf_${at + 1}`, inMetres(kit.group(...shapes), plan), { copies: copiesOf(kit, nodes, at, plan.size) });
  });
}
