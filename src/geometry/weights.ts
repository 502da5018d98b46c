// Skin weights. A soft bone is a channel, so that every operation blends it as it does any other.

import type { Scratch } from '../kernels/scratch.js';
import { type Mesh, TAG_PART, TAG_STRIDE, vertexCountOf } from './mesh.js';

const PREFIX = 'bone:';
/** Weights are whole numbers of these steps, so that four floats sum to exactly 1. */
const STEPS = 4096;

export const weightChannel = (bone: string): string => PREFIX + bone;
export const isWeightChannel = (channel: string): boolean => channel.startsWith(PREFIX);

/** 4 a vertex, the heaviest first. */
export interface Influences {
  readonly joints: Uint8Array;
  readonly weights: Float32Array;
}

function keepHeaviest(shares: Float64Array, { joints, weights }: Influences, vertex: number): void {
  const at = vertex * 4;
  let total = 0;
  for (let rank = 0; rank < 4; rank++) {
    let heaviest = 0;
    for (let joint = 1; joint < shares.length; joint++) if (shares[joint] > shares[heaviest]) heaviest = joint;
    joints[at + rank] = heaviest;
    weights[at + rank] = shares[heaviest];
    total += shares[heaviest];
    shares[heaviest] = 0;
  }
  let rest = STEPS;
  for (let rank = 1; rank < 4; rank++) {
    const steps = Math.round((STEPS * weights[at + rank]) / total);
    weights[at + rank] = steps / STEPS;
    if (!steps) joints[at + rank] = 0;
    rest -= steps;
  }
  weights[at] = rest / STEPS;
}

/** Whatever the channels leave of a weight of 1 goes to the part's own bone. One corner speaks for a seam, so none opens. */
export function influencesOf(
  mesh: Mesh,
  bones: readonly string[],
  jointOfPart: readonly number[],
  scratch: Scratch,
): Influences {
  const { indices, tags, channels, layout } = mesh;
  const influences = { joints: scratch.u8(vertexCountOf(mesh) * 4), weights: scratch.f32(vertexCountOf(mesh) * 4) };
  const channelOfJoint = bones.map((bone) => layout.indexOf(weightChannel(bone)));
  const shares = scratch.f64(bones.length);
  for (let corner = 0; corner < indices.length; corner++) {
    if (influences.weights[indices[corner] * 4] !== 0) continue;
    let given = 0;
    for (let joint = 0; joint < shares.length; joint++) {
      const channel = channelOfJoint[joint];
      shares[joint] = channel < 0 ? 0 : Math.max(0, channels[corner * layout.length + channel]);
      given += shares[joint];
    }
    shares[jointOfPart[tags[((corner / 3) | 0) * TAG_STRIDE + TAG_PART]]] += Math.max(0, 1 - given);
    keepHeaviest(shares, influences, indices[corner]);
  }
  return influences;
}
