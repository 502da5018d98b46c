// Groups of controls, each for one gloved hand. They stand on y = 0, each over its own backlit faceplate.
import type { Vec2, Vec3 } from '../../../src/authoring/index.js';
import { FACEPLATE, KEYS } from '../faces/faceplates.js';
import { accent, brass, lit, type Piece, steel, trim } from '../finish.js';
import { bail } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced } from '../forms.js';
import { block, knurled, pad, plainly, SHUT, turned } from '../moulded.js';
import { LEGENDS } from '../screens.js';
import type { Cluster } from './layout.js';

const sidesFor = (kit: HardKit, radius: number): number => 2 * kit.count(2.5, 3.5 + 90 * Math.min(0.06, radius));
const round = (kit: HardKit, ...profile: Vec2[]): Piece =>
  turned(kit, sidesFor(kit, Math.max(...profile.map(([radius]) => radius))), 0, ...profile);

export const key = (kit: HardKit, width: number, length: number): Piece =>
  block(plainly(kit), [width, length, 0.006], 0, [0.003, -0.002], [-0.003, 0.009], [SHUT, 0.009]);

/** Shows the part of a faceplate that lies under it. */
const legend = (shape: Piece, name: Cluster): Piece =>
  lit(shape).each((vertex) => {
    vertex.u = LEGENDS[name].at[0] + vertex.x;
    vertex.v = LEGENDS[name].at[1] - vertex.z;
  });

function keypad(kit: HardKit): Piece[] {
  const cap = key(kit, KEYS.side, KEYS.side);
  const keys = spaced(3, KEYS.pitch).flatMap((x) => spaced(4, KEYS.pitch).map((z) => cap.move(x, 0, z + KEYS.down)));
  return kit.isNear ? [legend(kit.group(...keys), 'keypad')] : [];
}

function throttle(kit: HardKit): Piece[] {
  const gate = block(kit, [0.12, 0.18, 0.03], 0.014, [0, -0.002], [-0.008, 0.036], [SHUT, 0.036]);
  const guide = pad(plainly(kit), [0.018, 0.13, 0.006], 0.038, 0, -0.034).surface('rubber');
  const grip = knurled(
    kit,
    sidesFor(kit, 0.02),
    0,
    12,
    [0, -0.025],
    [0.012, -0.023],
    [0.017, -0.016],
    [0.017, 0.016],
    [0.012, 0.023],
    [0, 0.025],
  );
  const arm = brass(kit.rod([0, 0.02, 0], [0, 0.125, 0], 0.0065, sidesFor(kit, 0.005)));
  const lever = kit.group(arm, accent(grip).turn('z', 90).move(0, 0.125, 0));
  const levers = BOTH_SIDES.map((side) => kit.group(guide, lever.turn('x', 16 * side - 8)).move(0.027 * side, 0, 0));
  return [kit.group(gate, ...levers).move(0, 0, 0.016)];
}

function stick(kit: HardKit): Piece[] {
  const folds: Vec2[] =
    kit.tier === 'source'
      ? [
          [0.047, 0.022],
          [0.036, 0.024],
          [0.036, 0.034],
          [0.024, 0.036],
          [0.024, 0.046],
        ]
      : [[0.04, 0.029]];
  const boot = round(kit, [0.05, -0.002], [0.048, 0.012], ...folds, [0.01, 0.054]).surface('rubber');
  const grip = round(kit, [0.01, 0.046], [0.019, 0.07], [0.016, 0.12], [0.022, 0.148]).surface('rubber');
  const head = accent(
    turned(kit, sidesFor(kit, 0.04), 0, [0.02, 0.143], [0.025, 0.155], [0.023, 0.167], [0.014, 0.175], [0, 0.177]),
  );
  const ring = brass(round(kit, [0.065, -0.002], [0.06, 0.011], [0.054, 0.012], [0.05, 0.002]));
  return [kit.group(ring, boot, kit.group(grip, head).turn('x', -10)).move(0, 0, 0.03)];
}

