import { defineArchetype, mix, smoothstep, type Vertex, vec } from '../../src/authoring/index.js';
import { wormPlume } from '../surfaces/plume.js';
import { BURIED, tubeWorm, ventCrust } from '../surfaces/vent.js';
import { planEdifice } from './edifice.js';
import { BEDDED } from './family.js';
import { openThroat } from './gates.js';
import { sculpt } from './sculpt.js';
import { smokerOf } from './smoker.js';
import { addWorms, planThickets, seatThickets } from './tube-worms.js';
import { ventColliders } from './vent-colliders.js';

const BUDGET = [17000, 5500, 1200, 250] as const;
/** Of its height: the distance between the samples of its field. */
const CELL = 0.012;

export const vent = defineArchetype({
  name: 'vent',
  description: 'A black smoker of many chimneys, with flanges, pale mats and thickets of tube worms',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  channels: ['nx', 'ny', 'nz'],
  maskAlpha: 'heat: 0 is as cold as the sea, 0.8 is a lip, and above that are clefts and the throat',
  gates: [openThroat],
  parameters: {
    height: { description: 'To its mouth', unit: 'm', min: 2, max: 12, default: 4.5 },
    spires: { description: 'Side chimneys, at most', min: 2, max: 4, default: 4, whole: true },
    heat: {
      description: 'How far the black and white zones and the glow reach from each mouth',
      min: 0,
      max: 1,
      default: 0.5,
    },
  },

  plan({ height, spires, heat }, random) {
    const { front, chimneys, mouths, flanges, ledges } = planEdifice(spires, random);
    const plumes = mouths.map((at, index) => [
      index ? `Plume_${index}` : 'Plume',
      { position: vec.scale(at, height), forward: vec.UP },
    ]);
    return {
      height,
      mouths,
      smoker: {
        chimneys,
        flanges,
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

  surfaces: () => ({ crust: ventCrust, worms: tubeWorm, plumes: wormPlume }),

  emit({ height, mouths, smoker, thickets }, kit) {
    const crust = sculpt(kit, smokerOf(smoker), [0.52, 1.03, 0.52], CELL);
    // Worms keep nearly their size whatever the vent's, but never smother a small one.
    const length = Math.min(0.2, 0.37 / Math.sqrt(height));
    const seats = seatThickets(crust, thickets, mouths, length);
    const spreadMats = (vertex: Vertex): void => {
      let nearest = 1;
      for (let at = 0; at < seats.length; at++) {
        const { position } = seats[at];
        const dx = vertex.x - position[0];
        const dy = vertex.y - position[1];
        const dz = vertex.z - position[2];
        nearest = Math.min(nearest, dx * dx + dy * dy + dz * dz);
      }
      vertex.growth =
        vertex.y < -0.8 * BEDDED ? BURIED : Math.max(vertex.growth, 0.55 * smoothstep(0.006, 0.001, nearest));
    };
    kit.part('chimney', crust.each(spreadMats).scale(height));
    addWorms(kit, seats, length, height);
  },
});
