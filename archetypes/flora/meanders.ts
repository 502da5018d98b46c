// A brain coral's sheet: winding ridges, each with a groove along its top and septa down its sides.
import { clamp, hypot, noise, smoothstep } from '../../src/authoring/index.js';
import { growMaze, samplerOf } from './maze.js';
import { type Carving, GIRTH, SKIRT, wayOnSheet } from './mound.js';

/** On the unit sphere. */
const WAVELENGTH = 0.104;
const DEPTH = 0.013;
const SAMPLES = 18000;
/** The maze is read on a grid of this many cells a side, which is much coarser than the sheet. */
const GRID = 230;
/** Across half the sheet. */
const SEPTA = 124;

/** A sunflower of points over the sphere, to a little under the skirt. */
function sunflower(): Float32Array {
  const points = new Float32Array(SAMPLES * 3);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const y = 1 - ((1 - Math.cos(1.05 * SKIRT)) * (sample + 0.5)) / SAMPLES;
    const [across, turn] = [Math.sqrt(1 - y * y), sample * Math.PI * (3 - Math.sqrt(5))];
    points.set([across * Math.cos(turn), y, across * Math.sin(turn)], sample * 3);
  }
  return points;
}

function readMaze(): Float32Array {
  const read = samplerOf(growMaze(sunflower(), WAVELENGTH));
  const way = new Float64Array(3);
  return Float32Array.from({ length: (GRID + 3) * (GRID + 3) }, (_, at) => {
    const [x, y] = [(2 * ((at % (GRID + 3)) - 0.5)) / GRID - 1, (2 * (Math.floor(at / (GRID + 3)) - 0.5)) / GRID - 1];
    wayOnSheet(x, y, way);
    return hypot(x, y) < 1.04 ? read(way[0], way[1], way[2]) : 0;
  });
}

/** A quadratic B-spline through three values, and its slope. */
const curve = (a: number, b: number, c: number, t: number): number =>
  0.5 * (a + b) + t * (b - a + 0.5 * t * (a - 2 * b + c));
const slope = (a: number, b: number, c: number, t: number): number => b - a + t * (a - 2 * b + c);

let grid: Float32Array | undefined;
const [values, slopes] = [new Float64Array(3), new Float64Array(3)];
/** The maze at the last place that was read: -1 in a valley and 1 on a ridge, and how that changes from cell to cell. */
const here = { value: 0, dx: 0, dy: 0 };

function readAt(x: number, y: number): typeof here {
  grid ??= readMaze();
  const across = ((clamp(x, -1, 0.9999) + 1) * GRID) / 2;
  const down = ((clamp(y, -1, 0.9999) + 1) * GRID) / 2;
  for (let row = 0; row < 3; row++) {
    const at = (Math.floor(down) + row) * (GRID + 3) + Math.floor(across);
    values[row] = curve(grid[at], grid[at + 1], grid[at + 2], across % 1);
    slopes[row] = slope(grid[at], grid[at + 1], grid[at + 2], across % 1);
  }
  here.value = curve(values[0], values[1], values[2], down % 1);
  here.dx = curve(slopes[0], slopes[1], slopes[2], down % 1);
  here.dy = slope(values[0], values[1], values[2], down % 1);
  return here;
}

export const MEANDERS: Carving = {
  radius: GIRTH * SKIRT,
  depth: 0.002,
  pixels: 1024,
  heightAt(x, y) {
    const valley = clamp(0.5 - 0.56 * readAt(x, y).value);
    return DEPTH * (0.45 - valley * (0.55 + 0.45 * valley));
  },
  paint(x, y, mark) {
    if (x * x + y * y > 1.04) return;
    const { value, dx, dy } = readAt(x, y);
    // Noise that is read at the nearest point halfway up the wall runs straight down the wall.
    const back = (1.7 * value) / (dx * dx + dy * dy + 0.04) / GRID;
    const wall = smoothstep(-0.8, -0.4, value) * smoothstep(1, 0.7, value);
    const septum = wall * clamp(2.4 * noise(SEPTA * (x - back * dx), SEPTA * (y - back * dy), 0.5), -1, 1);
    const groove = smoothstep(0.72, 0.92, value);
    mark.relief = 0.55 * septum - 0.8 * groove;
    mark.a = smoothstep(-0.1, 0.6, value) * (0.3 - 0.3 * groove) + 0.17 * septum;
    mark.c = 0.42 * groove + 0.9 * smoothstep(0.3, -0.6, value + 0.2 * septum);
    mark.b = 0.75 * smoothstep(-0.6, -0.8, value) * smoothstep(0.1, 0.35, noise(70 * x, 70 * y, 1.5));
  },
};
