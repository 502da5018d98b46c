// Each cell of a station as a module: its archetype and parameters, and where its sockets must lie.
import { STAIR_RISE } from '../../../archetypes/hard-surface/modules/stair.js';
import type { ParameterValue } from '../../authoring/parameters.js';
import type { Vec3 } from '../../model/model.js';
import {
  AIRLOCK,
  CELL_METRES,
  type Cell,
  type Cells,
  isCorridor,
  isHall,
  opposite,
  ROOM,
  STAIRS,
  WAYS,
} from './cells.js';
import { PlanFault } from './drawn.js';

/** In the station's space, where the airlock's floor is at y = 0. */
export interface Port {
  readonly position: Vec3;
  readonly way: number;
  /** False on an airlock's outer door. */
  readonly isJoined: boolean;
}

export interface Piece {
  readonly archetype: string;
  /** Tells it from the archetype's other pieces. */
  readonly label: string;
  readonly set: Readonly<Record<string, ParameterValue>>;
  readonly ports: readonly Port[];
}

/** Metres by which the floor rises from a cell's middle to its edge. */
function riseToward({ letter }: Cell, way: number): number {
  const up = STAIRS.indexOf(letter);
  return up < 0 ? 0 : (up === way ? STAIR_RISE : -STAIR_RISE) / 2;
}

/** The floor's height in the middle of each cell that can be walked to from the first. */
function floorsFrom(first: Cell, cells: Cells): Map<Cell, number> {
  const floors = new Map([[first, 0]]);
  for (const [cell, floor] of floors) {
    for (const way of cells.waysOf(cell)) {
      const other = cells.joinedTo(cell, way) as Cell;
      const height = floor + riseToward(cell, way) - riseToward(other, opposite(way));
      if ((floors.get(other) ?? height) !== height)
        throw new PlanFault('two ways reach it at different heights', other);
      floors.set(other, height);
    }
  }
  return floors;
}

/** The ways that a hub must have blanked off, when one of its open ones is its front. */
function cappedFor(ways: readonly number[]): string {
  if (ways.length === 2) return ways[1] - ways[0] === 2 ? 'left+right' : 'back+left';
  return ['', 'back+left+right', '', 'back', 'none'][ways.length];
}

function pieceOf(cell: Cell, cells: Cells, floor: number): Piece {
  const ways = cells.waysOf(cell);
  // A hall is two cells wide, and takes half of each corridor that leads in.
  const reachOf = (way: number): number => {
    const other = cells.joinedTo(cell, way);
    return isHall(cell) ? CELL_METRES : other && isHall(other) ? 0 : CELL_METRES / 2;
  };
  const portOn = (way: number): Port => {
    const [x, z] = [cell.column, cell.row].map((index, axis) => CELL_METRES * index + reachOf(way) * WAYS[way][axis]);
    return { position: [x, floor + riseToward(cell, way), z], way, isJoined: ways.includes(way) };
  };
  const ports = ways.map(portOn);
  const capped = cappedFor(ways);
  const label = capped.replace(/\B\w+|\+/g, '');
  if (cell.letter === AIRLOCK)
    return {
      archetype: 'airlock',
      label: '',
      set: { length: CELL_METRES, hidden: 'back' },
      ports: [...ports, portOn(opposite(ways[0]))],
    };
  if (STAIRS.includes(cell.letter)) return { archetype: 'stair', label: '', set: { hidden: 'all' }, ports };
  if (isHall(cell))
    return { archetype: cell.letter === ROOM ? 'room' : 'moon-pool', label, set: { capped, hidden: 'all' }, ports };
  if (isCorridor(cell)) {
    const bays = reachOf(ways[0]) + reachOf(ways[1]);
    return { archetype: 'corridor', label: String(bays), set: { route: 'straight', bays, hidden: 'all' }, ports };
  }
  if (capped === 'back+left')
    return { archetype: 'corridor', label: 'bent', set: { route: 'bent', hidden: 'all' }, ports };
  return { archetype: 'junction', label, set: { ways: 4, capped, hidden: 'all' }, ports };
}

/** The first is the airlock that the route starts from. */
export function piecesOf(cells: Cells): Piece[] {
  const floors = floorsFrom(cells.all.find(({ letter }) => letter === AIRLOCK) as Cell, cells);
  const apart = cells.all.find((cell) => !floors.has(cell));
  if (apart) throw new PlanFault('it cannot be walked to from the first airlock', apart);
  return [...floors].map(([cell, floor]) => pieceOf(cell, cells, floor));
}
