// One view of one level, rasterised once. Any number of pictures are then painted from its samples.
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { MergedMesh } from '../model/merged-mesh.js';
import { identity } from '../model/walk.js';
import type { Lens } from './camera.js';
import { Canvas } from './canvas.js';
import { type Figure, uploadThing } from './figures.js';
import { clearView, type KernelView, perspectiveView } from './views.js';

/** It lives in the kernels' memory. */
export interface Frame {
  readonly mesh: MergedMesh;
  readonly figure: Figure;
  readonly thing: number;
  readonly lens: Lens;
  /** The solids; and then, where there is any, the nearest glass in front of them. */
  readonly layers: readonly KernelView[];
}

/** A floor at height `ground` hides what is bedded into it. */
export function captureFrame(mesh: MergedMesh, figure: Figure, lens: Lens, ground?: number): Frame {
  const thing = uploadThing(figure, identity());
  const solid = perspectiveView(lens, thing);
  clearView(solid, lens, ground);
  const layers = figure.hasClear ? [solid, perspectiveView(lens, thing, solid.depths)] : [solid];
  for (const [layer, view] of layers.entries()) kernels().drawThing(view.address, thing, layer);
  return { mesh, figure, thing, lens, layers };
}

/** Paints it over a copy of the backdrop. `style` uploads a Style of kernels/assembly/studio/records.ts. */
export const paint = ({ layers }: Frame, { width, height, pixels }: Canvas, style: () => number): Canvas =>
  borrowing((memory) => {
    const record = style();
    // The kernels read four bytes at every pixel.
    const painted = memory.u8(pixels.length + 1);
    painted.set(pixels);
    for (const view of layers) borrowing(() => kernels().paintFrame(record, view.address, painted.byteOffset));
    return new Canvas(width, height, painted.slice(0, pixels.length));
  });
