// Cameras and their buffers, as the kernels' View.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { kernelMemory, word, writeRecord } from '../../kernels/memory.js';
import { axesAcross, type Lens } from '../camera.js';

/** A ball that a parallel view takes in. */
export interface Sphere {
  readonly centre: ReadonlyVec3;
  readonly radius: number;
}

export interface KernelView {
  readonly address: number;
  /** For each sample: its triangle, and then its thing. */
  readonly owners: Uint32Array;
}

/** Each of the four rows gives one of a point's values in the view: three weights and a constant. */
const columnsOf = (rows: readonly (readonly number[])[]): number[] =>
  [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));

/** The distance from `origin` along `axis`, times `factor`. */
const measured = (axis: ReadonlyVec3, origin: ReadonlyVec3, factor: number): number[] =>
  [axis[0], axis[1], axis[2], -vec3.dot(axis, origin)].map((value) => value * factor);

export function perspectiveView({ camera, right, up, back, focalLength, width, height }: Lens): KernelView {
  const memory = kernelMemory();
  const depth = measured(back, camera.position, -1);
  const rows = [measured(right, camera.position, focalLength), measured(up, camera.position, -focalLength)];
  const samples = 4 * width * height;
  const owners = memory.u32(2 * samples);
  const buffers = [false, memory.take(4 * samples), owners.byteOffset, owners.byteOffset + 4 * samples];
  const fields = [word(width), word(height), 1 / focalLength, ...buffers.map(word)];
  return { address: writeRecord([...columnsOf([...rows, depth, depth]), ...fields]), owners };
}

/** Looks against `back`, from `reach` metres before the sphere's centre. It has `side` cells each way, and only depths. */
export function parallelView(back: ReadonlyVec3, { centre, radius }: Sphere, reach: number, side: number): number {
  const [right, up] = axesAcross(back);
  const cell = (2 * radius) / side;
  const depth = measured(back, vec3.scaleAndAdd([0, 0, 0], centre, back, reach), -1);
  const rows = [measured(right, centre, 1 / cell), measured(up, centre, -1 / cell), [0, 0, 0, 1], depth];
  const depths = kernelMemory().f32(4 * side * side);
  depths.fill(1e30);
  return writeRecord([...columnsOf(rows), word(side), word(side), cell, ...[true, depths.byteOffset, 0, 0].map(word)]);
}
