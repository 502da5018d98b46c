import type { Recipe } from '../../systems/state/recipe.js';
import { ENGINE_VERSION } from '../io/version.js';
import type { Lane } from './budgets.js';
import { REFERENCE_MS } from './calibrate.js';
import { type Comparison, compare } from './compare.js';
import { type Overrun, runtimeOverruns, stageOverruns } from './overruns.js';
import { type AssetProfile, fitsOf, placed, sharedBytesOf, type Totals, totalsOf } from './runtime.js';
import type { FailedAsset, Sample } from './sample.js';
import { type Saved, savedOf } from './saved.js';
import { type BakeProfile, profileBakes } from './stages.js';
import { groupBy, sum } from './statistics.js';

export interface Profile {
  /** Nothing failed, overran or regressed. */
  readonly passed: boolean;
  readonly engineVersion: string;
  readonly lane: Lane;
  /** `scale` multiplies the time budgets: how many times slower this machine is than the reference, and at least 1. */
  readonly calibration: { readonly ms: number; readonly scale: number };
  /** Null where every asset failed. */
  readonly overall: BakeProfile | null;
  readonly archetypes: readonly (BakeProfile & { readonly name: string })[];
  readonly assets: readonly AssetProfile[];
  /** Of all the assets together. */
  readonly memory: {
    readonly geometryBytes: number;
    readonly textureBytes: number;
    readonly sharedTextureBytes: number;
  };
  /** The assets that have `instances`, added up. Null where none has. */
  readonly scene: (Totals & { readonly drawsWithoutInstancing: number }) | null;
  readonly overruns: readonly Overrun[];
  readonly failed: readonly FailedAsset[];
  readonly comparison: Comparison | null;
}

export interface Run {
  readonly recipes: readonly Pick<Recipe, 'id' | 'instances'>[];
  readonly samples: readonly Sample[];
  readonly failed: readonly FailedAsset[];
  readonly calibrationMs: number;
}

export function reportOf({ recipes, samples, failed, calibrationMs }: Run, lane: Lane, baseline?: Saved): Profile {
  const scale = Math.max(1, calibrationMs / REFERENCE_MS);
  const byId = new Map(samples.map((sample) => [sample.id, sample]));
  const assets = recipes.flatMap(({ id, instances = null }): AssetProfile[] => {
    const sample = byId.get(id);
    return sample ? [{ id, archetype: sample.archetype, instances, ...sample.cost, ...fitsOf(sample.cost, lane) }] : [];
  });
  const archetypes = Array.from(
    groupBy(samples, ({ archetype }) => archetype),
    ([name, own]) => ({ name, ...profileBakes(own, lane, scale) }),
  );
  const inScene = assets.filter(({ instances }) => instances).map(placed);
  const scene = inScene.length
    ? { ...totalsOf(inScene, lane.runtime.instancing), drawsWithoutInstancing: totalsOf(inScene, false).draws }
    : null;
  const overruns = [
    ...archetypes
      .flatMap(({ name, stages }) => stages.flatMap((stage) => stageOverruns(name, stage)))
      .sort((a, b) => b.value * a.limit - a.value * b.limit),
    ...runtimeOverruns(assets, scene, lane),
  ];
  const comparison = baseline ? compare(baseline, savedOf(samples, calibrationMs)) : null;
  const regressed = comparison?.changes.some(({ verdict }) => verdict === 'regression');
  return {
    passed: !failed.length && !overruns.length && !regressed,
    engineVersion: ENGINE_VERSION,
    lane,
    calibration: { ms: calibrationMs, scale },
    overall: samples.length ? profileBakes(samples, lane, scale) : null,
    archetypes,
    assets,
    memory: {
      geometryBytes: sum(assets.map(({ geometryBytes }) => geometryBytes)),
      textureBytes: sum(assets.map(({ textureBytes, vatBytes }) => textureBytes + vatBytes)),
      sharedTextureBytes: sharedBytesOf(assets),
    },
    scene,
    overruns,
    failed,
    comparison,
  };
}
