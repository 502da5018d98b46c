// A wreck's surfaces: a module's with the power off, rusted through its paint, filmed, crusted and silted.

import {
  type Color,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../../../src/authoring/index.js';
import { COLORS } from '../../../surfaces/library.js';
import { mottle } from '../../../surfaces/patterns.js';
import { dribbles, haze } from '../../../surfaces/workshop.js';
import type { Finish, Piece } from '../../finish.js';
import { type ModuleSlot, moduleSurfaces } from '../surfaces.js';

/** What a vertex's `growth` is on each living thing. They share the lamps' slot, whose lenses have 1 at most. */
const KINDS = { sponge: 2, shell: 3, shelf: 4, weed: 5, rusticle: 6 };
export const living = (shape: Piece, kind: keyof typeof KINDS): Piece =>
  shape.surface('lamp').set({ growth: KINDS[kind] });
export const silted = (shape: Piece): Piece => shape.surface('rubber').set({ growth: 2 });
const from = (growth: number): Layer['cover'] => ({ growth: 4, always: 2 - 4 * growth });

export const SPONGES = ['sponge-ochre', 'sponge-mauve', 'sponge-ochre'] as const;

/** Rust that lifts in scales, and spreads from a few places with ragged edges. */
const scales: Pattern = ({ noise, cells, warp }) => {
  const spread = noise({ columns: 4, rows: 2, octaves: 6, gain: 0.66 });
  const fine = noise({ columns: 24, octaves: 3, gain: 0.6 });
  const flakes = warp(cells({ columns: 26 }).value, fine, noise({ columns: 24, octaves: 2 }), 0.012);
  return (at, grain) => {
    grain.height = 0.3 + 0.35 * flakes[at] + 0.12 * fine[at];
    grain.tone = 0.5 + 0.75 * spread[at] + 0.3 * (flakes[at] - 0.5) + 0.15 * fine[at];
    grain.accent = smoothstep(0.3, 0.8, fine[at] + 0.4 * spread[at]);
    grain.breakup = spread[at] + 0.12 * flakes[at];
  };
};

/** Round colonies that run together, each with a pale growing edge. */
const rosettes: Pattern = ({ noise, cells, warp }) => {
  const [across, down] = [0, 1].map(() => noise({ columns: 18, octaves: 2 }));
  const centre = warp(cells({ columns: 9 }).centre, across, down, 0.018);
  const colonies = noise({ columns: 3, octaves: 2 });
  return (at, grain) => {
    const out = centre[at] + 0.75 * colonies[at];
    grain.height = 0.6 - 0.4 * centre[at] + 0.15 * across[at];
    grain.tone = 0.25 + 1.1 * centre[at] + 0.2 * down[at];
    grain.breakup = out;
  };
};

const pores: Pattern = ({ noise, cells }) => {
  const { centre } = cells({ columns: 22 });
  const lumps = noise({ columns: 5, octaves: 3 });
  return (at, grain) => {
    const pore = smoothstep(0.32, 0.12, centre[at]);
    grain.height = 0.6 + 0.3 * lumps[at] - 0.4 * pore;
    grain.tone = 0.6 + 0.4 * lumps[at] - 0.45 * pore;
    grain.breakup = lumps[at];
  };
};

/** Silt in low ripples. */
const hummocks: Pattern = ({ noise }) => {
  const lumps = noise({ columns: 3, octaves: 3, gain: 0.45 });
  const ripples = noise({ columns: 3, rows: 8 });
  const grit = noise({ columns: 60, octaves: 2 });
  return (at, grain) => {
    grain.height = 0.75 - 0.7 * Math.sqrt(ripples[at] * ripples[at] + 0.01);
    grain.tone = 0.55 + 0.3 * lumps[at] + 0.3 * grit[at];
    grain.breakup = lumps[at];
  };
};

function rusted(age: number): Layer[] {
  const cover = (more: number): Layer['cover'] => ({
    grime: 0.35 + 0.6 * age,
    wear: 0.3,
    patches: 0.3 * age,
    cavity: -0.15,
    alpha: 0.08,
    always: 0.2 * age + more,
  });
  const scaled = { pattern: scales, metres: 1.1, roughness: [0.65, 0.9] } as const;
  return [
    {
      ...scaled,
      name: 'rust-stain',
      pattern: dribbles,
      metres: 1.5,
      colors: [shade(COLORS.rust, 0.3), shade(COLORS.rust, 1.1)],
      cover: cover(0.12 * age),
      softness: 0.8,
      opacity: 0.92,
    },
    {
      ...scaled,
      name: 'rust-scale',
      colors: shades(COLORS.rust, 0.18, 0.5, 0.75),
      relief: 0.014,
      thickness: -0.003,
      cover: cover(-0.13),
      softness: 0.16,
    },
  ];
}

/** A dull skin over all the paint. */
const dulled = (age: number): Layer => ({
  name: 'dulled',
  pattern: dribbles,
  metres: 1.1,
  colors: [shade(COLORS.grime, 2.5), shade(COLORS.silt, 0.4)],
  roughness: [0.6, 0.75],
  cover: { always: 0.15 + 0.66 * age, grime: 0.4, patches: 0.25, alpha: -0.25 },
  softness: 2.2,
  opacity: Math.min(0.85, 1.4 * age),
});

const tarnished = (age: number): Layer => ({
  ...dulled(age),
  name: 'tarnish',
  colors: shades(COLORS.tarnish, 0.6, 1.4),
  cover: { always: 1.5 * age },
});

/** What is finer than the page: blisters, pits and crazed paint. */
const corroded: Pattern = ({ noise, cells, warp }) => {
  const [across, down] = [0, 1].map(() => noise({ columns: 20, octaves: 2 }));
  const crazing = warp(cells({ columns: 15 }).border, across, down, 0.012);
  const { centre, value } = cells({ columns: 44 });
  const zones = noise({ columns: 3, octaves: 2 });
  const grit = noise({ columns: 70, octaves: 2, gain: 0.7 });
  return (at, grain) => {
    const crack = smoothstep(0.05, 0.015, crazing[at]) * smoothstep(0, 0.35, zones[at]);
    const spot = smoothstep(0.34, 0.18, centre[at]) * smoothstep(0.15, -0.2, zones[at]);
    const [pit, blister] = [spot * smoothstep(0.2, 0.1, value[at]), spot * smoothstep(0.82, 0.9, value[at])];
    grain.height = 0.5 + 0.3 * blister - 0.3 * pit - 0.2 * crack + 0.07 * grit[at];
    grain.tone = 0.66 + 0.3 * blister - 0.55 * pit - 0.45 * crack + 0.2 * grit[at];
    grain.breakup = zones[at] + grit[at];
  };
};

const CORROSION: Layer = {
  name: 'corrosion',
  pattern: corroded,
  metres: 0.7,
  colors: shades(COLORS.primer, 0.35, 1.2),
  roughness: [0.5, 0.8],
  relief: 0.004,
};
const PORES: Layer = {
  ...CORROSION,
  name: 'pores',
  pattern: pores,
  metres: 0.16,
  relief: 0.002,
  colors: shades(COLORS.primer, 0.5, 1.1),
};
const GRIT: Layer = { ...CORROSION, name: 'grit', pattern: mottle, metres: 0.3, relief: 0.006, roughness: [0.8, 0.95] };

const film = (age: number): Layer => ({
  name: 'algae',
  pattern: haze,
  metres: 1.3,
  colors: shades(COLORS.biofilm, 0.25, 0.8),
  roughness: [0.5, 0.7],
  cover: { cavity: 0.8 * age, patches: -0.45 * age, up: 0.15 * age, always: 0.14 * age },
  softness: 1.6,
  opacity: 0.8,
});

const crust = (age: number): Layer => ({
  name: 'crust',
  pattern: rosettes,
  metres: 0.7,
  colors: [shade(COLORS['coralline-algae'], 0.3), shade(COLORS['coralline-algae'], 1.1)],
  roughness: [0.7, 0.85],
  relief: 0.008,
  thickness: 0.003,
  cover: { patches: -0.3 * age, cavity: 0.1 * age, always: 0.03 * age },
  softness: 0.06,
});

/** A felt of short weed, combed downhill. */
const felted: Pattern = ({ noise }) => {
  const mats = noise({ columns: 4, rows: 3, octaves: 5, gain: 0.62 });
  const tufts = noise({ columns: 22, rows: 14, octaves: 2 });
  const threads = noise({ columns: 64, rows: 26 });
  return (at, grain) => {
    grain.height = 0.5 + 0.35 * tufts[at] + 0.25 * threads[at];
    grain.tone = 0.45 + 0.5 * tufts[at] + 0.4 * threads[at] - 0.4 * mats[at];
    grain.breakup = mats[at] + 0.3 * tufts[at] + 0.15 * threads[at];
  };
};

/** It takes what faces the light, and hangs down from there. */
const turf = (age: number): Layer => ({
  name: 'turf',
  pattern: felted,
  metres: 1.2,
  colors: [shade(COLORS.biofilm, 0.12), shade(COLORS['coral-turf'], 0.95)],
  roughness: [0.75, 0.95],
  relief: 0.018,
  thickness: 0.008,
  cover: { up: 1.5 * age, patches: -0.9 * age, cavity: 0.3 * age, always: -0.24 * age },
  softness: 0.24,
});

const sand = (name: string, cover: Layer['cover']): Layer => ({
  name,
  pattern: hummocks,
  metres: 1.2,
  colors: shades(COLORS.silt, 0.5, 0.85),
  roughness: [0.88, 0.96],
  relief: 0.07,
  cover,
});

/** It lies only on what is nearly level. */
const settled = (age: number): Layer => ({
  ...sand('silt', { up: 3.2 * age + 0.8, cavity: 0.5 * age, patches: 0.3 * age, always: -2.1 * age - 0.8 }),
  pattern: mottle,
  relief: 0.006,
  thickness: 0.004,
  softness: 0.5,
});

function tissues(sponge: Color): Layer[] {
  const tissue = (kind: keyof typeof KINDS, colors: Layer['colors'], pattern = haze): Layer => ({
    name: kind,
    pattern,
    metres: 0.4,
    colors,
    roughness: [0.5, 0.7],
    relief: 0.006,
    cover: from(KINDS[kind]),
  });
  const over = (name: string, color: Color, cover: Layer['cover'], opacity: number): Layer => ({
    ...tissue('shell', shades(color, 0.85, 1)),
    name,
    relief: undefined,
    cover,
    softness: 6,
    opacity,
  });
  return [
    { ...tissue('sponge', shades(sponge, 0.2, 1.15), pores), metres: 0.9, relief: 0.025 },
    tissue('shell', shades(COLORS.barnacle, 0.25, 0.55), pores),
    tissue('shelf', shades(COLORS['coral-sponge'], 0.35, 0.9), pores),
    over('growing-edge', COLORS['coral-tip'], { wear: 1 }, 0.4),
    over('mouth', COLORS.grime, { grime: 1.6, always: -0.7 }, 1),
    { ...tissue('weed', shades(COLORS['kelp-olive'], 0.25, 0.85)), translucency: 0.6, relief: 0.002 },
    tissue('rusticle', [shade(COLORS.grime, 0.8), shade(COLORS.rust, 0.4), shade(COLORS['rust-stain'], 0.6)], scales),
  ];
}

/** The power is off. */
const unlit = ({ colors: [dark, light], ...layer }: Layer, gain: number): Layer => ({
  ...layer,
  colors: layer.glow ? [shade(dark, gain), shade(light, gain)] : [dark, light],
  glow: 0,
});

export function wreckSurfaces(
  plan: Finish & { age: number; sponge: (typeof SPONGES)[number] },
): Record<ModuleSlot, Surface> {
  const { age, scheme, wear } = plan;
  const { casing, metal, rubber, lamp, glass } = moduleSurfaces({ scheme, wear: wear + (1 - wear) * 0.8 * age });
  const fouling = casing.layers.findIndex(({ name }) => name === 'tide-line');
  const lining = rubber.layers
    .filter(({ name }) => name !== 'lamplight' && name !== 'shadow')
    .map((layer) => unlit(layer, 0.55));
  return {
    casing: {
      ...casing,
      detail: CORROSION,
      layers: [
        // Its film takes the place of the tide line, which would hide the rust.
        ...casing.layers.toSpliced(fouling, 1, dulled(age), ...rusted(age), film(age)),
        turf(age),
        crust(age),
      ],
    },
    metal: {
      ...metal,
      detail: CORROSION,
      layers: [...metal.layers, tarnished(age), ...rusted(1.9 * age), turf(age), crust(age)],
    },
    rubber: { ...rubber, detail: GRIT, layers: [...lining, film(1.3 * age), settled(age), sand('drift', from(2))] },
    lamp: {
      ...lamp,
      clearcoat: 0,
      detail: PORES,
      layers: [...lamp.layers.map((layer) => unlit(layer, 0.12)), ...tissues(COLORS[plan.sponge])],
    },
    glass,
  };
}
