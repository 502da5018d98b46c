import { allocateMesh, drawnTriangles, type Mesh, nextCorner, triangleCountOf, vertexCountOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { costOf, fitBudget } from './budget.js';
import { type Chains, chainOf, findChains, leastSegments } from './chains.js';
import { FaceWriter } from './faces.js';
import { removeSlivers } from './flips.js';
import { withRunOuts } from './run-outs.js';
import { findSectors } from './sectors.js';
import { CHOSEN, SHARP, type Surface, surveySurface } from './surface.js';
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
}

export interface Bevelled {
  /** The source itself where nothing could be bevelled. */
  readonly mesh: Mesh;
  readonly edges: number;
  /** Of those, the edges that got less than the wanted width. */
  readonly narrowed: number;
  /** Sharp edges left as they were. */
  readonly skipped: number;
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
  const { width, copies } = options;
  const source = surveySurface(mesh, options.degrees, scratch);
  const pricing = { surface: source, width, copies };
  const segments = fitBudget(pricing, options.segments, options.budget - drawnTriangles(mesh, copies), scratch);
  const room = costOf(pricing, segments, scratch).stored;
  if (room === 0) return { mesh, segments, ...tally(source, scratch.f32(source.pins.length), width) };

  // The surface keeps its genus, so every two new triangles bring one vertex.
  const target = allocateMesh(vertexCountOf(mesh) + (room >> 1), triangleCountOf(mesh) + room, mesh.layout, scratch);
  const mark = scratch.mark();
  const surface = withRunOuts(source, width, room, scratch);
  removeSlivers(surface, findChains(surface, scratch).valences, scratch);
  const sectors = findSectors(surface, findChains(surface, scratch), scratch);
  const widths = new Widths(surface, findChains(surface, scratch), sectors, width, scratch);
  for (const attempt = scratch.mark(); ; scratch.release(attempt)) {
    widths.settle();
    // Settling flips diagonals, which renumbers the corners.
    const chains = findChains(surface, scratch);
    const steps = segmentsByChain(surface, chains, widths.widths, segments, scratch);
    const writer = new FaceWriter({ surface, chains, sectors, widths, segments: steps }, target, scratch);
    const result = writer.write();
    if (writer.spoilt) continue;
    const counts = tally(surface, widths.widths, width);
    scratch.release(mark);
    return { mesh: counts.edges > 0 ? result : mesh, segments, ...counts };
  }
}

/** At most how many drawn triangles a one-segment bevel adds, so that a mesh can be reduced to leave room for it. */
export function bevelCost(
  mesh: Mesh,
  { degrees, copies, width = 0 }: Pick<BevelOptions, 'degrees' | 'copies'> & { readonly width?: number },
  scratch: Scratch,
): number {
  const mark = scratch.mark();
  const { drawn } = costOf({ surface: surveySurface(mesh, degrees, scratch), width, copies }, 1, scratch);
  scratch.release(mark);
  return drawn;
}

function segmentsByChain(
  surface: Surface,
  chains: Chains,
  widths: Float32Array,
  wanted: number,
  scratch: Scratch,
): Uint8Array {
  const { corners, sides } = chains;
  const least = leastSegments(surface, chains, scratch);
  const segments = scratch.u8(sides.length).fill(wanted);
  for (let at = 0; at < corners.length; at++) {
    const chain = chainOf(sides, surface.twins, corners[at]);
    const width = widths[surface.mesh.indices[corners[at]]];
    const most = width > 0 ? Math.floor(width / SEGMENT_METRES) : wanted;
    segments[chain] = Math.max(least[chain], Math.min(segments[chain], most));
  }
  return segments;
}

function tally(surface: Surface, widths: Float32Array, wanted: number): Omit<Bevelled, 'mesh' | 'segments'> {
  const { indices } = surface.mesh;
  const counts = { edges: 0, narrowed: 0, skipped: 0 };
  let narrowest = Infinity;
  let widest = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    if (!(surface.edges[corner] & SHARP) || surface.twins[corner] < corner) continue;
    const from = widths[indices[corner]];
    const to = widths[indices[nextCorner(corner)]];
    if (!(surface.edges[corner] & CHOSEN) || from + to === 0) {
      counts.skipped++;
      continue;
    }
    const least = Math.min(from || to, to || from);
    counts.edges++;
    if (least < wanted * 0.999) counts.narrowed++;
    narrowest = Math.min(narrowest, least);
    widest = Math.max(widest, from, to);
  }
  return { ...counts, narrowest: Math.min(narrowest, widest), widest };
}
