// The backlit legends under a console's controls, at full size. A control at (x, z) stands on (x, -z).
import { hypot, TAU } from '../../../src/authoring/index.js';
import { block, ruled, tablet, text } from '../../surfaces/figures.js';
import { type Drawing, inside, line } from './drawing.js';

/** `cuts` are the z that part its foot and its title from its middle. */
export const FACEPLATE = { width: 0.216, length: 0.31, cuts: [0.1, -0.118] };
/** A keypad's three columns and four rows. */
export const KEYS = { pitch: 0.054, side: 0.042, down: 0.022 };

const word = (words: string) => text(words, 0.0125, 0.2);

/** A title over a frame, round whatever `draw` adds. */
function faceplate(title: string, draw: Drawing): Drawing {
  const heading = text(title, 0.015, 0.22);
  return (x, y, mark) => {
    draw(x, y, mark);
    const frame = 0.42 * line(tablet(x, y + 0.016, 0.196, 0.256, 0.012), 0.0018);
    mark.a = Math.max(mark.a, frame, 0.85 * inside(heading(x, y - 0.132)), 0.035);
  };
}

/** `count` ticks round a circle, of which those within `arc` of the top are drawn. */
function ticks(x: number, y: number, radius: number, count: number, arc = TAU): number {
  const [out, angle] = [hypot(x, y), Math.atan2(x, y)];
  return inside(
    Math.max(ruled(angle, TAU / count) * out - 0.0011, Math.abs(out - radius) - 0.004, (Math.abs(angle) - arc) * out),
  );
}

/** A row of cells `width` long, lit up to `level` of it. */
const meter = (x: number, y: number, width: number, level: number): number =>
  inside(Math.max(block(x, y, width, 0.014), 0.0015 - ruled(x, 0.01))) * (x / width + 0.5 < level ? 0.95 : 0.25);

const DIGITS = [...'789456123-0+'].map((digit) => text(digit, 0.019, 0.22));
const keypad = faceplate('ENTRY', (x, y, mark) => {
  const [column, row] = [Math.round(x / KEYS.pitch) + 1, Math.round(1.5 - (y + KEYS.down) / KEYS.pitch)];
  if (column < 0 || column > 2 || row < 0 || row > 3) return;
  const [across, up] = [x - (column - 1) * KEYS.pitch, y + KEYS.down + (row - 1.5) * KEYS.pitch];
  const cap =
    inside(tablet(across, up, KEYS.side + 0.004, KEYS.side + 0.004, 0.006)) *
    (1 - inside(DIGITS[3 * row + column](across, up)));
  if (row === 3 && column === 2) mark.b = 0.8 * cap;
  else mark.c = 1 - cap / 2;
});

const [AHEAD, ASTERN] = ['AHEAD', 'ASTERN'].map(word);
const throttle = faceplate('THRUST', (x, y, mark) => {
  const scale = inside(Math.max(block(Math.abs(x) - 0.079, y + 0.016, 0.016, 0.165), ruled(y + 0.016, 0.016) - 0.0016));
  mark.a = Math.max(y > -0.055 ? 0.8 * scale : 0, 0.7 * inside(Math.min(AHEAD(x, y - 0.094), ASTERN(x, y + 0.126))));
  mark.b = y > -0.055 ? 0 : scale;
});

const stick = faceplate('HELM', (x, y, mark) => {
  const [far, near] = [Math.max(Math.abs(x), Math.abs(y + 0.03)), Math.min(Math.abs(x), Math.abs(y + 0.03))];
  mark.a = Math.max(0.7 * ticks(x, y + 0.03, 0.074, 36), meter(x, y - 0.09, 0.16, 0.6));
  mark.b = inside(Math.max(0.082 - far, far + near - 0.093));
});

const [GAIN, RANGE] = ['GAIN', 'RANGE'].map(word);
const knobs = faceplate('TUNING', (x, y, mark) => {
  const scales = ticks(Math.abs(x) - 0.047, y + 0.05, 0.039, 20, 2.3);
  const names = inside(Math.min(GAIN(x + 0.047, y + 0.11), RANGE(x - 0.047, y + 0.11)));
  mark.a = Math.max(0.8 * scales, 0.7 * names, meter(x, y - 0.085, 0.16, 0.7), meter(x, y - 0.06, 0.16, 0.45));
  mark.b = meter(x, y - 0.035, 0.16, 0.2);
});

const BLOW = word('BLOW TANKS');
const stop = faceplate('EMERGENCY', (x, y, mark) => {
  const ring = Math.abs(hypot(x, y) - 0.068) - 0.014;
  mark.b = Math.max(0.75 * inside(Math.max(ring, 0.7 * (ruled(x + y, 0.03) - 0.0075))), inside(BLOW(x, y + 0.116)));
});

const [MARK, CLEAR] = ['MARK', 'CLEAR'].map(word);
const ball = faceplate('CURSOR', (x, y, mark) => {
  const key = inside(tablet(Math.abs(x) - 0.044, y - 0.08, 0.078, 0.038, 0.007));
  mark.c = 1 - (key * (1 - inside(Math.min(MARK(x + 0.044, y - 0.08), CLEAR(x - 0.044, y - 0.08))))) / 2;
  mark.a = 0.7 * ticks(x, y + 0.045, 0.078, 48);
});

const CIRCUITS = ['AIR', 'LAMP', 'PUMP'].map(word);
const ON = word('ON');
const breakers = faceplate('POWER', (x, y, mark) => {
  const column = Math.round(x / 0.06) + 1;
  if (!CIRCUITS[column]) return;
  const across = x - (column - 1) * 0.06;
  const legends = inside(Math.min(CIRCUITS[column](across, y + 0.115), ON(across, y - 0.025)));
  const lamp = inside(tablet(across, y - 0.075, 0.036, 0.022, 0.008));
  mark.a = Math.max(
    0.7 * legends,
    0.4 * line(tablet(across, y + 0.04, 0.044, 0.096, 0.02), 0.0016),
    column === 1 ? 0 : lamp,
  );
  mark.b = column === 1 ? lamp : 0;
});

export const FACEPLATES = { keypad, throttle, stick, knobs, stop, ball, breakers };
