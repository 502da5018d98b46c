// A broken hull's plates. Each is a closed slab, so that a tear shows the wall's thickness in bare metal.
import {
  clamp,
  mix,
  noise,
  type Placement,
  smoothstep,
  type Vec3,
  type Vertex,
  vec,
} from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import { BOTH_SIDES, type HardKit } from '../../forms.js';
import { FACET, facetWidth, onFacet, WALL } from '../section.js';
import { bayMiddle, type Damage, PITCH, type Plate, strained } from './damage.js';

/** Sets a vertex from its place across and along a sheet, and `depth`: 0 on the outer face, 1 on the inner. */
type Sheet = (vertex: Vertex, across: number, along: number, depth: number) => void;

/** The outer face is the one from which `across` runs to the right and `along` upward. */
function slab(kit: HardKit, columns: number, rows: number, sheet: Sheet, isTorn = false): Piece {
  const face = (depth: number): Piece =>
    kit.grid({ columns, rows, shortDiagonals: isTorn, point: (vertex) => sheet(vertex, vertex.s, vertex.t, depth) });
  const round = 2 * (columns + rows);
  const rim = kit.grid({
    columns: round,
    rows: 1,
    faceted: true,
    point(vertex) {
      const step = vertex.column % round;
      const column = Math.min(step, columns, Math.max(0, 2 * columns + rows - step));
      const row = Math.min(Math.max(0, step - columns), rows, round - step);
      sheet(vertex, column / columns, row / rows, 1 - vertex.t);
      vertex.red = isTorn ? 1 : 0;
    },
  });
  return kit.weld(face(0), face(1).flip(), isTorn && !kit.isFar ? rim.surface('metal') : rim);
}

/** Plates stop just inside their ribs. */
const LENGTH = PITCH - 0.04;
const PAD = { inset: 0.15, height: 0.03 };

/** Part of a facet, between two depths. */
function flatSlab(kit: HardKit, { facet, bay }: Plate, outer: number, inner: number, inset: number): Piece {
  const ends = [outer, inner].map((out) =>
    [0, 1].map(
      (end) =>
        onFacet(facet, out, 0, mix(inset, facetWidth(facet, out) - inset, end) / facetWidth(facet, out)).position,
    ),
  );
  const steps = kit.byTier(1, 2, 3);
  return slab(kit, steps, steps, (vertex, across, along, depth) => {
    vertex.x = mix(ends[depth][0][0], ends[depth][1][0], across);
    vertex.y = mix(ends[depth][0][1], ends[depth][1][1], across);
    vertex.z = bayMiddle(bay) + (along - 0.5) * (LENGTH - 2 * inset);
  });
}

/** The middle of the edge that holds, the way along it, the way that the plate runs from it, and its size. */
interface Hinge {
  readonly origin: Vec3;
  readonly across: Vec3;
  readonly along: Vec3;
  readonly out: Vec3;
  readonly width: number;
  readonly length: number;
}

function hingeOf({ facet, bay, state }: Plate): Hinge {
  const { position, normal: out } = onFacet(facet, WALL, bayMiddle(bay));
  const [round, breadth]: [Vec3, number] = [[-out[1], out[0], 0], facetWidth(facet, WALL / 2)];
  const sign = state === 'rear' || state === 'before' ? 1 : -1;
  const isLengthwise = state === 'front' || state === 'rear';
  const along: Vec3 = isLengthwise ? [0, 0, sign] : [sign * round[0], sign * round[1], 0];
  const across: Vec3 = isLengthwise ? [sign * round[0], sign * round[1], 0] : [0, 0, -sign];
  const [width, length] = isLengthwise ? [breadth, LENGTH] : [LENGTH, breadth];
  return { origin: vec.along(position, along, -length / 2), across, along, out, width, length };
}

/** The share of a torn plate that still lies flat, and its thickness at the tear. */
const [FLAT, THIN] = [0.15, 0.045];

