import { DumpT, Dump as DumpTable } from '../../schemas/generated/meshkiln/ring/dump.js';
import { GeometryT } from '../../schemas/generated/meshkiln/ring/geometry.js';
import { StepT } from '../../schemas/generated/meshkiln/ring/step.js';
import { type Plain, seal, unseal } from './sealed.js';

/** The fields of schemas/ring.fbs, in camel case. */
export type Dump = Plain<DumpT>;

export const DUMP_FORMAT = { name: 'dump', identifier: 'MKRD', version: 1 };

export function encodeDump(dump: Dump): Uint8Array {
  const [before, after] = [dump.before, dump.after].map((geometry) => Object.assign(new GeometryT(), geometry));
  const steps = dump.steps.map((step) => Object.assign(new StepT(), step));
  return seal(Object.assign(new DumpT(), dump, { steps, before, after }), DUMP_FORMAT);
}

/** `path` is for messages. */
export function decodeDump(bytes: Uint8Array, path: string): Dump {
  return structuredClone(
    unseal(bytes, path, DUMP_FORMAT, (buffer) => DumpTable.getRootAsDump(buffer)).unpack(),
  ) as Dump;
}
