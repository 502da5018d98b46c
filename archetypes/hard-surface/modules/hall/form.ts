// A hall's figures, and the two ways that its hull is drawn: by eighths, and by the ribs between them.
// A profile is of (radius, y), with the outside to the right of its way. An octagon's radius is to the middle of a side.

import {
  hypot,
  mix,
  radians,
  shares,
  smoothstep,
  times,
  type Vec2,
  type Vec3,
} from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import type { HardKit } from '../../forms.js';
import { type Frame, frameAt } from '../frames.js';
import { mould, type Profile, TRIM } from '../moulding.js';
import type { Port } from '../ports.js';
import { affords, FIRST_EXTRAS, graded } from '../quality.js';
import { CELL } from '../section.js';

export const REACH = CELL;
/** The radii of the wall's two faces, and the heights between which it stands. */
export const [OUTER, INNER] = [3.55, 3.4];
export const [SILL, EAVES] = [0.5, 3.2];
export const BELLY = 0.27;
/** The sloping storey over the eaves, from its foot to its head. */
export const ATTIC: readonly [Vec2, Vec2] = [
  [OUTER, 3.4],
  [2.88, 4.28],
];
export const DOME = { radius: 2.72, foot: 4.38 };
export const LANTERN = 0.85;
/** The radius of a moon pool's well. */
export const WELL = 2.15;

const HALF_SIDE = Math.tan(radians(22.5));
export const TO_CORNER = 1 / Math.cos(radians(22.5));
export const sideAt = (radius: number): number => 2 * HALF_SIDE * radius;

const around = (count: number, from: number): Frame[] => times(count, (at) => frameAt(0, from + (360 * at) / count));
export const [EIGHTHS, CORNERS, WAYS, DIAGONALS] = [around(8, 0), around(8, 22.5), around(4, 0), around(4, 45)];

export interface Hall {
  readonly ports: readonly Port[];
  /** The walls that have a window: the capped ways, and the diagonals. The first lends its paint to all. */
  readonly glazed: readonly Frame[];
  readonly hasWell: boolean;
  /** The height of the dome's top. */
  readonly top: number;
  readonly section: number;
}

/** At the lowest quality LOD0 leaves its small fittings to the maps. */
export const isBare = (kit: HardKit): boolean => kit.isNear && !affords(kit, FIRST_EXTRAS);

export const roundFacets = (kit: HardKit): number => (kit.isFar ? 2 : graded(kit, 4, 7));

/** The eighth that faces +Z. With several facets, it is round within the dome's radius, and eight-sided past that. */
export const eighth = (kit: HardKit, profile: Profile, facets = 1): Piece =>
  mould(
    kit,
    profile,
    (radius, y) =>
      shares(facets).map((share): Vec3 => {
        const angle = radians(45 * share - 22.5);
        const reach = radius * mix(1 / Math.cos(angle), 1, facets > 1 ? smoothstep(2.85, 2.75, radius) : 0);
        return [reach * Math.sin(angle), y, reach * Math.cos(angle)];
      }),
    { round: 0.025 },
  );

/** From the dome's foot up to the lantern, `inset` under its skin. */
export function domeOf({ top }: Hall, steps: number, inset = 0): Vec2[] {
  const last = Math.acos((LANTERN - 0.1) / DOME.radius);
  const first = radians(20);
  return shares(steps).map((share) => {
    const angle = mix(first, last, share);
    const rise = (Math.sin(angle) - Math.sin(first)) / (Math.sin(last) - Math.sin(first));
    const across = (Math.cos(angle) - Math.cos(last)) / (Math.cos(first) - Math.cos(last));
    return [mix(LANTERN - 0.1, DOME.radius - inset, across), mix(DOME.foot, top, rise) - inset];
  });
}

/** A bar along a path of (z, y), which stands `height` to the right of its way and is sunk `sunk` to the left. */
export function rib(kit: HardKit, path: readonly Vec2[], width: number, height: number, sunk = 0.08): Piece {
  const normals = path.slice(1).map(([z, y], at): Vec2 => {
    const [alongZ, alongY] = [z - path[at][0], y - path[at][1]];
    return [alongY / hypot(alongZ, alongY), -alongZ / hypot(alongZ, alongY)];
  });
  const mitres = path.map((_, at): Vec2 => {
    const [before, after] = [normals[at - 1] ?? normals[at], normals[at] ?? normals[at - 1]];
    const scale = 1 + before[0] * after[0] + before[1] * after[1];
    return [(before[0] + after[0]) / scale, (before[1] + after[1]) / scale];
  });
  // Its sides lean enough to need no rounding, which would cost a hall a thirtieth of its triangles.
  const [root, crown] = [width / 4 + 0.56 * (height + sunk), width / 4];
  return mould(kit, [TRIM, -sunk, -root, height, -crown, height, crown, -sunk, root], (out, across) =>
    path.map(([z, y], at) => [-across, y + out * mitres[at][1], z + out * mitres[at][0]]),
  );
}
