import {
  defineArchetype,
  mix,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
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
import { type Cone, coneShape, growHoldfast, hapteraShapes, withCone } from './holdfast.js';
import { laminaPainter } from './laminae.js';
import { copiesOf, type Node } from './leaves.js';
import { addSettlers, planSettlers, withEpiphytes } from './settlers.js';
import { growStarfish, starfishShapes } from './starfish.js';
import { dome, type Knot, ringsOf, simplifyPath, tube } from './tube.js';

const STIPE_STEPS = 16;
const STRAPS = 8;

/** It flares into the cone, and bows with the current. */
function growStipe({ foot, height, neck }: Cone, { current }: Life, stream: Stream): Knot[] {
  const [length, lean] = [stream.between(0.12, 0.15), vec.polar(stream.between(0, TAU), 0.2, 1)];
  let position = vec.along(foot, vec.UP, 0.7 * height);
  return shares(STIPE_STEPS).map((share) => {
    const radius = neck * (mix(0.95, 0.36, share) + 0.95 * smoothstep(0.6, 0, share));
    const knot = { position, radius, reach: share * length, growth: 0.3 + 0.4 * share, life: 1, glow: 0 };
    const way = vec.along(
      vec.lerp(vec.UP, lean, Math.sin(5 * share)),
      DOWNSTREAM,
      mix(0.2, 1.2, current) * share * share,
    );
    position = vec.along(position, vec.unit(way), length / STIPE_STEPS);
    return knot;
  });
}

/** The straps that a storm has left on the stipe. */
function growCrown(stipe: readonly Knot[], { damage, current }: Life, stream: Stream) {
  const { position, reach } = stipe[STIPE_STEPS];
  const strap = { halfWidth: 0.024, reach, damage: mix(0.3, 1, damage) };
  const blades = [
    { ...strap, length: 0.42, youth: 0.2, spans: 9 },
    { ...strap, length: 0.31, youth: 0.7, spans: 7 },
  ].map((spec) => growBlade([0, 0, 0], spec, stream));
  const nodes = shares(STRAPS - 1).map((share, at): Node => {
    const rise = mix(0.3, -0.3, current) + mix(-0.15, 1.35, share) + stream.between(-0.1, 0.1);
    const normal = vec.unit([Math.cos(rise), Math.sin(rise), 0.7 * Math.sin(2.4 * at)]);
    return { leaf: at % 2 ? 0 : 1, position, normal, turn: stream.between(-50, 50) };
  });
  return { blades, nodes };
}

export const roots = defineArchetype({
  name: 'roots',
  description: 'A great kelp holdfast: a tangle of forking haptera that grips a boulder, and what lives on it',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its spread', unit: 'm', min: 0.6, max: 5, default: 1.8 },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const { age, base } = values;
    const [stream, guests] = [random('habit'), random('lodgers')];
    const radii: Vec3 = [stream.between(0.18, 0.2), stream.between(0.15, 0.17), stream.between(0.17, 0.185)];
    const rocks = withRubble(planBoulder([0, 0, 0], radii, random('rock')), 4, 0.085, random('rubble'));
    const top = onBoulder(rocks[0], vec.polar(stream.between(0, TAU), 0.15, 1));
    const foot: Vec3 = base === 'rock' ? top : [0, 0, 0];
    const ground = base === 'rock' ? onGround(cemented(rocks, 0)) : groundRound(foot, 0.36, 0.025);
    const cone = { foot, height: stream.between(0.085, 0.1), spread: 0.075, neck: mix(0.019, 0.024, age) };
    const radius = mix(0.0095, 0.0116, age);
    const whorls = [
      { count: 7, rise: 0.25, length: 0.28, forks: 2, radius: 1.1 * radius, slant: 0.1 },
      { count: 7, rise: 0.42, length: 0.13, forks: 1, radius: 0.7 * radius, slant: 0.45 },
      { count: 6, rise: 0.62, length: 0.2, forks: 2, radius: 0.95 * radius, slant: -0.25 },
      { count: 8, rise: 0.95, length: 0.14, forks: 1, radius: 0.82 * radius, slant: 0.25 },
    ];
    const { holdfast, pile } = growHoldfast(ground, cone, whorls, random('growth'));
    const { haptera } = holdfast;
    const stipe = growStipe(cone, values, stream);
    const crown = growCrown(stipe, values, random('crown'));
    const [host, front] = [withCone(ground, cone), guests.between(0.4, 1.5)];
    const spot = (bearing: number, out: number): Vec3 => vec.add(foot, vec.polar(front + bearing, out, 0.02));
    const crowd = { height: 0.072, tufts: 13, clumps: 3, clear: 0.12, below: 0.1 };
    const settlers = planSettlers(cemented(rocks), crowd, random('settlers'));
    const strands = haptera.filter(({ parent }) => parent === undefined).length;
    return {
      ...planOrganism(values, {
        flex: FLEX.wood,
        longest: crown.blades[0].reach + crown.blades[0].length,
        harvest: [{ position: vec.along(foot, vec.UP, 0.06), radius: 0.16 }],
        materialFamily: 'root',
        growthAlgorithm: 'Whorls of haptera leave a cone, fork in two, and ride over the older ones to bare host.',
        joints: 'Haptera are buried in the cone, and each fork in its parent. A pad is one surface with its strand.',
        counts: {
          strands,
          forks: haptera.length - strands,
          pads: haptera.filter(({ grips }) => grips).length,
          crossings: haptera.filter(({ crosses }) => crosses).length,
        },
      }),
      ...crown,
      rocks,
      settlers: withEpiphytes(settlers, stipe.slice(4, 12), guests),
      holdfast,
      stipe,
      starfish: growStarfish(host, pile, spot(-0.6, 0.2), guests),
      occlusionReach: values.size * 0.08,
    };
  },

  surfaces: ({ biome, size }) => ({
    holdfast: holdfastTissue(biome),
    blade: kelpBlade(biome, laminaPainter(size)),
    ...footingSurfaces(biome, size, 1.5),
  }),

  emit(plan, kit) {
    const { holdfast, stipe } = plan;
    const built = (...shapes: Shape[]): Shape => inMetres(kit.group(...shapes), plan);
    addRock(kit, plan, { boulders: plan.rocks, triangles: 700 });
    addSettlers(kit, plan);
    const tip = dome(
      stipe[STIPE_STEPS],
      vec.direction(stipe[STIPE_STEPS - 1].position, stipe[STIPE_STEPS].position),
      1,
      2,
    );
    const rings = ringsOf([...simplifyPath(stipe, kit.count(2, 6)), ...tip]);
    const stem = tube(kit, plan, rings, { sides: kit.count(3, 10), caps: 'start' });
    kit.part('stipe', built(coneShape(kit, plan, holdfast), stem));
    plan.blades.forEach((blade, at) => {
      const shape = built(bladeShape(kit, plan, blade));
      kit.part(`blade_${at + 1}`, shape, { copies: copiesOf(kit, plan.nodes, at, plan.size) });
    });
    if (kit.isFar) return;
    const near = { sides: kit.count(3, 4), triangles: kit.count(2100, 3700) };
    const build = kit.byTier(near, { sides: 3, triangles: 1050 }, near, { sides: 9, triangles: 15000 });
    // A part for each tree, so that one which presses on another does not take its paint.
    const haptera = hapteraShapes(kit, plan, holdfast.haptera, build);
    for (const tree of new Set(holdfast.haptera.map((one) => one.tree)))
      kit.part(`haptera_${tree + 1}`, built(...haptera.filter((_, at) => holdfast.haptera[at].tree === tree)));
    kit.part('starfish', built(...starfishShapes(kit, plan, plan.starfish)));
  },
});
