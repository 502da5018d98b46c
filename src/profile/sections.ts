// A profile as tables and sentences, which the terminal and the page both show.
import { BAD_INPUT } from '../io/errors.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import { type Lane, RUNTIME_FIGURES } from './budgets.js';
import type { Change, Comparison } from './compare.js';
import { counted, percent, shown } from './format.js';
import { MEGABYTE } from './lane.js';
import type { Profile } from './report.js';
import type { AssetProfile, Fit } from './runtime.js';
import type { BakeProfile, Times } from './stages.js';
import { groupBy, sum } from './statistics.js';

/** Of each archetype. The JSON has them all. */
const ASSETS_SHOWN = 5;

export interface Section {
  readonly title: string;
  /** The first holds the headings. */
  readonly rows: readonly (readonly string[])[];
  readonly notes: readonly string[];
}

const megabytes = (bytes: number): string => shown(bytes / MEGABYTE);
const against = (value: number, limit: number | undefined, over = value > (limit ?? Infinity)): string =>
  `${shown(value)} / ${shown(limit)}${over ? ' OVER' : ''}`;
const timeCells = ({ medianMs, p95Ms, worstMs, warmUpMs }: Times): string[] =>
  [medianMs, p95Ms, worstMs, warmUpMs].map(shown);

export function stageSection(name: string, { assets, bakes, bake, stages, slowestStage }: BakeProfile): Section {
  const headings = ['median ms', 'p95', 'worst', 'warm-up', 'share', 'CPU ms / budget', 'arena MB / budget'];
  const rows = stages.map((stage) => [
    stage.stage,
    ...timeCells(stage),
    percent(stage.share),
    stage.budgetOn === 'cpuMs'
      ? against(stage.cpuMs, stage.budgetMs)
      : `median ${against(stage.medianMs, stage.budgetMs)}`,
    against(stage.arenaPeakBytes / MEGABYTE, stage.arenaBudgetBytes / MEGABYTE),
    against(
      Math.round(stage.heapBytesPerVertex),
      Math.round(stage.heapBudgetPerVertex),
      stage.heapBytesPerVertex > stage.heapBudgetPerVertex,
    ),
  ]);
  const covered = percent(sum(stages.map(({ share }) => share)));
  return {
    title: `${name}: ${counted(assets, 'asset')}, ${counted(bakes, 'warm bake')}`,
    rows: [
      ['stage', ...headings, 'heap B per vertex / budget'],
      ...rows,
      ['whole bake', ...timeCells(bake), covered, shown(bake.cpuMs), '', ''],
    ],
    notes: [`The slowest stage is ${slowestStage}. The worst asset is ${bake.worstAsset}.`],
  };
}

const fitCell = ({ count, limitedBy }: Fit): string => (count === null ? 'any' : `${shown(count)} (${limitedBy})`);
const ownBytes = ({ geometryBytes, textureBytes, vatBytes }: AssetProfile): number =>
  geometryBytes + textureBytes + vatBytes;

export function assetSections({ assets, memory, lane }: Profile): Section[] {
  const some = [...groupBy(assets, ({ archetype }) => archetype).values()].flatMap((own) =>
    own.length > ASSETS_SHOWN ? own.toSorted((a, b) => ownBytes(b) - ownBytes(a)).slice(0, ASSETS_SHOWN) : own,
  );
  const costs = some.map(({ id, levels, geometryBytes, textureBytes, vatBytes, sharedMaps, colliders }) => [
    id,
    levels.map(({ triangles }) => shown(triangles)).join(' / '),
    levels.map(({ draws }) => shown(draws)).join(' / '),
    ...[geometryBytes, textureBytes + vatBytes, sum(Object.values(sharedMaps))].map(megabytes),
    shown(colliders),
  ]);
  const [geometry, own, shared] = [memory.geometryBytes, memory.textureBytes, memory.sharedTextureBytes].map(megabytes);
  const sample = `These are the ${ASSETS_SHOWN} largest of each archetype; --json has all ${shown(assets.length)}.`;
  return [
    {
      title: 'Runtime cost',
      rows: [
        ['asset', 'triangles by level', 'draws', 'geometry MB', 'own maps MB', 'shared maps MB', 'colliders'],
        ...costs,
      ],
      notes: [
        ...(some.length < assets.length ? [sample] : []),
        `Together: ${geometry} MB of geometry, ${own} MB of their own maps, and ${shared} MB of shared maps, counted once.`,
      ],
    },
    {
      title: `How many fit the ${lane.name} lane, and what stops more`,
      rows: [
        ['asset', ...LEVEL_NAMES.map((level) => `drawn at ${level}`), 'variants in memory'],
        ...some.map(({ id, fits, variants }) => [id, ...fits.map(fitCell), fitCell(variants)]),
      ],
      notes: [],
    },
  ];
}

export function sceneSection(scene: NonNullable<Profile['scene']>, { runtime }: Lane): Section {
  const rows = RUNTIME_FIGURES.map((figure) => {
    const limit = runtime[figure];
    return [figure, against(scene[figure], limit), limit ? percent(scene[figure] / limit) : ''];
  });
  const without = `Draws assume GPU instancing of all but skins. Without it there are ${shown(scene.drawsWithoutInstancing)}.`;
  return {
    title: 'The scene: every asset that has instances',
    rows: [['figure', 'total / lane', 'used'], ...rows],
    notes: runtime.instancing ? [without] : [],
  };
}

export const isMoved = ({ verdict }: Change): boolean => verdict === 'regression' || verdict === 'improvement';

export function comparisonSection({ engineVersion, changes, newAssets }: Comparison): Section {
  const rows = changes.filter(isMoved).map(({ archetype, stage, figure, before, after, noise, verdict }) => {
    return [archetype, stage ? `${stage} CPU ms` : figure, shown(before), shown(after), shown(noise), verdict];
  });
  const count = (wanted: Change['verdict']): number => changes.filter(({ verdict }) => verdict === wanted).length;
  const notes = [
    `${counted(count('same'), 'figure')} stayed within the noise.`,
    count('too few bakes') && `${counted(count('too few bakes'), 'time')} had too few bakes to judge: raise --runs.`,
    newAssets.length && `The baseline lacks ${counted(newAssets.length, 'asset')}, such as ${newAssets[0]}.`,
  ];
  return {
    title: `Against the baseline, from meshkiln ${engineVersion}`,
    rows: rows.length ? [['archetype', 'figure', 'before', 'after', 'noise', 'verdict'], ...rows] : [],
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

export const headlineOf = ({ lane, calibration }: Profile): string =>
  `Lane ${lane.name}. Calibration took ${shown(calibration.ms)} ms, so time budgets are scaled by ${shown(calibration.scale)}.`;

/** Each thing that is wrong, with what to do about it. */
export const problemsOf = ({ failed, overruns }: Profile): { message: string; advice: string }[] => [
  ...failed.map(({ id, code, message }) => ({
    message: `${id} failed: ${message}`,
    advice: code === BAD_INPUT ? '' : 'Bake it to get a dump for replay.',
  })),
  ...overruns,
];

export function verdictOf({ passed, lane, failed, overruns, comparison }: Profile): string {
  if (passed) return `All is within the ${lane.name} lane.`;
  const regressions = comparison?.changes.filter(({ verdict }) => verdict === 'regression') ?? [];
  const tally = Object.entries({ 'failed asset': failed, overrun: overruns, regression: regressions });
  return `${tally.flatMap(([noun, { length }]) => (length ? counted(length, noun) : [])).join(', ')}.`;
}
