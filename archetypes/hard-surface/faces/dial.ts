// The face of a pressure gauge.
import { hypot, smoothstep, TAU } from '../../../src/authoring/index.js';
import { coverage, ruled, text } from '../../surfaces/figures.js';
import { inside, type Mark } from './drawing.js';

const FIGURES = ['0', '1', '2', '3', '4', '5', '6'].map((figure) => text(figure, 0.021, 0.2));
const BAR = text('BAR', 0.017, 0.2);
/** Radians between two figures of a scale of 270 degrees. */
const STEP = TAU / 8;

/** `reading` is the needle's angle from the top. The bezel and the needle cast shadows, so the face looks sunk. */
export function dial(x: number, y: number, reading: number, mark: Mark): void {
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
