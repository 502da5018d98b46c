// An ore's host, its vein and its crystals.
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
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, evenStone, recolored, stoneColors } from './encrusted.js';
import { stain } from './stone.js';
import { brokenGrain, terraced } from './stone-grain.js';

export const MINERALS = ['amethyst', 'pyrite', 'fluorite', 'azurite'] as const;
export type Mineral = (typeof MINERALS)[number];

/** The `growth` of a clear crystal on the mineral's surface. Metal has 0. */
export const CLEAR = 1;

/** The straight steps that a face grew by, which run across it, and the specks that lie on it. */
const striated: Pattern = ({ noise, cells }) => {
  const lines = noise({ columns: 1, rows: 17 });
  const sheen = noise({ columns: 3 });
  const { centre, value } = cells({ columns: 50, jitter: 1 });
  return (at, grain) => {
    const speck = smoothstep(0.26, 0.12, centre[at]) * smoothstep(0.92, 0.96, value[at] + 0.15 * sheen[at]);
    const step = terraced(2.6 * lines[at], 0.4);
    const riser = 4 * (step - Math.floor(step)) * (1 - step + Math.floor(step));
    grain.height = 0.5 + 0.025 * step + 0.4 * sheen[at];
    grain.tone = 0.7 + 0.3 * sheen[at] - 0.5 * riser * smoothstep(-0.2, 0.5, sheen[at]);
    grain.accent = speck;
    grain.breakup = sheen[at];
  };
};

/** A crust of tiny points, each of which catches the light in its own way. */
const drusy: Pattern = ({ cells }) => {
  const { centre, border, value } = cells({ columns: 22, jitter: 1 });
  return (at, grain) => {
    grain.height = 0.1 + border[at] * (0.8 + value[at]);
    grain.tone = value[at] * value[at] * (1.1 - centre[at]) + 0.4 * border[at];
    grain.accent = smoothstep(0.86, 0.96, value[at]) * smoothstep(0.05, 0.3, border[at]);
    grain.breakup = value[at];
  };
};

/** The role of the second hue that plays in each mineral. */
const PLAYS = { amethyst: 'glow-rose', fluorite: 'glow-violet', azurite: 'glow-jade', pyrite: 'glow-violet' } as const;

/** A mineral's brightest light is its own colour mixed with white, so that a palette changes both. */
const fireOf = (color: Color, white: number, gain: number): Partial<Layer> => ({
  colors: [shade(COLORS.glass, white), shade(color, gain), COLORS.glass],
});

/** Multiplies the glow of crystals, so that they can be dark to the sun and still bright within. */
const BRIGHTNESS = 1.6;

/** Authored alpha is nearness to the vein. Growth is 0.4 at its wall, and 1 in a pocket. */
function hostSurface(mineral: Mineral): Surface {
  const host = evenStone('ore-host', brokenGrain, 0.55, stoneColors(COLORS['ore-host'], 0.08, 2));
  const color = mineral === 'pyrite' ? shade(COLORS.pyrite, 0.16) : COLORS[mineral];
  const band = (name: string, colors: Layer['colors'], from: number): Layer =>
    recolored(host, name, colors, {
      pattern: drusy,
      metres: 0.3,
      relief: 0.008,
      roughness: [0.2, 0.35],
      cover: { growth: 6, always: -6 * from },
      softness: 0.5,
    });
  return defineSurface({
    name: `${mineral}-host`,
    layers: [
      host,
      recolored(host, 'gossan', stoneColors(COLORS['vent-ochre'], 0.08, 0.8), {
        cover: { alpha: 0.95, patches: 0.3, wear: -0.3, always: -0.2 },
        softness: 1,
        opacity: 0.7,
      }),
      stain,
      ...crustsOver(host, { scale: 0.8, light: 1.25, living: { alpha: -0.5, always: 0.11 } }),
      band('vein-wall', shades(color, 0.04, 0.3), 0.3),
      band('vein-quartz', shades(COLORS.quartz, 0.06, 0.7, 1.2), 0.45),
      band(`massive-${mineral}`, [shade(color, 0.08), shade(color, 1.3), shade(color, 3.5)], 0.58),
    ],
  });
}

