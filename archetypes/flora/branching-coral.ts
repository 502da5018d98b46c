import { defineArchetype, mix } from '../../src/index.js';
import { reefCoral, reefRock } from '../surfaces/index.js';
import { sticks, weldStem } from './boughs.js';
import { boughsOf, FOOT_HEIGHT, growColony, type Habit, planBuds } from './colony.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, settle, tierOf } from './family.js';
import { mound } from './mound.js';
import { ringsOf, tube } from './tube.js';

const HABITS = {
  staghorn: {
    stems: 8,
    tips: 33,
    spread: 1.05,
    fork: 0.92,
    lift: 0.075,
    height: 0.62,
    bough: 0.145,
    tipRadius: 0.0215,
    thickening: 0.24,
  },
  finger: {
    stems: 9,
    tips: 33,
    spread: 1.05,
    fork: 0.88,
    lift: 0.12,
    height: 0.56,
    bough: 0.135,
    tipRadius: 0.029,
    thickening: 0.1,
  },
  tube: {
    stems: 9,
    tips: 18,
    spread: 0.9,
    fork: 0.85,
    lift: 0.22,
    height: 0.68,
    bough: 0.19,
    tipRadius: 0.037,
    thickening: 0.02,
  },
} satisfies Record<string, Habit>;

/** Sides round a bough at LOD0, and buds on the oldest colony. */
const BUILDS = { staghorn: { sides: 6, buds: 100 }, finger: { sides: 8, buds: 18 }, tube: { sides: 12, buds: 0 } };
const STICK_TRIANGLES = 266;
/** LOD1 keeps this many buds, the longest. */
const MAJOR_BUDS = 22;

export const branchingCoral = defineArchetype({
  name: 'branching-coral',
  description: 'A stony coral colony with forking branches and pale, blunt tips',
  class: 'flora',
  ...ORGANISM,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.3, max: 2, default: 0.9 },
    form: {
      description: 'Its habit; with any, the seed picks',
      choices: ['any', 'staghorn', 'finger', 'tube'],
      default: 'any',
    },
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const form =
      values.form === 'any' ? random('form').pick(['staghorn', 'finger', 'staghorn', 'tube'] as const) : values.form;
    const stems = growColony(HABITS[form], values, random('growth'));
    const boughs = stems.flatMap(boughsOf);
    const longest = Math.max(...boughs.map(({ reach, length }) => reach + length));
    return {
      ...settle(values, {
        flex: FLEX.branch,
        longest,
        harvest: [{ position: [0, FOOT_HEIGHT, 0], radius: 0.22 }],
        solid: values.solid,
        materialFamily: 'brittle-coral',
        growthAlgorithm: 'Boughs fork in turn toward free space and light, and thicken with the tips that they carry.',
        joints: 'Forks are welded; stems are buried in the foot.',
        counts: { form, stems: stems.length, branches: boughs.length, weldedForks: (boughs.length - stems.length) / 2 },
      }),
      form,
      stems,
      buds: planBuds(boughs, Math.round(BUILDS[form].buds * mix(0.5, 1, values.age)), longest, random('buds')),
      hue: hueOf(values.hue, random('pigment')),
      grit: random('grit').integer(0, 9999),
      occlusionReach: values.size * 0.18,
    };
  },

  surfaces: ({ biome, hue }) => ({ tissue: reefCoral(biome, hue), rock: reefRock(biome) }),

  emit(plan, kit) {
    const { size, form, stems, buds, grit } = plan;
    const tier = tierOf(kit);
    const hollow = form === 'tube';
    const crust = { radius: 0.165, height: FOOT_HEIGHT * 1.15, lobes: 0.4, crags: 0.15, seed: grit, alive: true };
    const rock = { radius: 0.2, height: FOOT_HEIGHT * 0.62, lobes: 0.3, crags: 0.45, seed: grit + 3 };
    const [sides, rows] = { far: [7, 1], middle: [16, 2] }[tier as string] ?? [kit.count(12, 32), kit.count(2, 4)];
    kit.part('rock', inMetres(mound(kit, rock, sides, rows), size).surface('rock'));
    kit.part('crust', inMetres(tier === 'far' ? mound(kit, crust, 5, 2) : mound(kit, crust, sides, rows), size));
    if (tier === 'far') {
      kit.part('colony', inMetres(kit.group(...sticks(kit, plan, stems, STICK_TRIANGLES, hollow)), size));
      return;
    }
    const skin = {
      middle: { sides: hollow ? 8 : 6, spans: hollow ? 1 : 0, tipRings: 1 },
      near: { sides: BUILDS[form].sides, spans: 3, tipRings: 2 },
      source: { sides: 12, spans: 5, tipRings: 3 },
    }[tier];
    const limbs = stems.map((stem) => weldStem(kit, plan, stem, { ...skin, hollow }));
    const shoots = (tier === 'middle' ? buds.slice(0, MAJOR_BUDS) : buds).map((knots) =>
      tube(kit, plan, ringsOf(knots), { sides: tier === 'source' ? 6 : 4, caps: 'start' }),
    );
    kit.part('colony', inMetres(kit.group(...limbs, ...shoots), size));
  },
});
