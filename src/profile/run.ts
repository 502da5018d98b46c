// Checks all that it was given, measures, and writes the files asked for.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { inputFiles } from '../batch/inputs.js';
import { withCommas } from '../batch/limits.js';
import { planRecipes, type RecipeOptions } from '../batch/plan.js';
import { checkOptions, expected, runSchema } from '../batch/settings.js';
import { InputError } from '../io/errors.js';
import { checkReport, writeReport } from '../io/reports.js';
import { calibrate } from './calibrate.js';
import { COMPACT } from './compact.js';
import { pageOf } from './html.js';
import { readLane } from './lane.js';
import { type Profile, reportOf } from './report.js';
import { takeSamples } from './sample.js';
import { encodeSaved, readSaved, savedOf } from './saved.js';
import { traceOf } from './trace.js';

export interface ProfileOptions extends RecipeOptions {
  /** `compact`, the default, or the path of a YAML file that overrides some of its figures. */
  readonly lane?: string;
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
  runs: z.int().min(1).optional(),
  warmup: z.int().min(0).max(100).default(1),
  workers: runSchema.shape.workers.unwrap().default(1),
  timeout: runSchema.shape.timeout,
  baseline: path.optional(),
  save: path.optional(),
  trace: path.optional(),
  html: path.optional(),
});

/** Before the bakes, so that a mistyped path costs neither the run nor an input. */
async function checkOutputs(sources: readonly string[], options: ProfileOptions): Promise<void> {
  const { save, trace, html, lane, baseline } = options;
  const given = (...paths: (string | undefined)[]): string[] => paths.filter((path) => path !== undefined);
  const inputs = given(save, trace, html).some(existsSync) ? await inputFiles(sources, options) : [];
  // A run may take its baseline's place.
  if (save) checkReport(save, [...inputs, ...given(lane)]);
  if (trace) checkReport(trace, [...inputs, ...given(lane, baseline, save)]);
  if (html) checkReport(html, [...inputs, ...given(lane, baseline, save, trace)]);
}

export async function runProfile(sources: readonly string[], options: ProfileOptions): Promise<Profile> {
  const { save, trace, html, ...settings } = checkOptions(optionsSchema, options);
  const lane = readLane(settings.lane);
  const baseline = settings.baseline === undefined ? undefined : readSaved(settings.baseline);
  const plan = await planRecipes(sources, options);
  const bakes = plan.count * (settings.runs ?? 1);
  if (bakes > MAX_BAKES)
    throw new InputError(`${withCommas(bakes)} bakes are too many: a profile holds at most ${withCommas(MAX_BAKES)}`);
  const recipes = [...plan];
  const ids = new Set(recipes.map(({ id }) => id));
  if (baseline && !baseline.assets.some(({ id }) => ids.has(id)))
    throw new InputError(`${settings.baseline}: it has none of these assets; profile the same sources and seeds`);
  await checkOutputs(sources, options);

  const before = calibrate();
  const { samples, failed, read } = await takeSamples(recipes, { ...settings, onProgress: options.onProgress });
  const calibrationMs = (before + calibrate()) / 2;
  const report = reportOf({ recipes, samples, failed, calibrationMs }, lane, baseline);

  if (save && samples.length) writeReport(save, encodeSaved(savedOf(samples, calibrationMs)), read);
  if (trace) writeReport(trace, traceOf(samples), read);
  if (html) writeReport(html, pageOf(report), read);
  return report;
}
