// What works an airlock: pumps on its roof, air bottles on its shoulders, lamps over its doors, and its side panels.
import {
  anyOf,
  type Collider,
  circle,
  type Placement,
  type Random,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { boltCircle, gauge, lamp, sign } from '../fittings.js';
import { BOTH_SIDES, capsuleCollider, type HardKit, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import { DIALS } from '../screens.js';
import { boxIn } from './colliders.js';
import { DRUM, DRUM_TOP, hoopsOf, onDrum } from './drum.js';
import { type Frame, frameAt, frameIn, inEach } from './frames.js';
import { addRivets, beacon, bottle, bullseye, latheUpTo, pad, porthole, stud } from './hardware.js';
import { type AddPart, HALF_WIDTH } from './section.js';
import { pipe } from './services.js';

const LIGHTS = ['beacon', 'flood'] as const;
/** Each bottle's angle from the top of the drum, and their radius. */
const BANKS = [
  { angles: [45, 58], radius: 0.19 },
  { angles: [-45, -58], radius: 0.19 },
  { angles: [-48, 48], radius: 0.27 },
];
const DECK = { width: 1.5, length: 1.3, top: DRUM_TOP + 0.1 };
const PUMP = { apart: 0.36, axis: 0.3 };
const PORT = { radius: 0.38, sunk: 0.06, depth: 0.19 };

export const PLANT_PARAMETERS = {
  pumps: anyOf('On the roof', ['1', '2']),
  lights: anyOf('Over each door', LIGHTS),
} as const;

export interface Plant {
  readonly length: number;
  readonly pumps: number;
  readonly lights: (typeof LIGHTS)[number];
  readonly bank: (typeof BANKS)[number];
  /** The bay whose sides hold the controls. The others have viewports. */
  readonly controls: number;
}

type PlantValues = { readonly pumps: 'any' | '1' | '2'; readonly lights: 'any' | Plant['lights'] };

export const planPlant = (length: number, { pumps, lights }: PlantValues, random: Random): Plant => ({
  length,
  pumps: Number(random('pumps').choose(pumps, ['1', '2'])),
  lights: random('lights').choose(lights, LIGHTS),
  bank: random('bank').pick(BANKS),
  controls: random('controls').integer(0, hoopsOf(length).bays.length - 1),
});

/** A finned motor and a volute on one shaft along Z, with a pipe that leaves to +X and dives into the drum. */
function pump(kit: HardKit, offset: number): Piece {
  const lying = (shape: Piece): Piece => upright(shape).move(offset, PUMP.axis, 0);
  if (kit.isFar) return lying(latheUpTo(kit, 6, 0, -0.6, 0.3, -0.5, 0.34, 0.5, 0, 0.55));
  const fins = circle(1, kit.isNear ? 24 : 8).map(([x, y], at) => {
    const radius = kit.isNear && at % 2 ? 0.21 : 0.235;
    return [x * radius, y * radius] as const;
  });
  const motor = kit.sweep(
    [
      [0, -0.42, 0],
      [0, 0.06, 0],
    ],
    { section: fins },
  );
  const cowl = latheUpTo(kit, 16, 0, -0.62, 0.25, -0.55, 0.25, -0.4, 0, -0.4);
  const volute = latheUpTo(kit, 16, 0.1, 0.04, 0.12, 0.2, 0.31, 0.25, 0.31, 0.42, 0, 0.5);
  const gland = onDrum(33, 0, 0).position;
  const path: Vec3[] = [
    [offset, PUMP.axis + 0.2, 0.335],
    [gland[0], PUMP.axis + 0.2, 0.335],
    [gland[0], gland[1] - DECK.top - 0.08, 0.335],
  ];
  const intake: Vec3[] = [
    [offset, PUMP.axis, 0.44],
    [offset, PUMP.axis, 0.76],
    [offset, -0.35, 0.76],
  ];
  const union = trim(stud(kit, 0.15, 0.2)).move(gland[0], gland[1] - DECK.top - 0.1, 0.335);
  return kit.group(
    lying(kit.group(trim(motor), cowl, volute)),
    trim(pad(kit, 0.42, 0.5, 0.13)).move(offset, 0, -0.2),
    kit.group(pipe(kit, path, 0.075), pipe(kit, intake, 0.075)).surface('metal'),
    ...(kit.isNear ? [union] : []),
  );
}

function light(kit: HardKit, { lights }: Plant): Piece {
  if (lights === 'beacon') return kit.group(trim(latheUpTo(kit, 12, 0.14, -0.25, 0.14, -0.035)), beacon(kit));
  const housing = kit.group(kit.box(0.66, 0.24, 0.28).move(0, -0.116, 0), lamp(kit, 0.58, 0.2));
  return kit.group(
    trim(pad(kit, 0.3, 0.2, 0.04).scale(1, 9, 1)).move(0, -0.25, -0.04),
    housing.turn('x', 108).move(0, 0.12, 0.12),
  );
}

/** Lying down, as a sign does, on a plinth that takes up the drum's curve. */
function controls(kit: HardKit, width: number): Piece {
  const plinth = trim(pad(kit, width, 0.86, 0.16, 0.1)).move(0, -0.08, 0);
  if (!kit.isNear) return plinth;
  const dial = gauge(kit, 0.16, DIALS[1]).move(0, 0.08, 0.14);
  return kit.group(plinth, sign(kit, NOTICES.airlock, 0.56).move(0, 0.08, -0.18), dial);
}

/** On the chamber's wall, for one who waits between the doors: a notice over two lamps. */
function cyclePanel(kit: HardKit): Piece {
  const lamps = BOTH_SIDES.map((side) => lit(pad(kit, 0.16, 0.16, 0.02)).move(0.14 * side, 0.06, 0.17));
  const notice = sign(kit, NOTICES.airlock, 0.5).move(0, 0.06, -0.13);
  return upright(kit.group(trim(pad(kit, 0.68, 0.72, 0.06)), notice, ...lamps))
    .turn('y', 180)
    .move(0, -0.1, HALF_WIDTH);
}

function addSides(kit: HardKit, add: AddPart, plant: Plant): void {
  const { bays, pitch } = hoopsOf(plant.length);
  const frames = (z: number): Frame[] => BOTH_SIDES.map((side) => frameIn(frameAt(z), [0, DRUM.middle, 0], side * 90));
  const outward = (piece: Piece, out = 0): Piece => upright(piece).move(0, 0, DRUM.radius + out);
  add('controls', outward(controls(kit, Math.min(1, pitch - 0.24))), { copies: frames(bays[plant.controls]) });
  if (kit.isNear) add('cycle-panel', cyclePanel(kit), { copies: frames(bays[plant.controls]).slice(1) });
  const glazed = bays.filter((_, at) => at !== plant.controls).flatMap(frames);
  const inner = upright(bullseye(kit, 0.32)).turn('y', 180).move(0, 0, HALF_WIDTH);
  add(
    'viewports',
    kit.group(outward(porthole(kit, PORT.radius, PORT.depth, 16), -PORT.sunk), ...(kit.isNear ? [inner] : [])),
    { copies: glazed },
  );
  const rim: Placement = { position: [0, 0, DRUM.radius + PORT.depth - PORT.sunk], normal: vec.FRONT };
  addRivets(kit, add, 'viewport-rivets', inEach(glazed, boltCircle(rim, 0.87 * PORT.radius, 8)));
}

const bottleLength = ({ length }: Plant): number => length - 1.05;
const bottleSeat = ({ bank }: Plant, degrees: number, z = 0): Placement =>
  onDrum(degrees, DRUM.hoop + bank.radius - 0.03, z);

export function addPlant(kit: HardKit, add: AddPart, plant: Plant): void {
  add(
    'deck',
    pad(kit, DECK.width, DECK.length, 0.1, 0.15)
      .scale(1, 3, 1)
      .move(0, DECK.top - 0.3, 0),
  );
  const seats = [0, 180].slice(0, plant.pumps).map((turn) => frameIn(frameAt(0), [0, DECK.top, 0], turn));
  add('pumps', pump(kit, plant.pumps > 1 ? PUMP.apart : 0), { copies: seats });
  add('bottles', bottle(kit, plant.bank.radius, bottleLength(plant)), {
    copies: plant.bank.angles.map((degrees) => bottleSeat(plant, degrees)),
  });
  if (kit.isFar) return;
  const overDoors = [0, 180].map((turn) => frameIn(frameAt(0, turn), [0, DRUM_TOP - 0.04, plant.length / 2 - 0.46]));
  add('lights', light(kit, plant), { copies: overDoors });
  addSides(kit, add, plant);
}

export function plantBoxes(plant: Plant): Collider[] {
  const end = bottleLength(plant) / 2 - plant.bank.radius;
  return [
    boxIn(frameAt(0), [0, DECK.top + 0.2, 0], [plant.pumps > 1 ? 1.3 : 0.6, 0.7, 1.15]),
    ...plant.bank.angles.map((degrees) =>
      capsuleCollider(
        bottleSeat(plant, degrees, -end).position,
        bottleSeat(plant, degrees, end).position,
        plant.bank.radius,
      ),
    ),
  ];
}
