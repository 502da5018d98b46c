// A colony's boughs as triangles: one welded skin up close, and blunt sticks from afar.
import { type Kit, mix, type Shape, TAU, type Vec3, type Vertex } from '../../src/index.js';
import { type Bough, endOf, knotOn } from './colony.js';
import type { Organism } from './family.js';
import { dome, type Knot, mixKnots, placeOnRing, type Ring, ringsOf, tube } from './tube.js';
import { along, between, cross, distance, dot, minus, nearestOnSegment, shares, turned } from './vectors.js';

export interface Skin {
  /** Even, so that a fork can share them out. */
  readonly sides: number;
  /** Spans from a crotch to the next fork or tip, and rings that close a tip. */
  readonly spans: number;
  readonly tipRings: number;
  /** Tips open as mouths. */
  readonly hollow: boolean;
  /** Twigs left out. Each leaves a stub in its crotch. */
  readonly dropped: ReadonlySet<Bough>;
}

/** Over a rolled lip and down inside: a rise and a radius, in radii of the tube. */
const MOUTHS = [
  [[0.2, 0.72], [-1.6, 0]],
  [[0.2, 0.72], [-1.6, 0]],
  [[0.26, 0.92], [0.2, 0.68], [-1, 0.5], [-1.7, 0]],
];

function closeTip(bough: Bough, end: Knot, { hollow, tipRings }: Skin): Knot[] {
  if (!hollow) return dome(end, bough.heading, bough.broken ? 1 : tipRings, bough.broken ? 0.15 : 0.95);
  return MOUTHS[Math.min(2, tipRings)].map(([rise, radius]) => ({
    ...end,
    position: along(end.position, bough.heading, rise * end.radius),
    radius: radius * end.radius,
    growth: rise < 0 ? 0 : end.growth,
  }));
}

interface Fork {
  readonly ring: Ring;
  /** The ring's side that lies on the fork's axis. */
  readonly first: number;
  readonly axis: Vec3;
  /** From the ring's centre to the top of the saddle between the children. */
  readonly saddle: Vec3;
}

/** A child starts from its half of the parent's last ring, and from the saddle that it shares with its sibling. */
function placeOnFork(vertex: Vertex, fork: Fork, child: number, side: number, sides: number): void {
  const { ring, first, axis, saddle } = fork;
  const half = sides / 2;
  if (side % half === 0 || side < half === (child === 0)) {
    placeOnRing(vertex, ring, side + first, sides);
    return;
  }
  const angle = (TAU * Math.min(side, sides - side)) / sides;
  const out = Math.cos(angle) * ring.radius;
  const up = Math.sin(angle);
  vertex.x = ring.position[0] + axis[0] * out + saddle[0] * up;
  vertex.y = ring.position[1] + axis[1] * out + saddle[1] * up;
  vertex.z = ring.position[2] + axis[2] * out + saddle[2] * up;
  for (let k = 0; k < 3; k++) vertex.extra[k] = axis[k] * Math.cos(angle) + 0.6 * ring.tangent[k] * up;
}

