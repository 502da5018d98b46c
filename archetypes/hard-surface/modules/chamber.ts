// An airlock's drum and the chamber within it, bay by bay, with what their sides carry.

import type { Vec2 } from '../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../finish.js';
import { bolt, gauge, screen } from '../fittings.js';
import { BOTH_SIDES, type HardKit, upright } from '../forms.js';
import { BADGE, NOTICES } from '../labels.js';
import { DIALS, PAGES_OF_DATA } from '../screens.js';
import { BULKHEAD, RECESS } from './doorway.js';
import {
  coarseDrum,
  DRUM,
  drumEngraving,
  drumStrake,
  HEAD,
  head,
  headEngraving,
  hoop,
  hoopBolts,
  hoopsOf,
  piercedSide,
} from './drum.js';
import { legsAt } from './feet.js';
import { bothSidesOf, type Frame, frameAt, reversed } from './frames.js';
import { addEngraving, grab, plaque, striplight } from './hardware.js';
import { addCabinLamps, lamplit, liningStrakes, plainLamp, sideStrake, straightHandrail } from './lining.js';
import { ACCENT, boxOutline, pad, pierced, relief, roundedBox, TRIM } from './moulding.js';
import { evenSpan, innerRib, type Span } from './plating.js';
import { affords, FIRST_EXTRAS, graded, LATE_EXTRAS, MORE_EXTRAS, sparing } from './quality.js';
import { type AddPart, AXIS, HALF_WIDTH, SIDE } from './section.js';
import { coarseLining, straightRun } from './shell.js';
import { frameBolts, glazing, holeFor, porthole, windowSteps } from './window.js';

const PORT = { window: porthole(0.37), y: AXIS + 0.1, out: DRUM.radius + 0.01 };

/** Of a bay's length: what its hoops hide, and its outer sheets leave out. */
const UNDER_HOOPS = 0.1;

/** Stands a part that was built lying down on the right half, facing out or in. */
const facingOut = (piece: Piece, x: number, y: number): Piece => upright(piece).turn('y', 90).move(x, y, 0);
const facingIn = (piece: Piece, y: number): Piece => upright(piece).turn('y', -90).move(HALF_WIDTH, y, 0);

function viewport(kit: HardKit, length: number): Piece {
  const { window, y, out } = PORT;
  const steps = windowSteps(kit, window);
  const hole = holeFor(window, steps).map(([across, up]): Vec2 => [across, up + y - AXIS]);
  return kit.group(
    piercedSide(kit, length, y, window.corner - 0.035),
    facingOut(glazing(kit, window, out - HALF_WIDTH, { skirt: 0.11 }), out, y),
    lamplit(facingIn(pierced(kit, roundedBox(length + UNDER_HOOPS, SIDE, 0, steps), hole, 0), AXIS)),
  );
}

/** On a plinth that takes up the drum's curve: a display, a dial, a valve and a lamp to read them by. */
function controls(kit: HardKit): Piece {
  const plinth = relief(kit, boxOutline(0.84, 0.92, 0.12, graded(kit, 2, 4)), [
    ACCENT,
    0.02,
    -0.13,
    0,
    0.07,
    -0.04,
    0.07,
    TRIM,
    -0.055,
    0.05,
    -0.42,
    0.05,
  ]);
  if (!kit.isNear) return plinth;
  const fitted = kit.group(
    screen(kit, PAGES_OF_DATA[3], 0.38, 0.022).move(-0.12, 0, -0.09),
    gauge(kit, 0.085, DIALS[1]).move(0.235, 0, -0.1),
    striplight(kit, 0.6, 0.08).move(0, 0, -0.32),
    plaque(kit, NOTICES.airlock, 0.36).move(-0.13, 0, 0.22),
    accent(grab(kit, 0.2, 0.07, 0.018))
      .turn('y', 90)
      .move(0.23, 0, 0.2),
  );
  return kit.group(plinth, fitted.move(0, 0.05, 0));
}

/** On the chamber's wall, for one who waits between the doors: a notice over two lamps. */
function cyclePanel(kit: HardKit): Piece {
  const lamps = BOTH_SIDES.map((side) => lit(pad(kit, 0.14, 0.1, 0.012)).move(0.12 * side, 0.05, 0.15));
  return kit.group(trim(pad(kit, 0.56, 0.54, 0.05)), plaque(kit, NOTICES.airlock, 0.42).move(0, 0.05, -0.09), ...lamps);
}

