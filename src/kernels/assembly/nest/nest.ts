// Finds room for islands on one atlas page at a time. src/geometry/atlas/arrange.ts chooses their order and size.
import { Grid } from './grid';
import { Stencil } from './stencil';

const grid = changetype<Grid>(memory.data(offsetof<Grid>(), 16));
const stencil = changetype<Stencil>(memory.data(offsetof<Stencil>(), 16));

/** Lays out a page of `side` cells from `work` on, and returns how many bytes it takes there. */
export function planNest(side: i32, margin: f64, work: usize): i32 {
  stencil.margin = margin;
  return i32(stencil.layOut(side, grid.layOut(side, work)) - work);
}

/** With `sparesQuarter`, no island goes in the lower right quarter. */
export function emptyNest(sparesQuarter: i32): void {
  grid.clear();
  stencil.clear();
  const half = grid.side >> 1;
  for (let row = half; sparesQuarter && row < grid.side; row++) grid.occupyRun(row, half, half);
}

/**
 * Puts an island as high as it will go in any of four turns. `scale` is the address of its cells per metre along x and
 * y. Returns its corner's cell times four, plus its quarter turns; or -1.
 */
export function nestIsland(edges: usize, edgeCount: i32, scale: usize, columns: i32, rows: i32): i32 {
  stencil.columns = columns;
  stencil.rows = rows;
  stencil.draw(edges, edgeCount, v128.load(scale));
  let bestCell = -1;
  let bestTurn = 0;
  let bestRow = Infinity;
  for (let quarters = 0; quarters < 4; quarters++) {
    stencil.turn(quarters);
    const centre = f64(stencil.rowSum) / f64(stencil.cellCount);
    // A later turn must lie higher by a quarter of a cell, which spares searching the same row again.
    const cell = grid.findRoom(stencil, min(grid.side - stencil.height, i32(floor(bestRow - centre - 0.25))));
    if (cell < 0) continue;
    bestCell = cell;
    bestTurn = quarters;
    bestRow = f64(cell / grid.side) + centre;
  }
  if (bestCell < 0) return -1;
  stencil.turn(bestTurn);
  grid.occupy(stencil, bestCell % grid.side, bestCell / grid.side);
  return bestCell * 4 + bestTurn;
}
