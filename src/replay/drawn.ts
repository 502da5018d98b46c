// A state as it is drawn: every copy of every part, and a vertex for each corner.
import { mat4 } from 'gl-matrix';
import { matricesOf } from '../geometry/copies.js';
import { TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { joinStreams, type Streams } from '../geometry/primitive.js';
import { clamp } from '../geometry/scalar.js';
import { heapScratch } from '../kernels/scratch.js';
import { partOf, type State } from './state.js';

/** Past this, the copies are left out. */
export const MAX_DRAWN = 500_000;

export interface Drawn {
  readonly part: number;
  readonly slot: number;
  readonly streams: Streams;
  /** For each triangle, the state's triangle that it is a copy of. */
  readonly origins: readonly number[];
}

export const copyCountOf = ({ copies }: State, part: number): number => 1 + (copies[part]?.length ?? 0) / 16;

export function drawnCountOf(state: State): number {
  let count = 0;
  for (let triangle = 0; triangle < triangleCountOf(state.mesh); triangle++)
    count += copyCountOf(state, partOf(state, triangle));
  return count;
}

/** Before `mask` has run, the red that the archetype gave each corner. */
function authoredMasks({ mesh: { channels, layout, indices } }: State): Uint8Array {
  const masks = new Uint8Array(indices.length * 4);
  const red = layout.indexOf('red');
  for (let corner = 0; corner < indices.length && red >= 0; corner++)
    masks[corner * 4] = Math.round(255 * clamp(channels[corner * layout.length + red]));
  return masks;
}

/** A stream that the state lacks is zeros. An index that names no vertex gives NaN. */
function streamsOf(state: State, masks: Uint8Array, triangles: readonly number[]): Streams {
  const corners = triangles.flatMap((triangle) => [triangle * 3, triangle * 3 + 1, triangle * 3 + 2]);
  const gather = (values: ArrayLike<number> | undefined, width: number, from = corners): Float32Array =>
    new Float32Array(from.length * width).map((_, at) =>
      values ? values[from[Math.floor(at / width)] * width + (at % width)] : 0,
    );
  const vertices = corners.map((corner) => state.mesh.indices[corner]);
  const uv1 = gather(state.uvs, 2);
  return {
    positions: gather(state.mesh.positions, 3, vertices),
    normals: gather(state.normals, 3),
    tangents: gather(state.tangents, 4),
    uv0: state.tiling ? gather(state.tiling, 2) : uv1,
    uv1,
    masks: Uint8Array.from(gather(masks, 4)),
    indices: Uint32Array.from(corners.keys()),
  };
}

/** One for each part and slot. A copy whose matrix is not finite is left out. */
export function drawnOf(state: State): Drawn[] {
  const groups = new Map<number, number[]>();
  for (let triangle = 0; triangle < triangleCountOf(state.mesh); triangle++) {
    const key = partOf(state, triangle) * 65536 + state.mesh.tags[triangle * TAG_STRIDE + TAG_SLOT];
    if (!groups.get(key)?.push(triangle)) groups.set(key, [triangle]);
  }
  const masks = state.masks ?? authoredMasks(state);
  const copies = drawnCountOf(state) > MAX_DRAWN ? [] : state.copies;
  return Array.from(groups, ([key, triangles]) => {
    const part = Math.floor(key / 65536);
    const streams = streamsOf(state, masks, triangles);
    const matrices = matricesOf(copies[part] ?? new Float32Array(0)).filter((matrix) => matrix.every(Number.isFinite));
    // A mirrored copy has its corners, and so its triangles, in reverse.
    const copied = matrices.flatMap((matrix) => (mat4.determinant(matrix) > 0 ? triangles : triangles.toReversed()));
    const placed = [{ streams }, ...matrices.map((matrix) => ({ streams, matrix }))];
    return { part, slot: key % 65536, streams: joinStreams(placed, heapScratch), origins: triangles.concat(copied) };
  });
}
