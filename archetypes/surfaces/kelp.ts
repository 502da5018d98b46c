// Kelp and its holdfast. Growth runs from old tissue to new, alpha is 0 where it has died, and green glows.
import {
  type Color,
  defineSurface,
  type Layer,
  type Painter,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
  TAU,
} from '../../src/authoring/index.js';
import { type Biome, DAYLIGHT, dimmed, grouped } from './biomes.js';
import { COLORS } from './colors.js';
import { fleshy } from './polyps.js';
import { glowing, type Hue } from './reef.js';
import { liveRock } from './reef-rock.js';

const TILE = 512;
const WRINKLES = 24;

/** Wrinkles that snake along a blade, part and join, and die away in places. */
const corrugated: Pattern = ({ noise }) => {
  const drift = noise({ columns: 5, rows: 6, octaves: 2, gain: 0.4 });
  const kinks = noise({ columns: 16, rows: 16 });
  const clouds = noise({ columns: 4, rows: 2, octaves: 3 });
  return (at, grain) => {
    const phase = TAU * ((WRINKLES * (at % TILE)) / TILE + 0.9 * drift[at] + 0.3 * kinks[at]);
    const wrinkle = Math.sin(phase) * (0.25 + 0.75 * smoothstep(-0.5, 0.3, clouds[at]));
    grain.height = 0.5 + 0.36 * wrinkle + 0.12 * drift[at];
    grain.tone = 0.5 + 0.07 * wrinkle + 0.46 * clouds[at];
    grain.breakup = clouds[at] + 0.4 * drift[at] - 0.12 * wrinkle;
  };
};

/** Round colonies of unequal age, palest at their growing rims. More cover makes each wider, and adds small ones. */
const colonies: Pattern = ({ cells, noise, warp }) => {
  const [frill, other] = [0, 1].map(() => noise({ columns: 30, octaves: 2 }));
  const { centre, value } = cells({ columns: 9 });
  const [distance, age] = [centre, value].map((field) => warp(field, frill, other, 0.004));
  const zooids = cells({ columns: 90, jitter: 0.5 }).border;
  return (at, grain) => {
    const wall = smoothstep(0.25, 0, zooids[at]);
    grain.height = 0.4 + 0.3 * wall;
    grain.tone = 0.05 + 2.2 * distance[at] + 0.3 * wall;
    grain.breakup = distance[at] + 0.45 * age[at];
  };
};

/** Taut hide, with shallow creases along a stem and a few dark freckles. */
const leathery: Pattern = ({ cells, noise }) => {
  const creases = noise({ columns: 26, rows: 4, octaves: 2, gain: 0.6 });
  const rings = noise({ columns: 3, rows: 20 });
  const clouds = noise({ columns: 5, octaves: 4, gain: 0.55 });
  const { centre, value } = cells({ columns: 24 });
  return (at, grain) => {
    const freckle = smoothstep(0.3, 0.12, centre[at]) * smoothstep(0.72, 0.95, value[at] + 0.3 * clouds[at]);
    grain.height = 0.5 + 0.2 * creases[at] + 0.14 * rings[at] + 0.15 * clouds[at];
    grain.tone = 0.5 + 0.3 * creases[at] + 0.12 * rings[at] + 0.3 * clouds[at];
    grain.accent = 0.7 * freckle;
    grain.breakup = clouds[at] + 0.25 * creases[at];
  };
};

/** Furrows that wander along a hapteron, between warty ridges. */
const furrowed: Pattern = ({ cells, noise }) => {
  const furrows = noise({ columns: 17, rows: 8, octaves: 2, gain: 0.45 });
  const clouds = noise({ columns: 5, octaves: 4, gain: 0.55 });
  const { centre, value } = cells({ columns: 22 });
  return (at, grain) => {
    const ridge = smoothstep(0, 0.45, Math.abs(furrows[at]));
    const wart = smoothstep(0.4, 0.1, centre[at]) * smoothstep(0.3, 0.8, value[at]);
    grain.height = 0.25 + 0.25 * ridge + 0.25 * wart + 0.15 * clouds[at];
    grain.tone = 0.28 + 0.36 * ridge + 0.2 * wart + 0.28 * clouds[at];
    grain.breakup = clouds[at] + 0.3 * ridge;
  };
};

