// A plate coral's sheet: ridges that wander out from the middle and fork, and warts of unequal age that lean to the rim.
import { hypot, mix, noise, power, smoothstep } from '../../src/authoring/index.js';
import { lot, type Sheet } from './sheet.js';

/** Cells to the sheet's radius. Each holds one wart at most. */
const CELLS = 23;
/** A wart's length over its width. They lie along the way of growth, and so look round from a low eye. */
const STRETCH = 1.2;

/** The tallest wart at a place: its height there, and how deep the place lies in the shade under any wart's outer end. */
function wartAt(x: number, y: number, far: number, vigour: number) {
  const wart = { height: 0, shade: 0 };
  for (let near = 0; near < 9; near++) {
    const column = Math.floor(CELLS * x) - 1 + (near % 3);
    const row = Math.floor(CELLS * y) - 1 + Math.floor(near / 3);
    const cell = 64 * row + column;
    const radius = 0.5 * Math.min(1.2, vigour * mix(0.5, 1.2, lot(cell, 0)));
    const dx = CELLS * x - column - mix(0.15, 0.85, lot(cell, 1));
    const dy = CELLS * y - row - mix(0.15, 0.85, lot(cell, 2));
    const [ahead, aside] = [(dx * x + dy * y) / (STRETCH * radius * far), (dy * x - dx * y) / (radius * far)];
    const out = hypot(ahead, aside);
    wart.shade = Math.max(wart.shade, smoothstep(0.52, 0.05, Math.abs(out - 0.95)) * smoothstep(-0.45, 0.7, ahead));
    if (out < 1) wart.height = Math.max(wart.height, 1.7 * radius * power(1 - out * out, 0.8));
  }
  return wart;
}

/** The warts have no mouths: a ring in a map reads as print, where a dome over its own shade reads as relief. */
export const VERRUCAE: Sheet = {
  radius: 0.3,
  depth: 0.0105,
  pixels: 512,
  paint(x, y, mark) {
    const far = hypot(x, y) + 1e-6;
    if (far > 1) return;
    const [drift, knots] = [noise(4.5 * x, 4.5 * y, 0.5), noise(24 * x, 24 * y, 1.5)];
    // New ridges start between the old as they spread, so that their spacing holds.
    const turn = Math.atan2(y, x) + (0.03 * drift + 0.008 * knots) / (far + 0.1);
    const octave = Math.max(0, Math.log2(far / 0.09) + 0.4 * drift);
    const count = 12 << Math.floor(octave);
    const ridge = mix(Math.cos(count * turn), Math.cos(2 * count * turn), smoothstep(0.5, 1, octave % 1));
    const wart = wartAt(x, y, far, Math.max(0.55, 1.25 + 0.5 * drift - 0.5 * far));
    const bare = smoothstep(0.25, 0, wart.height);
    mark.relief = wart.height + bare * (0.1 * ridge + 0.06 * knots) - 0.3;
    mark.a = 0.46 * smoothstep(0.15, 1, wart.height);
    mark.c = Math.max(0.85 * wart.shade * smoothstep(0.8, 0.25, wart.height), bare * (0.5 - 0.2 * far - 0.14 * ridge));
  },
};
