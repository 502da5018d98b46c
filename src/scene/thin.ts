// Takes dressing out of a scene until every frame fits a lane.
import type { SceneCamera } from '../formats/scene.js';
import type { Lane, RuntimeFigure } from '../lane/budgets.js';
import { RUNTIME_FIGURES } from '../lane/budgets.js';
import { costOfFrame, type Sight, type Subject, sightsFrom, type Viewing } from './frames.js';
import type { Stock } from './stock.js';

/** Of the limit. Engines cull by boxes or balls of their own, and a fading level is drawn twice. */
const AIM = 0.95;
/** Those that fall only when the last copy at a level goes. */
const BY_BATCH: readonly RuntimeFigure[] = ['draws', 'transparentDraws', 'materials'];

export interface Thinned {
  readonly kept: readonly Subject[];
  /** The limits that some frame breaks even so. */
  readonly over: readonly RuntimeFigure[];
}

const trianglesOf = ({ subject, level }: Sight): number => subject.asset.cost.levels[level].triangles;

/** What goes first is what the whole route sees least of, for what it costs in the frame that is over. */
export function thin(
  subjects: readonly Subject[],
  mayGo: (subject: Subject) => boolean,
  cameras: readonly SceneCamera[],
  { viewing, stock, lane }: { viewing: Viewing; stock: Stock; lane: Lane },
): Thinned {
  const frames = cameras.map((camera) => sightsFrom(camera, subjects, viewing));
  const seen = new Map<Subject, number>();
  for (const { subject, size } of frames.flat()) seen.set(subject, (seen.get(subject) ?? 0) + size);
  const seenOf = (sights: readonly Sight[]): number =>
    sights.reduce((sum, { subject }) => sum + (seen.get(subject) ?? 0), 0);
  const gone = new Set<Subject>();
  const left = (sights: readonly Sight[]): Sight[] => sights.filter(({ subject }) => !gone.has(subject));
  const excessOf = (sights: readonly Sight[], figure: RuntimeFigure, share: number): number =>
    costOfFrame(left(sights), stock, lane)[figure] - share * (lane.runtime[figure] ?? Infinity);
  for (const sights of frames) {
    const spare = left(sights).filter(({ subject }) => mayGo(subject));
    let excess = excessOf(sights, 'triangles', AIM);
    if (excess > 0) spare.sort((a, b) => seenOf([a]) / trianglesOf(a) - seenOf([b]) / trianglesOf(b));
    for (let at = 0; at < spare.length && excess > 0; excess -= trianglesOf(spare[at++])) gone.add(spare[at].subject);
    const isOver = (): boolean => BY_BATCH.some((figure) => excessOf(sights, figure, 1) > 0);
    if (!isOver()) continue;
    const batches = new Map<string, Sight[]>();
    for (const sight of left(spare)) {
      const key = `${sight.subject.placement.asset} ${sight.level}`;
      if (!batches.get(key)?.push(sight)) batches.set(key, [sight]);
    }
    for (const batch of [...batches.values()].sort((a, b) => seenOf(a) - seenOf(b)))
      if (isOver()) for (const { subject } of batch) gone.add(subject);
  }
  const costs = frames.map((sights) => costOfFrame(left(sights), stock, lane));
  return {
    kept: subjects.filter((subject) => !gone.has(subject)),
    over: RUNTIME_FIGURES.filter((figure) => costs.some((cost) => cost[figure] > (lane.runtime[figure] ?? Infinity))),
  };
}
