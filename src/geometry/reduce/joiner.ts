import type { Scratch } from '../../kernels/scratch.js';
import { allocateMesh, type Mesh, TAG_STRIDE, triangleCountOf, trimMesh, vertexCountOf } from '../mesh.js';

/** Lays meshes end to end in room that was taken beforehand. Their tags stay as they are. */
export class Joiner {
  private readonly room: Mesh;
  private vertices = 0;
  private triangles = 0;

  constructor(triangles: number, layout: readonly string[], scratch: Scratch) {
    this.room = allocateMesh(triangles * 3, triangles, layout, scratch);
  }

  add(mesh: Mesh): void {
    const { room, vertices, triangles } = this;
    room.positions.set(mesh.positions, vertices * 3);
    room.tags.set(mesh.tags, triangles * TAG_STRIDE);
    room.channels.set(mesh.channels, triangles * 3 * room.layout.length);
    for (let corner = 0; corner < mesh.indices.length; corner++)
      room.indices[triangles * 3 + corner] = mesh.indices[corner] + vertices;
    this.vertices += vertexCountOf(mesh);
    this.triangles += triangleCountOf(mesh);
  }

  mesh(): Mesh {
    return trimMesh(this.room, this.vertices, this.triangles);
  }
}
