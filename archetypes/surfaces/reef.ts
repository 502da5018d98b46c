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
import { type Biome, DAYLIGHT, dimmed, grouped } from './biomes.js';
import { COLORS } from './colors.js';
import { corallites, costae, fleshy, stipple } from './polyps.js';
import { liveRock } from './reef-rock.js';

export type Hue = 'rose' | 'violet' | 'amber' | 'jade';

/** What each pigment turns to on young growth in full light: a neighbour on the colour wheel. */
const BLUSHES = { rose: 'peach', violet: 'sky', amber: 'gold', jade: 'lime' } as const;

/** The pigment of its hollows, and the brighter one of its mouths. */
const HOLLOWS = { rose: 'violet', violet: 'jade', amber: 'jade', jade: 'violet' } as const;
const MOUTHS = { rose: 'peach', violet: 'lime', amber: 'lime', jade: 'peach' } as const;

/** The pigment that it drifts to in places, and that of its youngest growth. */
const DRIFTS = { rose: 'amber', violet: 'rose', amber: 'rose', jade: 'amber' } as const;
const TIPS = { rose: 'tip', violet: 'sky', amber: 'peach', jade: 'peach' } as const;

export function pigments(biome: Biome, hue: Hue): { body: Color; blush: Color } {
  if (biome === 'shallow') return { body: COLORS[`coral-${hue}`], blush: COLORS[`coral-${BLUSHES[hue]}`] };
  return { body: COLORS[`${biome}-${hue}`], blush: COLORS[`${biome}-bloom`] };
}

/** Light that comes first where `tissue` breaks up first. Nothing glows in the shallows. */
export function glowing(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  if (biome === 'shallow') return [];
  const light = COLORS[`glow-${hue}`];
  const colors = shades(light, 0.45, 0.8, 0.9);
  return [{ ...tissue, name: 'glow', colors, glow: 1, cover: { grime: 0.55 }, softness: 0.3 }];
}

const tinted = (color: Color): Layer['colors'] => shades(color, 0.3, 1.55, 0.12);

const polyps = (biome: Biome, hue: Hue): Layer => ({
  name: 'polyps',
  pattern: corallites,
  metres: 0.135,
  colors: tinted(pigments(biome, hue).body),
  roughness: [0.41, 0.54, 0.6],
  relief: 0.0037,
  translucency: 0.15,
});

const fine = (biome: Biome, hue: Hue): Layer => ({
  ...polyps(biome, hue),
  name: 'fine-polyps',
  pattern: stipple,
  metres: 0.1,
  relief: 0.0008,
});

const flesh = (biome: Biome, hue: Hue): Layer => ({
  ...fine(biome, hue),
  name: 'flesh',
  pattern: fleshy,
  metres: 0.3,
  relief: 0.005,
});

