// What runs along the outside of a hull: the main on one shoulder, and whatever the roof carries.

import type { Collider, Vec3 } from '../../../src/authoring/index.js';
import { accent, steel, trim } from '../finish.js';
import { BOTH_SIDES, type HardKit } from '../forms.js';
import { boxIn } from './colliders.js';
import { bothSidesOf, type Frame, frameIn, pointIn } from './frames.js';
import { beacon, collar, flask, pipe } from './hardware.js';
import { ACCENT, PAINT, pad, TRIM, turned } from './moulding.js';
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
const MAIN = { radius: 0.06, out: 0.34, along: 0.8 };
const RAIL = { radius: 0.028, apart: 0.4, height: 0.33 };
const BOTTLE = { radius: 0.21, length: 1.5, apart: 0.24, rest: 0.13 };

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
  const boss = turned(kit, [0.12, -0.02, 0.11, 0.05, 0.05, 0.06]).place({
    ...seat,
    position: inBay(run, onFacet(facet, WALL, 0, along).position),
  });
  add('glands', trim(boss), { copies: [first, last] });
  const strap = collar(kit, MAIN.radius, 0.09, 0.022).turn('x', 90);
  const clamp = kit.group(accent(strap), trim(pad(kit, 0.12, 0.06, 0.1)).move(0, -0.14, 0));
  add('clamps', clamp.place(seat), { copies: ribs.filter((_, at) => at === 0 || at === ribs.length - 1) });
}

/** Bottles lie across a rib, and the rest stands in a bay. */
const seatOf = (run: Run, { gear, bay }: Services): Frame =>
  gear === 'bottles' && !run.flare ? run.stations[Math.max(1, bay)] : run.bays[gear === 'bottles' ? 1 : bay];

function addGear(kit: HardKit, add: AddPart, gear: Services['gear'], seat: Frame): void {
  const copies = [frameIn(seat, [0, ROOF, 0])];
  if (gear === 'beacon') add('roof-gear', beacon(kit).scale(1.2), { copies });
  if (gear === 'snorkel') {
    const stack = [TRIM, 0.26, -0.01, 0.25, 0.07, 0.15, 0.1, PAINT, 0.14, 0.4, TRIM, 0.28, 0.42, ACCENT, 0.29, 0.5];
    add('roof-gear', turned(kit, [...stack, 0.22, 0.58, 0.12, 0.62, 0, 0.63]), { copies });
  }
  if (gear !== 'bottles') return;
  const bottle = flask(kit, BOTTLE.radius, BOTTLE.length)
    .turn('x', 90)
    .move(BOTTLE.apart, BOTTLE.rest + BOTTLE.radius - 0.02, 0);
  const cradles = BOTH_SIDES.map((end) => trim(pad(kit, 0.4, 0.14, 0.2)).move(BOTTLE.apart, 0, end * 0.31));
  add('roof-gear', kit.group(bottle, ...(kit.isFar ? [] : cradles)), { copies: bothSidesOf(copies) });
}

/** Two handrails along the roof, with a post on each rib. */
function addRails(kit: HardKit, add: AddPart, run: Run): void {
  const ribs = run.stations.slice(1, -1);
  const [first, last] = [run.bays[0], run.bays[run.bays.length - 1]];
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
    return pipe(kit, path, RAIL.radius, 0.12);
  });
  add('rails', accent(kit.group(...rails)));
  const posts = ribs.flatMap((station) => BOTH_SIDES.map((side) => frameIn(station, [side * RAIL.apart, ROOF, 0])));
  add('posts', steel(kit.rod([0, 0, 0], [0, RAIL.height, 0], 0.7 * RAIL.radius, kit.count(4, 8))), {
    copies: posts,
  });
}

export function addServices(kit: HardKit, add: AddPart, run: Run, services: Services): void {
  if (!kit.isFar) addMain(kit, add, run, services.shoulder);
  if (!kit.isFar && services.gear === 'rails') addRails(kit, add, run);
  addGear(kit, add, services.gear, seatOf(run, services));
}

export function serviceBoxes(run: Run, services: Services): Collider[] {
  const roof = frameIn(seatOf(run, services), [0, ROOF, 0]);
  if (services.gear === 'bottles') return [boxIn(roof, [0, 0.26, 0], [0.9, 0.52, BOTTLE.length])];
  return services.gear === 'snorkel' ? [boxIn(roof, [0, 0.3, 0], [0.44, 0.6, 0.44])] : [];
}
