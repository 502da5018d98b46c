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
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';
import { type Biome, DAYLIGHT, grouped } from './biomes.js';
import { glowing, type Hue } from './reef.js';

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
  const furrows = noise({ columns: 17, rows: 4, octaves: 2, gain: 0.45 });
  const clouds = noise({ columns: 5, octaves: 4, gain: 0.55 });
  const { centre, value } = cells({ columns: 22 });
  return (at, grain) => {
    const ridge = smoothstep(0, 0.45, Math.abs(furrows[at]));
    const wart = smoothstep(0.4, 0.1, centre[at]) * smoothstep(0.55, 0.9, value[at]);
    grain.height = 0.25 + 0.35 * ridge + 0.25 * wart + 0.15 * clouds[at];
    grain.tone = 0.28 + 0.36 * ridge + 0.2 * wart + 0.28 * clouds[at];
    grain.breakup = clouds[at] + 0.3 * ridge;
  };
};

/** Old haptera, pressed together into a mat. */
const corded: Pattern = ({ cells, noise, warp }) => {
  const [sway, other] = [0, 1].map(() => noise({ columns: 6, octaves: 2 }));
  const strands = cells({ columns: 14, rows: 3 });
  const [border, depth] = [strands.border, strands.value].map((field) => warp(field, sway, other, 0.035));
  return (at, grain) => {
    grain.height = grain.tone = Math.sqrt(smoothstep(0, 0.35, border[at])) * (0.35 + 0.65 * depth[at]);
    grain.breakup = sway[at];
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

/** The wet grain of any kelp's skin, too fine for a page. */
const dimpled: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 40 });
  const grit = noise({ columns: 28, octaves: 3 });
  return (at, grain) => {
    grain.height = 0.6 - 0.35 * centre[at] * centre[at] + 0.2 * grit[at];
    grain.tone = 0.6 + 0.2 * grit[at] - 0.6 * smoothstep(0.35, 0.1, centre[at]) * smoothstep(0.8, 1, value[at]);
    grain.breakup = grit[at];
  };
};

