import { defineArchetype, TAU, turns, vec } from '../../src/authoring/index.js';
import { COLORS } from '../surfaces/colors.js';
import {
  clearGlass,
  FINE,
  instruments,
  lampGlass,
  porcelain,
  quiltedLeather,
  showMetal,
  walnut,
} from '../surfaces/fine.js';
import { withFouling } from '../surfaces/overgrowth.js';
import { addCabin } from './cabin.js';
import { collidersOf } from './colliders.js';
import { dimensionsOf } from './dimensions.js';
import { addDome } from './dome.js';
import { addFins } from './fins.js';
import { addFittings } from './fittings.js';
import { addHull } from './hull.js';
import { HullForm } from './hull-form.js';
import { instrumentFaces } from './instruments.js';
import { gilding } from './ornament.js';
import { addStern } from './stern.js';
import { ENAMELS, styleOf } from './style.js';

const METALS = { brass: FINE['show-brass'], copper: FINE.copper, silver: FINE.silver };

const ENAMEL_COLORS = {
  none: FINE['enamel-cobalt'],
  teal: COLORS['paint-teal'],
  orange: COLORS['paint-orange'],
  cobalt: FINE['enamel-cobalt'],
  emerald: FINE['enamel-emerald'],
  claret: FINE['enamel-claret'],
  turquoise: FINE['enamel-turquoise'],
};
/** It is kept clean, but for its belly. */
const SEA_WEAR = 0.36;

export const submarine = defineArchetype({
  name: 'submarine',
  description: 'A porcelain-and-brass submarine for one, with a glass dome and a furnished cabin',
  class: 'hero',
  surface: 'hard',
  channels: ['nx', 'ny', 'nz'],
  parameters: {
    tail: { description: 'From the origin back to the end of the hull', unit: 'm', min: 1.3, max: 1.8, default: 1.3 },
    span: { description: "From the middle to a main fin's tip", unit: 'm', min: 1.15, max: 1.6, default: 1.25 },
    shroud: { description: "The radius of the propeller's shroud", unit: 'm', min: 0.65, max: 0.9, default: 0.8 },
    blades: { description: 'Of the propeller', whole: true, min: 3, max: 10, default: 8 },
    glaze: {
      description: "The porcelain's colour",
      choices: ['ivory', 'celadon', 'blush', 'midnight'],
      default: 'ivory',
    },
    enamel: { description: 'The colour of the bands', choices: ['seeded', 'none', ...ENAMELS], default: 'seeded' },
    metal: { description: 'Of the trim and the gilding', choices: ['brass', 'copper', 'silver'], default: 'brass' },
    leather: { description: "The chair's colour", choices: ['cream', 'oxblood', 'bottle'], default: 'cream' },
  },

  proofs: {
    topology: { style: 'topology', from: [48, 17] },
    'hull-loft': { style: 'topology', parts: ['hull'], from: [75, 20] },
    'no-glass': { style: 'finished', hideGlass: true, from: [48, 17] },
  },

  plan({ glaze, enamel, metal, leather, ...sizes }, random, seed) {
    const table = dimensionsOf(sizes);
    const style = { ...styleOf(random, seed), ...(enamel !== 'seeded' && { enamel }) };
    const { helm, propeller, seat, dome } = table;
    return {
      table,
      style,
      colours: { glaze, metal, leather },
      pivots: {
        propeller: { position: propeller.centre, axis: vec.BACK },
        helm: { position: helm.centre, axis: helm.axis },
      },
      anchors: {
        Pilot: { position: vec.along(seat.centre, vec.UP, 0.085) },
        CabinLight: { position: table.cabinLight },
        Headlight: { position: vec.along(dome.centre, vec.FRONT, dome.radius + 0.07) },
        Wake: { position: vec.along(propeller.centre, vec.BACK, propeller.spike), forward: vec.BACK },
      },
      collision: { fit: 'none', shapes: collidersOf(table, new HullForm(table), style) },
      occlusionReach: 0.3,
      facts: {
        frieze: style.frieze,
        sprays: style.sprays,
        enamel: style.enamel,
        ribs: style.ribs,
        spearhead: style.spearhead,
        vent: style.vent,
      },
    };
  },

  surfaces: ({ table, style, colours: { glaze, metal, leather } }) => ({
    porcelain: withFouling(
      porcelain({
        glaze: FINE[`glaze-${glaze}`],
        enamel: ENAMEL_COLORS[style.enamel],
        gilt: METALS[metal],
        painter: gilding(table, style),
      }),
      SEA_WEAR,
    ),
    brass: showMetal(METALS[metal]),
    glass: clearGlass,
    leather: quiltedLeather(FINE[`leather-${leather}`], 0.6),
    lining: quiltedLeather(FINE['leather-lining'], 1),
    walnut,
    lamp: lampGlass,
    gauge: instruments(instrumentFaces),
  }),

  emit({ table, style }, kit) {
    const form = new HullForm(table);
    addHull(kit, table, form);
    addFittings(kit, table, form, style);
    addDome(kit, table, style);
    addCabin(kit, table, form, style);
    addStern(kit, table, form, style);
    addFins(kit, 'fins', table.fin, form, style);
    addFins(kit, 'lower-fins', table.lowerFin, form, style);
  },

  clips: () => ({
    cruise: {
      seconds: 6,
      frames: 72,
      posture(phase) {
        const swell = (lag: number): number => Math.sin((phase - lag) * TAU);
        return {
          pivots: { propeller: { turn: -4 * 360 * phase }, helm: { turn: 35 * swell(0) } },
          // It banks a little after the helm is put over, and noses up as it rises.
          whole: {
            shift: [0, 0.05 * swell(0), 0],
            turn: turns([vec.FRONT, 1.8 * swell(0.1)], [[1, 0, 0], -1.2 * swell(-0.25)]),
          },
        };
      },
    },
  }),
});
