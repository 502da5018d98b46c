// The markings of fish. Mark a is dark, b is the accent, and c is a cloud of the back's colour.
import { hypot, noise, type Painter, smoothstep } from '../../src/authoring/index.js';

/** The left flank's axis lies this share of the length above v = 0, and the right one's as far below. */
export const FLANK_OFFSET = 0.5;

type Mark = Parameters<Painter['paint']>[0];

/** `x` runs from the nose to the tail and `y` up from the axis, in body lengths. `drift` is slow noise. */
type Markings = (mark: Mark, x: number, y: number, drift: number) => void;

const within = (half: number, offset: number, soft = 0.005): number =>
  smoothstep(half + soft, half - soft, Math.abs(offset));
const fromWhole = (value: number): number => value - Math.round(value);

/** A dark patch with a bright outline. */
function edged(mark: Mark, half: number, offset: number): void {
  mark.a = Math.max(mark.a, within(half, offset));
  mark.b = Math.max(mark.b, within(0.006, Math.abs(offset) - half - 0.005, 0.003));
}

/** To the nearest of a scatter of spots, `count` to a length, in that spot's radius. */
function nearestSpot(x: number, y: number, count: number, flank: number): number {
  let nearest = 9;
  for (let row = Math.floor(y * count); row <= y * count + 1; row++)
    for (let column = Math.floor(x * count - row / 2); column <= x * count - row / 2 + 1; column++) {
      const [aft, up, size] = [5, 6, 7].map((seed) => noise(column * 1.37 + 0.4, row * 1.71 + 0.3, flank, seed));
      const apart = hypot(x * count - row / 2 - column - 0.4 * aft, y * count - row - 0.4 * up);
      nearest = Math.min(nearest, apart / Math.max(0.02, 0.19 + 0.13 * size));
    }
  return nearest;
}

const MARKINGS = {
  plain(mark, x, y, drift) {
    mark.a = 0.6 * smoothstep(0, 0.8, drift + noise(x * 30, y * 30, 0.5, 3));
  },
  bars(mark, x, y, drift) {
    const bowed = x + 0.55 * y * y + 0.02 * drift + 0.006 * noise(x * 25, y * 25, 0.5, 3);
    edged(mark, 0.026 + 0.05 * y, bowed - 0.17);
    edged(mark, 0.05 + 0.09 * y, bowed - 0.47);
    edged(mark, 0.04 + 0.06 * y, bowed - 0.77);
  },
  saddles(mark, x, y, drift) {
    const fleck = noise(x * 34, y * 34, Math.sign(mark.v) * 0.4, 4);
    const saddle = within(0.2 + 0.9 * y, fromWhole((x + 0.25 * y + 0.03 * drift) * 6.3) + 0.12 * fleck, 0.1);
    mark.a = saddle * smoothstep(-0.13, -0.02, y) * smoothstep(0.1, 0.3, x);
    mark.b = 0.6 * smoothstep(0.3, 0.45, fleck) * smoothstep(-0.14, -0.04, y);
  },
  stripes(mark, x, y, drift) {
    // They draw together toward the snout and the tail, as the body does.
    const lane = fromWhole(
      (y + 0.009 * drift + 0.004 * noise(x * 22, y * 22, 0.5, 3)) / (0.026 + 0.14 * Math.max(0, x * (1.08 - x))) + 0.3,
    );
    const shown = smoothstep(0.04, 0.12, x) * smoothstep(0.98, 0.9, x) * smoothstep(-0.24, -0.14, y);
    mark.a = shown * within(0.2 + 0.06 * drift, lane, 0.07);
    mark.b = shown * within(0.1 + 0.05 * drift, lane, 0.05);
  },
  eyespot(mark, x, y, drift) {
    mark.b = 0.75 * smoothstep(0.3, 0.38, x) * within(0.13, fromWhole((x + 0.75 * Math.abs(y - 0.02)) * 15), 0.08);
    const [aft, up] = [x - 0.73, y - 0.1];
    const radius = Math.sqrt(aft * aft + up * up);
    mark.b *= smoothstep(0.05, 0.07, radius);
    edged(mark, 0.048, radius);
    edged(mark, 0.026, x + 0.5 * y * y - 0.165 + 0.008 * drift);
  },
  spots(mark, x, y, drift) {
    const spot = nearestSpot(x + 0.004 * drift, y, 38, Math.sign(mark.v) * 0.4) / (smoothstep(-0.17, -0.02, y) + 0.01);
    const blotch = smoothstep(0, 0.5, drift + 0.4 * noise(x * 26, y * 26, 0.5, 3)) * smoothstep(-0.1, 0.05, y);
    mark.a = Math.max(0.5 * smoothstep(2.2, 0.9, spot), 0.5 * blotch);
    mark.b = 0.85 * smoothstep(1.25, 0.4, spot);
  },
  chevrons(mark, x, y, drift) {
    const bar = fromWhole((x - 0.45 * Math.abs(y - 0.035) + 0.03 * drift + 0.012 * noise(x * 30, y * 30, 0.5, 3)) * 19);
    const flank = smoothstep(0.28, 0.34, x);
    mark.a = flank * smoothstep(-0.03, 0.03, y) * within(0.2, bar, 0.14);
    mark.b = 0.55 * flank * within(0.008, y + 0.02, 0.012);
  },
} satisfies Record<string, Markings>;

export type Livery = keyof typeof MARKINGS;

const painters = new Map<string, Painter>();

/** One for each livery and length, since a sheet is drawn once for each painter. */
export function liveryPainter(livery: Livery, length: number): Painter {
  const painter: Painter = painters.get(`${livery} ${length}`) ?? {
    area: [0, -length, length, length],
    pixels: [512, 1024],
    depth: 0.0012 * length,
    paint(mark) {
      const x = mark.u / length;
      const y = Math.abs(mark.v) / length - FLANK_OFFSET;
      MARKINGS[livery](mark, x, y, noise(x * 7, (mark.v / length) * 7, 0.5, 2));
      mark.c = smoothstep(-0.1, 0.6, noise(x * 13, (mark.v / length) * 17, 0.5, 8) + 3 * y) * smoothstep(-0.1, 0.02, y);
      const lateralLine = smoothstep(0.37, 0.43, x) * within(0.002, y - 0.06 * smoothstep(0.9, 0.4, x), 0.003);
      // Bony ridges fan back over the cheek and the gill cover.
      const [fan, head] = [Math.atan2(y - 0.03, x - 0.1), smoothstep(0.15, 0.22, x) * smoothstep(0.34, 0.28, x)];
      const ridges = head * smoothstep(0.05, 0, y) * noise(17 * fan, 6 * x, 0.5, 9);
      mark.relief = 1.3 * ridges - lateralLine;
      mark.c = Math.max(mark.c, -0.9 * ridges);
      mark.a = Math.max(mark.a, 0.4 * lateralLine);
    },
  };
  painters.set(`${livery} ${length}`, painter);
  return painter;
}
