// What runs along the outside of a hull: the main on one shoulder, and whatever the roof carries.
import { type Collider, roundPath, type Vec3 } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { sidesOf } from '../fittings.js';
import { BOTH_SIDES, type HardKit } from '../forms.js';
import { boxIn } from './colliders.js';
import { type Frame, frameIn, pointIn } from './frames.js';
import { beacon, bottle, latheUpTo, pad } from './hardware.js';
import { type AddPart, FACET, onFacet, ROOF, WALL } from './section.js';
import { inBay, type Run } from './shell.js';

export const ROOF_GEAR = ['beacon', 'bottles', 'snorkel', 'rails'] as const;

export interface Services {
  readonly shoulder: number;
  readonly gear: (typeof ROOF_GEAR)[number];
  /** The bay that carries the gear. */
  readonly bay: number;
}

/** Clear of the ribs, and high on the shoulder. */
const MAIN = { radius: 0.07, out: 0.33, along: 0.68 };
const RAIL = { radius: 0.028, apart: 0.4, height: 0.33 };
const BOTTLE = { radius: 0.21, length: 1.5, apart: 0.24, rest: 0.13 };

/** A pipe along a path whose ends are buried. */
export const pipe = (kit: HardKit, path: readonly Vec3[], radius: number): Piece =>
  kit.sweep(roundPath(path, 2.6 * radius, kit.isNear ? 3 : 2), { radius, sides: sidesOf(kit, 12), ends: 'open' });

function addMain(kit: HardKit, add: AddPart, run: Run, facet: number): void {
  const along = facet === FACET.upperRight ? MAIN.along : 1 - MAIN.along;
  const inEnd = (bay: Frame, out: number): Vec3 => pointIn(bay, inBay(run, onFacet(facet, out, 0, along).position));
  const [first, last] = [run.bays[0], run.bays[run.bays.length - 1]];
  const ribs = run.stations.slice(1, -1);
  const seat = onFacet(facet, MAIN.out, 0, along);
  const turns = run.flare ? ribs.map((station) => pointIn(station, seat.position)) : [];
  const path = [
    inEnd(first, WALL - 0.03),
    inEnd(first, MAIN.out),
    ...turns,
    inEnd(last, MAIN.out),
    inEnd(last, WALL - 0.03),
  ];
  add('main', pipe(kit, path, MAIN.radius).surface('metal'));
  const boss = latheUpTo(kit, 12, 0.125, 0, 0.115, 0.07, 0.05, 0.07).place({
    ...seat,
    position: inBay(run, onFacet(facet, WALL, 0, along).position),
  });
  add('glands', trim(boss), { copies: [first, last] });
  const strap = latheUpTo(kit, 12, 0.06, -0.07, 0.098, -0.05, 0.098, 0.05, 0.06, 0.07).turn('x', 90);
  add('clamps', kit.group(strap, pad(kit, 0.2, 0.062, 0.09).move(0, -0.135, 0)).place(seat), { copies: ribs });
}

/** Bottles lie across a rib, and the rest stands in a bay. */
const seatOf = (run: Run, { gear, bay }: Services): Frame =>
  gear === 'bottles' && !run.flare ? run.stations[Math.max(1, bay)] : run.bays[gear === 'bottles' ? 1 : bay];

function gearOf(kit: HardKit, { gear }: Services): Piece | undefined {
  if (gear === 'bottles') {
    const flask = bottle(kit, BOTTLE.radius, BOTTLE.length).move(0, BOTTLE.rest + BOTTLE.radius - 0.02, 0);
    const cradles = [-1, 1].map((end) => trim(pad(kit, 0.96, 0.2, 0.2)).move(0, 0, end * 0.25 * BOTTLE.length));
    return kit.group(flask.move(BOTTLE.apart, 0, 0), flask.move(-BOTTLE.apart, 0, 0), ...(kit.isFar ? [] : cradles));
  }
  if (gear === 'snorkel') {
    const stack = latheUpTo(kit, 16, 0.25, 0, 0.25, 0.09, 0.15, 0.13, 0.15, 0.46);
    return kit.group(stack, trim(latheUpTo(kit, 16, 0, 0.42, 0.29, 0.42, 0.29, 0.5, 0.15, 0.6, 0, 0.63)));
  }
  return gear === 'beacon' && !kit.isFar ? beacon(kit).move(0, 0.03, 0) : undefined;
}

/** Two handrails along the roof, with a post on each rib. */
function addRails(kit: HardKit, add: AddPart, run: Run): void {
  const ribs = run.stations.slice(1, -1);
  const [first, last] = [run.bays[0], run.bays[run.bays.length - 1]];
  const bar = { radius: RAIL.radius, sides: kit.count(5, 8), ends: 'open' } as const;
  const rails = BOTH_SIDES.map((side) => {
    const at = (frame: Frame, y: number, z = 0): Vec3 => pointIn(frame, [side * RAIL.apart, ROOF + y, z]);
    const turns = run.flare ? ribs.map((station) => at(station, RAIL.height)) : [];
    const path = [
      at(first, -0.02, -0.1),
      at(first, RAIL.height),
      ...turns,
      at(last, RAIL.height),
      at(last, -0.02, 0.1),
    ];
    return kit.sweep(roundPath(path, 0.1, kit.isNear ? 2 : 1), bar);
  });
  add('rails', kit.group(...rails).surface('metal'));
  const posts = ribs.flatMap((station) => BOTH_SIDES.map((side) => frameIn(station, [side * RAIL.apart, ROOF, 0])));
  add('posts', kit.rod([0, 0, 0], [0, RAIL.height, 0], 0.8 * RAIL.radius, bar.sides).surface('metal'), {
    copies: posts,
  });
}

export function addServices(kit: HardKit, add: AddPart, run: Run, services: Services): void {
  if (!kit.isFar) addMain(kit, add, run, services.shoulder);
  if (!kit.isFar && services.gear === 'rails') addRails(kit, add, run);
  const gear = gearOf(kit, services);
  if (gear) add('roof-gear', gear.move(0, ROOF, 0), { copies: [seatOf(run, services)] });
}

export function serviceBoxes(run: Run, services: Services): Collider[] {
  const roof = frameIn(seatOf(run, services), [0, ROOF, 0]);
  if (services.gear === 'bottles') return [boxIn(roof, [0, 0.26, 0], [0.9, 0.52, BOTTLE.length])];
  return services.gear === 'snorkel' ? [boxIn(roof, [0, 0.3, 0], [0.44, 0.6, 0.44])] : [];
}
