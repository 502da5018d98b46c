// Gives new geometry the skin and the morph targets of the source's nearest point.
import { mat4 } from 'gl-matrix';
import type { Mesh } from '../geometry/mesh.js';
import { NEAREST_STRIDE, nearestPoints } from '../geometry/nearest.js';
import { transformVectors } from '../geometry/transform.js';
import { heapScratch } from '../kernels/scratch.js';
import { TAG_PATCH, TAG_STRIDE } from '../kernels/shared.js';
import { placeStream, STREAMS, turnOver } from '../model/merged-mesh.js';
import type { PartNode, Primitive, Skin } from '../model/model.js';
import { markerMatrices, morphWeightsOf, Poser, type Rig } from '../model/poser.js';
import { vertexCountOf } from '../model/vertices.js';
import { type Draw, drawsOf, mapNodes } from '../model/walk.js';
import { type Flattening, flatten } from './flatten.js';
import type { Groups } from './groups.js';

/** Weights are whole numbers of these steps, so that four floats sum to exactly 1. */
const STEPS = 4096;

/** A primitive in the asset's space, as a node with this matrix must hold it. It changes the primitive's own arrays. */
export function inSpaceOf(primitive: Primitive, matrix: mat4): Primitive {
  const back = mat4.invert([], matrix);
  if (!back || mat4.exactEquals(matrix, mat4.create())) return primitive;
  for (const stream of STREAMS) {
    const values = new Float64Array(primitive[stream]);
    placeStream(values, stream, back);
    primitive[stream].set(values);
  }
  for (const [{ values }] of primitive.targets ?? []) transformVectors(values as Float32Array, 3, back, 0);
  if (mat4.determinant(back) < 0) turnOver(primitive.indices);
  return primitive;
}

/** A vertex of the source, and its share in a point. */
type Share = readonly [vertex: number, share: number];

export class MotionTransfer {
  private readonly draws: readonly Draw[];
  private readonly firstVertices: number[] = [0];
  private readonly skins = new Map<Skin, Map<string, Skin>>();
  private mesh: Mesh | undefined;

  constructor(
    private readonly rig: Rig,
    private readonly parts: Groups & Flattening,
  ) {
    this.draws = drawsOf(rig.levels[0]);
    for (const [at, { primitive }] of this.draws.entries())
      this.firstVertices.push(this.firstVertices[at] + vertexCountOf(primitive));
  }

  /** The same joints, bound as they stand at rest to a mesh under a node with this matrix. */
  skinAt(skin: Skin, matrix: mat4): Skin {
    const known = this.skins.get(skin) ?? new Map<string, Skin>();
    const worlds = markerMatrices(this.rig);
    const bind = (joint: string): number[] =>
      Array.from(mat4.multiply([], mat4.invert([], worlds.get(joint) as mat4) ?? mat4.create(), matrix));
    const bound = known.get(`${matrix}`) ?? { ...skin, inverseBinds: Float32Array.from(skin.joints.flatMap(bind)) };
    this.skins.set(skin, known.set(`${matrix}`, bound));
    return bound;
  }

  private weigh(
    places: readonly { draw: number; shares: Share[] }[],
    skin: Skin,
  ): Pick<Primitive, 'joints' | 'weights'> {
    const joints = new (skin.joints.length > 256 ? Uint16Array : Uint8Array)(places.length * 4);
    const weights = new Float32Array(places.length * 4);
    places.forEach(({ draw, shares }, vertex) => {
      const { joints: own = [], weights: ownWeights = [] } = this.draws[draw].primitive;
      const sums = new Map<number, number>();
      for (const [from, share] of shares) {
        const first = (from - this.firstVertices[draw]) * 4;
        for (let at = first; at < first + 4; at++)
          if (ownWeights[at] * share > 0) sums.set(own[at], (sums.get(own[at]) ?? 0) + ownWeights[at] * share);
      }
      const heaviest = [...sums].sort((a, b) => b[1] - a[1]).slice(0, 4);
      const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
      weights[vertex * 4] = 1;
      heaviest.forEach(([joint, weight], rank) => {
        const steps = rank && Math.round((STEPS * weight) / total);
        joints[vertex * 4 + rank] = rank === 0 || steps ? joint : 0;
        if (rank) weights[vertex * 4 + rank] = steps / STEPS;
        weights[vertex * 4] -= steps / STEPS;
      });
    });
    return { joints, weights };
  }

  /** How far each of the source's vertices moves, in the asset's space, when one of a node's targets gains a weight of 1. */
  private offsetsOf(node: PartNode, target: number, rest: Float32Array): Float64Array {
    const weights = (node.primitives[0].targets ?? []).map(
      (_, at) => (morphWeightsOf(node)[at] ?? 0) + Number(at === target),
    );
    const tree = mapNodes(this.rig.levels[0].node, (other) =>
      other.name === node.name ? { ...other, weights } : other,
    );
    return new Poser({ ...this.rig, levels: [{ node: tree }] }, 0).rest.positions.map((value, at) => value - rest[at]);
  }

  /** The primitive lies in the asset's space, at rest, and stands for part of what `node` draws. */
  onto(primitive: Primitive, node: PartNode): Primitive {
    const targets = node.primitives[0]?.targets ?? [];
    if (!(node.skin || targets.length)) return primitive;
    this.mesh ??= flatten(this.rig, { tagsOf: this.parts.tagsOf });
    const { indices, tags, positions: rest } = this.mesh;
    const nearest = nearestPoints(this.mesh, primitive.positions, heapScratch, {
      part: this.parts.groupOf.get(node.name),
    });
    const places = Array.from({ length: vertexCountOf(primitive) }, (_, vertex) => {
      const [triangle, second, third] = nearest.subarray(vertex * NEAREST_STRIDE);
      const shares = [1 - second - third, second, third].map((share, k): Share => [indices[triangle * 3 + k], share]);
      return { draw: tags[triangle * TAG_STRIDE + TAG_PATCH] - 1, shares };
    });
    const moved = targets.map((_, target) => {
      const offsets = this.offsetsOf(node, target, rest);
      const values = primitive.positions.map((_, at) =>
        places[(at / 3) | 0].shares.reduce((sum, [from, share]) => sum + share * offsets[from * 3 + (at % 3)], 0),
      );
      // The targets' weights at rest are in the positions already, and a viewer would add them again.
      for (let at = 0; at < values.length; at++)
        primitive.positions[at] -= (morphWeightsOf(node)[target] ?? 0) * values[at];
      return [{ semantic: 'POSITION', size: 3, values, normalized: false }];
    });
    return {
      ...primitive,
      ...(node.skin && this.weigh(places, node.skin)),
      ...(moved.length > 0 && { targets: moved }),
    };
  }
}
