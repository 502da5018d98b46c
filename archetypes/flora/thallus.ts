// One kelp plant: a holdfast, stipes that rise from it, and a leaf at each node. All lean with one current.
import {
  type Kit,
  mix,
  power,
  type Shape,
  type Stream,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import type { DistanceField } from './crawl.js';
import { DOWNSTREAM, type Life, type Organism } from './family.js';
import { coneShape, growHoldfast, type Holdfast, hapteraShapes } from './holdfast.js';
import { growLeaf, type Leaf, type Node } from './leaves.js';
import { dome, type Knot, ringsOf, simplifyPath, tube } from './tube.js';

export interface PlantSpec {
  readonly host: DistanceField;
  readonly foot: Vec3;
  /** For each stipe, the lowest and the highest of `RUNGS` that bear a leaf. */
  readonly fronds: readonly (readonly [lowest: number, highest: number])[];
  /** Haptera in each whorl, before they fork. */
  readonly haptera: number;
  /** Scales every thickness. */
  readonly girth: number;
  /** Small, floatless blades above the holdfast. */
  readonly tuft: number;
}

export interface Thallus {
  readonly holdfast: Holdfast;
  readonly stipes: readonly (readonly Knot[])[];
  readonly nodes: readonly Node[];
}

/** Along any stipe: how far from the anchor each leaf grows, its length, and how young it is. The first is the tuft's. */
const RUNGS = [
  [0.02, 0.24, 0.45],
  [0.14, 0.39, 0.1],
  [0.26, 0.48, 0],
  [0.38, 0.51, 0.15],
  [0.49, 0.5, 0.3],
  [0.59, 0.46, 0.55],
  [0.68, 0.41, 0.8],
  [0.75, 0.33, 1],
] as const;
const STRIDE = 0.01;

/** The leaves that every plant of a stand bears, one for each rung. `spans` is along the longest. */
export function growLeaves({ damage }: Life, spans: number, scale: number, stream: Stream): Leaf[] {
  const breadth = stream.between(0.064, 0.072);
  return RUNGS.map(([reach, usual, youth], rung) => {
    const length = usual * scale * stream.between(0.92, 1.08);
    const spec = {
      length,
      halfWidth: length * breadth * (rung ? stream.between(0.9, 1.1) : 1.3),
      reach,
      youth,
      damage,
    };
    const bladder = rung && 0.0125 * scale * mix(1.05, 0.8, youth * youth);
    return growLeaf({ ...spec, spans: Math.round((spans * usual) / 0.51) }, bladder, stream);
  });
}

export function growThallus(plant: PlantSpec, { current }: Life, stream: Stream): Thallus {
  const { host, foot, girth, haptera } = plant;
  const cone = { foot, height: 0.042 * girth, spread: 0.03 * girth, neck: 0.009 * girth };
  const whorls = [
    { count: haptera - 1, rise: 0.55, length: 0.08 * girth, forks: 1, radius: 0.0078 * girth },
    { count: haptera, rise: 0.92, length: 0.095 * girth, forks: 1, radius: 0.0082 * girth },
  ];
  const [start, splay, snake] = [stream.between(0, TAU), stream.between(0.3, 0.5), stream.between(0.36, 0.5)];
  // Slack water lets a blade float up; a current draws it out level.
  const lift = mix(1.1, 0.05, current) + stream.between(-0.15, 0.15);
  const nodes: Node[] = [];
  const bear = (leaf: number, stipe: readonly Knot[], side: number, rise: number): void => {
    const { position } = stipe[Math.round(RUNGS[leaf][0] / STRIDE)];
    const normal = vec.unit([1, lift + rise + stream.between(-0.3, 0.3), side * stream.between(0.05, 0.7)]);
    nodes.push({ leaf, position, normal, turn: side * stream.between(10, 70), scale: stream.between(0.9, 1.1) });
  };
  const stipes = plant.fronds.map(([lowest, highest], frond) => {
    const [bearing, phase] = [start + (TAU * frond) / plant.fronds.length, stream.between(0, TAU)];
    let position = vec.add(foot, vec.polar(bearing, 0.003 * girth, 0.8 * cone.height));
    const stipe = times(Math.round(RUNGS[highest][0] / STRIDE) + 1, (step): Knot => {
      const reach = step * STRIDE;
      const radius = 0.0072 * girth * mix(1, 0.5, power(reach / 0.8, 0.6));
      const knot = { position, radius, reach, growth: 0.3 + 0.4 * reach, life: 1, glow: 0 };
      const lean =
        mix(0.4, 2.2, current) * reach * reach + snake * Math.sin(phase + 11 * reach) * smoothstep(0, 0.12, reach);
      const way = vec.along(vec.polar(bearing, splay * (1 - 1.2 * reach), 1), DOWNSTREAM, lean - 0.12);
      position = vec.along(position, vec.unit(vec.along(way, vec.FRONT, 0.26 * Math.cos(phase + 12 * reach))), STRIDE);
      return knot;
    });
    for (let leaf = lowest; leaf <= highest; leaf++)
      bear(leaf, stipe, (leaf + frond) % 2 ? 1 : -1, leaf === highest ? 0.5 : 0.5 * RUNGS[leaf][0] - 0.3);
    return stipe;
  });
  for (let leaf = 0; leaf < plant.tuft; leaf++)
    bear(0, stipes[leaf % stipes.length], leaf % 2 ? 2.2 : -2.2, 0.6 * leaf - 0.5);
  return { holdfast: growHoldfast(host, cone, whorls, stream), stipes, nodes };
}

/** Holdfast and stipes. `grip` is the triangles that its haptera may have at the best quality. */
export function stemShapes(kit: Kit, organism: Organism, { holdfast, stipes }: Thallus, grip: number): Shape[] {
  const near = { sides: 4, triangles: kit.count(0.6 * grip, grip) };
  const build = kit.byTier(undefined, { sides: 3, triangles: grip / 4 }, near, { sides: 8, triangles: 5 * grip });
  return [
    coneShape(kit, organism, holdfast),
    ...(build ? hapteraShapes(kit, organism, holdfast.haptera, build) : []),
    ...stipes.map((stipe) => {
      const spans = Math.ceil((kit.byTier(4, 8, kit.count(9, 20), 30) * stipe.length) / 80);
      const few = simplifyPath(stipe, spans);
      const [before, end] = few.slice(-2);
      const knots = [...few, ...dome(end, vec.direction(before.position, end.position), 1, 2)];
      return tube(kit, organism, ringsOf(knots), { sides: kit.byTier(3, 3, 5, 10), caps: 'start' });
    }),
  ];
}
