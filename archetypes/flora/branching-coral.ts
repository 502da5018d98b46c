import { anyOf, defineArchetype, mix } from '../../src/authoring/index.js';
import { cupCoral, reefCoral } from '../surfaces/reef.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { weldStem } from './boughs.js';
import { addRock, planBoulder } from './boulder.js';
import { type Bough, boughsOf, FOOT_HEIGHT, growColony, growTwigs, type Habit } from './colony.js';
import { crust } from './crust.js';
import { bud, type Cups, outerGrowth } from './cup.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from './family.js';
import { RIGID_GATES } from './gates.js';
import { gnarl, planGnarl } from './gnarl.js';
import { sticks } from './sticks.js';
import { type Knot, ringsOf, tube } from './tube.js';

const HABITS = {
  staghorn: {
    stems: 8,
    tips: 31,
    spread: 1.1,
    fork: 1.1,
    lift: 0.1,
    height: 0.66,
    bough: 0.145,
    tipRadius: 0.0165,
    taper: 0.58,
    thickening: 0.3,
  },
  finger: {
    stems: 8,
    tips: 33,
    spread: 1.15,
    fork: 1,
    lift: 0.16,
    height: 0.52,
    bough: 0.122,
    tipRadius: 0.021,
    taper: 0.72,
    thickening: 0.23,
  },
  tube: {
    stems: 8,
    tips: 24,
    spread: 0.95,
    fork: 1.1,
    lift: 0.09,
    height: 0.57,
    bough: 0.138,
    tipRadius: 0.0245,
    taper: 0.95,
    thickening: 0.12,
  },
} satisfies Record<string, Habit>;

interface Colony {
  readonly form: keyof typeof HABITS;
  readonly stems: readonly Bough[];
  readonly twigs: readonly Knot[][];
}

/** Sides round a bough at LOD0, its side shoots, and the radius that stands for them at LOD2. */
const BUILDS = {
  staghorn: { sides: 6, bristle: 0.007, shoots: { count: 72, length: 0.06, radius: 0.011 } },
  finger: { sides: 8, bristle: 0.004, shoots: { count: 46, length: 0.044, radius: 0.016 } },
  tube: { sides: 8, bristle: 0, shoots: { count: 14, length: 0.055, radius: 0.021, low: true } },
};
const CUPS = {
  middle: { septa: 0, profile: 'plain' },
  near: { septa: 13, profile: 'pleated' },
  source: { septa: 13, profile: 'fine' },
} satisfies Record<string, Cups>;
const STICK_TRIANGLES = 252;
/** LOD1 keeps this share of the twigs, the longest. It is collapsed from the near shape, and so keeps its knobs. */
const MAJOR_TWIGS = 0.9;
const TWIG_SIDES = 5;
/** What LOD0's budget leaves beside the rock and the foot. */
const COLONY_TRIANGLES = 5750;
const SWELL = 0.032;

/** Spans to a bough: those `wanted`, or as many as the colony has triangles for. */
function spansFor({ form, stems, twigs }: Colony, wanted: number): number {
  const ring = 2 * BUILDS[form].sides;
  const spare = COLONY_TRIANGLES - twigs.length * (6 * TWIG_SIDES - 2);
  return Math.min(wanted, Math.floor(spare / (ring * stems.flatMap(boughsOf).length) - 1.4));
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
      waves: planGnarl(0.085, form === 'tube' ? 0.0008 : 0.0018, random('gnarl')),
      // Green fingers read as a cactus, so no seed picks jade for them.
      hue: hueOf(values.hue, random('pigment'), form === 'tube' ? undefined : ['rose', 'violet', 'amber']),
      rock: planBoulder([0, 0, 0], [0.15, 0.062, 0.14], random('rock')),
      occlusionReach: values.size * 0.18,
    };
  },

  surfaces: ({ biome, hue, form }) => ({
    tissue: (form === 'tube' ? cupCoral : reefCoral)(biome, hue),
    rock: reefRock(biome),
  }),

  emit(plan, kit) {
    const { form, stems, twigs, rock } = plan;
    const { tier } = kit;
    const cupped = form === 'tube';
    const [sides, rows] = kit.byTier([6, 2], [14, 2], [kit.count(14, 28), kit.count(3, 5)]);
    addRock(kit, plan, rock);
    const foot = crust(kit, rock, SWELL, sides, rows).each((vertex) => {
      if (cupped) vertex.growth = outerGrowth(vertex.growth);
    });
    kit.part('crust', inMetres(foot, plan));
    if (tier === 'far') {
      const stout = sticks(kit, plan, stems, { triangles: STICK_TRIANGLES, cupped, bristle: BUILDS[form].bristle });
      kit.part('colony', inMetres(kit.group(...stout), plan));
      return;
    }
    const isSource = tier === 'source';
    const skin = isSource
      ? { sides: 14, spans: 7, tipRings: 4 }
      : { sides: BUILDS[form].sides, spans: cupped ? 2 : spansFor(plan, kit.count(2, 4)), tipRings: 2 };
    const cups = cupped ? CUPS[tier] : undefined;
    const limbs = stems.map((stem) => weldStem(kit, plan, stem, { ...skin, cups }));
    const shoots = twigs
      .slice(0, tier === 'middle' && !cups ? MAJOR_TWIGS * twigs.length : Infinity)
      .map((knots) =>
        cups
          ? bud(kit, plan, knots, 6, { ...cups, septa: 7 })
          : tube(kit, plan, ringsOf(knots), { sides: isSource ? 8 : TWIG_SIDES, caps: 'start' }),
      );
    const colony = kit.group(...limbs, ...shoots).each((vertex) => gnarl(vertex, plan.waves));
    kit.part('colony', inMetres(colony, plan));
  },
});
