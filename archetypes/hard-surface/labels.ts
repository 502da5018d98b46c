// One sheet of stencils for the whole family. A face picks one with `decal`; `sign` in fittings.ts makes the plate.
import { hypot, type Painter, type Vec2 } from '../../src/authoring/index.js';
import { block, coverage, type Figure, ruled, text } from '../surfaces/figures.js';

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
}

const NOTHING: Figure = () => 1;
/** By cell, row by row. */
const DRAWINGS: Drawing[] = [];

/** Takes the next `span` cells of the sheet, which are dark wherever neither figure lies. */
function draw(span: number, white: Figure, yellow: Figure): Stencil {
  const cell = DRAWINGS.length;
  const at: Vec2 = [CORNER + ((cell % COLUMNS) + span / 2) * CELL, CORNER + (Math.floor(cell / COLUMNS) + 0.5) * CELL];
  for (let taken = 0; taken < span; taken++) DRAWINGS.push({ at, white, yellow });
  return { at, width: span * CELL, height: CELL };
}

const stripes: Figure = (x, y) => 0.7 * (ruled(x + y, 0.08) - 0.02);
const RATING = text('600 BAR', 0.036);

function cargo([code, contents]: string[]): Stencil {
  const [upper, lower] = [text(code, 0.078), text(contents, 0.04)];
  return draw(
    2,
    (x, y) => (y > 0 ? upper(x, y - 0.058) : lower(x, y + 0.032)),
    (x, y) => Math.min(RATING(x, y + 0.088), block(x, y - 0.002, 0.4, 0.006)),
  );
}

function notice([heading, subject]: string[]): Stencil {
  const [upper, lower] = [text(heading, 0.056), text(subject, 0.05)];
  return draw(
    2,
    (x, y) => lower(x, y + 0.058),
    (x, y) => Math.max(block(x, y - 0.055, 0.46, 0.1), -upper(x, y - 0.055)),
  );
}

function section(name: string): Stencil {
  const letters = text(name, 0.11);
  return draw(
    1,
    (x, y) => letters(x, y - 0.022),
    (x, y) => block(x, y + 0.078, 0.19, 0.024),
  );
}

/** A scale of 270 degrees whose last part is yellow. `reading` is the needle's angle from the top. */
function dial(reading: number): Stencil {
  const [sine, cosine] = [Math.sin(reading), Math.cos(reading)];
  const white: Figure = (x, y) => {
    const [radius, angle] = [hypot(x, y), Math.atan2(x, y)];
    const ticks = Math.max(ruled(angle, 0.47) * radius - 0.005, 0.078 - radius, (Math.abs(angle) - 2.5) * radius);
    const needle = block(x * cosine - y * sine, x * sine + y * cosine - 0.03, 0.012, 0.125);
    return -Math.min(ticks, needle, radius - 0.017, 0.112 - radius, yellow(x, y));
  };
  const yellow: Figure = (x, y) =>
    Math.max(Math.abs(hypot(x, y) - 0.092) - 0.018, (Math.abs(Math.atan2(x, y) - 1.9) - 0.5) * 0.09);
  return draw(1, white, yellow);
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

export const SECTIONS = ['A1', 'A4', 'B2', 'B7', 'C3', 'C9', 'D5', 'D8', 'E6', 'F2', 'G4', 'H7'].map(section);
export const DIALS = [-1.1, 0.6].map(dial);

/** Points to the right. */
export const ARROW = draw(
  1,
  (x, y) => Math.min(block(x + 0.045, y, 0.11, 0.06), Math.max(-x, 0.7 * (x + Math.abs(y)) - 0.07)),
  NOTHING,
);

export const WARNING = draw(1, NOTHING, (x, y) =>
  Math.max(
    -0.085 - y,
    0.866 * Math.abs(x) + 0.5 * y - 0.052,
    -block(x, y - 0.005, 0.022, 0.07),
    -block(x, y + 0.056, 0.022, 0.022),
  ),
);

/** Rows of small print, for a maker's plate. */
export const DATA_PLATE = draw(
  2,
  (x, y) =>
    Math.max(ruled(y, 0.05) - 0.009, block(x - 0.06, y, 0.3, 0.19), 0.008 - ruled(x + 1.7 * Math.round(y * 20), 0.11)),
  (x, y) => Math.abs(hypot(x + 0.165, y) - 0.042) - 0.012,
);

export const labels: Painter = {
  area: [CORNER, CORNER, CORNER + COLUMNS * CELL, CORNER + COLUMNS * CELL],
  pixels: [1024, 1024],
  paint(mark) {
    const drawing = DRAWINGS[Math.floor((mark.v - CORNER) / CELL) * COLUMNS + Math.floor((mark.u - CORNER) / CELL)];
    mark.c = 1;
    if (!drawing) return;
    const x = mark.u - drawing.at[0];
    const y = mark.v - drawing.at[1];
    mark.a = coverage(drawing.white(x, y), mark.pixel);
    mark.b = coverage(drawing.yellow(x, y), mark.pixel);
  },
};
