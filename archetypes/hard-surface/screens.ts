// One sheet of pages for the family's displays. A lit face picks one with `decal`, as `screen` in fittings.ts does.
import { hypot, type Painter, type Vec2 } from '../../src/authoring/index.js';
import { block, coverage, type Figure, ruled, text } from '../surfaces/figures.js';
import type { Stencil } from './labels.js';

const CORNER = 16;
const [WIDTH, HEIGHT] = [0.5, 1 / 3];
const PAGES: { at: Vec2; trace: Figure; alert: Figure }[] = [];

function page(trace: Figure, alert: Figure): Stencil {
  const at: Vec2 = [
    CORNER + ((PAGES.length % 2) + 0.5) * WIDTH,
    CORNER + (Math.floor(PAGES.length / 2) + 0.5) * HEIGHT,
  ];
  PAGES.push({ at, trace, alert });
  return { at, width: WIDTH, height: HEIGHT };
}

const LINE = 0.003;
const outline = (distance: number): number => Math.abs(distance) - LINE;
const [RANGE, BEARING, HULL, PUMPS, BALLAST] = ['340M', '072', 'HULL LOAD', 'PUMP 2', 'BALLAST'].map((words) =>
  text(words, 0.03),
);
const DEPTH = text('412', 0.13);

const sonar = page(
  (x, y) => {
    const [across, radius] = [x + 0.08, hypot(x + 0.08, y)];
    const scope = Math.min(ruled(radius, 0.045), Math.abs(across), Math.abs(y)) - LINE * 0.7;
    const sweep = Math.max(y - across * 0.9, across * 0.55 - y);
    const list = Math.max(block(x - 0.145, y + 0.065, 0.11, 0.12), ruled(y, 0.032) - 0.005);
    return Math.min(Math.max(Math.min(scope, sweep), radius - 0.139), RANGE(x - 0.145, y - 0.11), list);
  },
  (x, y) =>
    Math.min(hypot(x + 0.14, y - 0.06) - 0.012, hypot(x + 0.02, y + 0.085) - 0.009, BEARING(x - 0.145, y - 0.05)),
);

const graph = page(
  (x, y) => {
    const curve = Math.abs(y + 0.04 - 0.04 * Math.sin(x * 26) - 0.018 * Math.sin(x * 61) - 0.1 * x) - 0.007;
    const frame = block(x, y + 0.03, 0.42, 0.2);
    const dots = Math.max(ruled(x, 0.042), ruled(y, 0.042)) - LINE;
    return Math.min(Math.max(Math.min(curve, dots), frame), outline(frame), HULL(x + 0.075, y - 0.112));
  },
  (x, y) =>
    Math.min(Math.max(block(x, y - 0.045, 0.42, 0.006), ruled(x, 0.03) - 0.01), block(x - 0.17, y - 0.112, 0.08, 0.03)),
);

const LEVELS = [0.12, 0.17, 0.08, 0.2, 0.14, 0.05];
function tank(x: number, y: number, alerting: boolean): number {
  const index = Math.max(0, Math.min(LEVELS.length - 1, Math.floor(x / 0.07) + 3));
  if (LEVELS[index] > 0.18 !== alerting) return 1;
  return Math.max(
    block(x - (index - 2.5) * 0.07, y + 0.13 - LEVELS[index] / 2, 0.048, LEVELS[index]),
    0.003 - ruled(y, 0.026),
  );
}
const tanks = page(
  (x, y) => Math.min(tank(x, y, false), BALLAST(x + 0.1, y - 0.115), block(x, y - 0.085, 0.42, 0.005)),
  (x, y) => tank(x, y, true),
);

const plant = page(
  (x, y) => {
    const [vessel, pump] = [block(Math.abs(x) - 0.15, y + 0.03, 0.1, 0.13), hypot(x, y - 0.015) - 0.035];
    const pipes = Math.max(outline(block(x, y + 0.045, 0.3, 0.12)), -vessel, -pump);
    const filled = Math.max(vessel + 0.012, y + 0.03 + 0.15 * Math.sign(x) * 0.15);
    return Math.min(outline(vessel), outline(pump), pipes, filled, PUMPS(x + 0.11, y - 0.115));
  },
  (x, y) => Math.min(hypot(x, y - 0.015) - 0.02, Math.max(Math.abs(y + 0.105) - Math.abs(x) * 0.7, Math.abs(x) - 0.03)),
);

/** For a full-sized display. */
export const PAGES_OF_DATA = [sonar, graph, tanks, plant];

/** The round part of the sonar's page. */
export const SCOPE: Stencil = { at: [sonar.at[0] - 0.08, sonar.at[1]], width: 0.31, height: 0.31 };

/** Three figures and a charge bar, which can be read on a display a few centimetres wide. */
export const READOUT = page(
  (x, y) =>
    Math.min(DEPTH(x, y - 0.045), Math.max(block(x + 0.06, y + 0.095, 0.3, 0.05), 0.008 - ruled(x + 0.21, 0.06))),
  (x, y) => block(x - 0.15, y + 0.095, 0.09, 0.05),
);

/** Amber all over, for a warning lamp. */
export const AMBER = page(
  () => 1,
  () => -1,
);

export const screens: Painter = {
  area: [CORNER, CORNER, CORNER + 1, CORNER + 1],
  pixels: [512, 512],
  paint(mark) {
    const { at, trace, alert } =
      PAGES[Math.floor((mark.v - CORNER) / HEIGHT) * 2 + Math.floor((mark.u - CORNER) / WIDTH)];
    mark.a = coverage(trace(mark.u - at[0], mark.v - at[1]), mark.pixel);
    mark.b = coverage(alert(mark.u - at[0], mark.v - at[1]), mark.pixel);
    mark.c = 1;
  },
};
