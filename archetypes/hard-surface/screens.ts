// One sheet of all that the family shows behind glass: pages, dials and lenses. A lit face picks one with `decal`.
import { clamp, hypot, mix, type Painter, smoothstep, TAU, type Vec2 } from '../../src/authoring/index.js';
import { block, coverage, ruled, tablet, text } from '../surfaces/figures.js';
import type { Stencil } from './labels.js';

type Mark = Parameters<Painter['paint']>[0];
type Drawing = (x: number, y: number, mark: Mark) => void;

const CORNER = 16;
const [WIDTH, HEIGHT] = [0.5, 1 / 3];
const [COLUMNS, ROWS] = [3, 3];
const PIXEL = (COLUMNS * WIDTH) / 1024;
const PAGES: { at: Vec2; draw: Drawing }[] = [];

function page(draw: Drawing): Stencil {
  const at: Vec2 = [
    CORNER + ((PAGES.length % COLUMNS) + 0.5) * WIDTH,
    CORNER + (Math.floor(PAGES.length / COLUMNS) + 0.5) * HEIGHT,
  ];
  PAGES.push({ at, draw });
  return { at, width: WIDTH, height: HEIGHT };
}

const inside = (distance: number): number => coverage(distance, PIXEL);
const line = (distance: number, width = 0.003): number => inside(Math.abs(distance) - width / 2);
const small = (words: string) => text(words, 0.016, 0.19);
const large = (words: string) => text(words, 0.034, 0.17);

/** A page with a title bar, lit from behind and darker toward its rim. `trace` and `alert` give brightness. */
function display(title: string, trace: (x: number, y: number) => number, alert: typeof trace): Stencil {
  const [heading, clock] = [text(title, 0.018, 0.22), small('04:12')];
  const left = 0.205 - 0.0077 * title.length;
  return page((x, y, mark) => {
    const backlight = 0.13 * smoothstep(0, -0.07, tablet(x, y, WIDTH, HEIGHT, 0.06));
    const bar = Math.max(inside(heading(x + left, y - 0.127)), 0.7 * inside(clock(x - 0.175, y - 0.127)));
    const content = y > 0.108 ? Math.max(bar, 0.27 * inside(tablet(x, y - 0.127, 0.44, 0.034, 0.008))) : trace(x, y);
    mark.a = Math.max(backlight, content);
    mark.b = y > 0.108 ? 0 : alert(x, y);
  });
}

/** Three readings down the right of a page, each a name over a figure. */
function readings(...rows: [name: string, figure: string][]): (x: number, y: number) => number {
  const lines = rows.map(([name, figure]) => [small(name), large(figure)]);
  return (x, y) => {
    const row = Math.floor((0.1 - y) / 0.082);
    if (!lines[row]) return 0;
    const [across, up] = [x - 0.152, y - 0.059 + 0.082 * row];
    const card = 0.2 * inside(tablet(across, up, 0.136, 0.075, 0.007));
    return Math.max(card, 0.6 * inside(lines[row][0](across, up - 0.021)), inside(lines[row][1](across, up + 0.012)));
  };
}

/** A sonar's round picture, of radius 1: rings, a fading sweep, and the echo of a shore. */
function scope(x: number, y: number, radius: number): number {
  const [out, bearing] = [hypot(x, y), Math.atan2(y, x)];
  if (out > 1.04 * radius) return 0;
  const afterglow = 1 - (((bearing - 0.9 + TAU) % TAU) / TAU) * 2.4;
  const shore =
    radius * (0.74 + 0.13 * Math.sin(3 * bearing + 1) + 0.07 * Math.sin(7 * bearing) + 0.03 * Math.sin(19 * bearing));
  const echo = inside(shore - out) * smoothstep(0.3 * radius, 0, out - shore) * (0.5 + 0.4 * clamp(afterglow));
  const rings = line(Math.min(ruled(out, radius / 4), Math.abs(x), Math.abs(y)), 0.002);
  const ticks = line(ruled(bearing, TAU / 36) * out, 0.002) * inside(0.93 * radius - out);
  const picture = Math.max(echo, 0.42 * rings, 0.8 * ticks, 0.17 + 0.5 * clamp(afterglow) * clamp(afterglow));
  return Math.max(picture * inside(out - radius), line(out - radius));
}

