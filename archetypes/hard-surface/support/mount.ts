// The square flange that a support carries its load on, and that one support stacks on another by.
import { type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { boltCircle, sidesOf } from '../fittings.js';
import { type HardKit, loftBox } from '../forms.js';
import { pad, turned } from '../moulded.js';
import { studsAt } from '../services.js';
import { lockWhere, MOUNT } from '../sockets.js';

export const MOUNT_THICKNESS = 0.1;
const CHAMFER = 0.02;
const SIZE: Vec3 = [MOUNT.side, MOUNT.side, MOUNT.corner];
/** How far the well of an exposed face is sunk. Nothing in it reaches the socket's plane. */
const WELL = 0.03;

/** An exposed face shows its well: a gasket round a spigot's seat, the bolt holes, and a keyway to the front. */
function wellTrim(kit: HardKit): Piece[] {
  const sides = sidesOf(kit, 24);
  const gasket = turned(kit, sides, 0, [0.3, -0.004], [0.285, 0.018], [0.255, 0.018], [0.24, -0.004]).surface('rubber');
  const seat = turned(kit, sides, 0, [0.17, -0.004], [0.15, 0.022], [0.1, 0.022], [0.08, 0.004], [0, 0.004]).surface(
    'metal',
  );
  const keyway = pad(kit, [0.05, 0.1, 0.012], 0.016).move(0, 0, 0.2).surface('metal');
  const bush = turned(kit, 10, 0, [0.036, -0.004], [0.028, 0.012], [0.02, 0.012], [0, 0.002]).surface('metal');
  const bushes = kit.isNear
    ? boltCircle({ position: [0, 0, 0] }, MOUNT.boltRadius, MOUNT.bolts).map((place) => bush.place(place))
    : [];
  return [gasket, seat, keyway, ...bushes].map((piece) => piece.move(0, -WELL, 0));
}

/** Its face is at y = 0 and looks up. */
export function mount(kit: HardKit, hidden: boolean): Piece {
  const back = -MOUNT_THICKNESS;
  const onLip = (x: number, y: number, z: number): boolean =>
    y > -1e-6 && Math.max(Math.abs(x), Math.abs(z)) > MOUNT.side / 2 - 1e-4;
  if (kit.isFar) return lockWhere(loftBox(kit, SIZE, [CHAMFER, back], [0, 0]), onLip);
  const well: [number, number][] = hidden
    ? []
    : [
        [-0.035, 0],
        [-0.06, -WELL],
      ];
  const plate = loftBox(kit, SIZE, [CHAMFER, back], [CHAMFER, -CHAMFER], [0, 0], ...well);
  const nuts = studsAt(
    kit,
    0.034,
    boltCircle({ position: [0, back, 0], normal: vec.DOWN }, MOUNT.boltRadius, MOUNT.bolts),
  );
  return kit.group(trim(lockWhere(plate, onLip)), ...nuts, ...(hidden ? [] : wellTrim(kit)));
}
