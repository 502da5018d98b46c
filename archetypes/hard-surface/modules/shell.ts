// The hull between two connectors: a row of like bays, with a ring frame at each joint.
import {
  type Collider,
  type Placement,
  type Random,
  radians,
  type Vec2,
  type Vec3,
} from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { lamp } from '../fittings.js';
import { type HardKit, spaced } from '../forms.js';
import { facetBox, tubeBoxes } from './colliders.js';
import { fromBehind, hlodRings, lockLips } from './flange.js';
import { type Frame, frameAt, frameIn, inEach, pointIn } from './frames.js';
import { addRivets, pad, pointsOf } from './hardware.js';
import type { Port } from './ports.js';
import {
  type AddPart,
  bore,
  CELL,
  chamfered,
  END,
  FACET,
  FLOOR,
  facetWidth,
  onFacet,
  PAN,
  ring,
  skin,
  tube,
  underFacet,
  WALL,
} from './section.js';

export interface Run {
  /** The planes between bays, from the back to the front, with both ends. */
  readonly stations: readonly Frame[];
  readonly bays: readonly Frame[];
  /** A bay's length on the axis. */
  readonly pitch: number;
  /** A bent bay is narrower by `squeeze`, and longer by `flare` for each metre to the right. */
  readonly squeeze: number;
  readonly flare: number;
}

export function straightRun(length: number, bays: number): Run {
  const pitch = (length - 2 * END) / bays;
  const row = (count: number): Frame[] => spaced(count, pitch).map((z) => frameAt(z));
  return { stations: row(bays + 1), bays: row(bays), pitch, squeeze: 1, flare: 0 };
}

/** A quarter turn in one cell, from its left side to its front. */
export function bentRun(): Run {
  const radius = CELL / 2 - END;
  const squeeze = Math.cos(radians(15));
  const at = (turn: number, reach: number): Frame => frameIn({ position: [-radius, 0, radius], turn }, [reach, 0, 0]);
  return {
    stations: [90, 60, 30, 0].map((turn) => at(turn, radius)),
    bays: [75, 45, 15].map((turn) => at(turn, radius * squeeze)),
    pitch: 2 * radius * Math.sin(radians(15)),
    squeeze,
    flare: 1 / radius,
  };
}

export const inBay = ({ squeeze, flare }: Run, [x, y, z]: Vec3): Vec3 => [x * squeeze, y, z * (1 + x * flare)];

const mitred = ({ squeeze, flare }: Run, shape: Piece): Piece =>
  shape.each((vertex) => {
    vertex.z *= 1 + vertex.x * flare;
    vertex.x *= squeeze;
  });

/** Half of each rib's outside, as (out, z) from its root to its crown. */
const RIB_STYLES = {
  box: pointsOf(0.2, 0.08, 0.24, 0.04),
  stepped: pointsOf(0.16, 0.08, 0.16, 0.035, 0.25, 0.035),
  grooved: pointsOf(0.24, 0.08, 0.24, 0.03, 0.2, 0),
};
export type RibStyle = keyof typeof RIB_STYLES;
/** A long hull has triangles only for the plainest. */
export const pickRibs = (random: Random, bays = CELL): RibStyle =>
  bays > CELL ? 'box' : random('ribs').pick(['box', 'stepped', 'grooved']);
const RIB_HALF = 0.08;
const RIB_INSIDE = -0.07;

/** A ring frame that passes right through the wall, and lies flush with the floor as a threshold. */
export function rib(kit: HardKit, style: RibStyle): Piece {
  if (kit.isFar) {
    const profile = pointsOf(WALL - 0.03, -0.1, 0.23, -0.06, 0.23, 0.06, WALL - 0.03, 0.1);
    const rings = profile.map(([out, z]) => ring(skin(out), z));
    return trim(tube(kit, rings));
  }
  const half = RIB_STYLES[style];
  const outside = [...half.map(([out, z]): Vec2 => [out, -z]), ...half.filter(([, z]) => z > 0).reverse()];
  const inside = (z: number): Vec3[] => ring(chamfered(kit, bore(RIB_INSIDE)), z);
  const crown = outside.map(([out, z]) => ring(chamfered(kit, skin(out)), z));
  return trim(tube(kit, [inside(-RIB_HALF), ...crown, inside(RIB_HALF), inside(-RIB_HALF)]));
}

/** Only what shows of a rib from within. */
export function innerRib(kit: HardKit): Piece {
  const [root, crown] = [bore(0.04, PAN - 0.02), bore(RIB_INSIDE)].map((outline) => chamfered(kit, outline));
  return trim(tube(kit, [ring(root, RIB_HALF), ring(crown, RIB_HALF), ring(crown, -RIB_HALF), ring(root, -RIB_HALF)]));
}

/** A ridge along Z with open ends, which must be buried. Its profile is (x, y), from left to right. */
const moulding = (kit: HardKit, profile: readonly Vec2[], length: number): Piece =>
  kit.sheet([ring(profile, length / 2), ring(profile, -length / 2)], { faceted: true });

/** Bars over the dark pan, their tops just under the thresholds. */
export function grating(kit: HardKit, length: number): Piece {
  const top = FLOOR - PAN - 0.008;
  if (!kit.isNear)
    return moulding(kit, pointsOf(-0.73, top, 0.73, top), length)
      .surface('metal')
      .move(0, PAN, 0);
  const bar = moulding(kit, pointsOf(-0.062, -0.004, -0.046, top, 0.046, top, 0.062, -0.004), length);
  const bars = [-3, -2, -1, 0, 1, 2, 3].map((at) => bar.move(at * 0.178, 0, 0));
  const mat = moulding(kit, pointsOf(-0.62, 0.004, 0.62, 0.004), length).surface('rubber');
  return kit.group(kit.group(...bars).surface('metal'), mat).move(0, PAN, 0);
}

