import type { Scratch } from '../../kernels/scratch.js';
import { CLEARLY_MORE } from '../../kernels/shared.js';
import { type Mesh, NONE, nextCorner, TAG_PART, TAG_STRIDE, triangleOf } from '../mesh.js';
import { findTwins } from '../topology.js';
import type { Charts } from './unwrap.js';

/** Turns tried for the smallest box, over a right angle, starting from the island's longest edge. */
const TURNS = 18;
const STEP_COS = Math.cos(Math.PI / 2 / TURNS);
const STEP_SIN = Math.sin(Math.PI / 2 / TURNS);
/** A long island is harder to find room for than its box says, by this share of its length squared. */
const LENGTH_BULK = 0.3;

/** The islands as the packer sees them: in metres, each turned to its smallest box, whose corner is the origin. */
export class Outlines {
  readonly count: number;
  /** The edges of island i are `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** 4 an edge: x and y of its start, then of its end. */
  readonly edges: Float64Array;
  /** 4 an island: the cosine and sine of the turn from chart to outline, then the shift that follows it. */
  readonly frames: Float64Array;
  /** The width is never less than the height. */
  readonly widths: Float64Array;
  readonly heights: Float64Array;
  readonly areas: Float64Array;
  /** How often each island is drawn. */
  readonly copies: Uint32Array;
  /** How hard each island is to find room for. */
  readonly bulks: Float64Array;
  /** The greatest of the widths. */
  longest = Number.MIN_VALUE;
  /** Of all islands together. */
  area = Number.MIN_VALUE;
  drawnArea = 0;
  perimeter = 0;

  constructor(mesh: Mesh, charts: Charts, partCopies: ArrayLike<number> | undefined, scratch: Scratch) {
    const count = charts.islandCount;
    this.count = count;
    this.starts = scratch.u32(count + 2);
    this.frames = scratch.f64(count * 4);
    this.widths = scratch.f64(count);
    this.heights = scratch.f64(count);
    this.areas = scratch.f64(count);
    this.bulks = scratch.f64(count);
    this.copies = partCopies ? copiesByIsland(mesh, charts, partCopies, scratch) : scratch.u32(count).fill(1);
    const seams = findSeams(mesh, charts, scratch);
    this.countEdges(charts, seams);
    this.edges = scratch.f64(this.starts[count + 1] * 4);
    this.gatherEdges(charts, seams);
    for (let island = 0; island < count; island++) {
      this.chooseFrame(island);
      this.enterFrame(island);
    }
  }

  private countEdges({ uvs, islands }: Charts, seams: Uint8Array): void {
    const { starts, areas } = this;
    for (let triangle = 0; triangle < islands.length; triangle++) {
      starts[islands[triangle] + 2] += seams[triangle * 3] + seams[triangle * 3 + 1] + seams[triangle * 3 + 2];
      areas[islands[triangle]] += uvArea(uvs, triangle);
    }
    for (let island = 2; island < starts.length; island++) starts[island] += starts[island - 1];
  }

  private gatherEdges({ uvs, islands }: Charts, seams: Uint8Array): void {
    for (let corner = 0; corner < seams.length; corner++) {
      if (!seams[corner]) continue;
      const at = this.starts[islands[triangleOf(corner)] + 1]++ * 4;
      for (let axis = 0; axis < 2; axis++) {
        this.edges[at + axis] = uvs[corner * 2 + axis];
        this.edges[at + axis + 2] = uvs[nextCorner(corner) * 2 + axis];
      }
    }
  }

  private chooseFrame(island: number): void {
    const { edges, frames } = this;
    const first = this.starts[island] * 4;
    const end = this.starts[island + 1] * 4;
    let longest = 0;
    let cos = 1;
    let sin = 0;
    for (let at = first; at < end; at += 4) {
      const dx = edges[at + 2] - edges[at];
      const dy = edges[at + 3] - edges[at + 1];
      const length = Math.sqrt(dx * dx + dy * dy);
      this.perimeter += length;
      if (length <= longest * CLEARLY_MORE) continue;
      longest = length;
      cos = dx / length;
      sin = -dy / length;
    }
    let smallest = Infinity;
    for (let turn = 0; turn < TURNS; turn++) {
      let left = Infinity;
      let right = -Infinity;
      let top = Infinity;
      let bottom = -Infinity;
      for (let at = first; at < end; at += 4) {
        const x = cos * edges[at] - sin * edges[at + 1];
        const y = sin * edges[at] + cos * edges[at + 1];
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < top) top = y;
        if (y > bottom) bottom = y;
      }
      if ((right - left) * (bottom - top) * CLEARLY_MORE < smallest) {
        smallest = (right - left) * (bottom - top);
        const upright = bottom - top > (right - left) * 1.0001;
        frames[island * 4] = upright ? -sin : cos;
        frames[island * 4 + 1] = upright ? cos : sin;
        frames[island * 4 + 2] = upright ? bottom : -left;
        frames[island * 4 + 3] = upright ? -left : -top;
        this.widths[island] = upright ? bottom - top : right - left;
        this.heights[island] = upright ? right - left : bottom - top;
      }
      const turned = cos * STEP_COS - sin * STEP_SIN;
      sin = sin * STEP_COS + cos * STEP_SIN;
      cos = turned;
    }
    const width = this.widths[island];
    this.bulks[island] = width * (this.heights[island] + LENGTH_BULK * width);
    this.longest = Math.max(this.longest, width);
    this.area += this.areas[island];
    this.drawnArea += this.areas[island] * this.copies[island];
  }

  private enterFrame(island: number): void {
    const { edges, frames } = this;
    const cos = frames[island * 4];
    const sin = frames[island * 4 + 1];
    for (let at = this.starts[island] * 4; at < this.starts[island + 1] * 4; at += 2) {
      const u = edges[at];
      const v = edges[at + 1];
      edges[at] = cos * u - sin * v + frames[island * 4 + 2];
      edges[at + 1] = sin * u + cos * v + frames[island * 4 + 3];
    }
  }
}

/** Positive for a triangle that is not mirrored in the image. */
export function uvArea(uvs: Float32Array, triangle: number): number {
  const at = triangle * 6;
  const u = uvs[at];
  const v = uvs[at + 1];
  return ((uvs[at + 3] - v) * (uvs[at + 4] - u) - (uvs[at + 2] - u) * (uvs[at + 5] - v)) / 2;
}

export const sameUv = (uvs: Float32Array, a: number, b: number): boolean =>
  uvs[a * 2] === uvs[b * 2] && uvs[a * 2 + 1] === uvs[b * 2 + 1];

function copiesByIsland({ tags }: Mesh, charts: Charts, partCopies: ArrayLike<number>, scratch: Scratch): Uint32Array {
  const copies = scratch.u32(charts.islandCount);
  for (let triangle = 0; triangle < charts.islands.length; triangle++) {
    copies[charts.islands[triangle]] = partCopies[tags[triangle * TAG_STRIDE + TAG_PART]];
  }
  return copies;
}

/** For each corner, 1 where its edge is on its island's outline. */
function findSeams(mesh: Mesh, { uvs, islands }: Charts, scratch: Scratch): Uint8Array {
  const seams = scratch.u8(mesh.indices.length);
  const mark = scratch.mark();
  const twins = findTwins(mesh, scratch);
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    const inside = twin !== NONE && islands[triangleOf(twin)] === islands[triangleOf(corner)];
    if (!(inside && sameUv(uvs, corner, nextCorner(twin)) && sameUv(uvs, nextCorner(corner), twin))) seams[corner] = 1;
  }
  scratch.release(mark);
  return seams;
}
