// A gate names one triangle. This finds all that share its fault.
import { vec3 } from 'gl-matrix';
import { triangleCountOf } from '../geometry/mesh.js';
import type { Inspection } from '../standard/gates/inspection.js';
import { connectedComponents } from '../standard/gates/measure/edges.js';
import { hasInwardNormal, hasNonUnitFrame, hasWrongTangent } from '../standard/gates/measure/tangent-frames.js';
import { MIN_DOUBLE_AREA, stretchLimit } from '../standard/rules.js';
import { copyCountOf } from './drawn.js';
import type { Inspected } from './gates.js';
import { colliderOffenders, type Offender, type Offenders, row, shown, triangleOffenders } from './offenders.js';
import { partOf, type State } from './state.js';

/** `what` completes "12 triangles ...". Triangles are those of the inspected surface. */
interface Suspicion {
  readonly what: string;
  readonly holds: (triangle: number) => boolean;
  readonly figure?: readonly [name: string, values: ArrayLike<number>];
}

const piecesIn = ({ edges, mesh }: Inspection): Uint32Array =>
  connectedComponents(edges.welded, mesh.positions.length / 3);

const onEdge =
  ({ edges: { edgeOfCorner } }: Inspection, isFaulty: (edge: number) => boolean) =>
  (triangle: number): boolean =>
    edgeOfCorner.subarray(triangle * 3, triangle * 3 + 3).some(isFaulty);

const onOpenEdge = (level: Inspection): Suspicion => ({
  what: 'on an open edge, or wound against a neighbour',
  holds: onEdge(level, (edge) => level.edges.balances[edge] !== 0),
});

/** A back face shows through a hole, or because its whole piece is inside out, or where it is the back of a sheet. */
function showingBacks(level: Inspection, culprit: number): Suspicion {
  const { mesh } = level;
  const pieces = piecesIn(level);
  const open = onOpenEdge(level);
  const inPiece = (triangle: number): boolean => pieces[triangle] === pieces[culprit];
  const members = [...pieces.keys()].filter(inPiece);
  if (members.some(open.holds)) return { ...open, holds: (triangle) => inPiece(triangle) && open.holds(triangle) };
  const volumes = new Float64Array(pieces.length);
  const opened = new Set(pieces.filter((_, triangle) => open.holds(triangle)));
  pieces.forEach((piece, triangle) => {
    const height = vec3.dot(
      mesh.positions.subarray(mesh.indices[triangle * 3] * 3),
      mesh.faceNormals.subarray(triangle * 3),
    );
    volumes[piece] += (height * mesh.areas[triangle]) / 3 || 0;
  });
  if (volumes[pieces[culprit]] >= 0) return { what: 'in a solid that passes through itself', holds: inPiece };
  return {
    what: 'in a solid that is inside out',
    holds: (triangle) => volumes[pieces[triangle]] < 0 && !opened.has(pieces[triangle]),
    figure: ['volume', Array.from(pieces, (piece) => volumes[piece])],
  };
}

function suspicionOf(code: string, level: Inspection, culprit: number): Suspicion {
  const { mesh } = level;
  switch (code) {
    case 'degenerate':
      return {
        what: 'with no area',
        holds: (at) => !(2 * mesh.areas[at] > MIN_DOUBLE_AREA),
        figure: ['area', mesh.areas],
      };
    case 'see-through':
      return showingBacks(level, culprit);
    case 'open-edges':
      return onOpenEdge(level);
    case 'non-manifold-edges':
      return { what: 'on an edge that over two share', holds: onEdge(level, (edge) => level.edges.uses[edge] > 2) };
    case 'floating-pieces': {
      const pieces = piecesIn(level);
      return { what: 'in a piece that touches nothing', holds: (at) => pieces[at] === pieces[culprit] };
    }
    case 'normals-facing-in':
      return { what: 'with a normal that points inward', holds: (at) => hasInwardNormal(mesh, at) };
    case 'non-unit':
      return { what: 'with a normal or tangent not of unit length', holds: (at) => hasNonUnitFrame(mesh, at) };
    case 'tangents-wrong':
      return { what: 'whose tangents disagree with their UVs', holds: (at) => hasWrongTangent(mesh, at) };
    case 'uv-collapsed':
      return { what: 'with no area on the atlas', holds: (at) => level.charts.texels[at] === 0 };
    case 'uv-stretched-triangles':
    case 'uv-stretched-area': {
      const { stretches } = level.charts;
      return {
        what: 'stretched past the limit',
        holds: (at) => !(stretches[at] <= stretchLimit(level.index)),
        figure: ['stretch', stretches],
      };
    }
  }
  if (!code.startsWith('uv-')) return { what: 'most at fault', holds: (at) => at === culprit };
  const { islands } = level.charts;
  return { what: 'in the island most at fault', holds: (at) => islands[at] === islands[culprit] };
}

function cornersOf({ mesh }: State, triangle: number): Offender['values'] {
  const corner = (k: number): (number | string)[] => row(mesh.positions, 3, mesh.indices[triangle * 3 + k]);
  return { a: corner(0), b: corner(1), c: corner(2) };
}

/** The part that draws the most. */
export function heaviestPart(state: State, partNames: readonly string[]): Offenders {
  const all = [...Array(triangleCountOf(state.mesh)).keys()];
  const counts = new Map<number, number>();
  for (const triangle of all) {
    const part = partOf(state, triangle);
    counts.set(part, (counts.get(part) ?? 0) + copyCountOf(state, part));
  }
  const [[part, count] = [0, 0]] = [...counts].sort(([, a], [, b]) => b - a);
  const copies = copyCountOf(state, part);
  const what = `in the heaviest part${copies > 1 ? `, whose ${copies} copies draw ${count}` : ''}`;
  const triangles = all.filter((triangle) => partOf(state, triangle) === part);
  return triangleOffenders(state, partNames, what, triangles, (triangle) => cornersOf(state, triangle));
}

export function suspectsOf(
  code: string,
  { state, inspection, origins }: Inspected,
  culprit: number | string | undefined,
  partNames: readonly string[],
): Offenders | undefined {
  if (typeof culprit === 'string') return colliderOffenders(state, 'most at fault', [culprit]);
  if (culprit === undefined) return undefined;
  const { what, holds, figure } = suspicionOf(code, inspection, culprit);
  // From the state's triangles to the surface's, the culprit first.
  const found = new Map([[origins[culprit], culprit]]);
  for (const [triangle, origin] of origins.entries())
    if (!found.has(origin) && holds(triangle)) found.set(origin, triangle);
  return triangleOffenders(state, partNames, what, [...found.keys()], (origin) => ({
    ...(figure && { [figure[0]]: shown([figure[1][found.get(origin) ?? 0]]) }),
    ...cornersOf(state, origin),
  }));
}
