// The gilding, on one sheet. It is drawn from the hull's form and never from its triangles, so it cannot drift.
import { clamp, hypot, type Painter, shares, TAU } from '../../src/authoring/index.js';
import { badge, coverage, ruled, tablet, text } from '../surfaces/figures.js';
import type { Dimensions } from './dimensions.js';
import { circlet, current, fern, leaf, Plate, rosette, scroll, vine } from './engraving.js';
import { HullForm } from './hull-form.js';
import type { Style } from './style.js';

/** Where each part's coordinates start. All lie far from those that the kit measures, so other porcelain stays plain. */
export const SHEET = {
  hull: [20.02, 0.02],
  shroud: [20.05, 3.6],
  /** Of a quarter of the shroud: a whole number of the frieze's repeats. */
  shroudLength: 1.3,
  fin: [22, 3.6],
  finLength: 0.85,
} as const;
const AREA = [20, 0, 23.2, 4.2] as const;
const HULL_BELOW = 3.1;
const FINS_FROM = 21.45;
/** Metres along a fin's plan from which its tip is enamelled. */
const FIN_TIP = 0.47;
/** The middle of a flank's medallion, and of its registration: x is -z, and y the arc above the flank's middle. */
const [MEDALLION, CARTOUCHE] = [
  [-0.14, -0.33],
  [0.16, 0.2],
] as const;
/** It reads the same in the mirror, since the two flanks share their paint. */
const REGISTRATION = text('808', 0.115, 0.19);

/** The side of one repeat of a frieze. */
const REPEAT = 0.1;
const SPRAYS = { ferns: fern, vines: vine, waves: current };

/** Three repeats, of which the middle one is read. */
function friezePlate(kind: Style['frieze']): Plate {
  const plate = new Plate([-REPEAT, -REPEAT / 2, 2 * REPEAT, REPEAT / 2]);
  for (const x of [-REPEAT, 0, REPEAT]) {
    const line = (xs: number[], ys: number[]): void =>
      plate.stroke(
        xs.map((across, at) => ({ x: x + across * REPEAT, y: ys[at] * REPEAT })),
        () => 0.01,
      );
    if (kind === 'key')
      line([0, 0, 0.75, 0.75, 0.5, 0.5, 0.25, 0.25, 1], [-0.3, 0.3, 0.3, -0.08, -0.08, 0.1, 0.1, -0.3, -0.3]);
    else if (kind === 'lozenges') {
      line([0, 0.5, 1, 0.5, 0], [0, 0.32, 0, -0.32, 0]);
      plate.dot(x + REPEAT / 2, 0, 0.022);
    } else if (kind === 'laurel') {
      for (const start of [x, x + REPEAT / 2])
        for (const side of [-1, 1]) leaf(plate, { x: start, y: 0, heading: side * 0.85 }, 0.068, 0.018, -side * 0.7);
    } else {
      // Two arms wind out of each eye, and each meets one from the next.
      for (const side of [-1, 1]) {
        const arm = shares(40).map((share) => {
          const [out, angle] = [(side * share * REPEAT) / 2, (1 - share) * 2.2 * Math.PI];
          return { x: x + out * Math.cos(angle), y: 0.86 * out * Math.sin(angle) };
        });
        plate.stroke(arm, (share) => 0.008 + 0.003 * share);
      }
    }
  }
  return plate;
}

/** x is -z, and y the arc above the flank's middle. */
function flankPlate({ hull }: Dimensions, { sprays, curl, petals, enamel }: Style): Plate {
  const plate = new Plate([-1.1, -1, -hull.tailZ, 1]);
  const spray = SPRAYS[sprays];
  const room = -hull.tailZ - 1.3;
  // Under the spear, a medallion with a spray and a scroll to each side. Behind the window, one more spray.
  const [x, y] = MEDALLION;
  if (enamel === 'none') rosette(plate, x, y, 0.092, petals);
  circlet(plate, x, y, 0.108, 0.009);
  for (let pearl = 0; pearl < 24; pearl++)
    plate.dot(x + 0.13 * Math.cos((pearl * TAU) / 24), y + 0.13 * Math.sin((pearl * TAU) / 24), 0.016);
  spray(plate, { x: x + 0.15, y, heading: 0.06 }, 0.74 + room * 0.6, 0.9 * curl);
  spray(plate, { x: x - 0.15, y, heading: Math.PI - 0.06 }, 0.44, -0.9 * curl);
  for (const side of [-1, 1])
    scroll(plate, { x: x + side * 0.012, y: y - 0.2, heading: -Math.PI / 2 + side * 1.05 }, 0.27, 0.08, -side);
  plate.dot(x, y - 0.18, 0.03);
  spray(plate, { x: 0.1 + room * 0.36, y: 0.56, heading: -0.2 }, 0.76 + room * 0.4, -0.7 * curl);
  return plate;
}

