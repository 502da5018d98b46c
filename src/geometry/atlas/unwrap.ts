import { paddingFor } from '../../standard/rules.js';
import { type Mesh, NONE, triangleCountOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { classifyEdges } from './borders.js';
import { ChartTable } from './charts.js';
import { Layout } from './layout.js';
import { largestFirst } from './order.js';
import { OverlapTest } from './overlap.js';
import { PieceCutter } from './pieces.js';
import { Relaxer } from './relax.js';
import { Stitcher } from './stitch.js';
import type { Workshop } from './workshop.js';

export interface Charts {
  /**
   * 2 a corner, in metres, each island about its own origin. V grows downward, so a counter-clockwise triangle has a
   * negative signed area. Corners at one vertex have the same bits unless a seam runs between them, and a seam may
   * have the same island on both sides, as a tube's does.
   */
  readonly uvs: Float32Array;
  /** For each triangle. */
  readonly islands: Uint32Array;
  readonly islandCount: number;
}

export interface UnwrapOptions {
  /** Every triangle meets it. Letting the smallest go past, as the standard allows, gained next to nothing. */
  readonly stretchLimit: number;
  /** An estimate of what the page will give. It sets what a seam costs in padding. */
  readonly texelsPerMetre: number;
}

/** Kept back from the stretch limit for the rounding to float32. */
const ROUNDING_MARGIN = 0.002;
/** The side of a page, and the widest island, over the square root of the surface's area. */
const PAGE_SIDE = 1.4;
const WIDEST_ISLAND = 1.45;
/** No island can be narrower than its longest edge, so those of a long thin mesh may all be about as wide as that. */
const EDGE_ALLOWANCE = 1.03;

/** Cuts the mesh into pieces that lie flat, then sews them into as few compact islands as the limits allow. */
export function unwrap(mesh: Mesh, options: UnwrapOptions, scratch: Scratch): Charts {
  const uvs = scratch.f32(mesh.indices.length * 2);
  const islands = scratch.u32(triangleCountOf(mesh));
  const mark = scratch.mark();
  const layout = new Layout(mesh, scratch);
  const seeds = largestFirst(triangleAreas(layout, scratch), scratch);
  const shop = openWorkshop(layout, options, scratch);
  new PieceCutter(shop, scratch).cut(seeds);
  new Stitcher(shop, scratch).stitch();
  const islandCount = numberIslands(shop.charts, islands, scratch);
  flipDownward(layout.uvs, uvs);
  scratch.release(mark);
  return { uvs, islands, islandCount };
}

function triangleAreas({ faces, triangleCount }: Layout, scratch: Scratch): Float64Array {
  const areas = scratch.f64(triangleCount);
  for (let triangle = 0; triangle < triangleCount; triangle++) areas[triangle] = faces[triangle * 4 + 3];
  return areas;
}

function measureSurface({ faces, lengths }: Layout): { area: number; longestEdge: number } {
  const surface = { area: Number.MIN_VALUE, longestEdge: Number.MIN_VALUE };
  for (let at = 3; at < faces.length; at += 4) surface.area += faces[at];
  for (let corner = 0; corner < lengths.length; corner++) {
    surface.longestEdge = Math.max(surface.longestEdge, lengths[corner]);
  }
  return surface;
}

function openWorkshop(layout: Layout, options: UnwrapOptions, scratch: Scratch): Workshop {
  const { area, longestEdge } = measureSurface(layout);
  const size = Math.sqrt(area);
  // paddingFor rounds a page down to a power of two; the root of 2 makes that the nearest.
  const gutter = paddingFor(Math.SQRT2 * PAGE_SIDE * size * options.texelsPerMetre) / options.texelsPerMetre;
  // A quarter of the gutter is two texels or more: enough for bilinear filtering, except on a tiny page.
  const tolerances = { slack: 1e-6 * size, clearance: Math.min(gutter, size / 20) / 4 };
  const charts = new ChartTable(layout, scratch);
  return {
    layout,
    charts,
    relaxer: new Relaxer(layout, options.stretchLimit - ROUNDING_MARGIN, scratch),
    overlapTest: new OverlapTest(layout, charts, tolerances, scratch),
    edgeKinds: classifyEdges(layout, scratch),
    area,
    widest: Math.max(WIDEST_ISLAND * size, EDGE_ALLOWANCE * longestEdge),
    gutter,
  };
}

function numberIslands({ chartOf, count }: ChartTable, islands: Uint32Array, scratch: Scratch): number {
  const chartToIsland = scratch.i32(count).fill(NONE);
  let islandCount = 0;
  for (let triangle = 0; triangle < islands.length; triangle++) {
    if (chartToIsland[chartOf[triangle]] === NONE) chartToIsland[chartOf[triangle]] = islandCount++;
    islands[triangle] = chartToIsland[chartOf[triangle]];
  }
  return islandCount;
}

function flipDownward(upward: Float64Array, uvs: Float32Array): void {
  for (let at = 0; at < uvs.length; at += 2) {
    uvs[at] = upward[at];
    uvs[at + 1] = -upward[at + 1];
  }
}
