// A broken hull's plates: dished between their ribs, folded where the hull was strained, and torn and peeled at the break.

import { clamp, mix, noise, shares, smoothstep, type Vec2, type Vec3, vec } from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import type { HardKit } from '../../forms.js';
import { rivets } from '../../seams.js';
import { frameAt } from '../frames.js';
import { graded } from '../quality.js';
import { type AddPart, AXIS, FACET, facetWidth, onFacet, WALL } from '../section.js';
import { awash } from '../surfaces.js';
import { bayMiddle, type Damage, PITCH, type Plate, type Root, strained } from './damage.js';
import { type Face, normalOn, thickSheet } from './sheet.js';

/** Plates stop just inside their ribs. */
const LENGTH = PITCH - 0.05;
const THICKNESS = 0.05;
/** How far the hull's rounding cuts a corner of the octagon, and how far along each facet it reaches. */
const CORNER = { cut: 0.034, reach: 0.19 };

/** About -1 to 1, and straight between whole numbers, as a tear is between the flaws that turn it. */
const jagged = (along: number, seed: number): number => {
  const knot = (at: number): number => clamp(2.2 * noise(at * 3.7 + 0.41, 0.37, 0.53, seed), -1, 1);
  return mix(knot(Math.floor(along)), knot(Math.floor(along) + 1), along - Math.floor(along));
};

const seedOf = ({ seed }: Damage, { bay, facet }: Plate): number => seed + 16 * (8 * bay + facet);

/** A plate where it was built, but buckled. `s` runs round the hull and `t` toward the front. */
function buckled(damage: Damage, plate: Plate): Face {
  const { facet, bay } = plate;
  const [width, seed] = [facetWidth(facet, WALL), seedOf(damage, plate)];
  const near = smoothstep(3.4, 0.8, vec.distance(onFacet(facet, WALL, bayMiddle(bay)).position, damage.centre));
  const force = facet === FACET.keel ? 0 : 0.45 + 0.55 * near;
  const [slant, phase] = [0.9 * jagged(1, seed), 3 * jagged(2, seed)];
  return (s, t) => {
    const { position, normal } = onFacet(facet, WALL, bayMiddle(bay) + (t - 0.5) * LENGTH, s);
    const toCorner = Math.max(0, 1 - (Math.min(s, 1 - s) * width) / CORNER.reach);
    const rounded = vec.along(
      position,
      vec.direction(position, [0, AXIS, position[2]]),
      CORNER.cut * toCorner * toCorner,
    );
    const held = Math.sin(Math.PI * clamp(t)) * Math.min(1, 2.5 * Math.sin(Math.PI * clamp(s)));
    // Folds have sharp crests and round troughs.
    const wave = Math.sin(5.2 * (t + slant * s) + phase + 1.6 * noise(2 * s, 2 * t, 0.5, seed));
    const fold = 0.1 * (0.45 - Math.sqrt(wave * wave + 0.02));
    return vec.along(rounded, normal, force * held * (fold - 0.035));
  };
}

/** The share of a torn plate that still lies flat. */
const FLAT = 0.16;

/** Whether a plate runs from each root along t or along s, and whether against it. */
const FROM_ROOT: Readonly<Record<Root, { isLengthwise: boolean; isReversed: boolean }>> = {
  rear: { isLengthwise: true, isReversed: false },
  front: { isLengthwise: true, isReversed: true },
  before: { isLengthwise: false, isReversed: false },
  after: { isLengthwise: false, isReversed: true },
};

function fromRoot(root: Root, s: number, t: number): Vec2 {
  const { isLengthwise, isReversed } = FROM_ROOT[root];
  const away = isLengthwise ? t : s;
  return [isLengthwise ? s : t, isReversed ? 1 - away : away];
}

