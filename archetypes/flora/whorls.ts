// A plate coral's sheet: growth bands that follow the outline, and ribs that run out across them.
import { hypot, mix, noise, power, smoothstep } from '../../src/authoring/index.js';
import { lot, type Sheet } from './sheet.js';

/** How far a plate reaches from its hub, `angle` from the way that it grows, as a share of its length. */
export const outlineAt = (angle: number): number => 0.16 + 0.84 * power(Math.cos(angle / 2), 2.2);

/** A plate's length on the sheet, and where its hub lies. */
export const ON_SHEET = { length: 1.38, hub: -0.55 };
/** Along a plate's length. */
const BANDS = 5.5;

export const WHORLS: Sheet = {
  radius: 0.3,
  depth: 0.0065,
  pixels: 512,
  paint(sheetX, sheetY, mark) {
    const [x, y] = [(sheetX - ON_SHEET.hub) / ON_SHEET.length, sheetY / ON_SHEET.length];
    const [far, angle] = [hypot(x, y), Math.atan2(y, x)];
    const out = far / outlineAt(angle);
    if (out > 1.1) return;
    const drift = noise(5 * x, 5 * y, 0.5);
    // New ribs start between the old as they spread, so that their spacing holds.
    const turn = angle + 0.04 * drift + 0.007 * noise(16 * x, 16 * y, 1.5);
    const octave = Math.max(0, Math.log2(far / 0.09));
    const count = 10 << Math.floor(octave);
    const ribs = mix(Math.cos(count * turn), Math.cos(2 * count * turn), smoothstep(0.55, 1, octave % 1));
    const beads = 0.85 + 0.6 * noise(14 * x, 14 * y, 2.5);
    const years = BANDS * out + 0.45 * noise(3.1 * out, 0.5, 3.5) + 0.4 * drift;
    // Each year's growth laps over the last, and ends in a step.
    const lap = years - Math.floor(years);
    const band =
      (smoothstep(0, 0.88, lap) - smoothstep(0.88, 1, lap) - 0.5) *
      smoothstep(0.1, 0.35, out) *
      (0.6 + 1.2 * lot(Math.floor(years), 7));
    const fade = smoothstep(1.02, 0.9, out);
    mark.relief = 0.7 * fade * band + 0.34 * ribs * beads;
    mark.a = (0.08 + 0.75 * band + 0.12 * ribs) * smoothstep(0.15, 0.7, out);
    mark.c = fade * (0.1 - 0.9 * band - 0.14 * ribs) + 0.6 * smoothstep(0.7, 0.05, out + 0.1 * drift);
  },
};
