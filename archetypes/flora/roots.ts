import { defineArchetype, type Kit, power, type Shape, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { rootBark } from '../surfaces/living.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { boulderShape, onBoulder, planBoulder } from './boulder.js';
import { bouldersOnGround, groundRound } from './crawl.js';
import { FLEX, inMetres, LIFE_PARAMETERS, ORGANISM, type Organism, planOrganism } from './family.js';
import { RIGID_GATES } from './gates.js';
import { gnarl, planGnarl } from './gnarl.js';
import { growRoots, type Root, type RootSystem } from './strands.js';
import { planStump, stumpShape } from './stump.js';
import { type Knot, nearestOn, ringsOf, simplifyPath, tube } from './tube.js';

/** Sides round each root of an order, the spans that they share, and which of them are kept. */
type Build = readonly [sides: number, spans: number, keep?: (roots: readonly Root[]) => Root[]];
type Builds = Record<Exclude<keyof RootSystem, 'crossings'>, Build>;

const NONE: Build = [0, 0, () => []];

/** Those that reach furthest each way along X and Z, and so set the bounds. */
function outermost(roots: readonly Root[]): Root[] {
  const furthest = (way: Vec3): Root => {
    const reachOf = ({ knots }: Root): number => vec.dot(knots[knots.length - 1].position, way);
    return roots.reduce((best, root) => (reachOf(root) > reachOf(best) ? root : best));
  };
  return [...new Set([0, 1, 2, 3].map((quarter) => furthest(vec.polar((quarter * TAU) / 4, 1))))];
}

function buildsOf(kit: Kit): Builds {
  const { tier } = kit;
  if (tier === 'far') return { mains: [3, 32], forks: [3, 4, outermost], twigs: NONE, hairs: NONE, claspers: NONE };
  // LOD1 is collapsed from this, which keeps the knots that show.
  if (tier === 'middle') return { mains: [8, 126], forks: [5, 162], twigs: [3, 90], hairs: NONE, claspers: [6, 42] };
  if (tier === 'source')
    return { mains: [12, 252], forks: [8, 288], twigs: [6, 240], hairs: [4, 60], claspers: [8, 66] };
  return {
    mains: [8, kit.count(90, 132)],
    forks: [5, kit.count(120, 174)],
    twigs: [4, kit.count(100, 132)],
    hairs: [3, 60],
    claspers: [6, 42],
  };
}

/** Round, and free to turn: a limb of few sides that twisted would turn inside out. */
const rounded = (knots: readonly Knot[]): Knot[] =>
  knots.map((knot, at) => ({
    ...knot,
    radius: knot.radius * Math.sqrt(knot.tall ?? 1),
    up: at ? undefined : knot.up,
    tall: 1,
  }));

function rootShapes(kit: Kit, organism: Organism, system: RootSystem): Record<keyof Builds, Shape[]> {
  const builds = buildsOf(kit);
  const shapes: Record<keyof Builds, Shape[]> = { mains: [], forks: [], twigs: [], hairs: [], claspers: [] };
  const emitOrder = (order: keyof Builds, parents: readonly Knot[][] = []): Knot[][] => {
    const [sides, spans, keep] = builds[order];
    const members = keep?.(system[order]) ?? system[order];
    return members.map(({ knots, parent }, at) => {
      const few = simplifyPath(
        sides < 4 ? rounded(knots) : knots,
        Math.floor((spans + members.length - 1 - at) / members.length),
      );
      // A parent that has lost knots has moved, and its children follow it.
      if (parent !== undefined) few[0] = { ...few[0], position: nearestOn(parents[parent], few[0]).position };
      shapes[order].push(tube(kit, organism, ringsOf(few), { sides, caps: 'start' }));
      return few;
    });
  };
  const mains = emitOrder('mains');
  emitOrder('claspers', mains);
  emitOrder('hairs', emitOrder('twigs', emitOrder('forks', mains)));
  return shapes;
}

export const roots = defineArchetype({
  name: 'roots',
  description: 'Roots that grip a boulder, cross, and fork into rootlets and pads',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its spread', unit: 'm', min: 0.6, max: 5, default: 1.8 },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const rock = planBoulder(
      [0, 0, 0],
      [stream.between(0.21, 0.26), stream.between(0.18, 0.25), stream.between(0.2, 0.24)],
      random('rock'),
    );
    const top = onBoulder(rock, vec.polar(stream.between(0, TAU), stream.between(0.1, 0.35), 1));
    const foot: Vec3 = values.base === 'rock' ? top : [0, 0, 0];
    const host = values.base === 'rock' ? bouldersOnGround([rock]) : groundRound(foot, 0.5, 0.02);
    const stump = planStump(foot, values.age, values.damage, random('crown'));
    const system = growRoots(host, stump, values, random('growth'));
    const { mains, forks, twigs, hairs, claspers, crossings } = system;
    const risen = (knot: Knot): Knot => ({ ...knot, reach: Math.max(0, knot.position[1] - foot[1]) });
    return {
      ...planOrganism(values, {
        flex: FLEX.wood,
        longest: stump.height,
        harvest: [{ position: vec.along(foot, vec.UP, 0.06), radius: 0.16 }],
        materialFamily: 'root',
        growthAlgorithm: 'Strands creep from the crown, fork three times toward bare host, and ride over one another.',
        joints: 'Strands are buried in the crown, and each fork in its parent. A pad is one surface with its strand.',
        counts: {
          strands: mains.length,
          forks: forks.length,
          rootlets: twigs.length + hairs.length,
          pads: claspers.length,
          crossings,
        },
      }),
      rock,
      stump,
      lean: 0.9 * values.current,
      waves: planGnarl(0.1, 0.0019, random('gnarl')),
      system: { ...system, mains: mains.map(({ knots }) => ({ knots: knots.map(risen) })) },
      occlusionReach: values.size * 0.1,
    };
  },

  surfaces: ({ biome }) => ({ bark: rootBark(biome), rock: reefRock(biome) }),

  emit(plan, kit) {
    const { stump } = plan;
    const { tier } = kit;
    const [sides, rows] = kit.byTier([12, 3], [28, 8], [2 * kit.count(8, 16), kit.count(4, 9)]);
    if (plan.base === 'rock')
      kit.part('rock', inMetres(boulderShape(kit, plan.rock, sides, rows), plan).surface('rock'));
    const { mains, ...finer } = rootShapes(kit, plan, plan.system);
    const leaning = kit
      .group(stumpShape(kit, plan, stump, tier === 'middle' ? 'near' : tier), ...mains)
      .each((vertex) => {
        vertex.x += plan.lean * power(Math.max(0, vertex.y - stump.foot[1]), 2);
      });
    const add = (name: string, shape: Shape): void => {
      const gnarled = shape.each((vertex) => gnarl(vertex, plan.waves));
      kit.part(name, inMetres(gnarled, plan));
    };
    add('roots', leaning);
    // An order is a part, so that a level which leaves it out has it painted on the rock.
    for (const [order, shapes] of Object.entries(finer)) if (shapes.length) add(order, kit.group(...shapes));
  },
});
