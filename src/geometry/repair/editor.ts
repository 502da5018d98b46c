import { kernels } from '../../kernels/kernels.js';
import { borrowing, kernelMemory } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { boundsOf, facePlanes } from '../measure.js';
import { copyMesh, type Mesh, triangleCountOf, trimMesh, vertexCountOf } from '../mesh.js';
import { findTwins } from '../topology.js';
import { uploadMesh } from '../upload.js';

/** A copy of a mesh that the kernels of kernels/assembly/edit work on. They hold one at a time. */
export class MeshEditor {
  private readonly room: Mesh;

  /** `spare` is how many vertices, and how many triangles, may be added. */
  constructor(source: Mesh, spare: number) {
    this.room = uploadMesh(source, spare);
    const lock = source.layout.indexOf('lock');
    kernels().openEditor(vertexCountOf(source), triangleCountOf(source), spare, lock, MIN_DOUBLE_AREA);
  }

  /** The part in use. Removed triangles stay in it until the kernels' `compact`. */
  view(): Mesh {
    return trimMesh(this.room, kernels().editedVertices(), kernels().editedTriangles());
  }

  /** Gives `work` fresh quadrics, and the address of the edges' twins. */
  withQuadrics<Result>(work: (twins: number) => Result): Result {
    return borrowing(() => {
      const mesh = this.view();
      const twins = findTwins(mesh, kernelMemory()).byteOffset;
      kernels().measureQuadrics(twins, facePlanes(mesh, kernelMemory()).byteOffset, boundsOf(mesh.positions).diagonal);
      return work(twins);
    });
  }
}

/** Removes the triangles that are too small for the standard, keeping the surface closed, and counts them. */
export const mendSlivers = (mesh: Mesh, scratch: Scratch): { mesh: Mesh; slivers: number } =>
  borrowing(() => {
    const editor = new MeshEditor(mesh, 0);
    const slivers = kernels().mendSlivers();
    return { mesh: slivers > 0 ? copyMesh(editor.view(), scratch) : mesh, slivers };
  });