/** Pale warts on darker skin. */
const warty: Pattern = ({ cells }) => {
  const { centre, value } = cells({ columns: 16 });
  return (at, grain) => {
    const wart = smoothstep(0.3 + 0.2 * value[at], 0.1, centre[at]);
    grain.height = 0.2 + 0.7 * wart;
    grain.tone = 0.75 - 0.6 * centre[at];
    grain.accent = 0.6 * wart * value[at];
    grain.breakup = centre[at];
  };
};

/** The wet grain of any kelp's skin, too fine for a page: puckers, a net of cells, and freckles. */
const dimpled: Pattern = ({ cells, noise }) => {
  const { centre, border, value } = cells({ columns: 46 });
  const puckers = noise({ columns: 24, octaves: 2, gain: 0.35 });
  return (at, grain) => {
    const freckle = smoothstep(0.36, 0.18, centre[at]) * smoothstep(0.88, 0.97, value[at]);
    grain.height = 0.5 + 0.1 * smoothstep(0, 0.4, border[at]) + 0.14 * puckers[at];
    grain.tone = 0.56 + 0.14 * smoothstep(0, 0.3, border[at]) - 0.6 * freckle;
    grain.breakup = puckers[at];
  };
};

const grainOf = (biome: Biome): Layer => ({
  name: `${biome}-kelp-grain`,
  pattern: dimpled,
  metres: 0.2,
  colors: shades(COLORS.kelp, 0.2, 1.3),
  roughness: [0.25, 0.4],
  relief: 0.0011,
});

