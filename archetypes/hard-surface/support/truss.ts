// A braced tower of tubes, which tapers from its feet to the mount.
import { vec3 } from 'gl-matrix';
import { type Collider, mix, type Placement, radians, times, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, fouled, type Piece, trim, weathered } from '../finish.js';
import { boltCircle, gauge, graded, lamp, sidesOf } from '../fittings.js';
import { BOTH_SIDES, between, capsuleCollider, type HardKit, spaced, upright } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { block, plainly, rounded, SHUT, sideCasting, turned } from '../moulded.js';
import { engrave, screw, weldRing } from '../seams.js';
import { anode, barnacle, cable, colony, cornersOf, placard, smallStud, sticker } from '../services.js';
import { footHeight } from './feet.js';
import { type Frame, polar, tideOf } from './frame.js';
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

/** The last face comes first: all show its paint, and it has no junction box to shade it. */
const facesOf = ({ bearings }: Truss): Placement[] =>
  bearings.toReversed().map((bearing) => ({ position: [0, 0, 0], turn: bearing - bearings[0] }));

/** With more than two panels, it has no triangles to spare for the least bolts and sockets. */
const isTall = (truss: Truss): boolean => levelsOf(truss).length > 3;

type Add = (name: string, ...pieces: Piece[]) => void;

const boltsOn = (kit: HardKit, y: number, radius: number, count: number): Piece[] =>
  kit.isNear
    ? boltCircle({ position: [0, y, 0] }, radius, count).map((place) => smallStud(kit, 0.018).place(place))
    : [];

/** The castings that join the tubes: a sleeve on the chord at each level, and a socket for each end of each tube. */
function addNodes(kit: HardKit, truss: Truss, add: Add): void {
  const levels = levelsOf(truss);
  const sides = kit.isNear ? graded(kit, 12, 18) : 8;
  const node = turned(
    kit,
    sides,
    0,
    [CHORD - 0.004, -0.15],
    [CHORD + 0.02, -0.128],
    [CHORD + 0.02, 0.128],
    [CHORD - 0.004, 0.15],
  );
  // Each sleeve is split, and drawn shut by three bolts through a pair of ears.
  const corners: Vec3[] = [
    [CHORD, -0.125, 0],
    [CHORD + 0.078, -0.105, 0.022],
    [CHORD + 0.078, 0.105, 0.022],
    [CHORD, 0.125, 0],
  ];
  const ears = trim(sideCasting(kit, rounded(plainly(kit), 0, ...corners), 0.04, 0.006));
  const bolts = (kit.isNear && !isTall(truss) ? BOTH_SIDES : []).flatMap((side) =>
    spaced(3, 0.066).map((y) =>
      brass(smallStud(kit, 0.015)).place({ position: [0.02 * side, y, CHORD + 0.048], normal: [side, 0, 0] }),
    ),
  );
  const clamp = kit.group(trim(node), kit.group(ears, ...bolts).turn('y', truss.bearings[0] + 25));
  add('nodes', ...levels.slice(0, -1).map((y) => onChord(truss, clamp, y)));
  const rim = CHORD + 0.066;
  const splice = turned(kit, sides, 0.008, [CHORD - 0.01, -0.035], [rim, -0.035], [rim, 0.035], [CHORD - 0.01, 0.035]);
  const middle = (panel: number): number => (levels[panel] + levels[panel + 1]) / 2;
  if (levels.length > 2)
    add('splices', onChord(truss, kit.group(trim(splice), ...boltsOn(kit, 0.035, CHORD + 0.034, 6)), middle(1)));
  if (!kit.isNear) return;
  const { girts, braces } = faceMembers(truss);
  const socket = (from: Vec3, to: Vec3, radius: number, reach: number): Piece =>
    trim(
      turned(
        kit,
        graded(kit, 8, 13),
        0,
        [radius + 0.014, 0.05],
        [radius + 0.012, reach],
        [radius - 0.003, reach + 0.014],
      ),
    ).place({ position: from, normal: vec.direction(from, to) });
  const roomy = ([from, to]: Member): boolean => vec.distance(from, to) > 0.55;
  const onNodes = girts.slice(0, levels.length - 1).filter(roomy);
  add(
    'sockets',
    ...onNodes.flatMap(([from, to]) => [socket(from, to, BRACE + 0.008, 0.16), socket(to, from, BRACE + 0.008, 0.16)]),
    ...(truss.bracing === 'zigzag' && !isTall(truss)
      ? braces.flatMap(([from, to]) => [socket(from, to, BRACE, 0.27), socket(to, from, BRACE, 0.27)])
      : []),
  );
}

