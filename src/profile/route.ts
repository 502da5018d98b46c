// What a saved scene costs, frame by frame along its route.
import { dirname, resolve } from 'node:path';
import type { SceneCamera, SceneManifest } from '../formats/scene.js';
import { type Lane, RUNTIME_FIGURES, type RuntimeFigure } from '../lane/budgets.js';
import type { Totals } from '../lane/runtime.js';
import { groupBy, highest, most, sum } from '../lane/statistics.js';
import type { Canvas } from '../proof/canvas.js';
import { inspectScene } from '../scene/folder.js';
import { costOfFrame, type Sight, type Subject, sightsFrom, subjectsOf } from '../scene/frames.js';
import { drawScene } from '../scene/pictures.js';
import { roleOf } from '../scene/site.js';
import { readStock, type Stock } from '../scene/stock.js';
import { thin } from '../scene/thin.js';

/** Those that change from frame to frame. */
export const FRAME_FIGURES = ['triangles', 'draws', 'transparentDraws', 'materials', 'vatInstances'] as const;

export interface RouteProfile {
  /** The scene's. */
  readonly id: string;
  /** The route's cameras in order, and then those of its pictures, which have names. */
  readonly frames: readonly (SceneCamera & Totals)[];
  /** The most that any frame takes of each. */
  readonly peak: Totals;
  /** The place of the frame that comes nearest to a limit, or goes furthest past one. */
  readonly worst: number;
  /** What that frame draws of each asset, the dearest first. */
  readonly blame: readonly {
    readonly asset: string;
    /** At each level. */
    readonly instances: readonly number[];
    readonly triangles: number;
    readonly draws: number;
  }[];
  readonly over: readonly RuntimeFigure[];
  /** Those of them that laying it out for this lane would mend, by thinning. */
  readonly mendable: readonly RuntimeFigure[];
  /** For each that is over, the asset that takes most of it by itself, with the shared maps that it reads. */
  readonly dearest: Partial<Record<RuntimeFigure, { readonly asset: string; readonly value: number }>>;
  /** Assets that have been baked again since it was laid out. */
  readonly changed: readonly string[];
}

export interface ProfiledRoute {
  readonly profile: RouteProfile;
  drawWorst(): Canvas;
}

function blameOf(sights: readonly Sight[], stock: Stock, lane: Lane): RouteProfile['blame'] {
  const blame = Array.from(
    groupBy(sights, ({ subject }) => subject.placement.asset),
    ([asset, own]) => {
      const { triangles, draws } = costOfFrame(own, stock, lane);
      const instances = own[0].subject.asset.cost.levels.map((_, level) =>
        sum(own.map((sight) => Number(sight.level === level))),
      );
      return { asset, instances, triangles, draws };
    },
  );
  return blame.sort((a, b) => b.triangles - a.triangles);
}

export async function profileRoute(folder: string, lane: Lane): Promise<ProfiledRoute> {
  const scene: SceneManifest = { ...inspectScene(folder), lodBias: lane.runtime.lodBias };
  const stock = await readStock(
    dirname(resolve(folder)),
    scene.assets.map(({ id }) => id),
  );
  const subjects = subjectsOf(scene.placements, stock);
  const frames = [...scene.route, ...scene.views].map((camera) => ({
    ...camera,
    ...costOfFrame(sightsFrom(camera, subjects, scene), stock, lane),
  }));
  const peak = Object.fromEntries(
    RUNTIME_FIGURES.map((figure) => [figure, most(frames.map((frame) => frame[figure]))]),
  ) as Totals;
  const limitOf = (figure: RuntimeFigure): number => lane.runtime[figure] ?? Infinity;
  const worst = highest(frames, (frame) => most(FRAME_FIGURES.map((figure) => frame[figure] / limitOf(figure) || 0)));
  const over = RUNTIME_FIGURES.filter((figure) => peak[figure] > limitOf(figure));
  const dearestOf = (figure: RuntimeFigure) => {
    const sights = sightsFrom(
      highest(frames, (frame) => frame[figure]),
      subjects,
      scene,
    );
    const shares = Array.from(stock, ([asset, own]) => {
      const seen = sights.filter(({ subject }) => subject.asset === own);
      return { asset, value: costOfFrame(seen, new Map([[asset, own]]), lane)[figure] };
    });
    return highest(shares, ({ value }) => value);
  };
  const isDressing = ({ asset }: Subject): boolean => roleOf(asset) === 'dressing';
  const stubborn = over.length ? thin(subjects, isDressing, frames, { viewing: scene, stock, lane }).over : [];
  return {
    profile: {
      id: scene.id,
      frames,
      peak,
      worst: frames.indexOf(worst),
      blame: blameOf(sightsFrom(worst, subjects, scene), stock, lane),
      over,
      dearest: Object.fromEntries(over.map((figure) => [figure, dearestOf(figure)])),
      mendable: over.filter((figure) => !stubborn.includes(figure)),
      changed: scene.assets.flatMap(({ id, sha256 }) => (stock.get(id)?.sha256 === sha256 ? [] : id)),
    },
    drawWorst: () => drawScene(scene, stock, [worst])[0],
  };
}
