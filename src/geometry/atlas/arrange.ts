import { MIN_ISLAND_PIXELS, paddingFor } from '../../standard/rules.js';
import { NONE } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { Grid } from './grid.js';
import { largestFirst } from './order.js';
import type { Outlines } from './outlines.js';
import { Stencil } from './stencil.js';

const CELLS_PER_GAP = 3;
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
export function estimateDensity(outlines: Outlines, page: number): number {
  const { count, area, perimeter } = outlines;
  const gap = paddingFor(page) + (CELLS_LOST * page) / cellsFor(page);
  const rim = (perimeter * gap) / 2;
  const room = Math.max(0, COVERAGE * page * page - (count * Math.PI * gap * gap) / 4);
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

/** Lays islands on a page of one size, the largest first, each as high as it will go in any of four turns. */
export class Arranger implements Arrangement {
  readonly maps: Float64Array;
  readonly rects: Float32Array;
  /** The drawn surface in islands that the last arrangement had to enlarge. */
  enlargedArea = 0;
  private texelsPerMetre = 0;
  private readonly grid: Grid;
  private readonly stencil: Stencil;
  private readonly order: Uint32Array;
  /** 2 an island: cells per metre along its width and its height. */
  private readonly sizes: Float64Array;
  private readonly cellPixels: number;
  private readonly margin: number;

  constructor(
    private readonly outlines: Outlines,
    private readonly page: number,
    scratch: Scratch,
  ) {
    const side = cellsFor(page);
    this.cellPixels = page / side;
    this.margin = (paddingFor(page) / 2 + SPARE_PIXELS) / this.cellPixels;
    this.maps = scratch.f64(outlines.count * 6);
    this.rects = scratch.f32(outlines.count * 4);
    this.sizes = scratch.f64(outlines.count * 2);
    this.grid = new Grid(side, scratch);
    this.stencil = new Stencil(outlines, this.sizes, this.margin, side, scratch);
    this.order = largestFirst(outlines.bulks, scratch);
  }

  /** False if an island finds no room. */
  arrange(texelsPerMetre: number): boolean {
    const { order } = this;
    this.texelsPerMetre = texelsPerMetre;
    for (let shuffles = 0; ; shuffles++) {
      this.grid.clear();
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
    this.sizes[island * 2] = along / cellPixels;
    this.sizes[island * 2 + 1] = (along < uniform ? LEAST_AREA / (area * along) : along) / cellPixels;
    if (uniform > texelsPerMetre) this.enlargedArea += area * outlines.copies[island];
  }

  private place(island: number): boolean {
    const { grid, stencil } = this;
    this.scale(island);
    if (!stencil.draw(island)) return false;
    let bestCell = NONE;
    let bestTurn = 0;
    let bestRow = Infinity;
    for (let quarters = 0; quarters < 4; quarters++) {
      stencil.turn(quarters);
      const centre = stencil.rowSum / stencil.cellCount;
      // A later turn must lie higher by a quarter of a cell, which spares searching the same row again.
      const lastRow = Math.min(grid.side - stencil.height, Math.floor(bestRow - centre - 0.25)) | 0;
      const cell = grid.findRoom(stencil, lastRow);
      if (cell === NONE) continue;
      bestCell = cell;
      bestTurn = quarters;
      bestRow = Math.floor(cell / grid.side) + centre;
    }
    if (bestCell === NONE) return false;
    const column = bestCell % grid.side;
    const row = (bestCell / grid.side) | 0;
    stencil.turn(bestTurn);
    grid.occupy(stencil, column, row);
    this.record(island, column, row, bestTurn);
    return true;
  }

  private record(island: number, column: number, row: number, quarters: number): void {
    const { maps, cellPixels, margin, stencil } = this;
    const cos = quarters & 1 ? 0 : 1 - quarters;
    const sin = quarters & 1 ? 2 - quarters : 0;
    const along = this.sizes[island * 2] * cellPixels;
    const across = this.sizes[island * 2 + 1] * cellPixels;
    maps[island * 6] = cos * along;
    maps[island * 6 + 1] = -sin * across;
    maps[island * 6 + 2] = (column + (cos - sin < 0 ? stencil.width - margin : margin)) * cellPixels;
    maps[island * 6 + 3] = sin * along;
    maps[island * 6 + 4] = cos * across;
    maps[island * 6 + 5] = (row + (cos + sin < 0 ? stencil.height - margin : margin)) * cellPixels;
    for (let axis = 0, map = island * 6; axis < 2; axis++, map += 3) {
      const reach = maps[map] * this.outlines.widths[island] + maps[map + 1] * this.outlines.heights[island];
      this.rects[island * 4 + axis] = maps[map + 2] + Math.min(0, reach);
      this.rects[island * 4 + axis + 2] = Math.abs(reach);
    }
  }
}
