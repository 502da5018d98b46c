// An ore's host, its vein and its crystals.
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
import { crustsOver, recolored, stoneColors, wetStone } from './encrusted.js';
import { stain } from './stone.js';
import { brokenGrain, terraced } from './stone-grain.js';

export const MINERALS = ['amethyst', 'pyrite', 'fluorite', 'azurite'] as const;
export type Mineral = (typeof MINERALS)[number];

/** Values of `growth` on the mineral's surface: a small clear crystal, and the heart of a large one. Metal has 0. */
export const POINT = 0.5;
export const GEM = 1;

/** The straight steps that a face grew by, which run across it. */
const striated: Pattern = ({ noise }) => {
  const lines = noise({ columns: 1, rows: 11 });
  const sheen = noise({ columns: 3 });
  const tarnish = noise({ columns: 9, octaves: 4, gain: 0.65 });
  return (at, grain) => {
    const step = terraced(2.6 * lines[at], 0.45);
    const riser = 4 * (step - Math.floor(step)) * (1 - step + Math.floor(step));
    grain.height = 0.5 + 0.03 * step + 0.4 * sheen[at];
    grain.tone = 0.55 - 0.06 * riser + 0.6 * sheen[at] + 0.05 * tarnish[at];
    grain.breakup = tarnish[at] + 0.3 * lines[at];
  };
};

/** Whole waves across and down the tile, so that each set of planes repeats with it. */
// biome-ignore format: a set to a pair
const CLEAVAGES = [[5, 1], [4, -2], [2, 3], [-7, 1]];

/** What is seen within a crystal: a few straight planes, each of which flashes along one edge and fades from it. */
const flawed: Pattern = ({ noise, cells }) => {
  const sheens = CLEAVAGES.map(() => noise({ columns: 3 }));
  const feathers = noise({ columns: 26, rows: 12, octaves: 3, gain: 0.7 });
  const motes = cells({ columns: 44, jitter: 1 });
  const side = Math.sqrt(motes.value.length);
  return (at, grain) => {
    const [x, y] = [(at % side) / side, Math.floor(at / side) / side];
    let [light, flash] = [0, 0];
    CLEAVAGES.forEach(([across, down], set) => {
      const within = (across * x + down * y + 0.37 * set + 9) % 1;
      light += smoothstep(-0.3, 0.5, sheens[set][at]) * (1 - within) * (1 - within);
      const veil = smoothstep(0.16 + 0.2 * feathers[at], -0.05, within);
      flash = Math.max(flash, veil * smoothstep(0.2, 0.7, sheens[set][at]));
    });
    const mote = smoothstep(0.2, 0.08, motes.centre[at]) * smoothstep(0.92, 0.95, motes.value[at]);
    grain.height = 0.5 + 0.2 * sheens[0][at];
    grain.tone = smoothstep(-0.1, 1.5, light);
    grain.accent = Math.max(0.75 * flash, 0.8 * mote);
    grain.breakup = sheens[1][at] - light;
  };
};

/** Specks and hairline scratches on a polished face. */
const specked: Pattern = ({ noise, cells }) => {
  const { centre, value } = cells({ columns: 60, jitter: 1 });
  const hairs = noise({ columns: 5, rows: 120 });
  const drifts = noise({ columns: 5, octaves: 2 });
  return (at, grain) => {
    const speck = smoothstep(0.3, 0.15, centre[at]) * smoothstep(0.9, 0.95, value[at] + 0.2 * drifts[at]);
    grain.height = 0.6 - 0.4 * speck + 0.08 * hairs[at];
    grain.tone = 0.6 - 0.5 * speck + 0.08 * hairs[at];
    grain.breakup = speck + 0.2 * hairs[at];
  };
};

