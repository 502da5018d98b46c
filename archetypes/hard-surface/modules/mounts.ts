// What a module has in place of feet when it stands on supports: a pedestal under the keel, which ends in a mount.
import { type Collider, type Plan, rectangle, ringAt, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { boltCircle } from '../fittings.js';
import type { HardKit } from '../forms.js';
import { lockWhere, MOUNT, socket } from '../sockets.js';
import { MOUNT_THICKNESS } from '../support/mount.js';
import { boxIn } from './colliders.js';
import { type Frame, heading, inEach } from './frames.js';
import { addBolts, lid } from './hardware.js';
import { ACCENT, type Outline, relief, TRIM } from './moulding.js';
import { sparing } from './quality.js';
import type { AddPart } from './section.js';

export const STAND_PARAMETER = {
  description: 'Its own feet, or sockets that face down for a support to join',
  choices: ['feet', 'mounts'],
  default: 'feet',
} as const;

/** Where a pedestal ends, between the keel and the deck. */
const INTO_KEEL = 0.5;
const LIP = rectangle(MOUNT.side, MOUNT.side, MOUNT.corner);

/** A mount's keyway is to its frame's front. */
export const mountSockets = (mounts: readonly Frame[]): Plan['sockets'] =>
  Object.fromEntries(
    mounts.map((frame, at) => [
      mounts.length > 1 ? `mount_${at + 1}` : 'mount',
      socket(MOUNT.type, frame.position, vec.DOWN, { up: heading(frame, vec.FRONT) }),
    ]),
  );

export const mountBoxes = (mounts: readonly Frame[], top = INTO_KEEL): Collider[] =>
  mounts.map((frame) => boxIn(frame, [0, top / 2, 0], [MOUNT.side, top, MOUNT.side]));

const lockLip = (shape: Piece): Piece => lockWhere(shape, (_x, y) => y < 1e-6);

function coarseMount(kit: HardKit, top: number, taper: number): Piece {
  const rings = [ringAt(LIP, 0), ringAt(LIP, top).map(([x, y, z]) => [taper * x, y, taper * z] as const)];
  return lockLip(trim(kit.sheet(rings, { wrap: true, faceted: true }).flip()));
}

/** For an HLOD. A support hides their faces. */
export const hlodMounts = (kit: HardKit, mounts: readonly Frame[], top = INTO_KEEL): Piece[] =>
  mounts.map((frame) => coarseMount(kit, top, mounts.length > 1 ? 0 : 0.7).place(frame));

export function addMounts(kit: HardKit, add: AddPart, copies: readonly Frame[], top = INTO_KEEL): void {
  const face = lockLip(trim(lid(kit, LIP, 0).flip()));
  if (kit.isFar) {
    add('mounts', kit.group(coarseMount(kit, top, 0.7), face), { copies });
    return;
  }
  const outline: Outline = (out) => rectangle(MOUNT.side + 2 * out, MOUNT.side + 2 * out, MOUNT.corner);
  const plate = [TRIM, 0, 0, 0.02, 0.02, 0.02, MOUNT_THICKNESS, -0.17, MOUNT_THICKNESS, ACCENT];
  const pedestal = relief(kit, outline, [...plate, -0.19, top - 0.26, TRIM, 0, top], { round: 0.02 });
  add('mounts', lockLip(kit.group(pedestal, face)), { copies });
  const nuts = boltCircle({ position: [0, MOUNT_THICKNESS, 0] }, MOUNT.boltRadius, MOUNT.bolts);
  // Under a hall they could hardly be seen.
  if (copies.length === 1) addBolts(sparing(kit, 0), add, 'mount-nuts', 0.034, inEach(copies, nuts));
}
