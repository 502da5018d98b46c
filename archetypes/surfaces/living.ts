import { defineSurface, type Layer, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';

const hide: Layer = {
  name: 'skin',
  pattern: mottle,
  metres: 0.4,
  colors: shades(COLORS.skin, 0.72, 1.1),
  roughness: [0.48, 0.66],
  relief: 0.008,
};

/** A neutral tissue, for a mesh that has no look of its own. */
export const skin = defineSurface({
  name: 'skin',
  layers: [
    hide,
    {
      ...hide,
      name: 'skin-creases',
      colors: shades(COLORS.skin, 0.3, 0.5),
      cover: { cavity: 1.3, patches: 0.2 },
      softness: 1.5,
    },
  ],
});
