// Cuts the flat faces of a closed mesh into even triangles, and moves no surface.

import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf, facePlanes } from '../measure.js';
import {
  allocateMesh,
  copyTags,
  type Mesh,
  NONE,
  nextCorner,
  previousCorner,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import { distanceSquared } from '../repair/triangle.js';
import { findTwins } from '../topology.js';

/** The cosine above which two triangles count as one flat face. */
const FLAT = 0.996;
/** Each pass splits the edges over a limit, whose square then shrinks by this. */
const SHRINK = 0.72;
const UNDERSIDE = -0.9999;
const MOST_PASSES = 60;
const MOST_FLIPS = 12;

export interface Refined {
  /** Its channels are 0. */
  readonly mesh: Mesh;
  /** For each triangle, the one that it was cut from. */
  readonly origins: Uint32Array;
}

class Refiner {
  readonly mesh: Mesh;
  readonly origins: Uint32Array;
  vertices: number;
  triangles: number;
  private readonly twins: Int32Array;
  private readonly planes: Float64Array;

  constructor(source: Mesh, room: number, scratch: Scratch) {
    this.vertices = vertexCountOf(source);
    this.triangles = triangleCountOf(source);
    this.mesh = allocateMesh(this.vertices + (room >> 1), room, source.layout, scratch);
    this.mesh.positions.set(source.positions);
    this.mesh.indices.set(source.indices);
    this.origins = scratch.u32(room);
    for (let triangle = 0; triangle < this.triangles; triangle++) this.origins[triangle] = triangle;
    this.twins = scratch.i32(room * 3);
    this.twins.set(findTwins(source, scratch));
    this.planes = facePlanes(source, scratch);
  }

  /** The square of an edge's length; 0 in a face that looks straight down, as under a rock. */
  lengthOf(corner: number): number {
    const { positions, indices } = this.mesh;
    if (this.planes[this.origins[triangleOf(corner)] * 4 + 1] < UNDERSIDE) return 0;
    return distanceSquared(positions, indices[corner], indices[nextCorner(corner)]);
  }

  /**
   * Walks to ever longer edges, until one is the longest of both its triangles (Rivara). Splitting any other would
   * make a triangle thinner, again and again.
   */
  longestFrom(start: number): number {
    let best = start;
    let most = this.lengthOf(start);
    for (let from = NONE; from !== best; ) {
      from = best;
      for (let k = 0; k < 4; k++) {
        const side = k < 2 ? from : this.twins[from];
        const corner = k & 1 ? nextCorner(side) : previousCorner(side);
        const length = this.lengthOf(corner);
        if (length <= most) continue;
        most = length;
        best = corner;
      }
    }
    return best;
  }

  split(corner: number): void {
    const { positions, indices } = this.mesh;
    const twin = this.twins[corner];
    for (let k = 0; k < 3; k++)
      positions[this.vertices * 3 + k] = (positions[indices[corner] * 3 + k] + positions[indices[twin] * 3 + k]) / 2;
    const ahead = this.halve(corner);
    const behind = this.halve(twin);
    this.vertices++;
    this.link(corner, behind);
    this.link(twin, ahead);
    this.mend(previousCorner(corner), MOST_FLIPS);
    this.mend(previousCorner(twin), MOST_FLIPS);
    this.mend(ahead + 1, MOST_FLIPS);
    this.mend(behind + 1, MOST_FLIPS);
  }

  /** Flips an edge within a flat face if that makes its triangles rounder (Delaunay), and then the edges beyond. */
  mend(corner: number, depth: number): void {
    const { twins, planes, origins } = this;
    const { positions, indices } = this.mesh;
    const twin = twins[corner];
    if (depth === 0) return;
    const own = origins[triangleOf(corner)] * 4;
    const other = origins[triangleOf(twin)] * 4;
    let flatness = 0;
    for (let k = 0; k < 3; k++) flatness += planes[own + k] * planes[other + k];
    if (flatness < FLAT) return;
    const a = indices[corner];
    const b = indices[twin];
    const c = indices[previousCorner(corner)];
    const d = indices[previousCorner(twin)];
    const ab = distanceSquared(positions, a, b);
    const ac = distanceSquared(positions, a, c);
    const bc = distanceSquared(positions, b, c);
    const ad = distanceSquared(positions, a, d);
    const bd = distanceSquared(positions, b, d);
    // The two angles that face the edge exceed a half turn where their cosines sum to less than 0.
    if (!((ac + bc - ab) / Math.sqrt(ac * bc) + (ad + bd - ab) / Math.sqrt(ad * bd) < -0.02)) return;
    // A flip that lengthened the edge could undo a split, again and again.
    if (c === d || distanceSquared(positions, c, d) >= ab || this.reaches(previousCorner(corner), d)) return;
    const beyondOwn = twins[nextCorner(corner)];
    const beyondOther = twins[nextCorner(twin)];
    indices[nextCorner(corner)] = d;
    indices[nextCorner(twin)] = c;
    this.link(corner, beyondOther);
    this.link(twin, beyondOwn);
    this.link(nextCorner(corner), nextCorner(twin));
    this.mend(corner, depth - 1);
    this.mend(previousCorner(twin), depth - 1);
  }

  /** Whether an edge already runs from this corner's vertex to another. */
  private reaches(start: number, vertex: number): boolean {
    let corner = start;
    do {
      if (this.mesh.indices[nextCorner(corner)] === vertex) return true;
      corner = this.twins[previousCorner(corner)];
    } while (corner !== start);
    return false;
  }

  /** Ends a corner's edge at the newest vertex. Returns the first corner of the triangle that takes the rest. */
  private halve(corner: number): number {
    const { indices } = this.mesh;
    const added = this.triangles * 3;
    const next = nextCorner(corner);
    this.origins[this.triangles++] = this.origins[triangleOf(corner)];
    indices[added] = this.vertices;
    indices[added + 1] = indices[next];
    indices[added + 2] = indices[previousCorner(corner)];
    indices[next] = this.vertices;
    this.link(added + 1, this.twins[next]);
    this.link(added + 2, next);
    return added;
  }

  private link(corner: number, twin: number): void {
    this.twins[corner] = twin;
    this.twins[twin] = corner;
  }
}

/** Halves the longest edges until there are this many triangles. The underside is left coarse. */
export function refine(source: Mesh, triangles: number, scratch: Scratch): Refined {
  const refiner = new Refiner(source, Math.max(triangles, triangleCountOf(source)), scratch);
  const { mesh, origins } = refiner;
  for (let corner = 0; corner < source.indices.length; corner++) refiner.mend(corner, MOST_FLIPS);
  const { longestSide } = boundsOf(source.positions);
  let limit = (longestSide * longestSide) / 16;
  for (let pass = 0; pass < MOST_PASSES && refiner.triangles + 2 <= triangles; pass++, limit *= SHRINK) {
    for (let corner = 0; corner < refiner.triangles * 3 && refiner.triangles + 2 <= triangles; corner++) {
      if (refiner.lengthOf(corner) > limit) refiner.split(refiner.longestFrom(corner));
    }
  }
  for (let triangle = 0; triangle < refiner.triangles; triangle++) copyTags(mesh, triangle, source, origins[triangle]);
  return { mesh: trimMesh(mesh, refiner.vertices, refiner.triangles), origins };
}
