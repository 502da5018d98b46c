// Checks all that it was given, measures, and writes the files asked for.
import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { withCommas } from '../batch/limits.js';
import { planRecipes } from '../batch/plan.js';
import { checkOptions, expected, runSchema } from '../batch/settings.js';
import { InputError, messageOf } from '../standard/errors.js';
import { calibrate } from './calibrate.js';
import { COMPACT } from './compact.js';
import { pageOf } from './html.js';
import { readLane } from './lane.js';
import type { ProfileOptions } from './profile.js';
import { type Profile, reportOf } from './report.js';
import { takeSamples } from './sample.js';
import { encodeSaved, readSaved, savedOf } from './saved.js';
import { traceOf } from './trace.js';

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

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new InputError(`${file}: it cannot be written: ${messageOf(error)}`);
  }
}

/** Before the bakes, so that a mistyped path costs neither the run nor an input. */
function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const taken = new Set(inputs.filter((file) => file !== undefined).map((file) => resolve(file)));
  for (const file of outputs.filter((file) => file !== undefined)) {
    writing(file, () => {
      if (taken.has(resolve(file))) throw new Error('this command names it for something else too');
      mkdirSync(dirname(file), { recursive: true });
      if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
      accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
    });
    taken.add(resolve(file));
  }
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
  // A run may take its baseline's place.
  const inputs = [...sources, settings.lane, options.standard, options.palette];
  checkOutputs([trace, html], [...inputs, settings.baseline, save]);
  checkOutputs([save], inputs);

  const before = calibrate();
  const { samples, failed } = await takeSamples(recipes, { ...settings, onProgress: options.onProgress });
  const calibrationMs = (before + calibrate()) / 2;
  const report = reportOf({ recipes, samples, failed, calibrationMs }, lane, baseline);

  if (save && samples.length) writing(save, () => writeFileSync(save, encodeSaved(savedOf(samples, calibrationMs))));
  if (trace) writing(trace, () => writeFileSync(trace, traceOf(samples)));
  if (html) writing(html, () => writeFileSync(html, pageOf(report)));
  return report;
}
