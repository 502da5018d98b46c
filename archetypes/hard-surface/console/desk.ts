// The sloping desk, with its control panels, its grab rail and the cables that feed it.
import { type Collider, smoothstep, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, type Piece, weathered } from '../finish.js';
import { sidesOf } from '../fittings.js';
import { BOTH_SIDES, boxCollider, type HardKit, spaced, upright } from '../forms.js';
import { BADGE } from '../labels.js';
import { plainly, rounded, sideCasting, span } from '../moulded.js';
import { engrave, panelLine, screw, slot } from '../seams.js';
import { cable, gland, placard, smallStud } from '../services.js';
import { controls, faceplates, tray } from './controls.js';
import { DESK, deckPoint, onDeck, railPoint, type Station } from './layout.js';
import { inletOf } from './stand.js';

const CHEEK = 0.044;

/** The side view, grown by `out`, with its nose `reach` metres down the slope. */
function outline(kit: HardKit, station: Station, out: number, reach: number): Vec2[] {
  const at = (down: number, above: number): Vec3 => {
    const [, y, z] = deckPoint(station, 0, down, above);
    return [z, y, 0.034 + out];
  };
  return rounded(
    kit,
    0.05 + out,
    at(reach, -0.085 - 0.5 * out),
    at(reach, out),
    [DESK.brow, DESK.shelf + out, 0.02],
    [DESK.rear - out, DESK.shelf + out, 0.03],
    [DESK.rear - out, DESK.under - out],
    [0.13, DESK.under - out],
  );
}

function addCables(kit: HardKit, station: Station): void {
  const [x, y, z] = inletOf(station);
  const [radius, top, rear] = [0.016, 0.9, DESK.rear - 0.055];
  const feeds = station.bays.length > 2 ? [1] : BOTH_SIDES;
  const cables = feeds.map((side) =>
    cable(
      plainly(kit),
      radius,
      [x + 0.09 * side, top, DESK.rear + 0.01],
      [x + 0.09 * side, top, rear],
      [x + 0.08 * side, DESK.under - 0.02, rear + 0.02],
      [x + 0.04 * side, y + 0.09, z - 0.09],
      [x + 0.035 * side, y, z],
    ),
  );
  kit.part('cables', cables);
  kit.part('glands', gland(kit, radius), {
    copies: feeds.map((side) => ({ position: [x + 0.09 * side, top, DESK.rear], normal: vec.BACK })),
  });
}

/** Lays a part on the outside of the +X cheek. */
const onCheek = (shape: Piece, x: number, y: number, z: number): Piece => upright(shape).turn('y', 90).move(x, y, z);

function addCheeks(kit: HardKit, station: Station): void {
  const side = station.width / 2 - 0.012;
  // They run on past the desk, to carry the rail.
  const cheek = sideCasting(kit, outline(kit, station, 0.018, DESK.slope + 0.115), CHEEK, 0.014);
  kit.part('cheeks', accent(weathered(cheek, 0.6)).move(side, 0, 0), { mirror: ['x'] });
  if (!kit.isNear) return;
  const face = side + CHEEK / 2;
  kit.part('cheek-bolts', brass(smallStud(kit, 0.02)), {
    copies: [{ position: railPoint(station, face), normal: vec.RIGHT }],
    mirror: ['x'],
  });
  kit.part('badges', upright(placard(kit, BADGE, 0.11)), {
    copies: BOTH_SIDES.map((way) => ({ position: [way * face, 0.87, -0.04], turn: 90 * way })),
  });
  engrave(
    kit,
    'cheek-marks',
    () => {
      const hatch = outline(kit, station, -0.012, DESK.slope - 0.01).map(([z, y]): Vec3 => [face, y, z]);
      return [
        accent(panelLine(kit, hatch, vec.RIGHT, 0.008, true)),
        ...spaced(4, 0.032).map((z) => onCheek(slot(kit, 0.013, 0.13).turn('y', -12), face, 0.875, z - 0.23)),
        ...[0.09, 0.2].map((z) => onCheek(screw(kit, 0.009), face, 0.845, z)),
      ];
    },
    { mirror: ['x'] },
  );
}

export function addDesk(kit: HardKit, station: Station): void {
  const { width, bays } = station;
  const side = width / 2 - 0.012;
  const [, , nose] = deckPoint(station, 0, DESK.slope);
  // Belt buckles and tools strike its nose.
  const desk = span(kit, outline(kit, station, 0, DESK.slope), 0, side).each((vertex) => {
    // None in the middle, where the two halves would show the same chips side by side.
    vertex.red = vertex.x > 0 ? 0.55 + 0.25 * smoothstep(nose - 0.08, nose, vertex.z) : 0.4;
  });
  kit.part('desk', desk, { mirror: ['x'] });
  addCheeks(kit, station);
  const rail = kit.rod(railPoint(station, 0), railPoint(station, side), 0.016, kit.isFar ? 4 : sidesOf(kit, 14));
  kit.part('rail', brass(rail), { mirror: ['x'] });
  if (kit.isFar) return;
  kit.part('trays', onDeck(station, tray(kit), 0), { copies: bays.map(({ x }) => ({ position: [x, 0, 0] })) });
  for (const [name, build] of Object.entries({ faceplates, controls }))
    kit.part(
      name,
      bays.flatMap(({ x, clusters }) => build(kit, clusters).map((piece) => onDeck(station, piece, x))),
    );
  if (kit.isNear) addCables(kit, station);
}

export const deskColliders = (station: Station): Collider[] => [
  boxCollider(
    deckPoint(station, 0, DESK.slope / 2 + 0.05, -0.045),
    [station.width, 0.13, DESK.slope + 0.1],
    0,
    station.tilt,
  ),
  boxCollider([0, (DESK.under + DESK.shelf) / 2, DESK.rear + 0.19], [station.width, DESK.shelf - DESK.under, 0.38]),
];
