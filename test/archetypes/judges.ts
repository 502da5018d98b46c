// Two measures of a finished package that no gate takes.

import { validateBytes } from 'gltf-validator';
import { direction } from '../../src/proof/camera.js';
import { renderLevel } from '../support/render.js';

export async function khronosErrors(files, id = 'test_1') {
  const { issues } = await validateBytes(files.get(`GEN_${id}.glb`), {
    externalResourceFunction: async (uri) => files.get(uri),
  });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** A level's light and coverage over LOD0's, in the proofs' renderer, which unlike the gate's has shadows and occlusion. */
export function sharesOfLod0(model, manifest, level) {
  const target = manifest.boundsMin.map((low, axis) => (low + manifest.boundsMax[axis]) / 2);
  const diagonal = Math.sqrt(
    manifest.boundsMax.reduce(
      (sum, high, axis) => sum + (high - manifest.boundsMin[axis]) * (high - manifest.boundsMin[axis]),
      0,
    ),
  );
  const position = direction(35, 20).map((along, axis) => target[axis] + along * 10 * diagonal);
  const [near, far] = [0, level].map((shown) => {
    const { pixels } = renderLevel(model, shown, { position, target, fieldOfView: 6 }, 96);
    return [pixels.reduce((sum, value) => sum + value, 0), pixels.filter(Boolean).length];
  });
  return far.map((total, at) => total / near[at]);
}
