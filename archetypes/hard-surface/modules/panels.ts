// What each side of a bay is for. A panel is built lying down, as a sign is: +Y is out of the wall, and -Z is up.
import { type Placement, type Stream, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { bail, boltCircle, handwheel, lamp, louvres, sign } from '../fittings.js';
import type { HardKit } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { type Frame, frameIn, inEach } from './frames.js';
import { addRivets, pad, porthole } from './hardware.js';
import { type AddPart, AXIS, HALF_WIDTH, WALL } from './section.js';
import type { Run } from './shell.js';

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
  readonly width: number;
  readonly section: number;
}

const HEIGHT = 1.08;
const PROUD = 0.028;
const PORT = { depth: 0.095, rise: 0.17 };
/** So many of each, at most, keep the longest corridor inside its budget. */
const MOST: Readonly<Record<Role, number>> = { plate: Infinity, viewport: 3, hatch: 1, vent: 2 };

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
    if (roles.filter((other) => other === role).length < MOST[role]) roles[(first + step) % frames.length] = role;
  }
  return {
    panels: frames.map((frame, at) => ({ ...frame, role: at === roles.indexOf('plate') ? 'number' : roles[at] })),
    width: run.pitch * (1 + 0.7 * run.flare) - 0.24,
    section: stream.integer(0, SECTIONS.length - 1),
  };
}

const portRadius = (width: number): number => Math.min(0.42, width / 2 - 0.025);
const portRise = (width: number): number => Math.min(PORT.rise, HEIGHT / 2 - 0.04 - portRadius(width));

function hatch(kit: HardKit, width: number): Piece {
  const across = Math.min(width - 0.14, 0.7);
  const hinge = trim(pad(kit, 0.24, 0.13, 0.105)).move(0.06 - across / 2, 0, 0);
  return kit.group(
    pad(kit, across + 0.06, 0.94, 0.02, 0.15).surface('rubber'),
    pad(kit, across, 0.88, 0.08, 0.14),
    hinge.move(0, 0, -0.25),
    hinge.move(0, 0, 0.25),
    trim(handwheel(kit, 0.16, 3)).move(0.02, 0.08, 0),
  );
}

function outside(kit: HardKit, role: Face, { width, section }: Panelling): Piece[] {
  if (role === 'viewport') return [porthole(kit, portRadius(width), PORT.depth).move(0, 0, -portRise(width))];
  if (role === 'hatch') return [hatch(kit, width)];
  if (role === 'vent') {
    const across = Math.min(width - 0.16, 0.8);
    return [louvres(kit, across, 0.56, 3).move(0, 0, 0.13), sign(kit, NOTICES.service, 0.38).move(0, 0, -0.3)];
  }
  const stiffener = pad(kit, width - 0.2, 0.11, 0.035);
  if (role === 'number') return [sign(kit, SECTIONS[section], 0.42).move(0, 0, -0.16), stiffener.move(0, 0, 0.27)];
  return [stiffener.move(0, 0, -0.17), stiffener.move(0, 0, 0.17)];
}

function inside(kit: HardKit, role: Face, { width, section }: Panelling): Piece {
  if (role === 'viewport') return porthole(kit, portRadius(width), 0.06).move(0, 0, -portRise(width));
  if (role === 'number') return sign(kit, SECTIONS[section], 0.42).move(0, 0, -0.16);
  const across = Math.min(width - 0.08, 0.9);
  if (role === 'plate') return pad(kit, across, 0.9, PROUD);
  if (role === 'vent')
    return kit.group(trim(pad(kit, across, 0.9, 0.05)), lamp(kit, 0.24, 0.08, 'amber').move(0, 0.05, -0.3));
  return kit.group(
    trim(pad(kit, across, 0.93, 0.04, 0.15)),
    bail(kit, 0.26, 0.07, 0.016).surface('metal').move(0, 0.04, 0),
  );
}

function rivetsOf(role: Face, width: number): Placement[] {
  const upright = ([x, y, z]: Vec3): Placement => ({ position: [x, AXIS - z, WALL + PROUD + y], normal: vec.FRONT });
  const corners = [-1, 1].flatMap((side) =>
    (role === 'plate' ? [-1, 0, 1] : [-1, 1]).map(
      (end): Vec3 => [side * (width / 2 - 0.06), 0, end * (HEIGHT / 2 - 0.06)],
    ),
  );
  const circle = boltCircle({ position: [0, PORT.depth, -portRise(width)] }, 0.87 * portRadius(width), 10);
  return [...corners, ...(role === 'viewport' ? circle.map(({ position }) => position) : [])].map(upright);
}

export function addPanels(kit: HardKit, add: AddPart, panelling: Panelling): void {
  if (kit.isFar) return;
  const { panels, width } = panelling;
  for (const role of new Set(panels.map((panel) => panel.role))) {
    const fitted = outside(kit, role, panelling).map((piece) => piece.move(0, PROUD, 0));
    const copies = panels.filter((panel) => panel.role === role);
    const hang = (name: string, piece: Piece): void =>
      add(`${role}-${name}`, piece.turn('x', 90).move(0, AXIS, 0), { copies });
    // What LOD1 leaves out must be a part of its own, to be painted on what remains.
    hang('panels', pad(kit, width, HEIGHT, PROUD).move(0, WALL, 0));
    if (kit.isNear || (role !== 'plate' && role !== 'number')) hang('fittings', kit.group(...fitted).move(0, WALL, 0));
    if (kit.isNear || role === 'viewport') hang('liners', inside(kit, role, panelling).turn('z', 180));
  }
  const rivets = panels.flatMap((panel) => inEach([panel], rivetsOf(panel.role, width)));
  addRivets(kit, add, 'panel-rivets', rivets);
}
