// What works an airlock: pumps on its roof, air bottles on its shoulders, and lamps over its doors.

import { anyOf, type Collider, type Placement, type Random, type Vec3 } from '../../../src/authoring/index.js';
import { type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { capsuleCollider, type HardKit, radial, upright } from '../forms.js';
import { boxIn } from './colliders.js';
import { DRUM, DRUM_TOP, hoopsOf, onDrum } from './drum.js';
import { bothSidesOf, frameAt, frameIn } from './frames.js';
import { addEngraving, beacon, flask, pipe } from './hardware.js';
import { ACCENT, boxOutline, pad, relief, rightHalf, TRIM, turned } from './moulding.js';
import { affords, FIRST_EXTRAS, graded } from './quality.js';
import type { AddPart } from './section.js';
import { warm } from './surfaces.js';

const LIGHTS = ['beacon', 'flood'] as const;
/** Each bottle's angle from the top of the drum, and their radius. */
const BANKS = [
  { angles: [45, 58], radius: 0.19 },
  { angles: [-45, -58], radius: 0.19 },
  { angles: [-48, 48], radius: 0.27 },
];
const DECK = { width: 1.5, length: 1.3, top: DRUM_TOP + 0.1 };
const PUMP = { apart: 0.36, axis: 0.3 };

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

/** A motor and a volute on one shaft along Z, with a pipe that leaves to +X and dives into the drum. */
function pump(kit: HardKit, offset: number): Piece {
  const lying = (shape: Piece): Piece => upright(shape).move(offset, PUMP.axis, 0);
  if (kit.isFar) return lying(turned(kit, [0, -0.6, 0.27, -0.5, 0.32, 0.45, 0, 0.52]));
  const motor = [0, -0.62, 0.22, -0.56, 0.24, -0.38, TRIM, 0.21, 0.04, 0.14, 0.12];
  const volute = [0.17, 0.19, ACCENT, 0.3, 0.27, 0.3, 0.4, 0.06, 0.49];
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
  return kit.group(
    lying(turned(kit, [...motor, ...volute])),
    trim(pad(kit, 0.34, 0.44, 0.15)).move(offset, 0, -0.2),
    steel(pipe(kit, path, 0.068)),
    ...(affords(kit, FIRST_EXTRAS) ? [steel(pipe(kit, intake, 0.068))] : []),
  );
}

/** The motor's cooling fins, and the bolts of the volute's cover. */
function pumpEngraving(kit: HardKit, offset: number): Piece[] {
  const fin = steel(kit.rod([0.235, -0.34, 0], [0.212, 0.01, 0], 0.014, 6));
  const stud = steel(bolt(kit, 0.024)).turn('z', -20).move(0.235, 0.424, 0);
  const seam = turned(kit, [TRIM, 0.3, 0.31, 0.312, 0.32, 0.312, 0.35, 0.3, 0.36]);
  return [upright(kit.group(...radial(fin, 'y', 16), ...radial(stud, 'y', 8), seam)).move(offset, PUMP.axis, 0)];
}

function light(kit: HardKit, { lights }: Plant): Piece {
  if (lights === 'beacon') return beacon(kit).scale(1.2).move(0, -0.06, -0.12);
  const outline = boxOutline(0.62, 0.22, 0.07, kit.isFar ? 1 : graded(kit, 2, 3));
  if (kit.isFar) return kit.box(0.6, 0.24, 0.3).move(0, 0.06, 0);
  const housing = relief(kit, outline, [TRIM, -0.11, -0.3, -0.03, -0.26, 0, -0.04, ACCENT, 0, 0.03, -0.025, 0]);
  const lens = warm(relief(kit, outline, [-0.02, 0.002, -0.11, 0.025]));
  return kit.group(
    trim(pad(kit, 0.2, 0.14, 0.38)).move(0, -0.32, -0.06),
    kit.group(housing, lens).turn('x', 108).move(0, 0.08, 0.15),
  );
}

const bottleLength = ({ length }: Plant): number => length - 1.05;
const bottleSeat = ({ bank }: Plant, degrees: number, z = 0): Placement =>
  onDrum(degrees, DRUM.hoop + bank.radius - 0.03, z);

export function addPlant(kit: HardKit, add: AddPart, plant: Plant): void {
  const outline = boxOutline(DECK.width, DECK.length, 0.15, kit.isFar ? 1 : graded(kit, 2, 4));
  const profile = [TRIM, 0, DECK.top - 0.28, -0.02, DECK.top, -DECK.length / 2, DECK.top];
  add(
    'deck',
    relief(kit, (out) => rightHalf(outline(out)), profile, { isHalf: true, round: 0.02 }),
    { copies: bothSidesOf([frameAt(0)]) },
  );
  const seats = [0, 180].slice(0, plant.pumps).map((turn) => frameIn(frameAt(0), [0, DECK.top, 0], turn));
  add('pumps', pump(kit, plant.pumps > 1 ? PUMP.apart : 0), { copies: seats });
  addEngraving(kit, add, 'pumps', () => pumpEngraving(kit, plant.pumps > 1 ? PUMP.apart : 0), seats);
  add('bottles', flask(kit, plant.bank.radius, bottleLength(plant)).turn('x', 90), {
    copies: plant.bank.angles.map((degrees) => bottleSeat(plant, degrees)),
  });
  const overDoors = [0, 180].map((turn) => frameIn(frameAt(0, turn), [0, DRUM_TOP - 0.04, plant.length / 2 - 0.46]));
  add('lights', light(kit, plant), { copies: overDoors });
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
