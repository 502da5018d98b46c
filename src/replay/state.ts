// What a level was after each stage. No stage overwrites its input, so a dump holds every one of these.

import { SOURCE } from '../ecs/components.js';
import { STAGES, type Stage } from '../ecs/ring.js';
import type { Dump } from '../formats/dump.js';
import { type Mesh, TAG_PART, TAG_STRIDE } from '../geometry/mesh.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import type { Collider, ColliderShape } from '../model/model.js';
import { colliderName } from '../standard/rules.js';
import type { DumpStep, Evidence } from './read.js';

/** The order in which one level meets the stages. `emit` makes LOD0, and `decimate` the others. */
export const PROGRESS = Object.fromEntries(
  STAGES.map((stage, at) => [stage, stage === 'decimate' ? 0 : at]),
) as Readonly<Record<Stage, number>>;

/** A stream has values for each corner, and is absent until its stage has run. */
export interface State {
  readonly level: number;
  readonly stage: Stage;
  readonly mesh: Mesh;
  /** By part. */
  readonly copies: readonly Float32Array[];
  readonly normals?: Float32Array;
  /** In metres after `unwrap`, and on the page from `pack` on. */
  readonly uvs?: Float32Array;
  readonly tiling?: Float32Array;
  readonly tangents?: Float32Array;
  readonly masks?: Uint8Array;
  /** For each triangle. */
  readonly islands?: Uint32Array;
  readonly pageSize: number;
  readonly texelsPerMetre: number;
  readonly colliders: readonly Collider[];
}

export const levelName = (level: number): string | null => (level === SOURCE ? 'source' : (LEVEL_NAMES[level] ?? null));

/** A step on the whole asset records LOD0's mesh. */
export const levelOfStep = ({ level }: DumpStep): number => Math.max(0, level);

export const partOf = ({ mesh }: State, triangle: number): number => mesh.tags[triangle * TAG_STRIDE + TAG_PART];

function shapeOf({ shape, size: [a, b, c], hullPositions, hullIndices }: Dump['colliders'][number]): ColliderShape {
  if (shape === 'box') return { type: shape, size: [a, b, c] };
  if (shape === 'sphere') return { type: shape, radius: a };
  if (shape === 'capsule') return { type: shape, radius: a, height: b };
  return {
    type: shape === 'trimesh' ? shape : 'convex',
    positions: Float32Array.from(hullPositions),
    indices: Uint32Array.from(hullIndices),
  };
}

const collidersOf = ({ dump, recipe }: Evidence): Collider[] =>
  dump.colliders.map((collider, at) => {
    const [x, y, z, qx, qy, qz, qw] = collider.pose;
    const name = colliderName(recipe.id, at);
    return {
      name,
      trigger: collider.trigger,
      shape: shapeOf(collider),
      translation: [x, y, z],
      rotation: [qx, qy, qz, qw],
    };
  });

/** Undefined where the dump does not hold the mesh. Without `meshAt`, the level's last mesh is taken. */
export function stateOf(evidence: Evidence, index: number, stage: Stage, meshAt?: number): State | undefined {
  const level = evidence.dump.levels.find((other) => other.index === index);
  const geometry = level && evidence.dump.meshes[meshAt ?? level.mesh];
  if (!level || !geometry) return undefined;
  const corners = geometry.indices.length;
  const has = (from: Stage, values: readonly number[], length: number): boolean =>
    PROGRESS[stage] >= PROGRESS[from] && length > 0 && values.length === length;
  const floats = (from: Stage, values: readonly number[], width: number): Float32Array | undefined =>
    has(from, values, corners * width) ? Float32Array.from(values) : undefined;
  return {
    level: index,
    stage,
    mesh: {
      positions: Float32Array.from(geometry.positions),
      indices: Uint32Array.from(geometry.indices),
      tags: Uint16Array.from(geometry.tags),
      channels: Float32Array.from(geometry.channels),
      layout: geometry.layout,
    },
    copies: level.copies.map(({ matrices }) => Float32Array.from(matrices)),
    normals: floats('smooth', level.normals, 3),
    uvs: stage === 'unwrap' ? floats('unwrap', level.chartUvs, 2) : floats('pack', level.atlasUvs, 2),
    tiling: floats('pack', level.tilingUvs, 2),
    tangents: floats('pack', level.tangents, 4),
    masks: has('mask', level.masks, corners * 4) ? Uint8Array.from(level.masks) : undefined,
    islands: has('unwrap', level.islands, corners / 3) ? Uint32Array.from(level.islands) : undefined,
    pageSize: level.pageSize,
    texelsPerMetre: level.texelsPerMetre,
    colliders: index === 0 && PROGRESS[stage] >= PROGRESS.fit ? collidersOf(evidence) : [],
  };
}

/** The step in which `refine` made a level again, where it did. */
export const remakingOf = ({ steps }: Evidence, level: number): DumpStep | undefined =>
  steps.find((step) => step.stage === 'refine' && step.level === level);

export function stateAfter(evidence: Evidence, step: DumpStep): State | undefined {
  const level = levelOfStep(step);
  // Of a level that was rejected, a dump holds the mesh alone. The streams are those of the one that took its place.
  const wasRejected = PROGRESS[step.stage] < PROGRESS.refine && remakingOf(evidence, level);
  const state = stateOf(evidence, level, wasRejected ? 'emit' : step.stage, step.mesh);
  return state && { ...state, stage: step.stage };
}

/** What the stage of step `at` started from: the level as it was, or for a new level, the nearest finer one. */
export function stateBefore(evidence: Evidence, level: number, at: number): State | undefined {
  const earlier = evidence.steps.slice(0, at);
  for (let index = level; index >= 0; index--) {
    const step = earlier.findLast((other) => levelOfStep(other) === index);
    if (step) return stateAfter(evidence, step);
    if (level === SOURCE) break;
  }
  return undefined;
}

/** Every level that there is once a stage has run, as it then is. Empty if the bake did not get so far. */
export function statesAfter(evidence: Evidence, stage: Stage): State[] {
  const { steps } = evidence;
  const end = steps.findLastIndex((step) => step.stage === stage);
  return LEVEL_NAMES.flatMap((_, level) => {
    const own = steps.slice(0, end + 1).filter((step) => levelOfStep(step) === level);
    const step = own.findLast((other) => other.stage === stage) ?? own.at(-1);
    return (step && stateAfter(evidence, step)) ?? [];
  });
}