/** A strip of a torn plate, from `from` to `to` across its root, which thins as it peels. */
function petal(kit: HardKit, hinge: Hinge, from: number, to: number, curl: number, seed: number): Piece {
  const { origin, across: side, along: run, out, width, length } = hinge;
  const [columns, rows] = kit.byTier([1, 2], [2, 3], [4, Math.min(5, kit.count(3, 5))]);
  const reach = length * (1 + 0.55 * noise(0.3, 0.7, 0.2, seed));
  const peak = Math.round(4 * clamp(0.5 + 2.5 * noise(5.3, 0.7, 0.2, seed))) / 4;
  const twist = 1.2 * (peak - 0.5);
  return slab(
    kit,
    columns,
    rows,
    (vertex, across, along, depth) => {
      // A tear runs aslant from the strip's longest point, and steps where it met a flaw.
      const ragged = 1 - 0.62 * Math.abs(across - peak) + 0.3 * noise(across * 6.7 + 0.4, 3.1, 0.4, seed);
      const distance = along * reach * (kit.isFar ? 1 - 0.5 * Math.abs(across - peak) : ragged);
      const bent = Math.max(0, distance - FLAT * reach);
      const curvature = (curl * (1 + twist * (across - 0.5))) / ((1 - FLAT) * reach);
      const angle = bent * curvature;
      const thickness = depth * mix(WALL, THIN, smoothstep(0, 0.7, along));
      const narrowed = mix(
        across,
        peak,
        along * Math.max(0.02, 0.1 + 0.22 * noise(along * 5.9, across * 2.3, 7.7, seed)),
      );
      const a = (mix(from, to, narrowed) - 0.5) * width;
      const b = distance - bent + Math.sin(angle) / curvature + thickness * Math.sin(angle);
      const c = (1 - Math.cos(angle)) / curvature - thickness * Math.cos(angle);
      vertex.x = origin[0] + a * side[0] + b * run[0] + c * out[0];
      vertex.y = origin[1] + a * side[1] + b * run[1] + c * out[1];
      vertex.z = origin[2] + a * side[2] + b * run[2] + c * out[2];
      vertex.red = 0.8 * smoothstep(0.75, 1, along);
      vertex.green = 0.7 * along;
    },
    true,
  );
}

function tornPlate(kit: HardKit, plate: Plate, damage: Damage): Piece[] {
  const seed = damage.seed + 16 * (8 * plate.bay + plate.facet);
  const hinge = hingeOf(plate);
  // Most plates peel in one piece. The rest split, and one strip lags.
  if (kit.isFar || noise(4.4, 0.4, 0.4, seed) < 0.03) return [petal(kit, hinge, 0, 1, plate.curl, seed)];
  const split = noise(0.4, 0.4, 0.4, seed) > 0 ? 0.64 : 0.38;
  const lag = noise(2.4, 0.4, 0.4, seed) > 0 ? [1, 0.45] : [0.45, 1];
  return [
    petal(kit, hinge, 0, split - 0.004, plate.curl * lag[0], seed),
    petal(kit, hinge, split + 0.004, 1, plate.curl * lag[1], seed + 1),
  ];
}

const isSide = (facet: number): boolean => facet === FACET.left || facet === FACET.right;

/** The spared bays' sides have their panels instead. */
const isPadded = ({ state, facet, bay }: Plate, { spared }: Damage): boolean =>
  state === 'whole' && facet >= FACET.right && facet <= FACET.left && !(bay < spared && isSide(facet));

/** As they lay before the strain. */
export function plates(kit: HardKit, damage: Damage): Piece[] {
  return damage.plates.flatMap((plate) => {
    if (plate.state === 'gone') return [];
    if (plate.state !== 'whole') return tornPlate(kit, plate, damage);
    const pads =
      !kit.isFar && isPadded(plate, damage) ? [flatSlab(kit, plate, WALL + PAD.height, WALL / 2, PAD.inset)] : [];
    return [flatSlab(kit, plate, WALL, 0.004, 0.002), ...pads];
  });
}

export const padRivets = (damage: Damage): Placement[] =>
  damage.plates
    .filter((plate) => isPadded(plate, damage))
    .flatMap(({ facet, bay }) =>
      BOTH_SIDES.flatMap((side) =>
        BOTH_SIDES.map((end) => {
          const along = 0.5 + side * (0.5 - (PAD.inset + 0.06) / facetWidth(facet, WALL));
          const { position, normal } = onFacet(facet, WALL + PAD.height - 0.003, bayMiddle(bay) + end * 0.23, along);
          return { position: strained(damage, position), normal };
        }),
      ),
    );

/** A plate that was thrown clear. It lies on the ground at the origin, with its torn end curling up. */
export function scrap(kit: HardKit, seed: number): Piece {
  const lying: Hinge = {
    origin: [0, 0.08, 0.45],
    across: [1, 0, 0],
    along: [0, 0, -1],
    out: [0, 1, 0],
    width: 0.8,
    length: 1.05,
  };
  return petal(kit, lying, 0, 1, 0.9, seed).turn('z', 6);
}
