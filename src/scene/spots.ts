/** A disc on the ground. */
export interface Spot {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

const CELL_METRES = 4;
/** More cells than any row has. */
const ROW = 4096;

function cellsUnder(x: number, z: number, radius: number): number[] {
  const cells: number[] = [];
  for (let row = Math.floor((z - radius) / CELL_METRES); row * CELL_METRES <= z + radius; row++)
    for (let column = Math.floor((x - radius) / CELL_METRES); column * CELL_METRES <= x + radius; column++)
      cells.push(row * ROW + column);
  return cells;
}

/** Discs, found by where they lie. */
export class Spots<Item extends Spot = Spot> {
  private readonly cells = new Map<number, Item[]>();

  add(item: Item): void {
    for (const cell of cellsUnder(item.x, item.z, item.radius)) {
      if (!this.cells.get(cell)?.push(item)) this.cells.set(cell, [item]);
    }
  }

  /** Those that overlap a disc. */
  near(x: number, z: number, radius: number): Item[] {
    const found: Item[] = [];
    for (const cell of cellsUnder(x, z, radius)) {
      for (const item of this.cells.get(cell) ?? []) {
        const reach = radius + item.radius;
        const isNear = (item.x - x) * (item.x - x) + (item.z - z) * (item.z - z) < reach * reach;
        if (isNear && !found.includes(item)) found.push(item);
      }
    }
    return found;
  }
}
