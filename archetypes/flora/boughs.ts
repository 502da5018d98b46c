// A colony's boughs as one welded skin.
import { type Kit, mix, type Shape, shares, TAU, type Vec3, type Vertex, vec } from '../../src/authoring/index.js';
import { type Bough, boughsOf, endOf, knotOn } from './colony.js';
import { CUP_TRIANGLES, cup, outerGrowth } from './cup.js';
import type { Organism } from './family.js';
import { dome, type Knot, placeOnRing, type Ring, ringsOf, tube } from './tube.js';

export interface Skin {
  /** Even, so that a fork can share them out. */
  readonly sides: number;
  /** Spans from a crotch to the next fork or tip, and rings that close a tip. */
  readonly spans: number;
  readonly tipRings: number;
  /** Its tips open as cups. */
  readonly cupped: boolean;
}

/** Sides, spans and tip rings, from the finest. */
// biome-ignore format: one list
const SKINS = [[10, 3, 3], [8, 3, 3], [8, 2, 3], [8, 2, 2], [6, 2, 3], [6, 2, 2], [6, 1, 2]];

/** The finest skin that takes no more than about this many triangles. */
export function skinWithin(stems: readonly Bough[], cupped: boolean, triangles: number): Skin {
  const boughs = stems.flatMap(boughsOf).length;
  const tips = (boughs + stems.length) / 2;
  const skins = SKINS.map(([sides, spans, tipRings]) => ({ sides, spans, tipRings, cupped }));
  const costOf = ({ sides, spans, tipRings }: Skin): number =>
    sides * (2 * spans * boughs + 3 * stems.length + tips * (2 + (cupped ? CUP_TRIANGLES : 2 * tipRings - 1)));
  return skins.find((skin) => costOf(skin) <= triangles) ?? skins[skins.length - 1];
}

const closeTip = (bough: Bough, end: Knot, { tipRings }: Skin): Knot[] =>
  dome(end, bough.heading, bough.broken ? 1 : tipRings, bough.broken ? 0.15 : 1.1);

/** A limb widens toward its cup, and leaves the palest growth to it. */
export function sleeveKnot(bough: Bough, share: number, longest: number, cupped: boolean): Knot {
  const knot = knotOn(bough, share, longest);
  if (!cupped) return knot;
  const girth = bough.children.length ? 1 : mix(0.74, 1.3, share * share);
  return { ...knot, radius: knot.radius * girth, growth: outerGrowth(knot.growth), glow: Math.min(knot.glow, 0.3) };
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
export function weldStem(kit: Kit, organism: Organism, stem: Bough, skin: Skin): Shape {
  const { sides, cupped } = skin;
  const sleeves: Shape[] = [];
  const knotAt = (bough: Bough, share: number): Knot => sleeveKnot(bough, share, organism.longest, cupped);
  const visit = (bough: Bough, fork?: Fork, child = 0): void => {
    const { children, length, radius } = bough;

    const from = fork ? Math.min(0.55, (2.3 * radius) / length) : 0.42;
    const to = children.length ? 1 - (0.35 * radius) / length : endOf(bough);
    const spans = fork ? Math.max(0, skin.spans - Math.sign(children.length)) : Math.max(1, skin.spans);
    const body = (spans ? shares(spans) : children.length ? [1] : [0, 1]).map((share) =>
      knotAt(bough, mix(from, to, share)),
    );
    const base = fork?.ring ?? { ...knotAt(bough, 0), radius: radius * 1.9 };
    const tip = children.length || cupped ? [] : closeTip(bough, body[body.length - 1], skin);
    const knots = [base, ...body, ...tip];
    let rings = ringsOf(knots, fork?.axis);
    const start = fork && ((vertex: Vertex, side: number) => placeOnFork(vertex, fork, child, side, sides));
    let first = 0;
    if (children.length) {
      // The last ring must have a corner on the fork's axis. What is left over after whole sides is a slight twist.
      const { across, beside } = rings[rings.length - 1];
      const turn = (Math.atan2(vec.dot(bough.axis, beside), vec.dot(bough.axis, across)) / TAU) * sides;
      first = (Math.round(turn) + sides) % sides;
      rings = rings.map((ring, at) => {
        const twist = (((turn - Math.round(turn)) * TAU) / sides) * (at / (knots.length - 1));
        const twisted = vec.rotate(ring.across, ring.tangent, twist);
        return { ...ring, across: twisted, beside: vec.cross(ring.tangent, twisted) };
      });
    }
    sleeves.push(tube(kit, organism, rings, { sides, start, caps: fork ? undefined : 'start' }));
    const ring = rings[rings.length - 1];
    if (!children.length) {
      if (cupped) sleeves.push(cup(kit, organism, ring, sides));
      return;
    }
    const mouths = children.map((next) => knotAt(next, Math.min(0.55, (2.3 * next.radius) / next.length)).position);
    const saddle = vec.sub(vec.lerp(ring.position, vec.lerp(mouths[0], mouths[1], 0.5), 0.8), ring.position);
    for (const [at, next] of children.entries()) visit(next, { ring, first, axis: bough.axis, saddle }, at);
  };
  visit(stem);
  return kit.weld(...sleeves);
}
