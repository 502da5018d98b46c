import { kernels } from '../../kernels/kernels.js';
import { borrowing } from '../../kernels/memory.js';
import { DEPTH_PIXELS } from '../../kernels/shared.js';
import { boundsOf, facePlanes } from '../measure.js';
import type { Mesh } from '../mesh.js';
import { DepthImage, VIEWS } from './depths.js';

const OUTLINE_WEIGHT = 4;

/** How unlike its source a reduced mesh looks: 0 for alike, and about 1 for unrecognisable. */
export function unlikeness(source: Mesh, reduced: Mesh): number {
  const { surfaceError, worstOutline } = compare(source, reduced);
  return surfaceError + OUTLINE_WEIGHT * worstOutline;
}

/** In the worst view, the share of either outline that lies more than about 1% of the diagonal from the other. */
export const strayOutline = (source: Mesh, reduced: Mesh): number => compare(source, reduced).worstOutline;

function compare(source: Mesh, reduced: Mesh): { surfaceError: number; worstOutline: number } {
  const { outlineDepths, strayShare, meanSurfaceError } = kernels();
  const frame = boundsOf(source.positions);
  return borrowing((memory) => {
    const [before, after] = [source, reduced].map((mesh) => ({
      image: new DepthImage(mesh, frame, memory),
      outline: memory.take(DEPTH_PIXELS * DEPTH_PIXELS),
      faces: facePlanes(mesh, memory).byteOffset,
    }));
    let worstOutline = 0;
    let surfaceError = 0;
    for (let view = 0; view < VIEWS.length; view++) {
      for (const { image, outline } of [before, after]) {
        image.draw(view);
        outlineDepths(image.address, outline);
      }
      const stray = Math.max(strayShare(before.outline, after.outline), strayShare(after.outline, before.outline));
      worstOutline = Math.max(worstOutline, stray);
      surfaceError +=
        meanSurfaceError(before.image.address, after.image.address, before.faces, after.faces) / VIEWS.length;
    }
    return { surfaceError, worstOutline };
  });
}
