// A collapse shrinks what is round, until rods are threads and necks part. This moves the vertices back over the surface.
import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { copyMesh, type Mesh, vertexCountOf } from '../mesh.js';
import { NEAREST_STRIDE, nearestPoints } from '../nearest.js';
import { mendSlivers } from '../repair/editor.js';
import { sampleSurface } from './samples.js';

const SAMPLES = 5000;
const ROUNDS = 4;
/** Of the diagonal. What lies further off has been lost, and pulls nothing. */
const REACH = 0.03;
/** A vertex that has fewer samples than this moves less. */
const INERTIA = 0.5;

/** Least squares, by turns with finding each sample's nearest point. Locked vertices stay. */
export function refit(coarse: Mesh, source: Mesh, scratch: Scratch): Mesh {
  const mesh = copyMesh(coarse, scratch);
  const { positions, indices, channels, layout } = mesh;
  const { points, normals } = sampleSurface(source, SAMPLES, scratch);
  const reach = REACH * boundsOf(source.positions).diagonal;
  const lock = layout.indexOf('lock');
  const pulls = scratch.f64(vertexCountOf(mesh) * 4);
  for (let round = 0; round < ROUNDS; round++) {
    const nearest = nearestPoints(mesh, points, scratch, { normals, penalty: reach * reach });
    pulls.fill(0);
    for (let sample = 0, at = 0; at < nearest.length; sample++, at += NEAREST_STRIDE) {
      if (!(nearest[at + 3] < reach)) continue;
      const corner = nearest[at] * 3;
      for (let k = 0; k < 3; k++) {
        const first = positions[indices[corner] * 3 + k];
        const second = (positions[indices[corner + 1] * 3 + k] - first) * nearest[at + 1];
        const gap =
          points[sample * 3 + k] - first - second - (positions[indices[corner + 2] * 3 + k] - first) * nearest[at + 2];
        for (let side = 0; side < 3; side++) {
          const share = side ? nearest[at + side] : 1 - nearest[at + 1] - nearest[at + 2];
          pulls[indices[corner + side] * 4 + k] += share * gap;
          pulls[indices[corner + side] * 4 + 3] += share / 3;
        }
      }
    }
    for (let corner = 0; lock >= 0 && corner < indices.length; corner++)
      if (channels[corner * layout.length + lock] > 0.5) pulls[indices[corner] * 4 + 3] = Infinity;
    for (let at = 0; at < positions.length; at++) {
      const vertex = (at / 3) | 0;
      positions[at] += pulls[vertex * 4 + (at % 3)] / (pulls[vertex * 4 + 3] + INERTIA);
    }
  }
  return mendSlivers(mesh, scratch).mesh;
}
