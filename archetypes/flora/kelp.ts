import { defineArchetype, type Kit, mix, type Stream, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { kelpBlade, kelpStem } from '../surfaces/kelp.js';
import type { Stone } from '../surfaces/reef-rock.js';
import { type Boulder, onBoulder, planBoulder } from './boulder.js';
import { groundRound, onGround } from './crawl.js';
import { FLEX, inMetres, LIFE_PARAMETERS, type Life, ORGANISM, planOrganism } from './family.js';
import { addRock, cemented, footingSurfaces } from './footing.js';
import { FLEXIBLE_GATES } from './gates.js';
import { laminaPainter } from './laminae.js';
import { addLeaves, type Leaf } from './leaves.js';
import { planOutcrop } from './outcrop.js';
import { addSettlers, planSettlers } from './settlers.js';
import { growLeaves, growThallus, type PlantSpec, stemShapes, type Thallus } from './thallus.js';

function planKelp(
  life: Life,
  boulders: readonly Boulder[],
  leaves: readonly Leaf[],
  plants: readonly Thallus[],
  stream: Stream,
) {
  const nodes = plants.flatMap((plant) => plant.nodes);
  const blades = nodes.map(({ leaf }) => leaves[leaf].blade);
  const crowd = {
    height: 0.05,
    tufts: 1 + 3 * boulders.length,
    weeds: ['red', 'gold'] as const,
    clumps: Math.min(2, boulders.length - 1),
    clear: 0.05,
    below: 0.05,
  };
  const minorBlades = nodes.filter(({ leaf }) => !leaves[leaf].float.length).length;
  return {
    ...planOrganism(life, {
      flex: FLEX.blade,
      longest: Math.max(...blades.map(({ reach, length }) => reach + length)),
      harvest: plants.map(({ holdfast: { foot, height, spread } }) => ({
        position: vec.along(foot, vec.UP, 1.25 * height),
        radius: 2.6 * spread,
      })),
      materialFamily: 'kelp',
      growthAlgorithm: 'Haptera fork and creep over the host; stipes and blades are drawn out along one current.',
      joints: 'Stipes and haptera are buried in the cone, floats in the stipe, and blades in the float.',
      counts: {
        plants: plants.length,
        stipes: plants.flatMap(({ stipes }) => stipes).length,
        blades: blades.length - minorBlades,
        minorBlades,
        wornBlades: blades.filter(({ lane }) => lane > 0).length,
      },
    }),
    boulders,
    settlers: planSettlers(boulders, crowd, stream),
    leaves,
    nodes,
    plants,
    texelDensity: 512,
    occlusionReach: life.size * 0.04,
  };
}

function seatOn(boulders: readonly Boulder[], place: Vec3, { base }: Life) {
  const foot: Vec3 = base === 'rock' ? place : [place[0], 0, place[2]];
  return { foot, host: base === 'rock' ? onGround(cemented(boulders, 0)) : groundRound(foot, 0.08, 0.015) };
}

const surfacesOf = ({ biome, size }: Pick<Life, 'biome' | 'size'>, stone: Stone) => ({
  blade: kelpBlade(biome, laminaPainter(size)),
  stem: kelpStem(biome),
  ...footingSurfaces(biome, size, stone),
});

function emit(plan: ReturnType<typeof planKelp>, kit: Kit<'blade' | 'stem' | 'rock' | 'weed'>): void {
  addRock(kit, plan, { boulders: plan.boulders, triangles: plan.boulders.length > 1 ? 900 : 200 });
  addSettlers(kit, plan);
  for (const [at, plant] of plan.plants.entries()) {
    // What LOD0 spends on each hapteron at the best quality.
    const grip = plan.plants.length > 1 ? 42 : 32;
    const stems = stemShapes(kit, plan, plant, grip * plant.holdfast.haptera.length);
    kit.part(at ? `stems_${at + 1}` : 'stems', inMetres(kit.group(...stems), plan).surface('stem'));
  }
  addLeaves(kit, plan, plan.leaves, plan.nodes, plan.plants.length > 1 ? 5 : kit.count(5, 7));
}

/** Each has as many leaves as LOD0 has triangles for. */
// biome-ignore format: a plant to a line
const HABITS: readonly PlantSpec['fronds'][] = [
  [[2, 7], [2, 7], [1, 6], [1, 3]],
  [[2, 7], [3, 7], [1, 6], [1, 4]],
  [[2, 7], [2, 6], [1, 6], [1, 4]],
  [[1, 7], [3, 7], [1, 5], [1, 4]],
];

/** A young plant has not yet grown its highest leaves. */
const aged = (fronds: PlantSpec['fronds'], age: number): PlantSpec['fronds'] =>
  fronds.map(([lowest, highest], at) => {
    const unborn = Math.round((at ? 3 : 1) * Math.max(0, 1 - age / 0.55));
    return [lowest, Math.max(lowest, highest - unborn)];
  });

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
    const radii: Vec3 = [stream.between(0.1, 0.125), stream.between(0.05, 0.065), 0.1];
    const boulder = planBoulder([0, 0, 0], radii, random('rock'));
    const girth = mix(0.95, 1.2, values.age);
    const plant = {
      ...seatOn([boulder], onBoulder(boulder, vec.UP), values),
      fronds: aged(stream.pick(HABITS), values.age),
      haptera: 4,
      girth,
      tuft: 2,
    };
    const leaves = growLeaves(values, 12, 1, random('leaves'));
    return planKelp(values, [boulder], leaves, [growThallus(plant, values, random('growth'))], random('settlers'));
  },
  surfaces: (plan) => surfacesOf(plan, 'slate'),
  emit,
});

/** From the oldest plant to the newest recruit, each with its own stone. */
// biome-ignore format: a plant to a line
const GENERATIONS = [
  { girth: 0.9, haptera: 3, tuft: 1, stone: { radius: 0.115, height: 0.075 }, fronds: [[1, 7], [1, 7], [1, 6]] },
  { girth: 0.8, haptera: 3, tuft: 1, stone: { radius: 0.105, height: 0.045 }, fronds: [[1, 7], [1, 6]] },
  { girth: 0.68, haptera: 3, tuft: 1, stone: { radius: 0.09, height: 0.085 }, fronds: [[1, 6], [1, 4]] },
  { girth: 0.6, haptera: 2, tuft: 2, stone: { radius: 0.09, height: 0.035 }, fronds: [[1, 3]] },
  { girth: 0.54, haptera: 2, tuft: 2, stone: { radius: 0.06, height: 0.045 }, fronds: [[1, 1]] },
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
      const plant = {
        ...generation,
        ...seatOn(boulders, onBoulder(boulders[at], vec.polar(stream.between(0, TAU), 0.3, 1)), values),
        fronds: aged(generation.fronds, values.age),
        girth: generation.girth * mix(0.9, 1.05, values.age),
      };
      return growThallus(plant, values, random(`plant ${at}`));
    });
    return planKelp(values, boulders, growLeaves(values, 10.5, 0.82, random('leaves')), plants, random('settlers'));
  },
  surfaces: (plan) => surfacesOf(plan, 'turfed'),
  emit,
});
