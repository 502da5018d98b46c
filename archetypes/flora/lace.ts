// Grows a sea fan in the plane. Each point takes its cheapest way to the base, and ways that carry much grow cheaper.
import { hypot, mix, noise, power, type Stream, smoothstep, times, type Vec2 } from '../../src/authoring/index.js';
import type { Life } from './family.js';

export interface Node {
  x: number;
  y: number;
  /** -1 at the base. */
  readonly parent: number;
  /** The child that carries most, or -1 at a tip. */
  heir: number;
  /** The nodes that it carries, itself included. */
  readonly load: number;
}

export interface Lace {
  /** Parents come first. The base is at the origin. */
  readonly nodes: readonly Node[];
  /** Cross links, which carry nothing. */
  readonly links: readonly (readonly [number, number])[];
}

/** The square that holds every fan: its side, and its lower left corner. */
export const FRAME = { side: 1.2, left: -0.6, bottom: -0.12 };
/** Radians from upright to either side. */
export const SPREAD = 1.5;
const DARTS = 52000;
const SPACING = 0.0072;
/** Gaps are this much longer along the growth than across it. */
const GRAIN = 1.45;
/** No neighbour is further off than this. */
const CELL = 2.6 * SPACING;
const REINFORCEMENTS = 3;
const SMOOTHINGS = 14;

/** How far inside the fan a point lies: negative outside it, and in its holes. */
function outlineOf({ damage, age }: Life, stream: Stream): (x: number, y: number) => number {
  const seed = stream.integer(0, 9999);
  const count = Math.round(mix(3, 5.4, age) + stream.between(-0.5, 0.5));
  // Each lobe is a leaf that grows out from the base. They overlap, and leave clefts between their ends.
  const lobes = times(count, (at) => {
    const angle = 0.9 * ((2 * (at + stream.between(-0.18, 0.18))) / (count - 1) - 1);
    const length = mix(0.86, 0.62, (angle * angle) / 0.8) * stream.between(0.84, 1.1);
    return { angle, length, width: stream.between(1.4, 1.75) / (count - 0.5) };
  });
  const holes = times(4, () => ({
    x: stream.between(-0.38, 0.38),
    y: stream.between(0.3, 0.75),
    radius: Math.sqrt(damage) * stream.between(0, 0.07),
  }));
  return (x, y) => {
    const [angle, out] = [Math.atan2(x, y), hypot(x, y)];
    let edge = 0.3;
    for (const lobe of lobes) {
      const off = (angle - lobe.angle) / lobe.width;
      edge = Math.max(edge, lobe.length * Math.sqrt(Math.max(0, 1 - off * off * (0.6 + 0.4 * off * off))));
    }
    const rags = noise(16 * x, 16 * y, 0.5, seed);
    let depth = edge * (1 + 0.045 * noise(angle * 11, 0.5, 0.5, seed)) - out + 0.018 * rags;
    for (const hole of holes)
      depth = Math.min(depth, 2 * (hypot(x - hole.x, 0.7 * (y - hole.y)) - hole.radius * (1 + 0.6 * rags)) + 0.02);
    return Math.min(depth, out * (SPREAD - 0.05 - Math.abs(angle)), FRAME.side / 2 - 0.02 - Math.abs(x), 0.99 - y);
  };
}

const gapBetween = (a: Vec2, b: Vec2): number => hypot(a[0] - b[0], a[1] - b[1]);

/** Points as evenly spaced as darts allow, and for each, the others in the cells round it. */
function scatter(depthAt: (x: number, y: number) => number, stream: Stream): { points: Vec2[]; near: number[][] } {
  const across = Math.ceil(FRAME.side / CELL) + 2;
  // Each cell lists the points of the nine round it.
  const cells = times(across * across, (): number[] => []);
  const cellOf = (x: number, y: number): number =>
    Math.floor((x - FRAME.left) / CELL + 1) + across * Math.floor((y - FRAME.bottom) / CELL + 1);
  const points: Vec2[] = [];
  const add = (x: number, y: number): void => {
    for (let cell = 0; cell < 9; cell++)
      cells[cellOf(x, y) + (cell % 3) - 1 + across * (Math.floor(cell / 3) - 1)].push(points.length);
    points.push([x, y]);
  };
  // The stalk reaches well in among the darts, or a gap above its end could leave the fan with no way to the base.
  for (let step = 0; step < 9; step++) add(0, step * GRAIN * SPACING);
  for (let dart = 0; dart < DARTS; dart++) {
    const [x, y] = [stream.between(FRAME.left, -FRAME.left), stream.between(0, 1)];
    const out = hypot(x, y);
    const room = SPACING * mix(1.1, 0.96, smoothstep(0.1, 0.7, out));
    const crowded = cells[cellOf(x, y)].some((other) => {
      const dx = points[other][0] - x;
      const dy = points[other][1] - y;
      const outward = (dx * x + dy * y) / out;
      return dx * dx + dy * dy - outward * outward * (1 - 1 / (GRAIN * GRAIN)) < room * room;
    });
    if (!crowded && out > 0.045 && depthAt(x, y) > 0) add(x, y);
  }
  const near = points.map((point, at) =>
    cells[cellOf(...point)].filter((other) => other !== at && gapBetween(point, points[other]) < CELL),
  );
  return { points, near };
}