/** A cover that comes in as mark `a` goes from one value to another, on clear crystals or else on metal. */
function asLit(from: number, to: number, isClear: boolean): Layer['cover'] {
  const a = 1 / (to - from);
  return { a, growth: isClear ? 9 : -9, always: -a * from - (isClear ? 9 * CLEAR : 0) };
}

const polished = (name: string, color: Color, cover: Layer['cover'], more: Partial<Layer> = {}): Layer => ({
  name,
  pattern: striated,
  metres: 0.3,
  relief: 0.00005,
  colors: shades(color, 1, 1, 1.6),
  roughness: [0.1, 0.14],
  glow: 1,
  cover,
  softness: 24,
  ...more,
});

/** Water gives bare metal little to mirror, and it would look olive: so it glows a little. */
function pyriteLayers(): Layer[] {
  const metal = (glow: number) => ({ metal: true, glow, roughness: [0.2, 0.32] as const });
  return [
    polished('pyrite', shade(COLORS.pyrite, 0.2), undefined, metal(0.03)),
    polished('brassy-pyrite', shade(COLORS.pyrite, 0.85), asLit(0.05, 0.6, false), metal(0.12)),
    polished('tarnish', shade(COLORS.rust, 0.9), { b: 1, growth: -9 }, { ...metal(0.1), opacity: 0.3 }),
    polished('bright-pyrite', COLORS.pyrite, asLit(0.42, 1.1, false), {
      ...metal(0.6),
      ...fireOf(COLORS.pyrite, 1, 1.4),
    }),
  ];
}

/** From the depths of a crystal to its flashes. */
function gemLayers(mineral: Mineral, color: Color): Layer[] {
  const play = COLORS[PLAYS[mineral]];
  const named = (part: string): string => `${color.role}-${part}`;
  return [
    polished(named('depth'), shade(color, 0.07), { growth: 9 }),
    polished(named('body'), shade(color, 0.55), asLit(0, 0.55, true)),
    polished(named('fire'), color, asLit(0.32, 0.95, true), fireOf(color, 0.3, 2.3)),
    polished(named('play'), shade(play, 0.3), { b: 1, a: 1, growth: 9, always: -9.7 }, { opacity: 0.3 }),
    polished(named('flash'), shade(COLORS.glass, 0.9), asLit(0.68, 1.2, true)),
  ];
}

/** On the painter's sheet, a is how bright a crystal is, and b its second hue. Pyrite grows with clear quartz. */
export function oreSurfaces(mineral: Mineral, painter: Painter): Record<'host' | 'vein' | 'crystal', Surface> {
  const isPyrite = mineral === 'pyrite';
  const color = isPyrite ? shade(COLORS.glass, 0.16) : COLORS[mineral];
  const gem = gemLayers(mineral, color);
  const clear = polished(`clear-${color.role}`, COLORS.quartz, undefined, {
    colors: [shade(color, 4), shade(COLORS.quartz, 1.4), shade(COLORS.quartz, 1.4)],
    relief: 0.003,
    roughness: [0.05, 0.12],
    glow: 0,
  });
  return {
    host: hostSurface(mineral),
    vein: defineSurface({
      name: mineral,
      painter,
      layers: isPyrite ? [...pyriteLayers(), ...gem] : gem,
      emissionStrength: BRIGHTNESS,
    }),
    crystal: defineSurface({
      name: `${color.role}-crystal`,
      layers: [clear],
      transmission: 1,
      refraction: { ior: 1.54, thickness: 0.012, attenuationColor: [0.8, 0.8, 0.8], attenuationDistance: 0.5 },
    }),
  };
}
