// How a vent grows: each pulse of hot water adds a length of core, and what leaks from its sides builds pipes round it.
import { type Block, mix, power, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { BEDDED } from './family.js';

/** A place on a chimney's axis. */
export interface Node {
  readonly at: Vec3;
  readonly radius: number;
}

export interface Mouth extends Node {
  readonly way: Vec3;
  /** Of its throat. */
  readonly depth: number;
}

/** A ragged ring. No point of it lies under the ground. */
export function ring({ at, radius }: Node, way: Vec3, sides: number, ragged: number, stream: Stream): Vec3[] {
  const first = vec.rotate(vec.normalTo(way, [1, 0, 0.3]), way, stream.between(0, TAU));
  return times(sides, (side) => {
    const out = vec.rotate(first, way, ((side + stream.between(-0.25, 0.25)) * TAU) / sides);
    const [x, y, z] = vec.along(
      vec.along(at, out, radius * stream.between(0.9, 1.1)),
      way,
      radius * stream.between(-ragged, ragged),
    );
    return [x, Math.max(y, -BEDDED), z];
  });
}

/** A dead pipe that clings to a wall. It has grown to a point, or broken off. */
export function pipe(foot: Vec3, tip: Vec3, radius: number, stream: Stream): Block {
  const way = vec.direction(foot, tip);
  const rings: Node[] = [
    { at: foot, radius: radius * 0.8 },
    { at: vec.lerp(foot, tip, stream.between(0.45, 0.75)), radius },
    { at: tip, radius: radius * stream.between(0.35, 0.8) },
  ];
  return { points: rings.flatMap((node) => ring(node, way, 5, 0.45, stream)) };
}

/** Of a chimney's radius: its hot core's. */
const CORE = 0.8;

/** One pulse of growth: a core, whose alpha is 1, and pipes that stand round it with clefts between them. */
function swelling(from: Node, to: Node, stream: Stream): Block[] {
  const way = vec.direction(from.at, to.at);
  const core = [{ ...from, at: vec.along(from.at, way, -0.3 * from.radius) }, to].flatMap(({ at, radius }) =>
    ring({ at, radius: CORE * radius }, way, 7, 0, stream),
  );
  const count = Math.round(5 + 40 * from.radius);
  const first = vec.rotate(vec.normalTo(way, [1, 0, 0.3]), way, stream.between(0, TAU));
  const pipes = times(count, (at) => {
    const out = vec.rotate(first, way, ((at + stream.between(-0.15, 0.15)) * TAU) / count);
    const [foot, tip] = [stream.between(-0.35, -0.1), stream.between(0.8, 1.15)].map((share, end) =>
      vec.along(vec.lerp(from.at, to.at, share), out, end ? to.radius * stream.between(0.9, 1.08) : 0.84 * from.radius),
    );
    return pipe(foot, tip, ((from.radius + to.radius) / count) * stream.between(1.2, 1.55), stream);
  });
  return [{ points: core, alpha: 1 }, ...pipes];
}

/** What has run down a wall and set: a rib that is thin where it starts, and spreads where it meets the mound. */
export function buttress(top: Node, bearing: number, spread: number, stream: Stream): Block[] {
  const out = vec.polar(bearing, 1);
  const start = vec.along(top.at, out, 0.7 * top.radius);
  const nodes = [0, 0.45, 0.75, 1].map((share) => {
    const [x, , z] = vec.along(start, out, spread * share * share);
    return {
      at: [x, mix(start[1], -0.005, share * (1.25 - 0.25 * share)), z] as Vec3,
      radius: mix(0.018, 0.046, share) * stream.between(0.85, 1.2),
    };
  });
  const rings = (node: Node): Vec3[] =>
    [-0.012, 0.012].flatMap((rise) => ring({ ...node, at: vec.along(node.at, vec.UP, rise) }, vec.UP, 6, 0.1, stream));
  return nodes.slice(1).map((node, at) => ({ points: [...rings(nodes[at]), ...rings(node)] }));
}

export interface Chimney {
  readonly blocks: readonly Block[];
  /** Its throat, and the breach in its lip. */
  readonly hollows: readonly Block[];
  readonly mouth: Mouth;
}

/** A wedge that has broken out of a lip, so that the throat shows from the side. */
function breach({ at, radius, way, depth }: Mouth, bearing: number, stream: Stream): Block {
  const out = vec.normalTo(way, vec.polar(bearing, 1));
  const aside = vec.cross(way, out);
  const sill = -depth * stream.between(0.35, 0.55);
  const skew = stream.between(-0.25, 0.25);
  const corners = [
    [-0.2, sill],
    [0.2, sill + 0.2 * radius],
    [-0.75, radius],
    [0.75, radius],
  ];
  const points = corners.flatMap(([across, rise]) => {
    const level = vec.along(at, way, rise);
    return [
      vec.along(level, aside, 0.6 * across * radius),
      vec.along(vec.along(level, aside, (2.2 * across + skew) * radius), out, 2 * radius),
    ];
  });
  return { points };
}

/** Swellings from node to node, and a last length of pipe with the throat in it, breached toward `bearing`. */
export function chimneyAlong(nodes: readonly Node[], bearing: number, stream: Stream): Chimney {
  const [neck, top] = nodes.slice(-2);
  const way = vec.direction(neck.at, top.at);
  const depth = vec.distance(neck.at, top.at);
  const lip = [
    ...ring({ at: vec.along(neck.at, way, -0.5 * neck.radius), radius: neck.radius * 0.92 }, way, 9, 0.1, stream),
    ...ring({ at: vec.lerp(neck.at, top.at, 0.55), radius: top.radius * 1.02 }, way, 9, 0.3, stream),
    ...ring(top, way, 9, 0.3, stream),
  ];
  // It reaches well above the lip, so that no shelf can roof the mouth.
  const bore = [
    ...ring({ at: vec.along(top.at, way, 0.15), radius: top.radius * 0.9 }, way, 8, 0, stream),
    ...ring({ at: vec.along(top.at, way, top.radius), radius: top.radius * 0.8 }, way, 8, 0, stream),
    ...ring({ at: neck.at, radius: top.radius * 0.42 }, way, 8, 0, stream),
  ];
  const mouth = { ...top, way, depth };
  // The youngest pipes stand unevenly round the lip, and leave the breach open.
  const crown = times(4, (at) => {
    const out = vec.normalTo(way, vec.polar(bearing + 1.25 * (at + 1) + stream.between(-0.2, 0.2), 1));
    const tip = vec.along(vec.along(top.at, way, top.radius * stream.between(-0.9, 0.7)), out, 1.1 * top.radius);
    const foot = vec.along(vec.along(neck.at, way, -0.3 * depth), out, 0.8 * neck.radius);
    return pipe(foot, tip, top.radius * stream.between(0.36, 0.5), stream);
  });
  return {
    blocks: [...nodes.slice(1, -1).flatMap((node, at) => swelling(nodes[at], node, stream)), { points: lip }, ...crown],
    hollows: [{ points: bore }, breach(mouth, bearing, stream)],
    mouth,
  };
}

/** The trunk's axis, one unit tall: unequal lengths that lean one way and wander. */
export function planTrunk(girth: number, lean: Vec3, stream: Stream): Node[] {
  const lengths = times(stream.integer(5, 7), () => stream.between(0.55, 1.5));
  const total = lengths.reduce((sum, length) => sum + length);
  const nodes: Node[] = [{ at: [0, 0.03, 0], radius: girth * 1.15 }];
  let y = 0.03;
  for (const length of lengths) {
    y += (0.85 * length) / total;
    const radius = mix(girth, 0.05, power(y / 0.88, 0.85)) * stream.between(0.88, 1.08);
    const [x, , z] = vec.along(stream.jitter(0.016), lean, y * (2 - y));
    nodes.push({ at: [x, y, z], radius });
  }
  const neck = nodes[nodes.length - 1].at;
  return [...nodes, { at: [neck[0], 1, neck[2]], radius: 0.05 }];
}

export function trunkAt(trunk: readonly Node[], y: number): Node {
  const next = Math.max(
    1,
    trunk.findIndex(({ at }) => at[1] >= y),
  );
  const [from, to] = [trunk[next - 1], trunk[next]];
  const share = (y - from.at[1]) / (to.at[1] - from.at[1]);
  return { at: vec.lerp(from.at, to.at, share), radius: mix(from.radius, to.radius, share) };
}

/** It leaves the trunk sideways at height `y`, and turns upward. Where the trunk leans its way, it leans too. */
export function planSpire(trunk: readonly Node[], y: number, bearing: number, length: number, stream: Stream): Node[] {
  const root = trunkAt(trunk, y);
  const crowding = (rise: number): number =>
    Math.max(0, vec.dot(vec.sub(trunkAt(trunk, y + rise * length).at, root.at), vec.polar(bearing, 1)));
  const girth = 0.034 + 0.075 * length;
  const out = root.radius + stream.between(0.04, 0.09);
  const steps = [
    [0.45, 0, 1.15],
    [0.76, 0.3, 0.92],
    [0.94, 0.55, 0.74],
    [1.04, 0.8, 0.52],
    [1.09, 1, 0.45],
  ];
  return steps.map(([reach, rise, radius]) => ({
    at: vec.add(root.at, vec.polar(bearing + stream.between(-0.06, 0.06), out * reach + crowding(rise), rise * length)),
    radius: girth * radius,
  }));
}

export const MOUND = { radius: 0.33, height: 0.11 };

/** Heaps of what has crumbled, which lean on the trunk. */
export function mound(stream: Stream): Block[] {
  return times(6, (heap) => {
    const bearing = ((heap + stream.between(-0.3, 0.3)) * TAU) / 6;
    const radius = MOUND.radius * stream.between(0.42, 0.6);
    const foot = ring({ at: vec.polar(bearing, MOUND.radius * 0.48, -BEDDED), radius }, vec.UP, 8, 0, stream);
    const crown = { at: vec.polar(bearing, 0.11, MOUND.height * stream.between(0.6, 1.2)), radius: radius * 0.45 };
    return { points: [...foot, ...ring(crown, vec.UP, 6, 0.3, stream)] };
  });
}
