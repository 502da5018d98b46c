// What is over its budget, and what to change.
import type { Stage } from '../ecs/ring.js';
import { type Lane, RUNTIME_FIGURES, type RuntimeFigure } from '../lane/budgets.js';
import { MEGABYTE } from '../lane/lane.js';
import { type AssetProfile, placed, type Totals, totalsOf } from '../lane/runtime.js';
import { groupBy, highest } from '../lane/statistics.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import { shown } from './format.js';
import type { RouteProfile } from './route.js';
import type { StageProfile } from './stages.js';

export interface Overrun {
  /** An archetype for a stage's figure; an asset's id, or `scene`, for a runtime one. */
  readonly subject: string;
  readonly stage: Stage | null;
  readonly figure: 'ms' | 'arenaMB' | 'heapBytesPerVertex' | RuntimeFigure;
  readonly value: number;
  readonly limit: number;
  readonly message: string;
  readonly advice: string;
}

const FEWER_TRIANGLES = 'Lower --quality, or emit fewer triangles.';
const STAGE_ADVICE: Readonly<Partial<Record<Stage, string>>> = {
  emit: "This is the archetype's own plan and emit, or the reading of the mesh: look for booleans in a loop, a fine implicit cell, or work for each vertex that could be done once.",
  bevel: 'Emit fewer sharp edges, declare hidden faces with buried(), or lower --quality.',
  unwrap: 'Give repeated parts as copies, which are unwrapped once, or lower --quality.',
  pack: 'There are many islands or triangles: give repeated parts as copies, or lower --quality.',
  decimate:
    "This runs the archetype's emit twice more: take counts from kit.count, and leave minor parts out at low kit.detail. A mesh may bring its own levels, named _LOD1 and so on.",
  mask: "Lower --quality, or shorten the plan's occlusionReach.",
  paint: 'Use a smaller --atlas or --textures shared, or give the surface fewer layers and a simpler painter.',
  fit: "Name the colliders in the plan's collision.shapes, or leave small parts out with collision.ignore. A mesh may bring its own, named COL_ or UCX_.",
  refine: 'Give it a --class with a larger budget, so that its levels look right at the first try.',
  assemble: 'Lower --quality, or give the clips fewer frames.',
  validate: "Use a smaller --atlas or a lower --quality, and look at the archetype's own gates.",
  write: 'Most of it is encoding maps: use a smaller --atlas or --textures shared.',
  proof: 'Use --no-proof where no one looks at the pictures.',
};
const HEAP_ADVICE =
  'Something makes objects or arrays as it goes. In a callback for each vertex or texel, write to the record that it is given.';

const SMALLER_MAPS =
  'Use --textures shared, fewer seeds or a smaller --atlas: half the side is a quarter of the memory.';
const RUNTIME_ADVICE: Readonly<Record<RuntimeFigure, string>> = {
  triangles: 'Lower --quality, or draw more of the instances at lower levels.',
  meshTriangles: "Lower --quality, or the class's budget with --standard.",
  draws:
    'Use fewer seeds, surfaces, moving parts or skinned copies, or less glass, or draw more of the instances as HLODs.',
  transparentDraws: 'Use less glass, or draw more of the instances as HLODs.',
  materials: 'Use --textures shared, whose assets have their materials in common, or fewer seeds.',
  geometryMB: 'Use fewer seeds, each drawn more often, or lower --quality.',
  textureMB: SMALLER_MAPS,
  gpuMB: SMALLER_MAPS,
  vatMB: 'Use fewer seeds, fewer or shorter clips, or a lower --quality.',
  vatInstances: 'Place fewer of the swarm, or draw the far ones as HLODs.',
  colliders: "Place fewer instances, or name fewer shapes in the plan's collision.",
  downloadMB: 'Ship what export --target web writes, or use --textures shared, fewer seeds or a smaller --atlas.',
};

const FEWER_KINDS = 'List fewer kinds or fewer seeds of each';
const SMALLER_SCENE_MAPS =
  'Most is usually shared maps, which go by the kinds of surface and not by seeds or quality: use fewer archetypes, or fewer paints and hues. A smaller atlas in its defaults shrinks the rest.';
