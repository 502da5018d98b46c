// One sheet of stencils for the whole family. A face picks one with `decal`; `sign` in fittings.ts makes the plate.
import type { Painter, Vec2 } from '../../src/authoring/index.js';
import { badge, block, coverage, type Figure, ruled, tablet, text } from '../surfaces/figures.js';

/** Far from the coordinates that any part has by default. */
const CORNER = 16;
const CELL = 0.25;
const COLUMNS = 8;

/** A place on a painter's sheet: its middle, and its size. */
export interface Stencil {
  readonly at: Vec2;
  readonly width: number;
  readonly height: number;
}

interface Drawing {
  readonly at: Vec2;
  readonly white: Figure;
  readonly yellow: Figure;
  /** Where the accent colour replaces the dark ground. */
  readonly accent: Figure;
}

const NOTHING: Figure = () => 1;
/** By cell, row by row. */
const DRAWINGS: Drawing[] = [];

/** Takes the next `span` cells of the sheet, which are dark wherever no figure lies. */
function draw(span: number, white: Figure, yellow = NOTHING, accent = NOTHING): Stencil {
  const cell = DRAWINGS.length;
  const at: Vec2 = [CORNER + ((cell % COLUMNS) + span / 2) * CELL, CORNER + (Math.floor(cell / COLUMNS) + 0.5) * CELL];
  for (let taken = 0; taken < span; taken++) DRAWINGS.push({ at, white, yellow, accent });
  return { at, width: span * CELL, height: CELL };
}

const stripes: Figure = (x, y) => 0.7 * (ruled(x + y, 0.08) - 0.02);
const [RATING, SERIAL, MAKE] = [text('600 BAR', 0.022), text('NO 4471-B', 0.04), text('TESTED 900 BAR', 0.026)];

/** Bars of uneven widths, `width` by `height` in all. */
const barcode = (x: number, y: number, width: number, height: number): number =>
  Math.max(
    block(x, y, width, height),
    ruled(x + 0.003 * Math.sin(170 * x), 0.011) - 0.003 - 0.0012 * Math.sin(310 * x),
  );

const badgeAt = (x: number, y: number, radius: number): number => radius * badge(x / radius, y / radius);

function cargo([code, contents]: string[]): Stencil {
  const [upper, lower] = [text(code, 0.072, 0.22), text(contents, 0.034)];
  return draw(
    2,
    (x, y) => {
      if (x < -0.115) return 1;
      if (y > 0) return upper(x - 0.06, y - 0.055);
      return y > -0.055 ? lower(x - 0.06, y + 0.026) : barcode(x + 0.01, y + 0.082, 0.16, 0.032);
    },
    (x, y) => RATING(x - 0.155, y + 0.082),
    (x, y) => Math.max(x + 0.12, -badgeAt(x + 0.18, y - 0.05, 0.046), -Math.max(stripes(x, y), y + 0.04)),
  );
}

function notice([heading, subject]: string[]): Stencil {
  const [upper, lower] = [text(heading, 0.058, 0.24), text(subject, 0.048)];
  return draw(
    2,
    (x, y) => Math.min(lower(x, y + 0.052), Math.max(y, Math.abs(tablet(x, y, 0.452, 0.208, 0.014)) - 0.0025)),
    (x, y) => Math.max(tablet(x, y, 0.457, 0.213, 0.016), -y, -upper(x, y - 0.053)),
  );
}

function section(name: string): Stencil {
  const letters = text(name, 0.11, 0.22);
  return draw(
    1,
    (x, y) => letters(x, y - 0.026),
    NOTHING,
    (x, y) => Math.max(y + 0.062, 0.004 - Math.abs(x + y + 0.02), 0.004 - Math.abs(x + y)),
  );
}

/** Stripes of any size up to 2 by 0.25 m. */
export const HAZARD = draw(COLUMNS, NOTHING, stripes);

export const CARGO = [
  ['DR-07', 'PUMP PARTS'],
  ['K-214', 'RATIONS'],
  ['O2-36', 'SCRUBBER'],
  ['MX-52', 'SAMPLES'],
  ['HB-19', 'SEAL KIT'],
  ['T-480', 'DRILL BITS'],
  ['RV-63', 'MEDICAL'],
  ['C-905', 'CELLS'],
].map(cargo);

export const NOTICES = {
  pressure: notice(['DANGER', 'PRESSURE']),
  voltage: notice(['DANGER', '440 VOLTS']),
  clear: notice(['CAUTION', 'KEEP OUT']),
  step: notice(['CAUTION', 'HIGH SILL']),
  airlock: notice(['AIRLOCK', 'EQUALISE']),
  service: notice(['SERVICE', 'ISOLATE']),
  load: notice(['MAX LOAD', '40 TONNES']),
  escape: notice(['ESCAPE', 'THIS WAY']),
};

/** A maker's plate. */
export const DATA_PLATE = draw(
  2,
  (x, y) => Math.min(SERIAL(x - 0.065, y - 0.062), MAKE(x - 0.065, y), barcode(x - 0.065, y + 0.064, 0.3, 0.04)),
  (x, y) => Math.min(badgeAt(x + 0.165, y, 0.056), Math.abs(tablet(x, y, 0.464, 0.218, 0.02)) - 0.003),
);

export const SECTIONS = ['A1', 'A4', 'B2', 'B7', 'C3', 'C9', 'D5', 'D8', 'E6', 'F2', 'G4', 'H7'].map(section);

/** The fleet's badge, on the accent colour. */
export const BADGE = draw(1, NOTHING, NOTHING, (x, y) => -badgeAt(x, y, 0.095));

/** Points to the right. */
export const ARROW = draw(1, (x, y) =>
  Math.min(block(x + 0.045, y, 0.11, 0.06), Math.max(-x, 0.7 * (x + Math.abs(y)) - 0.07)),
);

export const WARNING = draw(1, NOTHING, (x, y) =>
  Math.max(
    -0.085 - y,
    0.866 * Math.abs(x) + 0.5 * y - 0.052,
    -block(x, y - 0.005, 0.022, 0.07),
    -block(x, y + 0.056, 0.022, 0.022),
  ),
);

export const labels: Painter = {
  sparse: true,
  area: [CORNER, CORNER, CORNER + COLUMNS * CELL, CORNER + COLUMNS * CELL],
  pixels: [2048, 2048],
  paint(mark) {
    const drawing = DRAWINGS[Math.floor((mark.v - CORNER) / CELL) * COLUMNS + Math.floor((mark.u - CORNER) / CELL)];
    mark.c = 1;
    if (!drawing) return;
    const x = mark.u - drawing.at[0];
    const y = mark.v - drawing.at[1];
    mark.a = coverage(drawing.white(x, y), mark.pixel);
    mark.b = coverage(drawing.yellow(x, y), mark.pixel);
    mark.c -= coverage(drawing.accent(x, y), mark.pixel) / 2;
  },
};
