// A station as letters on the 4 m grid. One that is grown and one that is drawn are both this.
import type { Vec2 } from '../../geometry/emit/lattice.js';

export const CELL_METRES = 4;
/** In a plan: down, right, up and left. In the station's own space they are +Z, +X, -Z and -X. */
export const WAYS: readonly Vec2[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
export const opposite = (way: number): number => (way + 2) % 4;

/** A stair rises the way that it points. */
export const STAIRS = 'v>^<';
export const [AIRLOCK, ROOM, MOON_POOL, JOINT] = 'ARM+';
export const LETTERS = `${AIRLOCK}${ROOM}${MOON_POOL}${JOINT}-|${STAIRS}`;

export interface Cell {
  readonly letter: string;
  readonly column: number;
  readonly row: number;
}

export const isHall = ({ letter }: Cell): boolean => letter === ROOM || letter === MOON_POOL;
export const isCorridor = ({ letter }: Cell): boolean => letter === '-' || letter === '|';

/** Whether a letter can open the given way. */
function opens({ letter }: Cell, way: number): boolean {
  if ('|v^'.includes(letter)) return way % 2 === 0;
  return '-><'.includes(letter) ? way % 2 === 1 : true;
}

export class Cells {
  private readonly byPlace = new Map<string, Cell>();

  get all(): Cell[] {
    return [...this.byPlace.values()];
  }

  set(cell: Cell): Cell {
    this.byPlace.set(`${cell.column} ${cell.row}`, cell);
    return cell;
  }

  at(column: number, row: number): Cell | undefined {
    return this.byPlace.get(`${column} ${row}`);
  }

  /** The cell that it is joined to that way, if any. */
  joinedTo(cell: Cell, way: number): Cell | undefined {
    const other = this.at(cell.column + WAYS[way][0], cell.row + WAYS[way][1]);
    return other && opens(cell, way) && opens(other, opposite(way)) ? other : undefined;
  }

  waysOf(cell: Cell): number[] {
    return [...WAYS.keys()].filter((way) => this.joinedTo(cell, way));
  }

  /** The eight that surround it, where there are any. */
  around({ column, row }: Pick<Cell, 'column' | 'row'>, reach = 1): Cell[] {
    return this.all.filter((other) => {
      const apart = Math.max(Math.abs(other.column - column), Math.abs(other.row - row));
      return apart > 0 && apart <= reach;
    });
  }
}
