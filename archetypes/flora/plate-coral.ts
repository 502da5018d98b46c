import { clamp, defineArchetype, mix, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { plateTop, plateUnderside } from '../surfaces/reef.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { addRock, planBoulder } from './boulder.js';
import { crust } from './crust.js';
import { CORAL_PARAMETERS, DOWNSTREAM, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from './family.js';
import { RIGID_GATES } from './gates.js';
import { canopyOf, LOPSIDED, type Plate, plateShape } from './plate.js';

/** The turn from one tier to the next that leaves each the most light. */
const GOLDEN_ANGLE = 2.4;

/** From one plate's top to the next one's, wherever they overlap. */
const HEADROOM = 0.046;
const OVERLAP = 0.022;
/** Shared out among the plates by their size: as many as LOD0 has triangles for. */
const RIDGES = 126;

/** Raises each plate until it clears those below it. */
function stacked(plates: readonly Plate[]): Plate[] {
  const below: Vec3[] = [];
  return plates.map((plate) => {
    const canopy = canopyOf(plate);
    let lift = 0;
    for (const [x, y, z] of canopy)
      for (const other of below)
        if (Math.abs(other[0] - x) < OVERLAP && Math.abs(other[2] - z) < OVERLAP)
          lift = Math.max(lift, other[1] + HEADROOM - y);
    below.push(...canopy.map((point) => vec.along(point, vec.UP, lift)));
    return { ...plate, hub: vec.along(plate.hub, vec.UP, lift) };
  });
}

export const plateCoral = defineArchetype({
  name: 'plate-coral',
  description: 'Tiers of wavy, banded plates that spiral up from a rock',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.4, max: 3, default: 1.1 },
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const { age, damage, current } = values;
    const stream = random('growth');
    const count = Math.round(clamp(mix(3.4, 7.4, age) + stream.between(-1.4, 1.1), 3, 7));
    const [start, turn] = [stream.between(0, TAU), stream.pick([-1, 1]) * GOLDEN_ANGLE];
    // From a tower of cups to a spread of tables.
    const sprawl = stream.between(0, 1);
    const [step, slope] = [mix(0.39, 0.27, sprawl) / count, mix(0.3, 0.12, sprawl)];
    const spread = mix(0.085, 0.14, sprawl);
    const girthOf = (tier: number): number => mix(0.245, 0.14, (tier * tier) / ((count - 1) * (count - 1)));
    // A colony of few plates has as many ridges to a plate as one of four.
    const girth = times(count, (tier) => girthOf(tier)).reduce((sum, one) => sum + one) * Math.max(1, 4 / count);
    const crowd = times(count, (tier): Plate => {
      const youth = tier / (count - 1);
      const bearing = start + tier * turn + stream.between(-0.2, 0.2);
      const y = 0.135 + tier * step;
      const chips = [0.3, 0.48, 0.66]
        .map((at) => ({
          at: at + stream.between(-0.05, 0.05),
          width: stream.between(0.028, 0.05),
          depth: stream.between(0.12, 0.26),
        }))
        .filter((_, chip) => stream.chance(0.75 * damage) || (damage > 0 && tier === count - 2 && chip === 1));
      return {
        foot: vec.polar(bearing, mix(0.06, 0.015, youth), 0.01),
        hub: vec.along(vec.polar(bearing, mix(spread, 0.045, youth * youth), y), DOWNSTREAM, 0.25 * current * y),
        bearing,
        radius: girthOf(tier) * stream.between(0.9, 1.1),
        slope: slope + 0.22 * youth * youth,
        ridges: 2 * Math.round((RIDGES * girthOf(tier)) / girth / 2),
        waves: stream.integer(5, 7),
        seed: stream.integer(0, 9999),
        chips,
      };
    });
    const plates = stacked(crowd);
    return {
      ...planOrganism(values, {
        flex: FLEX.mineral,
        longest: Math.max(...plates.map(({ hub, radius }) => hub[1] + radius * (1 + LOPSIDED))),
        harvest: [{ position: [0, 0.1, 0], radius: 0.2 }],
        solid: values.solid,
        perch: 0.05,
        materialFamily: 'plate-coral',
        growthAlgorithm: 'Lopsided funnels spiral up by the golden angle, and wave more the further out they grow.',
        joints: 'A plate and its stem are one surface; stems are buried in the rock.',
        counts: { plates: count, chips: plates.flatMap(({ chips }) => chips).length },
      }),
      plates,
      rock: planBoulder([0, 0, 0], [0.21, 0.075, 0.19], random('rock')),
      hue: hueOf(values.hue, random('plate hue')),
      occlusionReach: values.size * 0.16,
    };
  },

  surfaces: ({ biome, hue }) => ({
    top: plateTop(biome, hue),
    underside: plateUnderside(biome, hue),
    rock: reefRock(biome),
  }),

  emit(plan, kit) {
    const { plates } = plan;
    const asked = kit.tier;
    const tier = asked === 'middle' ? 'near' : asked;
    const columnsOf = ({ ridges }: Plate): number =>
      ({
        far: 3 * Math.floor(46 / plates.length - 1),
        near: 3 * ridges,
        source: 12 * ridges,
      })[tier];
    addRock(kit, plan, plan.rock);
    if (plan.base === 'none') {
      const foot = crust(kit, plan.rock, 0.012, ...kit.byTier<[number, number]>([6, 2], [14, 2], [20, 4]));
      kit.part('crust', inMetres(foot, plan).surface('underside'));
    }
    for (const [at, plate] of plates.entries())
      kit.part(`plate_${at + 1}`, inMetres(plateShape(kit, plan, plate, tier, columnsOf(plate)), plan));
  },
});