function contacts(x: number, y: number, radius: number): number {
  const [near, far] = [hypot(x + 0.38 * radius, y - 0.3 * radius), hypot(x - 0.2 * radius, y + 0.42 * radius)];
  return Math.max(inside(Math.min(near, far) - 0.005), line(near - 0.013, 0.002));
}

const FIX = readings(['RANGE', '340'], ['BEARING', '072'], ['DEPTH', '412']);
const sonar = display(
  'SONAR',
  (x, y) => (x > 0.08 ? FIX(x, y) : scope(x + 0.075, y + 0.023, 0.122)),
  (x, y) => contacts(x + 0.075, y + 0.023, 0.122),
);

const LOADS = readings(['BAR', '41.6'], ['PEAK', '44.0'], ['TEMP', '3.8']);
const graph = display(
  'HULL LOAD',
  (x, y) => {
    if (x > 0.08) return LOADS(x, y);
    const frame = block(x + 0.073, y + 0.023, 0.29, 0.238);
    const curve = y + 0.01 - 0.03 * Math.sin(x * 30) - 0.012 * Math.sin(x * 83) - 0.22 * x;
    const fill = inside(curve) * mix(0.15, 0.5, smoothstep(-0.12, 0, curve));
    const grid = 0.3 * line(Math.min(ruled(x, 0.036), ruled(y, 0.036)), 0.0016);
    return Math.max(inside(frame) * Math.max(line(curve, 0.006), fill, grid), 0.55 * line(frame, 0.002));
  },
  (x, y) => inside(Math.max(block(x + 0.073, y - 0.062, 0.28, 0.003), ruled(x, 0.018) - 0.006)),
);

const LEVELS = [0.11, 0.15, 0.07, 0.185, 0.13];
const NUMBERS = LEVELS.map((_, at) => small(`T${at + 1}`));
const TRIMS = readings(['TRIM', '+1.5'], ['AIR', '82%'], ['FLOW', '120']);
function tank(x: number, y: number, alerting: boolean): number {
  const index = Math.floor((x + 0.22) / 0.059);
  const level = LEVELS[index];
  if (!level) return 0;
  const across = x + 0.22 - (index + 0.5) * 0.059;
  const bars = inside(Math.max(block(across, y + 0.106 - level / 2, 0.034, level), 0.0018 - ruled(y, 0.0135)));
  const filled = level > 0.18 === alerting ? bars * mix(0.5, 1, (y + 0.106) / level) : 0;
  if (alerting) return filled;
  return Math.max(
    filled,
    0.5 * line(tablet(across, y + 0.008, 0.046, 0.21, 0.008), 0.002),
    inside(NUMBERS[index](across, y + 0.132)),
  );
}
const tanks = display(
  'BALLAST',
  (x, y) => (x > 0.08 ? TRIMS(x, y) : tank(x, y, false)),
  (x, y) => tank(x, y, true),
);

const GASES = readings(['O2', '20.9'], ['CO2', '0.04'], ['RPM', '960']);
const plant = display(
  'AIR PLANT',
  (across, y) => {
    if (across > 0.08) return GASES(across, y);
    const x = across + 0.073;
    const [vessel, pump] = [tablet(Math.abs(x) - 0.105, y + 0.02, 0.066, 0.15, 0.03), hypot(x, y - 0.06) - 0.028];
    const pipes = line(tablet(x, y + 0.028, 0.21, 0.2, 0.02), 0.005) * inside(-Math.min(vessel, pump));
    const valve = inside(Math.max(Math.abs(y + 0.128) - 0.7 * Math.abs(x), Math.abs(x) - 0.02));
    const dial = line(hypot(x, y + 0.04) - 0.038, 0.011) * (Math.atan2(x, y + 0.04) < 1.4 ? 0.85 : 0.28);
    const filled = 0.45 * inside(Math.max(vessel + 0.007, y + 0.01 + 0.025 * Math.sign(x)));
    return Math.max(line(vessel), line(pump), 0.6 * pipes, valve, dial, filled);
  },
  (x, y) => inside(Math.max(-x - 0.083, 0.5 * (x + 0.055) + 0.87 * Math.abs(y - 0.06))),
);

/** For a full-sized display. */
export const PAGES_OF_DATA = [sonar, graph, tanks, plant];

