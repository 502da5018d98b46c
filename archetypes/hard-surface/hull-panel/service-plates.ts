// What is let into a bay. Each lies as a `sign` does, within 0.72 m square, on a skirt deep enough for the tightest curve.

import type { Vec3 } from '../../../src/authoring/index.js';
import { accent, brass, type Piece, steel, trim } from '../finish.js';
import { boltCircle, gauge, lens } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, spaced, upright } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { anode, dowel, grab, hazardStrip, pipe, plaque, wheel } from '../modules/hardware.js';
import { ACCENT, boxOutline, mould, type Outline, PAINT, pad, relief, TRIM, turned } from '../modules/moulding.js';
import { graded, sidesAt } from '../modules/quality.js';
import { DIALS, GLOW } from '../screens.js';
import { cornersOf, gland, studsAt } from '../services.js';
import { type Panel, type Service, seatAt } from './skin.js';

const SKIRT = -0.04;
/** Of the flat seat that a service is mounted on. */
const SEAT = 0.03;

const outlineOf = (kit: HardKit, width: number, length: number, corner: number): Outline =>
  boxOutline(width, length, corner, graded(kit, 2, 6));

/** It may have a well in it, `depth` deep. */
function seat(kit: HardKit, width: number, length: number, depth = 0): Piece {
  const middle = -Math.min(width, length) / 2;
  const top = depth ? [-0.07, SEAT, -0.08, SEAT - depth, middle, SEAT - depth] : [middle, SEAT];
  return relief(kit, outlineOf(kit, width, length, 0.1), [TRIM, 0.012, SKIRT, 0, SEAT, ...top]);
}

function manhole(kit: HardKit): Piece[] {
  const sides = 4 * graded(kit, 6, 11);
  return [
    turned(kit, [TRIM, 0.36, SKIRT, 0.345, 0.04, 0.29, 0.04], { sides }),
    brass(turned(kit, [0.318, 0.038, 0.318, 0.062], { sides })),
    turned(
      kit,
      [ACCENT, 0.3, 0.058, 0.325, 0.06, 0.322, 0.095, 0.225, 0.095, PAINT, 0.2, 0.112, 0.11, 0.132, 0, 0.138],
      { sides, wear: 1 },
    ),
    ...studsAt(kit, 0.022, boltCircle({ position: [0, 0.095, 0] }, 0.272, 12)),
    steel(grab(kit, 0.22, 0.065, 0.014)).move(0, 0.125, 0),
  ];
}

function access(kit: HardKit, { sector }: Panel): Piece[] {
  const top = SEAT + 0.04;
  const hinge = brass(dowel(kit, [0, 0, -0.055], [0, 0, 0.055], 0.026, graded(kit, 8, 14)));
  return [
    seat(kit, 0.68, 0.68),
    relief(kit, outlineOf(kit, 0.54, 0.56, 0.06), [0, SEAT - 0.004, 0, top, -0.27, top], { wear: 1 }),
    plaque(kit, SECTIONS[sector], 0.2).move(0, top, -0.08),
    hazardStrip(kit, 0.28, 0.09).move(0, top, 0.13),
    steel(grab(kit, 0.18, 0.055, 0.013))
      .turn('y', 90)
      .move(0.205, top, 0),
    ...BOTH_SIDES.map((side) => hinge.move(-0.285, top - 0.015, 0.13 * side)),
    ...studsAt(kit, 0.019, cornersOf(0.42, 0.44, top)),
  ];
}

function intake(kit: HardKit): Piece[] {
  const blade = mould(kit, [ACCENT, 0.03, 0, 0.045, 0.055, 0.025, 0.066, -0.04, 0], (z, y) =>
    BOTH_SIDES.map((end): Vec3 => [0.27 * end, y, z]),
  );
  const cheek = trim(pad(kit, 0.04, 0.52, 0.05));
  return [
    seat(kit, 0.7, 0.66, 0.024),
    ...spaced(5, 0.095).map((z) => blade.move(0, 0.004, z)),
    ...BOTH_SIDES.map((side) => cheek.move(0.28 * side, SEAT - 0.004, 0)),
    ...studsAt(kit, 0.018, cornersOf(0.4, 0.59, SEAT)),
  ];
}

function valve(kit: HardKit): Piece[] {
  const bonnet = brass(turned(kit, [0.13, SEAT - 0.004, 0.13, SEAT + 0.022, 0.07, SEAT + 0.026, 0.04, 0.1]));
  return [
    seat(kit, 0.68, 0.6),
    kit.group(bonnet, wheel(kit, 0.18, 5).move(0, 0.095, 0)).move(-0.1, 0, -0.05),
    gauge(kit, 0.085, DIALS[0]).move(0.2, SEAT, -0.13),
    plaque(kit, NOTICES.pressure, 0.23).move(0.16, SEAT, 0.19),
    ...studsAt(
      kit,
      0.018,
      cornersOf(0.56, 0.46, SEAT).filter(({ position }) => position[0] < 0),
    ),
  ];
}

/** A caged lamp, fed from a junction box below it. */
function floodlight(kit: HardKit): Piece[] {
  const light = kit.group(
    turned(kit, [TRIM, 0.2, SKIRT, 0.175, 0.06, 0.15, 0.065]),
    brass(turned(kit, [0.158, 0.06, 0.152, 0.088, 0.125, 0.088, 0.118, 0.07])),
    lens(kit, sidesAt(kit, 0.15), 0.125, 0.05, GLOW).move(0, 0.075, 0),
    ...spaced(2, 0.11).map((z) => steel(grab(kit, 0.25, 0.06, 0.008)).move(0, 0.085, z)),
  );
  const box = kit.group(
    accent(pad(kit, 0.24, 0.18, 0.11)).move(0, SKIRT, 0),
    plaque(kit, NOTICES.voltage, 0.17).move(0, 0.07, 0),
  );
  const feed = [
    pipe(
      kit,
      [
        [0.07, 0.02, 0.22],
        [-0.12, 0.02, 0.22],
        [-0.12, 0.02, 0],
      ],
      0.018,
      0.1,
    ).surface('rubber'),
    gland(kit, 0.018).turn('z', 90).move(0.06, 0.02, 0.22),
  ];
  return [light.move(-0.12, 0, -0.12), box.move(0.18, 0, 0.22), ...(kit.isNear ? feed : [])];
}

const anodes = (kit: HardKit): Piece[] =>
  BOTH_SIDES.flatMap((side) =>
    [
      anode(kit, 0.44),
      ...studsAt(
        kit,
        0.017,
        BOTH_SIDES.map((end) => ({ position: [0, 0.012, 0.25 * end] })),
      ),
    ].map((piece) => piece.move(0.14 * side, -0.004, 0)),
  );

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

export function addServicePlates(kit: HardKit, panel: Panel): void {
  for (const { x, y, service } of panel.bays) {
    if (!service) continue;
    const { build, height } = SERVICES[service];
    const block = (): Piece[] =>
      height ? [boss(kit, [0.56, 0.56, service === 'manhole' ? 0.16 : 0], [0.07, SKIRT], [0, height])] : [];
    kit.part(service, (kit.isFar ? block() : build(kit, panel)).map(upright), { copies: [seatAt(panel, x, y)] });
  }
}
