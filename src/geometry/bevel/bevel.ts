import type { Scratch } from '../../kernels/scratch.js';
import { allocateMesh, drawnTriangles, type Mesh, nextCorner, triangleCountOf, vertexCountOf } from '../mesh.js';
import { type Adjacency, buildAdjacency, CHOSEN, SHARP } from './adjacency.js';
import { costOf, fitBudget } from './budget.js';
import { type Chains, chainOf, findChains, leastSegments } from './chains.js';
import { dissolveIdleVertices } from './dissolve.js';
import { FaceWriter, type Layout } from './faces.js';
import { removeSlivers } from './flips.js';
import { pinTightEnds, withRunOuts } from './run-outs.js';
import { findSectors } from './sectors.js';
import { Widths } from './widths.js';

export interface BevelOptions {
  /** Edges that turn by more than this are bevelled. */
  readonly degrees: number;
  /** Wanted, in metres from the edge along each face. */
  readonly width: number;
  /** Wanted, 1 to 6. */
  readonly segments: number;
  /** Drawn triangles. */
  readonly budget: number;
  /** How often each part is drawn. */
  readonly copies: ArrayLike<number>;
  /** Where the budget is short, edges that can be seen from outside come before all others. */
  readonly visibleFirst?: boolean;
}

export interface Bevelled {
  /** The source itself where it has no edge to bevel. */
  readonly mesh: Mesh;
  readonly edges: number;
  /** Of those, the edges that got less than the wanted width. */
  readonly narrowed: number;
  /** Sharp edges left as they were. */
  readonly skipped: number;
  /** Of those, the edges for which the budget had no triangles. */
  readonly unaffordable: number;
  /** What the budget allowed. A very narrow bevel has fewer, and a very acute edge at least 2. */
  readonly segments: number;
  readonly narrowest: number;
  readonly widest: number;
}

/** A bevel has at most one segment for each of these in its width, which keeps its corner triangles from degenerating. */
const SEGMENT_METRES = 0.0008;

/**
 * Bevels the sharp edges of any triangle mesh, convex and concave, within the budget. Borders, locked vertices and
 * non-manifold places stay where they are, and a bevel that reaches one runs out to a point.
 */
export function bevel(mesh: Mesh, options: BevelOptions, scratch: Scratch): Bevelled {
  const given = buildAdjacency(mesh, options.degrees, scratch);
  const cleared = dissolveIdleVertices(given, options.width, scratch);
  const source = cleared === mesh ? given : buildAdjacency(cleared, options.degrees, scratch);
  const wanted = countChosen(source);
  const mark = scratch.mark();
  let attempt = bevelSurface(source, options, scratch);
  if (attempt.foundTight) {
    // Once the tight spots are known, the long edges that end at them can have run-outs too.
    scratch.release(mark);
    attempt = bevelSurface(source, options, scratch);
  }
  return { ...attempt.bevelled, unaffordable: wanted - countChosen(source) };
}

function countChosen({ edges }: Adjacency): number {
  let corners = 0;
  for (let corner = 0; corner < edges.length; corner++) if (edges[corner] & CHOSEN) corners++;
  return corners / 2;
}

function bevelSurface(source: Adjacency, options: BevelOptions, scratch: Scratch) {
  const { width, copies, budget, segments: wanted, visibleFirst } = options;
  const { mesh } = source;
  const pricing = { adjacency: source, width, copies, visibleFirst };
  const segments = fitBudget(pricing, wanted, budget - drawnTriangles(mesh, copies), scratch);
  const room = costOf(pricing, segments, scratch).stored;
  // The surface keeps its genus, so every two new triangles bring one vertex.
  const target = allocateMesh(vertexCountOf(mesh) + (room >> 1), triangleCountOf(mesh) + room, mesh.layout, scratch);
  const mark = scratch.mark();
  const adjacency = withRunOuts(source, width, room, scratch);
  removeSlivers(adjacency, findChains(adjacency, scratch).valences, scratch);
  const chains = findChains(adjacency, scratch);
  const sectors = findSectors(adjacency, chains, scratch);
  const widths = new Widths(adjacency, chains, sectors, width, scratch);
  const result = writeSoundFaces({ adjacency, sectors, widths }, segments, target, scratch);
  const counts = tally(adjacency, widths.widths, width);
  const foundTight = pinTightEnds(source, widths.widths, width, scratch);
  scratch.release(mark);
  return { bevelled: { mesh: counts.edges > 0 ? result : mesh, segments, ...counts }, foundTight };
}

/** Ends because every spoilt attempt pins at least one more vertex. */
function writeSoundFaces(
  layout: Omit<Layout, 'chains' | 'segments'>,
  wanted: number,
  target: Mesh,
  scratch: Scratch,
): Mesh {
  for (const mark = scratch.mark(); ; scratch.release(mark)) {
    layout.widths.settle();
    // Settling flips diagonals, which renumbers the corners.
    const chains = findChains(layout.adjacency, scratch);
    const segments = segmentsByChain(layout.adjacency, chains, layout.widths.widths, wanted, scratch);
    const writer = new FaceWriter({ ...layout, chains, segments }, target, scratch);
    const result = writer.write();
    if (!writer.spoilt) return result;
  }
}

/** At most how many drawn triangles a one-segment bevel adds, so that a mesh can be reduced to leave room for it. */
export function bevelCost(
  mesh: Mesh,
  { degrees, copies, width = 0 }: Pick<BevelOptions, 'degrees' | 'copies'> & { readonly width?: number },
  scratch: Scratch,
): number {
  const mark = scratch.mark();
  const { drawn } = costOf({ adjacency: buildAdjacency(mesh, degrees, scratch), width, copies }, 1, scratch);
  scratch.release(mark);
  return drawn;
}

function segmentsByChain(
  adjacency: Adjacency,
  chains: Chains,
  widths: Float32Array,
  wanted: number,
  scratch: Scratch,
): Uint8Array {
  const { corners, sides } = chains;
  const least = leastSegments(adjacency, chains, scratch);
  const segments = scratch.u8(sides.length).fill(wanted);
  for (let at = 0; at < corners.length; at++) {
    const chain = chainOf(sides, adjacency.twins, corners[at]);
    const width = widths[adjacency.mesh.indices[corners[at]]];
    const most = width > 0 ? Math.floor(width / SEGMENT_METRES) : wanted;
    segments[chain] = Math.max(least[chain], Math.min(segments[chain], most));
  }
  return segments;
}

function tally(
  adjacency: Adjacency,
  widths: Float32Array,
  wanted: number,
): Omit<Bevelled, 'mesh' | 'segments' | 'unaffordable'> {
  const { indices } = adjacency.mesh;
  const counts = { edges: 0, narrowed: 0, skipped: 0, narrowest: 0, widest: 0 };
  for (let corner = 0; corner < indices.length; corner++) {
    if (!(adjacency.edges[corner] & SHARP) || adjacency.twins[corner] < corner) continue;
    const from = widths[indices[corner]];
    const to = widths[indices[nextCorner(corner)]];
    if (!(adjacency.edges[corner] & CHOSEN) || from + to === 0) {
      counts.skipped++;
      continue;
    }
    const least = from > 0 && to > 0 ? Math.min(from, to) : from + to;
    if (counts.edges++ === 0 || least < counts.narrowest) counts.narrowest = least;
    if (least < wanted * 0.999) counts.narrowed++;
    counts.widest = Math.max(counts.widest, from, to);
  }
  return counts;
}
