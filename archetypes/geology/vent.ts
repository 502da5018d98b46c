import { defineArchetype, hypot, mix, smoothstep, TAU, times, type Vertex, vec } from '../../src/authoring/index.js';
import { tubeWorm, ventCrust } from '../surfaces/vent.js';
import { type Node, planPinnacles, planSpire, planSuckers, planTrunk, topOf } from './chimneys.js';
import { standing } from './colonies.js';
import { planTier } from './flanges.js';
import { openThroat } from './gates.js';
import { sculpt } from './sculpt.js';
import { smokerOf } from './smoker.js';
import { planThickets, seatThickets, wormClump } from './tube-worms.js';
import { ventColliders } from './vent-colliders.js';

const BUDGET = [18000, 7000, 1200, 250] as const;
/** Of its height: the distance between the samples of its field. */
const CELL = 0.0105;

/** Radians from its front, tallest first. The front is left open, to show the trunk. */
const SPIRE_BEARINGS = [1.9, -1.5, 3.5, 0.95];

export const vent = defineArchetype({
  name: 'vent',
  description: 'A black smoker of many chimneys, with flanges, pale mats and thickets of tube worms',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  maskAlpha: 'heat: 0 is as cold as the sea, 0.8 is a lip, and above that are clefts and the throat',
  gates: [openThroat],
  parameters: {
    height: { description: 'To its mouth', unit: 'm', min: 2, max: 12, default: 4.5 },
    spires: { description: 'Side chimneys, at most', min: 2, max: 4, default: 4, whole: true },
    heat: {
      description: 'How far the black zone and the glow reach from each mouth',
      min: 0,
      max: 1,
      default: 0.5,
    },
  },

  plan({ height, spires, heat }, random) {
    const form = random('form');
    const front = form.between(0.7, 1.4);
    const hand = form.pick([-1, 1]);
    const trunk = planTrunk(vec.polar(form.between(0, TAU), form.between(0.02, 0.08)), form);
    const count = form.integer(Math.max(2, spires - 1), spires);
    const bearingOf = (spire: number): number => front + hand * SPIRE_BEARINGS[spire];
    const sides = times(count, (spire) =>
      planSpire(
        trunk,
        bearingOf(spire) + form.between(-0.2, 0.2),
        mix(0.84, 0.4, (spire + form.between(0, 0.7)) / count),
        form,
      ),
    );
    const mouths = [trunk, ...sides].map((chimney) => topOf(chimney).at);
    const isClear = ({ at: [x, y, z], radius }: Node): boolean =>
      mouths.every((mouth) => y < mouth[1] - 0.06 || hypot(x - mouth[0], z - mouth[2]) > radius + 0.035);
    const ledge = random('shelves');
    const terrace = planTier(trunk, ledge.between(0.3, 0.36), front, 0.155, ledge).slice(0, 1);
    const tiers = [
      terrace,
      ...times(3, (at) =>
        planTier(
          trunk,
          0.3 + 0.17 * at + ledge.between(0, 0.05),
          front + hand * (2.6 + 1.7 * at),
          0.135 - 0.02 * at,
          ledge,
        ),
      ),
      ...sides.map((side, at) => {
        const y = topOf(side).at[1] * ledge.between(0.4, 0.58);
        return planTier(side, y, bearingOf(at) + ledge.between(-0.9, 0.9), 0.09, ledge);
      }),
    ].map((tier) => tier.filter(isClear));
    const ledges = tiers.flatMap((tier) => tier.slice(-1));
    const leaks = random('pinnacles');
    const chimneys = [
      trunk,
      ...sides,
      ...[trunk, ...sides]
        .flatMap((parent) => planPinnacles(parent, parent === trunk ? 7 : 3, leaks))
        .filter(({ nodes }) => nodes.every(isClear)),
      ...planSuckers(4, leaks),
    ];
    const plumes = mouths.map((at, index) => [
      index ? `Plume_${index}` : 'Plume',
      { position: vec.scale(at, height), forward: vec.UP },
    ]);
    return {
      height,
      mouths,
      smoker: {
        chimneys,
        flanges: tiers.flat(),
        spread: mix(0.25, 0.95, heat),
        seed: random('weather').integer(0, 9999),
      },
      thickets: planThickets(ledges, front, random('life')),
      anchors: Object.fromEntries(plumes),
      budgets: BUDGET,
      occlusionReach: height * 0.1,
      pageSize: height < 6 ? 1024 : undefined,
      collision: { fit: 'none', shapes: ventColliders(chimneys, ledges, height) } as const,
    };
  },

  surfaces: () => ({ crust: ventCrust, worms: tubeWorm }),

  emit({ height, mouths, smoker, thickets }, kit) {
    const crust = sculpt(kit, smokerOf(smoker), [0.48, 1.03, 0.48], CELL);
    // Worms keep nearly their size whatever the vent's.
    const length = 0.37 / Math.sqrt(height);
    const seats = seatThickets(crust, thickets, mouths, length);
    const spreadMats = (vertex: Vertex): void => {
      for (const { position } of seats) {
        const [dx, dy, dz] = [vertex.x - position[0], vertex.y - position[1], vertex.z - position[2]];
        vertex.growth = Math.max(vertex.growth, 0.55 * smoothstep(0.006, 0.001, dx * dx + dy * dy + dz * dz));
      }
    };
    kit.part('chimney', crust.each(spreadMats).scale(height));
    kit.part('worms', wormClump(kit).scale(length).surface('worms'), {
      copies: standing(seats, 1.6),
      within: { position: [0, 0, 0], scale: height },
      whole: true,
    });
  },
});