/** For what thinning cannot mend, in the words of a scene's file. */
const SCENE_ADVICE: Readonly<Record<RuntimeFigure, string>> = {
  triangles: 'Lower --quality or its visibility, or the density of what collides or swims.',
  meshTriangles: "Lower --quality, or that entry's own.",
  draws: `${FEWER_KINDS}, lower its visibility, or place fewer skinned things.`,
  transparentDraws: 'Place fewer things with glass, or lower its visibility.',
  materials: `${FEWER_KINDS}, or lower its visibility.`,
  geometryMB: `${FEWER_KINDS}, or lower --quality or its size.`,
  textureMB: SMALLER_SCENE_MAPS,
  gpuMB: SMALLER_SCENE_MAPS,
  vatMB: 'List fewer kinds or seeds of what swims in schools.',
  vatInstances: 'Lower the density or the school of what swims.',
  colliders: 'Lower the density of what collides, or its size.',
  downloadMB: `Ship what export --target web writes. Or: ${SMALLER_SCENE_MAPS}`,
};

export function stageOverruns(subject: string, figures: StageProfile): Overrun[] {
  const { stage, budgetOn, worstAsset } = figures;
  const checks = [
    ['ms', figures[budgetOn], figures.budgetMs, budgetOn === 'cpuMs' ? 'ms of CPU time' : 'ms'],
    ['arenaMB', figures.arenaPeakBytes / MEGABYTE, figures.arenaBudgetBytes / MEGABYTE, 'MB of the arena'],
    ['heapBytesPerVertex', figures.heapBytesPerVertex, figures.heapBudgetPerVertex, 'heap bytes per vertex'],
  ] as const;
  return checks
    .filter(([, value, limit]) => value > limit)
    .map(([figure, value, limit, unit]) => {
      const worst = figure === 'ms' ? ` The slowest is ${worstAsset}.` : '';
      const remedy = figure === 'heapBytesPerVertex' ? HEAP_ADVICE : (STAGE_ADVICE[stage] ?? FEWER_TRIANGLES);
      const message = `${subject}: ${stage} takes ${shown(value)} ${unit}, and its budget is ${shown(limit)}.${worst}`;
      return {
        subject,
        stage,
        figure,
        value,
        limit,
        message,
        advice: `${remedy} Or set stages.${stage}.${figure} in a lane.`,
      };
    });
}

function heaviestLevel(asset: AssetProfile): string {
  const drawn = placed(asset).instances.map((count, level) => ({ level, all: count * asset.levels[level].triangles }));
  return ` at ${LEVEL_NAMES[highest(drawn, ({ all }) => all).level]}`;
}

export const routeOverruns = ({ id, peak, over, mendable, dearest }: RouteProfile, { runtime }: Lane): Overrun[] =>
  over.map((figure) => {
    const [value, limit] = [peak[figure], runtime[figure] ?? Infinity];
    const part = dearest[figure];
    const largest = part ? ` The largest part is ${part.asset}, with ${shown(part.value)}.` : '';
    const message = `SCN_${id}: ${figure} reaches ${shown(value)}, and the lane allows ${shown(limit)}.${largest}`;
    const advice = mendable.includes(figure)
      ? 'Lay it out again with this --lane, which thins its dressing to fit.'
      : `No thinning can mend it. ${SCENE_ADVICE[figure]}`;
    return { subject: `SCN_${id}`, stage: null, figure, value, limit, message, advice };
  });

/** The assets with instances are judged together, as `scene`. Each other is judged alone, and an archetype's worst is named. */
export function runtimeOverruns(assets: readonly AssetProfile[], scene: Totals | null, { runtime }: Lane): Overrun[] {
  const each = assets.map((asset) => ({ asset, totals: totalsOf([placed(asset)], runtime.instancing) }));
  const inScene = each.filter(({ asset }) => asset.instances);
  const alone = groupBy(
    each.filter(({ asset }) => !asset.instances),
    ({ asset }) => asset.archetype,
  );
  return RUNTIME_FIGURES.flatMap((figure) => {
    const limit = runtime[figure] ?? Infinity;
    const overrun = (subject: string, value: number, more: string): Overrun => {
      const message = `${subject}: ${figure} is ${shown(value)}, and the lane allows ${shown(limit)}.${more}`;
      return { subject, stage: null, figure, value, limit, message, advice: RUNTIME_ADVICE[figure] };
    };
    const found = [...alone.values()].flatMap((family) => {
      const over = family.filter(({ totals }) => totals[figure] > limit);
      if (!over.length) return [];
      const { asset, totals } = highest(over, ({ totals }) => totals[figure]);
      return overrun(
        asset.id,
        totals[figure],
        over.length > 1 ? ` ${over.length} assets of ${asset.archetype} are over.` : '',
      );
    });
    if (!scene || scene[figure] <= limit) return found;
    const { asset, totals } = highest(inScene, ({ totals }) => totals[figure]);
    const where = figure === 'triangles' ? `, most of them${heaviestLevel(asset)}` : '';
    return [
      ...found,
      overrun('scene', scene[figure], ` The largest part is ${asset.id}, with ${shown(totals[figure])}${where}.`),
    ];
  });
}
