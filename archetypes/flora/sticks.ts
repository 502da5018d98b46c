// A colony from afar: a stick of three sides for each run of boughs.
import { type Kit, type Shape, shares, vec } from '../../src/authoring/index.js';
import { sleeveKnot } from './boughs.js';
import { type Bough, endOf } from './colony.js';
import type { Organism } from './family.js';
import { ringsOf, tube } from './tube.js';

/** Runs of at most two boughs, which go on into the child that turns least. */
function runsFrom(start: Bough): Bough[][] {
  const turnOf = ({ points }: Bough): number =>
    -vec.dot(vec.direction(points[0], points[points.length - 1]), start.heading);
  const [next, other] = start.children.toSorted((a, b) => turnOf(a) - turnOf(b));
  return next ? [[start, next], ...[other, ...next.children].flatMap(runsFrom)] : [[start]];
}

/** Sticks stand for the side shoots and the bends as well. */
const STOUT = 1.14;

/** Each is open where it starts, inside another or in the foot. */
export function sticks(kit: Kit, organism: Organism, stems: readonly Bough[], cupped: boolean): Shape[] {
  return stems.flatMap(runsFrom).map((run) => {
    const knots = run.flatMap((bough) =>
      shares(3).map((share) => sleeveKnot(bough, share * endOf(bough), organism.longest, cupped)),
    );
    const [first, last] = [knots[0], knots[knots.length - 1]];
    const way = vec.direction(first.position, last.position);
    const middle = vec.sub(
      vec.scale(knots.map(({ position }) => position).reduce(vec.add), 1 / knots.length),
      first.position,
    );
    // It cuts the bend by as much as it stands off the ends.
    const shift = vec.scale(vec.along(middle, way, -vec.dot(middle, way)), 0.8);
    const radius = knots.reduce((sum, knot) => sum + knot.radius, 0) / knots.length;
    const rings = ringsOf([
      { ...first, position: vec.add(first.position, shift), radius: STOUT * radius },
      {
        ...last,
        position: vec.along(vec.add(last.position, shift), way, (cupped ? 0.9 : 0.5) * radius),
        radius: STOUT * (cupped ? last.radius : (radius + last.radius) / 2),
      },
    ]);
    return tube(kit, organism, rings, { sides: 3, caps: 'end' });
  });
}
