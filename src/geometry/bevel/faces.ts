import type { Scratch } from '../../kernels/scratch.js';
import { MAX_BEVEL_SEGMENTS, MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { facePlanes } from '../measure.js';
import {
  BEVEL,
  CONVEX,
  copyTags,
  type Mesh,
  NONE,
  nextCorner,
  TAG_FLAGS,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import { crossOf } from '../sides.js';
import type { Adjacency } from './adjacency.js';
import { type Chains, chainOf } from './chains.js';
import { carryChannels, releaseNewLocks, sampleChannels } from './channels.js';
import type { Sectors } from './sectors.js';
import type { Widths } from './widths.js';

export interface Layout {
  readonly adjacency: Adjacency;
  readonly chains: Chains;
  readonly sectors: Sectors;
  readonly widths: Widths;
  /** For each chain. */
  readonly segments: Uint8Array;
}

const PROFILE_STRIDE = MAX_BEVEL_SEGMENTS + 1;
/** A corner patch's crown stands this many times higher than its profiles bulge: a sphere, on a cube. */
const CROWN = 1.7;
/** How far from the crown to the rim a finely cut patch has its inner ring. */
const INNER_RING = 0.55;

const hasInnerRing = (valence: number, rim: number): boolean => rim >= 4 * valence;

/** The triangles that close the hole where `valence` bevels meet, whose profiles have `rim` segments in all. */
export const patchTriangles = (valence: number, rim: number): number =>
  valence < 3 ? 0 : rim === 3 ? 1 : hasInnerRing(valence, rim) ? 3 * rim : rim;

const normal = new Float64Array(4);
const rimMiddle = new Float64Array(3);
const crown = new Float64Array(3);

/**
 * Writes the bevelled mesh: the source's triangles on their sectors' copies, a strip along each chosen edge, and a patch
 * where three or more meet. An edge's profile at its first vertex runs from the sector on its right to that on its left.
 */
export class FaceWriter {
  /** Set where a new triangle came out turned over or too small. Its vertex is then pinned: settle, and write again. */
  spoilt = false;
  private vertices: number;
  private triangles: number;
  private readonly sectorToCopy: Uint32Array;
  /** The corner of the chosen edge at which each sector begins. */
  private readonly sectorToCorner: Uint32Array;
  /** For each sector, the vertices of the profile across that edge. */
  private readonly profiles: Uint32Array;
  private readonly donors: Int32Array;
  private readonly planes: Float64Array;

  constructor(
    private readonly layout: Layout,
    private readonly target: Mesh,
    scratch: Scratch,
  ) {
    const { mesh } = layout.adjacency;
    const sectorCount = layout.sectors.toVertex.length;
    this.vertices = vertexCountOf(mesh);
    this.triangles = triangleCountOf(mesh);
    this.sectorToCopy = scratch.u32(sectorCount);
    this.sectorToCorner = scratch.u32(sectorCount);
    this.profiles = scratch.u32(sectorCount * PROFILE_STRIDE);
    this.donors = scratch.i32(mesh.indices.length);
    this.planes = facePlanes(mesh, scratch);
  }

  write(): Mesh {
    const { adjacency, chains, sectors } = this.layout;
    const { widths } = this.layout.widths;
    const { corners, valences } = chains;
    this.insetFaces();
    carryChannels(adjacency, widths, this.target, this.donors);
    for (let at = 0; at < corners.length; at++) {
      const sector = sectors.ofCorner[corners[at]];
      if (sector !== NONE) this.sectorToCorner[sector] = corners[at];
    }
    for (let first = 0; first < sectors.toVertex.length; first += valences[sectors.toVertex[first]]) {
      if (widths[sectors.toVertex[first]] > 0) this.addJoint(first, valences[sectors.toVertex[first]]);
    }
    for (let at = 0; at < corners.length; at++) {
      if (widths[adjacency.mesh.indices[corners[at]]] > 0) this.addHalfStrip(corners[at]);
    }
    const result = trimMesh(this.target, this.vertices, this.triangles);
    releaseNewLocks(result, adjacency.pins);
    return result;
  }

  private insetFaces(): void {
    const { target, sectorToCopy } = this;
    const { mesh } = this.layout.adjacency;
    const { ofCorner, toVertex } = this.layout.sectors;
    const { widths, points } = this.layout.widths;
    target.positions.set(mesh.positions);
    target.tags.set(mesh.tags);
    for (let sector = 0; sector < toVertex.length; sector++) {
      const vertex = toVertex[sector];
      const isExtra = widths[vertex] > 0 && sector > 0 && toVertex[sector - 1] === vertex;
      const copy = isExtra ? this.vertices++ : vertex;
      sectorToCopy[sector] = copy;
      for (let axis = 0; axis < 3; axis++) {
        target.positions[copy * 3 + axis] = points[(widths.length + sector) * 3 + axis];
      }
    }
    for (let corner = 0; corner < ofCorner.length; corner++) {
      target.indices[corner] = ofCorner[corner] === NONE ? mesh.indices[corner] : sectorToCopy[ofCorner[corner]];
    }
  }

  private segmentsOf(corner: number): number {
    const { segments, chains, adjacency } = this.layout;
    return segments[chainOf(chains.sides, adjacency.twins, corner)];
  }

  private profileVertex(corner: number, step: number): number {
    const vertex = this.layout.adjacency.mesh.indices[corner];
    if (this.layout.widths.widths[vertex] === 0) return vertex;
    return this.profiles[this.layout.sectors.ofCorner[corner] * PROFILE_STRIDE + step];
  }

  /** The profiles round one vertex. Along a chain two strips share one; at a corner a patch joins them. */
  private addJoint(first: number, valence: number): void {
    const { profiles, sectorToCorner } = this;
    if (valence > 2) {
      for (let sector = first; sector < first + valence; sector++) this.addProfile(sector, sectorToCorner[sector]);
      this.addPatch(first, valence);
      return;
    }
    this.addProfile(first, sectorToCorner[first + 1]);
    const steps = this.segmentsOf(sectorToCorner[first]);
    for (let step = 0; step <= steps; step++) {
      profiles[(first + 1) * PROFILE_STRIDE + step] = profiles[first * PROFILE_STRIDE + steps - step];
    }
  }

  /**
   * An arc whose joints, those with the two faces included, all turn alike: so two segments blunt any edge.
   * `onward` is the next edge of the chain, or at a corner the edge itself.
   */
  private addProfile(sector: number, onward: number): void {
    const { mesh, twins, turns } = this.layout.adjacency;
    const { positions, indices } = this.target;
    const corner = this.sectorToCorner[sector];
    const steps = this.segmentsOf(corner);
    const right = indices[nextCorner(twins[corner])];
    const left = indices[corner];
    this.profiles[sector * PROFILE_STRIDE] = right;
    this.profiles[sector * PROFILE_STRIDE + steps] = left;
    if (steps === 1) return;

    // The arc bulges toward the vertex or, at a corner, toward the point of the edge level with it.
    const from = mesh.indices[corner] * 3;
    const to = mesh.indices[nextCorner(corner)] * 3;
    let along = 0;
    let whole = 0;
    for (let axis = 0; axis < 3; axis++) {
      const side = mesh.positions[to + axis] - mesh.positions[from + axis];
      along += side * ((positions[right * 3 + axis] + positions[left * 3 + axis]) / 2 - mesh.positions[from + axis]);
      whole += side * side;
    }
    const setback = onward === corner ? along / whole : 0;
    const turn = (Math.abs(turns[corner]) + Math.abs(turns[onward])) / 2;
    const halfArc = (turn * steps) / (2 * (steps + 1));
    for (let step = 1; step < steps; step++) {
      const angle = halfArc * ((2 * step) / steps - 1);
      const across = Math.sin(angle) / Math.sin(halfArc);
      const bulge = (Math.cos(angle) - Math.cos(halfArc)) / (Math.sin(halfArc) * Math.tan(turn / 2));
      for (let axis = 0; axis < 3; axis++) {
        const apex = mesh.positions[from + axis] + setback * (mesh.positions[to + axis] - mesh.positions[from + axis]);
        const middle = (positions[right * 3 + axis] + positions[left * 3 + axis]) / 2;
        positions[this.vertices * 3 + axis] =
          middle + across * (positions[left * 3 + axis] - middle) + bulge * (apex - middle);
      }
      this.profiles[sector * PROFILE_STRIDE + step] = this.vertices++;
    }
  }

  /** Of each quad of an edge's strip, the triangle that has a side on this end's profile. */
  private addHalfStrip(corner: number): void {
    const { twins, turns } = this.layout.adjacency;
    const steps = this.segmentsOf(corner);
    const flags = turns[corner] > 0 ? BEVEL | CONVEX : BEVEL;
    for (let step = 0; step < steps; step++) {
      const far = this.profileVertex(twins[corner], steps - 1 - step);
      this.addTriangle(this.profileVertex(corner, step), far, this.profileVertex(corner, step + 1));
      this.dressTriangle(corner, step, flags, true);
    }
  }

  private addPatch(first: number, valence: number): void {
    const { positions } = this.target;
    const { sectorToCorner, sectorToCopy, profiles } = this;
    let rim = 0;
    let turn = 0;
    for (let axis = 0; axis < 3; axis++) rimMiddle[axis] = crown[axis] = 0;
    for (let sector = first; sector < first + valence; sector++) {
      const steps = this.segmentsOf(sectorToCorner[sector]);
      const start = sector * PROFILE_STRIDE;
      rim += steps;
      turn += this.layout.adjacency.turns[sectorToCorner[sector]];
      for (let axis = 0; axis < 3; axis++) {
        const ends = positions[profiles[start] * 3 + axis] + positions[profiles[start + steps] * 3 + axis];
        const tops =
          positions[profiles[start + (steps >> 1)] * 3 + axis] +
          positions[profiles[start + ((steps + 1) >> 1)] * 3 + axis];
        crown[axis] += (ends + CROWN * (tops - ends)) / (2 * valence);
        for (let step = 0; step < steps; step++) rimMiddle[axis] += positions[profiles[start + step] * 3 + axis];
      }
    }
    for (let axis = 0; axis < 3; axis++) rimMiddle[axis] /= rim;
    const flags = turn > 0 ? BEVEL | CONVEX : BEVEL;
    if (rim > 3) this.addDome(first, valence, rim, flags);
    else {
      this.addTriangle(sectorToCopy[first], sectorToCopy[first + 1], sectorToCopy[first + 2]);
      this.dressTriangle(sectorToCorner[first], 0, flags, false);
    }
  }

  /** A paraboloid from the rim up to the `crown`. */
  private addDome(first: number, valence: number, rim: number, flags: number): void {
    const { positions } = this.target;
    const top = this.vertices++;
    const ring = hasInnerRing(valence, rim) ? this.vertices : NONE;
    for (let axis = 0; axis < 3; axis++) positions[top * 3 + axis] = crown[axis];
    for (let sector = first; ring !== NONE && sector < first + valence; sector++) {
      const corner = this.sectorToCorner[sector];
      for (let step = 0; step < this.segmentsOf(corner); step++, this.vertices++) {
        for (let axis = 0; axis < 3; axis++) {
          const outward = positions[this.profileVertex(corner, step) * 3 + axis] - rimMiddle[axis];
          const upward = crown[axis] - rimMiddle[axis];
          positions[this.vertices * 3 + axis] =
            rimMiddle[axis] + INNER_RING * outward + (1 - INNER_RING * INNER_RING) * upward;
        }
      }
    }
    for (let sector = first, place = 0; sector < first + valence; sector++) {
      const corner = this.sectorToCorner[sector];
      for (let step = 0; step < this.segmentsOf(corner); step++, place++) {
        const a = this.profileVertex(corner, step);
        const b = this.profileVertex(corner, step + 1);
        const innerA = ring === NONE ? a : ring + place;
        const innerB = ring === NONE ? b : ring + ((place + 1) % rim);
        this.addTriangle(top, innerA, innerB);
        this.dressTriangle(corner, step, flags, false);
        if (ring === NONE) continue;
        this.addTriangle(innerA, a, b);
        this.dressTriangle(corner, step, flags, false);
        this.addTriangle(innerA, b, innerB);
        this.dressTriangle(corner, step, flags, false);
      }
    }
  }

  private addTriangle(a: number, b: number, c: number): void {
    const first = this.triangles++ * 3;
    this.target.indices[first] = a;
    this.target.indices[first + 1] = b;
    this.target.indices[first + 2] = c;
  }

  /** Gives the last triangle the tags and channels of the face nearer to a step of an edge's profile, and checks it. */
  private dressTriangle(corner: number, step: number, flags: number, inStrip: boolean): void {
    const { target, donors, planes } = this;
    const { mesh, twins } = this.layout.adjacency;
    const { sides } = this.layout.chains;
    const triangle = this.triangles - 1;
    const first = triangle * 3;
    const twin = twins[corner];
    // A middle segment goes to the same side all along its chain, or two colours would zigzag.
    const lean = 2 * step + 1 - this.segmentsOf(corner) || sides[twin] - sides[corner];
    const near = donors[lean > 0 ? corner : nextCorner(twin)];
    const far = donors[lean > 0 ? nextCorner(corner) : twin];
    copyTags(target, triangle, mesh, near);
    target.tags[triangle * TAG_STRIDE + TAG_FLAGS] |= flags;
    for (let k = 0; k < 3; k++) sampleChannels(target, first + k, mesh, inStrip && k === 1 ? far : near);

    crossOf(target.positions, target.indices[first], target.indices[first + 1], target.indices[first + 2], normal);
    let facingLeft = 0;
    let facingRight = 0;
    for (let axis = 0; axis < 3; axis++) {
      facingLeft += normal[axis] * planes[triangleOf(corner) * 4 + axis];
      facingRight += normal[axis] * planes[triangleOf(twin) * 4 + axis];
    }
    const facing = inStrip ? facingLeft + facingRight : Math.max(facingLeft, facingRight);
    if (facing > 0 && normal[3] >= 2 * MIN_DOUBLE_AREA) return;
    this.spoilt = true;
    this.layout.widths.pin(mesh.indices[corner]);
  }
}
