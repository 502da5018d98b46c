// A braced tower of tubes, which tapers from its feet to the mount.
import { vec3 } from 'gl-matrix';
import { type Collider, mix, radians, times, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim, weathered } from '../finish.js';
import { boltCircle, lamp, sidesOf } from '../fittings.js';
import { between, capsuleCollider, type HardKit, lathe, loftBox, upright } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { anode, cable, hazardBand, placard, studsAt } from '../services.js';
import { footHeight } from './feet.js';
import { type Frame, polar } from './frame.js';
import { MOUNT_THICKNESS } from './mount.js';

export const BRACINGS = ['cross', 'zigzag', 'chevron'] as const;

export interface Truss extends Frame {
  readonly kind: 'truss';
  readonly bracing: (typeof BRACINGS)[number];
}

type Member = readonly [from: Vec3, to: Vec3];

const [CHORD, BRACE] = [0.078, 0.04];
/** The box girder under the mount: its depth and its side. */
const CAP = { depth: 0.3, side: 0.66 };

/** How far the chords are from the axis where they enter the girder. */
const topSpread = ({ bearings }: Truss): number => (bearings.length === 3 ? 0.24 : 0.3);
const chordBottom = ({ foot }: Truss): number => (foot ? footHeight(foot) : MOUNT_THICKNESS + CAP.depth);
const chordTop = ({ height }: Truss): number => height - MOUNT_THICKNESS - CAP.depth;

function chordAt(truss: Truss, bearing: number, y: number): Vec3 {
  const share = (y - chordBottom(truss)) / (chordTop(truss) - chordBottom(truss));
  return polar(bearing, mix(truss.spread || topSpread(truss), topSpread(truss), share), y);
}

/** The heights of the girts. Panels shorten as the tower narrows, and are few enough for each tube to have a collider. */
function levelsOf(truss: Truss): number[] {
  const [low, high] = [chordBottom(truss) + 0.2, chordTop(truss) - 0.08];
  const panels = Math.max(1, Math.min(truss.bracing === 'zigzag' ? 4 : 3, Math.round((high - low) / 0.85)));
  const taper = truss.spread ? 0.28 : 0;
  return times(panels + 1, (at) => mix(low, high, (at / panels) * (1 + taper * (1 - at / panels))));
}

/** The tubes of the face between the first two chords. */
function faceMembers(truss: Truss): { girts: Member[]; braces: Member[] } {
  const levels = levelsOf(truss).map(
    (y): Member => [chordAt(truss, truss.bearings[0], y), chordAt(truss, truss.bearings[1], y)],
  );
  const braces = levels.slice(1).flatMap((above, at): Member[] => {
    const below = levels[at];
    if (truss.bracing === 'zigzag') return [[below[at % 2], above[1 - (at % 2)]]];
    return [0, 1].map((side) => [below[side], truss.bracing === 'cross' ? above[1 - side] : between(...above)]);
  });
  return { girts: truss.bracing === 'chevron' ? levels : levels.slice(0, -1), braces };
}

/** Stands a part that was built about +Y on the first chord, at a height. */
function onChord(truss: Truss, shape: Piece, y: number): Piece {
  const position = chordAt(truss, truss.bearings[0], y);
  return shape.place({ position, normal: vec.direction(position, chordAt(truss, truss.bearings[0], y + 1)) });
}

function addNodes(kit: HardKit, truss: Truss, add: (name: string, shape: Piece) => void): void {
  const levels = levelsOf(truss);
  const sides = sidesOf(kit);
  const node = lathe(
    kit,
    sides,
    [CHORD - 0.006, -0.15],
    [CHORD + 0.022, -0.11],
    [CHORD + 0.022, 0.11],
    [CHORD - 0.006, 0.15],
  );
  add('nodes', trim(kit.group(...levels.slice(0, -1).map((y) => onChord(truss, node, y)))));
  const rim = CHORD + 0.07;
  const splice = kit.group(
    lathe(kit, sides, [CHORD - 0.01, -0.035], [rim, -0.035], [rim, 0.035], [CHORD - 0.01, 0.035]),
    ...studsAt(kit, 0.02, boltCircle({ position: [0, 0.035, 0] }, CHORD + 0.036, 6)),
  );
  const middle = (panel: number): number => (levels[panel] + levels[panel + 1]) / 2;
  if (levels.length > 2) add('splices', onChord(truss, splice, middle(1)));
  add('bands', onChord(truss, hazardBand(kit, CHORD, Math.min(0.24, 0.3 * (levels[1] - levels[0])), sides), middle(0)));
  if (truss.bracing === 'zigzag') return;
  // A bolted plate where the braces meet.
  const { braces } = faceMembers(truss);
  const [from, to] = braces[0];
  const across = vec.direction(from, braces[1][0]);
  const normal = vec.unit(vec.cross(across, vec.direction(from, to)));
  const hub = kit.group(
    lathe(kit, 12, [0, -0.052], [0.115, -0.052], [0.115, 0.052], [0, 0.052]),
    ...studsAt(kit, 0.02, boltCircle({ position: [0, 0.052, 0] }, 0.068, 4)),
  );
  const hubs = times(braces.length / 2, (panel) => {
    const [[left, rightTop], [right, leftTop]] = braces.slice(2 * panel);
    const [wide, narrow] = [vec.distance(left, right), vec.distance(leftTop, rightTop)];
    return hub.place({ position: between(left, rightTop, wide / (wide + narrow)), normal });
  });
  add('hubs', trim(kit.group(...hubs)));
}

