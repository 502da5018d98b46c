// A plate coral's sheet: ridges that wander out from the middle and fork, and warts of unequal age that lean to the rim.
import { hypot, mix, noise, smoothstep } from '../../src/authoring/index.js';
import { lot, type Sheet } from './sheet.js';

/** Cells to the sheet's radius. Each holds one wart at most. */
const CELLS = 25;
/** A wart's length over its width. They lie along the way of growth, and so look round from a low eye. */
const STRETCH = 1.25;

/** The tallest wart at a place: its height there, and how far toward its outer end the place lies, from -1 to 1. */
function wartAt(x: number, y: number, far: number, vigour: number) {
  const wart = { height: 0, ahead: 0 };
  for (let near = 0; near < 9; near++) {
    const column = Math.floor(CELLS * x) - 1 + (near % 3);
    const row = Math.floor(CELLS * y) - 1 + Math.floor(near / 3);
    const cell = 64 * row + column;
    const radius = 0.56 * Math.min(1.2, vigour * mix(0.5, 1.2, lot(cell, 0)));
    if (radius < 0.2) continue;
    const [dx, dy] = [CELLS * x - column - lot(cell, 1), CELLS * y - row - lot(cell, 2)];
    const [ahead, aside] = [(dx * x + dy * y) / (STRETCH * radius * far), (dy * x - dx * y) / (radius * far)];
    const height = 1.6 * radius * Math.max(0, 1 - ahead * ahead - aside * aside) * (1 + 0.45 * ahead);
    if (height <= wart.height) continue;
    wart.height = height;
    wart.ahead = ahead;
  }
  return wart;
}

export const VERRUCAE: Sheet = {
  radius: 0.3,
  depth: 0.012,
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
    const wart = wartAt(x, y, far, 1.15 + 0.8 * drift - 0.42 * far);
    const ground = 0.2 + 0.11 * ridge + 0.1 * knots;
    const height = Math.max(ground, 0.5 * ground + wart.height);
    const overhang = smoothstep(0.45, 0.85, wart.ahead) * smoothstep(0, 0.12, wart.height);
    mark.relief = height - 0.4;
    mark.a = 0.46 * smoothstep(0.3, 1.1, height) + 0.2 * ridge * smoothstep(0.2, 0, wart.height);
    mark.b = 0.4 * smoothstep(1, 1.2, height);
    mark.c = Math.max(0.7 * overhang, smoothstep(0.6, -0.05, height) * mix(1, 0.65, far));
  },
};
