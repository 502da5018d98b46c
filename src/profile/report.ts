import type { Recipe } from '../../systems/state/recipe.js';
import { ENGINE_VERSION } from '../io/version.js';
import type { Lane } from '../lane/budgets.js';
import {
  type AssetProfile,
  figuresOver,
  fitsOf,
  placed,
  refractionDrawsOf,
  sharedBytesOf,
  type Totals,
  totalsOf,
} from '../lane/runtime.js';
import { groupBy, sum } from '../lane/statistics.js';
import { REFERENCE_MS } from './calibrate.js';
import { type Comparison, compare } from './compare.js';
import { type Overrun, routeOverruns, runtimeOverruns, stageOverruns } from './overruns.js';
import type { CostedAsset } from './packages.js';
import type { RouteProfile } from './route.js';
import type { FailedAsset, Sample } from './sample.js';
import { type Saved, savedOf } from './saved.js';
import { type BakeProfile, profileBakes } from './stages.js';
import { type Verdicts, verdictsOf } from './verdicts.js';

export interface Profile {
  /** Nothing failed, overran or regressed. */
  readonly passed: boolean;
  readonly verdicts: Verdicts;
  readonly engineVersion: string;
  readonly lane: Lane;
  /** `scale` multiplies the time budgets: how many times slower this machine is than the reference, and at least 1. */
  readonly calibration: { readonly ms: number; readonly scale: number };
  /** Null where nothing was baked. */
  readonly overall: BakeProfile | null;
  readonly archetypes: readonly (BakeProfile & { readonly name: string })[];
  readonly assets: readonly AssetProfile[];
  /** Of all the assets together. */
  readonly memory: {
    readonly geometryBytes: number;
    readonly textureBytes: number;
    readonly sharedTextureBytes: number;
  };
  /** Of all the assets' files together, but for proof pictures. */
  readonly download: { readonly ownBytes: number; readonly sharedBytes: number };
  /** The assets that have `instances`, added up. Null where none has. */
  readonly scene: (Totals & { readonly drawsWithoutInstancing: number; readonly refractionDraws: number }) | null;
  /** Of each saved scene. */
  readonly routes: readonly RouteProfile[];
  readonly overruns: readonly Overrun[];
  readonly failed: readonly FailedAsset[];
  readonly comparison: Comparison | null;
}

export interface Run {
  readonly recipes: readonly Pick<Recipe, 'id' | 'instances'>[];
  readonly samples: readonly Sample[];
  /** Those that were read, and not baked. */
  readonly packages?: readonly (CostedAsset & Pick<Recipe, 'instances'>)[];
  readonly routes?: readonly RouteProfile[];
  readonly failed: readonly FailedAsset[];
  readonly calibrationMs: number;
}

function assetsOf({ recipes, samples, packages = [] }: Run, lane: Lane): AssetProfile[] {
  const byId = new Map(samples.map((sample) => [sample.id, sample]));
  const baked = recipes.flatMap(({ id, instances }) => {
    const sample = byId.get(id);
    return sample ? { ...sample, instances } : [];
  });
  return [...baked, ...packages].map(({ id, archetype, cost, instances = null }) => {
    const over = figuresOver(placed({ ...cost, instances }), lane);
    return { id, archetype, instances, over, ...cost, ...fitsOf(cost, lane) };
  });
}

function sceneOf(assets: readonly AssetProfile[], { runtime: { instancing } }: Lane): Profile['scene'] {
  const inScene = assets.filter(({ instances }) => instances).map(placed);
  if (!inScene.length) return null;
  return {
    ...totalsOf(inScene, instancing),
    drawsWithoutInstancing: totalsOf(inScene, false).draws,
    refractionDraws: refractionDrawsOf(inScene, instancing),
  };
}

export function reportOf(run: Run, lane: Lane, baseline?: Saved): Profile {
  const { samples, packages, routes = [], failed, calibrationMs } = run;
  const scale = Math.max(1, calibrationMs / REFERENCE_MS);
  const assets = assetsOf(run, lane);
  const archetypes = Array.from(
    groupBy(samples, ({ archetype }) => archetype),
    ([name, own]) => ({ name, ...profileBakes(own, lane, scale) }),
  );
  const scene = sceneOf(assets, lane);
  const overruns = [
    ...archetypes
      .flatMap(({ name, stages }) => stages.flatMap((stage) => stageOverruns(name, stage)))
      .sort((a, b) => b.value * a.limit - a.value * b.limit),
    ...runtimeOverruns(assets, scene, lane),
    ...routes.flatMap((route) => routeOverruns(route, lane)),
  ];
  const comparison = baseline ? compare(baseline, savedOf(samples, calibrationMs, packages)) : null;
  const verdicts = verdictsOf(
    { failed, overruns, comparison },
    { bake: samples.length > 0, runtime: assets.length + routes.length > 0 },
  );
  return {
    passed: Object.values(verdicts).every((verdict) => verdict?.passed ?? true),
    verdicts,
    engineVersion: ENGINE_VERSION,
    lane,
    calibration: { ms: calibrationMs, scale },
    overall: samples.length ? profileBakes(samples, lane, scale) : null,
    archetypes,
    assets,
    memory: {
      geometryBytes: sum(assets.map(({ geometryBytes }) => geometryBytes)),
      textureBytes: sum(assets.map(({ textureBytes, vatBytes }) => textureBytes + vatBytes)),
      sharedTextureBytes: sharedBytesOf(assets, 'sharedMaps'),
    },
    download: {
      ownBytes: sum(assets.map(({ downloadBytes }) => downloadBytes)),
      sharedBytes: sharedBytesOf(assets, 'sharedDownloads'),
    },
    scene,
    routes,
    overruns,
    failed,
    comparison,
  };
}
