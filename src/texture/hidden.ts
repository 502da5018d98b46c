import { boundsOf, facePlanes } from '../geometry/measure.js';
import { type Mesh, selectTriangles, triangleCountOf } from '../geometry/mesh.js';
import { uploadCorners } from '../geometry/upload.js';
import { buildTree } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { setSurroundings } from './scene.js';

/** Floats for a position and a normal. */
const PROBE = 8;
/** In diagonals. The shortest rays are a third of it. */
const REACH = 1.5;
/** Barycentric: its middle from the front, then from behind, then near each corner. */
const PLACES = Float64Array.from([2, 2, 2, 2, 2, 2, 5, 0.5, 0.5, 0.5, 5, 0.5, 0.5, 0.5, 5], (part) => part / 6);
const PROBES = PLACES.length / 3;

/** Without the triangles that no ray from outside reaches past the `occluders`. */
export function withoutHidden(mesh: Mesh, occluders: Mesh, scratch: Scratch): Mesh {
  const { positions, indices } = mesh;
  const keep = scratch.u8(triangleCountOf(mesh));
  if (!triangleCountOf(occluders)) return mesh;
  borrowing((memory) => {
    const faces = facePlanes(mesh, memory);
    const probes = memory.f32(PROBES * PROBE);
    setSurroundings(buildTree(uploadCorners(occluders)), 0, REACH * boundsOf(positions).diagonal);
    for (let triangle = 0; triangle < keep.length; triangle++) {
      probes.fill(0);
      for (let probe = 0; probe < PROBES; probe++) {
        for (let k = 0; k < 3; k++) {
          for (let side = 0; side < 3; side++)
            probes[probe * PROBE + k] += PLACES[probe * 3 + side] * positions[indices[triangle * 3 + side] * 3 + k];
          probes[probe * PROBE + 4 + k] = probe === 1 ? -faces[triangle * 4 + k] : faces[triangle * 4 + k];
        }
      }
      keep[triangle] = kernels().isSeen(probes.byteOffset, PROBES);
    }
  });
  return selectTriangles(mesh, keep, scratch);
}
