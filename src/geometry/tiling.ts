import { CHARTED, type Mesh, TAG_FLAGS, TAG_STRIDE } from './mesh.js';
import type { Scratch } from './scratch.js';

/** UVs in metres for tiling maps, 2 a corner: the surface coordinates, or where there are none, the atlas scaled. */
export function tilingCoordinates(
  { indices, tags, channels, layout }: Mesh,
  atlas: Float32Array,
  metresPerPage: number,
  scratch: Scratch,
): Float32Array {
  const uvs = scratch.f32(atlas.length);
  const u = layout.indexOf('u');
  for (let corner = 0; corner < indices.length; corner++) {
    const charted = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_FLAGS] & CHARTED;
    for (let k = 0; k < 2; k++)
      uvs[corner * 2 + k] = charted ? channels[corner * layout.length + u + k] : atlas[corner * 2 + k] * metresPerPage;
  }
  return uvs;
}