function finPlate({ sprays, curl }: Style): Plate {
  const plate = new Plate([0, -0.25, SHEET.finLength, 0.25]);
  SPRAYS[sprays](plate, { x: 0.1, y: 0.01, heading: 0.12 }, 0.52, -0.5 * curl);
  return plate;
}

/** The distance to a row of `count` pearls down a flank, from a point `aside` of their line. */
const pearls = (down: number, radius: number, aside: number, count: number): number =>
  hypot(ruled(down, Math.PI / count) * radius, aside) - 0.012;

/** Mark a is gold, and b enamel. */
export function gilding(table: Dimensions, style: Style): Painter {
  const form = new HullForm(table);
  const [flank, fin, frieze] = [flankPlate(table, style), finPlate(style), friezePlate(style.frieze)];
  const lines = table.hull.goldLines.map((v) => v * form.length);
  const inFrieze = (along: number, across: number, scale: number): number =>
    frieze.distance((along / scale) % REPEAT, across / scale) * scale;
  const enamelled = style.enamel === 'none' ? 0 : 1;
  let [row, ring] = [Number.NaN, form.ring(0)];
  // Distances to the gold and to the enamel, for the pixel in hand.
  const to = { gold: 0.5, enamel: 0.5 };

  /** The fleet's badge and the boat's number, left bare in enamel. */
  function addMarkings(x: number, y: number): void {
    const [across, up] = [x - CARTOUCHE[0], y - CARTOUCHE[1]];
    const plate = tablet(across, up, 0.42, 0.19, 0.09);
    if (plate < 0.02) to.gold = Math.abs(plate) - 0.005;
    const medallion = hypot(x - MEDALLION[0], y - MEDALLION[1]) - 0.108;
    if (plate < 0) to.enamel = Math.max(plate, -REGISTRATION(across, up));
    else if (medallion < 0) to.enamel = -0.09 * badge((x - MEDALLION[0]) / 0.09, (y - MEDALLION[1]) / 0.09);
  }

  function onHull({ u, v }: { u: number; v: number }): void {
    // Radians from the top, and metres from the collar.
    const down = u - SHEET.hull[0];
    const aft = v - SHEET.hull[1];
    if (aft !== row) [row, ring] = [aft, form.ring(clamp(aft / form.length))];
    const { radius, z, tilt } = ring;
    to.gold = 1;
    for (let at = 0; at < lines.length; at++) to.gold = Math.min(to.gold, Math.abs(aft - lines[at]) - 0.005);
    to.enamel = Math.min(Math.max(lines[0] - aft, aft - lines[1]), Math.max(lines[2] - aft, aft - lines[4]));
    if (aft < lines[1]) to.gold = Math.min(to.gold, pearls(down, radius, aft - (lines[0] + lines[1]) / 2, 64));
    else if (aft > lines[3]) to.gold = Math.min(to.gold, pearls(down, radius, aft - (lines[3] + lines[4]) / 2, 32));
    else if (aft > lines[2]) {
      const scale = (lines[3] - lines[2]) / REPEAT;
      to.gold = Math.min(
        to.gold,
        inFrieze((down / Math.PI + 1) * 20 * REPEAT * scale, (lines[2] + lines[3]) / 2 - aft, scale),
      );
    } else {
      const x = radius * Math.cos(down) * Math.sin(tilt) - z;
      const y = (Math.PI / 2 - down) * radius;
      // A double line borders the back, and another the keel.
      const back = (down - 0.34) * radius;
      const keel = (Math.PI - 0.62 - down) * radius;
      const border = Math.min(back, keel);
      const drawn = flank.distance(x, y);
      to.gold = Math.min(to.gold, drawn, Math.abs(border) - 0.006, Math.abs(border - 0.024) - 0.003);
      if (style.livery !== 'bands') to.enamel = Math.min(to.enamel, style.livery === 'back' ? back : keel);
      if (enamelled) addMarkings(x, y);
      if (style.stars && border < -0.03) {
        const across = ruled(x + border, 0.2);
        const up = ruled(x - border, 0.2);
        to.gold = Math.min(to.gold, (Math.sqrt(across) + Math.sqrt(up) - 0.2) * 0.08);
      }
    }
  }

  return {
    area: AREA,
    pixels: [2048, 2048],
    paint(mark) {
      const { u, v, pixel } = mark;
      if (v < HULL_BELOW) onHull(mark);
      else if (u < FINS_FROM) {
        to.gold = inFrieze(u - SHEET.shroud[0] + REPEAT, v - SHEET.shroud[1], 1);
        to.enamel = Math.abs(v - SHEET.shroud[1]) - 0.21;
      } else {
        to.enamel = FIN_TIP - (u - SHEET.fin[0]);
        to.gold = Math.min(
          fin.distance(u - SHEET.fin[0], v - SHEET.fin[1]),
          enamelled ? Math.abs(to.enamel) - 0.006 : 1,
        );
      }
      mark.a = coverage(to.gold, pixel);
      mark.b = coverage(to.enamel, pixel) * enamelled;
    },
  };
}
