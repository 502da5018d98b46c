// What is let into a bay. Each lies as a `sign` does, within 0.72 m square, on a skirt deep enough for the tightest curve.
import type { Vec2 } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { bail, boltCircle, gauge, handwheel, louvres, pin, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, lathe, spaced } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { DIALS } from '../screens.js';
import { anode, cable, cornersOf, gland, hazardStrip, placard, studsAt } from '../services.js';
import { layOn, type Panel, type Service } from './skin.js';

const SKIRT = -0.04;
/** Of the flat seat that a service is mounted on. */
const SEAT = 0.03;

const seat = (kit: HardKit, width: number, length: number): Piece =>
  boss(kit, [width, length, 0.07], [0.012, SKIRT], [0, SEAT]);

function manhole(kit: HardKit): Piece[] {
  const sides = sidesOf(kit, 24) + 4;
  const round = (...profile: Vec2[]): Piece => lathe(kit, sides, ...profile);
  return [
    trim(round([0.365, SKIRT], [0.345, 0.04], [0.28, 0.04])),
    round([0.305, 0.035], [0.305, 0.065]).surface('rubber'),
    round([0.29, 0.058], [0.32, 0.058], [0.32, 0.095], [0.225, 0.095], [0.15, 0.128], [0, 0.14]),
    ...studsAt(kit, 0.024, boltCircle({ position: [0, 0.095, 0] }, 0.272, 12)),
    bail(kit, 0.2, 0.06, 0.014).surface('metal').move(0, 0.125, 0),
  ];
}

function access(kit: HardKit, { sector }: Panel): Piece[] {
  const top = SEAT + 0.04;
  const hinge = pin(kit, 0.028, 0.13).turn('y', 90).surface('metal');
  return [
    trim(seat(kit, 0.68, 0.68)),
    boss(kit, [0.56, 0.58, 0.05], [0, SEAT - 0.004], [0, SEAT + 0.014]).surface('rubber'),
    boss(kit, [0.54, 0.56, 0.045], [0, SEAT], [0, top]),
    placard(kit, SECTIONS[sector], 0.2).move(0, top, -0.09),
    hazardStrip(kit, 0.3, 0.1).move(0, top, 0.14),
    bail(kit, 0.18, 0.05, 0.013).turn('y', 90).surface('metal').move(0.21, top, 0),
    ...BOTH_SIDES.map((side) => hinge.move(-0.285, top - 0.015, 0.13 * side)),
    ...studsAt(kit, 0.022, cornersOf(0.43, 0.45, top)),
  ];
}

const intake = (kit: HardKit): Piece[] => [
  trim(seat(kit, 0.7, 0.66)),
  louvres(kit, 0.54, 0.54, 4).move(0, SEAT, 0),
  ...studsAt(kit, 0.02, cornersOf(0.62, 0.44, SEAT)),
];

function valve(kit: HardKit): Piece[] {
  const bonnet = lathe(
    kit,
    sidesOf(kit),
    [0.14, SEAT - 0.004],
    [0.14, SEAT + 0.025],
    [0.075, SEAT + 0.025],
    [0.05, 0.1],
    [0, 0.1],
  );
  return [
    trim(seat(kit, 0.68, 0.6)),
    kit.group(bonnet.surface('metal'), handwheel(kit, 0.19, 5).move(0, 0.095, 0)).move(-0.1, 0, -0.05),
    gauge(kit, 0.085, DIALS[0]).move(0.21, SEAT, -0.13),
    placard(kit, NOTICES.pressure, 0.24).move(0.16, SEAT, 0.2),
    ...studsAt(
      kit,
      0.02,
      cornersOf(0.58, 0.46, SEAT).filter(({ position }) => position[0] < 0),
    ),
  ];
}

/** A caged lamp, fed from a junction box below it. */
function floodlight(kit: HardKit): Piece[] {
  const sides = sidesOf(kit, 20);
  const guard = bail(kit, 0.25, 0.075, 0.01).surface('metal');
  const light = kit.group(
    trim(lathe(kit, sides, [0.2, SKIRT], [0.17, 0.085], [0.125, 0.085], [0.115, 0.05])),
    lit(lathe(kit, sides, [0.125, 0.065], [0.09, 0.11], [0, 0.13])),
    ...spaced(2, 0.12).map((z) => guard.move(0, 0.075, z)),
  );
  const box = kit.group(
    boss(kit, [0.24, 0.2, 0.03], [0, SKIRT], [0, 0.075]),
    placard(kit, NOTICES.voltage, 0.19).move(0, 0.075, 0),
  );
  const feed = kit.isNear
    ? [
        cable(kit, 0.02, [0.07, 0.035, 0.23], [-0.12, 0.035, 0.23], [-0.12, 0.035, 0]),
        gland(kit, 0.02).turn('z', 90).move(0.06, 0.035, 0.23),
      ]
    : [];
  return [light.move(-0.12, 0, -0.13), box.move(0.18, 0, 0.23), ...feed];
}

const anodes = (kit: HardKit): Piece[] => [
  ...BOTH_SIDES.map((side) => anode(kit, 0.46).move(0.15 * side, 0, 0)),
  ...(kit.isNear ? [kit.rod([-0.15, 0.004, 0], [0.15, 0.004, 0], 0.016, 12).surface('metal')] : []),
];

/** Each with the height of the block that stands in for it at LOD2. */
const SERVICES: Record<Service, { build(kit: HardKit, panel: Panel): Piece[]; height: number }> = {
  manhole: { build: manhole, height: 0.12 },
  access: { build: access, height: 0.07 },
  intake: { build: intake, height: 0.08 },
  valve: { build: valve, height: 0.12 },
  floodlight: { build: floodlight, height: 0 },
  anodes: { build: anodes, height: 0 },
};

export const serviceHeight = (service: Service): number => SERVICES[service].height;

export function addServices(kit: HardKit, panel: Panel): void {
  for (const { x, y, service } of panel.bays) {
    if (!service) continue;
    const { build, height } = SERVICES[service];
    if (!kit.isFar) kit.part(service, layOn(panel, kit.group(...build(kit, panel)), x, y));
    else if (height)
      kit.part(
        service,
        layOn(panel, boss(kit, [0.56, 0.56, service === 'manhole' ? 0.16 : 0], [0.07, SKIRT], [0, height]), x, y),
      );
  }
}