/** Gabriel's graph, whose edges never cross: two points are joined if no third lies in the circle between them. */
const gabrielNeighbours = (points: readonly Vec2[], near: readonly number[][]): number[][] =>
  points.map(([x, y], at) =>
    near[at].filter((other) =>
      near[at].every(
        (third) =>
          (points[third][0] - x) * (points[third][0] - points[other][0]) +
            (points[third][1] - y) * (points[third][1] - points[other][1]) >=
          0,
      ),
    ),
  );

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

/** Draws each vein's nodes toward the line from parent to heir, so that it flows. The net `around` is drawn along with it. */
function straighten(nodes: readonly Node[], around: readonly number[][]): void {
  for (const [at, { parent, load }] of nodes.entries())
    if (parent >= 0 && load > (nodes[nodes[parent].heir]?.load ?? 0)) nodes[parent].heir = at;
  for (const axis of ['x', 'y'] as const) {
    const starts = nodes.map((node) => node[axis]);
    for (let round = 0; round < SMOOTHINGS; round++)
      for (let at = 1; at < nodes.length; at++) {
        const node = nodes[at];
        let drift = 0;
        for (const other of around[at]) drift += (nodes[other][axis] - starts[other]) / around[at].length;
        const line = node.heir < 0 ? node[axis] : (nodes[node.parent][axis] + nodes[node.heir][axis]) / 2;
        node[axis] = mix(starts[at] + 0.9 * drift, line, mix(0.25, 1, smoothstep(2, 50, node.load)));
      }
  }
}

/** The shortest of the candidates, while their ends have few threads. Twigs at the very edge stay free. */
function crossLinks(
  nodes: readonly Node[],
  candidates: (readonly [number, number])[],
  isFree: (node: Node) => boolean,
) {
  const threads = nodes.map(() => 1);
  for (const { parent } of nodes.slice(1)) threads[parent]++;
  const lengthOf = ([a, b]: readonly [number, number]): number =>
    hypot(nodes[a].x - nodes[b].x, nodes[a].y - nodes[b].y);
  return candidates
    .filter(([a, b]) => nodes[b].parent !== a && !isFree(nodes[a]) && !isFree(nodes[b]))
    .sort((a, b) => lengthOf(a) - lengthOf(b))
    .filter(([a, b]) => {
      if (threads[a] + threads[b] > (Math.max(nodes[a].load, nodes[b].load) > 20 ? 6 : 5)) return false;
      threads[a]++;
      threads[b]++;
      return true;
    });
}

export function growLace(life: Life, stream: Stream): Lace {
  const depthAt = outlineOf(life, stream);
  const { points, near } = scatter(depthAt, stream);
  const neighbours = gabrielNeighbours(points, near);
  const seed = stream.integer(0, 9999);
  const luck = points.map(([x, y]) => stream.between(0.9, 1.1) + 0.2 * noise(7 * x, 7 * y, 0.5, seed));
  const lengthOf = (from: number, to: number): number => gapBetween(points[from], points[to]) * luck[to];
  let tree = shortestPaths(neighbours, lengthOf);
  for (let round = 0; round < REINFORCEMENTS; round++) {
    const { parents, loads } = tree;
    const ease = loads.map((load) => power(load, -0.07));
    tree = shortestPaths(neighbours, (from, to) => lengthOf(from, to) * (parents[to] === from ? ease[to] : 1));
  }
  const { order, parents, loads } = tree;
  const pointToNode = points.map(() => -1);
  for (const [node, at] of order.entries()) pointToNode[at] = node;
  const nodes = order.map((at) => ({
    x: points[at][0],
    y: points[at][1],
    parent: pointToNode[parents[at]] ?? -1,
    heir: -1,
    load: loads[at],
  }));
  const around = order.map((at) => neighbours[at].map((other) => pointToNode[other]));
  straighten(nodes, around);
  const candidates = around.flatMap((others, at) =>
    others.filter((other) => at < other).map((other) => [at, other] as const),
  );
  return { nodes, links: crossLinks(nodes, candidates, ({ x, y }) => depthAt(x, y) < 0.011) };
}

/** Of the thread or vein that carries this load. */
export const radiusOf = (load: number): number => 0.00165 + 0.000145 * power(load - 1, 0.55);

/** Runs of nodes that carry at least `least`. Each starts on the vein that it leaves, and follows the heirs. */
export function veinsOf({ nodes }: Lace, least: number): Node[][] {
  const runFrom = (node: Node | undefined): Node[] =>
    node && node.load >= least ? [node, ...runFrom(nodes[node.heir])] : [];
  const offshoots = nodes.flatMap((node, at) =>
    node.load >= least && node.parent >= 0 && nodes[node.parent].heir !== at
      ? [[nodes[node.parent], ...runFrom(node)]]
      : [],
  );
  return [runFrom(nodes[0]), ...offshoots.filter((run) => run.length > 4)];
}
