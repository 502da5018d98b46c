// The hull between two connectors: a row of bays, with a ring frame at each joint.

import { type Collider, type Placement, radians, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import { type HardKit, spaced } from '../forms.js';
import { facetBox, tubeBoxes } from './colliders.js';
import { fromBehind, hlodRings, lockLips } from './flange.js';
import { bothSidesOf, type Frame, frameAt, frameIn, pointIn } from './frames.js';
import { addEngraving } from './hardware.js';
import {
  addCabinLamps,
  conduits,
  HANDRAIL,
  handrail,
  liningEngraving,
  liningStrakes,
  railBracket,
  sideStrake,
  straightHandrail,
} from './lining.js';
import { addOutfit, ducts } from './outfit.js';
import {
  addPlating,
  coarseRib,
  dealt,
  evenSpan,
  innerRib,
  outerRib,
  outerStrakes,
  type RibStyle,
  ribEngraving,
} from './plating.js';
import type { Port } from './ports.js';
import { affords, MORE_EXTRAS } from './quality.js';
import { type AddPart, bore, CELL, END, FACET, HALF_WIDTH, onFacet, ring, skin, tube, WALL } from './section.js';

export interface Run {
  /** The planes between bays, from the back to the front, with both ends. */
  readonly stations: readonly Frame[];
  readonly bays: readonly Frame[];
  /** A bay's length on the axis. */
  readonly pitch: number;
  /** A bent bay is narrower by `squeeze`, and longer by `flare` for each metre to the right. */
  readonly squeeze: number;
  readonly flare: number;
}

export function straightRun(length: number, bays: number): Run {
  const pitch = (length - 2 * END) / bays;
  const row = (count: number): Frame[] => spaced(count, pitch).map((z) => frameAt(z));
  return { stations: row(bays + 1), bays: row(bays), pitch, squeeze: 1, flare: 0 };
}

/** A quarter turn in one cell, from its left side to its front. */
export function bentRun(): Run {
  const radius = CELL / 2 - END;
  const squeeze = Math.cos(radians(15));
  const at = (turn: number, reach: number): Frame => frameIn({ position: [-radius, 0, radius], turn }, [reach, 0, 0]);
  return {
    stations: [90, 60, 30, 0].map((turn) => at(turn, radius)),
    bays: [75, 45, 15].map((turn) => at(turn, radius * squeeze)),
    pitch: 2 * radius * Math.sin(radians(15)),
    squeeze,
    flare: 1 / radius,
  };
}

export const inBay = ({ squeeze, flare }: Run, [x, y, z]: Vec3): Vec3 => [x * squeeze, y, z * (1 + x * flare)];

const mitred = ({ squeeze, flare }: Run, shape: Piece): Piece =>
  shape.each((vertex) => {
    vertex.z *= 1 + vertex.x * flare;
    vertex.x *= squeeze;
  });

/** The outline at each station that the hull cannot do without. */
function stationRings({ stations, flare }: Run, outline: readonly Vec2[]): Vec3[][] {
  const needed = stations.filter((_, at) => flare > 0 || at === 0 || at === stations.length - 1);
  return needed.map((station) => ring(outline, 0).map((point) => pointIn(station, point)));
}

export const coarseLining = (kit: HardKit, run: Run): Piece => tube(kit, stationRings(run, bore(0)).reverse());

/** How far short of a rib's middle a straight bay's sheets stop. */
const UNDER_RIB = 0.04;
export const sheetLength = ({ pitch, flare }: Run): number => (flare ? pitch : pitch - 2 * UNDER_RIB);

export function addRibs(kit: HardKit, add: AddPart, style: RibStyle, stations: readonly Frame[]): void {
  dealt(bothSidesOf(stations), 2, 0).forEach((copies, variant) => {
    add(`ribs-${variant}`, outerRib(kit, style), { copies });
    addEngraving(kit, add, `ribs-${variant}`, () => ribEngraving(kit, style), copies);
  });
  add('inner-ribs', innerRib(kit), { copies: bothSidesOf(stations) });
}

/** All of these half bays but their side walls. */
export function addBays(kit: HardKit, add: AddPart, length: number, halves: readonly Placement[], deal?: number): void {
  const span = evenSpan(length);
  addPlating(kit, add, length, halves, deal);
  // The first lends its shadows to the rest, so it is not an end bay, which carries more.
  const copies = deal === undefined ? halves : [...halves.slice(2), ...halves.slice(0, 2)];
  add('lining', liningStrakes(kit, span), { copies });
  addCabinLamps(kit, add, 'lining', [0.62 * length, 0], halves);
  addEngraving(kit, add, 'lining', () => liningEngraving(kit, span), copies);
  if (affords(kit, MORE_EXTRAS)) add('conduits', conduits(kit, span), { copies: halves });
}

function addHandrails(kit: HardKit, add: AddPart, run: Run): void {
  const ribs = run.stations.slice(1, -1);
  if (affords(kit, MORE_EXTRAS))
    add('rail-brackets', railBracket(kit), { copies: run.flare ? ribs : bothSidesOf(ribs) });
  if (!run.flare) {
    add('handrails', straightHandrail(kit, run.bays.length * run.pitch - 0.26), { mirror: ['x'] });
    return;
  }
  const turnIn = (bay: Frame, end: number): Vec3[] =>
    [HANDRAIL.x, HALF_WIDTH + 0.02].map((x) => pointIn(bay, [x * run.squeeze, HANDRAIL.y, 0.62 * end]));
  const corners = ribs.map((station) => pointIn(station, [HANDRAIL.x, HANDRAIL.y, 0]));
  add('handrails', handrail(kit, [...turnIn(run.bays[0], -1).reverse(), ...corners, ...turnIn(run.bays[2], 1)]));
}

export function addHull(kit: HardKit, add: AddPart, run: Run, style: RibStyle, deal: number): void {
  const ribs = run.stations.slice(1, -1);
  if (kit.isFar) {
    // One piece, not copies, so that each bay's own panels are painted on it.
    add('hull', kit.group(tube(kit, stationRings(run, skin(WALL))), coarseLining(kit, run)));
    add('coarse-ribs', coarseRib(kit), { copies: ribs });
    return;
  }
  addRibs(kit, add, style, ribs);
  if (kit.isNear) addHandrails(kit, add, run);
  if (!run.flare) {
    addBays(kit, add, sheetLength(run), bothSidesOf(run.bays), deal);
    // The air and the water leave by the bays at the ends.
    addOutfit(kit, add, run.pitch, bothSidesOf([run.bays[0], run.bays[run.bays.length - 1]]));
    add('ducts', ducts(kit, run.bays.length * run.pitch - 0.1), { mirror: ['x'] });
    return;
  }
  const addMitred: AddPart = (name, shape, options) => add(name, mitred(run, shape), options);
  addBays(kit, addMitred, run.pitch, run.bays, deal);
  addOutfit(kit, addMitred, run.pitch, run.bays);
  addMitred('ducts', ducts(kit, run.pitch), { copies: run.bays });
  // The inside of a bend is too short to carry anything.
  const span = evenSpan(run.pitch);
  const walls = [
    ...outerStrakes(kit, span),
    liningStrakes(kit, span),
    sideStrake(kit, WALL, span),
    sideStrake(kit, 0, span),
  ];
  addMitred('inner-side', kit.group(...walls).mirror('x'), { copies: run.bays });
}

/** The HLOD of a run: one closed skin that passes through both lips. */
export function hullHlod(kit: HardKit, run: Run, [back, front]: readonly Port[]): Piece {
  const start = fromBehind(back);
  const inside = stationRings(run, bore(0)).slice(1, -1).reverse();
  const rings = [...start, ...stationRings(run, skin(WALL + 0.03)), ...hlodRings(front), ...inside, start[0]];
  return lockLips(tube(kit, rings), [back, front]);
}

export function hullBoxes(run: Run): Collider[] {
  const { stations, bays, pitch, flare, squeeze } = run;
  if (!flare) {
    const reach = (bays.length * pitch) / 2 + END;
    return tubeBoxes(frameAt(0), -reach, reach);
  }
  const mitredBox = (bay: Frame, facet: number): Collider => {
    const [x] = onFacet(facet, WALL / 2).position;
    // The floor and the roof must reach the mitre along their longer edge.
    const half = (pitch / 2) * (1 + (Math.abs(x) < 0.1 ? 0.73 : x) * flare);
    return facetBox(frameIn(bay, [x * (squeeze - 1), 0, 0]), facet, -half, half);
  };
  return [
    ...tubeBoxes(stations[0], -END, 0),
    ...bays.flatMap((bay) => Object.values(FACET).map((facet) => mitredBox(bay, facet))),
    ...tubeBoxes(stations[stations.length - 1], 0, END),
  ];
}
