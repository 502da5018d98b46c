// Ground cover's one surface. Growth runs from root to tip, alpha is 0 on stones, and green glows.
import { defineColors, type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { type Biome, DAYLIGHT, dimmed, grouped } from '../surfaces/biomes.js';
import { COLORS } from '../surfaces/colors.js';
import { mottle, runs } from '../surfaces/patterns.js';
import { glowing, type Hue } from '../surfaces/reef.js';
import { lobes, porousGrain } from '../surfaces/stone-grain.js';
import type { Form } from './forms.js';
import { SHEETS } from './fronds.js';

const PIGMENTS = defineColors({
  'cover-rose': '#a03840',
  'cover-rose-tip': '#dc806c',
  'cover-violet': '#68448c',
  'cover-violet-tip': '#c094cc',
  'cover-amber': '#ac6c24',
  'cover-amber-tip': '#dcb454',
  'cover-jade': '#48722e',
  'cover-jade-tip': '#9cb048',
});

const BLADE = { pattern: runs, metres: 0.25, relief: 0.003, translucency: 0.7, followsSurface: true };
const SKINS: Readonly<Record<Form, Pick<Layer, 'pattern' | 'metres' | 'relief' | 'translucency' | 'followsSurface'>>> =
  {
    grass: BLADE,
    weed: { ...BLADE, pattern: mottle },
    wrack: { ...BLADE, pattern: mottle, translucency: 1 },
    anemones: { pattern: mottle, metres: 0.4, relief: 0.014, translucency: 0.4 },
    sponges: { pattern: lobes, metres: 0.45, relief: 0.022 },
    shingle: BLADE,
  };

/** How much of it glows. What glowed all over would look flat, so a weed has lit margins and a sponge a lit mouth. */
const GLOWS: Partial<Record<Form, Layer['cover']>> = {
  weed: { grime: 0.5, c: 0.45, always: -0.26 },
  wrack: { grime: 0.5, c: 0.5, always: -0.12 },
  sponges: { grime: 0.7, always: -0.25 },
};

function stonesOf(biome: Biome): Layer[] {
  const stone: Layer = {
    name: 'stone',
    pattern: porousGrain,
    metres: 0.8,
    colors: shades(dimmed(biome, 'sandstone-crust'), 0.12, 2, 3),
    roughness: [0.7, 0.9],
    relief: 0.08,
    cover: { alpha: -2, always: 1.5 },
  };
  const colors = shades(dimmed(biome, 'limestone'), 0.1, 1.1, 1.6);
  return [stone, { ...stone, name: 'pale-stone', colors, cover: { alpha: -2, growth: 1 }, softness: 4 }];
}

export function coverTissue(form: Form, biome: Biome, hue: Hue, sheet: number): Surface {
  const [body, tip] = [PIGMENTS[`cover-${hue}`], PIGMENTS[`cover-${hue}-tip`]].map((own) =>
    shade(own, DAYLIGHT[biome]),
  );
  const tissue: Layer = {
    name: 'tissue',
    ...SKINS[form],
    colors: shades(body, 0.3, 1.4, 0.12),
    roughness: [0.55, 0.7],
  };
  const film = (name: string, colors: Layer['colors'], cover: Layer['cover']): Layer => ({
    ...tissue,
    name,
    colors,
    cover,
    relief: 0,
    softness: 5,
  });
  const olive = shades(COLORS['kelp-olive'], 0.5, 1.6);
  const isCut = form === 'weed' || form === 'wrack';
  return grouped(biome, 'cover', {
    name: form,
    twoSided: true,
    ...(isCut && { painter: SHEETS.get(sheet) }),
    layers: [
      tissue,
      film('foot', shades(dimmed(biome, 'rock-weed'), 0.2, 0.7), { growth: -2.6, always: 0.8 }),
      film('tip', shades(tip, 0.5, 1.25, 0.2), { growth: 1.5, c: 0.35, always: -0.6 }),
      ...(form === 'wrack' && biome === 'shallow' ? [{ ...film('olive', olive, { always: 1 }), opacity: 0.6 }] : []),
      ...(isCut ? [film('vein', shades(body, 0.15, 0.45), { b: 0.8 })] : []),
      ...(form === 'shingle' ? stonesOf(biome) : []),
      ...glowing(tissue, biome, hue).map((light) => ({ ...light, cover: GLOWS[form] ?? { grime: 0.7 }, softness: 5 })),
    ],
  });
}
