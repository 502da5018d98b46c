import { facePlanes } from '../measure.js';
import { type Mesh, NONE, nextCorner, previousCorner, triangleCountOf, triangleOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { findTwins } from '../topology.js';

/** What the present trial has done to a triangle. */
export const UNTOUCHED = 0;
export const CARRIED = 1;
export const DEFORMED = 2;

/**
 * A mesh's triangles laid in the plane, counter-clockwise and in metres. Every change is a trial, which ends in
 * `commit` or `rollBack`.
 */
export class Layout {
  readonly triangleCount: number;
  readonly twins: Int32Array;
  /** As `facePlanes`. */
  readonly faces: Float64Array;
  /** 3 a triangle: b, x and y of its true shape (0, 0), (b, 0), (x, y). */
  readonly shapes: Float64Array;
  /** For each corner, the length of its edge on the surface. */
  readonly lengths: Float64Array;
  /** 2 a corner. */
  readonly uvs: Float64Array;
  /** For each corner, its twin where the edge is sewn, and NONE where it is a seam. */
  readonly links: Int32Array;
  /** For each triangle: UNTOUCHED, CARRIED or DEFORMED. */
  readonly states: Uint8Array;
  /** The triangles of the present trial. */
  readonly touched: Uint32Array;
  touchedCount = 0;
  /** The result of `gatherFan`. */
  readonly fan: Uint32Array;
  private readonly keptUvs: Float64Array;
  private readonly keptLinks: Int32Array;

  constructor(
    readonly mesh: Mesh,
    scratch: Scratch,
  ) {
    const corners = mesh.indices.length;
    this.triangleCount = triangleCountOf(mesh);
    this.twins = findTwins(mesh, scratch);
    this.faces = facePlanes(mesh, scratch);
    this.shapes = scratch.f64(corners);
    this.lengths = scratch.f64(corners);
    this.uvs = scratch.f64(corners * 2);
    this.keptUvs = scratch.f64(corners * 2);
    this.links = scratch.i32(corners).fill(NONE);
    this.keptLinks = scratch.i32(corners).fill(NONE);
    this.states = scratch.u8(this.triangleCount);
    this.touched = scratch.u32(this.triangleCount);
    this.fan = scratch.u32(corners);
    measureShapes(mesh, this.faces, this.lengths, this.shapes);
  }

  /** Call before changing a triangle's UVs. */
  touch(triangle: number, state: number): void {
    if (this.states[triangle] === UNTOUCHED) this.touched[this.touchedCount++] = triangle;
    this.states[triangle] = state;
  }

  /** Joins an edge to its twin. Both triangles must be touched before the trial ends. */
  sew(corner: number): void {
    this.links[corner] = this.twins[corner];
    this.links[this.twins[corner]] = corner;
  }

  hasSeam(triangle: number): boolean {
    const { links } = this;
    return (links[triangle * 3] | links[triangle * 3 + 1] | links[triangle * 3 + 2]) < 0;
  }

  /** Lists in `fan` the corners that sewn edges tie to this one, itself included, and returns their count. */
  gatherFan(corner: number): number {
    const { links, fan } = this;
    let count = 0;
    let at = corner;
    do {
      fan[count++] = at;
      at = links[previousCorner(at)];
    } while (at !== NONE && at !== corner);
    if (at === corner) return count;
    for (at = links[corner]; at !== NONE; at = links[at]) {
      at = nextCorner(at);
      fan[count++] = at;
    }
    return count;
  }

  /** Gives a corner's UV to its whole fan, which it gathers. */
  spread(corner: number): number {
    const { uvs, fan } = this;
    const count = this.gatherFan(corner);
    for (let k = 0; k < count; k++) {
      this.touch(triangleOf(fan[k]), DEFORMED);
      uvs[fan[k] * 2] = uvs[corner * 2];
      uvs[fan[k] * 2 + 1] = uvs[corner * 2 + 1];
    }
    return count;
  }

  commit(): void {
    this.endTrial(this.uvs, this.links, this.keptUvs, this.keptLinks);
  }

  rollBack(): void {
    this.endTrial(this.keptUvs, this.keptLinks, this.uvs, this.links);
  }

  private endTrial(uvs: Float64Array, links: Int32Array, toUvs: Float64Array, toLinks: Int32Array): void {
    for (let k = 0; k < this.touchedCount; k++) {
      const triangle = this.touched[k];
      this.states[triangle] = UNTOUCHED;
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        toUvs[corner * 2] = uvs[corner * 2];
        toUvs[corner * 2 + 1] = uvs[corner * 2 + 1];
        toLinks[corner] = links[corner];
      }
    }
    this.touchedCount = 0;
  }
}

/** A triangle with no area is given a trace of one, so that nothing divides by zero. */
function measureShapes({ positions, indices }: Mesh, faces: Float64Array, lengths: Float64Array, shapes: Float64Array) {
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 3;
    const to = indices[nextCorner(corner)] * 3;
    const x = positions[to] - positions[from];
    const y = positions[to + 1] - positions[from + 1];
    const z = positions[to + 2] - positions[from + 2];
    lengths[corner] = Math.max(1e-20, Math.sqrt(x * x + y * y + z * z));
  }
  for (let at = 0; at < indices.length; at += 3) {
    const base = lengths[at];
    const far = lengths[at + 1];
    const near = lengths[at + 2];
    shapes[at] = base;
    shapes[at + 1] = (base * base + (near - far) * (near + far)) / (2 * base);
    shapes[at + 2] = Math.max((2 * faces[triangleOf(at) * 4 + 3]) / base, 1e-9 * near);
  }
}