/** Authored alpha is nearness to the vein. Growth is 0.4 at its wall, and 1 in a pocket. */
function hostSurface(mineral: Mineral): Surface {
  const host = wetStone('ore-host', brokenGrain, 0.55, stoneColors(COLORS['ore-host'], 0.06, 1.4));
  const band = (name: string, colors: Layer['colors'], from: number): Layer =>
    recolored(host, name, colors, { roughness: [0.3, 0.5], cover: { growth: 6, always: -6 * from }, softness: 0.5 });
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
      ...crustsOver(host, { scale: 0.8, living: { alpha: -0.7, always: -0.12 } }),
      band('vein-quartz', shades(COLORS.quartz, 0.1, 1.05), 0.4),
      band(
        `massive-${mineral}`,
        mineral === 'pyrite' ? shades(COLORS.sulphide, 0.2, 2) : shades(COLORS[mineral], 0.1, 1.5),
        0.7,
      ),
    ],
  });
}

/** A cover for the crystals whose `growth` is at least this, by their faces' green and from their roots to their tips. */
const onCrystals = (growth: number, grime: number, alpha: number, always: number): Layer['cover'] => ({
  growth: 9,
  grime,
  alpha,
  always: always - 9 * growth,
});

/** Water gives bare metal little to mirror, and it would look olive: so it glows a little. */
function pyriteLayers(): Layer[] {
  const pyrite: Layer = {
    name: 'pyrite',
    pattern: striated,
    followsSurface: true,
    metres: 0.3,
    relief: 0.007,
    colors: shades(COLORS.pyrite, 0.4, 1.15),
    roughness: [0.16, 0.3],
    metal: true,
    glow: 0.025,
  };
  return [
    pyrite,
    recolored(pyrite, 'bright-pyrite', [shade(COLORS['sponge-gold'], 0.7), shade(COLORS['glow-amber'], 0.95)], {
      glow: 0.3,
      cover: { grime: 1.3, alpha: 0.8, cavity: -0.8, always: -1.05 },
      softness: 8,
    }),
  ];
}

/** Authored alpha runs from a crystal's root to its tip. Pyrite grows with clear quartz. */
export function oreSurfaces(mineral: Mineral): Record<'host' | 'vein' | 'crystal', Surface> {
  const isPyrite = mineral === 'pyrite';
  const color = isPyrite ? shade(COLORS.quartz, 0.5) : COLORS[mineral];
  const white = shade(COLORS.quartz, 1.25);
  const inner = (name: string, colors: Layer['colors'], glow: number, cover: Layer['cover']): Layer => ({
    name: `${color.role}-${name}`,
    pattern: flawed,
    followsSurface: true,
    metres: 0.33,
    relief: 0.003,
    colors,
    roughness: [0.1, 0.2],
    glow,
    cover,
    softness: 8,
  });
  const gem = [
    inner('point', shades(color, isPyrite ? 0.25 : 0.05, 0.7, 2), 0.4, onCrystals(POINT, 0, 0, 2)),
    inner('tip', [shade(color, 0.6), shade(color, 2.2), white], 0.55, onCrystals(POINT, 0.9, 1.2, -0.8)),
    inner('heart', shades(color, isPyrite ? 0.3 : 0.02, isPyrite ? 1 : 0.5, 2.4), 0.6, onCrystals(GEM, 0, 0, 2)),
    inner(
      'fire',
      [shade(color, 0.6), shade(color, 2.6), white],
      0.7,
      onCrystals(GEM, 0.75, 1.15, isPyrite ? -0.45 : -0.62),
    ),
  ];
  const clear: Layer = {
    name: `clear-${color.role}`,
    pattern: specked,
    metres: 0.3,
    colors: shades(color, 2.6, 2.8),
    relief: 0.0001,
    roughness: [0.07, 0.14],
  };
  const deep = recolored(clear, `deep-${color.role}`, shades(color, isPyrite ? 2.2 : 1.4, isPyrite ? 2.4 : 1.6), {
    cover: { grime: 1, alpha: -0.3 },
    softness: 8,
  });
  return {
    host: hostSurface(mineral),
    vein: defineSurface({
      name: mineral,
      layers: isPyrite ? [...pyriteLayers(), ...gem] : gem,
      detail: { ...clear, relief: 0.0002 },
    }),
    crystal: defineSurface({
      name: `${color.role}-crystal`,
      layers: [clear, deep],
      transmission: 0.88,
      refraction: { ior: 1.54, thickness: 0.04, attenuationColor: [0.8, 0.8, 0.8], attenuationDistance: 0.5 },
    }),
  };
}
