// Cameras and their buffers, as the kernels' View.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { boxOf, type Triangles, transform } from '../model/merged-mesh.js';
import { axesAcross, type Lens } from './camera.js';

/** A ball that a parallel view takes in. */
export interface Sphere {
  readonly centre: ReadonlyVec3;
  readonly radius: number;
}

export interface KernelView {
  readonly address: number;
  readonly depths: Float32Array;
  /** For each sample: its triangle, and then, where there are several, its thing. */
  readonly owners: Uint32Array;
}

/** Each of the four rows gives one of a point's values in the view: three weights and a constant. */
const columnsOf = (rows: readonly (readonly number[])[]): number[] =>
  [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));

/** The distance from `origin` along `axis`, times `factor`. */
const measured = (axis: ReadonlyVec3, origin: ReadonlyVec3, factor: number): number[] =>
  [axis[0], axis[1], axis[2], -vec3.dot(axis, origin)].map((value) => value * factor);

/** `buffers` are the addresses of its depths, its triangles, its things and its lone thing. */
function viewThrough(
  { camera, right, up, back, focalLength, width, height }: Lens,
  drawsBacks: boolean,
  buffers: readonly number[],
): number {
  const depth = measured(back, camera.position, -1);
  const rows = [measured(right, camera.position, focalLength), measured(up, camera.position, -focalLength)];
  const fields = [...camera.position, 0, word(width), word(height), 1 / focalLength];
  return writeRecord([...columnsOf([...rows, depth, depth]), ...fields, ...[false, drawsBacks, ...buffers].map(word)]);
}

/** One that will show a `loneThing` need not note it at each sample. With `depths`, it draws only in front of what another view has. */
export function perspectiveView(
  lens: Lens,
  loneThing = 0,
  depths = kernelMemory().f32(4 * lens.width * lens.height),
): KernelView {
  const owners = kernelMemory().u32((loneThing ? 1 : 2) * depths.length);
  const things = loneThing ? 0 : owners.byteOffset + depths.byteLength;
  return {
    address: viewThrough(lens, false, [depths.byteOffset, owners.byteOffset, things, loneThing]),
    depths,
    owners,
  };
}

/** A view in perspective that has only depths. */
export function lampView(lens: Lens): number {
  const depths = kernelMemory().f32(4 * lens.width * lens.height);
  return viewThrough(lens, true, [depths.fill(1e30).byteOffset, 0, 0, 0]);
}

/** A level floor at height `floor` will hide what lies under it. */
export function clearView({ address }: KernelView, { camera, up, back }: Lens, floor = -Infinity): void {
  kernels().clearView(address, camera.position[1] - floor, up[1], back[1]);
}

/** A parallel view that has only depths. The rows give a point's column, row and depth. `cell` is in metres. */
export function depthView(
  [across, down, depth]: number[][],
  side: number,
  cell: number,
  depths: number,
  drawsBacks = true,
): number {
  const fields = [0, 0, 0, 0, word(side), word(side), cell, ...[true, drawsBacks, depths, 0, 0, 0].map(word)];
  return writeRecord([...columnsOf([across, down, [0, 0, 0, 1], depth]), ...fields]);
}

/** Looks against `back`, from `reach` metres before the sphere's centre. It has `side` cells each way. */
export function parallelView(back: ReadonlyVec3, { centre, radius }: Sphere, reach: number, side: number): number {
  const [right, up] = axesAcross(back);
  const cell = (2 * radius) / side;
  const depth = measured(back, vec3.scaleAndAdd([0, 0, 0], centre, back, reach), -1);
  const depths = kernelMemory().f32(4 * side * side);
  depths.fill(1e30);
  return depthView(
    [measured(right, centre, 1 / cell), measured(up, centre, -1 / cell), depth],
    side,
    cell,
    depths.byteOffset,
  );
}

/** The least that such a view must take in to hold a mesh, and how far the mesh reaches toward it from there. */
export function sphereAcross({ positions, indices }: Triangles, back: ReadonlyVec3): Sphere & { depth: number } {
  const axes = [...axesAcross(back), back];
  const points = Float64Array.from(positions);
  transform(points, 3, [...[0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]), 0, 0, 0, 1], 'points');
  const { min, max, centre } = boxOf({ positions: points, indices });
  return {
    centre: axes.reduce<vec3>((sum, axis, k) => vec3.scaleAndAdd(sum, sum, axis, centre[k]), [0, 0, 0]),
    radius: Math.max(max[0] - min[0], max[1] - min[1]) / 2,
    depth: (max[2] - min[2]) / 2,
  };
}
