// Checks all that it was given, measures, and writes the files asked for.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Recipe } from '../../systems/state/recipe.js';
import { inputFiles } from '../batch/inputs.js';
import { withCommas } from '../batch/limits.js';
import { planRecipes, type RecipeOptions } from '../batch/plan.js';
import { checkOptions, expected, runSchema, settingsSchema } from '../batch/settings.js';
import { encodePng } from '../formats/png.js';
import { InputError } from '../io/errors.js';
import { checkReport, writeReport } from '../io/reports.js';
import { COMPACT } from '../lane/compact.js';
import { readLane } from '../lane/lane.js';
import { calibrate } from './calibrate.js';
import { pageOf } from './html.js';
import { readPackages, sortSources } from './packages.js';
import { type Profile, reportOf } from './report.js';
import { type ProfiledRoute, profileRoute } from './route.js';
import { takeSamples } from './sample.js';
import { encodeSaved, readSaved, savedOf } from './saved.js';
import { traceOf } from './trace.js';

export interface ProfileOptions extends RecipeOptions {
  /** `compact`, the default, or the path of a YAML file that overrides some of its figures. */
  readonly lane?: string;
  /** How many of each asset a scene draws at each level, from LOD0. It overrides a recipe's. */
  readonly instances?: readonly number[];
  /** Measured bakes of each asset. Default: enough to give each archetype five. */
  readonly runs?: number;
  /** Bakes of each archetype, on each worker, that are kept apart. Default: 1. */
  readonly warmup?: number;
  /** Default: 1, since workers slow each other. */
  readonly workers?: number;
  /** Seconds for each bake. Default: 600. */
  readonly timeout?: number;
  /** The path of an earlier `save`, to compare with. */
  readonly baseline?: string;
  /** Paths to write: the figures for a later `baseline`, a trace for Perfetto, and a page of charts. */
  readonly save?: string;
  readonly trace?: string;
  readonly html?: string;
  /** Counts measured bakes. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** Every bake's figures are held until the end. */
const MAX_BAKES = 50_000;

const path = z.string().min(1, expected('a file name'));
const optionsSchema = z.object({
  lane: path.default(COMPACT.name),
  instances: settingsSchema.shape.instances,
  runs: z.int().min(1).optional(),
  warmup: z.int().min(0).max(100).default(1),
  workers: runSchema.shape.workers.unwrap().default(1),
  timeout: runSchema.shape.timeout,
  baseline: path.optional(),
  save: path.optional(),
  trace: path.optional(),
  html: path.optional(),
});

/** Those that mean something for a saved package. */
const FOR_PACKAGES = ['lane', 'instances', 'baseline', 'save', 'html', 'onProgress'];

/** Before the bakes, so that a mistyped path costs neither the run nor an input. */
async function checkOutputs(
  sources: readonly string[],
  opened: Iterable<string>,
  options: ProfileOptions,
): Promise<void> {
  const { save, trace, html, lane, baseline } = options;
  const given = (...paths: (string | undefined)[]): string[] => paths.filter((path) => path !== undefined);
  const inputs = given(save, trace, html).some(existsSync) ? [...(await inputFiles(sources, options)), ...opened] : [];
  // A run may take its baseline's place.
  if (save) checkReport(save, [...inputs, ...given(lane)]);
  if (trace) checkReport(trace, [...inputs, ...given(lane, baseline, save)]);
  if (html) checkReport(html, [...inputs, ...given(lane, baseline, save, trace)]);
}

async function recipesOf(sources: readonly string[], options: ProfileOptions): Promise<Recipe[]> {
  const plan = await planRecipes(sources, options);
  const bakes = plan.count * (options.runs ?? 1);
  if (bakes > MAX_BAKES)
    throw new InputError(`${withCommas(bakes)} bakes are too many: a profile holds at most ${withCommas(MAX_BAKES)}`);
  return [...plan];
}

function refuseBakeOptions(options: ProfileOptions): void {
  const [name] =
    Object.entries(options).find(([key, value]) => value !== undefined && !FOR_PACKAGES.includes(key)) ?? [];
  if (name) throw new InputError(`${name}: it is for a source that is baked, and these are all saved packages`);
}

export async function runProfile(sources: readonly string[], options: ProfileOptions): Promise<Profile> {
  const { save, trace, html, instances, ...settings } = checkOptions(optionsSchema, options);
  const lane = readLane(settings.lane);
  const baseline = settings.baseline === undefined ? undefined : readSaved(settings.baseline);
  const { toBake, folders, scenes } = await sortSources(sources);
  const isAllSaved = folders.length + scenes.length > 0 && toBake.length === 0;
  if (isAllSaved) refuseBakeOptions(options);
  const recipes = isAllSaved ? [] : await recipesOf(toBake, options);
  const bakedIds = recipes.map(({ id }) => id);
  const saved = await readPackages(folders, new Set(bakedIds));
  const packages = saved.packages.map((asset) => ({ ...asset, instances }));
  const ids = new Set([...bakedIds, ...[...packages, ...saved.failed].map(({ id }) => id)]);
  if (baseline && !baseline.assets.some(({ id }) => ids.has(id)))
    throw new InputError(`${settings.baseline}: it has none of these assets; profile the same sources and seeds`);
  const ofScenes = scenes
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)));
  await checkOutputs(toBake, [...saved.read, ...ofScenes], options);
  const routes: ProfiledRoute[] = [];
  for (const folder of scenes) routes.push(await profileRoute(folder, lane));

  const before = calibrate();
  const { samples, ...baked } = await takeSamples(recipes, { ...settings, onProgress: options.onProgress });
  const calibrationMs = (before + calibrate()) / 2;
  const failed = [...baked.failed, ...saved.failed];
  const report = reportOf(
    { recipes, samples, packages, routes: routes.map(({ profile }) => profile), failed, calibrationMs },
    lane,
    baseline,
  );

  if (save && report.assets.length)
    writeReport(save, encodeSaved(savedOf(samples, calibrationMs, packages)), baked.read);
  if (trace) writeReport(trace, traceOf(samples), baked.read);
  if (html)
    writeReport(
      html,
      pageOf(
        report,
        routes.map(({ drawWorst }) => encodePng(drawWorst().picture)),
      ),
      baked.read,
    );
  return report;
}