const grainOf = (biome: Biome): Layer => ({
  name: `${biome}-kelp-grain`,
  pattern: dimpled,
  metres: 0.16,
  colors: shades(COLORS.kelp, 0.5, 1.2),
  roughness: [0.25, 0.4],
  relief: 0.0005,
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

/** Light that wells up through thin tissue, and so has no edge. */
const aglow = (tissue: Layer, biome: Biome, hue: Hue): Layer[] =>
  glowing(tissue, biome, hue).map((layer) => ({ ...layer, cover: { grime: 0.8 }, softness: 2.5 }));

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

/** Dark down the middle and bright toward the margin. Old lengths are spotted with bryozoans, and brown where they tear. */
export function kelpBlade(biome: Biome): Surface {
  const { old, young, stipe } = kelpPigments(biome);
  const tissue: Layer = { ...blade, name: 'blade', colors: shades(old, 0.35, 1.15) };
  return grouped(biome, 'kelp', {
    name: 'blade',
    twoSided: true,
    detail: grainOf(biome),
    layers: [
      tissue,
      { ...tissue, name: 'margin', colors: shades(young, 0.62, 1.45), cover: { growth: 1.1 }, softness: 3 },
      { ...tissue, name: 'torn', colors: shades(stipe, 0.3, 0.9), cover: { alpha: -1.3, always: 1.3 }, softness: 1.2 },
      bryozoans(biome, { always: 0.06, growth: -0.17, patches: 0.08 }),
      ...aglow(tissue, biome, 'jade'),
    ],
  });
}

const hide = (name: string, colors: Layer['colors'], more: Partial<Layer> = {}): Layer => ({
  name,
  pattern: leathery,
  metres: 0.3,
  colors,
  roughness: [0.6, 0.82],
  relief: 0.0016,
  wetness: 0.15,
  followsSurface: true,
  ...more,
});

/** What lies in the dark of the tangle has rotted. A blade's dead tip only browns. */
const rot = (color: Color): Layer =>
  hide('rot', shades(color, 0.03, 0.6), {
    pattern: corded,
    metres: 0.22,
    relief: 0.012,
    roughness: [0.75, 0.9],
    wetness: 0,
    cover: { alpha: -1.4, always: 1.4, a: -0.9 },
    softness: 1.5,
  });

/** Holdfast and stipe. Growth turns it to the taut, bright skin of a float. */
export function kelpStem(biome: Biome): Surface {
  const { stipe, float } = kelpPigments(biome);
  const taut = hide('float', shades(float, 0.6, 1.05, 0.3), { relief: 0.0007, translucency: 0.5 });
  return grouped(biome, 'kelp', {
    name: 'stem',
    detail: grainOf(biome),
    layers: [
      hide('stipe', shades(stipe, 0.45, 1.25, 0.25)),
      { ...taut, cover: { growth: 1.1, always: -0.1 }, softness: 3 },
      rot(stipe),
      ...aglow(taut, biome, 'jade'),
    ],
  });
}

/** Metres to add to a shape's u, which take it to the part of the sheet that marks it as another tissue. */
export const TISSUE_BANDS = { blade: 5, weed: 7, squirt: 9, starfish: 11 };

const bands: Painter = {
  area: [4, -2, 12, 6],
  pixels: [64, 64],
  paint(mark) {
    const within = (middle: number): number => Number(Math.abs(mark.u - middle) < 1);
    mark.a = within(TISSUE_BANDS.blade) + within(TISSUE_BANDS.weed);
    mark.b = within(TISSUE_BANDS.weed) + within(TISSUE_BANDS.squirt);
    mark.c = within(TISSUE_BANDS.starfish);
  },
};

/** Amber haptera with pale tips, filmed and crusted where they are old; and the tissues of `TISSUE_BANDS`. */
export function holdfastTissue(biome: Biome): Surface {
  const lit = (role: keyof typeof COLORS): Color => shade(COLORS[role], DAYLIGHT[biome]);
  const { old, young } = kelpPigments(biome);
  const film = biome === 'shallow' ? COLORS['root-film'] : COLORS[`${biome}-jade`];
  const bark = { pattern: furrowed, metres: 0.32, relief: 0.0036 };
  const tips = hide('young', shades(lit('root-wood'), 0.4, 1, 0.15), bark);
  const squirt = hide('squirt', shades(lit('sea-squirt'), 0.35, 1.3, 2), { metres: 0.15 });
  return grouped(biome, 'root', {
    name: 'holdfast',
    painter: bands,
    twoSided: true,
    detail: { ...grainOf(biome), metres: 0.24, relief: 0.0013, colors: shades(COLORS.kelp, 0.3, 1.2) },
    layers: [
      hide('hapteron', shades(lit('root-bark'), 0.35, 1.35, 0.1), { ...bark, translucency: 0.3 }),
      { ...tips, cover: { growth: 1.25, always: -0.2 }, softness: 3 },
      hide('film', shades(film, 0.15, 0.55), {
        cover: { up: 0.35, patches: 0.35, growth: -0.8, cavity: 0.4, always: 0.15 },
        roughness: [0.7, 0.9],
        wetness: 0.1,
        softness: 0.7,
        opacity: 0.8,
      }),
      {
        name: 'coralline',
        pattern: mottle,
        metres: 0.9,
        colors: shades(lit('coralline-algae'), 0.35, 1.1),
        roughness: [0.65, 0.85],
        thickness: 0.0015,
        cover: { always: 0.24, patches: -0.5, growth: -0.55, cavity: -0.3 },
        softness: 0.15,
        opacity: 0.7,
      },
      bryozoans(biome, { always: 0.03, patches: 0.12, growth: -0.22 }),
      { ...blade, name: 'strap', colors: shades(old, 0.25, 1.05), cover: { a: 1 } },
      {
        ...blade,
        name: 'margin',
        colors: shades(young, 0.55, 1.25),
        cover: { a: 2, growth: 1, always: -2 },
        softness: 3,
      },
      { ...squirt, cover: { b: 1 } },
      {
        ...squirt,
        name: 'lip',
        colors: shades(lit('bryozoan'), 0.6, 1),
        cover: { b: 2, growth: 1, always: -2.25 },
        softness: 3,
      },
      { ...blade, name: 'weed', colors: shades(lit('red-weed'), 0.4, 1.1), cover: { a: 1, b: 1, always: -1 } },
      {
        name: 'starfish',
        pattern: warty,
        metres: 0.14,
        colors: [shade(lit('starfish'), 0.4), lit('starfish'), lit('bryozoan')],
        roughness: [0.5, 0.7],
        relief: 0.003,
        cover: { c: 1 },
      },
      rot(lit('root-bark')),
      ...aglow(tips, biome, 'violet'),
    ],
  });
}
