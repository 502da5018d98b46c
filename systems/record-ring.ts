import { crc32 } from 'node:zlib';
import { NARROWED_BEVELS, type Stage, type StepFailure, UNBEVELLED_EDGES } from '../src/ecs/ring.js';
import { type Mesh, triangleCountOf, vertexCountOf } from '../src/geometry/mesh.js';
import { BakeError } from '../src/io/errors.js';
import { kernelMemory } from '../src/kernels/memory.js';
import { drawsOf } from '../src/model/walk.js';
import { recordDesign } from './record-notes.js';
import { Assembled, type Bake, Files } from './state/bake.js';
import { copiesOf, indexOf, levelAt, meshOf } from './state/levels.js';
import { atlasPageOf } from './state/pages.js';

type Output = Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array;

const COMPLAINTS: Readonly<Record<Exclude<StepFailure, 'none'>, string>> = {
  'non-finite': 'has a value that is not finite',
  'index-out-of-range': 'has an index that names no vertex',
  empty: 'has no triangles',
};

function colliderOutputs({ world, store }: Bake): Output[] {
  return world.query(['Collider']).flatMap((collider) => {
    const { hull, ...shape } = world.get(collider, 'Collider');
    const figures = Float64Array.from(Object.values({ ...world.get(collider, 'Pose'), ...shape }));
    return hull ? [figures, store.mesh(hull).positions, store.mesh(hull).indices] : [figures];
  });
}

/** The arrays that a stage made for a level, or for the asset. */
function outputsOf(bake: Bake, stage: Stage, level: number): Output[] {
  const { world, store } = bake;
  switch (stage) {
    case 'emit':
    case 'bevel':
    case 'refine':
    case 'decimate': {
      const { positions, indices, tags, channels } = meshOf(bake, level);
      return [positions, indices, tags, channels, ...copiesOf(bake, level)];
    }
    case 'smooth':
      return [store.f32(world.get(level, 'Smoothed').normals)];
    case 'unwrap':
      return [store.f32(world.get(level, 'Unwrapped').uvs)];
    case 'pack': {
      const { uvs, tiling, tangents } = world.get(level, 'Packed');
      return [uvs, tiling, tangents].map((handle) => store.f32(handle));
    }
    case 'mask':
      return [store.u8(world.get(level, 'Masked').masks)];
    case 'paint': {
      // One map tells two runs apart. `write` hashes them all.
      const page = atlasPageOf(bake, level);
      const side = page ? world.get(level, 'Packed').pageSize : 0;
      return [new Uint8Array(kernelMemory().buffer, world.get(page, 'Painted').baseColor, side * side * 3)];
    }
    case 'fit':
      return colliderOutputs(bake);
    case 'assemble': {
      const draws = world.read(bake.asset, Assembled).levels.flatMap(drawsOf);
      return [...new Set(draws.flatMap(({ primitive }) => [primitive.positions, primitive.indices]))];
    }
    case 'validate':
      return [];
    case 'write':
    case 'proof':
      return [...world.read(bake.asset, Files)].filter(([path]) => !path.startsWith('../')).map(([, bytes]) => bytes);
  }
}

function allFinite(values: Output): boolean {
  if (!(values instanceof Float32Array || values instanceof Float64Array)) return true;
  for (let at = 0; at < values.length; at++) if (values[at] * 0 !== 0) return false;
  return true;
}

function check(mesh: Mesh, outputs: readonly Output[]): StepFailure {
  if (!allFinite(mesh.positions) || !outputs.every(allFinite)) return 'non-finite';
  const vertices = vertexCountOf(mesh);
  for (let corner = 0; corner < mesh.indices.length; corner++)
    if (mesh.indices[corner] >= vertices) return 'index-out-of-range';
  return mesh.indices.length ? 'none' : 'empty';
}

/** The bits of a NaN vary from run to run, so a step that has one has no hash. */
const hashOf = (outputs: readonly Output[], failure: StepFailure): number =>
  failure === 'non-finite' ? 0 : outputs.reduce((hash, output) => (output.length ? crc32(output, hash) : hash), 0);

/** Records what a stage made, with cheap checks, so that the first bad stage is known. */
export function recordRing(bake: Bake, stage: Stage): void {
  const { world, asset, recipe } = bake;
  if (stage === 'emit') recordDesign(bake);
  const levels = world
    .query(['Level'])
    .filter((level) => world.get(level, 'Level').unrecorded && !world.get(level, 'Level').rejected);
  for (const entity of levels.length ? levels : [asset]) {
    const level = entity === asset ? levelAt(bake, 0) : entity;
    const mesh = meshOf(bake, level);
    const outputs = outputsOf(bake, stage, level);
    const failure = check(mesh, outputs);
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
      hash: hashOf(outputs, failure),
      failure,
      ms: world.arena.notes.elapsed,
      mesh: world.get(level, 'Geometry').mesh,
    });
    world.set(level, 'Level', { unrecorded: 0 });
    if (failure === 'none') continue;
    world.arena.moveCursor(stage, entity);
    throw new BakeError(failure, `${world.nameOf(entity)} ${COMPLAINTS[failure]} after ${stage}`);
  }
}
