import { edgeConvexity } from '../geometry/creases.js';
import { CONVEX, type Mesh, nextCorner, TAG_FLAGS, TAG_STRIDE, vertexCountOf } from '../geometry/mesh.js';
import { clamp } from '../geometry/scalar.js';
import type { Scratch } from '../kernels/scratch.js';
import type { SurfaceKind } from '../model/kinds.js';
import { CAVITY_DIRT, CAVITY_DIRT_UP } from '../shader/constants.js';
import { LEAST_GLOW } from '../standard/rules.js';
import { measureOcclusion, OCCLUSION_STRIDE, type Surroundings } from './occlusion.js';

/** An archetype's own channel: the share of the light that gets past what lies beyond the asset. */
const SKY_CHANNEL = 'mask:sky';

export interface MaskOptions extends Surroundings {
  readonly surface: SurfaceKind;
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
  const occlusion = measureOcclusion(mesh, options, scratch);
  const weathering = options.surface === 'organic' ? 0 : 1;
  const convexity = vertexConvexity(mesh, scratch);
  const red = layout.indexOf('red');
  const sky = layout.indexOf(SKY_CHANNEL);
  for (let corner = 0; corner < indices.length; corner++) {
    const open = occlusion[corner * OCCLUSION_STRIDE] * (sky < 0 ? 1 : clamp(channels[corner * layout.length + sky]));
    const onBevel = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_FLAGS] & CONVEX;
    const wear = (onBevel ? 1 : convexity[indices[corner]]) * open;
    const grime =
      occlusion[corner * OCCLUSION_STRIDE + 1] +
      (1 - open) * (CAVITY_DIRT + CAVITY_DIRT_UP * options.normals[corner * 3 + 1]);
    const authored = corner * layout.length + red;
    masks[corner * 4] = 0.5 + 255 * Math.max(0, Math.min(1, weathering * wear + (red < 0 ? 0 : channels[authored])));
    masks[corner * 4 + 1] =
      0.5 + 255 * Math.max(0, Math.min(1, weathering * grime + (red < 0 ? 0 : channels[authored + 1])));
    if (!weathering && masks[corner * 4 + 1] < LEAST_GLOW)
      masks[corner * 4 + 1] = masks[corner * 4 + 1] < LEAST_GLOW / 2 ? 0 : LEAST_GLOW;
    masks[corner * 4 + 2] = 0.5 + 255 * open;
    masks[corner * 4 + 3] = 0.5 + 255 * Math.max(0, Math.min(1, red < 0 ? 0 : channels[authored + 2]));
  }
  return masks;
}
