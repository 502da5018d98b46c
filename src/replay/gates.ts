// Puts the bake's own gates to the states in a dump, to find when a fault first showed.

import type { Stage } from '../ecs/ring.js';
import { type AssetClass, HLOD, LEVEL_NAMES, type SurfaceKind } from '../model/kinds.js';
import { type Image, type Level, type Material, type Model, NO_ROTATION, ORIGIN } from '../model/model.js';
import { CORRUPTION_GATES } from '../standard/gates/corruption.js';
import { type Measure, measureGate } from '../standard/gates/gate.js';
import { Inspection } from '../standard/gates/inspection.js';
import { QUALITY_GATES } from '../standard/gates/judge.js';
import { findCorruption } from './corruption.js';
import { type Drawn, drawnCountOf, drawnOf, MAX_DRAWN } from './drawn.js';
import type { DumpStep, Evidence } from './read.js';
import { levelOfStep, type State, stateAfter } from './state.js';

/** The first stage after which a gate can be measured. `emit` stands for `decimate` too. */
const MEASURABLE: readonly (readonly [RegExp, Stage])[] = [
  [/^(triangle-budget|lod-order|extent|degenerate|see-through|open-edges|non-manifold-edges)$/, 'emit'],
  [/^(floating-pieces|keeps-outline|adds-no-bulk|undersize|oversize|flat-panel|z-fighting)$/, 'emit'],
  [/^razor-edges$/, 'bevel'],
  [/^normals-facing-in$/, 'smooth'],
  [/^uv-(collapsed|stretched-.*|even-density)$/, 'unwrap'],
  [/^(uv-.*|non-unit|tangents-wrong|corrupt-page)$/, 'pack'],
  [/^(mask-.*|sway-at-root)$/, 'mask'],
  [/^(collider-.*|corrupt-collider)$/, 'fit'],
];
/** On an organic surface, `mask` only copies these from the archetype. */
const AUTHORED = ['mask-red-spread', 'sway-at-root'];

const NO_MAP: Image = { name: '', width: 1, height: 1, channels: 3, pixels: new Uint8Array(3) };
const GATES = new Map([...CORRUPTION_GATES, ...QUALITY_GATES].map((gate) => [gate.code, gate]));

/** Undefined for a gate that reads what no dump holds, such as the maps. */
export function measurableFrom({ dump }: Evidence, code: string): Stage | undefined {
  if (!GATES.has(code)) return undefined;
  if (dump.surface === 'organic' && AUTHORED.includes(code)) return 'emit';
  return MEASURABLE.find(([codes]) => codes.test(code))?.[1];
}

/** A state as the gates see it. `origins` maps the triangles of its surface to the state's. */
export interface Inspected {
  readonly state: State;
  readonly inspection: Inspection;
  readonly origins: readonly number[];
}

export class StepInspector {
  private readonly inspected = new Map<DumpStep, Inspected | undefined>();

  constructor(private readonly evidence: Evidence) {}

  private levelOf(state: State, drawn: readonly Drawn[]): Level {
    const materials = new Map<number, Material>();
    const primitives = drawn.map(({ slot, streams }) => {
      const { twoSided, glass } = this.evidence.dump.slots[slot] ?? {};
      const traits = { doubleSided: twoSided || state.level === HLOD, transmission: glass ? 1 : 0 };
      const material: Material = materials.get(slot) ?? {
        name: '',
        page: 'painted',
        baseColor: NO_MAP,
        normal: NO_MAP,
        orm: NO_MAP,
        ...traits,
      };
      materials.set(slot, material);
      return { ...streams, material };
    });
    return {
      node: { name: '', translation: ORIGIN, rotation: NO_ROTATION, primitives, children: [] },
      // Charts are in metres, so this puts them in texels too.
      atlasSize: state.stage === 'unwrap' ? state.texelsPerMetre : state.pageSize,
    };
  }

  private build(step: DumpStep): Inspected | undefined {
    const { dump, recipe, steps } = this.evidence;
    const state = stateAfter(this.evidence, step);
    if (!state || !dump.assetClass || state.level >= LEVEL_NAMES.length) return undefined;
    if (!state.mesh.indices.length || drawnCountOf(state) > MAX_DRAWN || findCorruption(state, [])) return undefined;
    // A level is compared with the finer ones as they ended up.
    const finerStep = steps.findLast((other) => levelOfStep(other) === state.level - 1);
    const finer = finerStep && this.inspect(finerStep)?.inspection;
    if (state.level > 0 && !finer) return undefined;
    const drawn = drawnOf(state);
    const model: Model = {
      id: recipe.id,
      assetClass: dump.assetClass as AssetClass,
      surface: dump.surface as SurfaceKind,
      imported: recipe.source.kind === 'mesh',
      maskAttribute: '_MASK',
      levels: [...(finer?.model.levels ?? []), this.levelOf(state, drawn)],
      screenCoverage: [],
      colliders: state.colliders,
      markers: [],
    };
    const inspection = new Inspection(model, recipe.standard, recipe.bevel, state.level, finer);
    return { state, inspection, origins: drawn.flatMap(({ origins }) => origins) };
  }

  /** Undefined where the dump lacks the mesh, or the mesh is too corrupt or too large to measure. */
  inspect(step: DumpStep): Inspected | undefined {
    if (!this.inspected.has(step)) this.inspected.set(step, this.build(step));
    return this.inspected.get(step);
  }

  /** It needs only a count, so it can be had for a mesh of any size. */
  private measureBudget(step: DumpStep): Measure | undefined {
    const { dump, recipe } = this.evidence;
    const limit = recipe.standard.budgets[dump.assetClass as AssetClass]?.[levelOfStep(step)];
    const state = stateAfter(this.evidence, step);
    const figure = state ? drawnCountOf(state) : step.triangles;
    return limit === undefined ? undefined : { figure, limit, passes: figure <= limit };
  }

  measure(code: string, step: DumpStep): Measure | undefined {
    if (code === 'triangle-budget') return this.measureBudget(step);
    const gate = GATES.get(code);
    const level = this.inspect(step)?.inspection;
    return gate && level && measureGate(gate, level);
  }
}
