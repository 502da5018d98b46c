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

/** The mean difference between two levels, of 255, over the pixels that either covers on a 1080-line screen. */
export function popAt(model, manifest, level) {
  const { distance, screenCoverage } = manifest.levels[level - 1];
  const size = Math.ceil(1080 * screenCoverage);
  const target = manifest.boundsMin.map((low, axis) => (low + manifest.boundsMax[axis]) / 2);
  const position = direction(35, 20).map((along, axis) => target[axis] + along * distance);
  const fieldOfView = (Math.atan((size / 1080) * Math.tan(Math.PI / 6)) * 360) / Math.PI;
  const [near, far] = [0, level].map(
    (shown) => renderLevel(model, shown, { position, target, fieldOfView }, size).pixels,
  );
  let [total, covered] = [0, 0];
  for (let at = 0; at < near.length; at++) {
    total += Math.abs(near[at] - far[at]);
    if (near[at] || far[at]) covered++;
  }
  return total / covered;
}
