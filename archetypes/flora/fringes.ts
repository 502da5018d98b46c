// A coral's open polyps: short clipped rows that stand on its boughs, and roughen their outline.
import {
  degrees,
  type Kit,
  mix,
  type Stream,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Bough, knotOn } from './colony.js';
import { inMetres, type Organism, type Stance, setMasks } from './family.js';
import { FRINGE_PANEL, placeOnPanel } from './fronds.js';

export interface Fringe {
  /** Under the skin. */
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly turn: number;
  /** Each is a copy of the one for its distance from the foot. */
  readonly band: number;
}

export const FRINGE_TRIANGLES = 2;
const BANDS = 4;
const ROUNDS = 10;
/** Its panel's side, and the shares of that which it takes. LOD1 drops a card this small, whatever their number. */
const [PANEL, WIDE, TALL] = [0.042, 0.6, 0.39];
const SUNK = 0.0082;

/** The turn about `normal` that takes a copy's +X to `heading`. */
function turnToward(normal: Vec3, heading: Vec3): number {
  const hinge = vec.unit(vec.cross(vec.UP, normal));
  const unturned = vec.rotate(vec.RIGHT, hinge, Math.acos(normal[1]));
  return degrees(Math.atan2(vec.dot(vec.cross(unturned, heading), normal), vec.dot(unturned, heading)));
}

/** Between two points of a skin, standing `out` from it. */
function fringeAlong(start: Vec3, end: Vec3, out: Vec3, growth: number): Fringe {
  const heading = vec.direction(start, end);
  const normal = vec.normalTo(heading, out);
  return {
    position: vec.along(vec.lerp(start, end, 0.5), normal, -SUNK),
    normal,
    turn: turnToward(normal, heading),
    band: Math.min(BANDS - 1, Math.floor(BANDS * growth)),
  };
}

/** They spiral up every whole tip, a round at a time, so that any number of the first are evenly spread. */
export function planFringes(boughs: readonly Bough[], longest: number, stream: Stream): Fringe[] {
  const bearers = boughs.filter(({ children, broken }) => !children.length && !broken);
  const starts = bearers.map(() => stream.between(0, TAU));
  return times(ROUNDS, (round) =>
    bearers.flatMap((bough, at) => {
      const half = (PANEL * WIDE) / 2 / bough.length;
      const share = mix(0.4, 1 - half, (0.618 * round + starts[at]) % 1);
      const [from, to] = [share - half, share + half].map((end) => knotOn(bough, end, longest));
      if (from.life < 1) return [];
      const out = vec.rotate(bough.axis, bough.heading, starts[at] + 1.75 * round);
      const [start, end] = [from, to].map(({ position, radius }) => vec.along(position, out, radius));
      return [fringeAlong(start, end, out, mix(from.growth, to.growth, 0.5))];
    }),
  ).flat();
}

const lightOn = ({ position, normal }: Fringe): number => normal[1] + 2 * vec.length(position);

/** Adds the first `count`. They take the surface `polyps`. */
export function addFringes(kit: Kit, plan: Organism & Stance, fringes: readonly Fringe[], count: number): void {
  for (let band = 0; band < BANDS; band++) {
    const youth = (band + 0.5) / BANDS;
    const reach = Math.min(1, youth / 0.72) * plan.longest;
    const point = (vertex: Vertex): void => {
      const [x, y] = [WIDE * (vertex.s - 0.5), TALL * vertex.t];
      vertex.moveTo([PANEL * x, PANEL * y, 0]);
      placeOnPanel(vertex, FRINGE_PANEL, plan.size, x, 0.01 + y);
      setMasks(vertex, plan, { reach, growth: mix(youth - 0.05, youth + 0.35, vertex.t), life: 1, glow: vertex.t });
    };
    // All take the paint of the first, so that is one in good light, and the same one whatever their number.
    const own = fringes.filter((fringe) => fringe.band === band);
    const [painted] = own.toSorted((a, b) => lightOn(b) - lightOn(a));
    const others = fringes.slice(0, count).filter((fringe) => fringe.band === band && fringe !== painted);
    const copies = (painted ? [painted, ...others] : []).map(({ position, normal, turn }) => ({
      position: vec.scale(vec.along(position, vec.DOWN, plan.drop), plan.size),
      normal,
      turn,
    }));
    const card = inMetres(kit.grid({ columns: 1, rows: 1, point }), { ...plan, drop: 0 });
    kit.part(`polyps_${band + 1}`, card.surface('polyps'), { copies });
  }
}
