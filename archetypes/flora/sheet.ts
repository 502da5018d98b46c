// A coral's pattern as a painter's sheet. It does not depend on the seed, so a worker draws it once and a batch shares it.
import { type Painter, power, type Vertex } from '../../src/authoring/index.js';

type Mark = Parameters<Painter['paint']>[0];

export interface Sheet {
  /** In shares of a coral's size: half the sheet's side, and its relief. */
  readonly radius: number;
  readonly depth: number;
  readonly pixels: number;
  /** Paints the place x, y, each from -1 to 1. */
  paint(x: number, y: number, mark: Mark): void;
}

/** In radii. The sheet lies below the coordinates of every tube, which start near v = 0 and rise. */
const MIDDLE = -3;

/** Sizes share a painter in steps of a root of two, which keeps surface coordinates near to metres. */
export const stepOf = (size: number): number => power(2, Math.round(2 * Math.log2(size)) / 2);

const painters = new Map<Sheet, Map<number, Painter>>();

export function painterOf(sheet: Sheet, size: number): Painter {
  const step = stepOf(size);
  const radius = sheet.radius * step;
  const known = painters.get(sheet) ?? new Map<number, Painter>();
  const painter: Painter = known.get(step) ?? {
    area: [-radius, (MIDDLE - 1) * radius, radius, (MIDDLE + 1) * radius],
    pixels: [sheet.pixels, sheet.pixels],
    depth: sheet.depth * step,
    paint: (mark) => sheet.paint(mark.u / radius, mark.v / radius - MIDDLE, mark),
  };
  painters.set(sheet, known.set(step, painter));
  return painter;
}

/** Gives a function that puts a vertex at x, y on the sheet, in shares of the size. */
export function placerOn(sheet: Sheet, size: number): (vertex: Vertex, x: number, y: number) => void {
  const radius = (sheet.radius * stepOf(size)) / size;
  return (vertex, x, y) => {
    vertex.u = x * radius;
    vertex.v = (y + MIDDLE) * radius;
  };
}

/** From 0 to 1, and always the same for two whole numbers. */
export function lot(first: number, second: number): number {
  let bits = Math.imul(first, 0x9e3779b1) ^ Math.imul(second + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 4294967296;
}
