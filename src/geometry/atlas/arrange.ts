import type { BumpScratch } from '../../kernels/bump.js';
import { kernels } from '../../kernels/kernels.js';
import type { Scratch } from '../../kernels/scratch.js';
import { MIN_ISLAND_PIXELS, paddingFor } from '../../standard/rules.js';
import { NONE } from '../mesh.js';
import { largestFirst } from './order.js';
import type { Outlines } from './outlines.js';

const CELLS_PER_GAP = 3;
const EDGE_BYTES = 32;
/** Rounding to float32 takes a little from gaps and from the smallest islands. */
const SPARE_PIXELS = 0.01;
const LEAST_LENGTH = MIN_ISLAND_PIXELS + 0.05;
const LEAST_AREA = MIN_ISLAND_PIXELS + 0.5;
/** What rounding to whole cells adds to a gap, on average. */
const CELLS_LOST = 0.8;
/** The share of a page that stencils usually cover. */
const COVERAGE = 0.8;
/** How often a try starts again in another order, when it fails while that is still cheap. */
const SHUFFLES = 2;
const FEW_ISLANDS = 32;

/** The grid's side in cells: fine enough that little is lost beside the padding. */
const cellsFor = (page: number): number =>
  Math.max(Math.min(page, 128), 32 * Math.round((CELLS_PER_GAP * page) / paddingFor(page) / 32));

/** The density at which the longest island spans a page. */
export const spanningDensity = ({ longest }: Outlines, page: number): number =>
  (page - paddingFor(page) - 4 * SPARE_PIXELS) / longest;

/** The density at which the islands and their padding would about fill a page. */
export function estimateDensity(outlines: Outlines, page: number, sparesQuarter = false): number {
  const { count, area, perimeter } = outlines;
  const gap = paddingFor(page) + (CELLS_LOST * page) / cellsFor(page);
  const rim = (perimeter * gap) / 2;
  const room = Math.max(0, COVERAGE * (sparesQuarter ? 0.75 : 1) * page * page - (count * Math.PI * gap * gap) / 4);
  const filling = (2 * room) / (rim + Math.sqrt(rim * rim + 4 * area * room));
  return Math.min(filling, spanningDensity(outlines, page));
}

/** Where the islands lie on a page. */
export interface Arrangement {
  /** 6 an island: a, b, c, d, e, f of the map from its outline to pixels, (a x + b y + c, d x + e y + f). */
  readonly maps: Float64Array;
  /** 4 an island: x, y, width and height, in pixels. */
  readonly rects: Float32Array;
}

/**
 * Lays islands on a page of one size, the largest first, each as high as it will go in any of four turns.
 * The kernel holds one page, so only the newest arranger can be used.
 */
export class Arranger implements Arrangement {
  readonly maps: Float64Array;
  readonly rects: Float32Array;
  /** The drawn surface in islands that the last arrangement had to enlarge. */
  enlargedArea = 0;
  private texelsPerMetre = 0;
  private readonly side: number;
  /** The outlines' edges, in the kernels' memory. */
  private readonly edges: Float64Array;
  private readonly order: Uint32Array;
  /** Cells per metre along the width and the height of the island in hand. */
  private readonly size: Float64Array;
  private readonly cellPixels: number;
  private readonly margin: number;

  constructor(
    private readonly outlines: Outlines,
    private readonly page: number,
    private readonly sparesQuarter: boolean,
    scratch: Scratch,
    memory: BumpScratch,
  ) {
    this.side = cellsFor(page);
    this.cellPixels = page / this.side;
    this.margin = (paddingFor(page) / 2 + SPARE_PIXELS) / this.cellPixels;
    this.maps = scratch.f64(outlines.count * 6);
    this.rects = scratch.f32(outlines.count * 4);
    this.size = memory.f64(2);
    this.edges = memory.f64(outlines.edges.length);
    this.edges.set(outlines.edges);
    memory.take(kernels().planNest(this.side, this.margin, memory.mark()));
    this.order = largestFirst(outlines.bulks, scratch);
  }

  /** False if an island finds no room. */
  arrange(texelsPerMetre: number): boolean {
    const { order } = this;
    this.texelsPerMetre = texelsPerMetre;
    for (let shuffles = 0; ; shuffles++) {
      kernels().emptyNest(Number(this.sparesQuarter));
      this.enlargedArea = 0;
      let placed = 0;
      while (placed < order.length && this.place(order[placed])) placed++;
      if (placed === order.length) return true;
      if (shuffles === SHUFFLES || placed === 0 || placed > FEW_ISLANDS) return false;
      // A few large islands can jam on a page that has room. The one left out goes earlier next time.
      const leftOut = order[placed];
      const earlier = placed >> 1;
      order.copyWithin(earlier + 1, earlier, placed)[earlier] = leftOut;
    }
  }

  /** Gives an island the page's density, or as much more as makes it large enough. */
  private scale(island: number): void {
    const { texelsPerMetre, cellPixels, outlines } = this;
    const width = outlines.widths[island];
    const area = Math.max(outlines.areas[island], 1e-12 * width * width);
    const uniform = Math.max(texelsPerMetre, LEAST_LENGTH / width, Math.sqrt(LEAST_AREA / area));
    // A hair would outgrow the page before it had the area, so it is thickened instead.
    const along = Math.max(texelsPerMetre, Math.min(uniform, this.page / 2 / width));
    this.size[0] = along / cellPixels;
    this.size[1] = (along < uniform ? LEAST_AREA / (area * along) : along) / cellPixels;
    if (uniform > texelsPerMetre) this.enlargedArea += area * outlines.copies[island];
  }

  private place(island: number): boolean {
    const { outlines, size, margin, side } = this;
    this.scale(island);
    const columns = Math.ceil(outlines.widths[island] * size[0] + 2 * margin);
    const rows = Math.ceil(outlines.heights[island] * size[1] + 2 * margin);
    if (!(columns <= side && rows <= side)) return false;
    const first = outlines.starts[island];
    const edges = this.edges.byteOffset + first * EDGE_BYTES;
    const place = kernels().nestIsland(edges, outlines.starts[island + 1] - first, size.byteOffset, columns, rows);
    if (place === NONE) return false;
    const sideways = place & 1;
    this.record(island, place >> 2, place & 3, (sideways ? rows : columns) | 0, (sideways ? columns : rows) | 0);
    return true;
  }

  private record(island: number, cell: number, quarters: number, width: number, height: number): void {
    const { maps, cellPixels, margin } = this;
    const column = cell % this.side;
    const row = (cell / this.side) | 0;
    const cos = quarters & 1 ? 0 : 1 - quarters;
    const sin = quarters & 1 ? 2 - quarters : 0;
    const along = this.size[0] * cellPixels;
    const across = this.size[1] * cellPixels;
    maps[island * 6] = cos * along;
    maps[island * 6 + 1] = -sin * across;
    maps[island * 6 + 2] = (column + (cos - sin < 0 ? width - margin : margin)) * cellPixels;
    maps[island * 6 + 3] = sin * along;
    maps[island * 6 + 4] = cos * across;
    maps[island * 6 + 5] = (row + (cos + sin < 0 ? height - margin : margin)) * cellPixels;
    for (let axis = 0, map = island * 6; axis < 2; axis++, map += 3) {
      const reach = maps[map] * this.outlines.widths[island] + maps[map + 1] * this.outlines.heights[island];
      this.rects[island * 4 + axis] = maps[map + 2] + Math.min(0, reach);
      this.rects[island * 4 + axis + 2] = Math.abs(reach);
    }
  }
}
