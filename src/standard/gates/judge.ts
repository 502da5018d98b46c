import { borrowing } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { LEVEL_NAMES } from '../../model/kinds.js';
import type { Model } from '../../model/model.js';
import type { Standard } from '../standard.js';
import { ATLAS_GATES } from './atlas.js';
import { AUTHORED_GATES } from './authored.js';
import { COLLIDER_GATES } from './colliders.js';
import { CORRUPTION_GATES } from './corruption.js';
import { DENSITY_GATES } from './density.js';
import { type Gate, measureGate } from './gate.js';
import { GROUND_GATES } from './ground.js';
import { IMPOSTOR_OUTLINE } from './impostor.js';
import { Inspection, type Sources } from './inspection.js';
import { LIKENESS_GATES } from './likeness.js';
import { MASK_GATES } from './masks.js';
import { MATERIAL_GATES } from './materials.js';
import type { Reading } from './measure/reading.js';
import { MESH_GATES } from './mesh.js';
import { MOTION_GATES } from './motion.js';
import { TEXTURE_GATES } from './textures.js';

/** Rises whenever a gate is added, or its limit or its way of measuring changes. */
export const VALIDATOR_VERSION = '1.4.0';

/** The gates that a studio may lower to warnings. */
export const QUALITY_GATES: readonly Gate[] = [
  ...MESH_GATES,
  ...ATLAS_GATES,
  ...DENSITY_GATES,
  ...MASK_GATES,
  ...MATERIAL_GATES,
  ...TEXTURE_GATES,
  IMPOSTOR_OUTLINE,
  ...COLLIDER_GATES,
  ...GROUND_GATES,
  ...MOTION_GATES,
  ...LIKENESS_GATES,
  ...AUTHORED_GATES,
];

export interface GateResult {
  readonly code: string;
  /** The level, and where the gate is not passed, the part or material at fault. */
  readonly subject: string;
  readonly figure: number;
  readonly limit: number;
  readonly comparison: 'at-most' | 'at-least';
  /** `authored` is a rule that an author's own work breaks. */
  readonly outcome: 'pass' | 'warn' | 'fail' | 'authored';
  /** Empty on a pass. */
  readonly message: string;
}

export interface JudgeOptions extends Sources {
  /** False where the user asked for no bevel. */
  readonly bevelled: boolean;
  /** That of the validator which first judged it. Default: this one's. */
  readonly version?: string;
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
  return part?.name ?? [...new Set([node.name, primitive.material.name])].join(', ');
}

/** As few digits as tell the figure from its limit. */
function show(figure: number, limit: number): string {
  if (Number.isInteger(figure)) return String(figure);
  const short = Number(figure.toPrecision(3));
  return String(short === limit ? Number(figure.toPrecision(8)) : short);
}

function appliesTo({ kept, ofLayout }: Gate, level: Inspection): boolean {
  if (ofLayout && level.borrowsPage) return false;
  if (!level.model.kept || kept === 'gate') return true;
  return kept === 'listed' ? level.index === 0 && level.isAuthored : kept === 'painted' && !level.isAuthored;
}

const isLikeness = (gate: Gate): boolean => LIKENESS_GATES.includes(gate);

/** What it means if the level does not pass. */
function consequence(gate: Gate, level: Inspection, { isUsers }: JudgeOptions): GateResult['outcome'] {
  const { model, standard, index } = level;
  const ofColliders =
    COLLIDER_GATES.includes(gate) && model.colliders.some(({ authored, trigger }) => authored && !trigger);
  const ofLevel = QUALITY_GATES.includes(gate) && model.levels[index]?.authored && gate.code !== 'triangle-budget';
  if (model.kept && (gate.kept === 'listed' || ofColliders || ofLevel)) return 'authored';
  if (gate.excuse?.(level)) return 'warn';
  // A conformed mesh was saved before this gate was made, and still is.
  const mayDiffer = isLikeness(gate) && isUsers && (index > 0 || !model.kept);
  return mayDiffer || (QUALITY_GATES.includes(gate) && standard.warnings.includes(gate.code)) ? 'warn' : 'fail';
}

function apply(gate: Gate, level: Inspection, otherwise: GateResult['outcome']): GateResult[] {
  const { code, comparison } = gate;
  const measure = appliesTo(gate, level) && measureGate(gate, level);
  if (!measure) return [];
  const { figure, culprit, limit, passes } = measure;
  const place = gate.subject ?? LEVEL_NAMES[level.index];
  if (passes) return [{ code, subject: place, figure, limit, comparison, outcome: 'pass', message: '' }];
  const name = nameOf(culprit, gate.blamesLod0 ? level.lod0 : level);
  const subject = name ? `${place} (${name})` : place;
  const message = `${subject}: ${gate.measures} is ${show(figure, limit)}, and must be ${comparison.replace('-', ' ')} ${limit}`;
  return [{ code, subject, figure, limit, comparison, outcome: otherwise, message }];
}

/** Whether a level that is being tried breaks any gate of its own, likeness aside. */
export function failsAsALevel(level: Inspection): boolean {
  const gates = [...CORRUPTION_GATES, ...QUALITY_GATES].filter(
    (gate) =>
      !(
        gate.subject ||
        isLikeness(gate) ||
        DENSITY_GATES.includes(gate) ||
        gate.code === 'corrupt-motion' ||
        gate.code === 'lod-order'
      ),
  );
  const fails = (gate: Gate): boolean =>
    consequence(gate, level, { bevelled: level.bevelled }) === 'fail' &&
    apply(gate, level, 'fail')[0]?.outcome === 'fail';
  return gates.some(fails);
}

const isAfter = (version: string, other: string): boolean => version.localeCompare(other, 'en', { numeric: true }) > 0;

/** Puts every gate to every level. Corrupt data stops the judgement, since nothing else can be measured on it. */
export function judge(model: Model, standard: Standard, options: JudgeOptions): GateResult[] {
  const { bevelled, scratch, version = VALIDATOR_VERSION } = options;
  const levels: Inspection[] = [];
  for (const index of LEVEL_NAMES.keys())
    levels.push(new Inspection(model, standard, bevelled, index, levels.at(-1), scratch, options));
  const resultsOf = (gate: Gate): GateResult[] =>
    gate.since && isAfter(gate.since, version)
      ? []
      : levels.flatMap((level) => apply(gate, level, consequence(gate, level, options)));
  const results: GateResult[] = [];
  for (const gate of CORRUPTION_GATES) {
    results.push(...resultsOf(gate));
    if (results.some(({ outcome }) => outcome === 'fail')) return results;
  }
  return [...results, ...borrowing(() => QUALITY_GATES.flatMap(resultsOf))];
}
