// An opening in a grid: the cells round its outline are taken out, and the gap is filled up to the outline itself.
import earcut, { refine } from 'earcut';

type Point = readonly [column: number, row: number];

export interface Aperture {
  /** The cells that it takes: from `firstRow` up, each row's first column and the one past its last. */
  readonly firstRow: number;
  readonly spans: readonly (readonly [from: number, to: number])[];
  /** The grid's points round those cells. */
  readonly rim: readonly Point[];
  /** Counter-clockwise triangles, over the rim's points and then the outline's. */
  readonly corners: readonly number[];
}

/** In cells. No kept point is nearer to the outline, so that the triangles between them are not slivers. */
const CLEARANCE = 0.35;
/** Earcut drops a point that lies in line with its neighbours, which would leave a crack. This bends every line. */
const BEND = 1e-5;

/** The columns that the outline crosses between two heights. */
function reachBetween(outline: readonly Point[], low: number, high: number): [number, number] {
  const columns = outline.flatMap(([x, y], at) => {
    const [nextX, nextY] = outline[(at + 1) % outline.length];
    const crossings = [low, high]
      .filter((level) => y < level !== nextY < level)
      .map((level) => x + ((nextX - x) * (level - y)) / (nextY - y));
    return y >= low && y <= high ? [x, ...crossings] : crossings;
  });
  return [Math.floor(Math.min(...columns) - CLEARANCE), Math.ceil(Math.max(...columns) + CLEARANCE)];
}

/** The points up one side of a stack of rows, which ends at these columns. */
function staircase(columns: readonly number[], firstRow: number): Point[] {
  return columns.flatMap((column, at) => [
    ...(at ? between(columns[at - 1], column, firstRow + at) : []),
    ...(at && column === columns[at - 1] ? [] : [[column, firstRow + at] as const]),
    [column, firstRow + at + 1] as const,
  ]);
}

/** The points of a row that lie strictly between two columns, in order from the first. */
const between = (from: number, to: number, row: number): Point[] =>
  Array.from({ length: Math.abs(to - from) - 1 }, (_, step) => [from + Math.sign(to - from) * (step + 1), row]);

/** `outline` is in cells, and may run either way round. */
export function planAperture(outline: readonly Point[]): Aperture {
  const heights = outline.map(([, row]) => row);
  const firstRow = Math.floor(Math.min(...heights) - CLEARANCE);
  const rows = Math.ceil(Math.max(...heights) + CLEARANCE) - firstRow;
  const spans = Array.from({ length: rows }, (_, at) =>
    reachBetween(outline, firstRow + at - CLEARANCE, firstRow + at + 1 + CLEARANCE),
  );
  const [left, right] = [0, 1].map((side) =>
    staircase(
      spans.map((span) => span[side]),
      firstRow,
    ),
  );
  const [top, bottom] = [spans[rows - 1], spans[0]];
  const rim = [
    ...right,
    ...between(top[1], top[0], firstRow + rows),
    ...left.reverse(),
    ...between(bottom[0], bottom[1], firstRow),
  ];
  const flat = [...rim, ...outline].flatMap(([column, row]) => {
    const [x, y] = [column - bottom[0], row - firstRow];
    return [x + BEND * y * y, y + BEND * x * x];
  });
  const corners = earcut(flat, [rim.length]);
  refine(corners, flat);
  return { firstRow, spans, rim, corners };
}
