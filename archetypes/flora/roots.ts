import {
  defineArchetype,
  mix,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { holdfastTissue, kelpBlade } from '../surfaces/kelp.js';
import { bladeShape, growBlade } from './blade.js';
import { onBoulder, planBoulder, withRubble } from './boulder.js';
import { groundRound, onGround } from './crawl.js';
import { DOWNSTREAM, FLEX, inMetres, LIFE_PARAMETERS, type Life, ORGANISM, planOrganism } from './family.js';
import { addRock, cemented, footingSurfaces } from './footing.js';
import { RIGID_GATES } from './gates.js';
import { type Cone, growHoldfast } from './holdfast.js';
import { laminaPainter } from './laminae.js';
import { copiesOf, type Node } from './leaves.js';
import { addSettlers, planSettlers } from './settlers.js';
import { domeShape, tangleShape } from './tangle.js';
import type { Knot } from './tube.js';

const STIPE_STEPS = 16;
const STIPES = 4;
const STRAPS_A_STIPE = 3;

/** Each flares into the top of the cone, splays from the others, and bows with the current. */
function growStipes({ foot, height, neck }: Cone, { current }: Life, stream: Stream): Knot[][] {
  const start = stream.between(0, TAU);
  return times(STIPES, (stipe) => {
    const bearing = start + (TAU * stipe) / STIPES + stream.between(-0.4, 0.4);
    const length = mix(0.18, 0.1, stipe / (STIPES - 1));
    let position = vec.add(foot, vec.polar(bearing, 0.5 * neck, 0.86 * height));
    return shares(STIPE_STEPS).map((share) => {
      const radius = neck * (mix(0.29, 0.19, share) + 0.22 * smoothstep(0.5, 0, share));
      const knot = { position, radius, reach: 0.18 * share, growth: 0.3 + 0.4 * share, life: 1, glow: 0 };
      const way = vec.along(
        vec.polar(bearing, 0.15 + 0.5 * Math.sin(3 * share), 1),
        DOWNSTREAM,
        mix(0.3, 1.8, current) * share * share,
      );
      position = vec.along(position, vec.unit(way), length / STIPE_STEPS);
      return knot;
    });
  });
}

/** The straps that a storm has left on the stipes. */
function growCrown(stipes: readonly Knot[][], { damage, current }: Life, stream: Stream) {
  const strap = { halfWidth: 0.022, reach: stipes[0][STIPE_STEPS].reach, damage: mix(0.3, 1, damage) };
  const blades = [
    { ...strap, length: 0.39, youth: 0.1, spans: 8 },
    { ...strap, length: 0.32, youth: 0.4, spans: 7 },
    { ...strap, length: 0.24, youth: 0.7, spans: 7 },
  ].map((spec) => growBlade([0, 0, 0], spec, stream));
  const nodes = stipes.flatMap((stipe) =>
    times(STRAPS_A_STIPE, (leaf): Node => {
      const rise = mix(0.45, -0.2, current) + 0.38 * leaf + stream.between(-0.2, 0.2);
      const normal = vec.unit([Math.cos(rise), Math.sin(rise), stream.between(-0.6, 0.6)]);
      return { leaf, position: stipe[STIPE_STEPS - 1].position, normal, turn: stream.between(-35, 35) };
    }),
  );
  return { blades, nodes };
}

export const roots = defineArchetype({
  name: 'roots',
  description: 'A great kelp holdfast: a mound of tangled, forking haptera that grips a boulder',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its spread', unit: 'm', min: 0.6, max: 5, default: 1.8 },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const { age, base } = values;
    const stream = random('habit');
    const radii: Vec3 = [stream.between(0.19, 0.21), stream.between(0.115, 0.13), stream.between(0.185, 0.195)];
    const rocks = withRubble(
      { ...planBoulder([0, 0, 0], radii, random('rock')), crags: 0.35 },
      3,
      0.06,
      random('rubble'),
    );
    const [x, top, z] = onBoulder(rocks[0], vec.polar(stream.between(0, TAU), 0.2, 1));
    // The cone is sunk, so that the haptera cover what shows of it.
    const foot: Vec3 = base === 'rock' ? [x, 0.7 * top, z] : [0, -0.1 * top, 0];
    const ground = base === 'rock' ? onGround(cemented(rocks, 0)) : groundRound(foot, 0.3, 0.02);
    const cone = { foot, height: stream.between(0.135, 0.15), spread: 0.115, neck: mix(0.028, 0.034, age) };
    const radius = mix(0.0098, 0.012, age);
    // Each year's whorl starts higher, and lands further out. On level ground it has no boulder to climb down.
    const reach = base === 'rock' ? 1 : 0.8;
    const whorls = [
      { count: 17, rise: 0.74, length: 0.14 * reach, forks: 1, radius: 0.7 * radius, slant: 0.55 },
      { count: 9, rise: 0.86, length: 0.2 * reach, forks: 2, radius: 0.85 * radius, slant: -0.22 },
      { count: 8, rise: 1, length: 0.31 * reach, forks: 2.5, radius, slant: 0.12 },
    ];
    const holdfast = growHoldfast(ground, cone, whorls, random('growth'));
    const { haptera } = holdfast;
    const stipes = growStipes(cone, values, stream);
    const crown = growCrown(stipes, values, random('crown'));
    const crowd = {
      height: 0.07,
      tufts: 6,
      weeds: ['red'],
      clumps: 0,
      clear: 0.19,
      below: 0.09,
    } as const;
    const strands = haptera.filter(({ parent }) => parent === undefined).length;
    return {
      ...planOrganism(values, {
        flex: FLEX.wood,
        longest: crown.blades[0].reach + crown.blades[0].length,
        harvest: [{ position: vec.along(foot, vec.UP, 0.09), radius: 0.16 }],
        materialFamily: 'root',
        growthAlgorithm: 'Whorls of haptera leave a cone, fork in two, and ride over the older ones to bare host.',
        joints: 'Cone, haptera and stipes are one surface, in which the straps are buried.',
        counts: {
          strands,
          forks: haptera.length - strands,
          pads: haptera.filter(({ grips }) => grips).length,
          crossings: haptera.filter(({ crosses }) => crosses).length,
        },
      }),
      ...crown,
      rocks,
      settlers: planSettlers(rocks, crowd, random('settlers')),
      holdfast,
      stipes,
      occlusionReach: values.size * 0.06,
    };
  },

  surfaces: ({ biome, size }) => ({
    holdfast: holdfastTissue(biome),
    blade: kelpBlade(biome, laminaPainter(size)),
    ...footingSurfaces(biome, size, 'slate'),
  }),

  emit(plan, kit) {
    const { holdfast, stipes } = plan;
    addRock(kit, plan, { boulders: plan.rocks, triangles: 600, knobbed: 0 });
    addSettlers(kit, plan);
    plan.blades.forEach((blade, at) => {
      const shape = inMetres(bladeShape(kit, plan, blade), plan);
      kit.part(`blade_${at + 1}`, shape, {
        copies: copiesOf(kit, plan.nodes, at, plan.size),
      });
    });
    if (kit.isFar) kit.part('dome', inMetres(domeShape(kit, plan, holdfast, stipes), plan));
    else kit.part('haptera', inMetres(tangleShape(kit, plan, holdfast, stipes), plan));
  },
});
