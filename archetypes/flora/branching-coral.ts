import { defineArchetype } from '../../src/index.js';
import { reefCoral, reefRock } from '../surfaces/index.js';
import { sticks, weldStem } from './boughs.js';
import { type Bough, boughsOf, FOOT_HEIGHT, growColony, type Habit } from './colony.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, settle, tierOf } from './family.js';
import { mound } from './mound.js';

const HABITS = {
  staghorn: { stems: 8, tips: 58, spread: 1.05, fork: 0.98, lift: 0.13, height: 0.66, bough: 0.125, tipRadius: 0.0145, thickening: 0.25 },
  finger: { stems: 9, tips: 46, spread: 1.1, fork: 0.95, lift: 0.24, height: 0.52, bough: 0.125, tipRadius: 0.0245, thickening: 0.12 },
  tube: { stems: 9, tips: 22, spread: 0.95, fork: 0.9, lift: 0.3, height: 0.68, bough: 0.19, tipRadius: 0.036, thickening: 0.02 },
} satisfies Record<string, Habit>;

/** Round a bough at LOD1 and at LOD0. */
const SIDES = { staghorn: [4, 6], finger: [4, 8], tube: [6, 10] };
const STICK_TRIANGLES = 272;
/** The share of twigs, the shortest, that LOD1 leaves out. */
const MINOR_TWIGS = 0.12;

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
    const form = values.form === 'any' ? random('form').pick(['staghorn', 'finger', 'staghorn', 'tube'] as const) : values.form;
    const stems = growColony(HABITS[form], values, random('growth'));
    const boughs = stems.flatMap(boughsOf);
    const twigs = boughs.filter((bough) => !bough.children.length && !stems.includes(bough));
    const minor: Bough[] = twigs.toSorted((a, b) => a.length - b.length).slice(0, twigs.length * MINOR_TWIGS);
    return {
      ...settle(values, {
        flex: FLEX.branch,
        longest: Math.max(...boughs.map(({ reach, length }) => reach + length)),
        harvest: [{ position: [0, FOOT_HEIGHT, 0], radius: 0.22 }],
        solid: values.solid,
        materialFamily: 'brittle-coral',
        growthAlgorithm: 'Boughs fork in turn toward free space and light, and thicken with the tips that they carry.',
        joints: 'Forks are welded; stems are buried in the foot.',
        counts: { form, stems: stems.length, branches: boughs.length, weldedForks: (boughs.length - stems.length) / 2 },
      }),
      form,
      stems,
      minor,
      hue: hueOf(values.hue, random),
      grit: random('grit').integer(0, 9999),
      occlusionReach: values.size * 0.18,
    };
  },

  surfaces: ({ biome, hue }) => ({ tissue: reefCoral(biome, hue), rock: reefRock(biome) }),

  emit(plan, kit) {
    const { size, form, stems, minor, grit } = plan;
    const tier = tierOf(kit);
    const hollow = form === 'tube';
    const [few, many] = SIDES[form];
    const skin = {
      far: undefined,
      middle: { sides: few, spans: 1, tipRings: 1, dropped: new Set(hollow ? [] : minor) },
      near: { sides: many, spans: hollow ? 3 : 2, tipRings: 2, dropped: new Set<Bough>() },
      source: { sides: 12, spans: 4, tipRings: 3, dropped: new Set<Bough>() },
    }[tier];
    const limbs = skin
      ? stems.map((stem) => weldStem(kit, plan, stem, { ...skin, hollow }))
      : sticks(kit, plan, stems, STICK_TRIANGLES, hollow ? 1.4 : 1);
    const [sides, rows] = tier === 'far' ? [7, 2] : tier === 'middle' ? [12, 2] : [kit.count(12, 36), kit.count(2, 5)];
    const crust = { radius: 0.175, height: FOOT_HEIGHT * 1.15, lobes: 0.5, crags: 0.2, seed: grit, alive: true };
    const rock = { radius: 0.22, height: FOOT_HEIGHT * 0.7, lobes: 0.35, crags: 0.6, seed: grit + 3 };
    const foot = skin ? [mound(kit, crust, sides, rows)] : [];
    kit.part('colony', inMetres(kit.group(...limbs, ...foot), size));
    if (skin) kit.part('rock', inMetres(mound(kit, rock, sides, rows), size).surface('rock'));
    else kit.part('rock', inMetres(mound(kit, { ...rock, height: FOOT_HEIGHT, radius: 0.23 }, sides, rows), size).surface('rock'));
  },
});
