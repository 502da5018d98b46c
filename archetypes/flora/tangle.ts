// A great holdfast as one body: its haptera melt into the cone and into one another, as they do where they press together.
import { type Kit, type Limb, type Shape, smoothstep, type Vec3, vec } from '../../src/authoring/index.js';
import { type Organism, type Stance, setMasks } from './family.js';
import type { Holdfast } from './holdfast.js';
import { type Knot, ringsOf, simplifyPath, tube } from './tube.js';

type Stipes = readonly (readonly Knot[])[];

/** The width of the fillet where two haptera meet. */
const BLEND = 0.002;
/** A thinner strand would slip between the samples, and break up. */
const THINNEST = 0.004;

const limbsOf = (knots: readonly Knot[]): Limb[] =>
  knots.slice(1).map((to, span) => ({
    from: knots[span].position,
    to: to.position,
    radii: [Math.max(THINNEST, knots[span].radius), Math.max(THINNEST, to.radius)],
    growth: [knots[span].growth, to.growth],
  }));

function fuse(kit: Kit, { foot, height, spread, neck, haptera }: Holdfast, stipes: Stipes, cell: number): Shape {
  const everyOther = (knots: readonly Knot[]): Knot[] =>
    knots.filter((_, at) => at % 2 === 0 || at === knots.length - 1);
  const strands = [...haptera.map(({ knots }) => knots), ...stipes].map(everyOther);
  const heart: Limb = {
    from: vec.along(foot, vec.UP, 0.2 * height),
    to: vec.along(foot, vec.UP, height - neck),
    radii: [0.8 * spread, neck],
  };
  const corner = (side: number, axis: number): number =>
    side * Math.max(...strands.flat().map(({ position, radius }) => side * position[axis] + radius + cell));
  const [min, max] = [-1, 1].map((side): Vec3 => [corner(side, 0), corner(side, 1), corner(side, 2)]);
  return kit.implicit({ min, max, cell, chains: [[heart], ...strands.map(limbsOf)], blend: BLEND });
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
  const cell = kit.byTier(0, 0.005, 0.004, 0.0035);
  // With no rock, LOD1 gives it the rock's triangles.
  const middle = organism.base === 'none' ? 1430 : 1190;
  const dense = fuse(kit, holdfast, stipes, cell);
  const shape =
    kit.tier === 'source' ? dense : reduced(dense, stipes, cell, kit.isNear ? kit.count(2400, 4630) : middle);
  const top = holdfast.foot[1] + holdfast.height;
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return shape.each((vertex) => {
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
    .loft([ring(0.74, 4), ring(0.48, -0.4), ring(0.22, -0.4), ring(0.04)])
    .each((vertex) => setMasks(vertex, organism, { reach: 0, growth: 0.4, life: 1, glow: 0.5 }));
  const sticks = stipes.map((stipe) =>
    tube(kit, organism, ringsOf(simplifyPath(stipe, 3)), { sides: 3, caps: 'both' }),
  );
  return kit.group(skin, ...sticks);
}
