import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, NONE, triangleOf } from '../mesh.js';
import { findPieces, findSet } from '../topology.js';
import { Voxels } from './voxels.js';

export interface ReattachOptions {
  /** Metres. A gap narrower than this counts as contact. */
  readonly gap: number;
  /** The height at which a piece stands on the ground. */
  readonly ground: number;
}

/**
 * Reduction may drop a small link, or shrink a host from under what sat on it. This slides each group of pieces that
 * touches neither the main body nor the ground onto the nearest surface that does. Returns the new positions.
 */
export function reattach(mesh: Mesh, options: ReattachOptions, scratch: Scratch): Float32Array {
  const positions = scratch.f32(mesh.positions.length);
  positions.set(mesh.positions);
  const mark = scratch.mark();
  if (findPieces(mesh, scratch).pieceCount > 1) {
    const voxels = new Voxels(mesh, boundsOf(positions).longestSide / options.gap, scratch);
    const shifts = findShifts(voxels, findLooseGroups(mesh, voxels, options, scratch), scratch);
    for (let corner = 0; corner < mesh.indices.length; corner++) {
      const at = mesh.indices[corner] * 3;
      const group = findSet(voxels.contacts, triangleOf(corner));
      for (let axis = 0; axis < 3; axis++) positions[at + axis] = mesh.positions[at + axis] + shifts[group * 3 + axis];
    }
  }
  scratch.release(mark);
  return positions;
}

/** 1 for each loose group, under the number of its first triangle. */
function findLooseGroups(
  { positions, indices, channels, layout }: Mesh,
  voxels: Voxels,
  options: ReattachOptions,
  scratch: Scratch,
): Uint8Array {
  const { triangles, contacts } = voxels;
  const isLoose = scratch.u8(contacts.length);
  const sizes = scratch.u32(contacts.length);
  let largest = 0;
  for (let cell = 0; cell < triangles.length; cell++) {
    if (triangles[cell] === NONE) continue;
    const group = findSet(contacts, triangles[cell]);
    isLoose[group] = 1;
    if (++sizes[group] > sizes[largest]) largest = group;
  }
  isLoose[largest] = 0;
  const lock = layout.indexOf('lock');
  const footing = options.ground + 2 * options.gap;
  for (let corner = 0; corner < indices.length; corner++) {
    // A socket's lip must stay where it is.
    const isLocked = lock !== NONE && channels[corner * layout.length + lock] > 0.5;
    if (isLocked || positions[indices[corner] * 3 + 1] < footing) isLoose[findSet(contacts, triangleOf(corner))] = 0;
  }
  return isLoose;
}

/** 3 a group. Spreads out from every held cell at once, until each loose group has been met. */
function findShifts(voxels: Voxels, isLoose: Uint8Array, scratch: Scratch): Float64Array {
  const { triangles, contacts, strides } = voxels;
  const shifts = scratch.f64(contacts.length * 3);
  let left = 0;
  for (let group = 0; group < isLoose.length; group++) left += isLoose[group];
  if (left === 0) return shifts;
  const boxes = voxels.measureBoxes();
  const nearestHeld = scratch.i32(triangles.length).fill(NONE);
  const queue = scratch.u32(triangles.length);
  let count = 0;
  for (let cell = 0; cell < triangles.length; cell++) {
    if (triangles[cell] === NONE || isLoose[findSet(contacts, triangles[cell])]) continue;
    nearestHeld[cell] = cell;
    queue[count++] = cell;
  }
  for (let at = 0; at < count && left > 0; at++) {
    for (let side = 0; side < 6; side++) {
      const axis = side % 3;
      const step = Math.floor(queue[at] / strides[axis]) % voxels.counts[axis];
      const cell = queue[at] + (side < 3 ? strides[axis] : -strides[axis]);
      if (step === (side < 3 ? voxels.counts[axis] - 1 : 0) || nearestHeld[cell] !== NONE) continue;
      nearestHeld[cell] = nearestHeld[queue[at]];
      queue[count++] = cell;
      const group = triangles[cell] === NONE ? NONE : findSet(contacts, triangles[cell]);
      if (group === NONE || !isLoose[group]) continue;
      isLoose[group] = 0;
      left--;
      closeGap(shifts, group, boxes, voxels.cellSize, cell, nearestHeld[cell]);
    }
  }
  return shifts;
}

function closeGap(
  shifts: Float64Array,
  group: number,
  boxes: Float32Array,
  cellSize: number,
  loose: number,
  held: number,
): void {
  let widest = 0;
  for (let axis = 0; axis < 3; axis++) {
    const ahead = boxes[held * 6 + axis] - boxes[loose * 6 + 3 + axis];
    const behind = boxes[loose * 6 + axis] - boxes[held * 6 + 3 + axis];
    shifts[group * 3 + axis] = (Math.max(0, ahead) - Math.max(0, behind)) * cellSize;
    widest = Math.max(widest, ahead, behind);
  }
  // They were in contact all along, with the wall of a cell between them.
  if (widest < 0.75) shifts.fill(0, group * 3, group * 3 + 3);
}
