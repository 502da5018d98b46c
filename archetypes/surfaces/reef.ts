// Corals and the rock under them. Growth runs from old tissue to new, alpha is 0 where it has died, and green glows.
import {
  type Color,
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';

export type Biome = 'shallow' | 'twilight' | 'abyss';
export type Hue = 'rose' | 'violet' | 'amber' | 'jade';

/** What each pigment turns to on young growth in full light: a neighbour on the colour wheel. */
const BLUSHES = { rose: 'peach', violet: 'sky', amber: 'gold', jade: 'lime' } as const;

const VALLEYS = { rose: 'violet', violet: 'jade', amber: 'jade', jade: 'violet' } as const;

export function pigments(biome: Biome, hue: Hue): { body: Color; blush: Color } {
  if (biome === 'shallow') return { body: COLORS[`coral-${hue}`], blush: COLORS[`coral-${BLUSHES[hue]}`] };
  return { body: COLORS[`${biome}-${hue}`], blush: COLORS[`${biome}-bloom`] };
}

/** A surface whose name, and so the names of its shared maps, start with its biome and material family. */
export const grouped = (biome: Biome, family: string, surface: Surface): Surface =>
  defineSurface({
    ...surface,
    name: `${biome}-${family}-${surface.name}`,
    layers: surface.layers.map((layer) => ({ ...layer, name: `${biome}-${family}-${layer.name}` })),
  });

/** Light that comes first where `tissue` breaks up first. Nothing glows in the shallows. */
export function glowing(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  if (biome === 'shallow') return [];
  const light = COLORS[`glow-${hue}`];
  const colors = shades(light, 0.45, 0.8, 0.9);
  return [{ ...tissue, name: 'glow', colors, glow: 1, cover: { grime: 0.55 }, softness: 0.3 }];
}

/** Close-set cups: each a pale knob, with a small dark mouth. */
export const corallites: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 22, rows: 20, jitter: 0.8 });
  const grit = noise({ columns: 80, octaves: 2 });
  const clouds = noise({ columns: 4, octaves: 4 });
  return (at, grain) => {
    const radius = centre[at] / (0.8 + 0.3 * value[at]);
    const cone = smoothstep(0.62, 0.12, radius);
    const mouth = smoothstep(0.21, 0.09, radius);
    grain.height = 0.1 + 0.85 * cone - 0.4 * mouth + 0.04 * grit[at];
    grain.tone = 0.1 + 0.85 * cone * cone + 0.18 * clouds[at] + 0.08 * grit[at];
    grain.accent = 0.7 * mouth;
    grain.breakup = clouds[at] * 0.2 + radius;
  };
};

export const tinted = (color: Color): Layer['colors'] => shades(color, 0.42, 1.25, 0.16);

/** The layers over a coral's first: young growth, the pale growing edge, light, and bare skeleton. */
export function coralLayers(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  const { blush } = pigments(biome, hue);
  const tip = shade(COLORS['coral-tip'], biome === 'shallow' ? 0.9 : 0.5);
  const skeleton = COLORS['coral-skeleton'];
  return [
    tissue,
    {
      ...tissue,
      name: 'young',
      colors: tinted(shade(blush, 0.85)),
      cover: { growth: 0.9, always: -0.12, up: 0.15, patches: -0.55 },
      softness: 1.6,
      opacity: 0.8,
    },
    {
      ...tissue,
      name: 'tip',
      colors: [blush, tip, shade(blush, 0.4)],
      relief: (tissue.relief ?? 0) * 0.6,
      cover: { growth: 1.7, always: -0.75, patches: 0.2 },
      softness: 1.2,
      opacity: 0.75,
    },
    ...glowing(tissue, biome, hue),
    {
      ...tissue,
      name: 'skeleton',
      colors: [shade(skeleton, 0.35), shade(skeleton, 0.85), shade(COLORS.biofilm, 0.5)],
      roughness: [0.8, 0.95],
      wetness: 0,
      cover: { alpha: -2.6, always: 1.7, patches: 0.3 },
      softness: 0.4,
    },
  ];
}

export const polyps = (biome: Biome, hue: Hue): Layer => ({
  name: 'polyps',
  pattern: corallites,
  metres: 0.3,
  colors: tinted(pigments(biome, hue).body),
  roughness: [0.6, 0.76, 0.85],
  relief: 0.0048,
  translucency: 0.15,
});

export const reefCoral = (biome: Biome, hue: Hue): Surface =>
  grouped(biome, 'brittle-coral', { name: 'tissue', layers: coralLayers(polyps(biome, hue), biome, hue) });

