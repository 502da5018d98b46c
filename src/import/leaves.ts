// Tells foliage, which a player walks through, from the rest of what alpha cuts.
import { sizeOf, tightBox } from '../geometry/colliders/boxes.js';
import { soupOf } from '../geometry/colliders/soup.js';
import { facePlanes } from '../geometry/measure.js';
import { type Mesh, selectTriangles, triangleCountOf } from '../geometry/mesh.js';
import { findPieces } from '../geometry/topology.js';
import type { Scratch } from '../kernels/scratch.js';
import type { PartNode } from '../model/model.js';
import { alphaTestOf } from '../model/pbr.js';
import { drawsOf } from '../model/walk.js';

/** A piece that alpha takes this much of is a card. Bark may share its material, and loses nothing. */
const CUT_SHARE = 0.15;
/** Cards that together are this flat are a fence or a grating. */
const FLATNESS = 0.1;
/** The weights of a triangle's second and third corners. */
const SAMPLES = [1, 4, 7].flatMap((b) => [1, 4, 7].filter((c) => b + c < 9).map((c) => [b / 9, c / 9]));

function cutShares(tree: PartNode, shares: Float32Array): Float32Array {
  const uv = new Float64Array(2);
  let first = 0;
  for (const { primitive } of drawsOf({ node: tree })) {
    const { indices, uv0, material } = primitive;
    const isCut = uv0.length > 0 && alphaTestOf(material);
    for (let corner = 0; isCut && corner < indices.length; corner += 3) {
      for (const [b, c] of SAMPLES) {
        for (let k = 0; k < 2; k++) {
          const start = uv0[indices[corner] * 2 + k];
          uv[k] =
            start + b * (uv0[indices[corner + 1] * 2 + k] - start) + c * (uv0[indices[corner + 2] * 2 + k] - start);
        }
        if (isCut(uv)) shares[first + corner / 3] += 1 / SAMPLES.length;
      }
    }
    first += indices.length / 3;
  }
  return shares;
}

/** 1 for each triangle of a leaf, and the leaves' share of the area. `mesh` has the corners of the tree's draws, in order. */
export function findLeaves(mesh: Mesh, tree: PartNode, scratch: Scratch): { isLeaf: Uint8Array; share: number } {
  const cuts = cutShares(tree, scratch.f32(triangleCountOf(mesh)));
  const planes = facePlanes(mesh, scratch);
  const { pieceOfTriangle: pieces, pieceCount } = findPieces(mesh, scratch);
  const excess = scratch.f64(pieceCount);
  for (let triangle = 0; triangle < cuts.length; triangle++)
    excess[pieces[triangle]] += (cuts[triangle] - CUT_SHARE) * planes[triangle * 4 + 3];
  const isLeaf = scratch.u8(cuts.length);
  let [leaves, all] = [0, 0];
  for (let triangle = 0; triangle < cuts.length; triangle++) {
    isLeaf[triangle] = excess[pieces[triangle]] > 0 ? 1 : 0;
    leaves += isLeaf[triangle] * planes[triangle * 4 + 3];
    all += planes[triangle * 4 + 3];
  }
  if (!leaves) return { isLeaf, share: 0 };
  const size = sizeOf(tightBox(soupOf(selectTriangles(mesh, isLeaf, scratch), scratch), 0));
  const isFence = Math.min(...size) < FLATNESS * Math.max(...size);
  return isFence ? { isLeaf: isLeaf.fill(0), share: 0 } : { isLeaf, share: leaves / all };
}