/** A strip of a plate, from `from` to `to` across its root, torn short and curled by `curl` radians. */
function peeled(whole: Face, root: Root, [from, to]: Vec2, curl: number, seed: number): Face {
  const { isLengthwise, isReversed } = FROM_ROOT[root];
  const onWhole = (across: number, away: number): Vec3 => {
    const along = isReversed ? 1 - away : away;
    return isLengthwise ? whole(across, along) : whole(along, across);
  };
  const [start, end] = [onWhole(0.5, 0), onWhole(0.5, 1)];
  const [run, length] = [vec.direction(start, end), vec.distance(start, end)];
  const out = vec.unit(vec.cross(vec.sub(whole(1, 0), whole(0, 0)), vec.sub(whole(0, 1), whole(0, 0))));
  const peak = 0.5 + 0.42 * jagged(3, seed);
  const teeth = Math.round(8 * (to - from));
  return (s, t) => {
    const [across, away] = fromRoot(root, s, t);
    const reach = 1.02 - 0.55 * Math.abs(across - peak) + 0.12 * away * away * jagged(10 + teeth * across, seed);
    const narrowed = mix(across, peak, away * (0.14 + 0.045 * jagged(30 + 4 * away, seed)));
    const bent = Math.max(0, away * reach - FLAT) * length;
    // It curls tighter toward its tip, and twists.
    const angle = (curl * (1 + 0.9 * (peak - 0.5) * (across - 0.5)) * bent) / ((1 - FLAT) * length) + 1e-6;
    const flat = onWhole(mix(from, to, narrowed), away * reach);
    return vec.along(
      vec.along(flat, run, bent * (Math.sin(angle) / angle - 1)),
      out,
      (bent * (1 - Math.cos(angle))) / angle,
    );
  };
}

/** The belly is dark and the shoulders have the accent, much as on a whole hull. */
const coatOf = (facet: number): number => [1, 0, 0.5, 0, 0.5, 0, 1, 1][facet];

function wholePlate(kit: HardKit, face: Face, facet: number): Piece {
  const cells = kit.byTier(1, 2, graded(kit, 4, 7), 14);
  return thickSheet(kit, {
    columns: cells,
    rows: cells,
    thickness: THICKNESS,
    face,
    mark(vertex, s, t, depth) {
      vertex.alpha = depth > 0.6 ? 0 : coatOf(facet);
      vertex.green = Math.max(depth > 0.6 ? 0.12 : 0, 0.55 * smoothstep(0.25, 0, Math.min(s, 1 - s, t, 1 - t)));
    },
  });
}

function tornStrip(kit: HardKit, face: Face, root: Root, share: number, alpha: number): Piece {
  const across = Math.max(1, Math.round(share * kit.byTier(2, 4, 8, 24)));
  const away = kit.byTier(2, 3, graded(kit, 4, 7), 16);
  const [columns, rows] = FROM_ROOT[root].isLengthwise ? [across, away] : [away, across];
  return thickSheet(kit, {
    columns,
    rows,
    thickness: THICKNESS,
    face,
    isRagged: true,
    mark(vertex, s, t, depth) {
      const [side, away] = fromRoot(root, s, t);
      const torn = Math.max(smoothstep(0.55, 1, away), away * smoothstep(0.25, 0, Math.min(side, 1 - side)));
      vertex.alpha = alpha;
      vertex.red = depth === 0.5 ? 1 : 0.7 * torn * torn;
      vertex.green = Math.max(depth > 0.6 ? 0.3 : 0, 0.85 * torn);
    },
  });
}

/** The faces that are left of a plate, as the event bent them, each with its share of the width. */
export function facesOf(damage: Damage, plate: Plate): { face: Face; share: number }[] {
  const { state, curl } = plate;
  const [whole, seed] = [buckled(damage, plate), seedOf(damage, plate)];
  const bent = (face: Face, share = 1) => ({ face: (s: number, t: number) => strained(damage, face(s, t)), share });
  if (state === 'gone') return [];
  if (state === 'whole') return [bent(whole)];
  // Most plates peel in one piece. The rest split, and one strip lags.
  if (jagged(4, seed) < 0.05) return [bent(peeled(whole, state, [0, 1], curl, seed))];
  const split = jagged(5, seed) > 0 ? 0.625 : 0.375;
  const lag = jagged(6, seed) > 0 ? [1.1, 0.4] : [0.4, 1.1];
  return [
    bent(peeled(whole, state, [0, split - 0.012], curl * lag[0], seed), split),
    bent(peeled(whole, state, [split + 0.012, 1], curl * lag[1], seed + 1), 1 - split),
  ];
}

