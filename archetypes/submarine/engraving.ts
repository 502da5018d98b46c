// A plate to draw gilding on with a brush, and the motifs that are drawn. Metres and radians.
import { clamp, mix, power, shares, TAU } from '../../src/authoring/index.js';

export interface Pen {
  readonly x: number;
  readonly y: number;
  readonly heading: number;
}

const CELL = 0.002;
/** Distances are kept out to here. */
const FAR = 0.006;

/** Holds the distance to what has been drawn: negative inside a stroke. */
export class Plate {
  private readonly columns: number;
  private readonly rows: number;
  private readonly distances: Float32Array;

  constructor(private readonly area: readonly [x0: number, y0: number, x1: number, y1: number]) {
    this.columns = Math.ceil((area[2] - area[0]) / CELL);
    this.rows = Math.ceil((area[3] - area[1]) / CELL);
    this.distances = new Float32Array(this.columns * this.rows).fill(FAR);
  }

  /** `width` is given each share of the way. */
  stroke(path: readonly Pick<Pen, 'x' | 'y'>[], width: (share: number) => number): void {
    const { area, columns, rows, distances } = this;
    for (let at = 1; at < path.length; at++) {
      const [x, y] = [path[at - 1].x - area[0], path[at - 1].y - area[1]];
      const [dx, dy] = [path[at].x - path[at - 1].x, path[at].y - path[at - 1].y];
      const [from, to] = [width((at - 1) / (path.length - 1)) / 2, width(at / (path.length - 1)) / 2];
      const reach = Math.max(from, to) + FAR;
      const cells = (start: number, run: number, count: number): number[] =>
        [start + Math.min(0, run) - reach, start + Math.max(0, run) + reach].map((edge) =>
          clamp(Math.ceil(edge / CELL), 0, count),
        );
      const [[left, right], [low, high]] = [cells(x, dx, columns), cells(y, dy, rows)];
      for (let row = low; row < high; row++) {
        for (let column = left; column < right; column++) {
          const share = clamp(((column * CELL - x) * dx + (row * CELL - y) * dy) / (dx * dx + dy * dy + 1e-12));
          const across = column * CELL - x - dx * share;
          const up = row * CELL - y - dy * share;
          const distance = Math.sqrt(across * across + up * up) - mix(from, to, share);
          if (distance < distances[row * columns + column]) distances[row * columns + column] = distance;
        }
      }
    }
  }

  dot(x: number, y: number, width: number): void {
    this.stroke(
      [
        { x, y },
        { x, y },
      ],
      () => width,
    );
  }

  distance(x: number, y: number): number {
    const { area, columns, distances } = this;
    const across = (x - area[0]) / CELL;
    const up = (y - area[1]) / CELL;
    if (!(across >= 0 && up >= 0 && across < columns - 1 && up < this.rows - 1)) return FAR;
    const at = (up | 0) * columns + (across | 0);
    const share = across - (across | 0);
    return mix(
      mix(distances[at], distances[at + 1], share),
      mix(distances[at + columns], distances[at + columns + 1], share),
      up - (up | 0),
    );
  }
}

export const turn = (pen: Pen, by: number): Pen => ({ ...pen, heading: pen.heading + by });

/** The pen's way over `length`. `turning` gives the angle turned by each share of it. */
export function trail(from: Pen, length: number, turning: (share: number) => number): Pen[] {
  const steps = Math.max(8, Math.ceil(length / 0.006));
  const path = [from];
  for (let step = 1; step <= steps; step++) {
    const { x, y } = path[step - 1];
    const heading = from.heading + turning((step - 0.5) / steps);
    path.push({ x: x + (length / steps) * Math.cos(heading), y: y + (length / steps) * Math.sin(heading), heading });
  }
  return path;
}

const penAt = (path: readonly Pen[], share: number): Pen => path[Math.round(share * (path.length - 1))];

export function leaf(plate: Plate, from: Pen, length: number, width: number, bend = 0): void {
  plate.stroke(
    trail(from, length, (share) => bend * share),
    (share) => width * power(Math.sin(Math.PI * power(share, 0.9)), 1.1),
  );
}

/** A frond that bends by `bend` in all, most of it near the tip. */
export function fern(plate: Plate, from: Pen, length: number, bend: number): void {
  const stem = trail(from, length, (share) => bend * (1.6 * share * share * share - 0.6 * share));
  plate.stroke(stem, (share) => mix(0.01, 0.004, share));
  for (const even of shares(Math.round(7 + length * 11))) {
    const share = mix(0.14, 0.985, even * (1.3 - 0.3 * even));
    const size = length * 0.2 * (0.16 + 0.84 * Math.sin(Math.PI * power(mix(0.12, 1, even), 0.62)));
    for (const side of [-1, 1])
      leaf(plate, turn(penAt(stem, share), side * mix(1.2, 0.7, even)), size, 0.005 + size * 0.13, -side * 0.7);
  }
  leaf(plate, penAt(stem, 1), length * 0.06, 0.009);
}

