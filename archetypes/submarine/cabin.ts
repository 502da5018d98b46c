// The furniture: deck, chair, helm, gauges, telegraph and sconces.
import { type Placement, roundPath, shares, type Vec3, vec } from '../../src/authoring/index.js';

import type { Dimensions } from './dimensions.js';
import {
  about,
  around,
  BOTH_SIDES,
  ball,
  brassLathe,
  handled,
  hoop,
  lamp,
  oval,
  type Piece,
  pillow,
  rod,
  type SubmarineKit,
  sidesFor,
  straightRod,
} from './forms.js';
import { type HullForm, onRing } from './hull-form.js';
import { gauge } from './instruments.js';
import type { Style } from './style.js';

const DECK_CORNER = 0.8;
const CUSHION_CORNER = 0.45;

function addDeck(kit: SubmarineKit, { deck, hull }: Dimensions, form: HullForm): void {
  const { width, thickness, length } = deck;
  const middle: Vec3 = [0, deck.y - thickness / 2, deck.z];
  kit.part(
    'deck',
    pillow(kit, { size: [width, thickness, length], corner: DECK_CORNER, edge: 0.08, half: true })
      .surface('walnut')
      .move(...middle),
    BOTH_SIDES,
  );
  const legs = [0.16, 0.38].map((v) => {
    const [x, y, z] = onRing(form.ring(v), 0.07, hull.wall);
    const tall = middle[1] - y;
    const baluster = kit.isFar
      ? { y: [-0.02, tall], radius: [0.03, 0.03] }
      : {
          y: [-0.025, 0.03, 0.07, tall * 0.62, tall - 0.07, tall - 0.01],
          radius: [0.045, 0.04, 0.018, 0.036, 0.018, 0.05],
        };
    return brassLathe(kit, baluster, sidesFor(kit, 0.02)).move(x, y, z);
  });
  kit.part('deck-legs', legs, { ...BOTH_SIDES, parent: 'deck' });
  if (kit.isFar) return;
  const edge = around(4 * kit.count(2, 5 + 6 * width)).map((turn) => oval(turn, width, length, DECK_CORNER));
  kit.part('deck-rim', rod(kit, edge, thickness * 0.56, 'loop').move(...middle), { parent: 'deck' });
}

function addChair(kit: SubmarineKit, { seat, deck }: Dimensions): void {
  const cushion = (size: Vec3): Piece =>
    pillow(kit, { size, corner: CUSHION_CORNER, edge: 0.42, half: true }).surface('leather');
  const piping = ([width, , depth]: Vec3): Piece =>
    rod(
      kit,
      around(4 * kit.count(2, 5 + 6 * width)).map((turn) => oval(turn, width, depth, CUSHION_CORNER)),
      0.008,
      'loop',
    );
  const upright = (piece: Piece, rise: number): Piece =>
    piece.turn('x', 90).move(0, rise, 0).turn('x', -seat.rake).move(0, 0.02, -0.21);
  const assemble = (make: (size: Vec3) => Piece): Piece =>
    kit
      .group(make([0.47, 0.17, 0.45]), upright(make([0.46, 0.14, 0.64]), 0.32), upright(make([0.35, 0.11, 0.2]), 0.715))
      .move(...seat.centre);
  kit.part('chair', assemble(cushion), { ...BOTH_SIDES, parent: 'deck' });
  const drop = deck.y - seat.centre[1];
  const pedestal = kit.isFar
    ? { y: [drop - 0.01, -0.04], radius: [0.12, 0.06] }
    : { y: [drop - 0.01, drop + 0.012, drop + 0.035, -0.1, -0.06], radius: [0.16, 0.15, 0.06, 0.045, 0.11] };
  kit.part('chair-pedestal', brassLathe(kit, pedestal).move(...seat.centre), { parent: 'chair' });

  const sweep: Vec3[] = [
    [0.13, 0.24, -0.27],
    [0.255, 0.23, -0.19],
    [0.28, 0.205, -0.02],
    [0.275, 0.185, 0.15],
  ];
  const path = shares(kit.count(2, 9)).map((share) => vec.spline(sweep, share));
  const arm = kit
    .sweep(path, { radius: 0.052, sides: sidesFor(kit, 0.052), ends: kit.isFar ? 'flat' : 'open' })
    .set({ growth: 1 });
  kit.part('chair-arms', arm.surface('leather').move(...seat.centre), { ...BOTH_SIDES, parent: 'chair' });
  if (kit.isFar) return;
  const [wrist, end] = path.slice(-2);
  const boss = brassLathe(kit, { y: [-0.012, 0, 0.03, 0.052, 0.062], radius: [0.046, 0.058, 0.05, 0.022, 0] });
  const stay = roundPath(
    [
      [0.19, 0, 0.11],
      [0.277, 0, 0.11],
      [0.277, 0.17, 0.11],
    ],
    0.04,
    kit.count(1, 4),
  );
  kit.part(
    'chair-stays',
    kit.group(rod(kit, stay, 0.012), boss.place({ position: end, normal: vec.sub(end, wrist) })).move(...seat.centre),
    { ...BOTH_SIDES, parent: 'chair' },
  );
  if (kit.isNear) kit.part('chair-piping', assemble(piping), { parent: 'chair' });
}

