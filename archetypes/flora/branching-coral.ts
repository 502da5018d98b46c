import { anyOf, defineArchetype, type Limb, mix, vec } from '../../src/authoring/index.js';
import { cupCoral, openPolyps, reefCoral } from '../surfaces/reef.js';
import { skinWithin, sleeveKnot, weldStem } from './boughs.js';
import { planBoulder, withRubble } from './boulder.js';
import { type Bough, boughsOf, FOOT_HEIGHT, growColony, growTwigs, type Habit } from './colony.js';
import { addCrowns, CROWN_TRIANGLES, type Crowns } from './crowns.js';
import { crust } from './crust.js';
import { bud, DISC, outerGrowth } from './cup.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from './family.js';
import { addRock, footingSurfaces } from './footing.js';
import { addFringes, FRINGE_TRIANGLES, planFringes } from './fringes.js';
import { frondPainter } from './fronds.js';
import { RIGID_GATES } from './gates.js';
import { gnarl, planGnarl } from './gnarl.js';
import { addSettlers, planSettlers } from './settlers.js';
import { painterOf } from './sheet.js';
import { sticks } from './sticks.js';
import { ringsOf, tube } from './tube.js';

const HABITS = {
  staghorn: {
    stems: 9,
    tips: 37,
    spread: 1.05,
    fork: 0.95,
    lift: 0.17,
    height: 0.66,
    bough: 0.158,
    tipRadius: 0.018,
    taper: 0.46,
    thickening: 0.27,
  },
  finger: {
    stems: 10,
    tips: 39,
    spread: 1.2,
    fork: 1,
    lift: 0.12,
    height: 0.56,
    bough: 0.13,
    tipRadius: 0.0215,
    taper: 0.56,
    thickening: 0.22,
  },
  tube: {
    stems: 9,
    tips: 28,
    spread: 1,
    fork: 1,
    lift: 0.09,
    height: 0.54,
    bough: 0.13,
    tipRadius: 0.0255,
    taper: 0.95,
    thickening: 0.08,
  },
} satisfies Record<string, Habit>;

/** The share of the triangles that boughs may take, and the side shoots. Open polyps have the rest. */
const BUILDS = {
  staghorn: { share: 0.72, shoots: { count: 36, length: 0.062, radius: 0.0108 } },
  finger: { share: 0.74, shoots: { count: 54, length: 0.044, radius: 0.0125 } },
  tube: { share: 0.94, shoots: { count: 24, length: 0.05, radius: 0.018, low: true } },
};
/** What LOD0's budget leaves beside the rock and the foot, at the lowest detail and the highest. */
const COLONY_TRIANGLES = [1900, 5650] as const;
const SWELL = 0.02;

/** One on the lip of each whole cup, from the highest. */
function planCrowns(boughs: readonly Bough[], longest: number): Crowns {
  const cups = boughs
    .filter(({ children, broken }) => !children.length && !broken)
    .map((bough) => ({ ...sleeveKnot(bough, 1, longest, true), heading: bough.heading }))
    .sort((a, b) => b.position[1] - a.position[1]);
  const girth = cups[0]?.radius ?? 0;
  const seats = cups.map(({ position, radius, heading }, at) => ({
    position: vec.along(position, heading, 0.66 * radius),
    normal: heading,
    turn: 137 * at,
    scale: radius / girth,
  }));
  return { radius: 2.3 * girth, reach: 0.85 * longest, seats };
}

