// What creatures share: their parameters, how one differs from its species, and their hitboxes.
import { type ArchetypeGate, mix, type Stream, TAU } from '../../src/authoring/index.js';

/** A creature faces +Z, so its left is +X. */
export const SIDES = [
  ['left', 1],
  ['right', -1],
] as const;

export const CREATURE_PARAMETERS = {
  size: { description: 'Times the usual size of its form', min: 0.7, max: 1.6, default: 1 },
  animation: {
    description: 'A skin, or vertex animation textures for swarms',
    choices: ['skin', 'vat'],
    default: 'skin',
  },
} as const;

/** For the manifest: how each quality lane should move a creature that it cannot afford to skin at LOD0. */
export const ANIMATION_FALLBACKS = {
  'animation fallback, low': 'vertex animation at LOD2, then the still impostor',
  'animation fallback, middle': 'vertex animation from LOD1',
  'animation fallback, high': 'the skin at LOD1, and vertex animation for swarms',
  'animation fallback, ultra': 'the skin at every level, and vertex animation for swarms',
} as const;

export const boneLimit = (limit: number): ArchetypeGate => ({
  code: 'creature-bones',
  measures: 'the number of bones',
  comparison: 'at-most',
  limit,
  measure: ({ markers }) => markers.filter(({ role }) => role === 'bone').length,
});

/** A sine that makes whole `turns` in a loop, `lag` of a turn late. */
export const wave = (phase: number, lag = 0, turns = 1): number => Math.sin(TAU * (phase * turns - lag));

/** A species' figures, each moved part of the way toward a relative's, and a little at random. */
export function individual<T extends Readonly<Record<keyof T, number>>>(own: T, relative: T, stream: Stream): T {
  const kinship = stream.between(0, 0.25);
  const names = Object.keys(own) as (keyof T)[];
  const figures = names.map((name) => [name, mix(own[name], relative[name], kinship) * stream.between(0.94, 1.06)]);
  return Object.fromEntries(figures);
}

/** A smooth curve through evenly spaced values. */
export function profileAt(values: readonly number[], share: number): number {
  const last = values.length - 1;
  const span = Math.min(last - 1, Math.floor(share * last));
  const t = share * last - span;
  const [from, to] = [values[span], values[span + 1]];
  const leaving = span > 0 ? (to - values[span - 1]) / 2 : to - from;
  const arriving = span < last - 1 ? (values[span + 2] - from) / 2 : to - from;
  return mix(from, to, t * t * (3 - 2 * t)) + leaving * t * (1 - t) * (1 - t) + arriving * t * t * (t - 1);
}
