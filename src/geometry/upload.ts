import { CORNER } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory } from '../kernels/memory.js';
import { copyMesh, type Mesh, TAG_PART, TAG_STRIDE } from './mesh.js';

/** Makes a copy the kernels' mesh in hand, with room for `spare` more vertices and triangles. */
export function uploadMesh(source: Mesh, spare = 0): Mesh {
  const mesh = copyMesh(source, kernelMemory(), spare);
  const { positions, indices, tags, channels, layout } = mesh;
  kernels().setMesh(positions.byteOffset, indices.byteOffset, tags.byteOffset, channels.byteOffset, layout.length);
  return mesh;
}

/** Records with the position and part filled in. */
export function uploadCorners({ positions, indices, tags }: Mesh): Float32Array {
  const records = kernelMemory().f32(indices.length * CORNER);
  for (let corner = 0; corner < indices.length; corner++) {
    for (let k = 0; k < 3; k++) records[corner * CORNER + k] = positions[indices[corner] * 3 + k];
    records[corner * CORNER + 3] = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_PART];
  }
  return records;
}
