// Grows a sea fan in the plane. Each point takes its cheapest way to the base, and ways that carry much grow cheaper.
import { hypot, mix, noise, power, type Stream, TAU, times, type Vec2 } from '../../src/authoring/index.js';
import type { Life } from './family.js';

export interface Node {
  x: number;
  y: number;
  /** -1 at the base. */
  parent: number;
  /** The nodes that it carries, itself included. */
  load: number;
  /** From the base, along the veins. */
  reach: number;
}

export interface Lace {
  /** Parents come first. The base is at the origin. */
  readonly nodes: readonly Node[];
  /** Cross links, which carry nothing. */
  readonly links: readonly (readonly [number, number])[];
  readonly spacing: number;
}

const SPREAD = 1.5;
const DARTS = 14000;
/** Gaps are this much longer along the growth than across it. */
const GRAIN = 1.5;
const REINFORCEMENTS = 3;

function outlineOf({ damage, age }: Life, stream: Stream): (x: number, y: number) => boolean {
  const seed = stream.integer(0, 9999);
  const [width, skew] = [stream.between(0.42, 0.58), stream.between(-0.15, 0.15)];
  const clefts = [-0.55, 0.05, 0.6].map((angle) => ({
    angle: angle + stream.between(-0.16, 0.16),
    depth: stream.between(0.1, mix(0.25, 0.6, age)),
  }));
  const holes = [-1, 1].map((side) => ({
    x: side * stream.between(0.1, 0.3),
    y: stream.between(0.35, 0.6),
    radius: damage * stream.between(0.05, 0.13),
  }));
  return (x, y) => {
    const angle = Math.atan2(x, y);
    if (Math.abs(angle) > SPREAD - 0.25) return false;
    let edge = 0.86 * power(Math.cos((angle - skew * Math.cos(angle)) * 0.98), 0.42 / width - 0.3);
    edge *= 1 + 0.16 * noise(angle * 2.2, 0.5, 0.5, seed) + 0.07 * noise(angle * 9, 0.5, 0.5, seed);
    for (const { angle: at, depth } of clefts) edge *= 1 - depth * power(1 - Math.abs(angle - at) / 0.17, 2);
    const inHole = holes.some((hole) => gapBetween([x, y], [hole.x, hole.y]) < hole.radius);
    return x * x + y * y < edge * edge && !inHole;
  };
}

const gapBetween = (a: Vec2, b: Vec2): number => hypot(a[0] - b[0], a[1] - b[1]);

/** Up to `count` points, as evenly spaced as darts allow. */
function scatter(
  inside: (x: number, y: number) => boolean,
  count: number,
  stream: Stream,
): { points: Vec2[]; spacing: number } {
  const darts = times(DARTS, (): Vec2 => [stream.between(-0.7, 0.7), stream.between(0, 1.05)]).filter(([x, y]) =>
    inside(x, y),
  );
  const area = (1.4 * 1.05 * darts.length) / DARTS;
  const spacing = Math.sqrt((0.6 * area) / (count * GRAIN));
  const points: Vec2[] = [[0, 0]];
  for (const [x, y] of darts) {
    const out = Math.sqrt(x * x + y * y);
    // Near the base there are only the great veins.
    const room = spacing * (1 + 1.3 * Math.max(0, 1 - out / 0.22));
    const crowded = points.some((point) => {
      const dx = point[0] - x;
      const dy = point[1] - y;
      const outward = (dx * x + dy * y) / out;
      return dx * dx + dy * dy - outward * outward * (1 - 1 / (GRAIN * GRAIN)) < room * room;
    });
    if (!crowded && points.length < count) points.push([x, y]);
  }
  return { points, spacing };
}

/** Gabriel's graph, whose edges never cross: two points are joined if no third lies in the circle between them. */
function gabrielNeighbours(points: readonly Vec2[], spacing: number): number[][] {
  const all = [...points.keys()];
  return points.map((point, at) => {
    const limit = (other: number): number => spacing * (Math.min(point[1], points[other][1]) < 0.2 ? 8 : 3.6);
    const near = all.filter((other) => other !== at && gapBetween(point, points[other]) < limit(other));
    return near.filter((other) => {
      const middle: Vec2 = [(point[0] + points[other][0]) / 2, (point[1] + points[other][1]) / 2];
      const radius = gapBetween(point, middle);
      return near.every((third) => third === other || gapBetween(middle, points[third]) > radius);
    });
  });
}

