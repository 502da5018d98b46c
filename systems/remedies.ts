// For each kind of refusal, the safer settings that are tried, in order. docs/reference/gates.md has the same table.
import type { Stage } from '../src/ecs/ring.js';
import { LEVEL_NAMES } from '../src/model/kinds.js';
import { QUALITY_GATES } from '../src/standard/gates/judge.js';
import type { Bake } from './state/bake.js';
import { emitsTheSame } from './state/lod0.js';
import { isUsersDesign } from './state/recipe.js';
import { qualityOfLod0, type Settings } from './state/safer.js';

export interface Refusal {
  readonly code: string;
  /** As a gate's result has it. */
  readonly subject: string;
  readonly message: string;
}

export type Step = readonly [setting: keyof Settings, value: number];

export const STAGE_OF: Readonly<Record<keyof Settings, Stage>> = {
  recut: 'emit',
  detail: 'emit',
  stretch: 'unwrap',
  page: 'pack',
  relief: 'paint',
  contrast: 'paint',
  brightness: 'paint',
  search: 'refine',
  budgets: 'decimate',
};

const steps = (setting: keyof Settings, ...values: number[]): Step[] => values.map((value) => [setting, value]);

/** Most flaws of shape are an accident of where the triangles fell. */
const RECUT = steps('recut', 0.12, 0.3);
const LAYOUT = steps('stretch', 0.8, 0.5);
const LOWER_LEVELS = [...steps('search', 1), ...steps('budgets', 0.9), ...RECUT];

/** For LOD0, and for what is judged of the whole asset. */
const REMEDIES: readonly (readonly [codes: RegExp, steps: readonly Step[]])[] = [
  [/^(triangle-budget|razor-edges|vat-size)$/, steps('detail', 0.7, 0.35, 0)],
  [/^(see-through|open-edges|non-manifold-edges|floating-pieces|flat-panel|z-fighting)$/, RECUT],
  [/^(non-unit|normals-facing-in|mask-.*|sway-at-root|frame-.*|collider-(covers-mesh|stays-on-mesh))$/, RECUT],
  [/^(uv-(collapsed|overlap|stretched-.*|gap|border|page-used)|tangents-wrong)$/, [...LAYOUT, ...RECUT]],
  [/^(uv-tiny-islands|uv-even-density|bleed)$/, [...LAYOUT, ...steps('page', 2)]],
  [/^normal-too-flat$/, steps('relief', 1.2, 1.6)],
  [/^normal-too-steep$/, steps('relief', 0.85, 0.6)],
  [/^colour-flat$/, steps('contrast', 1.08, 1.25)],
  [/^colour-too-dark$/, steps('brightness', 1.15, 1.5)],
  [/^(colour-too-bright|colour-clipping)$/, steps('brightness', 0.9)],
];

/** What no way of making a level changes. */
const OF_DESIGN = /^(names|material-slots|two-sided-solids|bone-count|loop-ends|bind-pose|skin-weights)$/;

export const isOfLowerLevel = ({ subject }: Refusal): boolean =>
  LEVEL_NAMES.slice(1).some((name) => subject.startsWith(name));

function allStepsFor(refusal: Refusal, { archetype }: Bake): readonly Step[] {
  const { code } = refusal;
  if (archetype?.gates?.some((gate) => gate.code === code)) return RECUT;
  // Corrupt data is a bug, which another attempt would hide.
  if (!QUALITY_GATES.some((gate) => gate.code === code) || OF_DESIGN.test(code)) return [];
  if (isOfLowerLevel(refusal)) return LOWER_LEVELS;
  return REMEDIES.find(([codes]) => codes.test(code))?.[1] ?? [];
}

function isOfUse([setting, value]: Step, bake: Bake): boolean {
  const { recipe, archetype, settings } = bake;
  if (STAGE_OF[setting] === 'emit') {
    const next = { ...settings, [setting]: value };
    // An import's colliders are fitted to its LOD0, and a tile of ground must meet its neighbours vertex for vertex.
    if (!archetype || archetype.ground) return false;
    return qualityOfLod0(recipe.quality, next) !== qualityOfLod0(recipe.quality, settings) && !emitsTheSame(bake, next);
  }
  // A look that a user chose is theirs to change. Their colours leave the relief ours.
  if (setting === 'relief') return !isUsersDesign({ ...recipe, palette: {}, grade: undefined }, recipe.standard);
  if (STAGE_OF[setting] === 'paint') return !isUsersDesign(recipe, recipe.standard);
  return setting !== 'page' || recipe.atlas === undefined;
}

/** The first that may answer a refusal of this bake, and would change something. */
export const nextStep = (refusal: Refusal, bake: Bake, isTried: (step: Step) => boolean): Step | undefined =>
  allStepsFor(refusal, bake).find((step) => !isTried(step) && isOfUse(step, bake));