/** A bolted plate where each pair of braces meets. */
function addHubs(kit: HardKit, truss: Truss, add: Add): void {
  const { braces } = faceMembers(truss);
  const [from, to] = braces[0];
  const normal = vec.unit(vec.cross(vec.direction(from, braces[1][0]), vec.direction(from, to)));
  const disc = turned(
    kit,
    kit.isNear ? graded(kit, 12, 18) : 8,
    0.012,
    [0, -0.052],
    [0.11, -0.052],
    [0.11, 0.052],
    [0, 0.052],
  );
  const hub = kit.group(accent(disc), ...boltsOn(kit, 0.052, 0.064, isTall(truss) ? 0 : 4));
  const hubs = times(braces.length / 2, (panel) => {
    const [[left, rightTop], [right, leftTop]] = braces.slice(2 * panel);
    const [wide, narrow] = [vec.distance(left, right), vec.distance(leftTop, rightTop)];
    return hub.place({ position: between(left, rightTop, wide / (wide + narrow)), normal });
  });
  add('hubs', ...hubs);
}

function girder(kit: HardKit, { sector }: Truss): Piece {
  const size: Vec3 = [CAP.side, CAP.side, kit.isFar ? 0 : 0.12];
  const box = weathered(
    block(kit, size, 0, ...(kit.isFar ? [[SHUT, -CAP.depth] as const] : []), [0, -CAP.depth], [0, 0.02]),
    0.65,
  );
  if (kit.isFar) return box;
  const faces = [
    placard(kit, NOTICES.load, 0.32),
    placard(kit, SECTIONS[sector], 0.17),
    lamp(kit, 0.3, 0.12, 'amber'),
    placard(kit, SECTIONS[sector], 0.17),
  ];
  const [low, high] = [-CAP.depth - 0.015, 0.045 - CAP.depth];
  const belt = trim(block(kit, size, 0.012, [SHUT, low], [0.025, low], [0.025, high], [-0.005, high]));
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

/** The middle of the junction box on the second girt if there is one, which faces +Z. */
export function boxPoint(truss: Truss): Vec3 {
  const [, y, z] = between(...faceMembers(truss).girts[levelsOf(truss).length > 2 ? 1 : 0]);
  return [0, y, z + 0.12];
}

function addServices(kit: HardKit, truss: Truss): void {
  const [x, y, z] = boxPoint(truss);
  const size: Vec3 = [0.27, 0.29, 0.05];
  const body = trim(block(kit, size, 0.02, [SHUT, -0.17], [-0.015, -0.17], [-0.015, -0.03]));
  const lid = accent(weathered(block(kit, size, 0.01, [-0.02, -0.04], [0, -0.04], [0, 0], [SHUT, 0]), 0.7));
  const face = [
    placard(kit, NOTICES.voltage, 0.18).move(0, 0, 0.055),
    gauge(kit, 0.04).move(-0.05, 0, -0.06),
    lamp(kit, 0.08, 0.04).move(0.05, 0, -0.06),
  ];
  kit.part('junction-box', upright(kit.group(body, lid, ...face)).move(x, y, z));
  engrave(kit, 'box-marks', () =>
    cornersOf(0.21, 0.235, 0).map((place) => upright(screw(kit, 0.009).place(place)).move(x, y, z)),
  );
  const [rear, front] = [truss.bearings[2], truss.bearings[1]];
  const levels = levelsOf(truss);
  const at = mix(levels[levels.length - 2], levels[levels.length - 1], 0.5);
  if (levels.length > 3) {
    const zinc = upright(anode(kit, 0.26)).move(0, 0, CHORD);
    kit.part('anode', onChord({ ...truss, bearings: [0] }, zinc, at).turn('y', rear));
  }
  if (!kit.isNear) return;
  const beside = (height: number): Vec3 => {
    const [cx, cy, cz] = chordAt(truss, front, height);
    return [cx - 0.03, cy, cz + CHORD + 0.015];
  };
  const end = chordAt(truss, front, chordTop(truss) + 0.05);
  const gap = chordTop(truss) - y;
  const clip = turned(kit, 8, 0, [0.014, -0.022], [0.022, -0.015], [0.022, 0.015], [0.014, 0.022]);
  kit.part('cables', [
    cable(kit, 0.016, [x, y + 0.06, z - 0.08], beside(y + 0.09), beside(chordTop(truss) - 0.12), end),
    ...[0.2, 0.45, 0.7].map((share) =>
      brass(clip).place({ position: beside(y + share * gap), normal: vec.direction(beside(y), beside(y + 1)) }),
    ),
  ]);
}

/** What the sea and the yard have left on each chord: barnacles low down, welds, and the support's number. */
function addChordMarks(kit: HardKit, truss: Truss, add: Add): void {
  const levels = levelsOf(truss);
  const [bearing] = truss.bearings;
  const crowd = Math.round(truss.wear * kit.count(4, isTall(truss) ? 9 : 13));
  const shells = [...colony(crowd, CHORD, bearing + 20, 0), ...colony(crowd >> 1, CHORD, bearing - 110, 0.07)];
  const shell = barnacle(kit, 0.016);
  const copies = facesOf(truss);
  kit.part(
    'barnacles',
    shells.map((place) => onChord(truss, shell.place(place), levels[0] + 0.3)),
    { copies },
  );
  const number = sticker(kit, SECTIONS[truss.sector], CHORD, 0.115, 'y').turn('y', bearing);
  add('numbers', onChord(truss, number, mix(levels[0], levels[1], 0.56)));
  engrave(
    kit,
    'welds',
    () => {
      const { girts, braces } = faceMembers(truss);
      const onTubes = [...girts, ...braces].map(([from, to], at) =>
        weldRing(kit, BRACE + (at < girts.length ? 0.008 : 0), 0.016).place({
          position: between(from, to, 0.72),
          normal: vec.direction(from, to),
        }),
      );
      const stripes = levels
        .slice(1)
        .flatMap((y) =>
          [0.24, 0.29].map((below) =>
            onChord(truss, turned(kit, 32, 0, [CHORD + 0.001, -0.012], [CHORD + 0.001, 0.012]), y - below),
          ),
        );
      return [...onTubes, ...stripes].map((mark) => fouled(mark, tideOf(truss)));
    },
    { copies },
  );
}

export function addTruss(kit: HardKit, truss: Truss): void {
  const { bearings, height, foot } = truss;
  const copies = facesOf(truss);
  const add: Add = (name, ...pieces) =>
    kit.part(
      name,
      pieces.map((piece) => fouled(weathered(piece, 0.7), tideOf(truss))),
      { copies },
    );
  const [low, high] = [chordBottom(truss) - 0.06, chordTop(truss) + 0.06];
  const chord = kit.rod(
    chordAt(truss, bearings[0], low),
    chordAt(truss, bearings[0], high),
    CHORD,
    kit.isFar ? 5 : sidesOf(kit, 24),
  );
  add('chords', accent(chord));
  const { girts, braces } = faceMembers(truss);
  const sides = kit.isFar ? 4 : sidesOf(kit, 16);
  // No two tubes that cross are equally thick, or their walls would coincide there.
  add('girts', ...girts.map(([from, to]) => kit.rod(from, to, BRACE + 0.008, sides)));
  add('braces', ...braces.map(([from, to], at) => kit.rod(from, to, BRACE - 0.004 * (at % 2), sides)));
  kit.part('girder', girder(kit, truss).move(0, height - MOUNT_THICKNESS, 0));
  if (!foot) kit.part('base', girder(kit, truss).turn('z', 180).move(0, MOUNT_THICKNESS, 0));
  if (kit.isFar) return;
  addNodes(kit, truss, add);
  if (truss.bracing !== 'zigzag') addHubs(kit, truss, add);
  addServices(kit, truss);
  if (kit.isNear) addChordMarks(kit, truss, add);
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
