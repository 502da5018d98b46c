import { mix, power } from '../geometry/scalar.js';
import { applyGrade, type Grade, gradeOfLight } from './grade.js';
import type { Color, Layer, Palette, Surface } from './surface.js';

export const HEX_COLOR = /^#[0-9a-f]{6}$/i;

const defaults = new Map<string, string>();

/** Names colours by their roles, with the values that they have until a palette says otherwise. */
export function defineColors<Role extends string>(roles: Readonly<Record<Role, string>>): Record<Role, Color> {
  const colors = Object.entries<string>(roles).map(([role, hex]) => {
    if (!HEX_COLOR.test(hex)) throw new Error(`colour "${role}" must be written #rrggbb, not "${hex}"`);
    defaults.set(role, hex);
    return [role, { role, hex }];
  });
  return Object.fromEntries(colors);
}

/** Every role that the code loaded so far has defined. */
export const definedColors = (): Palette => Object.fromEntries(defaults);

/** The same role, darker (under 1) or lighter. */
export const shade = (color: Color, gain: number): Color => ({ ...color, gain: (color.gain ?? 1) * gain });

/** A layer's colours, all from one role. */
export const shades = (color: Color, dark: number, light: number, accent?: number): Layer['colors'] =>
  accent === undefined
    ? [shade(color, dark), shade(color, light)]
    : [shade(color, dark), shade(color, light), shade(color, accent)];

export const toLinear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : power((srgb + 0.055) / 1.055, 2.4));
export const toSrgb = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * power(linear, 1 / 2.4) - 0.055;

export const gradeLinear = (linear: readonly number[], grade: Grade): number[] =>
  Array.from(
    applyGrade(
      Float64Array.from(linear, (channel) => toSrgb(Math.min(1, channel))),
      grade,
    ),
    toLinear,
  );

interface GradedLayer extends Layer {
  readonly grade?: Grade;
}

/** The same surface, whose layers take a grade after the palette has had its say. */
export function gradedSurface(surface: Surface, grade?: Grade): Surface {
  if (!grade) return surface;
  const graded = (layer: Layer): GradedLayer => ({ ...layer, grade: layer.glow ? gradeOfLight(grade) : grade });
  return { ...surface, layers: surface.layers.map(graded) };
}

/** Nothing real is blacker or whiter than these, and a channel at 0 or 255 has lost its detail. */
const DARKEST = 0.004;
const LIGHTEST = 0.93;

/** A layer's dark, light and accent colours, each as linear red, green and blue, then roughness. */
export function layerColors(layer: GradedLayer, palette: Palette): number[][] {
  const { colors, roughness, wetness = 0, grade } = layer;
  return [0, 1, 2].map((which) => {
    const { role, hex, gain = 1 } = colors[which] ?? colors[0];
    const value = Object.hasOwn(palette, role) ? palette[role] : hex;
    const channels = [1, 3, 5].map(
      (at) => toLinear(Number.parseInt(value.slice(at, at + 2), 16) / 255) * gain * (1 - 0.45 * wetness),
    );
    const rough = roughness[which] ?? roughness[1];
    return [
      ...(grade ? gradeLinear(channels, grade) : channels).map((channel) =>
        Math.max(DARKEST, Math.min(LIGHTEST, channel)),
      ),
      mix(rough, rough * 0.3, wetness),
    ];
  });
}
