// Cards of foliage cannot be collapsed. Some go, and the rest grow to cover as much as all did.
import { heapScratch } from '../../kernels/scratch.js';
import type { PartNode, Primitive } from '../../model/model.js';
import { isAlphaTested } from '../../model/pbr.js';
import { vertexCountOf, withTriangles } from '../../model/vertices.js';
import { drawsOf, mapPrimitives } from '../../model/walk.js';
import { libraries } from '../libraries.js';
import { createSets, findSet, joinSets } from '../topology.js';

/** A larger piece is a surface with holes in it. */
const MOST_CARD_TRIANGLES = 32;
const MOST_GROWTH = 1.8;

interface Leaf {
  readonly triangles: number[];
  readonly centre: number[];
}

function leavesOf({ positions, indices, material }: Primitive): Leaf[] {
  if (!isAlphaTested(material)) return [];
  const firsts = libraries().meshopt.MeshoptSimplifier.generatePositionRemap(positions, 3);
  const sets = createSets(firsts.length, heapScratch);
  for (let at = 0; at < indices.length; at++) joinSets(sets, firsts[indices[at]], firsts[indices[at - (at % 3)]]);
  const pieces = new Map<number, Leaf>();
  for (let at = 0; at < indices.length; at++) {
    const root = findSet(sets, firsts[indices[at]]);
    const leaf = pieces.get(root) ?? { triangles: [], centre: [0, 0, 0] };
    pieces.set(root, leaf);
    if (at % 3 === 0) leaf.triangles.push(at / 3);
    for (let k = 0; k < 3; k++) leaf.centre[k] += positions[indices[at] * 3 + k];
  }
  return [...pieces.values()]
    .filter(({ triangles }) => triangles.length <= MOST_CARD_TRIANGLES)
    .map(({ triangles, centre }) => ({ triangles, centre: centre.map((sum) => sum / (3 * triangles.length)) }));
}

/** Halves along the longest side, again and again, so that neighbours in the list are neighbours in space. */
function inSpatialOrder(leaves: readonly Leaf[]): Leaf[] {
  if (leaves.length < 3) return [...leaves];
  const spans = [0, 1, 2].map((axis) => {
    const values = Float64Array.from(leaves, ({ centre }) => centre[axis]).sort();
    return values[values.length - 1] - values[0];
  });
  const axis = spans.indexOf(Math.max(...spans));
  const sorted = leaves.toSorted((a, b) => a.centre[axis] - b.centre[axis]);
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)].flatMap(inSpatialOrder);
}

function thinned(primitive: Primitive, share: number): Primitive | undefined {
  const leaves = inSpatialOrder(leavesOf(primitive));
  if (!leaves.length) return primitive;
  const growth = Math.min(MOST_GROWTH, 1 / Math.sqrt(share));
  const positions = primitive.positions.slice();
  const isDropped = new Uint8Array(primitive.indices.length / 3);
  leaves.forEach(({ triangles, centre }, at) => {
    const stays = Math.round((at + 1) * share) > Math.round(at * share);
    for (const triangle of triangles) {
      isDropped[triangle] = Number(!stays);
      for (const vertex of primitive.indices.subarray(triangle * 3, triangle * 3 + 3))
        for (let k = 0; k < 3; k++)
          positions[vertex * 3 + k] = centre[k] + (primitive.positions[vertex * 3 + k] - centre[k]) * growth;
    }
  });
  const indices = primitive.indices.filter((_, corner) => !isDropped[(corner / 3) | 0]);
  const rest = withTriangles({ ...primitive, positions }, indices);
  return vertexCountOf(rest) ? rest : undefined;
}

/** As they are drawn. */
export function countFoliage(tree: PartNode): { cards: number; triangles: number } {
  const known = new Map<Primitive, Leaf[]>();
  const leaves = drawsOf({ node: tree }).flatMap(({ primitive }) => {
    known.set(primitive, known.get(primitive) ?? leavesOf(primitive));
    return known.get(primitive) ?? [];
  });
  return { cards: leaves.length, triangles: leaves.reduce((sum, { triangles }) => sum + triangles.length, 0) };
}

/** Keeps this share of the cards, evenly through the crown. */
export const thinFoliage = (tree: PartNode, share: number): PartNode =>
  mapPrimitives(tree, (primitive) => thinned(primitive, share));