function knob(kit: HardKit): Piece {
  const body = knurled(kit, sidesFor(kit, 0.035), 0, 14, [0.027, -0.002], [0.027, 0.024], [0.023, 0.028], [0, 0.028]);
  const pointer = pad(plainly(kit), [0.009, 0.04, 0.003], 0.034, 0, -0.026).move(0, 0, -0.002);
  return kit.group(brass(body), pointer.surface('rubber'));
}

const knobs = (kit: HardKit): Piece[] =>
  BOTH_SIDES.map((side) =>
    knob(kit)
      .turn('y', -48 * side)
      .move(0.047 * side, 0, 0.05),
  );

function stop(kit: HardKit): Piece[] {
  const button = round(kit, [0.026, 0.012], [0.04, 0.026], [0.04, 0.036], [0.026, 0.047], [0, 0.051]);
  const collar = steel(round(kit, [0.048, -0.002], [0.043, 0.013], [0.024, 0.015]));
  const guard = brass(bail(plainly(kit), 0.12, 0.06, 0.006)).turn('y', 90);
  return [accent(button), collar, ...BOTH_SIDES.map((side) => guard.move(0.066 * side, 0, 0))];
}

function ball(kit: HardKit): Piece[] {
  const seat = trim(round(kit, [0.069, -0.002], [0.062, 0.014], [0.04, 0.018]));
  const sphere = brass(round(kit, [0.047, 0.012], [0.041, 0.031], [0.024, 0.047], [0, 0.053]));
  const keys = BOTH_SIDES.map((side) => key(kit, 0.074, 0.034).move(0.044 * side, 0, -0.08));
  return [kit.group(seat, sphere).move(0, 0, 0.045), legend(kit.group(...keys), 'ball')];
}

function breakers(kit: HardKit): Piece[] {
  const toggle = steel(round(kit, [0.004, 0], [0.008, 0.048], [0.005, 0.056], [0, 0.057]));
  const nut = brass(round(kit, [0.018, -0.002], [0.015, 0.01], [0, 0.014]));
  return spaced(3, 0.06).map((x, at) => kit.group(nut, toggle.turn('x', at === 1 ? 26 : -26)).move(x, 0, 0.04));
}

const CLUSTERS: Record<Cluster, (kit: HardKit) => Piece[]> = { keypad, throttle, stick, knobs, stop, ball, breakers };

/** How far the faceplates lie above the deck. */
const FACEPLATE_TOP = 0.008;

/** The dark tray that holds a bay's two faceplates. */
export const tray = (kit: HardKit): Piece =>
  trim(
    block(
      kit,
      [0.47, 0.35, 0.03],
      0,
      [0.003, -0.003],
      [-0.006, 0.013],
      [-0.015, 0.014],
      [-0.022, FACEPLATE_TOP - 0.002],
    ),
  );

const underHands = (clusters: readonly Cluster[], build: (name: Cluster) => Piece[]): Piece[] =>
  clusters.flatMap((name, hand) =>
    build(name).map((piece) => piece.move((hand - 0.5) * FACEPLATE.width, FACEPLATE_TOP, 0)),
  );

/** Each is cut into strips, since only a small face is given the texels that lettering needs. */
export function faceplates(kit: HardKit, clusters: readonly Cluster[]): Piece[] {
  const cuts = [FACEPLATE.length / 2, ...(kit.isNear ? FACEPLATE.cuts : []), -FACEPLATE.length / 2];
  const edges = cuts.map((z) => BOTH_SIDES.map((side): Vec3 => [(side * FACEPLATE.width) / 2, 0, z]));
  return underHands(clusters, (name) => edges.slice(1).map((far, at) => legend(kit.sheet([edges[at], far]), name)));
}

export const controls = (kit: HardKit, clusters: readonly Cluster[]): Piece[] =>
  underHands(clusters, (name) => CLUSTERS[name](kit));