/** One pull of a loaded brush: it starts as a hair and ends round. */
function teardrop(plate: Plate, from: Pen, length: number, bend: number): void {
  plate.stroke(
    trail(from, length, (share) => bend * share * share),
    (share) => 0.003 + 0.22 * length * share * share,
  );
}

/** A stem that runs for `lead`, then winds into a spiral of about `radius`, to the left for `side` 1. Returns its way. */
function volute(plate: Plate, from: Pen, lead: number, radius: number, side: number): Pen[] {
  const run = trail(from, lead, (share) => side * (1.4 * share * share * share - 0.8 * share));
  // A logarithmic spiral, of nearly two turns.
  const stem = [...run, ...trail(penAt(run, 1), radius * 5.4, (share) => -side * 5 * Math.log(1 - 0.9 * share))];
  plate.stroke(stem, (share) => 0.005 + radius * 0.12 * Math.sin(Math.PI * share));
  plate.dot(penAt(stem, 1).x, penAt(stem, 1).y, 0.008 + radius * 0.28);
  return stem;
}

/** A volute that throws a smaller one the other way, with teardrops along its stem. */
export function scroll(plate: Plate, from: Pen, lead: number, radius: number, side: number): void {
  const stem = volute(plate, from, lead, radius, side);
  const fork = penAt(stem, (0.8 * lead) / (lead + radius * 5.4));
  volute(plate, turn(fork, -side * 0.1), radius * 2.1, radius * 0.5, -side);
  for (const share of [0.08, 0.17])
    for (const way of [-1, 1]) teardrop(plate, turn(penAt(stem, share), way * 0.2), radius * 0.8, way * 1.1);
}

/** A waving stem that throws a volute into each of its bays, and teardrops over each crest. */
export function vine(plate: Plate, from: Pen, length: number, bend: number): void {
  const bays = Math.max(2, Math.round(length / 0.2));
  const stem = trail(from, length, (share) => 0.75 * Math.cos(share * bays * Math.PI) + 0.2 * bend * share * share);
  plate.stroke(stem, (share) => mix(0.012, 0.005, share));
  for (let bay = 0; bay < bays; bay++) {
    const [side, radius] = [bay % 2 ? 1 : -1, mix(0.07, 0.045, bay / bays)];
    volute(plate, penAt(stem, (bay + 0.72) / bays), 0.03, radius, side);
    for (const lean of [0.3, 0.8])
      teardrop(plate, turn(penAt(stem, (bay + 0.4) / bays), -side * lean), radius * (1.3 - 0.5 * lean), -side * 0.9);
  }
  teardrop(plate, penAt(stem, 1), 0.06, 0);
}

/** Currents that run side by side and each end in a curl. */
export function current(plate: Plate, from: Pen, length: number, bend: number): void {
  for (const lane of [-2, -1, 0, 1, 2]) {
    const side = Math.sign(lane || bend);
    const run = length * (1.15 - 0.24 * Math.abs(lane));
    const curl = (share: number): number => power(clamp(1 - ((1 - share) * run) / 0.24), 2.2);
    const way = trail(
      turn(from, lane * 0.13),
      run,
      (share) => 0.3 * Math.sin(share * run * 8) + side * 8.5 * curl(share),
    );
    plate.stroke(way, (share) => 0.004 + 0.011 * Math.sin(Math.PI * share));
    plate.dot(penAt(way, 1).x, penAt(way, 1).y, 0.018);
  }
}

export function rosette(plate: Plate, x: number, y: number, radius: number, petals: number): void {
  plate.dot(x, y, radius * 0.3);
  for (const share of shares(petals).slice(1)) {
    const heading = share * TAU;
    const from = { x: x + radius * 0.22 * Math.cos(heading), y: y + radius * 0.22 * Math.sin(heading), heading };
    leaf(plate, from, radius * 0.78, radius * Math.min(0.36, 2.6 / petals));
  }
}

export function circlet(plate: Plate, x: number, y: number, radius: number, width: number): void {
  plate.stroke(
    trail({ x, y: y - radius, heading: 0 }, TAU * radius, (share) => TAU * share),
    () => width,
  );
}