/** `worked` is the bay whose sides hold the controls. The others have viewports. */
function addSides(kit: HardKit, add: AddPart, length: number, bays: readonly Frame[], worked: number): void {
  const sides = legsAt([bays[worked]]);
  const plain = kit.group(drumStrake(kit, 'side', length), sideStrake(kit, 0, evenSpan(length + UNDER_HOOPS)));
  add('sides', plain, { copies: sides });
  const seated = (piece: Piece): Piece => facingOut(piece, DRUM.radius + 0.025, DRUM.middle - 0.12);
  add('controls', seated(controls(sparing(kit, 0))), { copies: sides.slice(0, 1) });
  const badge = kit.group(
    trim(pad(kit, 0.6, 0.6, 0.11, 0.1)).move(0, -0.08, 0),
    plaque(kit, BADGE, 0.42).move(0, 0.03, 0),
  );
  add(
    'cycle-panel',
    kit.group(seated(badge), ...(affords(kit, MORE_EXTRAS) ? [facingIn(cyclePanel(kit), AXIS + 0.12)] : [])),
    {
      copies: sides.slice(1),
    },
  );
  const glazed = legsAt(bays.filter((_, at) => at !== worked));
  add('viewports', viewport(kit, length), { copies: glazed });
  const heads = (): Piece[] =>
    frameBolts(PORT.window, 14).map((place) => facingOut(steel(bolt(kit, 0.02)).place(place), PORT.out, PORT.y));
  addEngraving(kit, add, 'viewports', heads, glazed);
}

export function addChamber(kit: HardKit, add: AddPart, length: number, worked: number): void {
  if (kit.isFar) {
    add('hull', kit.group(coarseDrum(kit, length), coarseLining(kit, straightRun(length, 1))));
    return;
  }
  const { pitch, ...along } = hoopsOf(length);
  const [bays, hoops] = [along.bays, along.hoops].map((zs) => zs.map((z) => frameAt(z)));
  const ends = bothSidesOf([frameAt(length / 2), frameAt(-length / 2, 180)]);
  const [sheet, halves] = [pitch - UNDER_HOOPS, bothSidesOf(bays)];
  const lobby: Span = () => [-HEAD, -RECESS - BULKHEAD / 2];
  add('heads', kit.group(head(kit), liningStrakes(kit, lobby), sideStrake(kit, 0, lobby)), { copies: ends });
  addEngraving(kit, add, 'heads', () => headEngraving(kit), ends);
  add('hoops', hoop(kit), { copies: bothSidesOf(hoops) });
  add('inner-ribs', innerRib(kit), { copies: bothSidesOf(hoops.slice(1, -1)) });
  addEngraving(kit, add, 'hoops', () => hoopBolts(kit), hoops);
  // Every other bay is turned end for end, so that neighbours do not weather alike.
  const copies = halves.map((half, at) => (at > 1 ? reversed(half) : half));
  add('drum', kit.group(drumStrake(kit, 'belly', sheet), drumStrake(kit, 'back', sheet)), { copies });
  addEngraving(kit, add, 'drum', () =>
    drumEngraving(kit, sheet).flatMap((piece) => along.bays.map((z) => piece.move(0, 0, z))),
  );
  add('lining', liningStrakes(kit, evenSpan(pitch)), { copies });
  // Nothing else breaks the flat of the shoulders, so every bay has lamps at any quality.
  const isFitted = affords(kit, FIRST_EXTRAS);
  if (isFitted) addCabinLamps(kit, add, 'lining', [0.6 * sheet, 0], bothSidesOf([bays[worked]]));
  const plain = bays.filter((_, bay) => !isFitted || bay !== worked);
  if (plain.length) add('plain-lamps', plainLamp(kit, 0.6 * sheet), { copies: bothSidesOf(plain) });
  if (affords(kit, LATE_EXTRAS)) add('handrails', straightHandrail(sparing(kit, 0), sheet - 0.3), { copies });
  addSides(kit, add, sheet, bays, worked);
}
