// Broken stone: convex blocks fused exactly, so that faces stay flat and edges sharp at any triangle count.
import type { Manifold } from 'manifold-3d';
import { BakeError } from '../../io/errors.js';
import type { Scratch } from '../../kernels/scratch.js';
import type { Vec3 } from '../../model/model.js';
import { libraries } from '../libraries.js';
import { boundsOf, facePlanes } from '../measure.js';
import { allocateMesh, type Mesh, selectTriangles, triangleCountOf, triangleOf, vertexCountOf } from '../mesh.js';
import { collapse } from '../reduce/collapse.js';
import { thickenMesh } from '../reduce/thicken.js';
import { findPieces } from '../topology.js';
import type { EmitContext } from './lattice.js';
import { type Refined, refine } from './refine.js';
import { roundOff } from './round-off.js';
import { BASE_LAYOUT } from './vertex.js';
import { type ExposedPoint, weather } from './weather.js';

/** The hull of its points. */
export interface Block {
  readonly points: readonly Vec3[];
  /** The alpha mask of its faces. */
  readonly alpha?: number;
}

export interface BlocksOptions {
  /** Taken out of the rest. */
  readonly hollows?: readonly Block[];
  /** Metres. Steps and slivers smaller than this are closed. */
  readonly tolerance: number;
  /** Its faces are cut evenly into this many. By default they are left whole. */
  readonly triangles?: number;
  /** Pieces that lie wholly above this height are loose, and are left out. */
  readonly ground?: number;
  /** Passes of wear, before the weather. Each rounds its edges by about a third of a triangle. What is under `ground` stays. */
  readonly rounding?: number;
  /** Moves each vertex, and sets its channels. A move that would turn a triangle over is shortened. */
  readonly weather?: (point: ExposedPoint) => void;
}

const ALPHA = BASE_LAYOUT.indexOf('alpha');

function fuse(blocks: readonly Block[], hollows: readonly Block[], { layout, scratch }: EmitContext): Mesh {
  const { Manifold } = libraries().manifold;
  const solids: Manifold[] = [];
  const kept = (solid: Manifold): Manifold => solids[solids.push(solid) - 1];
  const alphas = new Map<number, number>();
  const hullOf = ({ points, alpha = 0 }: Block): Manifold => {
    const hull = kept(kept(Manifold.hull(points.map(([x, y, z]) => [x, y, z]))).asOriginal());
    alphas.set(hull.originalID(), alpha);
    return hull;
  };
  try {
    const whole = kept(Manifold.union(blocks.map(hullOf)));
    const solid = kept(Manifold.difference([whole, ...hollows.map(hullOf)]));
    const { numVert, numTri, vertProperties, triVerts, runIndex, runOriginalID } = solid.getMesh();
    const mesh = allocateMesh(numVert, numTri, layout, scratch);
    mesh.positions.set(vertProperties);
    mesh.indices.set(triVerts);
    for (let run = 0; run < runOriginalID.length; run++) {
      const alpha = alphas.get(runOriginalID[run]) ?? 0;
      for (let corner = runIndex[run]; corner < runIndex[run + 1]; corner++)
        mesh.channels[corner * layout.length + ALPHA] = alpha;
    }
    return mesh;
  } finally {
    for (const solid of solids) solid.delete();
  }
}

/** Leaves out the voids that blocks enclose, and the pieces that nothing holds up. */
function keepStanding(mesh: Mesh, ground: number, scratch: Scratch): Mesh {
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  const faces = facePlanes(mesh, scratch);
  const volumes = scratch.f64(pieceCount);
  const stands = scratch.u8(pieceCount);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const triangle = triangleOf(corner);
    const y = mesh.positions[mesh.indices[corner] * 3 + 1];
    volumes[pieceOfTriangle[triangle]] += y * faces[triangle * 4 + 1] * faces[triangle * 4 + 3];
    if (y <= ground) stands[pieceOfTriangle[triangle]] = 1;
  }
  const { diagonal } = boundsOf(mesh.positions);
  const speck = 3e-6 * diagonal * diagonal * diagonal;
  const keep = scratch.u8(pieceOfTriangle.length);
  for (let triangle = 0; triangle < keep.length; triangle++)
    keep[triangle] = volumes[pieceOfTriangle[triangle]] > speck ? stands[pieceOfTriangle[triangle]] : 0;
  return selectTriangles(mesh, keep, scratch);
}

/** The mean alpha round each vertex, so that no seam is left between two blocks. */
function vertexAlphas({ mesh, origins }: Refined, coarse: Mesh, scratch: Scratch): Float32Array {
  const alphas = scratch.f32(vertexCountOf(mesh));
  const counts = scratch.u16(alphas.length);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const vertex = mesh.indices[corner];
    const alpha = coarse.channels[origins[triangleOf(corner)] * 3 * coarse.layout.length + ALPHA];
    alphas[vertex] += (alpha - alphas[vertex]) / ++counts[vertex];
  }
  return alphas;
}

export function emitBlocks(blocks: readonly Block[], options: BlocksOptions, context: EmitContext): Mesh {
  const { hollows = [], tolerance, triangles, rounding = 0, ground = Infinity } = options;
  const { scratch } = context;
  const exact = keepStanding(fuse(blocks, hollows, context), ground, scratch);
  if (!exact.indices.length) throw new BakeError('bad-shape', 'the blocks leave no solid that reaches the ground');
  const budget = triangles ?? triangleCountOf(exact);
  const coarse = collapse(exact, { budget, copies: [1], lockBorders: true, tolerance }, scratch);
  const refined = refine(coarse, triangles ?? 0, scratch);
  roundOff(refined.mesh, rounding, options.ground ?? -Infinity, scratch);
  weather(refined.mesh, vertexAlphas(refined, coarse, scratch), options.weather ?? (() => {}), scratch);
  // Weather can wear through a thin slab from both sides.
  thickenMesh(refined.mesh, scratch);
  return refined.mesh;
}
