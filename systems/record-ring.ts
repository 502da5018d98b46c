import { crc32 } from 'node:zlib';
import { NARROWED_BEVELS, type Stage, type StepFailure, UNBEVELLED_EDGES } from '../src/ecs/ring.js';
import { triangleCountOf, vertexCountOf } from '../src/geometry/mesh.js';
import { BakeError } from '../src/standard/errors.js';
import type { Bake } from './state/bake.js';
import { indexOf, levelAt, meshOf } from './state/levels.js';

type Output = Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array;

/** The arrays that a stage made for an entity. */
function outputsOf(bake: Bake, stage: Stage, entity: number): Output[] {
  const { world, store } = bake;
  if (stage === 'fit') {
    return world
      .query(['Collider'])
      .map((collider) =>
        Float64Array.from(
          Object.values({ ...world.get(collider, 'Pose'), ...world.get(collider, 'Collider'), hull: 0 }),
        ),
      );
  }
  if (!world.has(entity, 'Geometry')) return [];
  if (stage === 'smooth') return [store.f32(world.get(entity, 'Smoothed').normals)];
  if (stage === 'unwrap') return [store.f32(world.get(entity, 'Unwrapped').uvs)];
  if (stage === 'pack')
    return [store.f32(world.get(entity, 'Packed').uvs), store.f32(world.get(entity, 'Packed').tangents)];
  if (stage === 'mask') return [store.u8(world.get(entity, 'Masked').masks)];
  const { positions, indices, tags, channels } = meshOf(bake, entity);
  return [positions, indices, tags, channels];
}

function allFinite(values: Float32Array | Float64Array): boolean {
  for (let at = 0; at < values.length; at++) if (values[at] * 0 !== 0) return false;
  return true;
}

function check(bake: Bake, entity: number, outputs: readonly Output[]): StepFailure {
  if (
    outputs.some((output) => (output instanceof Float32Array || output instanceof Float64Array) && !allFinite(output))
  )
    return 'non-finite';
  if (!bake.world.has(entity, 'Geometry')) return 'none';
  const mesh = meshOf(bake, entity);
  const vertices = vertexCountOf(mesh);
  for (let corner = 0; corner < mesh.indices.length; corner++)
    if (mesh.indices[corner] >= vertices) return 'index-out-of-range';
  return mesh.indices.length ? 'none' : 'empty';
}

/** Records what a stage made, with cheap checks, so that the first bad stage is known. */
export function recordRing(bake: Bake, stage: Stage): void {
  const { world, asset, recipe } = bake;
  const levels = world.query(['Level']).filter((level) => world.get(level, 'Level').unrecorded);
  for (const entity of levels.length ? levels : [asset]) {
    const level = entity === asset ? levelAt(bake, 0) : entity;
    const mesh = meshOf(bake, level);
    const outputs = outputsOf(bake, stage, entity);
    const failure = check(bake, entity, outputs);
    const { narrowed, skipped } = world.get(entity, 'Bevelled');
    world.arena.ring.push({
      seed: recipe.seed,
      family: world.nameOf(asset),
      stage,
      entity,
      level: entity === asset ? -1 : indexOf(bake, entity),
      vertices: vertexCountOf(mesh),
      triangles: triangleCountOf(mesh),
      warnings: stage === 'bevel' ? (narrowed && NARROWED_BEVELS) | (skipped && UNBEVELLED_EDGES) : 0,
      // The bits of a NaN vary from run to run.
      hash: failure === 'non-finite' ? 0 : outputs.reduce((hash, output) => crc32(output, hash), 0),
      failure,
    });
    world.set(level, 'Level', { unrecorded: 0 });
    if (failure === 'none') continue;
    world.arena.moveCursor(stage, entity);
    throw new BakeError(failure, `${world.nameOf(entity)} is ${failure.replaceAll('-', ' ')} after ${stage}`);
  }
}
