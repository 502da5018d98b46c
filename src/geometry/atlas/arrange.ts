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
/** The share of the surface that may be in enlarged islands before the density counts as uneven. */
const MOST_ENLARGED = 0.12;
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
  const { count, areas, perimeters } = outlines;
  const gap = paddingFor(page) + (0.8 * page) / cellsFor(page);
  let area = Number.MIN_VALUE;
  let rim = 0;
  for (let island = 0; island < count; island++) {
    area += areas[island];
    rim += (perimeters[island] * gap) / 2;
  }
  const room = Math.max(0, COVERAGE * page * page - 0.8 * count * gap * gap);
  const filling = (2 * room) / (rim + Math.sqrt(rim * rim + 4 * area * room));
  return Math.min(filling, spanningDensity(outlines, page));
}

/** Where the islands lie on a page. */
export interface Arrangement {
  texelsPerMetre: number;
  /** 6 an island: a, b, c, d, e, f of the map from its outline to pixels, (a x + b y + c, d x + e y + f). */
  readonly maps: Float64Array;
}

/** Lays islands on a page of one size, the largest first, each as high as it will go in any of four turns. */
export class Arranger implements Arrangement {
  texelsPerMetre = 0;
  readonly maps: Float64Array;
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
    this.sizes = scratch.f64(outlines.count * 2);
    this.grid = new Grid(side, scratch);
    this.stencil = new Stencil(outlines, this.sizes, this.margin, side, scratch);
    this.order = largestFirst(outlines.bulks, scratch);
  }

  /** Sets the density, and enlarges the islands that it leaves too small. False if too much of the surface is. */
  scaleTo(texelsPerMetre: number): boolean {
    const { count, areas, widths } = this.outlines;
    this.texelsPerMetre = texelsPerMetre;
    let surface = 0;
    let enlarged = 0;
    for (let island = 0; island < count; island++) {
      const area = Math.max(areas[island], 1e-12 * widths[island] * widths[island]);
      const uniform = Math.max(texelsPerMetre, LEAST_LENGTH / widths[island], Math.sqrt(LEAST_AREA / area));
      // A hair would outgrow the page before it had the area, so it is thickened instead.
      const along = Math.max(texelsPerMetre, Math.min(uniform, this.page / 2 / widths[island]));
      this.sizes[island * 2] = along / this.cellPixels;
      this.sizes[island * 2 + 1] = (along < uniform ? LEAST_AREA / (area * along) : along) / this.cellPixels;
      surface += area;
      if (uniform > texelsPerMetre) enlarged += area;
    }
    return enlarged <= MOST_ENLARGED * surface;
  }

  /** False if an island finds no room. */
  arrange(): boolean {
    const { order } = this;
    for (let shuffles = 0; ; shuffles++) {
      this.grid.clear();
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

  private place(island: number): boolean {
    const { grid, stencil } = this;
    if (!stencil.draw(island)) return false;
    let bestCell = NONE;
    let bestTurn = 0;
    let bestRow = Infinity;
    for (let quarters = 0; quarters < 4; quarters++) {
      stencil.turn(quarters);
      const centre = stencil.rowSum / stencil.cellCount;
      const cell = grid.findRoom(
        stencil,
        Math.min(grid.side - stencil.height, Math.floor(bestRow - centre - 0.25)) | 0,
      );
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
  }
}
