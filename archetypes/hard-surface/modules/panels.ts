// The flat of each side wall, and what it is for. A panel is built lying down, as a sign is: +Y is out of the wall, and -Z is up.

import { type Stream, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../finish.js';
import { bolt, gauge } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced, upright } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { DIALS } from '../screens.js';
import { rivets, weldBead } from '../seams.js';
import { type Frame, frameIn } from './frames.js';
import { addEngraving, anode, dowel, grab, pipe, plaque, striplight, wheel } from './hardware.js';
import { lamplit } from './lining.js';
import {
  ACCENT,
  boxOutline,
  mould,
  type Outline,
  PAINT,
  type Profile,
  pad,
  pierced,
  relief,
  roundedBox,
  TRIM,
} from './moulding.js';
import { affords, graded, MORE_EXTRAS } from './quality.js';
import { type AddPart, AXIS, HALF_WIDTH, SIDE, WALL } from './section.js';
import { type Run, sheetLength } from './shell.js';
import { frameBolts, glazing, holeFor, porthole, type Window, windowSteps } from './window.js';

export const ROLES = ['plate', 'viewport', 'hatch', 'vent'] as const;
export type Role = (typeof ROLES)[number];
/** A module's first plain plate bears its section's number. */
type Face = Role | 'number';

/** Its frame lies in the inner wall and faces out. */
export interface Panel extends Frame {
  readonly role: Face;
}

export interface Panelling {
  readonly panels: readonly Panel[];
  /** From rib to rib. */
  readonly width: number;
  readonly window: 'round' | 'tall';
  readonly section: number;
}

/** So many of each, at most, keep a corridor inside its budget. */
const mostOf = (role: Role, bays: number): number =>
  ({ plate: Infinity, viewport: bays > 4 ? 2 : 3, hatch: 1, vent: bays > 5 ? 1 : 2 })[role];

/** `featured` is sure to appear on the right-hand side. */
export function planPanels(run: Run, featured: Role, stream: Stream): Panelling {
  const sides = run.flare ? [1] : [1, -1];
  const frames = sides.flatMap((side) =>
    run.bays.map((bay) => frameIn(bay, [side * HALF_WIDTH * run.squeeze, 0, 0], side * 90)),
  );
  const roles: Role[] = frames.map(() => 'plate');
  const first = stream.integer(0, run.bays.length - 1);
  roles[first] = featured;
  for (let step = 1; step < frames.length; step++) {
    const role = stream.pick<Role>([featured, featured, ...ROLES]);
    if (roles.filter((other) => other === role).length < mostOf(role, run.bays.length))
      roles[(first + step) % frames.length] = role;
  }
  return {
    panels: frames.map((frame, at) => ({ ...frame, role: at === roles.indexOf('plate') ? 'number' : roles[at] })),
    width: sheetLength(run) * (1 + (HALF_WIDTH + WALL) * run.flare),
    window: stream.pick(['round', 'tall', 'tall']),
    section: stream.integer(0, SECTIONS.length - 1),
  };
}

/** What the ribs hide of a panel's width, and a margin. */
const MARGINS = 0.19;

function windowOf({ width, window }: Panelling): Window {
  const room = width - MARGINS;
  return window === 'round' && room < 1 ? porthole(room / 2) : { width: room, height: 0.86, corner: 0.26 };
}

/** The whole sheet, pressed to a profile that starts at its margin. */
function pressed(kit: HardKit, width: number, profile: Profile): Piece {
  const steps = graded(kit, 1, 3);
  const field = boxOutline(width - MARGINS, SIDE - 0.17, 0.09, steps);
  const outline: Outline = (out) =>
    out > 0.05 ? roundedBox(width + out - 0.06, SIDE + out - 0.06, 0, steps) : field(out);
  const middle = -Math.min(width - MARGINS, SIDE - 0.17) / 2;
  return relief(kit, outline, [0.06, 0, 0, 0, ...profile, middle, Number(profile.at(-1))], { wear: 0.45 });
}

function sheet(kit: HardKit, role: Face, panelling: Panelling, profile: Profile): Piece {
  if (role !== 'viewport') return pressed(kit, panelling.width, profile);
  const steps = windowSteps(kit, windowOf(panelling));
  return pierced(kit, roundedBox(panelling.width, SIDE, 0, steps), holeFor(windowOf(panelling), steps), 0);
}

const RAISED = 0.02;
const SUNK = -0.045;

function hatch(kit: HardKit, room: number): Piece[] {
  const across = Math.min(room - 0.1, 0.66);
  const door = relief(kit, boxOutline(across, 0.76, 0.16, graded(kit, 3, 5)), [
    TRIM,
    0.02,
    0,
    0.02,
    0.04,
    0,
    0.04,
    ACCENT,
    -0.012,
    0.075,
    -0.07,
    0.09,
    -across / 2,
    0.09,
  ]);
  const hinge = kit.group(
    trim(pad(kit, 0.2, 0.07, 0.11)).move(0.07, 0, 0),
    steel(dowel(kit, [0, -0.07, 0], [0, 0.07, 0], 0.03, 8))
      .turn('x', 90)
      .move(-0.02, 0.075, 0),
  );
  return [
    door,
    ...BOTH_SIDES.map((end) => hinge.move(-across / 2, 0, 0.2 * end)),
    steel(wheel(kit, 0.15, 3).set(PAINT)).move(0.03, 0.11, 0),
  ];
}

