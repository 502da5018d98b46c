// Two runs, asset by asset. A change counts only where it is beyond their noise.
import { STAGES, type Stage } from '../ecs/ring.js';
import { errorOfMedian, groupBy, median, sum } from '../lane/statistics.js';
import type { Saved } from './saved.js';

/** Standard errors that a difference must pass. */
const CONFIDENCE = 3;
/** What two runs of the same code differ by, though each is steady: the compiler's choices, and the caches. */
const DRIFT = { share: 0.3, ms: 10 };
const FEWEST_BAKES = 3;
/** For a figure with no noise. */
const TOLERANCE = 0.02;

export interface Change {
  readonly archetype: string;
  /** Null for a figure of the whole asset. */
  readonly stage: Stage | null;
  /** `cpuMs` of a stage, or an asset's `triangles`, `draws`, `materials`, `geometryMB`, `textureMB`, `downloadMB`, `colliders` or `arenaMB`. */
  readonly figure: string;
  readonly before: number;
  readonly after: number;
  /** The largest difference that would not count. */
  readonly noise: number;
  readonly verdict: 'regression' | 'improvement' | 'same' | 'too few bakes';
}

export interface Comparison {
  /** The baseline's. */
  readonly engineVersion: string;
  /** Ids that the baseline lacks, which are left out. */
  readonly newAssets: readonly string[];
  readonly changes: readonly Change[];
}

type Pair<T> = readonly [before: T, after: T];
type Judged = Pick<Change, 'before' | 'after' | 'noise' | 'verdict'>;

function judge(before: number, after: number, noise: number): Judged {
  const verdict = Math.abs(after - before) <= noise ? 'same' : after > before ? 'regression' : 'improvement';
  return { before, after, noise, verdict };
}

/** `slowdown` is this machine's calibration over the baseline's. It can excuse a change, but never makes one. */
function compareTimes(assets: readonly Pair<readonly number[]>[], slowdown: number): Judged {
  // Each time is taken from its own asset's middle, so that the differences between seeds are not noise.
  const middles = assets.map(([before, after]) => (median(before) + median(after)) / 2);
  const sides = [0, 1].map((side) => assets.flatMap((pair, at) => pair[side].map((ms) => ms - middles[at])));
  const [before, after] = sides.map((side) => Math.max(0, median(middles) + median(side)));
  const scatter = CONFIDENCE * Math.sqrt(sum(sides.map(errorOfMedian).map((error) => error * error)));
  const machine = Math.max(0, Math.sign(after - before) * (slowdown - 1) * before);
  const judged = judge(before, after, scatter + machine + DRIFT.share * Math.min(before, after) + DRIFT.ms);
  return sides.some(({ length }) => length < FEWEST_BAKES) ? { ...judged, verdict: 'too few bakes' } : judged;
}

type SavedAsset = Saved['assets'][number];

/** A baseline that has no `assemble` counted that work in `validate`. */
function timesAsIn(baseline: SavedAsset, { cpuMs }: SavedAsset, stage: Stage): number[] {
  const includesAssemble = stage === 'validate' && !baseline.cpuMs.assemble && cpuMs.assemble;
  return includesAssemble ? cpuMs.validate.map((ms, bake) => ms + cpuMs.assemble[bake]) : cpuMs[stage];
}

export function compare(baseline: Saved, current: Saved): Comparison {
  const earlier = new Map(baseline.assets.map((asset) => [asset.id, asset]));
  const pairs = current.assets.flatMap((after) => {
    const before = earlier.get(after.id);
    return before ? [[before, after] as const] : [];
  });
  const slowdown = current.calibrationMs / baseline.calibrationMs;
  const changes = [...groupBy(pairs, ([, after]) => after.archetype)].flatMap(([archetype, own]): Change[] => {
    const times = STAGES.filter((stage) => own.flat().every(({ cpuMs }) => cpuMs[stage])).map((stage) => {
      const bakes = own.map(([before, after]) => [before.cpuMs[stage], timesAsIn(before, after, stage)] as const);
      return { archetype, stage, figure: 'cpuMs', ...compareTimes(bakes, slowdown) };
    });
    const figures = Object.keys(own[0][1].exact).filter((figure) => own.flat().every(({ exact }) => figure in exact));
    const exact = figures.map((figure) => {
      const [before, after] = [0, 1].map((side) => sum(own.map((pair) => pair[side].exact[figure])) / own.length);
      return { archetype, stage: null, figure, ...judge(before, after, TOLERANCE * before) };
    });
    return [...times, ...exact];
  });
  const newAssets = current.assets.map(({ id }) => id).filter((id) => !earlier.has(id));
  return { engineVersion: baseline.engineVersion, newAssets, changes };
}