export const branchingCoral = defineArchetype({
  name: 'branching-coral',
  description: 'A stony coral colony with forking branches and pale, blunt tips',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.3, max: 2, default: 0.9 },
    form: anyOf('Its habit; with any, the seed picks', ['staghorn', 'finger', 'tube']),
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const form = random('form').choose(values.form, ['finger', 'staghorn', 'staghorn', 'tube']);
    const stems = growColony(HABITS[form], values, random('growth'));
    const boughs = stems.flatMap(boughsOf);
    const shoots = BUILDS[form].shoots;
    const longest = Math.max(...boughs.map(({ reach, length }) => reach + length));
    const rock = planBoulder([0, 0, 0], [0.17, 0.066, 0.16], random('rock'));
    const rocks = withRubble(rock, 3, 0.07, random('rubble'));
    return {
      ...planOrganism(values, {
        flex: FLEX.branch,
        longest,
        harvest: [{ position: [0, FOOT_HEIGHT, 0], radius: 0.22 }],
        solid: values.solid,
        perch: 0.04,
        materialFamily: form === 'tube' ? 'cup-coral' : 'brittle-coral',
        growthAlgorithm: 'Boughs fork in turn toward free space and light, and thicken with the tips that they carry.',
        joints: 'Forks are welded; stems are buried in the foot.',
        counts: { form, stems: stems.length, branches: boughs.length, weldedForks: (boughs.length - stems.length) / 2 },
      }),
      form,
      stems,
      twigs: growTwigs(
        boughs,
        { ...shoots, count: Math.round(shoots.count * mix(0.6, 1, values.age)) },
        longest,
        random('twigs'),
      ),
      waves: planGnarl(0.085, form === 'tube' ? 0.0008 : 0.0011, random('gnarl')),
      // Green fingers read as a cactus, so no seed picks jade for them.
      hue: hueOf(values.hue, random('pigment'), form === 'tube' ? undefined : ['rose', 'violet', 'amber']),
      rocks,
      crowns: planCrowns(form === 'tube' ? boughs : [], longest),
      fringes: planFringes(form === 'staghorn' ? boughs : [], longest, random('polyps')),
      settlers: planSettlers(
        rocks,
        { height: 0.075, tufts: 6, weeds: ['grass'], clumps: 0, clear: 0.12, below: 0.05 },
        random('settlers'),
      ),
      occlusionReach: values.size * 0.18,
    };
  },

  surfaces: ({ biome, hue, form, size }) => ({
    tissue: form === 'tube' ? cupCoral(biome, hue, painterOf(DISC, size)) : reefCoral(biome, hue),
    polyps: openPolyps(biome, hue, frondPainter(size)),
    ...footingSurfaces(biome, size, 'turfed'),
  }),

  emit(plan, kit) {
    const { form, stems, twigs, rocks } = plan;
    const { tier } = kit;
    const cupped = form === 'tube';
    const [sides, rows] = kit.byTier([6, 2], [14, 2], [kit.count(14, 28), kit.count(3, 5)]);
    const stumps = stems.map(
      ({ points, radius }): Limb => ({ from: points[0], to: points[1], radii: [radius, 0.7 * radius] }),
    );
    addRock(kit, plan, { boulders: rocks, triangles: 500, stumps });
    addSettlers(kit, plan);
    const foot = crust(kit, rocks[0], SWELL, sides, rows).each((vertex) => {
      if (cupped) vertex.growth = outerGrowth(vertex.growth);
    });
    if (plan.base === 'none') kit.part('crust', inMetres(foot, plan));
    if (tier === 'far') {
      kit.part('colony', inMetres(kit.group(...sticks(kit, plan, stems, cupped)), plan));
      return;
    }
    addCrowns(kit, plan, plan.crowns);
    const budget =
      (kit.isNear ? kit.count(...COLONY_TRIANGLES) : COLONY_TRIANGLES[1]) - CROWN_TRIANGLES * plan.crowns.seats.length;
    const skin =
      tier === 'source'
        ? { sides: 14, spans: 6, tipRings: 4, cupped }
        : skinWithin(stems, cupped, BUILDS[form].share * budget);
    const limbs = stems.map((stem) => weldStem(kit, plan, stem, skin));
    const shoots = twigs.map((knots) =>
      cupped
        ? bud(kit, plan, knots, 6)
        : tube(kit, plan, ringsOf(knots), { sides: kit.byTier(5, 5, kit.count(4, 6), 8), caps: 'start' }),
    );
    let spare = tier === 'source' ? Infinity : budget;
    const fitting = [...limbs, ...shoots].filter(({ mesh }, at) => {
      const fits = spare >= mesh.indices.length / 3 || at < limbs.length;
      if (fits) spare -= mesh.indices.length / 3;
      return fits;
    });
    const colony = kit.group(...fitting).each((vertex) => gnarl(vertex, plan.waves));
    kit.part('colony', inMetres(colony, plan));
    if (kit.isNear) addFringes(kit, plan, plan.fringes, tier === 'source' ? 0 : Math.max(0, spare) / FRINGE_TRIANGLES);
  },
});