/** The plates past the spared bays. */
export const brokenPlates = (damage: Damage): Plate[] => damage.plates.filter(({ bay }) => bay >= damage.spared);

/** Whether the event left it where it was, low on the hull or on its far side, so that it may share its paint with its like. */
function isCalm(damage: Damage, { state, facet, bay }: Plate): boolean {
  const corners = [0, 1].flatMap((along) =>
    [0, 1].map((end) => onFacet(facet, WALL, -(bay + end) * PITCH, along).position),
  );
  const isUnmoved = corners.every((corner) => vec.distance(strained(damage, corner), corner) < 0.04);
  return (
    facet === FACET.keel || (state === 'whole' && isUnmoved && (facet >= FACET.left || facet === FACET.lowerRight))
  );
}

export const plates = (kit: HardKit, damage: Damage): Piece[] =>
  brokenPlates(damage)
    .filter((plate) => !isCalm(damage, plate))
    .flatMap((plate) =>
      facesOf(damage, plate).map(({ face, share }) =>
        plate.state === 'whole' || plate.state === 'gone'
          ? wholePlate(kit, face, plate.facet)
          : tornStrip(kit, face, plate.state, share, coatOf(plate.facet)),
      ),
    );

export function addCalmPlates(kit: HardKit, add: AddPart, damage: Damage): void {
  const calm = brokenPlates(damage).filter((plate) => isCalm(damage, plate));
  for (const facet of new Set(calm.map((plate) => plate.facet))) {
    const copies = calm.filter((plate) => plate.facet === facet).map(({ bay }) => frameAt(-bay * PITCH));
    const plate = wholePlate(
      facet === FACET.left ? kit : kit.at(Math.min(kit.detail, 0.3)),
      buckled(damage, damage.plates[facet]),
      facet,
    );
    add(`calm-plates-${facet}`, awash(plate), { copies });
  }
}

/** Rivets along each edge that still holds. */
export function plateRivets(kit: HardKit, damage: Damage): Piece[] {
  const [rivet] = rivets(kit.at(0.3), [[0, 0, 0]], vec.UP, 0.019, 1);
  return brokenPlates(damage)
    .filter(({ facet }) => facet >= FACET.right && facet <= FACET.upperLeft)
    .flatMap((plate) =>
      facesOf(damage, plate).flatMap(({ face, share }) =>
        shares(Math.round(8 * share)).flatMap((step) => {
          const along = mix(0.1, 0.9, step);
          const edges: Record<Root, Vec2> = {
            rear: [along, 0.11],
            front: [along, 0.89],
            before: [0.09, along],
            after: [0.91, along],
          };
          const places =
            plate.state === 'whole' || plate.state === 'gone' ? [edges.rear, edges.front] : [edges[plate.state]];
          return places.map(([s, t]) => rivet.place({ position: face(s, t), normal: normalOn(face, s, t) }));
        }),
      ),
    );
}

/** A plate that was thrown clear. It lies on the ground at the origin, with its torn end curling up. */
export function scrap(kit: HardKit, seed: number): Piece {
  const lying: Face = (s, t) => [0.6 * (s - 0.5), 0.21 * s - 0.06 + 0.04 * Math.sin(4 * s + 3 * t), 0.4 - 0.85 * t];
  return tornStrip(kit, peeled(lying, 'rear', [0, 1], 0.7, seed), 'rear', 1, 0.5);
}