/** A stem and all that it carries, as one closed surface. */
export function weldStem<Slot extends string>(kit: Kit<Slot>, organism: Organism, stem: Bough, skin: Skin): Shape<Slot> {
  const { sides, hollow } = skin;
  const sleeves: Shape<Slot>[] = [];
  const knotAt = (bough: Bough, share: number): Knot => {
    const knot = knotOn(bough, share, organism.longest);
    const flare = hollow && !bough.children.length ? mix(0.72, 1.5, share * share) : 1;
    return { ...knot, radius: knot.radius * flare };
  };
  const visit = (bough: Bough, fork?: Fork, child = 0): void => {
    const { children, length, radius } = bough;
    const isStub = skin.dropped.has(bough);
    const from = fork ? Math.min(0.55, (2.3 * radius) / length) : 0.3;
    const to = children.length ? 1 - (0.35 * radius) / length : endOf(bough);
    const spans = children.length && fork ? skin.spans - 1 : skin.spans;
    const body = (spans ? shares(spans) : [1]).map((share) => knotAt(bough, mix(from, to, share)));
    const base = fork?.ring ?? { ...knotAt(bough, 0), radius: radius * 1.6 };
    const tip = children.length ? [] : closeTip(bough, body[body.length - 1], skin);
    const knots = isStub ? [base, { ...knotAt(bough, 0.7), radius: 0 }] : [base, ...body, ...tip];
    let rings = ringsOf(knots, fork?.axis);
    const start = fork && ((vertex: Vertex, side: number) => placeOnFork(vertex, fork, child, side, sides));
    let first = 0;
    if (children.length) {
      // The last ring must have a corner on the fork's axis. What is left over after whole sides is a slight twist.
      const { across, beside } = rings[rings.length - 1];
      const turn = (Math.atan2(dot(bough.axis, beside), dot(bough.axis, across)) / TAU) * sides;
      first = (Math.round(turn) + sides) % sides;
      rings = rings.map((ring, at) => {
        const twist = (((turn - Math.round(turn)) * TAU) / sides) * (at / (knots.length - 1));
        const twisted = turned(ring.across, ring.tangent, twist);
        return { ...ring, across: twisted, beside: cross(ring.tangent, twisted) };
      });
    }
    sleeves.push(tube(kit, organism, rings, { sides, start, caps: fork ? undefined : 'start' }));
    if (!children.length) return;
    const ring = rings[rings.length - 1];
    const mouths = children.map((next) => knotAt(next, Math.min(0.55, (2.3 * next.radius) / next.length)).position);
    const saddle = minus(between(ring.position, between(mouths[0], mouths[1], 0.5), 0.8), ring.position);
    for (const [at, next] of children.entries()) visit(next, { ring, first, axis: bough.axis, saddle }, at);
  };
  visit(stem);
  return kit.weld(...sleeves);
}

/** A run of boughs that follows the heavier child at each fork. */
function leaderOf(bough: Bough): Bough[] {
  const [first, second] = bough.children;
  return first ? [bough, ...leaderOf(second.tips > first.tips ? second : first)] : [bough];
}

/** Three-sided sticks, the heaviest first, for as many triangles as there are. Each starts inside the one that bears it. */
export function sticks<Slot extends string>(
  kit: Kit<Slot>,
  organism: Organism,
  stems: readonly Bough[],
  triangles: number,
  flare: number,
): Shape<Slot>[] {
  const shapes: Shape<Slot>[] = [];
  const waiting = stems.map((bough) => ({ bough, root: knotOn(bough, 0, organism.longest) }));
  const weight = ({ bough }: (typeof waiting)[number]): number => bough.tips + bough.length;
  for (let left = triangles; waiting.length; ) {
    const [{ bough, root }] = waiting.sort((a, b) => weight(b) - weight(a)).splice(0, 1);
    const run = leaderOf(bough);
    const last = run[run.length - 1];
    const end = knotOn(last, endOf(last), organism.longest);
    const tip = { ...end, position: along(end.position, last.heading, end.radius * 0.5), radius: end.radius * flare };
    const elbow = run.length > 2 || flare > 1 ? [knotOn(run[(run.length - 1) >> 1], run.length > 1 ? 1 : 0.5, organism.longest)] : [];
    const isClub = run.length === 1 && !elbow.length && left < 8 * (waiting.length + 1);
    const knots = [{ ...root, radius: isClub ? 0 : bough.radius * 1.1 }, ...elbow, isClub ? { ...tip, radius: tip.radius * 1.45 } : tip];
    const cost = isClub ? 4 : 6 * knots.length - 4;
    if (cost > left) continue;
    left -= cost;
    shapes.push(tube(kit, organism, ringsOf(knots), { sides: 3, caps: isClub ? 'end' : 'both' }));
    for (const [at, bearer] of run.slice(0, -1).entries()) {
      const crotch = knotOn(bearer, 1, organism.longest).position;
      const [nearest] = knots
        .slice(1)
        .map((to, span) => mixKnots(knots[span], to, nearestOnSegment(crotch, knots[span].position, to.position)))
        .sort((a, b) => distance(a.position, crotch) - distance(b.position, crotch));
      waiting.push({ bough: bearer.children[bearer.children[0] === run[at + 1] ? 1 : 0], root: nearest });
    }
  }
  return shapes;
}