/** A sonar's picture alone, for a round tube. */
export const SCOPE: Stencil = {
  ...page((x, y, mark) => {
    mark.a = scope(x, y, 0.142);
    mark.b = contacts(x, y, 0.142);
  }),
  width: 0.31,
  height: 0.31,
};

const [DEPTH, UNIT] = [text('412', 0.12, 0.18), text('M', 0.055)];

/** Three figures and a charge bar, which can be read on a display a few centimetres wide. */
export const READOUT = page((x, y, mark) => {
  const cell = inside(Math.max(block(x, y + 0.09, 0.4, 0.048), 0.007 - ruled(x, 0.05)));
  const figures = inside(Math.min(DEPTH(x + 0.045, y - 0.045), UNIT(x - 0.165, y - 0.012)));
  mark.a = Math.max(0.14, figures, x < 0.1 ? 0.8 * cell : 0);
  mark.b = x < 0.1 ? 0 : cell;
});

/** Of a figure on the left or the right of a page. */
const HALF = 0.125;
const halvesOf = ({ at: [u, v] }: Stencil): Stencil[] =>
  [-HALF, HALF].map((x) => ({ at: [u + x, v], width: 2 * HALF, height: 2 * HALF }));

const FIGURES = ['0', '1', '2', '3', '4', '5', '6'].map((figure) => text(figure, 0.021, 0.2));
const BAR = text('BAR', 0.017, 0.2);
/** Radians between two figures of a scale of 270 degrees. */
const STEP = TAU / 8;

/** `reading` is the needle's angle from the top. The bezel and the needle cast shadows, so the face looks sunk. */
function dial(x: number, y: number, reading: number, mark: Mark): void {
  const [out, angle] = [hypot(x, y), Math.atan2(x, y)];
  const [sine, cosine] = [Math.sin(reading), Math.cos(reading)];
  const needle = (x: number, y: number): number => {
    const along = x * sine + y * cosine;
    const blade = Math.max(Math.abs(x * cosine - y * sine) - 0.05 * (0.112 - along), Math.abs(along - 0.034) - 0.064);
    return Math.min(blade, hypot(x, y) - 0.013);
  };
  const step = Math.round(angle / STEP);
  const figure = FIGURES[step + 3]?.(x - 0.068 * Math.sin(step * STEP), y - 0.068 * Math.cos(step * STEP)) ?? 1;
  const ticks = Math.min(
    Math.max(ruled(angle, STEP) * out - 0.0026, 0.087 - out),
    Math.max(ruled(angle, STEP / 5) * out - 0.0012, 0.097 - out),
  );
  const scale = Math.max(ticks, out - 0.109, (Math.abs(angle) - 3.04 * STEP) * out);
  const ink = inside(Math.min(scale, figure, BAR(x, y + 0.078), needle(x, y)));
  const shadow = Math.max(
    0.6 * smoothstep(0.1, 0.135, hypot(x, y + 0.012)),
    0.4 * coverage(needle(x - 0.003, y + 0.007), 0.008),
  );
  mark.c = 0.5 + 0.5 * Math.max(ink, shadow);
  mark.b = (1 - ink) * inside(Math.max(Math.abs(out - 0.099) - 0.01, (Math.abs(angle - 2.5 * STEP) - STEP / 2) * out));
}

export const DIALS = halvesOf(page((x, y, mark) => dial(x - Math.sign(x) * HALF, y, x < 0 ? -1.1 : 0.6, mark)));

/** A bulb behind a lens, brightest in its middle: in the lamp's own colour, and in amber. */
export const [GLOW, AMBER] = halvesOf(
  page((x, y, mark) => {
    mark[x < 0 ? 'a' : 'b'] = mix(1, 0.4, smoothstep(0.03, 0.13, hypot(Math.abs(x) - HALF, y)));
  }),
);

export const screens: Painter = {
  area: [CORNER, CORNER, CORNER + COLUMNS * WIDTH, CORNER + ROWS * HEIGHT],
  pixels: [1024, 1024],
  paint(mark) {
    const page = PAGES[Math.floor((mark.v - CORNER) / HEIGHT) * COLUMNS + Math.floor((mark.u - CORNER) / WIDTH)];
    mark.c = 1;
    page?.draw(mark.u - page.at[0], mark.v - page.at[1], mark);
  },
};
