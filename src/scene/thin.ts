// Takes dressing out of a scene until every frame fits a lane.
import type { SceneCamera, ScenePlacement } from '../formats/scene.js';
import type { Lane, RuntimeFigure } from '../lane/budgets.js';
import { RUNTIME_FIGURES } from '../lane/budgets.js';
import { costOfFrame, type Sight, type Subject, sightsFrom, type Viewing } from './frames.js';
import type { Ground } from './ground.js';
import { isGroundBetween } from './sight-lines.js';
import type { Stock } from './stock.js';

/** Of the limit. Engines cull by boxes or balls of their own, and a fading level is drawn twice. */
const AIM = 0.95;
/** Of its size: what a thing counts for where the ground hides it. */
const BEHIND_A_BANK = 0.03;
/** Times its size: what a prized thing counts for. */
const PRIZED = 8;
/** Those that fall only when the last copy at a level goes. */
const BY_BATCH: readonly RuntimeFigure[] = ['draws', 'transparentDraws', 'materials'];

interface Thinning {
  readonly viewing: Viewing;
  readonly stock: Stock;
  readonly lane: Lane;
  readonly ground?: Ground;
  /** What dresses a landmark, where a diver stops to look. */
  readonly prized?: ReadonlySet<ScenePlacement>;
}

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
  { viewing, stock, lane, ground, prized }: Thinning,
): Thinned {
  const frames = cameras.map((camera) => sightsFrom(camera, subjects, viewing));
  const seen = new Map<Subject, number>();
  for (const [at, { position }] of cameras.entries()) {
    for (const { subject, size } of frames[at].filter((sight) => mayGo(sight.subject))) {
      const share = ground && isGroundBetween(ground, position, subject.centre) ? BEHIND_A_BANK : 1;
      seen.set(subject, (seen.get(subject) ?? 0) + share * size * (prized?.has(subject.placement) ? PRIZED : 1));
    }
  }
  const seenOf = (sights: readonly Sight[]): number =>
    sights.reduce((sum, { subject }) => sum + (seen.get(subject) ?? 0), 0);
  const gone = new Set<Subject>();
  const left = (sights: readonly Sight[]): Sight[] => sights.filter(({ subject }) => !gone.has(subject));
  const limitOf = (figure: RuntimeFigure): number => lane.runtime[figure] ?? Infinity;
  const brokenBy = (sights: readonly Sight[]): RuntimeFigure[] => {
    const cost = costOfFrame(left(sights), stock, lane);
    return RUNTIME_FIGURES.filter((figure) => cost[figure] > limitOf(figure));
  };
  for (const sights of frames) {
    const spare = left(sights).filter(({ subject }) => mayGo(subject));
    let excess = costOfFrame(left(sights), stock, lane).triangles - AIM * limitOf('triangles');
    if (excess > 0) spare.sort((a, b) => seenOf([a]) / trianglesOf(a) - seenOf([b]) / trianglesOf(b));
    for (let at = 0; at < spare.length && excess > 0; excess -= trianglesOf(spare[at++])) gone.add(spare[at].subject);
    const isOver = (): boolean => brokenBy(sights).some((figure) => BY_BATCH.includes(figure));
    if (!isOver()) continue;
    const batches = new Map<string, Sight[]>();
    for (const sight of left(spare)) {
      const key = `${sight.subject.placement.asset} ${sight.level}`;
      if (!batches.get(key)?.push(sight)) batches.set(key, [sight]);
    }
    for (const batch of [...batches.values()].sort((a, b) => seenOf(a) - seenOf(b)))
      if (isOver()) for (const { subject } of batch) gone.add(subject);
  }
  const broken = frames.flatMap(brokenBy);
  return {
    kept: subjects.filter((subject) => !gone.has(subject)),
    over: RUNTIME_FIGURES.filter((figure) => broken.includes(figure)),
  };
}
