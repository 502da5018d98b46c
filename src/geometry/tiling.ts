import type { Scratch } from '../kernels/scratch.js';
import { uvArea } from './atlas/outlines.js';
import { CHARTED, type Mesh, TAG_FLAGS, TAG_STRIDE, triangleCountOf } from './mesh.js';

/** UVs in metres for tiling maps, 2 a corner: the surface coordinates, or where there are none, the atlas scaled. */
export function tilingCoordinates(
  mesh: Mesh,
  atlas: Float32Array,
  metresPerPage: number,
  scratch: Scratch,
): Float32Array {
  const { tags, channels, layout } = mesh;
  const uvs = scratch.f32(atlas.length);
  const u = layout.indexOf('u');
  for (let triangle = 0, first = 0; triangle < triangleCountOf(mesh); triangle++, first += 6) {
    const charted = tags[triangle * TAG_STRIDE + TAG_FLAGS] & CHARTED;
    for (let at = first; at < first + 6; at++) {
      uvs[at] = charted ? channels[(at >> 1) * layout.length + u + (at & 1)] : atlas[at] * metresPerPage;
    }
    if (!charted || uvArea(uvs, triangle) !== 0) continue;
    // A collapse can leave all three corners on one line of the chart. The triangle then takes its shape from the atlas.
    for (let at = first + 2; at < first + 6; at++) {
      uvs[at] = uvs[first + (at & 1)] + (atlas[at] - atlas[first + (at & 1)]) * metresPerPage;
    }
  }
  return uvs;
}
