// A station grown from its airlock's socket, a branch at a time.
import type { Stream } from '../../authoring/random.js';
import { AIRLOCK, CELL_METRES, type Cell, Cells, isHall, JOINT, MOON_POOL, ROOM, STAIRS, WAYS } from './cells.js';
import { PlanFault } from './drawn.js';

/** For each module of a layout, and layouts of a station. */
const [TRIES, LAYOUTS] = [40, 64];
/** An airlock, a joint, a corridor and a moon pool. */
const LEAST_WITH_DOCK = 4;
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

/** Undefined where it has grown into a corner. */
function layout(count: number, hasDock: boolean, stream: Stream): Cells | undefined {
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
    if (!added || added.length > left - 2 * (halls.length - Number(wantsHall))) continue;
    for (const cell of added) cells.set(cell);
    if (wantsHall) halls.shift();
    hasStair ||= climbs;
  }
  return cells.all.length === count && !halls.length ? cells : undefined;
}

/** The ground's height under a point of the station's space. Very high where nothing may stand. */
export type Survey = (x: number, z: number) => number;

/** In metres of extra leg: uneven ground, sprawl, crossings that are only a passage or an end, and halls that the airlock hides. */
function costOf(cells: Cells, survey: Survey): number {
  const { all } = cells;
  const heights = all.flatMap((cell) =>
    WAYS.map(([across, down]) => {
      const reach = isHall(cell) ? 1 : 0.5;
      return survey(CELL_METRES * (cell.column + reach * across), CELL_METRES * (cell.row + reach * down));
    }),
  );
  const [width, depth] = [all.map(({ column }) => column), all.map(({ row }) => row)].map(
    (places) => Math.max(...places) - Math.min(...places),
  );
  const passages = all.filter((cell) => cell.letter === JOINT && ['0,2', '1,3'].includes(cells.waysOf(cell).join()));
  const deadEnds = all.filter((cell) => cell.letter === JOINT && cells.waysOf(cell).length === 1);
  const unseen = all.filter((cell) => isHall(cell) && cell.column === 0);
  const climbs = all.some(({ letter }) => STAIRS.includes(letter));
  return (
    Math.max(...heights) -
    survey(0, 0) +
    0.6 * Math.max(width, depth) +
    0.2 * depth +
    passages.length +
    2 * deadEnds.length +
    unseen.length -
    0.5 * Number(climbs)
  );
}

/** The airlock is at the origin and faces +Z, and all else lies behind it. Of several layouts, that which sits best. */
export function grownCells(count: number, hasDock: boolean, stream: Stream, survey: Survey): Cells {
  if (hasDock && count < LEAST_WITH_DOCK) throw new PlanFault(`a dock needs at least ${LEAST_WITH_DOCK} modules`);
  const [best] = Array.from({ length: LAYOUTS }, () => layout(count, hasDock, stream) ?? [])
    .flat()
    .map((cells) => ({ cells, cost: costOf(cells, survey) }))
    .sort((a, b) => a.cost - b.cost);
  if (!best) throw new PlanFault('this seed found no room for so many; ask for fewer, or draw a plan');
  return best.cells;
}
