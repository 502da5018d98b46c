// An import has no authored masks, so these gates judge generated assets only.

import { isPlant } from '../rules.js';
import { everyLod, type Gate, isGenerated } from './gate.js';
import type { Inspection } from './inspection.js';
import { IntList } from './measure/int-list.js';
import type { Reading } from './measure/reading.js';
import { occludedShare } from './measure/views.js';

const RED = 0;
const OCCLUSION = 2;
/** A shape with less of itself in hollows has no occlusion to speak of. */
const MIN_OCCLUDED_SHARE = 0.015;

/** The value that `share` of these corners lie below. */
function quantile(masks: Uint8Array, corners: Uint32Array | Int32Array, channel: number, share: number): number {
  const histogram = new Uint32Array(256);
  for (let corner = 0; corner < corners.length; corner++) histogram[masks[corners[corner] * 4 + channel]]++;
  let remaining = Math.floor(corners.length * share);
  return histogram.findIndex((count) => {
    remaining -= count;
    return remaining < 0;
  });
}

function spread({ mesh: { masks, indices } }: Inspection, channel: number): Reading {
  return { figure: quantile(masks, indices, channel, 0.995) - quantile(masks, indices, channel, 0.005) };
}

/** The root is the vertex nearest the origin or, in a clump with several, among those on the ground. */
function swayAtRoot({ mesh: { positions, masks, indices }, lod0, scratch }: Inspection): Reading {
  let ground = Infinity;
  let nearest = Infinity;
  let anchor = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const x = positions[indices[corner] * 3];
    const y = positions[indices[corner] * 3 + 1];
    const z = positions[indices[corner] * 3 + 2];
    ground = Math.min(ground, Math.abs(y));
    if (x * x + y * y + z * z >= nearest) continue;
    nearest = x * x + y * y + z * z;
    anchor = corner;
  }
  const ankle = ground + 0.02 * lod0.box.diagonal;
  const foot = new IntList(scratch);
  for (let corner = 0; corner < indices.length; corner++)
    if (Math.abs(positions[indices[corner] * 3 + 1]) <= ankle) foot.push(indices[corner]);
  const figure = Math.min(masks[indices[anchor] * 4 + RED], quantile(masks, foot.view(), RED, 0.1));
  return { figure, culprit: Math.floor(anchor / 3) };
}

export const MASK_GATES: readonly Gate[] = [
  {
    code: 'mask-red-spread',
    measures: 'the range of the red mask, of 255,',
    comparison: 'at-least',
    // The LOD2 of a solid may be a few boxes, worn alike at every corner.
    limits: ({ model }) => (isPlant(model.assetClass) ? everyLod(4) : [4, 4]),
    when: isGenerated,
    read: (level) => spread(level, RED),
  },
  {
    code: 'mask-occlusion-spread',
    measures: 'the range of the occlusion mask, of 255,',
    comparison: 'at-least',
    limits: [30, 10, 10],
    when: (level) => isGenerated(level) && occludedShare(level.mesh, level.views, level.scratch) >= MIN_OCCLUDED_SHARE,
    read: (level) => spread(level, OCCLUSION),
  },
  {
    code: 'mask-occlusion-open',
    measures: 'the occlusion mask where the surface is most open, of 255,',
    comparison: 'at-least',
    limits: everyLod(160),
    when: isGenerated,
    read: ({ mesh }) => ({ figure: quantile(mesh.masks, mesh.indices, OCCLUSION, 0.995) }),
  },
  {
    code: 'sway-at-root',
    measures: 'the sway at the root, of 255,',
    comparison: 'at-most',
    limits: everyLod(2),
    when: (level) => isGenerated(level) && isPlant(level.model.assetClass),
    read: swayAtRoot,
  },
];
