import { boundsOf } from '../measure.js';
import type { Mesh } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { BACK, DepthImage, FRONT, LAYERS, PIXELS, VIEWS } from './depths.js';

/** In pixels. A surface this far from where it was counts as wholly wrong. */
const WRONG_DEPTH = 3;
const OUTLINE_WEIGHT = 4;

/** How unlike its source a reduced mesh looks: 0 for alike, and about 1 for unrecognisable. */
export function unlikeness(source: Mesh, reduced: Mesh, scratch: Scratch): number {
  const mark = scratch.mark();
  const frame = boundsOf(source.positions);
  const before = new DepthImage(source, frame, scratch);
  const after = new DepthImage(reduced, frame, scratch);
  const outlineBefore = scratch.u8(PIXELS * PIXELS);
  const outlineAfter = scratch.u8(PIXELS * PIXELS);
  let worstOutline = 0;
  let depthError = 0;
  for (let view = 0; view < VIEWS.length; view++) {
    before.draw(view);
    after.draw(view);
    before.outline(outlineBefore);
    after.outline(outlineAfter);
    worstOutline = Math.max(
      worstOutline,
      strayShare(outlineBefore, outlineAfter),
      strayShare(outlineAfter, outlineBefore),
    );
    depthError += meanDepthError(before.depths, after.depths) / VIEWS.length;
  }
  scratch.release(mark);
  return depthError + OUTLINE_WEIGHT * worstOutline;
}

/** The share of one outline that is more than a pixel from the other. */
function strayShare(own: Uint8Array, other: Uint8Array): number {
  let all = 0;
  let stray = 0;
  for (let at = PIXELS; at < own.length - PIXELS; at++) {
    all += own[at];
    if (!(other[at] | other[at - 1] | other[at + 1] | other[at - PIXELS] | other[at + PIXELS])) stray += own[at];
  }
  return all > 0 ? stray / all : 1;
}

function meanDepthError(before: Float32Array, after: Float32Array): number {
  let count = 0;
  let sum = 0;
  for (let at = 0; at < before.length; at += LAYERS / 2) {
    const was = Math.max(before[at + FRONT], before[at + BACK]);
    const now = Math.max(after[at + FRONT], after[at + BACK]);
    if (was === -Infinity && now === -Infinity) continue;
    sum += Math.min(1, Math.abs(was - now) / WRONG_DEPTH);
    count++;
  }
  return count > 0 ? sum / count : 0;
}
