// A station from a user's plan.
import { MAX_MODULES } from '../limits.js';
import { AIRLOCK, type Cell, Cells, isCorridor, isHall, JOINT, LETTERS, STAIRS, WAYS } from './cells.js';

/** Word processors turn a hyphen into a dash. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  '–': '-',
  '—': '-',
  '─': '-',
  '│': '|',
  V: 'v',
  a: 'A',
  r: 'R',
  m: 'M',
};
const BLANKS = ' .\u00a0\r';

/** A mistake at a cell of the plan, or in the whole of it. */
export class PlanFault extends Error {
  constructor(
    message: string,
    readonly cell?: Pick<Cell, 'column' | 'row'>,
  ) {
    super(message);
  }
}

function airlockFault(cell: Cell, cells: Cells): string | undefined {
  const [way, ...others] = cells.waysOf(cell);
  if (way === undefined || others.length)
    return 'an airlock must be joined on one side, and open to the sea on the other';
  const { letter } = cells.joinedTo(cell, way) as Cell;
  if (letter === AIRLOCK) return 'two airlocks need a corridor between them, for their doors to swing into';
  if (STAIRS.includes(letter)) return "an airlock's door would swing into the stair; put a corridor between them";
  const outside = cells.at(cell.column - WAYS[way][0], cell.row - WAYS[way][1]);
  return outside && `"${outside.letter}" stands before the airlock's outer door`;
}

function faultOf(cell: Cell, cells: Cells): string | undefined {
  if (cell.letter === AIRLOCK) return airlockFault(cell, cells);
  if ((isCorridor(cell) || STAIRS.includes(cell.letter)) && cells.waysOf(cell).length !== 2)
    return `"${cell.letter}" must be joined at both ends; close an end with "${JOINT}"`;
  if (!isHall(cell)) return undefined;
  const isDoorway = (other: Cell): boolean =>
    isCorridor(other) && cells.waysOf(cell).some((way) => cells.joinedTo(cell, way) === other);
  if (cells.around(cell).every(isDoorway) && !cells.around(cell, 2).some(isHall)) return undefined;
  return `"${cell.letter}" is 8 m wide: only "-" or "|" may touch it, leading straight in, and another needs two cells between`;
}

export function drawnCells(plan: string): Cells {
  const cells = new Cells();
  let count = 0;
  for (const [row, line] of plan.split('\n').entries()) {
    for (const [column, typed] of [...line].entries()) {
      const cell = { letter: LOOK_ALIKES[typed] ?? typed, column, row };
      if (BLANKS.includes(typed)) continue;
      if (!LETTERS.includes(cell.letter))
        throw new PlanFault(`${JSON.stringify(typed)} is no module; expected one of ${[...LETTERS].join(' ')}`, cell);
      if (++count > MAX_MODULES) throw new PlanFault(`a station has at most ${MAX_MODULES} modules`, cell);
      cells.set(cell);
    }
  }
  if (!cells.all.some(({ letter }) => letter === AIRLOCK)) throw new PlanFault(`it needs an airlock, "${AIRLOCK}"`);
  for (const cell of cells.all) {
    const fault = faultOf(cell, cells);
    if (fault) throw new PlanFault(fault, cell);
  }
  return cells;
}
