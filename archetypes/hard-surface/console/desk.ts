// The sloping desk, with its control panels, its grab rail and the cables that feed it.
import { type Collider, type Vec2, vec } from '../../../src/authoring/index.js';
import { trim } from '../finish.js';
import { sidesOf } from '../fittings.js';
import { BOTH_SIDES, boxCollider, type HardKit, section } from '../forms.js';
import { cable, gland, stud } from '../services.js';
import { controlPanel } from './controls.js';
import { DESK, deckPoint, onDeck, railPoint, type Station } from './layout.js';
import { inletOf } from './stand.js';

const CHEEK = 0.04;

/** The side view, grown by `out`, with its nose `reach` metres down the slope. */
function outline(station: Station, out: number, reach: number): Vec2[] {
  const at = (down: number, above: number): Vec2 => {
    const [, y, z] = deckPoint(station, 0, down, above);
    return [z, y];
  };
  return [
    at(reach, -0.075 - 0.5 * out),
    at(reach, out),
    [DESK.brow, DESK.shelf + out],
    [DESK.rear - out, DESK.shelf + out],
    [DESK.rear - out, DESK.under + 0.05],
    [DESK.rear + 0.05, DESK.under - out],
    [0.13, DESK.under - out],
  ];
}

function addCables(kit: HardKit, station: Station): void {
  const [x, y, z] = inletOf(station);
  const [radius, top, rear] = [0.016, 0.9, DESK.rear - 0.055];
  const cables = BOTH_SIDES.map((side) =>
    cable(
      kit,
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
    copies: BOTH_SIDES.map((side) => ({ position: [x + 0.09 * side, top, DESK.rear], normal: vec.BACK })),
  });
}

export function addDesk(kit: HardKit, station: Station): void {
  const { width, bays } = station;
  const side = width / 2;
  kit.part('desk', section(kit, width - CHEEK, ...outline(station, 0, DESK.slope)));
  // The cheeks run on past the desk, to carry the rail.
  kit.part(
    'cheeks',
    trim(section(kit, CHEEK, ...outline(station, 0.016, DESK.slope + 0.11))).move(side - 0.012, 0, 0),
    { mirror: ['x'] },
  );
  const rail = kit.rod(
    railPoint(station, 0.012 - side),
    railPoint(station, side - 0.012),
    0.017,
    kit.isFar ? 4 : sidesOf(kit, 12),
  );
  kit.part('rail', rail.surface('metal'));
  if (kit.isFar) return;
  kit.part('controls', kit.group(...bays.map(({ x, clusters }) => onDeck(station, controlPanel(kit, clusters), x))));
  if (!kit.isNear) return;
  const face = side - 0.012 + CHEEK / 2;
  const bolts = [railPoint(station, face), [face, 0.96, -0.3], [face, 0.8, -0.28], [face, 0.8, 0.08]] as const;
  kit.part('cheek-bolts', stud(kit, 0.016), {
    copies: bolts.map((position) => ({ position, normal: vec.RIGHT })),
    mirror: ['x'],
  });
  addCables(kit, station);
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
