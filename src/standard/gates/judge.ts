import type { Scratch } from '../../kernels/scratch.js';
import { LEVEL_NAMES } from '../../model/kinds.js';
import type { Model } from '../../model/model.js';
import type { Standard } from '../standard.js';
import { ATLAS_GATES } from './atlas.js';
import { COLLIDER_GATES } from './colliders.js';
import { CORRUPTION_GATES } from './corruption.js';
import type { Gate } from './gate.js';
import { Inspection } from './inspection.js';
import { MASK_GATES } from './masks.js';
import { MATERIAL_GATES } from './materials.js';
import type { Reading } from './measure/reading.js';
import { MESH_GATES } from './mesh.js';
import { MOTION_GATES } from './motion.js';
import { TEXTURE_GATES } from './textures.js';

/** Rises whenever a gate is added, or its limit or its way of measuring changes. */
export const VALIDATOR_VERSION = '1.1.0';

/** The gates that a studio may lower to warnings. */
export const QUALITY_GATES: readonly Gate[] = [
  ...MESH_GATES,
  ...ATLAS_GATES,
  ...MASK_GATES,
  ...MATERIAL_GATES,
  ...TEXTURE_GATES,
  ...COLLIDER_GATES,
  ...MOTION_GATES,
];

export interface GateResult {
  readonly code: string;
  /** The level, and where the gate is not passed, the part or material at fault. */
  readonly subject: string;
  readonly figure: number;
  readonly limit: number;
  readonly comparison: 'at-most' | 'at-least';
  readonly outcome: 'pass' | 'warn' | 'fail';
  /** Empty on a pass. */
  readonly message: string;
}

export interface JudgeOptions {
  /** False where the user asked for no bevel. */
  readonly bevelled: boolean;
  /** Where the measurements get their arrays. None is used after the judgement. Default: the heap. */
  readonly scratch?: Scratch;
}

function nameOf(culprit: Reading['culprit'], level: Inspection): string | undefined {
  if (typeof culprit !== 'number') return culprit;
  const { drawOfTriangle, firstTriangles } = level.mesh;
  const draw = drawOfTriangle[culprit];
  const { node, primitive } = level.draws[draw];
  let end = firstTriangles[draw];
  const part = primitive.parts?.find(({ triangles }) => {
    end += triangles;
    return culprit < end;
  });
  return part?.name ?? `${node.name}, ${primitive.material.name}`;
}

/** As few digits as tell the figure from its limit. */
function show(figure: number, limit: number): string {
  if (Number.isInteger(figure)) return String(figure);
  const short = Number(figure.toPrecision(3));
  return String(short === limit ? Number(figure.toPrecision(8)) : short);
}

function apply(gate: Gate, level: Inspection, otherwise: 'warn' | 'fail'): GateResult[] {
  const { code, comparison, limits } = gate;
  const limit = (typeof limits === 'function' ? limits(level) : limits)[level.index];
  if (limit === undefined || gate.when?.(level) === false) return [];
  const { figure, culprit } = gate.read(level);
  const place = gate.subject ?? LEVEL_NAMES[level.index];
  if (comparison === 'at-most' ? figure <= limit : figure >= limit) {
    return [{ code, subject: place, figure, limit, comparison, outcome: 'pass', message: '' }];
  }
  const name = nameOf(culprit, gate.blamesLod0 ? level.lod0 : level);
  const subject = name ? `${place} (${name})` : place;
  const message = `${subject}: ${gate.measures} is ${show(figure, limit)}, and must be ${comparison.replace('-', ' ')} ${limit}`;
  return [{ code, subject, figure, limit, comparison, outcome: otherwise, message }];
}

/** Puts every gate to every level. Corrupt data stops the judgement, since nothing else can be measured on it. */
export function judge(model: Model, standard: Standard, options: JudgeOptions): GateResult[] {
  const levels: Inspection[] = [];
  for (const index of LEVEL_NAMES.keys()) {
    levels.push(new Inspection(model, standard, options.bevelled, index, levels.at(-1), options.scratch));
  }
  const results: GateResult[] = [];
  for (const gate of CORRUPTION_GATES) {
    results.push(...levels.flatMap((level) => apply(gate, level, 'fail')));
    if (results.some(({ outcome }) => outcome === 'fail')) return results;
  }
  for (const gate of QUALITY_GATES) {
    const otherwise = standard.warnings.includes(gate.code) ? 'warn' : 'fail';
    results.push(...levels.flatMap((level) => apply(gate, level, otherwise)));
  }
  return results;
}