/** A wall's ends are buried in ribs, so LOD0 has a ring in the middle to carry its masks. */
const lengthwise = (kit: HardKit, outline: readonly Vec2[], length: number): Vec3[][] =>
  (kit.isNear ? [-0.5, 0, 0.5] : [-0.5, 0.5]).map((share) => ring(outline, share * length));

/**
 * The inside of each bay: wall, grating, a ceiling lamp and two conduits that pass through the ribs.
 * What a level leaves out is a part of its own, so that it is painted on what remains.
 */
export function addLining(kit: HardKit, add: AddPart, length: number, copies: readonly Frame[]): void {
  const conduit = (along: number, radius: number): Piece =>
    kit.sweep(
      [-1, 1].map((end) => onFacet(FACET.upperLeft, 0.012 - radius, (end * length) / 2, along).position),
      { radius, sides: 12, ends: 'open' },
    );
  add('lining', tube(kit, lengthwise(kit, chamfered(kit, bore(0, PAN)), length).reverse()), { copies });
  const light = lamp(kit, 0.16, 0.55 * length).place(underFacet(FACET.roof, 0));
  add('decking', kit.group(grating(kit, length), light), { copies });
  if (!kit.isNear) return;
  add('conduits', kit.group(conduit(0.68, 0.04).surface('metal'), conduit(0.55, 0.028).surface('rubber')), { copies });
}

const RIVETED = [FACET.upperRight, FACET.roof, FACET.upperLeft];
const PAD_HEIGHT = 0.028;
const padSize = (facet: number, pitch: number): Vec2 => [facetWidth(facet, WALL) - 0.3, pitch - 0.3];

function addPlating(kit: HardKit, add: AddPart, { pitch, bays: copies }: Run): void {
  const pads = (facets: readonly number[], corner: number): Piece[] =>
    facets.map((facet) => pad(kit, ...padSize(facet, pitch), PAD_HEIGHT, corner).place(onFacet(facet, WALL)));
  add('bays', tube(kit, lengthwise(kit, chamfered(kit, skin(WALL)), pitch)), { copies });
  add('upper-pads', kit.group(...pads([FACET.upperRight, FACET.upperLeft], 0.09), ...pads([FACET.roof], 0)), {
    copies,
  });
  if (kit.isNear) add('lower-pads', kit.group(...pads([FACET.lowerRight, FACET.lowerLeft], 0)), { copies });
}

function padRivets(run: Run): Placement[] {
  return RIVETED.flatMap((facet) => {
    const [width, length] = padSize(facet, run.pitch);
    return [-1, 1].flatMap((side) =>
      [-1, 1].map((end) => {
        const along = 0.5 + (side * (width / 2 - 0.09)) / facetWidth(facet, WALL);
        const { position, normal } = onFacet(facet, WALL + PAD_HEIGHT, end * (length / 2 - 0.09), along);
        return { position: inBay(run, position), normal };
      }),
    );
  });
}

/** The outline at each station that the hull cannot do without. */
function stationRings({ stations, flare }: Run, outline: readonly Vec2[]): Vec3[][] {
  const needed = stations.filter((_, at) => flare > 0 || at === 0 || at === stations.length - 1);
  return needed.map((station) => ring(outline, 0).map((point) => pointIn(station, point)));
}

export const coarseLining = (kit: HardKit, run: Run): Piece => tube(kit, stationRings(run, bore(0)).reverse());

export function addHull(kit: HardKit, add: AddPart, run: Run, style: RibStyle): void {
  add('ribs', rib(kit, style), { copies: run.stations.slice(1, -1) });
  if (kit.isFar) {
    // One piece, not copies, so that each bay's own panels are painted on it.
    add('bays', tube(kit, stationRings(run, skin(WALL))));
    add('lining', coarseLining(kit, run));
    return;
  }
  const addMitred: AddPart = (name, shape, options) => add(name, mitred(run, shape), options);
  addPlating(kit, addMitred, run);
  addLining(kit, addMitred, run.pitch, run.bays);
  addRivets(kit, add, 'hull-rivets', inEach(run.bays, padRivets(run)));
}

/** The HLOD of a run: one closed skin that passes through both lips. */
export function hullHlod(kit: HardKit, run: Run, [back, front]: readonly Port[]): Piece {
  const start = fromBehind(back);
  const inside = stationRings(run, bore(0)).slice(1, -1).reverse();
  const rings = [...start, ...stationRings(run, skin(WALL + 0.03)), ...hlodRings(front), ...inside, start[0]];
  return lockLips(tube(kit, rings), [back, front]);
}

export function hullBoxes(run: Run): Collider[] {
  const { stations, bays, pitch, flare, squeeze } = run;
  if (!flare) {
    const reach = (bays.length * pitch) / 2 + END;
    return tubeBoxes(frameAt(0), -reach, reach);
  }
  const mitredBox = (bay: Frame, facet: number): Collider => {
    const [x] = onFacet(facet, WALL / 2).position;
    // The floor and the roof must reach the mitre along their longer edge.
    const half = (pitch / 2) * (1 + (Math.abs(x) < 0.1 ? 0.73 : x) * flare);
    return facetBox(frameIn(bay, [x * (squeeze - 1), 0, 0]), facet, -half, half);
  };
  return [
    ...tubeBoxes(stations[0], -END, 0),
    ...bays.flatMap((bay) => Object.values(FACET).map((facet) => mitredBox(bay, facet))),
    ...tubeBoxes(stations[stations.length - 1], 0, END),
  ];
}
