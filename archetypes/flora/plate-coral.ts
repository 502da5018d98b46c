import {
  clamp,
  defineArchetype,
  degrees,
  type Limb,
  mix,
  type Stream,
  shares,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { plateTop, plateUnderside } from '../surfaces/reef.js';
import { planBoulder, withRubble } from './boulder.js';
import { CORAL_PARAMETERS, DOWNSTREAM, FLEX, hueOf, inMetres, type Life, ORGANISM, planOrganism } from './family.js';
import { addRock, footingSurfaces } from './footing.js';
import { RIGID_GATES } from './gates.js';
import { knollShape } from './knoll.js';
import { canopyOf, type Plate, plateShape } from './plate.js';
import { addSettlers, planSettlers } from './settlers.js';
import { painterOf } from './sheet.js';
import { WHORLS } from './whorls.js';

/** Where one copy of a plate grows. */
interface Seat {
  readonly hub: Vec3;
  readonly bearing: number;
  readonly scale: number;
}

/** One plate, drawn on several tiers that follow one another. They share their texels. */
interface Whorl extends Plate {
  readonly seats: readonly Seat[];
}

/** The turn from one tier to the next that leaves each the most light. */
const GOLDEN_ANGLE = 2.4;
/** From one plate up to the next, wherever they overlap. */
const HEADROOM = 0.022;
const OVERLAP = 0.02;
/** Round the rims of all the plates, at the lowest detail and at the highest. */
const COLUMNS = [400, 955] as const;

/** Plates spiral up, ever smaller and steeper. Each is raised until it clears those below it. */
function growWhorls({ age, damage, current }: Life, stream: Stream): Whorl[] {
  const count = Math.round(clamp(mix(8.4, 14, age) + stream.between(-1, 1), 8, 13));
  const [start, turn] = [stream.between(0, TAU), stream.pick([-1, 1]) * GOLDEN_ANGLE];
  // From a rosette of scoops to a spread of tables.
  const sprawl = stream.between(0, 1);
  const below: Vec3[] = [];
  let height = 0.11;
  let tier = 0;
  return times(3, (at) => {
    const youth = at / 2;
    const chip = { angle: stream.between(-1.2, 1.2), width: stream.between(0.16, 0.26), depth: mix(0.04, 0.2, damage) };
    const plate: Plate = {
      length: mix(0.3, 0.19, youth) * stream.between(0.94, 1.06),
      slope: mix(0.2, 0.1, sprawl) + 0.42 * youth * (0.3 + 0.7 * youth),
      curl: stream.between(0.02, 0.16) + 0.4 * youth * youth,
      waves: stream.between(7.5, 9) - 2.5 * youth,
      seed: stream.integer(0, 9999),
      reach: height,
      chip: damage > [0, 0.3, 0.6][at] ? chip : undefined,
    };
    const seats = shares(Math.floor((count + 2 - at) / 3) - 1).map((share): Seat => {
      const scale = mix(1.08, 0.86, share);
      const bearing = start + tier++ * turn + stream.between(-0.2, 0.2);
      const foot = vec.along(
        vec.polar(bearing, mix(0.165, 0.04, youth) * mix(1.1, at === 2 ? 0.3 : 0.8, share), height),
        DOWNSTREAM,
        0.25 * current * height,
      );
      const [ahead, aside] = [vec.polar(bearing, scale), vec.polar(bearing + TAU / 4, scale)];
      const canopy = canopyOf(plate).map(([x, y, z]) =>
        vec.along(vec.along(vec.along(foot, ahead, x), aside, z), vec.UP, scale * y),
      );
      let lift = 0;
      for (const [x, y, z] of canopy)
        for (const other of below)
          if (Math.abs(other[0] - x) < OVERLAP && Math.abs(other[2] - z) < OVERLAP)
            lift = Math.max(lift, other[1] + HEADROOM - y);
      below.push(...canopy.map((point) => vec.along(point, vec.UP, lift)));
      height += 0.08 * lift + 0.01;
      return { hub: vec.along(foot, vec.UP, lift), bearing, scale };
    });
    // The first copy is the one that is painted, and the lowest would be in too deep a shade.
    return { ...plate, seats: [...seats.slice(1), seats[0]] };
  });
}

export const plateCoral = defineArchetype({
  name: 'plate-coral',
  description: 'Whorls of thin, wavy, banded plates that spiral up from a rock',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.4, max: 3, default: 1.1 },
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const whorls = growWhorls(values, random('growth'));
    const rock = planBoulder([0, 0, 0], [0.22, 0.09, 0.2], random('rock'));
    const rocks = withRubble(rock, 3, 0.085, random('rubble'));
    return {
      ...planOrganism(values, {
        flex: FLEX.mineral,
        longest: Math.max(...whorls.map(({ reach, length }) => reach + length)),
        harvest: [{ position: [0, 0.1, 0], radius: 0.2 }],
        perch: 0.04,
        solid: values.solid,
        materialFamily: 'plate-coral',
        growthAlgorithm: 'Scoops spiral up by the golden angle, and wave more the further out they grow.',
        joints: "Each plate's hub is buried in a knoll, whose foot is buried in the rock.",
        counts: {
          plates: whorls.flatMap(({ seats }) => seats).length,
          chips: whorls.flatMap(({ chip, seats }) => (chip ? seats : [])).length,
        },
      }),
      whorls,
      seed: random('knoll').integer(0, 9999),
      rocks,
      settlers: planSettlers(
        rocks,
        { height: 0.07, tufts: 6, weeds: ['green', 'gold'], clumps: 0, clear: 0.17, below: 0.045 },
        random('settlers'),
      ),
      // A green rosette reads as a succulent, so no seed picks jade.
      hue: hueOf(values.hue, random('plate hue'), ['amber', 'rose', 'violet']),
      occlusionReach: values.size * 0.12,
    };
  },

  surfaces: ({ biome, hue, size }) => ({
    top: plateTop(biome, hue, painterOf(WHORLS, size)),
    underside: plateUnderside(biome, hue, painterOf(WHORLS, size)),
    ...footingSurfaces(biome, size, 'limestone'),
  }),

  emit(plan, kit) {
    const { whorls, size, drop } = plan;
    const hubs = whorls.flatMap(({ seats }) => seats.map(({ hub }) => hub));
    const stumps = hubs.map(
      (hub): Limb => ({
        from: [0.3 * hub[0], 0.3 * hub[1], 0.3 * hub[2]],
        to: vec.along(hub, vec.DOWN, 0.024),
        radii: [0.055, 0.03],
      }),
    );
    addRock(kit, plan, { boulders: plan.rocks, triangles: 420, stumps });
    addSettlers(kit, plan);
    if (kit.isFar || plan.base === 'none') kit.part('core', inMetres(knollShape(kit, plan, hubs, plan.seed), plan));
    const rims = whorls.reduce((sum, { length, seats }) => sum + seats.length * Math.sqrt(length), 0);
    for (const [at, whorl] of whorls.entries()) {
      const share = Math.sqrt(whorl.length) / rims;
      const inFours = (columns: number): number => 4 * Math.floor((share * columns) / 4);
      const columns = kit.byTier(Math.floor(110 * share), inFours(340), inFours(kit.count(...COLUMNS)), 144);
      const copies = whorl.seats.map(({ hub, bearing, scale }) => ({
        position: vec.scale(vec.along(hub, vec.DOWN, drop), size),
        turn: -degrees(bearing),
        scale,
      }));
      kit.part(`plate_${at + 1}`, inMetres(plateShape(kit, plan, whorl, columns), { ...plan, drop: 0 }), { copies });
    }
  },
});
