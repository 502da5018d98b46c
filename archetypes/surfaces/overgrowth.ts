// What settles and grows on anything left in the sea. `amount` is 0 to 1.
import { type Layer, type Surface, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';

const under = (surface: Surface, layer: Layer): Surface => ({ ...surface, layers: [...surface.layers, layer] });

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
