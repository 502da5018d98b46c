// One sheet of all that the family shows behind glass. A lit face picks a place on it with `decal`.
import { hypot, mix, type Painter, smoothstep, TAU, type Vec2 } from '../../src/authoring/index.js';
import { dial } from './faces/dial.js';
import { type Drawing, HEIGHT, WIDTH } from './faces/drawing.js';
import { FACEPLATES } from './faces/faceplates.js';
import { graph, plant, readout, sonar, tanks, tube } from './faces/pages.js';
import type { Stencil } from './labels.js';

const CORNER = 16;
const CELL = WIDTH / 2;
const [COLUMNS, ROWS] = [8, 3];
/** By cell, row by row. */
const CELLS: { at: Vec2; draw: Drawing }[] = [];

/** Takes the next `span` cells. */
function place(span: number, draw: Drawing, height: number): Stencil {
  const cell = CELLS.length;
  const at: Vec2 = [
    CORNER + ((cell % COLUMNS) + span / 2) * CELL,
    CORNER + (Math.floor(cell / COLUMNS) + 0.5) * HEIGHT,
  ];
  for (let taken = 0; taken < span; taken++) CELLS.push({ at, draw });
  return { at, width: span * CELL, height };
}

/** For a full-sized display. */
export const PAGES_OF_DATA = [sonar, graph, tanks, plant].map((draw) => place(2, draw, HEIGHT));
export const READOUT = place(2, readout, HEIGHT);
export const SCOPE: Stencil = { ...place(2, tube, 0.31), width: 0.31 };
export const DIALS = [-1.1, 0.6].map((reading) => place(1, (x, y, mark) => dial(x, y, reading, mark), CELL));

/** A bulb behind a ringed lens, brightest in its middle: in the lamp's own colour, and in amber. */
export const [GLOW, AMBER] = (['a', 'b'] as const).map((colour) =>
  place(
    1,
    (x, y, mark) => {
      const out = hypot(x, y);
      const groove = smoothstep(0.035, 0.05, out) * (0.5 + 0.5 * Math.cos((TAU * out) / 0.028));
      mark[colour] = mix(1, 0.35, smoothstep(0.03, 0.14, out)) * (1 - 0.3 * groove);
    },
    CELL,
  ),
);

/** By the name of a group of controls. */
export const LEGENDS = Object.fromEntries(
  Object.entries(FACEPLATES).map(([name, draw]) => [name, place(1, draw, HEIGHT)]),
);

export const screens: Painter = {
  sparse: true,
  area: [CORNER, CORNER, CORNER + COLUMNS * CELL, CORNER + ROWS * HEIGHT],
  pixels: [2048, 1024],
  paint(mark) {
    const cell = CELLS[Math.floor((mark.v - CORNER) / HEIGHT) * COLUMNS + Math.floor((mark.u - CORNER) / CELL)];
    mark.c = 1;
    cell?.draw(mark.u - cell.at[0], mark.v - cell.at[1], mark);
  },
};
