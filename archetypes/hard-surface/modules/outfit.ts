// What a passage carries at ankle height, as a right half: a grating in the deck, an air return, and two cable ducts.

import type { Placement, Vec3 } from '../../../src/authoring/index.js';
import { brass, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced } from '../forms.js';
import { addEngraving, lid } from './hardware.js';
import { mould, type Profile, pad, relief, roundedBox } from './moulding.js';
import { graded } from './quality.js';
import { type AddPart, DECK, FACET, underFacet } from './section.js';

const RIM = 0.034;
/** How far up the lower slope each duct lies, and its radius. */
const DUCTS = [
  [0.4, 0.02],
  [0.46, 0.015],
];

const onSlope = (piece: Piece, along: number, z = 0): Piece => piece.place(underFacet(FACET.lowerRight, 0, z, along));

/** A dark well in a frame, `width` along X. */
function well(kit: HardKit, width: number, length: number, height: number): Piece[] {
  const outline = (out: number) => roundedBox(width + 2 * out, length + 2 * out, 0.045 + out, 1);
  const [foot, lip] = [0.7 * height, 0.6 * height - RIM];
  return [
    relief(kit, outline, [foot, -0.002, 0, height, lip, height, -RIM, 0.003], { wear: 0.7 }),
    lid(kit, outline(0.004 - RIM), 0.004).surface('rubber'),
  ];
}

/** A profile of (z, y), drawn along X. Its ends are buried. */
const bar = (kit: HardKit, profile: Profile, length: number): Piece =>
  mould(kit, profile, (z, y) => BOTH_SIDES.map((end): Vec3 => [(end * length) / 2, y, z]));

function grating(kit: HardKit, length: number): Piece {
  const width = 0.54;
  const [frame, dark] = well(kit, width, length, 0.018);
  const tread = steel(bar(kit, [0.021, 0.002, 0.012, 0.016, -0.012, 0.016, -0.021, 0.002], width - RIM));
  const bars = spaced(8, (length - 2 * RIM) / 8.4).map((z) => tread.move(0, 0, z));
  return kit.group(trim(frame), dark, ...bars).move(0.3, DECK, 0);
}

function airReturn(kit: HardKit, length: number): Piece {
  const [frame, dark] = well(kit, 0.22, length, 0.024);
  const blade = bar(kit, [0.02, 0.003, 0.004, 0.02, -0.01, 0.003], length - RIM).turn('y', 90);
  return onSlope(kit.group(trim(frame), dark, ...spaced(3, 0.048).map((x) => blade.move(x, 0, 0))), 0.77);
}

/** Their ends lie in the ribs. */
export function ducts(kit: HardKit, length: number): Piece {
  const [power, air] = DUCTS.map(([along, radius]) =>
    onSlope(kit.rod([0, 0.5 * radius, -length / 2], [0, 0.5 * radius, length / 2], radius, graded(kit, 8, 12)), along),
  );
  return kit.group(steel(power), brass(air));
}

/** `pitch` is a bay's length from rib to rib. */
export function addOutfit(kit: HardKit, add: AddPart, pitch: number, copies: readonly Placement[]): void {
  const room = pitch - 0.26;
  if (!kit.isNear) {
    // From afar each is a dark patch.
    const patch = (width: number, length: number): Piece => trim(lid(kit, roundedBox(width, length, 0.045, 1), 0.012));
    add('outfit', kit.group(patch(0.54, room).move(0.3, DECK, 0), onSlope(patch(0.22, room - 0.04), 0.77)), { copies });
    return;
  }
  const cleat = onSlope(trim(pad(kit, 0.15, 0.06, 0.04, 0)), 0.425);
  add('outfit', kit.group(grating(kit, room), airReturn(kit, room - 0.04), cleat), { copies });
  const screws = (): Piece[] =>
    BOTH_SIDES.map((side) => onSlope(steel(bolt(kit, 0.013)).place({ position: [0.04 * side, 0.04, 0] }), 0.425));
  addEngraving(kit, add, 'outfit', screws, copies);
}
