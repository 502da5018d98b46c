// A great holdfast as one body: its haptera melt into the cone and into one another, as they do where they press together.
import {
  clamp,
  type Kit,
  type Limb,
  mix,
  type Shape,
  smoothstep,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Organism, type Stance, setMasks } from './family.js';
import type { Holdfast } from './holdfast.js';
import { type Knot, ringsOf, simplifyPath, tube } from './tube.js';

type Stipes = readonly (readonly Knot[])[];

/** The width of the fillet where two haptera meet. */
const BLEND = 0.002;
/** A thinner strand would slip between the samples, and break up. */
const THINNEST = 0.0046;
/** The radius of a tip. A thinner one is reduced to a spike. */
const BLUNT = 0.0068;
/** How far from its skin a limb still tilts a normal. */
const FELT = 0.006;

const limbsOf = (knots: readonly Knot[]): Limb[] =>
  knots.slice(1).map((to, span) => ({
    from: knots[span].position,
    to: to.position,
    radii: [Math.max(THINNEST, knots[span].radius), Math.max(THINNEST, to.radius)],
    growth: [knots[span].growth, to.growth],
  }));

/** The heart, and then a chain for each hapteron and stipe. */
function chainsOf({ foot, height, spread, neck, haptera }: Holdfast, stipes: Stipes): Limb[][] {
  const everyOther = (knots: readonly Knot[]): Knot[] =>
    knots.filter((_, at) => at % 2 === 0 || at === knots.length - 1);
  const heart: Limb = {
    from: vec.along(foot, vec.UP, 0.2 * height),
    to: vec.along(foot, vec.UP, height - neck),
    radii: [0.8 * spread, neck],
  };
  const strands = haptera.map(({ knots }) =>
    knots.map((knot, at) => ({
      ...knot,
      radius: Math.max(knot.radius, mix(THINNEST, BLUNT, smoothstep(6, 1, knots.length - 1 - at))),
    })),
  );
  return [[heart], ...[...strands, ...stipes].map(everyOther).map(limbsOf)];
}

/** Its box holds the strands, and cuts off what of the heart lies under them. */
function fuse(kit: Kit, chains: readonly Limb[][], cell: number): Shape {
  const strands = chains.slice(1).flat();
  const corner = (side: number, axis: number): number =>
    side * Math.max(...strands.map(({ to, radii: [, radius] }) => side * to[axis] + radius + cell));
  const [min, max] = [-1, 1].map((side): Vec3 => [corner(side, 0), corner(side, 1), corner(side, 2)]);
  return kit.implicit({ min, max, cell, chains, blend: BLEND });
}

/** Gives a vertex the normal of the limbs that it lies on, so that a strand of few sides shades as a round one. */
function roundOn(vertex: Vertex, limbs: readonly Limb[]): void {
  for (let at = 0; at < limbs.length; at++) {
    const { from, to, radii } = limbs[at];
    const y = vertex.y - from[1];
    const dy = to[1] - from[1];
    if (Math.abs(y) > Math.abs(dy) + radii[0] + FELT) continue;
    const x = vertex.x - from[0];
    const z = vertex.z - from[2];
    const dx = to[0] - from[0];
    const dz = to[2] - from[2];
    const share = clamp((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz));
    const outX = x - share * dx;
    const outY = y - share * dy;
    const outZ = z - share * dz;
    const fromAxis = Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    const gap = fromAxis - mix(radii[0], radii[1], share);
    if (gap > FELT) continue;
    const weight = Math.exp(-gap / BLEND) / fromAxis;
    vertex.extra[0] += weight * outX;
    vertex.extra[1] += weight * outY;
    vertex.extra[2] += weight * outZ;
  }
}

/** Straps hang from the stipes' ends, so those stay where they are. The lock is then lifted, for the far levels' sake. */
function reduced(dense: Shape, stipes: Stipes, cell: number, triangles: number): Shape {
  const ends = stipes.map((stipe) => {
    const [before, { position, radius }] = stipe.slice(-2);
    return vec.along(position, vec.direction(before.position, position), radius);
  });
  const lowest = Math.min(...ends.map(([, y]) => y)) - cell;
  return dense
    .each((vertex) => {
      const { x, y, z } = vertex;
      vertex.lock = Number(y > lowest && ends.some((end) => vec.distance(end, [x, y, z]) < 0.8 * cell));
    })
    .reduce(triangles)
    .set({ lock: 0 });
}

export function tangleShape(kit: Kit, organism: Organism & Stance, holdfast: Holdfast, stipes: Stipes): Shape {
  const cell = kit.byTier(0, 0.0056, 0.0042, 0.0039);
  // With no rock, LOD1 gives it the rock's triangles.
  const middle = organism.base === 'none' ? 1430 : 1190;
  const chains = chainsOf(holdfast, stipes);
  const dense = fuse(kit, chains, cell);
  // The source is fine enough for its own triangles to decide its normals.
  const limbs = kit.tier === 'source' ? [] : chains.flat();
  const shape =
    kit.tier === 'source' ? dense : reduced(dense, stipes, cell, kit.isNear ? kit.count(2400, 4630) : middle);
  const top = holdfast.foot[1] + holdfast.height;
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return shape.each((vertex) => {
    roundOn(vertex, limbs);
    tissue.reach = Math.max(0, vertex.y - top);
    tissue.growth = vertex.growth;
    tissue.life = smoothstep(0, 0.12, vertex.growth);
    tissue.glow = vertex.y < top ? smoothstep(0.6, 0.9, vertex.growth) : 0;
    setMasks(vertex, organism, tissue);
  });
}

/** From afar: one skin over the youngest whorl, which lies outermost, and a stick for each stipe. */
export function domeShape(kit: Kit, organism: Organism, { haptera }: Holdfast, stipes: Stipes): Shape {
  const ribs = haptera.filter(({ parent, youth }) => parent === undefined && youth === 1).toReversed();
  const ring = (share: number, drop = 0): Vec3[] =>
    ribs.map(({ knots }) => {
      const { position, radius } = knots[Math.round(share * (knots.length - 1))];
      return vec.along(position, vec.UP, radius * (1 - drop));
    });
  const skin = kit
    .loft([ring(0.74, 4), ring(0.48, 0.3), ring(0.22, 0.6), ring(0.04)])
    .each((vertex) => setMasks(vertex, organism, { reach: 0, growth: 0.4, life: 1, glow: 0.5 }));
  const sticks = stipes.map((stipe) =>
    tube(kit, organism, ringsOf(simplifyPath(stipe, 3)), { sides: 3, caps: 'both' }),
  );
  return kit.group(skin, ...sticks);
}
