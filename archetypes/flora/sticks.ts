// A colony from afar: blunt sticks of three or four sides, bent where that does the most good.
import { clamp, type Kit, type Shape, shares, vec } from '../../src/authoring/index.js';
import { sleeveKnot } from './boughs.js';
import { type Bough, endOf } from './colony.js';
import { cupFromAfar } from './cup.js';
import type { Organism } from './family.js';
import { type Knot, nearestOn, ringsOf, tube } from './tube.js';

export interface Sticks {
  readonly triangles: number;
  readonly cupped: boolean;
  /** Added to the radius at a tip, for the twigs that are left out. */
  readonly bristle: number;
}

/** Boughs that follow the heavier child at each fork. */
interface Run {
  readonly boughs: readonly Bough[];
  readonly parent?: Run;
  /** The colony at a share of the way along it. */
  knotAt(share: number): Knot;
  spans: number;
}

const SIDES = 3;
/** Corners shade and hide more than a round limb does. */
const SLIM = 0.96;

function leaderOf(bough: Bough): Bough[] {
  const [first, second] = bough.children;
  return first ? [bough, ...leaderOf(second.tips > first.tips ? second : first)] : [bough];
}

function runsFrom(start: Bough, longest: number, cupped: boolean, parent?: Run): Run[] {
  const boughs = leaderOf(start);
  const knotAt = (share: number): Knot => {
    const index = Math.min(boughs.length - 1, Math.floor(share * boughs.length));
    const knot = sleeveKnot(boughs[index], (share * boughs.length - index) * endOf(boughs[index]), longest, cupped);
    return cupped && share === 1 ? cupFromAfar(knot, boughs[index].heading) : knot;
  };
  const run = { boughs, parent, knotAt, spans: 1 };
  const offshoots = boughs.flatMap(({ children }) => children.filter((child) => !boughs.includes(child)));
  return [run, ...offshoots.flatMap((offshoot) => runsFrom(offshoot, longest, cupped, run))];
}

/** Straight spans that cut a run's corners by as much as they stand off them. */
const straighten = ({ knotAt }: Run, spans: number): Knot[] =>
  shares(spans).map((share) => {
    const knot = knotAt(share);
    const bows = [share - 1 / spans, share + 1 / spans]
      .filter((other) => other > -0.01 && other < 1.01)
      .map((other) =>
        vec.sub(
          knotAt((share + clamp(other)) / 2).position,
          vec.lerp(knot.position, knotAt(clamp(other)).position, 0.5),
        ),
      );
    return { ...knot, position: bows.reduce((sum, bow) => vec.along(sum, bow, 0.6 / bows.length), knot.position) };
  });

/** About the area between a run and its spans. */
function errorOf(run: Run, spans: number): number {
  const knots = straighten(run, spans);
  const strays = shares(12)
    .map(run.knotAt)
    .map((knot) => vec.distance(knot.position, nearestOn(knots, knot).position));
  return run.boughs.length * strays.reduce((sum, stray) => sum + stray);
}

/** The heaviest runs first, for as many triangles as there are. What is left over bends them. */
export function sticks(
  kit: Kit,
  organism: Organism,
  stems: readonly Bough[],
  { triangles, cupped, bristle }: Sticks,
): Shape[] {
  const [stick, elbow] = [4 * SIDES - 4, 2 * SIDES];
  const weight = ({ boughs: [first], parent }: Run): number => first.tips + (parent ? first.length * endOf(first) : 1);
  const runs = stems
    .flatMap((stem) => runsFrom(stem, organism.longest, cupped))
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, (triangles - elbow * stems.length * 0.75) / stick);
  const gainOf = (run: Run): number => errorOf(run, run.spans) - errorOf(run, run.spans + 1);
  const gains = runs.map(gainOf);
  for (let left = triangles - stick * runs.length; left >= elbow; left -= elbow) {
    const best = gains.indexOf(Math.max(...gains));
    runs[best].spans++;
    gains[best] = gainOf(runs[best]);
  }
  return runs.map((run) => {
    const { parent, spans, boughs } = run;
    const [first, ...rest] = straighten(run, spans);
    const seat = parent ? nearestOn(straighten(parent, parent.spans), run.knotAt(0)) : run.knotAt(0);
    const root = {
      ...first,
      position: vec.lerp(first.position, seat.position, 0.3),
      radius: boughs[0].radius * (cupped ? 0.85 : 1.15),
    };
    const knots = [root, ...rest].map((knot, at) => ({ ...knot, radius: knot.radius * SLIM + (bristle * at) / spans }));
    return tube(kit, organism, ringsOf(knots), { sides: SIDES, caps: 'both' });
  });
}
