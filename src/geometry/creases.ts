import type { Scratch } from '../kernels/scratch.js';
import { BEVEL_DEGREES } from '../standard/rules.js';
import { facePlanes } from './measure.js';
import { CURVED, type Mesh, NONE, previousCorner, TAG_FLAGS, TAG_PATCH, TAG_STRIDE, triangleOf } from './mesh.js';
import { radians } from './scalar.js';
import { findTwins } from './topology.js';

/** For each corner's edge, how sharp a ridge it is: 0 up to the bevel angle and in hollows, 1 at 120 degrees more. */
export function edgeConvexity(mesh: Mesh, scratch: Scratch): Float32Array {
  const { positions, indices, tags } = mesh;
  const convexity = scratch.f32(indices.length);
  const mark = scratch.mark();
  const faces = facePlanes(mesh, scratch);
  const twins = findTwins(mesh, scratch);
  const threshold = radians(BEVEL_DEGREES);
  const limit = Math.cos(threshold);
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    if (twin === NONE || twin < corner) continue;
    const a = triangleOf(corner);
    const b = triangleOf(twin);
    let cosine = 0;
    let rise = 0;
    for (let k = 0; k < 3; k++) {
      cosine += faces[a * 4 + k] * faces[b * 4 + k];
      rise +=
        faces[a * 4 + k] * (positions[indices[previousCorner(twin)] * 3 + k] - positions[indices[corner] * 3 + k]);
    }
    const curved = tags[a * TAG_STRIDE + TAG_FLAGS] & tags[b * TAG_STRIDE + TAG_FLAGS] & CURVED;
    if (
      cosine >= limit ||
      rise > 0 ||
      (curved && tags[a * TAG_STRIDE + TAG_PATCH] === tags[b * TAG_STRIDE + TAG_PATCH])
    )
      continue;
    convexity[corner] = Math.min(1, (Math.acos(Math.max(-1, cosine)) - threshold) / radians(120));
    convexity[twin] = convexity[corner];
  }
  scratch.release(mark);
  return convexity;
}