const blade: Layer = {
  name: 'kelp',
  pattern: corrugated,
  metres: 0.32,
  colors: shades(COLORS.kelp, 0.6, 1.5),
  roughness: [0.42, 0.58],
  relief: 0.003,
  wetness: 0.2,
  translucency: 1,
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

/** Light that wells up through thin tissue, and so has no edge. A blade's rib and veins stay dark against it. */
const aglow = (tissue: Layer, biome: Biome, hue: Hue): Layer[] =>
  glowing(tissue, biome, hue).map((layer) => ({ ...layer, cover: { grime: 0.72, c: -0.9 }, softness: 2.5 }));

const bryozoans = (biome: Biome, cover: Layer['cover']): Layer => ({
  name: 'bryozoans',
  pattern: colonies,
  metres: 0.3,
  colors: shades(shade(COLORS.bryozoan, DAYLIGHT[biome]), 0.25, 0.75),
  roughness: [0.6, 0.75],
  thickness: 0.0006,
  followsSurface: true,
  cover,
  softness: 0.05,
  opacity: 0.7,
});

/** Olive down the middle and amber toward the margin. On its sheet, b is the edge of a wound, and c is its rib and veins. */
export function kelpBlade(biome: Biome, painter: Painter): Surface {
  const { old, young, stipe } = kelpPigments(biome);
  const green = biome === 'shallow' ? COLORS['kelp-olive'] : old;
  const [thin, deep] = biome === 'shallow' ? [young, shade(green, 0.65)] : [shade(young, 1.7), shade(old, 0.6)];
  const tissue: Layer = {
    ...blade,
    name: 'blade',
    pattern: fleshy,
    metres: 0.4,
    colors: shades(old, 0.3, 1.2),
    roughness: [0.62, 0.62],
    relief: 0.0015,
    followsSurface: false,
  };
  const film = (name: string, colors: Layer['colors'], cover: Layer['cover'], opacity = 1): Layer => ({
    ...tissue,
    name,
    colors,
    cover,
    opacity,
    softness: 3,
  });
  return grouped(biome, 'kelp', {
    name: 'blade',
    painter,
    detail: grainOf(biome),
    layers: [
      tissue,
      film('margin', shades(thin, 0.65, 1.45), { growth: 1.1, always: 0.15 }),
      film('olive', shades(green, 0.8, 1.9), { patches: 0.9, always: 0.1 }, 0.45),
      film('ageing', shades(stipe, 0.9, 2), { alpha: -1.3, always: 1.3 }),
      film('flesh', shades(deep, 0.6, 1.4), { c: 1.3 }, 0.9),
      film('rib', shades(stipe, 0.3, 0.45), { c: 2, always: -1 }),
      { ...bryozoans(biome, { always: 0.035, growth: -0.12, patches: -0.04 }), followsSurface: false },
      film('wound', shades(stipe, 0.25, 0.7), { b: 1 }),
      ...aglow(tissue, biome, 'jade'),
    ],
  });
}

const hide = (name: string, colors: Layer['colors'], more: Partial<Layer> = {}): Layer => ({
  name,
  pattern: leathery,
  metres: 0.3,
  colors,
  roughness: [0.38, 0.56],
  relief: 0.0016,
  wetness: 0.15,
  followsSurface: true,
  ...more,
});

/** The dead heart that lies under the living haptera. */
const rot = (color: Color): Layer =>
  hide('rot', shades(color, 0.12, 0.32), {
    pattern: fleshy,
    followsSurface: false,
    roughness: [0.8, 0.8],
    wetness: 0,
    cover: { alpha: -1.4, always: 1.4 },
    softness: 1.5,
  });

/** Holdfast and stipe. Growth turns it to the taut, bright skin of a float. */
export function kelpStem(biome: Biome): Surface {
  const { stipe, float } = kelpPigments(biome);
  const taut = hide('float', shades(float, 0.5, 1.35, 0.2), {
    relief: 0.0009,
    roughness: [0.28, 0.4],
    translucency: 0.8,
  });
  return grouped(biome, 'kelp', {
    name: 'stem',
    detail: grainOf(biome),
    layers: [
      hide('stipe', shades(stipe, 0.4, 1.5, 0.2), { relief: 0.003, translucency: 0.3 }),
      { ...taut, cover: { growth: 1.1, always: -0.1 }, softness: 3 },
      rot(stipe),
      ...aglow(taut, biome, 'jade'),
    ],
  });
}

/** Amber haptera with pale tips. Where they are old they wear the rock's own crusts. */
export function holdfastTissue(biome: Biome): Surface {
  const lit = (role: keyof typeof COLORS): Color => dimmed(biome, role);
  const film = biome === 'shallow' ? COLORS['root-film'] : COLORS[`${biome}-jade`];
  const bark = {
    pattern: furrowed,
    metres: 0.22,
    relief: 0.006,
    followsSurface: false,
    roughness: [0.5, 0.66],
    translucency: 0.35,
  } as const;
  const tips = hide('young', shades(lit('root-wood'), 0.3, 1.15, 0.15), bark);
  const [, , , coralline, , barnacles] = liveRock(biome, 'slate');
  return grouped(biome, 'root', {
    name: 'holdfast',
    detail: {
      ...grainOf(biome),
      name: `${biome}-root-warts`,
      pattern: warty,
      metres: 0.13,
      relief: 0.0016,
      colors: shades(COLORS.kelp, 0.4, 1.2, 2),
    },
    layers: [
      hide('hapteron', shades(lit('root-bark'), 0.3, 1.45, 0.1), bark),
      { ...tips, cover: { growth: 1.35, always: -0.15 }, softness: 3 },
      hide('film', shades(film, 0.25, 0.9), {
        followsSurface: false,
        cover: { up: 0.4, patches: -0.6, growth: -0.7, cavity: 0.3, always: 0.25 },
        softness: 1,
        opacity: 0.7,
      }),
      { ...coralline, cover: { always: 0.16, patches: 0.25, growth: -0.5 } },
      { ...bryozoans(biome, { always: 0.09, growth: -0.2, patches: -0.15 }), followsSurface: false },
      hide('damp', shades(lit('root-bark'), 0.1, 0.4), {
        followsSurface: false,
        cover: { cavity: 1.1, always: -0.2 },
        softness: 2,
        opacity: 0.8,
      }),
      { ...barnacles, cover: { always: 0.03, growth: -0.06 } },
      rot(lit('root-bark')),
      ...aglow(tips, biome, 'violet'),
    ],
  });
}
