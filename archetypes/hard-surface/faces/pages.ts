// What the displays show.
import { clamp, hypot, mix, smoothstep, TAU } from '../../../src/authoring/index.js';
import { block, ruled, tablet, text } from '../../surfaces/figures.js';
import { type Drawing, HEIGHT, inside, line, WIDTH } from './drawing.js';

const small = (words: string) => text(words, 0.016, 0.19);
const large = (words: string) => text(words, 0.034, 0.17);

/** A page with a title bar, lit from behind and darker toward its rim. `trace` and `alert` give brightness. */
function display(title: string, trace: (x: number, y: number) => number, alert: typeof trace): Drawing {
  const [heading, clock] = [text(title, 0.018, 0.22), small('04:12')];
  const left = 0.205 - 0.0077 * title.length;
  return (x, y, mark) => {
    const backlight = 0.09 * smoothstep(0, -0.07, tablet(x, y, WIDTH, HEIGHT, 0.06));
    const bar = Math.max(inside(heading(x + left, y - 0.127)), 0.7 * inside(clock(x - 0.175, y - 0.127)));
    const content = y > 0.108 ? Math.max(bar, 0.27 * inside(tablet(x, y - 0.127, 0.44, 0.034, 0.008))) : trace(x, y);
    mark.a = Math.max(backlight, content);
    mark.b = y > 0.108 ? 0 : alert(x, y);
  };
}

/** Three readings down the right of a page, each a name over a figure. */
function readings(...rows: [name: string, figure: string][]): (x: number, y: number) => number {
  const lines = rows.map(([name, figure]) => [small(name), large(figure)]);
  return (x, y) => {
    const row = Math.floor((0.1 - y) / 0.082);
    if (!lines[row]) return 0;
    const [across, up] = [x - 0.152, y - 0.059 + 0.082 * row];
    const card = 0.16 * inside(tablet(across, up, 0.136, 0.075, 0.007));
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
export const sonar = display(
  'SONAR',
  (x, y) => (x > 0.08 ? FIX(x, y) : scope(x + 0.075, y + 0.023, 0.122)),
  (x, y) => contacts(x + 0.075, y + 0.023, 0.122),
);

const LOADS = readings(['BAR', '41.6'], ['PEAK', '44.0'], ['TEMP', '3.8']);
export const graph = display(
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
export const tanks = display(
  'BALLAST',
  (x, y) => (x > 0.08 ? TRIMS(x, y) : tank(x, y, false)),
  (x, y) => tank(x, y, true),
);

const GASES = readings(['O2', '20.9'], ['CO2', '0.04'], ['RPM', '960']);
export const plant = display(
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

/** A sonar's picture alone, for a round tube. */
export const tube: Drawing = (x, y, mark) => {
  mark.a = scope(x, y, 0.142);
  mark.b = contacts(x, y, 0.142);
};

const [DEPTH, UNIT] = [text('412', 0.12, 0.18), text('M', 0.055)];

/** Three figures and a charge bar, which can be read on a display a few centimetres wide. */
export const readout: Drawing = (x, y, mark) => {
  const cell = inside(Math.max(block(x, y + 0.09, 0.4, 0.048), 0.007 - ruled(x, 0.05)));
  const figures = inside(Math.min(DEPTH(x + 0.045, y - 0.045), UNIT(x - 0.165, y - 0.012)));
  mark.a = Math.max(0.14, figures, x < 0.1 ? 0.8 * cell : 0);
  mark.b = x < 0.1 ? 0 : cell;
};
