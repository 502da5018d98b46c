import { ColliderT } from '../../schemas/generated/meshkiln/ring/collider.js';
import { CopiesT } from '../../schemas/generated/meshkiln/ring/copies.js';
import { DumpT, Dump as DumpTable } from '../../schemas/generated/meshkiln/ring/dump.js';
import { FailedGateT } from '../../schemas/generated/meshkiln/ring/failed-gate.js';
import { GeometryT } from '../../schemas/generated/meshkiln/ring/geometry.js';
import { LevelT } from '../../schemas/generated/meshkiln/ring/level.js';
import { SlotT } from '../../schemas/generated/meshkiln/ring/slot.js';
import { SourceFileT } from '../../schemas/generated/meshkiln/ring/source-file.js';
import { StepT } from '../../schemas/generated/meshkiln/ring/step.js';
import { type Plain, seal, tables, unseal } from './sealed.js';

/** The fields of schemas/ring.fbs, in camel case. */
export type Dump = Plain<DumpT>;

export const DUMP_FORMAT = { name: 'dump', identifier: 'MKRD', version: 1 };

export function encodeDump(dump: Dump): Uint8Array {
  const levels = dump.levels.map((level) => ({ ...level, copies: tables(CopiesT, level.copies) }));
  const root = Object.assign(new DumpT(), dump, {
    sources: tables(SourceFileT, dump.sources),
    gates: tables(FailedGateT, dump.gates),
    steps: tables(StepT, dump.steps),
    slots: tables(SlotT, dump.slots),
    meshes: tables(GeometryT, dump.meshes),
    levels: tables(LevelT, levels),
    colliders: tables(ColliderT, dump.colliders),
  });
  return seal(root, DUMP_FORMAT);
}

/** `path` is for messages. The bytes are checked, but not that the fields agree with one another. */
export function decodeDump(bytes: Uint8Array, path: string): Dump {
  return unseal(bytes, path, DUMP_FORMAT, (buffer) => DumpTable.getRootAsDump(buffer)).unpack() as Dump;
}
