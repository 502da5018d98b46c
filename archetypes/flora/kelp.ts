import { defineArchetype, type Kit, mix, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { kelpBlade, kelpStem } from '../surfaces/living.js';
import type { Biome } from '../surfaces/reef.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { addRock, type Boulder, onBoulder, planBoulder } from './boulder.js';
import { bouldersOnGround, groundRound } from './crawl.js';
import { FLEX, inMetres, LIFE_PARAMETERS, type Life, ORGANISM, planOrganism } from './family.js';
import { FLEXIBLE_GATES } from './gates.js';
import { planOutcrop } from './outcrop.js';
import { growThallus, leavesOf, type Thallus, thallusShapes } from './thallus.js';

function planKelp(life: Life, boulders: readonly Boulder[], plants: readonly Thallus[]) {
  const leaves = leavesOf(plants);
  return {
    ...planOrganism(life, {
      flex: FLEX.blade,
      longest: Math.max(...leaves.map(({ blade }) => blade.reach + blade.length)),
      harvest: plants.map(({ crown }) => ({ position: crown[3].position, radius: 2.2 * crown[0].radius })),
      materialFamily: 'kelp',
      growthAlgorithm: 'Fingers creep over the rock; stipes and blades are drawn out along one current.',
      joints: 'Stipes and fingers are buried in the crown, floats in the stipe, and blades in the float.',
      counts: {
        plants: plants.length,
        stipes: plants.flatMap(({ fronds }) => fronds).length,
        blades: leaves.length,
        minorBlades: plants.flatMap(({ tuft }) => tuft).length,
        tears: leaves.flatMap(({ blade }) => blade.margins.flatMap(({ tears }) => tears)).length,
      },
    }),
    boulders,
    plants,
    occlusionReach: life.size * 0.08,
  };
}

function seatOn(boulders: readonly Boulder[], place: Vec3, { base }: Life) {
  const foot: Vec3 = base === 'rock' ? place : [place[0], 0, place[2]];
  return { foot, host: base === 'rock' ? bouldersOnGround(boulders) : groundRound(foot, 0.12, 0.02) };
}

const surfacesOf = (biome: Biome, grain: number) => ({
  blade: kelpBlade(biome),
  stem: kelpStem(biome),
  rock: reefRock(biome, grain),
});

function emit(plan: ReturnType<typeof planKelp>, kit: Kit<'blade' | 'stem' | 'rock'>): void {
  addRock(kit, plan, ...plan.boulders);
  for (const [at, plant] of plan.plants.entries())
    for (const [name, shape] of Object.entries(thallusShapes(kit, plan, plant)))
      kit.part(at ? `${name}_${at + 1}` : name, inMetres(shape, plan));
}

export const kelp = defineArchetype({
  name: 'kelp',
  description: 'A kelp plant whose ruffled blades stream from floats, on a holdfast that grips a rock',
  class: 'flora',
  ...ORGANISM,
  gates: FLEXIBLE_GATES,
  parameters: {
    size: { description: 'About its height', unit: 'm', min: 1, max: 8, default: 2.2 },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const boulder = planBoulder(
      [0, 0, 0],
      [stream.between(0.13, 0.16), stream.between(0.05, 0.07), 0.12],
      random('rock'),
    );
    const fronds = stream
      .pick([
        [9, 7, 5],
        [8, 7, 6],
        [12, 9],
        [7, 6, 4, 3],
      ])
      .map((blades) => Math.max(2, Math.round(blades * Math.min(1, mix(0.55, 1.3, values.age)))));
    const plant = {
      ...seatOn([boulder], onBoulder(boulder, vec.UP), values),
      height: 1,
      fronds,
      fingers: 10,
      girth: mix(0.95, 1.2, values.age),
      spans: 32,
      farSpans: 5,
      tuft: 3,
    };
    return planKelp(values, [boulder], [growThallus(plant.host, plant, values, random('growth'))]);
  },
  surfaces: ({ biome }) => surfacesOf(biome, 1),
  emit,
});

/** From the oldest plant to the newest recruit, each with its own stone. */
// biome-ignore format: a plant, its stone and its traits to a line each
const GENERATIONS = [
  {
    height: 1.05, girth: 0.82, fronds: [9, 7, 4], fingers: 9, tuft: 2,
    stone: { radius: 0.2, height: 0.115 },
    traits: { slender: 1, bare: 0.36, leafiness: 0.84, splay: 0.42, lift: -0.15, freshness: [0, 0.6] },
  },
  {
    height: 0.8, girth: 0.7, fronds: [6, 5], fingers: 8, tuft: 1,
    stone: { radius: 0.19, height: 0.07 },
    traits: { slender: 0.8, bare: 0.3, leafiness: 0.9, splay: 0.4, lift: 0.05, freshness: [0.1, 0.9] },
  },
  {
    height: 0.5, girth: 0.58, fronds: [4, 3], fingers: 7, tuft: 0,
    stone: { radius: 0.14, height: 0.15 },
    traits: { slender: 0.5, bare: 0.3, leafiness: 0.95, splay: 0.3, lift: 0.3, freshness: [0.5, 1] },
  },
  {
    height: 0.2, girth: 0.45, fronds: [2, 2], fingers: 6, tuft: 2,
    stone: { radius: 0.15, height: 0.05 },
    traits: { slender: 0, bare: 0.6, leafiness: 1.25, lift: 0.6, freshness: [0.8, 1] },
  },
  {
    height: 0.13, girth: 0.36, fronds: [3], fingers: 5, tuft: 2,
    stone: { radius: 0.1, height: 0.075 },
    traits: { slender: 0, bare: 0.5, leafiness: 1.1, lift: 0.8, freshness: [0.9, 1] },
  },
] as const;

export const kelpCluster = defineArchetype({
  name: 'kelp-cluster',
  description: 'A stand of kelp plants of mixed age, on one outcrop',
  class: 'cluster',
  ...ORGANISM,
  gates: FLEXIBLE_GATES,
  parameters: {
    size: { description: 'About the height of its tallest plant', unit: 'm', min: 1.5, max: 8, default: 3 },
    plants: { description: 'How many grow on it', min: 3, max: 5, default: 5, whole: true },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const boulders = planOutcrop(
      GENERATIONS.map(({ stone }) => stone),
      random('rock'),
    );
    const plants = GENERATIONS.slice(0, values.plants).map((generation, at) => {
      const height = generation.height * (at ? mix(0.75, 1.1, values.age) * stream.between(0.8, 1.2) : 1);
      const plant = {
        ...generation,
        ...seatOn(boulders, onBoulder(boulders[at], vec.polar(stream.between(0, TAU), 0.3, 1)), values),
        height,
        spans: mix(17, 24, height),
        farSpans: 4,
      };
      return growThallus(plant.host, plant, values, random(`plant ${at}`));
    });
    return planKelp(values, boulders, plants);
  },
  surfaces: ({ biome }) => surfacesOf(biome, 2),
  emit,
});