function addHelm(kit: SubmarineKit, { helm, deck }: Dimensions, { spokes }: Style): void {
  const { centre, axis, radius } = helm;
  const head = vec.along(centre, axis, -0.1);
  const tall = head[1] - deck.y;
  const column = kit.isFar
    ? { y: [-0.01, tall + 0.04], radius: [0.05, 0] }
    : {
        y: [-0.01, 0.012, 0.04, 0.11, tall - 0.07, tall - 0.05, tall],
        radius: [0.075, 0.07, 0.028, 0.04, 0.02, 0.034, 0.018],
      };
  const stand = [brassLathe(kit, column).move(0, deck.y, head[2]), straightRod(kit, head, centre, 0.014)];
  kit.part('binnacle', [...stand, ...(kit.isFar ? [] : [ball(kit, 0.04).move(...head)])], { parent: 'deck' });

  const hub = brassLathe(kit, { y: [-0.03, -0.018, 0.018, 0.04], radius: [0.01, 0.036, 0.034, 0] });
  const wheel = kit.group(
    hub,
    handled(hoop(kit, radius, 0.015)),
    ...(kit.isNear ? [hoop(kit, radius * 0.55, 0.006)] : []),
  );
  kit.part('helm', wheel.place({ position: centre, normal: axis }), { parent: 'binnacle', pivot: 'helm' });
  const spoke = kit.isNear
    ? {
        y: [0.02, radius - 0.02, radius + 0.022, radius + 0.052, radius + 0.07],
        radius: [0.009, 0.007, 0.007, 0.014, 0],
      }
    : { y: [0.02, radius + 0.07], radius: [0.014, 0] };
  kit.part('helm-spokes', handled(brassLathe(kit, spoke)).turn('x', 90), {
    parent: 'helm',
    copies: about(centre, axis, spokes),
  });
  if (kit.isFar) return;

  // They have a dial on each side, for the pilot and for whoever looks in.
  const places = [-1, 1].map(
    (side): Placement => ({ position: [side * 0.105, head[1], head[2] + 0.01], normal: vec.FRONT }),
  );
  kit.part('gauges', gauge(kit, helm.gauge, true), { parent: 'binnacle', copies: places });
  kit.part('gauge-bar', straightRod(kit, [-0.06, head[1], head[2] + 0.01], [0.06, head[1], head[2] + 0.01], 0.011), {
    parent: 'binnacle',
  });
}

function telegraph(kit: SubmarineKit): Piece {
  const stand = brassLathe(kit, { y: [-0.01, 0.01, 0.035, 0.17], radius: [0.06, 0.055, 0.02, 0.016] });
  const drum = gauge(kit, 0.06, true).turn('x', -90).turn('y', -90);
  const lever = kit.group(
    handled(straightRod(kit, [0, 0.05, 0], [0, 0.17, 0], 0.007)),
    ball(kit, 0.022).surface('walnut').move(0, 0.18, 0),
  );
  return kit.group(stand, kit.group(drum, lever.turn('x', 25)).move(0, 0.22, 0));
}

export function addCabin(kit: SubmarineKit, table: Dimensions, form: HullForm, style: Style): void {
  addDeck(kit, table, form);
  addChair(kit, table);
  addHelm(kit, table, style);
  if (kit.isFar) return;
  const { deck, seat, hull } = table;
  kit.part('telegraph', telegraph(kit).move(0.41, deck.y, seat.centre[2] + 0.16), { parent: 'deck' });
  const { y, z } = form.ring(hull.bulkheadV);
  const onBulkhead = (x: number, up: number, proud: number): Placement => ({
    position: [x, y + up, z + proud],
    normal: vec.FRONT,
  });
  kit.part('bulkhead-gauges', gauge(kit, 0.1), {
    parent: 'lining',
    copies: [onBulkhead(-0.5, 0, 0.024), onBulkhead(0.5, 0, 0.024)],
  });
  const onWall = (u: number, v: number): Placement => ({
    position: onRing(form.ring(v), u, hull.wall + 0.058),
    normal: vec.scale(form.normal(u, v), -1),
    turn: 180,
  });
  kit.part('sonars', gauge(kit, 0.135, false, 'sonar'), {
    parent: 'lining',
    copies: [onWall(0.24, 0.2), onWall(0.76, 0.2)],
  });
  kit.part('sconces', lamp(kit, 0.075).place(onBulkhead(0.42, 0.4, 0.01)), { ...BOTH_SIDES, parent: 'lining' });
}
