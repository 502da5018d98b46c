// Loose pieces that lie apart have no skin in common, and may be too many for each to stay a solid. A card of one to
// four triangles, stretched between a piece's own vertices, holds its place and adds nothing to its outline.
import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { facePlanes } from '../measure.js';
import { allocateMesh, copyChannels, copyTags, type Mesh, selectTriangles, triangleOf, trimMesh } from '../mesh.js';
import { cornersByVertex, findPieces } from '../topology.js';
import { collapse, TRIANGLES_A_PIECE } from './collapse.js';
import { Joiner } from './joiner.js';

/** Of a tetrahedron. The first two are a quad where the piece is flat. */
const FACES = [
  [0, 1, 2],
  [1, 0, 3],
  [2, 1, 3],
  [0, 2, 3],
];
/** A tetrahedron's height, over the square root of its base, under which it is flat. */
const FLAT = 0.1;

interface Card {
  /** Four corners of the mesh. */
  readonly corners: readonly number[];
  readonly centre: vec3;
  readonly size: number;
  /** How many of FACES have an area and lie on no other. */
  readonly faces: number;
}

/** Of a mesh of one part. Pieces whose share of the budget can make a solid are collapsed as usual. Two-sided. */
export function cardPieces(mesh: Mesh, budget: number, scratch: Scratch): Mesh {
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  const planes = facePlanes(mesh, scratch);
  const areas = scratch.f64(pieceCount);
  for (let triangle = 0; triangle < pieceOfTriangle.length; triangle++)
    areas[pieceOfTriangle[triangle]] += planes[triangle * 4 + 3];
  const whole = areas.reduce((sum, area) => sum + area, 0);
  const { starts, corners: triangles } = cornersByVertex(pieceOfTriangle, pieceCount, scratch);
  const isSolid = scratch.u8(pieceOfTriangle.length);
  const cards: Card[] = [];
  let solids = 0;
  let fairShare = 0;
  for (let piece = 0; piece < pieceCount; piece++) {
    const own = triangles.subarray(starts[piece], starts[piece + 1]);
    const share = (budget * areas[piece]) / whole;
    if (share < TRIANGLES_A_PIECE) cards.push(cardOf(mesh, own, piece, Math.sqrt(areas[piece])));
    else {
      for (const triangle of own) isSolid[triangle] = 1;
      solids++;
      fairShare += share;
    }
  }
  const room = Math.floor(Math.max(solids * TRIANGLES_A_PIECE, Math.min(fairShare, budget - cards.length)));
  const large = selectTriangles(mesh, isSolid, scratch);
  const kept = solids ? collapse(large, { budget: room, copies: [1], lockBorders: false }, scratch) : large;
  const left = budget - kept.indices.length / 3;
  const result = new Joiner(budget, mesh.layout, scratch);
  result.add(kept);
  result.add(meshOfCards(mesh, spreadOut(cards, left), left, scratch));
  return result.mesh();
}

const pointOf = ({ positions, indices }: Mesh, corner: number, point: vec3): vec3 =>
  vec3.set(
    point,
    positions[indices[corner] * 3],
    positions[indices[corner] * 3 + 1],
    positions[indices[corner] * 3 + 2],
  );

const [SIDE, OTHER_SIDE, NORMAL, POINT]: vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];

/** Leaves the normal, of that length, in NORMAL. */
const doubleArea = (a: vec3, b: vec3, c: vec3): number =>
  vec3.length(vec3.cross(NORMAL, vec3.sub(SIDE, b, a), vec3.sub(OTHER_SIDE, c, a)));

/** Like pieces start from different corners, by `turn`, so that no view sees all of their cards edge-on. */
function cardOf(mesh: Mesh, triangles: Uint32Array, turn: number, size: number): Card {
  const corners = [0, 0, 0, 0];
  const [a, b, c, d]: vec3[] = corners.map(() => [0, 0, 0]);
  const choose = (place: number, score: (point: vec3) => number): void => {
    for (let k = 0, best = -1; k < triangles.length * 3; k++) {
      const corner = triangles[(triangleOf(k) + turn) % triangles.length] * 3 + (k % 3);
      const figure = score(pointOf(mesh, corner, POINT));
      if (figure <= best * 1.001) continue;
      best = figure;
      corners[place] = corner;
    }
    pointOf(mesh, corners[place], [a, b, c, d][place]);
  };
  choose(0, () => 1);
  choose(1, (point) => vec3.distance(point, a));
  choose(0, (point) => vec3.distance(point, b));
  choose(2, (point) => doubleArea(a, b, point));
  choose(0, (point) => doubleArea(point, b, c));
  choose(1, (point) => doubleArea(a, point, c));
  choose(3, (point) => doubleArea(a, b, point) * vec3.distance(point, c));
  const [second, base] = [doubleArea(b, a, d), doubleArea(a, b, c)];
  const height = vec3.dot(NORMAL, vec3.sub(SIDE, d, a)) / base;
  // Wound to face away from the fourth corner.
  if (height > 0) corners.splice(0, 2, corners[1], corners[0]);
  const isFlat = Math.abs(height) < FLAT * Math.sqrt(base);
  const areas = isFlat
    ? [base, vec3.equals(c, d) ? 0 : second]
    : [base, second, doubleArea(c, b, d), doubleArea(a, c, d)];
  const faces = [...areas, 0].findIndex((area) => !(area > 2 * MIN_DOUBLE_AREA));
  return { corners, centre: vec3.lerp([0, 0, 0], a, b, 0.5), size, faces };
}

/** At most `count`, in order of need: each is the largest for its distance from those before it. */
function spreadOut(cards: readonly Card[], count: number): Card[] {
  const waiting = cards.filter(({ faces }) => faces > 0).map((card) => ({ card, gap: Number.MAX_SAFE_INTEGER }));
  const chosen: Card[] = [];
  while (chosen.length < count && waiting.length > 0) {
    let next = 0;
    for (let at = 1; at < waiting.length; at++)
      if (waiting[at].gap * waiting[at].card.size > waiting[next].gap * waiting[next].card.size) next = at;
    const [{ card }] = waiting.splice(next, 1);
    for (const other of waiting) other.gap = Math.min(other.gap, vec3.distance(other.card.centre, card.centre));
    chosen.push(card);
  }
  return chosen;
}

/** Every card gets its first face before any gets a second. */
function meshOfCards(source: Mesh, cards: readonly Card[], budget: number, scratch: Scratch): Mesh {
  const mesh = allocateMesh(cards.length * 4, budget, source.layout, scratch);
  const sourceToVertex = new Map<number, number>();
  let triangle = 0;
  FACES.forEach((places, face) => {
    for (const { corners, faces } of cards) {
      if (face >= faces || triangle === budget) continue;
      places.forEach((place, k) => {
        const from = source.indices[corners[place]];
        const vertex = sourceToVertex.get(from) ?? sourceToVertex.size;
        sourceToVertex.set(from, vertex);
        mesh.positions.set(source.positions.subarray(from * 3, from * 3 + 3), vertex * 3);
        mesh.indices[triangle * 3 + k] = vertex;
        copyChannels(mesh, triangle * 3 + k, source, corners[place]);
      });
      copyTags(mesh, triangle++, source, triangleOf(corners[0]));
    }
  });
  return trimMesh(mesh, sourceToVertex.size, triangle);
}
