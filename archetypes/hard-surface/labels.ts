// One sheet of stencilled labels for all equipment. A plate picks one with `decal`.
import { clamp, lettering, type Painter } from '../../src/index.js';

/** Far from the coordinates that any part has by default. */
const CORNER = 16;
export const LABEL_WIDTH = 0.5;
export const LABEL_HEIGHT = 0.25;
const COLUMNS = 4;

const TEXTS = [
  ['DR-07', 'PUMP SPARES'],
  ['K-214', 'RATIONS DRY'],
  ['O2-36', 'SCRUBBER'],
  ['MX-52', 'CORE SAMPLES'],
  ['HB-19', 'SEAL KIT'],
  ['T-480', 'DRILL BITS'],
  ['RV-63', 'MEDICAL'],
  ['C-905', 'POWER CELLS'],
  ['AL-28', 'SONAR ARRAY'],
  ['N-371', 'CABLE 40 M'],
  ['SB-84', 'VALVE SET'],
  ['E-156', 'BEACONS'],
].map(([code, contents]) => ({ code: lettering(code), contents: lettering(contents), length: contents.length }));
const RATING = lettering('RATED 600 BAR');

export const LABEL_COUNT = TEXTS.length;
/** The sheet's top row is one long band of hazard stripes. */
export const HAZARD_AT = [CORNER + 1, CORNER + 3.5 * LABEL_HEIGHT] as const;

/** The middle of a label. */
export const labelAt = (label: number): [number, number] => [
  CORNER + ((label % COLUMNS) + 0.5) * LABEL_WIDTH,
  CORNER + (Math.floor(label / COLUMNS) + 0.5) * LABEL_HEIGHT,
];

export const labels: Painter = {
  area: [CORNER, CORNER, CORNER + COLUMNS * LABEL_WIDTH, CORNER + 4 * LABEL_HEIGHT],
  pixels: [1024, 512],
  paint(mark) {
    const [u, v] = [mark.u - CORNER, mark.v - CORNER];
    const inside = (distance: number): number => clamp(0.5 - distance / mark.pixel);
    const text = TEXTS[Math.floor(v / LABEL_HEIGHT) * COLUMNS + Math.floor(u / LABEL_WIDTH)];
    mark.c = 1;
    if (!text) {
      mark.b = inside(0.7 * (Math.abs(((u + v) % 0.08) - 0.04) - 0.02));
      return;
    }
    const x = (u % LABEL_WIDTH) - LABEL_WIDTH / 2;
    const y = (v % LABEL_HEIGHT) - LABEL_HEIGHT / 2;
    const write = (line: typeof RATING, letters: number, baseline: number, height: number, weight: number): number =>
      inside((line(x / height + letters / 2 - 1 / 6, (y - baseline) / height) - weight) * height);
    mark.a = Math.max(write(text.code, 5, 0.012, 0.078, 0.1), write(text.contents, text.length, -0.052, 0.03, 0.1));
    mark.b = Math.max(
      write(RATING, 13, -0.098, 0.024, 0.1),
      inside(Math.max(Math.abs(y + 0.008) - 0.003, Math.abs(x) - 0.2)),
    );
  },
};
