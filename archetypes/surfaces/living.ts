import {
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';
import { type Biome, glowing, grouped } from './reef.js';

/** Wrinkles that run along a blade. */
const corrugated: Pattern = ({ noise, warp }) => {
  const sway = noise({ columns: 4, octaves: 2 });
  const wrinkles = warp(noise({ columns: 22, rows: 4, octaves: 2 }), sway, sway, 0.02);
  const spots = noise({ columns: 36, octaves: 2 });
  return (at, grain) => {
    grain.height = 0.5 + 0.4 * wrinkles[at];
    grain.tone = 0.5 + 0.25 * wrinkles[at] + 0.3 * sway[at];
    grain.accent = 0.6 * smoothstep(0.7, 1, spots[at]);
    grain.breakup = sway[at] + 0.4 * wrinkles[at];
  };
};

const blade: Layer = {
  name: 'kelp',
  pattern: corrugated,
  metres: 0.4,
  colors: shades(COLORS.kelp, 0.7, 1.6, 0.35),
  roughness: [0.5, 0.75],
  relief: 0.003,
  wetness: 0.6,
  translucency: 0.6,
  followsSurface: true,
};

export const kelpTissue = defineSurface({
  name: 'kelp-tissue',
  layers: [
    blade,
    {
      ...blade,
      name: 'young-kelp',
      colors: [COLORS['kelp-young'], shade(COLORS['kelp-young'], 1.5)],
      cover: { growth: 1.6, always: -0.7 },
      softness: 1.5,
    },
  ],
});

const kelpPigments = (biome: Biome) =>
  biome === 'shallow'
    ? { old: COLORS.kelp, young: COLORS['kelp-young'], stipe: COLORS['kelp-stipe'], float: COLORS['kelp-float'] }
    : {
        old: COLORS[`${biome}-kelp`],
        young: shade(COLORS[biome === 'abyss' ? 'twilight-jade' : 'twilight-amber'], 1.1),
        stipe: COLORS[`${biome}-kelp`],
        float: COLORS[`${biome}-bloom`],
      };

/** Dark along the midrib and bright toward the margin, which browns where it is torn. */
export function kelpBlade(biome: Biome): Surface {
  const { old, young, stipe } = kelpPigments(biome);
  const tissue: Layer = { ...blade, name: 'blade', colors: shades(old, 0.6, 1.5, 0.35) };
  return grouped(biome, 'kelp', {
    name: 'blade',
    twoSided: true,
    layers: [
      tissue,
      {
        ...tissue,
        name: 'margin',
        colors: shades(young, 0.9, 1.7),
        cover: { growth: 1.2, always: -0.2, patches: 0.2 },
        softness: 2.5,
      },
      ...glowing(tissue, biome, 'jade'),
      { ...tissue, name: 'torn', colors: [stipe, shade(stipe, 2)], cover: { alpha: -1.3, always: 1.2 }, softness: 0.8 },
    ],
  });
}

/** Fibres that run along a stem. */
const fibrous: Pattern = ({ noise, warp }) => {
  const sway = noise({ columns: 5, octaves: 2 });
  const cords = warp(noise({ columns: 20, rows: 2, octaves: 3, gain: 0.6 }), sway, sway, 0.012);
  const rags = noise({ columns: 8, octaves: 5, gain: 0.65 });
  return (at, grain) => {
    const ridge = Math.min(1, 1.6 * Math.abs(cords[at]));
    grain.height = 0.2 + 0.6 * ridge + 0.08 * rags[at];
    grain.tone = 0.25 + 0.5 * ridge + 0.25 * rags[at];
    grain.accent = 0.7 * smoothstep(0.14, 0, ridge);
    grain.breakup = rags[at] + 0.5 * ridge;
  };
};

/** Holdfast and stipe. Growth turns it to the taut, bright skin of a float. */
export function kelpStem(biome: Biome): Surface {
  const { stipe, float } = kelpPigments(biome);
  const tissue: Layer = {
    name: 'stipe',
    pattern: fibrous,
    metres: 0.3,
    colors: shades(stipe, 0.8, 2, 0.5),
    roughness: [0.45, 0.7],
    relief: 0.002,
    wetness: 0.5,
    followsSurface: true,
  };
  const taut: Layer = { ...tissue, name: 'float', pattern: mottle, colors: [float, shade(float, 1.4)] };
  return grouped(biome, 'kelp', {
    name: 'stem',
    layers: [
      tissue,
      { ...taut, translucency: 0.5, cover: { growth: 1.1 }, softness: 2.5 },
      ...glowing(taut, biome, 'jade'),
    ],
  });
}

/** Corded bark, rubbed pale where it is young or broken, with a film of algae on what faces the light. */
export function rootBark(biome: Biome): Surface {
  const light = { shallow: 1, twilight: 0.6, abyss: 0.36 }[biome];
  const [bark, wood] = [shade(COLORS['root-bark'], light), shade(COLORS['root-wood'], light)];
  const film = biome === 'shallow' ? COLORS['root-film'] : COLORS[`${biome}-jade`];
  const tissue: Layer = {
    name: 'bark',
    pattern: fibrous,
    metres: 0.45,
    colors: shades(bark, 0.25, 1.5, 0.15),
    roughness: [0.78, 0.95],
    relief: 0.011,
    followsSurface: true,
  };
  const slime: Layer = {
    name: 'biofilm',
    pattern: mottle,
    metres: 0.3,
    colors: shades(film, 0.2, 0.65, 1.2),
    roughness: [0.6, 0.9],
    thickness: 0.001,
    cover: { up: 0.5, patches: 0.5, cavity: 0.25, growth: -0.5, always: -0.04 },
    softness: 0.7,
    opacity: 0.85,
  };
  const pale = shades(wood, 0.35, 0.75, 0.2);
  return grouped(biome, 'root', {
    name: 'bark',
    layers: [
      tissue,
      { ...tissue, name: 'young', colors: pale, cover: { growth: 1 }, softness: 2 },
      slime,
      ...glowing(slime, biome, 'violet'),
      { ...tissue, name: 'heartwood', colors: pale, cover: { alpha: -1.6, always: 1.3 }, softness: 0.5 },
    ],
  });
}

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