/** Dijkstra's tree. Points that it cannot reach are left out of `order`. */
function shortestPaths(neighbours: readonly number[][], costOf: (from: number, to: number) => number) {
  const costs = neighbours.map(() => Infinity);
  const parents = neighbours.map(() => -1);
  const order: number[] = [];
  costs[0] = 0;
  for (const open = [0]; open.length; ) {
    const next = open.sort((a, b) => costs[b] - costs[a]).pop() as number;
    order.push(next);
    for (const other of neighbours[next]) {
      const cost = costs[next] + costOf(next, other);
      if (cost >= costs[other]) continue;
      if (costs[other] === Infinity) open.push(other);
      [costs[other], parents[other]] = [cost, next];
    }
  }
  const loads = neighbours.map(() => 1);
  for (const at of order.slice(1).reverse()) loads[parents[at]] += loads[at];
  return { order, parents, loads };
}

/** Draws each node toward the line from its parent to its heaviest child, so that veins flow. */
function straighten(nodes: readonly Node[]): void {
  const heirs = nodes.map(() => -1);
  for (const [at, { parent, load }] of nodes.entries())
    if (parent >= 0 && (heirs[parent] < 0 || load > nodes[heirs[parent]].load)) heirs[parent] = at;
  for (const [at, node] of nodes.entries()) {
    if (node.parent < 0) continue;
    const [parent, heir] = [nodes[node.parent], nodes[heirs[at]]];
    const pull = node.load > 12 ? 0.7 : 0.4;
    if (heir)
      [node.x, node.y] = [mix(node.x, (parent.x + heir.x) / 2, pull), mix(node.y, (parent.y + heir.y) / 2, pull)];
    node.reach = parent.reach + gapBetween([node.x, node.y], [parent.x, parent.y]);
  }
}

/** The links that leave the widest angles at both their ends. */
function crossLinks(nodes: readonly Node[], candidates: readonly (readonly [number, number])[], count: number) {
  const bearings: number[][] = nodes.map(() => []);
  const bearingOf = (from: number, to: number): number =>
    Math.atan2(nodes[to].y - nodes[from].y, nodes[to].x - nodes[from].x);
  const join = (a: number, b: number): void => {
    bearings[a].push(bearingOf(a, b));
    bearings[b].push(bearingOf(b, a));
  };
  const roomAt = (from: number, to: number): number =>
    Math.min(...bearings[from].map((other) => Math.acos(Math.cos(other - bearingOf(from, to)))));
  for (const [at, { parent }] of nodes.entries()) if (parent >= 0) join(at, parent);
  const links: (readonly [number, number])[] = [];
  for (const least of [0.25, 0.21, 0.17, 0.14, 0.11])
    for (const [a, b] of candidates) {
      if (links.length === count || Math.min(roomAt(a, b), roomAt(b, a)) < least * TAU) continue;
      if (bearings[a].length > 2 || bearings[b].length > 2) continue;
      links.push([a, b]);
      join(a, b);
    }
  return links;
}

/** It has at most `edges` twigs and links. */
export function growLace(life: Life, edges: number, stream: Stream): Lace {
  const { points, spacing } = scatter(outlineOf(life, stream), Math.round(edges * 0.74), stream);
  const neighbours = gabrielNeighbours(points, spacing);
  const luck = points.map(() => stream.between(0.85, 1.15));
  const lengthOf = (from: number, to: number): number => gapBetween(points[from], points[to]) * luck[to];
  let tree = shortestPaths(neighbours, lengthOf);
  for (let round = 0; round < REINFORCEMENTS; round++) {
    const { parents, loads } = tree;
    tree = shortestPaths(
      neighbours,
      (from, to) => lengthOf(from, to) * (parents[to] === from ? power(loads[to], -0.1) : 1),
    );
  }
  const { order, parents, loads } = tree;
  const pointToNode = points.map((_, at) => order.indexOf(at));
  const nodes = order.map((at) => ({
    x: points[at][0],
    y: points[at][1],
    parent: pointToNode[parents[at]] ?? -1,
    load: loads[at],
    reach: 0,
  }));
  straighten(nodes);
  const candidates = [...points.keys()]
    .flatMap((at) => neighbours[at].map((other) => [pointToNode[at], pointToNode[other]] as const))
    .filter(([a, b]) => a >= 0 && a < b);
  return { nodes, links: crossLinks(nodes, candidates, edges - nodes.length + 1), spacing };
}
