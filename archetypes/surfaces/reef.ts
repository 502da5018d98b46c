// Corals. Growth runs from old tissue to new, alpha is 0 where it has died, and green glows. Growth on what is dead is
// a sponge. A sheet's mark a is a pale crest, b a mouth, and c a hollow.
import {
  type Color,
  defineSurface,
  type Layer,
  type Painter,
  type Surface,
  shade,
  shades,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { corallites, costae, felt, stipple } from './polyps.js';

export type Biome = 'shallow' | 'twilight' | 'abyss';
export type Hue = 'rose' | 'violet' | 'amber' | 'jade';

/** What each pigment turns to on young growth in full light: a neighbour on the colour wheel. */
const BLUSHES = { rose: 'peach', violet: 'sky', amber: 'gold', jade: 'lime' } as const;

/** The pigment of its hollows, and the brighter one of its mouths. */
const HOLLOWS = { rose: 'rose', violet: 'jade', amber: 'jade', jade: 'amber' } as const;
const MOUTHS = { rose: 'gold', violet: 'lime', amber: 'lime', jade: 'peach' } as const;
/** What has no pigment of the biome's own is only dimmed. */
const DAYLIGHT = { shallow: 1, twilight: 0.55, abyss: 0.35 };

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

const tinted = (color: Color): Layer['colors'] => shades(color, 0.5, 1.4, 0.2);

const polyps = (biome: Biome, hue: Hue): Layer => ({
  name: 'polyps',
  pattern: corallites,
  metres: 0.15,
  colors: tinted(pigments(biome, hue).body),
  roughness: [0.58, 0.74, 0.7],
  relief: 0.0036,
  translucency: 0.12,
});

const fine = (biome: Biome, hue: Hue): Layer => ({
  ...polyps(biome, hue),
  name: 'fine-polyps',
  pattern: stipple,
  metres: 0.1,
  relief: 0.0006,
});

/** Old tissue is brown with its algae. It takes its pigment as it nears the light, and blushes where it is young. */
function livingLayers(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  const { blush } = pigments(biome, hue);
  return [
    tissue,
    {
      ...tissue,
      name: 'old',
      colors: tinted(shade(COLORS['coral-tan'], 0.8 * DAYLIGHT[biome])),
      cover: { growth: -1.7, always: 0.86, patches: 0.4, cavity: 0.4 },
      softness: 2.5,
      opacity: 0.8,
    },
    {
      ...tissue,
      name: 'young',
      colors: tinted(shade(blush, 0.8)),
      cover: { growth: 1.3, always: -0.45, up: 0.15, patches: -0.45 },
      softness: 2,
      opacity: 0.8,
    },
  ];
}

function growingEdge(tissue: Layer, biome: Biome, hue: Hue): Layer {
  const { blush } = pigments(biome, hue);
  const pale = shade(COLORS['coral-tip'], 0.85 * DAYLIGHT[biome]);
  return {
    ...tissue,
    name: 'tip',
    colors: [shade(blush, 0.9), pale, shade(blush, 0.6)],
    relief: (tissue.relief ?? 0) * 0.6,
    translucency: 0.6,
    cover: { growth: 3, always: -2 },
    softness: 2,
    opacity: 0.85,
  };
}

/** Skeleton shows white where tissue has just drawn back. Further in, algae have settled on it. */
function deadLayers(tissue: Layer, biome: Biome): Layer[] {
  const [skeleton, turf, crust, sponge] = (
    ['coral-skeleton', 'coral-turf', 'coralline-algae', 'coral-sponge'] as const
  ).map((role) => shade(COLORS[role], DAYLIGHT[biome]));
  const dead = { ...tissue, roughness: [0.7, 0.9], translucency: 0 } as const;
  return [
    {
      ...dead,
      name: 'skeleton',
      colors: shades(skeleton, 0.35, 0.8, 0.15),
      cover: { alpha: -4, always: 2.7, patches: 0.3 },
      softness: 0.15,
    },
    {
      ...dead,
      name: 'turf',
      pattern: felt,
      metres: 0.3,
      relief: 0.003,
      colors: [shade(turf, 0.25), shade(turf, 1.7), shade(crust, 0.9)],
      cover: { alpha: -1.9, always: 0.85, cavity: 0.4, c: 0.5, a: -0.5 },
      softness: 0.25,
      opacity: 0.92,
    },
    { ...tissue, name: 'sponge', colors: tinted(sponge), cover: { growth: 4, alpha: -6, always: -2.2 }, softness: 1 },
  ];
}

function coralLayers(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  return [
    ...livingLayers(tissue, biome, hue),
    growingEdge(tissue, biome, hue),
    ...glowing(tissue, biome, hue),
    ...deadLayers(tissue, biome),
  ];
}

/** The same under a sheet. In the deep, light comes from the `lit` causes. */
function markedLayers(
  tissue: Layer,
  biome: Biome,
  hue: Hue,
  lit: Layer['cover'],
  living = livingLayers(tissue, biome, hue),
): Layer[] {
  const edge = growingEdge(tissue, biome, hue);
  const hollow = shades(pigments(biome, HOLLOWS[hue]).body, 0.12, 0.36);
  const mouth = shades(COLORS[`coral-${MOUTHS[hue]}`], 0.6 * DAYLIGHT[biome], DAYLIGHT[biome]);
  const flesh = { ...tissue, roughness: [0.5, 0.62], softness: 4 } as const;
  return [
    ...living,
    { ...flesh, name: 'hollow', colors: hollow, roughness: [0.7, 0.85], cover: { c: 1 } },
    { ...edge, name: 'crest', cover: { a: 1 }, softness: 4, opacity: 0.7 },
    { ...flesh, name: 'mouth', colors: mouth, cover: { b: 1 } },
    edge,
    ...glowing(tissue, biome, hue).map((glow) => ({ ...glow, cover: lit, softness: 2 })),
    ...deadLayers(tissue, biome),
  ];
}

export const reefCoral = (biome: Biome, hue: Hue): Surface =>
  grouped(biome, 'brittle-coral', { name: 'tissue', layers: coralLayers(polyps(biome, hue), biome, hue) });

export function massiveTissue(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = markedLayers(fine(biome, hue), biome, hue, { grime: 1, always: -1.2, c: 0.6, b: 1 });
  return grouped(biome, 'massive-coral', { name: 'tissue', layers, painter });
}

/** Ribbed stalks, with flesh only where its sheet has marks. */
export function cupCoral(biome: Biome, hue: Hue, painter: Painter): Surface {
  const flesh = fine(biome, hue);
  const stalk = { ...flesh, name: 'costae', pattern: costae, metres: 0.24, relief: 0.0036, followsSurface: true };
  const living = [...livingLayers(stalk, biome, hue), { ...flesh, cover: { a: 8, c: 4 }, softness: 2 }];
  const layers = markedLayers(flesh, biome, hue, { grime: 0.7, always: -0.3, b: 0.5 }, living);
  return grouped(biome, 'cup-coral', { name: 'tissue', layers, painter, detail: flesh });
}

const RIMS_AND_MOUTHS = { grime: 0.8, always: -0.1, b: 0.8 };

export function plateTop(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = markedLayers(
    { ...polyps(biome, hue), name: 'low-polyps', metres: 0.13, relief: 0.0015, translucency: 0.25 },
    biome,
    hue,
    RIMS_AND_MOUTHS,
  );
  return grouped(biome, 'plate-coral', { name: 'top', layers, painter });
}

export function plateUnderside(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = coralLayers({ ...fine(biome, hue), translucency: 0.45 }, biome, hue);
  return grouped(biome, 'plate-coral', { name: 'underside', layers, painter });
}

const rind = (tissue: Layer, biome: Biome, hue: Hue): Layer => ({
  ...tissue,
  name: 'rind',
  colors: shades(shade(pigments(biome, hue).body, 1 / DAYLIGHT[biome]), 0.16, 0.5, 0.1),
});

/** A fan's trunk and great veins, which are darker than its net. */
export function fanVeins(biome: Biome, hue: Hue): Surface {
  const tissue = rind({ ...fine(biome, hue), relief: 0.001 }, biome, hue);
  const layers = [tissue, ...deadLayers(tissue, biome)];
  return grouped(biome, 'brittle-coral', { name: 'veins', layers });
}

/** On its sheet, a is the net, b an open polyp, and c a vein. */
export function fanLace(biome: Biome, hue: Hue, painter: Painter): Surface {
  const tissue = {
    ...fine(biome, hue),
    name: 'net',
    colors: tinted(shade(pigments(biome, hue).body, biome === 'shallow' ? 0.72 : 1)),
    translucency: 0.45,
  };
  const [, , young] = livingLayers(tissue, biome, hue);
  const edge = growingEdge(tissue, biome, hue);
  const layers = [
    tissue,
    { ...young, opacity: 0.6 },
    { ...edge, name: 'open-polyps', cover: { b: 1 }, opacity: 0.35 },
    { ...rind(tissue, biome, hue), cover: { c: 1, growth: -1.5, always: 0.75, patches: 0.25 }, softness: 4 },
    edge,
    ...glowing(tissue, biome, hue),
    ...deadLayers(tissue, biome)
      .slice(0, 2)
      .map((layer) => ({ ...layer, cover: { ...layer.cover, a: 0 } })),
  ];
  return grouped(biome, 'brittle-coral', { name: 'lace', layers, painter });
}

/** Living coral for any mesh, which has no growth or masks to go by. */
export function coralTissue({ color = COLORS['coral-rose'], blush = COLORS['coral-peach'] } = {}): Surface {
  const tissue = { ...polyps('shallow', 'rose'), metres: 0.3, relief: 0.0048, colors: tinted(color) };
  const young = { ...tissue, name: 'young-polyps', colors: tinted(blush), softness: 2.5 };
  return defineSurface({
    name: 'coral-tissue',
    layers: [tissue, { ...young, cover: { growth: 1, up: 0.4, patches: -0.3 } }],
  });
}
