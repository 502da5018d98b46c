// What settles and grows on anything left in the sea. `amount` is 0 to 1.
import { type Layer, type Pattern, type Surface, shade, shades, smoothstep } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';
import { dribbles } from './workshop.js';

const under = (surface: Surface, ...layers: Layer[]): Surface => ({
  ...surface,
  layers: [...surface.layers, ...layers],
});

export const withSilt = (surface: Surface, amount = 0.5): Surface =>
  under(surface, {
    name: 'silt',
    pattern: mottle,
    metres: 0.8,
    colors: shades(COLORS.silt, 0.7, 1.1),
    roughness: [0.85, 0.97],
    relief: 0.009,
    thickness: 0.001,
    cover: { up: 0.6 + amount, cavity: 0.5 * amount, patches: 0.3 * amount, wear: -0.6, always: -0.6 },
    softness: 0.9,
  });

export const withBiofilm = (surface: Surface, amount = 0.5): Surface =>
  under(surface, {
    name: 'biofilm',
    pattern: mottle,
    metres: 0.5,
    colors: shades(COLORS.biofilm, 0.55, 1.5, 2.2),
    roughness: [0.55, 0.85],
    relief: 0.007,
    thickness: 0.0004,
    wetness: 0.5,
    cover: { grime: 0.7 * amount, cavity: 0.9 * amount, patches: 0.7 * amount, wear: -0.4 },
    softness: 0.5,
    opacity: 0.9,
  });

/** Barnacles: ribbed cones of many sizes, each with a dark mouth. They settle whole, and in colonies. */
const shells: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 22, jitter: 0.75 });
  const colonies = noise({ columns: 4, octaves: 2 });
  const ribs = noise({ columns: 130 });
  return (at, grain) => {
    const out = centre[at] / (0.52 - 0.26 * value[at]);
    const mouth = smoothstep(0.32, 0.14, out);
    grain.height = Math.max(0, (1 - 0.4 * value[at]) * (1 - out) - 0.7 * mouth);
    grain.tone = 1.25 - out + 0.15 * ribs[at];
    grain.accent = mouth;
    grain.breakup = out < 1 ? colonies[at] + 0.5 * value[at] : 2 + out + colonies[at];
  };
};

/** The least `growth` of a barnacle that is modelled. */
export const SHELL = 6;

/**
 * A stain up to a tide line, with weed and then barnacles below it. A vertex's `growth` is its depth: 0 at the line, and
 * 1 where the growth is thickest.
 */
export const withFouling = (surface: Surface, amount = 0.5): Surface =>
  under(
    surface,
    {
      name: 'tide-line',
      pattern: dribbles,
      metres: 0.9,
      colors: [shade(COLORS.biofilm, 0.4), shade(COLORS.silt, 0.3)],
      roughness: [0.5, 0.65],
      cover: { growth: 7 },
      softness: 1,
      opacity: Math.min(0.7, 0.85 * amount),
    },
    {
      name: 'weed',
      pattern: mottle,
      metres: 0.45,
      colors: shades(COLORS.biofilm, 0.3, 1, 1.6),
      roughness: [0.6, 0.85],
      relief: 0.008,
      thickness: 0.0006,
      wetness: 0.3,
      cover: { growth: 0.2 + amount, patches: 0.2, cavity: 0.3, wear: -0.3, always: -0.22 },
      softness: 0.35,
      opacity: Math.min(0.92, 2 * amount),
    },
    {
      name: 'barnacles',
      pattern: shells,
      metres: 0.7,
      colors: [shade(COLORS.barnacle, 0.2), shade(COLORS.barnacle, 0.9), COLORS.grime],
      roughness: [0.75, 0.9],
      relief: 0.018,
      thickness: 0.006,
      cover: { growth: 0.5 * amount, patches: 0.1 * amount, always: -0.1 },
      softness: 0.02,
    },
    {
      name: 'shell',
      pattern: dribbles,
      metres: 0.15,
      colors: shades(COLORS.barnacle, 0.35, 0.85),
      roughness: [0.75, 0.9],
      cover: { growth: 1, always: 1 - SHELL },
    },
  );
