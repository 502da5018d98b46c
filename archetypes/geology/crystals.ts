// The few crystals that each mineral's clusters are copies of. No seed changes them, so a batch shares their sheet.
import { mix, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { lot } from '../flora/sheet.js';
import type { Mineral } from '../surfaces/ore.js';
import { clipAll, facesOf, offsetPlane, type Plane, type Polytope, planeThrough, toward } from './polytope.js';

/** Upright, and one unit tall. */
export interface Specimen {
  readonly habit: Mineral;
  /** The usual length of its largest copy, on a node one unit long. */
  readonly span: number;
  /** What is painted: a clear crystal's heart, or a cube and its steps. */
  readonly solids: readonly Polytope[];
  /** The skin over a large, clear one. */
  readonly glass?: Polytope;
}

/** Of its length: how far a cube's or an octahedron's middle lies above its root. */
export const MIDDLE = 0.24;
/** Cubes and octahedra are far bulkier than prisms of their length. */
export const BULK = { amethyst: 1, azurite: 1, fluorite: 0.5, pyrite: 0.47 };
/** Of a crystal's length: the depth of glass over its heart. */
const SKIN = 0.006;

type Between = (low: number, high: number) => number;

const around = (count: number, face: (bearing: number, at: number) => Plane): Plane[] =>
  times(count, (at) => face((at * TAU) / count, at));

/** Each habit's faces, one unit tall along +Y, and sunk a little below its root. No two faces grow equally. */
const HABITS: Record<Mineral, (between: Between, girth: number) => Plane[]> = {
  amethyst: (between, girth) => [
    ...around(6, (bearing) =>
      planeThrough(vec.polar(bearing, 0.11 * girth * between(0.88, 1.12), 0.7), toward(bearing, -0.015)),
    ),
    ...around(6, (bearing, at) => planeThrough([0, 1 + (at % 2 ? 0 : between(0, 0.07)), 0], toward(bearing, 0.52))),
    planeThrough([0, -0.18, 0], [0, -1, 0]),
  ],
  pyrite(between) {
    const x = vec.unit([1, between(0.3, 0.9), between(-0.5, 0.5)]);
    const y = vec.normalTo(x, [0, 1, between(0.2, 0.6)]);
    return [x, y, vec.cross(x, y)].flatMap((axis) =>
      [1, -1].map((sign) =>
        planeThrough(vec.along([0, MIDDLE, 0], axis, sign * between(0.27, 0.33)), vec.scale(axis, sign)),
      ),
    );
  },
  fluorite: (between) =>
    [1, -1].flatMap((sign) =>
      around(4, (bearing) => {
        const normal = toward(bearing, sign * 0.6155);
        return planeThrough(vec.along([0, MIDDLE, 0], normal, between(0.3, 0.34)), normal);
      }),
    ),
  azurite: (between, girth) => [
    ...around(2, (bearing) => planeThrough(vec.polar(bearing, girth * between(0.06, 0.08)), toward(bearing, 0))),
    ...around(4, (_, at) =>
      planeThrough([0, 0.6, girth * (at < 2 ? 0.17 : -0.17)], [at % 3 ? -1 : 1, -0.04, at < 2 ? 0.8 : -0.8]),
    ),
    ...[1, -1].flatMap((x) => [
      planeThrough([0, 1.08, 0.06], [x * between(1.3, 1.8), 1, between(1.5, 1.9)]),
      planeThrough([0, 1.08, 0.06], [x * between(1.3, 1.8), 1, -between(0.9, 1.2)]),
    ]),
    planeThrough([0, -0.18, 0], [0, -1, 0]),
  ],
};

/** Smaller cubes that have grown parallel to a cube, and stand out of its faces. */
const stepsOf = (cube: Polytope, between: Between): Polytope[] =>
  [0.62, 0.5, 0.4, 0.3].map((share, step) => {
    const corner = cube[(3 * step) % cube.length];
    return clipAll(
      facesOf(cube).map((face) =>
        offsetPlane(face, corner.planes.includes(face) ? between(0.025, 0.06 + 0.03 * step) : -0.6 * (1 - share)),
      ),
    );
  });

/** Corners that all but meet are drawn together, or a small copy would have triangles with no area. */
function solidOf(faces: readonly Plane[]): Polytope {
  const corners = clipAll(faces);
  return corners.map((own) => ({ ...own, at: (corners.find(({ at }) => vec.distance(at, own.at) < 0.012) ?? own).at }));
}

/** `girth` widens a prism or a blade. Cubes and octahedra keep their shape. */
function specimenOf(habit: Mineral, length: number, girth: number, isDruse = false): Specimen {
  let drawn = 0;
  // Druse is regular, which takes fewer triangles.
  const between: Between = (low, high) => mix(low, high, isDruse ? 0 : lot(Math.round(100 * girth), drawn++));
  const faces = HABITS[habit](between, girth);
  const [solid, span] = [solidOf(faces), length * BULK[habit]];
  if (isDruse) return { habit, span, solids: [solid] };
  if (habit === 'pyrite') return { habit, span, solids: [solid, ...stepsOf(solid, between)] };
  return { habit, span, solids: [solidOf(faces.map((face) => offsetPlane(face, -SKIN)))], glass: solid };
}

export type Kind = 'slim' | 'stout' | 'druse' | 'spar';

const known = new Map<Mineral, Record<Kind, Specimen>>();

/** Prisms of quartz, which is amethyst without its colour, stand among pyrite's cubes. */
export function specimensOf(mineral: Mineral): Record<Kind, Specimen> {
  const companion = mineral === 'pyrite' ? 'amethyst' : mineral;
  const specimens = known.get(mineral) ?? {
    stout: specimenOf(mineral, 0.6, 1.08),
    slim: specimenOf(companion, 0.5, 0.85),
    druse: specimenOf(mineral, 0.18, 1.85, true),
    spar: specimenOf(companion, 0.18, 1.35, true),
  };
  known.set(mineral, specimens);
  return specimens;
}

/** Where a crystal grows. */
export interface Growth {
  readonly root: Vec3;
  readonly way: Vec3;
  readonly length: number;
}
