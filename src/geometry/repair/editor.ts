import {
  allocateMesh,
  copyChannels,
  copyTags,
  type Mesh,
  NONE,
  nextCorner,
  previousCorner,
  TAG_PATCH,
  TAG_SLOT,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import type { Scratch } from '../scratch.js';

/** What `obstacle` returns where a merge would lay one triangle on another. */
export const DOUBLED = -2;

/** Whether two corners agree in slot, patch and every channel, so that no seam runs between them. */
export function sameWedge(mesh: Mesh, a: number, b: number): boolean {
  const { tags, channels } = mesh;
  const tagsA = triangleOf(a) * TAG_STRIDE;
  const tagsB = triangleOf(b) * TAG_STRIDE;
  if (tags[tagsA + TAG_SLOT] !== tags[tagsB + TAG_SLOT]) return false;
  if (tags[tagsA + TAG_PATCH] !== tags[tagsB + TAG_PATCH]) return false;
  const stride = mesh.layout.length;
  for (let k = 0; k < stride; k++)
    if (Math.abs(channels[a * stride + k] - channels[b * stride + k]) > 1e-5) return false;
  return true;
}

/** A copy of a mesh whose triangles can be removed, added and joined to other vertices. It need not be manifold. */
export class MeshEditor {
  /** Longer than what is in use, and with dead triangles in it until `compact`. */
  readonly mesh: Mesh;
  vertexCount: number;
  triangleCount: number;
  readonly dead: Uint8Array;
  /** The live corners at a vertex are `first[vertex]`, then `next[corner]` until NONE. */
  readonly first: Int32Array;
  readonly next: Int32Array;
  private readonly previous: Int32Array;

  /** The neighbours of the vertex last given to `gather`. */
  readonly ring: Int32Array;
  ringSize = 0;
  /** For each vertex, how many triangles it shares with the gathered one. */
  readonly shared: Int32Array;
  private readonly tally: Int32Array;

  /** `spare` is how many vertices, and how many triangles, may be added. */
  constructor(source: Mesh, spare: number, scratch: Scratch) {
    this.vertexCount = vertexCountOf(source);
    this.triangleCount = triangleCountOf(source);
    const vertices = this.vertexCount + spare;
    const triangles = this.triangleCount + spare;
    this.mesh = allocateMesh(vertices, triangles, source.layout, scratch);
    this.mesh.positions.set(source.positions);
    this.mesh.indices.set(source.indices);
    this.mesh.tags.set(source.tags);
    this.mesh.channels.set(source.channels);
    this.dead = scratch.u8(triangles);
    this.first = scratch.i32(vertices);
    this.next = scratch.i32(triangles * 3);
    this.previous = scratch.i32(triangles * 3);
    this.ring = scratch.i32(vertices);
    this.shared = scratch.i32(vertices);
    this.tally = scratch.i32(vertices);
    this.linkAll();
  }

  /** The part in use. It has no dead triangles straight after `compact`. */
  view(): Mesh {
    return trimMesh(this.mesh, this.vertexCount, this.triangleCount);
  }

  /** Closes up dead triangles and unused vertices. Both are renumbered, in order. */
  compact(): void {
    const { mesh, dead, first, ring: oldToNew } = this;
    const { positions, indices } = mesh;
    this.forgetRing();
    let vertices = 0;
    for (let vertex = 0; vertex < this.vertexCount; vertex++) {
      if (first[vertex] === NONE) continue;
      for (let axis = 0; axis < 3; axis++) positions[vertices * 3 + axis] = positions[vertex * 3 + axis];
      oldToNew[vertex] = vertices++;
    }
    let triangles = 0;
    for (let triangle = 0; triangle < this.triangleCount; triangle++) {
      if (dead[triangle]) continue;
      copyTags(mesh, triangles, mesh, triangle);
      for (let k = 0; k < 3; k++) {
        indices[triangles * 3 + k] = oldToNew[indices[triangle * 3 + k]];
        copyChannels(mesh, triangles * 3 + k, mesh, triangle * 3 + k);
      }
      triangles++;
    }
    dead.fill(0, 0, this.triangleCount);
    this.vertexCount = vertices;
    this.triangleCount = triangles;
    this.linkAll();
  }

  /** The corner whose edge runs from one vertex to the other, or NONE. */
  findEdge(from: number, to: number): number {
    const { indices } = this.mesh;
    let corner = this.first[from];
    while (corner !== NONE && indices[nextCorner(corner)] !== to) corner = this.next[corner];
    return corner;
  }

  gather(vertex: number): void {
    const { ring, shared, next } = this;
    const { indices } = this.mesh;
    this.forgetRing();
    let size = 0;
    for (let corner = this.first[vertex]; corner !== NONE; corner = next[corner]) {
      const ahead = indices[nextCorner(corner)];
      const behind = indices[previousCorner(corner)];
      if (shared[ahead]++ === 0) ring[size++] = ahead;
      if (shared[behind]++ === 0) ring[size++] = behind;
    }
    this.ringSize = size;
  }

  /**
   * What stops the gathered vertex `from` merging into its neighbour `to` with the surface still manifold: NONE,
   * DOUBLED, or a vertex that makes a loop of three edges with them, round a neck or a tunnel.
   */
  obstacle(from: number, to: number): number {
    const { shared, tally, next } = this;
    const { indices } = this.mesh;
    const apex = 1 << 20;
    let found = NONE;
    for (let corner = this.first[to]; corner !== NONE; corner = next[corner]) {
      const ahead = indices[nextCorner(corner)];
      const behind = indices[previousCorner(corner)];
      if (shared[ahead]) tally[ahead] += behind === from ? apex : 1;
      if (shared[behind]) tally[behind] += ahead === from ? apex : 1;
      if (shared[ahead] && shared[behind] && this.hasTriangle(from, ahead, behind)) found = DOUBLED;
    }
    for (let k = 0; k < this.ringSize; k++) {
      const other = this.ring[k];
      const count = tally[other];
      tally[other] = 0;
      // Two border edges may become one inner edge: that closes a three-sided hole.
      const closesHole = count === 1 && shared[other] === 1 && shared[to] === 1;
      if (found < 0 && count > 0 && count < apex && !closesHole) found = other;
    }
    return found;
  }

  /**
   * Moves `from` onto `to` and removes the triangles between them, returning how many. A moved corner takes the
   * channels that its own side of any seam has at `to`, and keeps its own where that side does not reach `to`.
   */
  merge(from: number, to: number): number {
    const { mesh, next, first } = this;
    if (mesh.layout.length > 0) this.carryChannels(from, to);
    let removed = 0;
    for (let corner = first[from]; corner !== NONE; ) {
      const following = next[corner];
      if (this.cornerBeside(corner, to) === NONE) this.reattach(corner, to);
      else {
        this.remove(triangleOf(corner));
        removed++;
      }
      corner = following;
    }
    return removed;
  }

  remove(triangle: number): void {
    this.dead[triangle] = 1;
    for (let k = 0; k < 3; k++) this.unlink(triangle * 3 + k);
  }

  reattach(corner: number, vertex: number): void {
    this.unlink(corner);
    this.mesh.indices[corner] = vertex;
    this.link(corner);
  }

  /** A new vertex in the same place, with no triangles yet. */
  cloneVertex(vertex: number): number {
    this.mesh.positions.copyWithin(this.vertexCount * 3, vertex * 3, vertex * 3 + 3);
    return this.vertexCount++;
  }

  /** A new triangle on the vertices of three corners, with the tags and channels of the first. */
  addTriangle(a: number, b: number, c: number): void {
    const { mesh } = this;
    const triangle = this.triangleCount++;
    copyTags(mesh, triangle, mesh, triangleOf(a));
    for (let k = 0; k < 3; k++) {
      const source = k === 0 ? a : k === 1 ? b : c;
      mesh.indices[triangle * 3 + k] = mesh.indices[source];
      copyChannels(mesh, triangle * 3 + k, mesh, a);
      this.link(triangle * 3 + k);
    }
  }

  /** The corner at `vertex` in the same triangle as `corner`, or NONE. */
  cornerBeside(corner: number, vertex: number): number {
    const { indices } = this.mesh;
    if (indices[nextCorner(corner)] === vertex) return nextCorner(corner);
    return indices[previousCorner(corner)] === vertex ? previousCorner(corner) : NONE;
  }

  private hasTriangle(a: number, b: number, c: number): boolean {
    for (let corner = this.first[a]; corner !== NONE; corner = this.next[corner]) {
      if (this.cornerBeside(corner, b) !== NONE && this.cornerBeside(corner, c) !== NONE) return true;
    }
    return false;
  }

  private carryChannels(from: number, to: number): void {
    const { mesh, next, first } = this;
    for (let corner = first[from]; corner !== NONE; corner = next[corner]) {
      if (this.cornerBeside(corner, to) !== NONE) continue;
      for (let dying = first[from]; dying !== NONE; dying = next[dying]) {
        const target = this.cornerBeside(dying, to);
        if (target === NONE || !sameWedge(mesh, corner, dying)) continue;
        copyChannels(mesh, corner, mesh, target);
        break;
      }
    }
  }

  private forgetRing(): void {
    for (let k = 0; k < this.ringSize; k++) this.shared[this.ring[k]] = 0;
    this.ringSize = 0;
  }

  private linkAll(): void {
    this.first.fill(NONE);
    for (let corner = 0; corner < this.triangleCount * 3; corner++) this.link(corner);
  }

  private link(corner: number): void {
    const vertex = this.mesh.indices[corner];
    const head = this.first[vertex];
    this.next[corner] = head;
    this.previous[corner] = NONE;
    if (head !== NONE) this.previous[head] = corner;
    this.first[vertex] = corner;
  }

  private unlink(corner: number): void {
    const before = this.previous[corner];
    const after = this.next[corner];
    if (before === NONE) this.first[this.mesh.indices[corner]] = after;
    else this.next[before] = after;
    if (after !== NONE) this.previous[after] = before;
  }
}
