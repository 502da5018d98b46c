// A profile as tables and sentences, which the terminal and the page both show.
import { BAD_INPUT } from '../io/errors.js';
import { type Lane, RUNTIME_FIGURES } from '../lane/budgets.js';
import { MEGABYTE } from '../lane/lane.js';
import type { AssetProfile, Fit } from '../lane/runtime.js';
import { groupBy, sum } from '../lane/statistics.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import type { Change, Comparison } from './compare.js';
import { counted, percent, shown } from './format.js';
import type { Profile } from './report.js';
import { UNREADABLE } from './sample.js';
import type { BakeProfile, Times } from './stages.js';
import { findingsOn, type Side } from './verdicts.js';

/** Of each archetype, in a terminal. */
const ASSETS_SHOWN = 5;

export interface Section {
  readonly title: string;
  /** The first holds the headings. */
  readonly rows: readonly (readonly string[])[];
  readonly notes: readonly string[];
}

const megabytes = (bytes: number): string => shown(bytes / MEGABYTE);
export const against = (value: number, limit: number | undefined, over = value > (limit ?? Infinity)): string =>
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

export const overCell = (over: readonly string[]): string => (over.length ? `${over.join(', ')} OVER` : 'fits');

/** Of each archetype, `most` assets: those that are over, and then the largest. */
export function assetSections({ assets, memory, download, lane }: Profile, most = ASSETS_SHOWN): Section[] {
  const worstFirst = (a: AssetProfile, b: AssetProfile): number =>
    b.over.length - a.over.length || ownBytes(b) - ownBytes(a);
  const some = [...groupBy(assets, ({ archetype }) => archetype).values()].flatMap((own) =>
    own.length > most ? own.toSorted(worstFirst).slice(0, most) : own,
  );
  const costs = some.map(({ id, over, levels, textureBytes, vatBytes, sharedMaps, ...asset }) => [
    id,
    overCell(over),
    levels.map(({ triangles }) => shown(triangles)).join(' / '),
    levels.map(({ draws }) => shown(draws)).join(' / '),
    shown(asset.materials),
    ...[asset.geometryBytes, textureBytes + vatBytes, sum(Object.values(sharedMaps)), asset.downloadBytes].map(
      megabytes,
    ),
    shown(asset.colliders),
  ]);
  const [geometry, own, shared] = [memory.geometryBytes, memory.textureBytes, memory.sharedTextureBytes].map(megabytes);
  const sizes = ['geometry MB', 'own maps MB', 'shared maps MB', 'download MB'];
  const sample = `These are the ${most} worst of each archetype; --html and --json have all ${shown(assets.length)}.`;
  return [
    {
      title: 'What each asset costs',
      rows: [
        ['asset', 'by itself', 'triangles by level', 'draws by level', 'materials', ...sizes, 'colliders'],
        ...costs,
      ],
      notes: [
        ...(some.length < assets.length ? [sample] : []),
        `GPU memory: ${geometry} MB of geometry, ${own} MB of their own maps, and ${shared} MB of shared maps, counted once.`,
        'Maps are counted as an engine compresses them. Straight from a PNG or a WebP they take four times as much.',
        `Download: ${megabytes(download.ownBytes)} MB of packages, and ${megabytes(download.sharedBytes)} MB of shared maps.`,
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
  const without = `Draws are with AssetInstances for all but skins. With an Asset for each copy there are ${shown(scene.drawsWithoutInstancing)}.`;
  const again = `${shown(scene.refractionDraws)} of the ${counted(scene.draws, 'draw')} are three.js drawing what is opaque again, for glass to refract.`;
  return {
    title: 'The scene: every asset that has instances',
    rows: [['figure', 'total / lane', 'used'], ...rows],
    notes: [...(runtime.instancing ? [without] : []), ...(scene.refractionDraws ? [again] : [])],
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

export function headlineOf({ lane, calibration: { ms, scale }, overall }: Profile): string {
  const scaled = ` Calibration took ${shown(ms)} ms, so time budgets are scaled by ${shown(scale)}.`;
  return `Lane ${lane.name}.${overall ? scaled : ''}`;
}

export const SIDE_TITLES: Readonly<Record<Side, string>> = { runtime: 'Runtime cost', bake: 'Bake time' };

/** Each thing that is wrong on one side, with what to do about it. */
export function problemsOf(profile: Profile, side: Side): { message: string; advice: string }[] {
  const { failed, overruns } = findingsOn(side, profile);
  return [
    ...failed.map(({ id, code, message }) => ({
      message: `${id} ${code === UNREADABLE ? 'cannot be read' : 'failed'}: ${message}`,
      advice: code === BAD_INPUT || code === UNREADABLE ? '' : 'Bake it to get a dump for replay.',
    })),
    ...overruns,
  ];
}

export function verdictOf({ verdicts, lane, assets }: Profile, side: Side): string {
  const verdict = verdicts[side];
  if (!verdict) return `${SIDE_TITLES[side]}: not measured.`;
  const areApart = side === 'runtime' && assets.length > 1 && assets.every(({ instances }) => !instances);
  const scope = areApart ? ' Each asset is judged alone; give --instances to judge them together.' : '';
  if (verdict.passed) return `${SIDE_TITLES[side]}: within the ${lane.name} lane.${scope}`;
  const tally = Object.entries({
    'failed asset': verdict.failed,
    overrun: verdict.overruns,
    regression: verdict.regressions,
  });
  return `${SIDE_TITLES[side]}: ${tally.flatMap(([noun, count]) => (count ? counted(count, noun) : [])).join(', ')}.`;
}
