// The sound model of models.ts, with its upper half on a bone that a clip moves.
import { heapScratch } from '../../src/kernels/scratch.js';
import { withVertexAnimation } from '../../systems/output/vat.js';
import { REST, soundModel } from './models.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The clip lifts the top by each of `lifts` in turn, in metres. */
export function skinnedModel(lifts = [0, 0.1, 0], bones = 2) {
  const joints = Array.from({ length: bones }, (_, at) => `BONE_${at}`);
  const times = Float32Array.from(lifts.keys());
  const values = Float32Array.from(lifts.flatMap((lift) => [0, lift, 0]));
  const model = soundModel({
    markers: joints.map((name, at) => ({ name, role: 'bone', ...REST, ...(at > 0 && { parent: joints[0] }) })),
    skin: { joints, inverseBinds: Float32Array.from(joints.flatMap(() => IDENTITY)) },
    clips: [
      {
        name: 'breathe',
        times,
        tracks: [{ node: joints[1], path: 'translation', times, values, interpolation: 'LINEAR' }],
      },
    ],
  });
  for (const { node } of model.levels.slice(0, 3)) {
    const [first] = node.primitives;
    const heights = [...first.positions].filter((_, at) => at % 3 === 1);
    first.joints = Uint8Array.from(heights.flatMap((height) => [height > 0.5 ? 1 : 0, 0, 0, 0]));
    first.weights = Float32Array.from(heights.flatMap(() => [1, 0, 0, 0]));
  }
  return model;
}

export const vatModel = (lifts?) => withVertexAnimation(skinnedModel(lifts), heapScratch, heapScratch);

/** A model, after `spoil` has changed it or LOD0's primitive in place. */
export function changed(model, spoil) {
  spoil(model.levels[0].node.primitives[0], model);
  return model;
}
