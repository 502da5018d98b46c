import type { AssetClass } from '../model/kinds.js';

export type PerClass<T> = Readonly<Record<AssetClass, T>>;
export type PerLevel = readonly [lod0: number, lod1: number, lod2: number, hlod: number];
/** A figure at quality 0 and at quality 1. */
export type QualityRange = readonly [low: number, high: number];

/** The figures that a studio may replace with its own. Systems and gates are handed one; none imports the default. */
export interface Standard {
  /** Drawn triangles. */
  readonly budgets: PerClass<PerLevel>;
  /** Pixels per metre at LOD0. */
  readonly texelDensity: PerClass<number>;
  /** The largest side of LOD0's page, in pixels. */
  readonly pageSizes: PerClass<QualityRange>;
  /** The narrowest and the widest bevel, in metres. */
  readonly bevelWidths: PerClass<readonly [least: number, most: number]>;
  /** The share of a level's pixels that may be plainly wrong: LOD0's against its source, the others' against LOD0. */
  readonly likeness: PerLevel;
  /** Codes of the gates that only warn. */
  readonly warnings: readonly string[];
}

export const DEFAULT_STANDARD: Standard = {
  budgets: {
    prop: [6000, 2000, 350, 80],
    module: [15000, 5000, 700, 300],
    wreck: [25000, 8000, 1200, 500],
    flora: [6500, 1800, 300, 80],
    cluster: [14000, 4000, 700, 200],
    fauna: [35000, 12000, 2000, 80],
    geology: [18000, 7000, 1200, 250],
    hero: [80000, 25000, 4000, 500],
  },
  texelDensity: { prop: 512, module: 256, wreck: 256, flora: 512, cluster: 256, fauna: 512, geology: 256, hero: 512 },
  pageSizes: {
    prop: [512, 2048],
    module: [1024, 2048],
    wreck: [1024, 2048],
    flora: [512, 2048],
    cluster: [1024, 2048],
    fauna: [512, 2048],
    geology: [1024, 2048],
    hero: [1024, 4096],
  },
  bevelWidths: {
    prop: [0.006, 0.018],
    module: [0.035, 0.12],
    wreck: [0.08, 0.35],
    flora: [0.006, 0.018],
    cluster: [0.006, 0.018],
    fauna: [0.006, 0.018],
    geology: [0.012, 0.035],
    hero: [0.012, 0.035],
  },
  likeness: [0.03, 0.05, 0.1, 0.2],
  warnings: [],
};