function girder(kit: HardKit, { sector }: Truss): Piece {
  const size: Vec3 = [CAP.side, CAP.side, kit.isFar ? 0 : 0.13];
  const box = loftBox(kit, size, [0, -CAP.depth], [0, 0.02]);
  if (kit.isFar) return box;
  const faces = [
    placard(kit, NOTICES.load, 0.32),
    placard(kit, SECTIONS[sector], 0.17),
    lamp(kit, 0.3, 0.12, 'amber'),
    placard(kit, SECTIONS[sector], 0.17),
  ];
  const belt = trim(loftBox(kit, size, [0.025, -CAP.depth - 0.015], [0.025, 0.045 - CAP.depth]));
  return kit.group(
    box,
    belt,
    ...faces.map((face, at) =>
      upright(face)
        .move(0, 0.03 - CAP.depth / 2, CAP.side / 2)
        .turn('y', 90 * at),
    ),
  );
}

/** The middle of the junction box on the lowest girt, which faces +Z. */
export function boxPoint(truss: Truss): Vec3 {
  const [, y, z] = between(...faceMembers(truss).girts[0]);
  return [0, y, z + 0.12];
}

function addServices(kit: HardKit, truss: Truss): void {
  const [x, y, z] = boxPoint(truss);
  const body = loftBox(kit, [0.24, 0.26, 0.03], [0, -0.17], [0, -0.03]);
  const lid = kit.group(trim(loftBox(kit, [0.27, 0.29, 0.04], [0, -0.04], [0, 0])), placard(kit, NOTICES.voltage, 0.2));
  kit.part('junction-box', upright(kit.group(body, lid)).move(x, y, z));
  const [rear, front] = [truss.bearings[2], truss.bearings[1]];
  const levels = levelsOf(truss);
  const at = mix(levels[levels.length - 2], levels[levels.length - 1], 0.5);
  if (levels.length > 3) {
    const block = upright(anode(kit, 0.26)).move(0, 0, CHORD);
    kit.part('anode', onChord({ ...truss, bearings: [0] }, block, at).turn('y', rear));
  }
  if (!kit.isNear) return;
  const beside = (height: number): Vec3 => {
    const [cx, cy, cz] = chordAt(truss, front, height);
    return [cx - 0.03, cy, cz + CHORD + 0.015];
  };
  const end = chordAt(truss, front, chordTop(truss) + 0.05);
  kit.part('cables', cable(kit, 0.02, [x, y + 0.06, z - 0.08], beside(y + 0.09), beside(chordTop(truss) - 0.12), end));
}

export function addTruss(kit: HardKit, truss: Truss): void {
  const { bearings, height, foot } = truss;
  const copies = bearings.map((bearing) => ({ position: [0, 0, 0] as const, turn: bearing - bearings[0] }));
  const add = (name: string, shape: Piece): void => kit.part(name, weathered(shape), { copies });
  const [low, high] = [chordBottom(truss) - 0.06, chordTop(truss) + 0.06];
  add(
    'chords',
    kit.rod(chordAt(truss, bearings[0], low), chordAt(truss, bearings[0], high), CHORD, kit.isFar ? 5 : sidesOf(kit)),
  );
  const { girts, braces } = faceMembers(truss);
  const sides = kit.isFar ? 4 : sidesOf(kit, 12);
  // No two tubes that cross are equally thick, or their walls would coincide there.
  add('girts', kit.group(...girts.map(([from, to]) => kit.rod(from, to, BRACE + 0.008, sides))));
  add('braces', kit.group(...braces.map(([from, to], at) => kit.rod(from, to, BRACE - 0.004 * (at % 2), sides))));
  kit.part('girder', girder(kit, truss).move(0, height - MOUNT_THICKNESS, 0));
  if (!foot) kit.part('base', girder(kit, truss).turn('z', 180).move(0, MOUNT_THICKNESS, 0));
  if (kit.isFar) return;
  addNodes(kit, truss, add);
  addServices(kit, truss);
}

export function trussColliders(truss: Truss): Collider[] {
  const { girts, braces } = faceMembers(truss);
  return truss.bearings.flatMap((bearing) => {
    const turn = radians(bearing - truss.bearings[0]);
    const round = (point: Vec3): Vec3 => {
      const [x, y, z] = vec3.rotateY([0, 0, 0], point, [0, 0, 0], turn);
      return [x, y, z];
    };
    return [
      capsuleCollider(
        chordAt(truss, bearing, chordBottom(truss)),
        chordAt(truss, bearing, chordTop(truss)),
        CHORD + 0.01,
      ),
      ...[...girts.slice(0, levelsOf(truss).length - 1), ...braces].map(([from, to]) =>
        capsuleCollider(round(from), round(to), BRACE),
      ),
    ];
  });
}
