// What assets cost together in a scene, and how many fit a lane.

import { type Lane, RUNTIME_FIGURES, type RuntimeFigure } from './budgets.js';
import type { AssetCost, LevelCost } from './cost.js';
import { MEGABYTE } from './lane.js';
import { most, sum } from './statistics.js';

export type Totals = Readonly<Record<RuntimeFigure, number>>;

export interface Placed extends AssetCost {
  /** How many are drawn at each level, from LOD0. */
  readonly instances: readonly number[];
}

export interface Fit {
  /** Null where the lane sets no limit. */
  readonly count: number | null;
  readonly limitedBy: RuntimeFigure | null;
}

export interface AssetProfile extends AssetCost {
  readonly id: string;
  readonly archetype: string;
  /** As its recipe or the call gives them. */
  readonly instances: readonly number[] | null;
  /** The limits that it breaks by itself, with its instances or else once at LOD0. Empty where it fits. */
  readonly over: readonly RuntimeFigure[];
  /** How many copies of it a frame can draw, at each level. */
  readonly fits: readonly Fit[];
  /** How many different assets like it the memory holds. */
  readonly variants: Fit;
}

/** Each shared map counts once. */
export const sharedBytesOf = (assets: readonly AssetCost[], field: 'sharedMaps' | 'sharedDownloads'): number =>
  sum(new Map(assets.flatMap((asset) => Object.entries(asset[field]))).values());

interface Drawn extends LevelCost {
  readonly count: number;
  /** How often its draws are made. */
  readonly batches: number;
}

function drawnOf(assets: readonly Placed[], instancing: boolean): Drawn[] {
  return assets.flatMap(({ levels, instances }) => {
    const isInstanced = instancing && !levels.some(({ deformed }) => deformed === 'skin');
    return instances.flatMap((count, level) =>
      count ? { ...levels[level], count, batches: isInstanced ? 1 : count } : [],
    );
  });
}

/** Of a scene's draws, those that three.js makes again for glass to refract. */
export function refractionDrawsOf(assets: readonly Placed[], instancing: boolean): number {
  const drawn = drawnOf(assets, instancing);
  if (!drawn.some(({ refracts }) => refracts)) return 0;
  return sum(drawn.map(({ draws, transparentDraws, batches }) => (draws - transparentDraws) * batches));
}

/** Every level of every asset is in memory, once however often it is drawn. So is each shared map. */
export function totalsOf(assets: readonly Placed[], instancing: boolean): Totals {
  const drawn = drawnOf(assets, instancing);
  const draws = (field: 'draws' | 'transparentDraws'): number =>
    sum(drawn.map((level) => (level[field] + level.backDraws) * level.batches));
  const geometryMB = sum(assets.map(({ geometryBytes }) => geometryBytes)) / MEGABYTE;
  const vatMB = sum(assets.map(({ vatBytes }) => vatBytes)) / MEGABYTE;
  const textureMB =
    vatMB + (sum(assets.map(({ textureBytes }) => textureBytes)) + sharedBytesOf(assets, 'sharedMaps')) / MEGABYTE;
  return {
    triangles: sum(drawn.map(({ triangles, count }) => triangles * count)),
    meshTriangles: most(assets.map(({ meshTriangles }) => meshTriangles)),
    draws: draws('draws') + refractionDrawsOf(assets, instancing),
    transparentDraws: draws('transparentDraws'),
    materials: new Set(drawn.flatMap(({ materials }) => materials)).size,
    geometryMB,
    textureMB,
    gpuMB: geometryMB + textureMB,
    vatMB,
    vatInstances: sum(drawn.map(({ deformed, count }) => (deformed === 'vat' ? count : 0))),
    colliders: sum(assets.map(({ colliders, instances }) => colliders * sum(instances))),
    downloadMB:
      (sum(assets.map(({ downloadBytes }) => downloadBytes)) + sharedBytesOf(assets, 'sharedDownloads')) / MEGABYTE,
  };
}

/** Each total grows evenly with the count, so the totals of one and of two say when it meets its limit. */
function fitOf(sceneOf: (count: number) => Placed[], { runtime }: Lane): Fit {
  const [one, two] = [1, 2].map((count) => totalsOf(sceneOf(count), runtime.instancing));
  let fit: Fit = { count: null, limitedBy: null };
  for (const figure of RUNTIME_FIGURES) {
    const room = (runtime[figure] ?? Infinity) - one[figure];
    const step = two[figure] - one[figure];
    const count = room < 0 ? 0 : step > 0 ? 1 + Math.floor(room / step) : Infinity;
    if (count < (fit.count ?? Infinity)) fit = { count, limitedBy: figure };
  }
  return fit;
}

export const fitsOf = (cost: AssetCost, lane: Lane): Pick<AssetProfile, 'fits' | 'variants'> => ({
  fits: cost.levels.map((_, level) =>
    fitOf((count) => [{ ...cost, instances: [...Array(level).fill(0), count] }], lane),
  ),
  variants: fitOf((count) => Array(count).fill({ ...cost, instances: [] }), lane),
});

/** As its recipe places it; without a word from the recipe, once at LOD0. */
export const placed = (asset: AssetCost & Pick<AssetProfile, 'instances'>): Placed => ({
  ...asset,
  instances: asset.instances ?? [1],
});

export function figuresOver(asset: Placed, { runtime }: Lane): RuntimeFigure[] {
  const totals = totalsOf([asset], runtime.instancing);
  return RUNTIME_FIGURES.filter((figure) => totals[figure] > (runtime[figure] ?? Infinity));
}
