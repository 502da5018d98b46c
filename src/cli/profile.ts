import { type Command, InvalidArgumentError } from 'commander';
import { BAD_INPUT } from '../io/errors.js';
import type { Profile } from '../profile/report.js';
import type { ProfileOptions } from '../profile/run.js';
import type { Section } from '../profile/sections.js';
import { addRecipeOptions, number } from './options.js';
import { table } from './table.js';

type Flags = ProfileOptions & { seed?: number[]; json?: boolean };

const sectionText = ({ title, rows, notes }: Section): string =>
  [title, ...(rows.length ? [table(rows, '  ')] : []), ...notes.map((note) => `  ${note}`)].join('\n');

async function describe(profile: Profile): Promise<string> {
  const words = await import('../profile/sections.js');
  const { SIDES } = await import('../profile/verdicts.js');
  const { routeSections } = await import('../profile/route-sections.js');
  const { overall, archetypes, assets, routes, scene, comparison, lane } = profile;
  const sections = [
    ...archetypes.map((archetype) => words.stageSection(archetype.name, archetype)),
    ...(overall && archetypes.length > 1 ? [words.stageSection('All', overall)] : []),
    ...(assets.length ? words.assetSections(profile) : []),
    ...(scene ? [words.sceneSection(scene, lane)] : []),
    ...routes.flatMap((route) => routeSections(route, lane, true)),
    ...(comparison ? [words.comparisonSection(comparison)] : []),
  ];
  const problems = SIDES.map((side) =>
    words.problemsOf(profile, side).map(({ message, advice }) => `${message}\n  ${advice}`.trimEnd()),
  );
  const ending = [...problems, SIDES.map((side) => words.verdictOf(profile, side))].map((lines) => lines.join('\n'));
  return [words.headlineOf(profile), ...sections.map(sectionText), ...ending.filter(Boolean)].join('\n\n');
}

/** Not commas, which could as well mark thousands. */
function counts(text: string): number[] {
  if (!/^\d+(\/\d+){0,3}$/.test(text)) throw new InvalidArgumentError('Write up to four counts, as in 5/30/200/2000.');
  return text.split('/').map(Number);
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `measured ${done} of ${total} bakes` : ''}`);
}

async function run(sources: string[], { seed, json, ...options }: Flags): Promise<void> {
  const { profile } = await import('../profile/profile.js');
  const result = await profile(sources, { ...options, seeds: seed, onProgress: showProgress });
  console.log(json ? JSON.stringify(result) : await describe(result));
  const refused = result.failed.filter(({ code }) => code === BAD_INPUT);
  for (const { id, message } of refused) console.error(`error: ${id}: ${message}`);
  process.exitCode = refused.length ? 2 : Number(!result.passed);
}

export function addProfile(program: Command): void {
  addRecipeOptions(program.command('profile'))
    .description("measure what assets cost to bake and to draw, against a lane's budgets")
    .argument(
      '<source...>',
      "an archetype's name, a mesh, a recipe, your own archetype's file, or saved packages and scenes",
    )
    .option('--lane <file>', 'YAML that overrides figures of the compact lane (default: compact)')
    .option('--instances <counts>', 'how many of each asset a scene draws at each level, as in 5/30/200/2000', counts)
    .option('--runs <count>', 'measured bakes of each asset (default: enough to give each archetype five)', number)
    .option('--warmup <count>', 'bakes of each archetype that are kept apart (default: 1)', number)
    .option('--workers <count>', 'threads (default: 1)', number)
    .option('--timeout <seconds>', 'for each bake (default: 600)', number)
    .option('--save <file>', 'keep the figures for a later --baseline')
    .option('--baseline <file>', 'compare with a saved run; a regression exits 1')
    .option('--trace <file>', 'write a trace for Perfetto')
    .option('--html <file>', 'write one page of charts')
    .option('--json', 'the whole report as JSON')
    .action(run);
}
