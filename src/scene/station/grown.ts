// A station grown from its airlock's socket, a branch at a time.
import type { Stream } from '../../authoring/random.js';
import { AIRLOCK, type Cell, Cells, isHall, JOINT, MOON_POOL, ROOM, STAIRS, WAYS } from './cells.js';

const TRIES = 400;
/** A station of this many gets its first hall, and one more for each of this many. */
const [FIRST_HALL, MODULES_A_HALL] = [5, 4];

const straight = (way: number): string => (way % 2 ? '-' : '|');

/** The letters of a branch, or undefined where it would touch the rest or pass the airlock. */
function branch(cells: Cells, from: Cell, way: number, letters: readonly string[]): Cell[] | undefined {
  const added = letters.map((letter, at) => ({
    letter,
    column: from.column + (at + 1) * WAYS[way][0],
    row: from.row + (at + 1) * WAYS[way][1],
  }));
  const isClear = (cell: Cell): boolean => {
    const near = cells.around(cell, isHall(cell) ? 1 : 0);
    const beside = WAYS.flatMap(([across, down]) => cells.at(cell.column + across, cell.row + down) ?? []);
    const halls = cells.around(cell, isHall(cell) ? 2 : 1).filter(isHall);
    const others = [...near, ...beside, ...halls].filter((other) => other !== from || cell !== added[0]);
    return cell.row < 0 && !cells.at(cell.column, cell.row) && others.length === 0;
  };
  return added.every(isClear) ? added : undefined;
}

/** The airlock is at the origin and faces +Z. All else lies behind it, and as near as it can. */
export function grownCells(count: number, hasDock: boolean, stream: Stream): Cells {
  const cells = new Cells();
  cells.set({ letter: AIRLOCK, column: 0, row: 0 });
  cells.set({ letter: JOINT, column: 0, row: -1 });
  const halls = Array.from(
    { length: Math.max(Number(hasDock), Math.ceil((count + 1 - FIRST_HALL) / MODULES_A_HALL)) },
    (_, at) => (at === 0 && hasDock ? MOON_POOL : ROOM),
  );
  let hasStair = false;
  for (let tries = 0; tries < TRIES * count && (halls.length || cells.all.length < count); tries++) {
    const left = count - cells.all.length;
    const ends = cells.all.filter((cell) => cell.letter === JOINT || isHall(cell));
    const [from] = [stream.pick(ends), stream.pick(ends)].sort((a, b) => b.row - a.row);
    const way = stream.integer(0, 3);
    const climbs: boolean =
      !hasStair && halls[0] !== MOON_POOL && left >= 3 + Number(isHall(from)) && stream.chance(0.6);
    const wantsHall = halls.length > 0 && (left <= 2 * halls.length + 1 || stream.chance(0.7));
    const lead = [...(isHall(from) ? [straight(way)] : []), ...(climbs ? [STAIRS[way]] : [])];
    const between = wantsHall || (!lead.length && left > 1 && stream.chance(0.7)) ? [straight(way)] : [];
    const added = branch(cells, from, way, [...lead, ...between, wantsHall ? halls[0] : JOINT]);
    if (!added || (added.length > left && !wantsHall)) continue;
    for (const cell of added) cells.set(cell);
    if (wantsHall) halls.shift();
    hasStair ||= climbs;
  }
  return cells;
}
