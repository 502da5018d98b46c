// MESHKILN_FAULT=STAGE:KIND does damage at the end of a stage, to test alerts. It leaves no other trace.
import { STAGES, type Stage } from '../src/ecs/ring.js';
import { copyMesh, triangleCountOf, vertexCountOf } from '../src/geometry/mesh.js';
import { InputError } from '../src/io/errors.js';
import type { Bake } from './state/bake.js';
import { indexOf, levelAt, meshOf } from './state/levels.js';

const KINDS = ['nan', 'index', 'hang', 'crash'] as const;
const CRASH_EXIT_CODE = 70;

export interface Fault {
  readonly stage: Stage;
  readonly kind: (typeof KINDS)[number];
}

export function readFault(text = process.env.MESHKILN_FAULT): Fault | undefined {
  if (!text?.trim()) return undefined;
  const words = text.split(':').map((word) => word.trim().toLowerCase());
  const stage = STAGES.find((name) => name === words[0]);
  const kind = KINDS.find((name) => name === words[1]);
  if (stage && kind && words.length === 2) return { stage, kind };
  throw new InputError(
    `MESHKILN_FAULT is "${text}", and must be STAGE:KIND. Stages: ${STAGES.join(', ')}. Kinds: ${KINDS.join(', ')}.`,
  );
}

/** The numbers that a stage made, where they are not a mesh. */
function valuesMadeBy({ world, store }: Bake, stage: Stage, level: number): Float32Array | Float64Array | undefined {
  if (stage === 'smooth') return store.f32(world.get(level, 'Smoothed').normals);
  if (stage === 'unwrap') return store.f32(world.get(level, 'Unwrapped').uvs);
  if (stage === 'pack') return store.f32(world.get(level, 'Packed').uvs);
  const [collider] = stage === 'fit' ? world.query(['Collider']) : [];
  return collider ? world.arena.columns.Pose.x.subarray(collider, collider + 1) : undefined;
}

export function injectFault(bake: Bake, { stage, kind }: Fault): void {
  const { world, store, scratch } = bake;
  if (kind === 'crash') process.exit(CRASH_EXIT_CODE);
  if (kind === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  const inHand = world
    .query(['Level'])
    .filter((level) => world.get(level, 'Level').unrecorded && !world.get(level, 'Level').rejected);
  const [level = levelAt(bake, 0)] = inHand.sort((a, b) => indexOf(bake, a) - indexOf(bake, b));
  const values = kind === 'nan' ? valuesMadeBy(bake, stage, level) : undefined;
  if (values?.length) {
    values[values.length >> 1] = Number.NaN;
    return;
  }
  // On a copy, since no stage overwrites its input.
  const mesh = copyMesh(meshOf(bake, level), scratch);
  const corner = 3 * (triangleCountOf(mesh) >> 1);
  if (kind === 'nan') mesh.positions[mesh.indices[corner] * 3] = Number.NaN;
  else mesh.indices[corner] = vertexCountOf(mesh);
  world.set(level, 'Geometry', { mesh: store.putMesh(mesh) });
}
