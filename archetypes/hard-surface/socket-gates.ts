// Two assets meet with no crack or overlap if each, at every level, draws the catalogue's lip and nothing beyond it.
import { type ArchetypeGate, hypot, type Model, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';

type Node = Model['levels'][number]['node'];
type Marker = Model['markers'][number];

/** Metres: a few times what single precision loses. */
const TOLERANCE = 2e-5;

/** A side of a socket's lip, in the socket's frame. */
export type LipSide = readonly [from: Vec2, to: Vec2];

export const sidesOfLoop = (loop: readonly Vec2[]): LipSide[] =>
  loop.map((from, at) => [from, loop[(at + 1) % loop.length]]);

interface Drawn {
  /** In the socket's frame, 3 a vertex. */
  readonly points: Float64Array;
  readonly indices: Uint32Array;
}

/** Child nodes rest on their pivots, unturned. */
function seenFrom(socket: Marker, node: Node, parent: Vec3 = [0, 0, 0]): Drawn[] {
  const origin = vec.add(parent, node.translation);
  const axes = [vec.RIGHT, vec.UP, vec.FRONT].map((axis) => vec.applyQuat(axis, socket.rotation));
  const own = node.primitives.map(({ positions, indices }) => {
    const points = new Float64Array(positions.length);
    axes.forEach(([x, y, z], axis) => {
      const shift = vec.dot(vec.sub(origin, socket.translation), [x, y, z]);
      for (let at = 0; at < points.length; at += 3)
        points[at + axis] = shift + positions[at] * x + positions[at + 1] * y + positions[at + 2] * z;
    });
    return { points, indices };
  });
  return [...own, ...node.children.flatMap((child) => seenFrom(socket, child, origin))];
}

function worstSocket(
  markers: Model['markers'],
  levels: Model['levels'],
  measure: (drawn: Drawn[], socket: Marker) => number,
): number {
  const sockets = markers.filter(({ role }) => role === 'socket');
  return Math.max(0, ...sockets.flatMap((socket) => levels.map(({ node }) => measure(seenFrom(socket, node), socket))));
}

function overhang(drawn: Drawn[]): number {
  let most = 0;
  for (const { points } of drawn) for (let at = 2; at < points.length; at += 3) most = Math.max(most, points[at]);
  return most;
}

/** The edges that lie in the socket's plane, each as its two ends. */
function edgesInPlane({ points, indices }: Drawn): number[][][] {
  const edges: number[][][] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 3;
    const to = indices[corner + (corner % 3 === 2 ? -2 : 1)] * 3;
    if (Math.abs(points[from + 2]) < TOLERANCE && Math.abs(points[to + 2]) < TOLERANCE)
      edges.push([from, to].map((at) => [points[at], points[at + 1]]));
  }
  return edges;
}

/** Metres of the lip that no edge runs along. A bevel's run-out may split a side, so the pieces are added up. */
function missingLip(drawn: Drawn[], lip: readonly LipSide[]): number {
  const edges = drawn.flatMap(edgesInPlane);
  return lip.reduce((missing, [[fromX, fromY], [toX, toY]]) => {
    const [x, y] = [toX - fromX, toY - fromY];
    const length = hypot(x, y);
    const spans = edges
      .filter((ends) => ends.every(([u, v]) => Math.abs((u - fromX) * y - (v - fromY) * x) < TOLERANCE * length))
      .map((ends) => ends.map(([u, v]) => ((u - fromX) * x + (v - fromY) * y) / length).sort((a, b) => a - b))
      .sort(([a], [b]) => a - b);
    const reached = spans.reduce((end, [start, stop]) => (start < end + TOLERANCE ? Math.max(end, stop) : end), 0);
    return missing + Math.max(0, length - reached - TOLERANCE);
  }, 0);
}

/** They judge the first `levelCount` levels: by default all, the HLOD included. */
export const socketGates = (lipOf: (type: string) => readonly LipSide[], levelCount = 4): ArchetypeGate[] => [
  {
    code: 'socket-crack',
    measures: "the length of a socket's lip, in metres, that a level does not draw",
    comparison: 'at-most',
    limit: 0,
    measure: ({ markers, levels }) =>
      worstSocket(markers, levels.slice(0, levelCount), (drawn, { extras }) =>
        missingLip(drawn, lipOf(String(extras?.type))),
      ),
  },
  {
    code: 'socket-overlap',
    measures: "the distance, in metres, that a level reaches past a socket's plane",
    comparison: 'at-most',
    limit: TOLERANCE,
    measure: ({ markers, levels }) => worstSocket(markers, levels.slice(0, levelCount), overhang),
  },
];
