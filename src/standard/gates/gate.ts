import type { Inspection } from './inspection.js';
import type { Reading } from './measure/reading.js';

/** One rule of the standard. It is put to each level for which it has a limit. */
export interface Gate {
  /** Stable: manifests, scripts and standard files name it. */
  readonly code: string;
  /** Completes "... is 3, and must be at most 2". */
  readonly measures: string;
  readonly comparison: 'at-most' | 'at-least';
  /** For LOD0, LOD1, LOD2 and the HLOD in turn. A level past the end, or given `undefined`, is not judged. */
  readonly limits: Limits | ((level: Inspection) => Limits);
  readonly when?: (level: Inspection) => boolean;
  readonly read: (level: Inspection) => Reading;
  /** Where this holds, a level that does not pass is saved all the same, with a warning. */
  readonly excuse?: (level: Inspection) => boolean;
  /** It judges the layout of a page, so not a level that borrows one. */
  readonly ofLayout?: boolean;
  /** Set where the culprit is a triangle of LOD0, whichever level is judged. */
  readonly blamesLod0?: boolean;
  /** The validator's version that brought it. An older package is not put to it. */
  readonly since?: string;
  /**
   * On a kept import, a `gate` judges what we add, and a `listed` rule only notes what its author's LOD0 breaks.
   * `painted` ones judge the levels that we baked again. The rest do not apply.
   */
  readonly kept?: 'gate' | 'listed' | 'painted';
  /** Set where the gate judges the asset and not a level. It then has one limit. */
  readonly subject?: string;
}

export type Limits = readonly (number | undefined)[];

export const everyLevel = (limit: number): Limits => [limit, limit, limit, limit];
/** All but the HLOD, which may be a shell or a pair of cards. */
export const everyLod = (limit: number): Limits => [limit, limit, limit];
export const isGenerated = ({ model }: Inspection): boolean => !model.imported;

export function countNonFinite(values: Float32Array): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] * 0 !== 0) count++;
  return count;
}

/** Counts the named things that are at fault. */
export const countOf = (faulty: readonly { readonly name: string }[]): Reading => ({
  figure: faulty.length,
  culprit: faulty[0]?.name,
});

export function countTriangles({ mesh }: Inspection, isFaulty: (triangle: number) => boolean): Reading {
  let figure = 0;
  let culprit: number | undefined;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    if (!isFaulty(triangle)) continue;
    figure++;
    culprit ??= triangle;
  }
  return { figure, culprit };
}

/** The share of the surface that is at fault. The largest such triangle takes the blame. */
export function shareOfArea({ mesh }: Inspection, isFaulty: (triangle: number) => boolean): Reading {
  const { areas } = mesh;
  let faulty = 0;
  let culprit: number | undefined;
  for (let triangle = 0; triangle < areas.length; triangle++) {
    if (!isFaulty(triangle)) continue;
    faulty += areas[triangle];
    if (culprit === undefined || areas[triangle] > areas[culprit]) culprit = triangle;
  }
  return { figure: faulty / mesh.area, culprit };
}

export const highest = (readings: readonly Reading[]): Reading =>
  readings.toSorted((a, b) => b.figure - a.figure)[0] ?? { figure: 0 };

export const lowest = (readings: readonly Reading[]): Reading =>
  readings.toSorted((a, b) => a.figure - b.figure)[0] ?? { figure: 0 };

export interface Measure extends Reading {
  readonly limit: number;
  readonly passes: boolean;
}

/** Undefined where the gate is not put to this level. */
export function measureGate({ limits, when, read, comparison }: Gate, level: Inspection): Measure | undefined {
  const limit = (typeof limits === 'function' ? limits(level) : limits)[level.index];
  if (limit === undefined || when?.(level) === false) return undefined;
  const reading = read(level);
  return { ...reading, limit, passes: comparison === 'at-most' ? reading.figure <= limit : reading.figure >= limit };
}
