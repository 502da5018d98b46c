// A few controls over every colour at once. They work on sRGB values, as an image editor's do.
import { mix } from '../geometry/scalar.js';

export const BIOMES = ['shallow', 'twilight', 'abyss'] as const;
export type Biome = (typeof BIOMES)[number];

export interface Grade {
  /** Deeper is cooler, greyer and darker. Default: shallow, which changes nothing. */
  readonly biome?: Biome;
  /** 0, grey, to 2. Default: 1. */
  readonly saturation?: number;
  /** 0.5, darker, to 1.5. Default: 1. */
  readonly value?: number;
  /** 0 to 1: fades toward the colour of silt. Default: 0. */
  readonly age?: number;
  /** Also grade a mesh's own look. Default: false. */
  readonly imports?: boolean;
}

const NEUTRAL = { biome: 'shallow', saturation: 1, value: 1, age: 0, imports: false } as const;

/** Each over the one before, control by control. It holds only what changes a colour, so that equal grades bake equal bytes. */
export function mergeGrades(grades: readonly (Grade | undefined)[]): Grade | undefined {
  const changes = (Object.keys(NEUTRAL) as (keyof Grade)[]).flatMap((key) => {
    const given = grades.findLast((grade) => grade?.[key] !== undefined)?.[key] ?? NEUTRAL[key];
    return given === NEUTRAL[key] ? [] : [[key, given] as const];
  });
  return changes.some(([key]) => key !== 'imports') ? Object.fromEntries(changes) : undefined;
}

/** What a light takes of a grade: it shines as brightly at any depth and age. */
export const gradeOfLight = ({ saturation }: Grade): Grade => ({ saturation });

const WATERS = {
  shallow: { saturation: 1, value: 1, cast: [1, 1, 1] },
  twilight: { saturation: 0.86, value: 0.86, cast: [0.92, 1.01, 1.1] },
  abyss: { saturation: 0.62, value: 0.68, cast: [0.87, 1.02, 1.18] },
} as const;

const SILT = [0.45, 0.43, 0.33];
/** At an age of 1: the share of silt in a colour, and the share of its saturation that is lost besides. */
const SILTING = 0.3;
const FADING = 0.3;
/** Nothing is darkened below this luma, where shading would be lost and the gates would refuse it. */
const TOE = 0.16;
/** Saturation drives no channel nearer than this to 0 or 1. */
const MARGIN = 0.03;

const lumaOf = (rgb: Float64Array): number => 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];

/** Grades sRGB values of 0 to 1, in place. */
export function applyGrade(
  rgb: Float64Array,
  { biome = 'shallow', saturation = 1, value = 1, age = 0 }: Grade,
): Float64Array {
  const water = WATERS[biome];
  let luma = lumaOf(rgb);
  const dulled = water.saturation * (1 - FADING * age);
  for (let k = 0; k < 3; k++)
    rgb[k] = Math.min(1, mix(mix(luma, rgb[k], dulled), SILT[k], SILTING * age) * water.cast[k]);

  luma = lumaOf(rgb);
  const [low, high] = [Math.min(rgb[0], rgb[1], rgb[2]), Math.max(rgb[0], rgb[1], rgb[2])];
  const room = Math.min(
    (luma - MARGIN) / Math.max(1e-9, luma - low),
    (1 - MARGIN - luma) / Math.max(1e-9, high - luma),
  );
  const spread = Math.min(saturation, Math.max(1, room));
  const gain = value * water.value;
  // Brightening eases off toward white, so that no channel clips.
  const scale = gain > 1 ? gain / (1 + (gain - 1) * mix(luma, high, spread)) : mix(gain, 1, TOE / Math.max(TOE, luma));
  for (let k = 0; k < 3; k++) rgb[k] = mix(luma, rgb[k], spread) * scale;
  return rgb;
}