/** A close, even stipple of tiny polyps. */
const stipple: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 34, jitter: 0.7 });
  const clouds = noise({ columns: 4, octaves: 4 });
  return (at, grain) => {
    const bead = smoothstep(0.62, 0.1, centre[at]);
    grain.height = 0.2 + 0.6 * bead;
    grain.tone = 0.38 + 0.36 * bead + 0.2 * clouds[at] + 0.1 * value[at];
    grain.accent = 0.35 * smoothstep(0.16, 0.05, centre[at]);
    grain.breakup = centre[at] + 0.25 * clouds[at];
  };
};

const fine = (biome: Biome, hue: Hue): Layer => ({
  ...polyps(biome, hue),
  pattern: stipple,
  roughness: [0.6, 0.78, 0.85],
  metres: 0.24,
  relief: 0.002,
});

/**
 * Growth runs from a valley's floor to a ridge's crest. The floors are dark, in another pigment. The blush comes in
 * patches: if it followed growth alone, every ridge would wear the same three stripes.
 */
function valleyLayers(first: Layer, biome: Biome, hue: Hue): Layer[] {
  const [tissue, young, tip, ...rest] = coralLayers(first, biome, hue);
  const floor = shade(pigments(biome, VALLEYS[hue]).body, 0.3);
  return [
    tissue,
    { ...young, cover: { growth: 0.45, always: 0.05, up: 0.3, patches: -0.9 } },
    { ...tissue, name: 'valley', colors: tinted(floor), cover: { growth: -2.9, always: 1.45 }, softness: 2.5 },
    { ...tip, cover: { growth: 3.2, always: -1.75 }, opacity: 0.42 },
    ...rest,
  ];
}

export const massiveTissue = (biome: Biome, hue: Hue): Surface =>
  grouped(biome, 'massive-coral', { name: 'tissue', layers: valleyLayers(fine(biome, hue), biome, hue) });

/** Its grain is finer than a brain coral's, which would hide the septa. */
export function honeycombTissue(biome: Biome, hue: Hue): Surface {
  const tissue = { ...fine(biome, hue), name: 'fine-polyps', metres: 0.11, relief: 0.0007 };
  return grouped(biome, 'massive-coral', { name: 'honeycomb', layers: valleyLayers(tissue, biome, hue) });
}

/** Rows of granules that run along v. */
const costae: Pattern = ({ cells, noise }) => {
  const ribs = noise({ columns: 34, rows: 3 });
  const { centre } = cells({ columns: 38, jitter: 0.7 });
  const clouds = noise({ columns: 5, octaves: 4 });
  return (at, grain) => {
    const bead = smoothstep(0.6, 0.1, centre[at]);
    grain.height = 0.32 + 0.25 * ribs[at] + 0.4 * bead;
    grain.tone = 0.42 + 0.3 * ribs[at] + 0.25 * bead + 0.2 * clouds[at];
    grain.breakup = centre[at] + 0.25 * clouds[at];
  };
};

/** For a coral whose polyps are only at its tips. Growth is 0 in their mouths. */
export function cupCoral(biome: Biome, hue: Hue): Surface {
  const tissue = { ...polyps(biome, hue), name: 'costae', pattern: costae, relief: 0.0036 };
  return grouped(biome, 'cup-coral', { name: 'tissue', layers: valleyLayers(tissue, biome, hue) });
}

export function plateTop(biome: Biome, hue: Hue): Surface {
  const tissue = { ...polyps(biome, hue), relief: 0.003 };
  return grouped(biome, 'plate-coral', { name: 'top', layers: coralLayers(tissue, biome, hue) });
}

export function plateUnderside(biome: Biome, hue: Hue): Surface {
  const colors = tinted(shade(pigments(biome, hue).body, biome === 'shallow' ? 0.7 : 0.9));
  const tissue = { ...polyps(biome, hue), name: 'ribs', pattern: costae, metres: 0.36, colors, followsSurface: true };
  return grouped(biome, 'plate-coral', { name: 'underside', layers: coralLayers(tissue, biome, hue) });
}

/** A large fan has larger texels, which would average fine polyps away. */
export function fanTissue(biome: Biome, hue: Hue, isLarge: boolean): Surface {
  const grain = isLarge ? { name: 'coarse-polyps', metres: 0.5, relief: 0.0045 } : { name: 'fine-polyps' };
  const layers = coralLayers({ ...fine(biome, hue), ...grain, translucency: 0.35 }, biome, hue);
  return grouped(biome, 'brittle-coral', { name: isLarge ? 'coarse-lace' : 'lace', layers });
}

/** Living coral for any mesh, which has no growth or masks to go by. */
export function coralTissue({ color = COLORS['coral-rose'], blush = COLORS['coral-peach'] } = {}): Surface {
  const tissue = { ...polyps('shallow', 'rose'), colors: tinted(color) };
  const young = { ...tissue, name: 'young-polyps', colors: tinted(blush), softness: 2.5 };
  return defineSurface({
    name: 'coral-tissue',
    layers: [tissue, { ...young, cover: { growth: 1, up: 0.4, patches: -0.3 } }],
  });
}
