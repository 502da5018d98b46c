import type { Scratch } from '../../kernels/scratch.js';
import {
  allocateMesh,
  CHARTED,
  copyChannels,
  copyTags,
  HIDDEN,
  type Mesh,
  NONE,
  TAG_FLAGS,
  TAG_STRIDE,
  trimMesh,
} from '../mesh.js';
import { Voxels } from './voxels.js';

/** How far a vertex goes from its grid corner toward the true surface. The rest keeps every face from going flat. */
const SNAP = 0.95;
const QUAD_TO_TRIANGLES = [0, 1, 2, 0, 2, 3];

/**
 * One closed, manifold skin over whatever a mesh shows from outside: the bricks of a wall become the wall. Gaps
 * narrower than a cell are bridged. Tags and channels come from the triangles under the skin.
 */
export function envelope(mesh: Mesh, cellsAlongLongest: number, scratch: Scratch): Mesh {
  const voxels = new Voxels(mesh, cellsAlongLongest, scratch);
  fillPinches(voxels);
  const isOutside = floodOutside(voxels, scratch);
  return skin(mesh, voxels, isOutside, scratch);
}

/** Where full cells meet along only an edge or at only a corner, or empty ones do, the skin would not be manifold. */
function fillPinches({ triangles, strides }: Voxels): void {
  const [x, y, z] = strides;
  const offsetOf = (corner: number): number => (corner & 1) * x + ((corner >> 1) & 1) * y + (corner >> 2) * z;
  for (let changed = true; changed; ) {
    changed = false;
    for (let cell = 0; cell < triangles.length - x - y - z; cell++) {
      let block = 0;
      let triangle = NONE;
      for (let corner = 0; corner < 8; corner++) {
        if (triangles[cell + offsetOf(corner)] === NONE) continue;
        block |= 1 << corner;
        triangle = triangles[cell + offsetOf(corner)];
      }
      if (CORNER_TO_FILL[block] === NONE) continue;
      triangles[cell + offsetOf(CORNER_TO_FILL[block])] = triangle;
      changed = true;
    }
  }
}

/** For each way to fill a 2 x 2 x 2 block, an empty corner that is part of a pinch, or NONE. */
const CORNER_TO_FILL = Int8Array.from({ length: 256 }, (_, block) => {
  const isFull = (corner: number): boolean => ((block >> corner) & 1) === 1;
  for (let corner = 0; corner < 8; corner++) {
    if (isFull(corner)) continue;
    const isCheckered = (a: number, b: number) => isFull(corner ^ a) && isFull(corner ^ b) && !isFull(corner ^ a ^ b);
    if (isCheckered(1, 2) || isCheckered(2, 4) || isCheckered(4, 1)) return corner;
    const opposites = (1 << (corner ^ 1)) | (1 << (corner ^ 6));
    if (block === opposites || block === (255 ^ (1 << corner) ^ (1 << (corner ^ 7)))) return corner;
  }
  return NONE;
});

function floodOutside({ triangles, strides }: Voxels, scratch: Scratch): Uint8Array {
  const isOutside = scratch.u8(triangles.length);
  const queue = scratch.u32(triangles.length);
  isOutside[0] = 1;
  for (let at = 0, count = 1; at < count; at++) {
    for (let side = 0; side < 6; side++) {
      const cell = queue[at] + (side < 3 ? strides[side] : -strides[side - 3]);
      if (cell < 0 || cell >= triangles.length || isOutside[cell] || triangles[cell] !== NONE) continue;
      isOutside[cell] = 1;
      queue[count++] = cell;
    }
  }
  return isOutside;
}

/** Calls `visit` for each side of a full cell that faces the outside. Sides 0 to 2 face along an axis, 3 to 5 against it. */
function forEachSide({ strides }: Voxels, isOutside: Uint8Array, visit: (cell: number, side: number) => void): void {
  for (let cell = 0; cell < isOutside.length; cell++) {
    if (isOutside[cell]) continue;
    for (let side = 0; side < 6; side++)
      if (isOutside[cell + (side < 3 ? strides[side] : -strides[side - 3])]) visit(cell, side);
  }
}

function skin(source: Mesh, voxels: Voxels, isOutside: Uint8Array, scratch: Scratch): Mesh {
  const { strides, triangles } = voxels;
  const boxes = voxels.measureBoxes();
  let sides = 0;
  forEachSide(voxels, isOutside, () => sides++);
  const mesh = allocateMesh(sides * 2, sides * 2, source.layout, scratch);
  // A grid corner is named for the cell whose lowest corner it is.
  const cornerToVertex = scratch.i32(triangles.length).fill(NONE);
  const vertexToSource = scratch.u32(sides * 2);
  let vertices = 0;
  let corner = 0;
  forEachSide(voxels, isOutside, (cell, side) => {
    const start = side < 3 ? cell + strides[side] : cell;
    const first = strides[(side + (side < 3 ? 1 : 2)) % 3];
    const second = strides[(side + (side < 3 ? 2 : 1)) % 3];
    for (let k = 0; k < 6; k++, corner++) {
      const place = QUAD_TO_TRIANGLES[k];
      const gridCorner = start + (place === 1 || place === 2 ? first : 0) + (place >= 2 ? second : 0);
      if (cornerToVertex[gridCorner] === NONE) {
        placeVertex(mesh.positions, vertices, voxels, boxes, gridCorner);
        vertexToSource[vertices] = triangles[cell] * 3;
        cornerToVertex[gridCorner] = vertices++;
      }
      mesh.indices[corner] = cornerToVertex[gridCorner];
      copyChannels(mesh, corner, source, vertexToSource[mesh.indices[corner]]);
      if (k % 3 > 0) continue;
      copyTags(mesh, corner / 3, source, triangles[cell]);
      mesh.tags[(corner / 3) * TAG_STRIDE + TAG_FLAGS] &= ~(CHARTED | HIDDEN);
    }
  });
  return trimMesh(mesh, vertices, sides * 2);
}

/** Draws a grid corner into the box round the surface in the eight cells that meet there. */
function placeVertex(
  positions: Float32Array,
  vertex: number,
  voxels: Voxels,
  boxes: Float32Array,
  gridCorner: number,
): void {
  const { strides, counts, origin, cellSize } = voxels;
  for (let axis = 0; axis < 3; axis++) {
    const own = Math.floor(gridCorner / strides[axis]) % counts[axis];
    let low = Infinity;
    let high = -Infinity;
    for (let k = 0; k < 8; k++) {
      const at = (gridCorner - (k & 1) * strides[0] - ((k >> 1) & 1) * strides[1] - (k >> 2) * strides[2]) * 6 + axis;
      if (!(boxes[at + 3] > 0)) continue;
      low = Math.min(low, boxes[at]);
      high = Math.max(high, boxes[at + 3]);
    }
    const pull = low > high ? 0 : Math.min(high, Math.max(low, own)) - own;
    positions[vertex * 3 + axis] = origin[axis] + (own + SNAP * pull) * cellSize;
  }
}
