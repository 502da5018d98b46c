import { edgeConvexity } from '../geometry/creases.js';
import { CONVEX, type Mesh, nextCorner, TAG_FLAGS, TAG_STRIDE, vertexCountOf } from '../geometry/mesh.js';
import type { Scratch } from '../geometry/scratch.js';
import { kernels } from '../kernels/kernels.js';
import { LEAST_GLOW } from '../standard/rules.js';
import type { SurfaceKind } from '../standard/standard.js';
import { kernelMemory } from './memory.js';
import { buildTree, setSurroundings, uploadCorners } from './scene.js';

export interface MaskOptions {
  readonly surface: SurfaceKind;
  /** 3 a corner. */
  readonly normals: Float32Array;
  /** What shelters the mesh: the level as it is drawn. Without it, every vertex is in the open. */
  readonly occluders?: Mesh;
  readonly reach: number;
}

/** 8 a vertex: position and openness, then its mean normal and the runoff there. */
function probeVertices(mesh: Mesh, { normals, occluders, reach }: MaskOptions): Float32Array {
  const samples = kernelMemory().f32(vertexCountOf(mesh) * 8);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    for (let k = 0; k < 3; k++) samples[mesh.indices[corner] * 8 + 4 + k] += normals[corner * 3 + k];
  }
  for (let vertex = 0, at = 0; at < samples.length; vertex++, at += 8) {
    const length = Math.sqrt(
      samples[at + 4] * samples[at + 4] + samples[at + 5] * samples[at + 5] + samples[at + 6] * samples[at + 6],
    );
    for (let k = 0; k < 3; k++) {
      samples[at + k] = mesh.positions[vertex * 3 + k];
      samples[at + 4 + k] = length > 1e-6 ? samples[at + 4 + k] / length : k & 1;
    }
    samples[at + 3] = 1;
  }
  if (occluders) {
    setSurroundings(buildTree(uploadCorners(occluders)), 0, reach);
    kernels().probeVertices(samples.byteOffset, vertexCountOf(mesh));
  }
  return samples;
}

function vertexConvexity(mesh: Mesh, scratch: Scratch): Float32Array {
  const sharpest = scratch.f32(vertexCountOf(mesh));
  const convexity = edgeConvexity(mesh, scratch);
  for (let corner = 0; corner < convexity.length; corner++) {
    const from = mesh.indices[corner];
    const to = mesh.indices[nextCorner(corner)];
    sharpest[from] = Math.max(sharpest[from], convexity[corner]);
    sharpest[to] = Math.max(sharpest[to], convexity[corner]);
  }
  return sharpest;
}

/** The standard's vertex colour, 4 bytes a corner. Tissue keeps what its archetype gave it; the rest also weathers. */
export function bakeMasks(mesh: Mesh, options: MaskOptions, scratch: Scratch): Uint8Array {
  const { indices, tags, channels, layout } = mesh;
  const masks = scratch.u8(indices.length * 4);
  const mark = kernelMemory().mark();
  const samples = probeVertices(mesh, options);
  const weathering = options.surface === 'organic' ? 0 : 1;
  const convexity = vertexConvexity(mesh, scratch);
  // An import's red and green are its colour, not masks.
  const red = layout.includes('growth') ? layout.indexOf('red') : -1;
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    const open = samples[vertex * 8 + 3];
    const onBevel = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_FLAGS] & CONVEX;
    const wear = (onBevel ? 1 : convexity[vertex]) * open;
    const grime = samples[vertex * 8 + 7] + (1 - open) * (0.45 + 0.25 * samples[vertex * 8 + 5]);
    const authored = corner * layout.length + red;
    masks[corner * 4] = 0.5 + 255 * Math.max(0, Math.min(1, weathering * wear + (red < 0 ? 0 : channels[authored])));
    masks[corner * 4 + 1] =
      0.5 + 255 * Math.max(0, Math.min(1, weathering * grime + (red < 0 ? 0 : channels[authored + 1])));
    if (!weathering && masks[corner * 4 + 1] < LEAST_GLOW)
      masks[corner * 4 + 1] = masks[corner * 4 + 1] < LEAST_GLOW / 2 ? 0 : LEAST_GLOW;
    masks[corner * 4 + 2] = 0.5 + 255 * open;
    masks[corner * 4 + 3] = 0.5 + 255 * Math.max(0, Math.min(1, red < 0 ? 0 : channels[authored + 2]));
  }
  kernelMemory().release(mark);
  return masks;
}
