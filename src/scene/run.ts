// From a scene's source to its folder: plan, bake, lay out, draw and save.
import { z } from 'zod';
import { MAX_SEED } from '../batch/limits.js';
import { planRecipes } from '../batch/plan.js';
import type { BakeResult, Observer } from '../batch/result.js';
import { type BakeOptions, runBatch } from '../batch/run.js';
import { checkOptions, DEFAULT_SETTINGS, runSchema, settingsSchema } from '../batch/settings.js';
import type { SceneManifest } from '../formats/scene.js';
import { readLock } from '../io/locks.js';
import type { RuntimeFigure } from '../lane/budgets.js';
import { COMPACT } from '../lane/compact.js';
import { readLane } from '../lane/lane.js';
import { readScene, recipeHash } from './file.js';
import { SceneFolder } from './folder.js';
import { layOut } from './layout.js';
import { reviewScene } from './locked.js';
import { planScene } from './plan.js';
import { drawRoute } from './route-pictures.js';
import { readStock } from './stock.js';

export interface SceneOptions
  extends Pick<BakeOptions, 'out' | 'workers' | 'timeout' | 'force' | 'replace' | 'queue' | 'onResult'> {
  /** Of its ground, its station and where things stand. Default: 1. */
  readonly seed?: number;
  /** 0 to 1: its assets' own quality, and how much dressing it has. Default: 0.7. */
  readonly quality?: number;
  /** Draws the route's pictures. Default: true. */
  readonly proof?: boolean;
  /** What it is thinned to fit: `compact`, the default, or the path of a lane file. */
  readonly lane?: string;
}

export interface SceneResult {
  readonly id: string;
  /** `failed` where an asset failed. Nothing of the scene is then saved. A `locked` one bakes and saves nothing. */
  readonly status: 'made' | 'locked' | 'failed';
  readonly assets: readonly BakeResult[];
  /** Its folder. */
  readonly path: string;
  readonly manifest?: SceneManifest;
  /** For one that was made: the lane's limits that it breaks even when thinned. It is saved all the same. */
  readonly over?: readonly RuntimeFigure[];
  /** For a locked scene: how its recipe has since changed, in words. */
  readonly changes?: readonly string[];
  /** Of this call. Those of the layout are in the manifest. */
  readonly warnings?: readonly string[];
  /** Milliseconds by the clock. */
  readonly stages: { readonly bake: number; readonly layout: number; readonly pictures: number };
}

const optionsSchema = z.object({
  ...runSchema.pick({ out: true, replace: true, force: true }).shape,
  ...settingsSchema.pick({ quality: true, proof: true }).shape,
  seed: z.int().min(0).max(MAX_SEED).default(1),
  lane: z.string().min(1).default(COMPACT.name),
});

export async function runScene(
  source: string,
  options: SceneOptions,
  observer: Partial<Observer> = {},
): Promise<SceneResult> {
  const { out, replace, force, quality, proof = true, seed, ...rest } = checkOptions(optionsSchema, options);
  const [lane, file] = [readLane(rest.lane), await readScene(source)];
  const stages = { bake: 0, layout: 0, pictures: 0 };
  const timed = async <Result>(stage: keyof typeof stages, work: () => Result | Promise<Result>): Promise<Result> => {
    const start = performance.now();
    const result = await work();
    stages[stage] += performance.now() - start;
    return result;
  };
  const plan = await timed('layout', () => planScene(file, seed, quality));
  const id = `${file.name}_${seed}`;
  const folder = new SceneFolder(out, id);
  const dressing = quality ?? file.data.defaults?.quality ?? DEFAULT_SETTINGS.quality;
  const lock = readLock(folder.path);
  if (lock) {
    const recipes = await planRecipes(plan.orders.entries, { proof: proof && undefined });
    const review = await reviewScene(lock, { recipeSha256: recipeHash(file, lane), quality: dressing }, recipes);
    return { id, status: 'locked', assets: [], path: folder.path, stages, ...review };
  }
  const assets: BakeResult[] = [];
  const { workers, timeout, queue } = options;
  const onResult: Observer['onResult'] = (result, index) => {
    assets[index] = result;
    options.onResult?.(result);
    observer.onResult?.(result, index);
  };
  const batch = { out, workers, timeout, force, replace, queue, proof: proof && undefined };
  await timed('bake', () => runBatch(plan.orders.entries, batch, { ...observer, onResult }));
  const ids = plan.orders.ids;
  const isBaked = (at: number): boolean => assets[at] !== undefined && assets[at].status !== 'failed';
  if (!ids.every((_, at) => isBaked(at)))
    return { id, status: 'failed', assets: assets.filter(Boolean), path: folder.path, stages };
  const stock = await timed('layout', () => readStock(out, ids));
  const { scene, over } = await timed('layout', () => layOut(plan, stock, dressing, lane));
  const drawn = () => drawRoute(scene, stock, { out, workers, signal: observer.signal });
  const kept = force && proof ? undefined : folder.picturesOf(scene);
  const isComplete = kept?.size === scene.views.length;
  const pictures = await timed('pictures', () => (proof && !isComplete ? drawn() : (kept ?? new Map())));
  const warnings =
    folder.hadPictures && !kept && !proof
      ? ['its pictures showed the layout before this one, and were removed; leave out --no-proof to draw them again']
      : [];
  const manifest = folder.save(scene, pictures, replace);
  return { id, status: 'made', assets, path: folder.path, manifest, over, warnings, stages };
}