/** Old tissue is brown with its algae. It takes its pigment as it nears the light, and blushes where it is young. */
function livingLayers(tissue: Layer, biome: Biome, hue: Hue): Layer[] {
  const { blush } = pigments(biome, hue);
  return [
    tissue,
    {
      ...tissue,
      name: 'drift',
      colors: tinted(pigments(biome, DRIFTS[hue]).body),
      cover: { patches: 1.2, always: 0.25 },
      softness: 3,
      opacity: 0.6,
    },
    {
      ...tissue,
      name: 'old',
      colors: tinted(shade(COLORS['coral-tan'], 0.9 * DAYLIGHT[biome])),
      cover: { growth: -1.9, always: 1.05, patches: 0.3, cavity: 0.3 },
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
  const pale = shade(COLORS['coral-tip'], 1.1 * DAYLIGHT[biome]);
  return {
    ...tissue,
    name: 'tip',
    colors: [shade(dimmed(biome, `coral-${TIPS[hue]}`), 0.6), pale, shade(blush, 0.3)],
    relief: (tissue.relief ?? 0) * 0.6,
    translucency: 0.6,
    cover: { growth: 3, always: -2 },
    softness: 2,
    opacity: 0.85,
  };
}

/** Skeleton shows white where tissue has just drawn back. Further in, it is crusted as the rock is. */
function deadLayers(tissue: Layer, biome: Biome): Layer[] {
  const skeleton: Layer = {
    ...tissue,
    name: 'skeleton',
    colors: shades(dimmed(biome, 'coral-skeleton'), 0.35, 0.95, 0.15),
    roughness: [0.6, 0.8],
    translucency: 0,
    cover: { alpha: -4, always: 2.5, patches: 0.3 },
    softness: 0.3,
  };
  const [, turf, , coralline] = liveRock(biome, 'limestone');
  return [
    skeleton,
    { ...turf, cover: { alpha: -3, always: 1.5, c: 0.5, a: -0.3 } },
    { ...coralline, cover: { alpha: -1, always: 0.26, patches: 0.22 } },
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
  const hollow = shades(
    biome === 'shallow' && HOLLOWS[hue] === 'jade' ? COLORS['coral-teal'] : pigments(biome, HOLLOWS[hue]).body,
    0.05,
    0.27,
  );
  const mouth = shades(COLORS[`coral-${MOUTHS[hue]}`], 0.6 * DAYLIGHT[biome], DAYLIGHT[biome]);
  const wet = { ...tissue, roughness: [0.36, 0.5], softness: 4 } as const;
  return [
    ...living,
    { ...wet, name: 'hollow', colors: hollow, cover: { c: 1 } },
    {
      ...edge,
      name: 'crest',
      colors: [pigments(biome, hue).blush, dimmed(biome, 'coral-tip'), shade(pigments(biome, hue).blush, 0.3)],
      translucency: tissue.translucency,
      cover: { a: 1 },
      softness: 4,
      opacity: 0.75,
    },
    { ...wet, name: 'mouth', colors: mouth, cover: { b: 1 } },
    edge,
    ...glowing(tissue, biome, hue).map((glow) => ({ ...glow, cover: lit, softness: 2 })),
    ...deadLayers(tissue, biome),
  ];
}

/** The lips of cups, which have a pigment of their own. */
const lips = (tissue: Layer, biome: Biome, hue: Hue): Layer => ({
  ...tissue,
  name: 'lips',
  colors: shades(dimmed(biome, `coral-${MOUTHS[hue]}`), 0.6, 1.4, 0.2),
  cover: { always: 0.22, up: 0.12, patches: -0.2 },
  softness: 0.6,
  opacity: 0.3,
});

export function reefCoral(biome: Biome, hue: Hue): Surface {
  const tissue = polyps(biome, hue);
  const layers = coralLayers(tissue, biome, hue).toSpliced(4, 0, lips(tissue, biome, hue));
  return grouped(biome, 'brittle-coral', { name: 'tissue', layers });
}

/** Tentacles on clipped cards, which pale toward their ends. */
export function openPolyps(biome: Biome, hue: Hue, painter: Painter): Surface {
  const tissue = { ...flesh(biome, hue), name: 'tentacles', translucency: 0.9 };
  const layers = [
    tissue,
    {
      ...tissue,
      name: 'young',
      colors: tinted(pigments(biome, hue).blush),
      cover: { growth: 1.6, always: -0.45 },
      softness: 3,
    },
    { ...growingEdge(tissue, biome, hue), translucency: 0.9, cover: { growth: 3, always: -2.2 } },
    ...glowing(tissue, biome, hue),
  ];
  return grouped(biome, 'brittle-coral', { name: 'polyps', layers, painter });
}

export function massiveTissue(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = markedLayers(flesh(biome, hue), biome, hue, { grime: 1, always: -1.2, c: 0.6, b: 1 });
  return grouped(biome, 'massive-coral', {
    name: 'tissue',
    layers,
    painter,
    detail: { ...fine(biome, hue), name: `${biome}-massive-coral-grain`, metres: 0.12, relief: 0.001 },
  });
}

/** Ribbed stalks, with flesh only where its sheet has marks. */
export function cupCoral(biome: Biome, hue: Hue, painter: Painter): Surface {
  const disc = fine(biome, hue);
  const stalk = { ...disc, name: 'costae', pattern: costae, metres: 0.24, relief: 0.0036, followsSurface: true };
  const living = [...livingLayers(stalk, biome, hue), { ...disc, cover: { a: 8, c: 4 }, softness: 2 }];
  const layers = markedLayers(disc, biome, hue, { grime: 0.7, always: -0.3, b: 0.5 }, living);
  return grouped(biome, 'cup-coral', { name: 'tissue', layers, painter, detail: disc });
}

const RIMS_AND_MOUTHS = { grime: 0.8, always: -0.1, b: 0.8 };

export function plateTop(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = markedLayers(
    { ...polyps(biome, hue), name: 'low-polyps', metres: 0.15, relief: 0.003, translucency: 0.3 },
    biome,
    hue,
    RIMS_AND_MOUTHS,
  );
  return grouped(biome, 'plate-coral', { name: 'top', layers, painter });
}

export function plateUnderside(biome: Biome, hue: Hue, painter: Painter): Surface {
  const layers = markedLayers({ ...flesh(biome, hue), translucency: 0.6 }, biome, hue, { grime: 0.55 });
  const detail = { ...fine(biome, hue), name: `${biome}-plate-coral-papillae`, metres: 0.13 };
  return grouped(biome, 'plate-coral', { name: 'underside', layers, painter, detail });
}

const rind = (tissue: Layer, biome: Biome, hue: Hue): Layer => ({
  ...tissue,
  name: 'rind',
  colors: shades(shade(pigments(biome, hue).body, 1 / DAYLIGHT[biome]), 0.14, 0.85, 0.1),
});

/** A fan's trunk and great veins, which are darker than its net. */
export function fanVeins(biome: Biome, hue: Hue): Surface {
  const tissue = rind({ ...polyps(biome, hue), name: 'calyces', metres: 0.12, relief: 0.002 }, biome, hue);
  const [, drift] = livingLayers(tissue, biome, hue);
  const layers = [tissue, { ...drift, opacity: 0.35 }, lips(tissue, biome, hue), ...deadLayers(tissue, biome)];
  return grouped(biome, 'brittle-coral', { name: 'veins', layers });
}

/** On its sheet, a is the net, b an open polyp, and c a vein. */
export function fanLace(biome: Biome, hue: Hue, painter: Painter): Surface {
  const tissue = {
    ...fine(biome, hue),
    name: 'net',
    colors: tinted(shade(pigments(biome, hue).body, biome === 'shallow' ? 0.62 : 1)),
    translucency: 0.7,
  };
  const [, drift, , young] = livingLayers(tissue, biome, hue);
  const edge = growingEdge(tissue, biome, hue);
  const layers = [
    tissue,
    drift,
    { ...young, opacity: 0.7 },
    { ...edge, name: 'open-polyps', cover: { b: 1 }, opacity: 0.5 },
    { ...rind(tissue, biome, hue), cover: { c: 1, growth: -1.5, always: 0.6, patches: 0.25 }, softness: 4 },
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