/** Blades across a dark well, each shedding water downward. */
function louvres(kit: HardKit, room: number): Piece[] {
  const blade = mould(kit, [0.04, SUNK, 0.05, 0.012, 0.03, 0.024, -0.05, SUNK], (z, y) =>
    BOTH_SIDES.map((end): Vec3 => [end * (room / 2 - 0.012), y, z]),
  );
  return [
    ...spaced(5, 0.105).map((z) => blade.move(0, 0, z + 0.1)),
    pad(kit, room - 0.05, 0.2, 0.05).move(0, SUNK, -0.29),
    plaque(kit, NOTICES.service, 0.3).move(0, SUNK + 0.05, -0.29),
  ];
}

function outside(kit: HardKit, role: Face, panelling: Panelling): Piece[] {
  const room = panelling.width - MARGINS;
  const wall = sheet(kit, role, panelling, role === 'vent' ? [TRIM, -0.025, SUNK] : [-0.022, RAISED]);
  if (role === 'viewport') return [wall, glazing(kit, windowOf(panelling), WALL)];
  if (role === 'vent') return [wall, ...louvres(kit, room)];
  if (role === 'hatch') return [wall, ...hatch(kit, room)];
  const carried =
    role === 'number'
      ? [plaque(kit, SECTIONS[panelling.section], 0.36).move(0, 0, 0.02), striplight(kit, 0.34, 0.09).move(0, 0, -0.27)]
      : [anode(kit, 0.26).turn('y', 90).move(0, 0, 0.22)];
  return [wall, ...(kit.isNear ? carried.map((piece) => piece.move(0, RAISED, 0)) : [])];
}

/** What the wall carries for one who walks past. It keeps above the handrail. */
function inside(kit: HardKit, role: Face, { section }: Panelling): Piece[] {
  if (role === 'number') return [plaque(kit, SECTIONS[section], 0.3).move(0, 0, -0.14)];
  if (role === 'hatch')
    return [
      accent(pad(kit, 0.5, 0.6, 0.035, 0.12)).move(0, 0, -0.05),
      steel(grab(kit, 0.24, 0.07)).move(0, 0.03, -0.05),
    ];
  if (role === 'plate') return [plaque(kit, NOTICES.escape, 0.3).move(0.08, 0, -0.16)];
  if (role !== 'vent') return [];
  return [
    trim(pad(kit, 0.44, 0.34, 0.06)).move(0, 0, -0.08),
    gauge(kit, 0.085, DIALS[1]).move(-0.08, 0.06, -0.08),
    lit(pad(kit, 0.1, 0.18, 0.008)).move(0.12, 0.06, -0.08),
    steel(
      pipe(
        kit,
        [
          [0, 0.02, -0.24],
          [0, 0.02, -0.44],
          [0, -0.04, -0.44],
        ],
        0.02,
      ),
    ),
  ];
}

/** Rivets down both sides of a sheet, or bolts on its window's frame and a weld round it. */
function engraving(kit: HardKit, role: Face, panelling: Panelling): Piece[] {
  const x = panelling.width / 2 - MARGINS / 2;
  if (role === 'viewport') {
    const { width, height, corner } = windowOf(panelling);
    const loop = roundedBox(width + 0.03, height + 0.03, corner + 0.014, 8).map(
      ([across, up]): Vec3 => [across, 0, up],
    );
    const heads = frameBolts(windowOf(panelling), 14).map((place) => steel(bolt(kit, 0.018)).place(place));
    return [
      ...heads,
      weldBead(
        kit,
        [...loop, loop[0]].filter((point, at, all) => !at || vec.distance(point, all[at - 1]) > 0.01),
        0.022,
      ),
    ];
  }
  if (role === 'vent' || role === 'hatch') return [];
  const field = roundedBox(2 * x - 0.12, SIDE - 0.29, 0, 1)
    .filter((_, at) => at % 2)
    .map(([across, up]): Vec3 => [across, RAISED, up]);
  return rivets(kit, [...field, field[0]], vec.UP, 0.014, 0.105).slice(1);
}

const hung = (piece: Piece): Piece => upright(piece).move(0, AXIS, 0);

export function addPanels(kit: HardKit, add: AddPart, panelling: Panelling): void {
  if (kit.isFar) return;
  const { panels } = panelling;
  for (const role of new Set(panels.map((panel) => panel.role))) {
    const alike = panels.filter((panel) => panel.role === role);
    // Those with no lettering are mirrored in turn, so that they do not weather alike.
    const copies = alike.map((panel, at) => ({ ...panel, mirrored: role !== 'vent' && at % 2 === 1 }));
    const out = (piece: Piece): Piece => hung(piece.move(0, WALL, 0));
    const inward = (piece: Piece): Piece => hung(piece.turn('z', 180));
    const fitted = affords(kit, MORE_EXTRAS)
      ? inside(kit, role, panelling).map((piece) => inward(piece.move(0, 0.012, 0)))
      : [];
    const liner = lamplit(inward(sheet(kit, role, panelling, [-0.015, 0.012])));
    add(`${role}-panels`, kit.group(...outside(kit, role, panelling).map(out), liner), { copies });
    if (fitted.length) add(`${role}-fittings`, kit.group(...fitted), { copies });
    addEngraving(kit, add, `${role}-panels`, () => engraving(kit, role, panelling).map(out), copies);
  }
}
