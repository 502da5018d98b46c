// Ground cover's one surface. Growth runs from root to tip, alpha is 0 on stones, and green glows.
import { defineColors, type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { type Biome, DAYLIGHT, dimmed, grouped } from '../surfaces/biomes.js';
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
    anemones: { pattern: mottle, metres: 0.25, relief: 0.003, translucency: 0.4 },
    sponges: { pattern: lobes, metres: 0.45, relief: 0.022 },
    shingle: BLADE,
  };

/** A frond that glowed all over would look flat. */
const RIMS = { grime: 0.5, c: 0.45, always: -0.36 };

function stonesOf(biome: Biome): Layer[] {
  const stone: Layer = {
    name: 'stone',
    pattern: porousGrain,
    metres: 0.5,
    colors: shades(dimmed(biome, 'sandstone-crust'), 0.15, 1.5, 2.5),
    roughness: [0.7, 0.9],
    relief: 0.04,
    cover: { alpha: -2, always: 1.5 },
  };
  const colors = shades(dimmed(biome, 'sandstone'), 0.2, 1.3, 1.6);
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
  const olive = shades(dimmed(biome, 'kelp-olive'), 0.5, 1.6);
  const isCut = form === 'weed' || form === 'wrack';
  return grouped(biome, 'cover', {
    name: form,
    twoSided: true,
    ...(isCut && { painter: SHEETS.get(sheet) }),
    layers: [
      tissue,
      film('foot', shades(dimmed(biome, 'rock-weed'), 0.2, 0.7), { growth: -2.6, always: 0.8 }),
      film('tip', shades(tip, 0.5, 1.25, 0.2), { growth: 1.5, c: 0.35, always: -0.6 }),
      ...(form === 'wrack' ? [{ ...film('olive', olive, { always: 1 }), opacity: 0.6 }] : []),
      ...(isCut ? [film('vein', shades(body, 0.15, 0.45), { b: 0.8 })] : []),
      ...(form === 'shingle' ? stonesOf(biome) : []),
      ...glowing(tissue, biome, hue).map((light) => ({ ...light, cover: isCut ? RIMS : { grime: 0.7 }, softness: 5 })),
    ],
  });
}
