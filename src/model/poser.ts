// A level as a clip leaves it, whether nodes, a skin or a vertex animation texture move it.

import { mat4 } from 'gl-matrix';
import { heapScratch } from '../kernels/scratch.js';
import { type MergedMesh, measureFaces, mergeDraws, transform } from './merged-mesh.js';
import type { Clip, Level, Model, PartNode, Pose, Primitive, VertexAnimation } from './model.js';
import { framesBefore, texelOf, VAT_STEPS } from './vat.js';
import { drawsOf, matrixOf } from './walk.js';

/** One key of one clip. */
export interface Moment {
  readonly clip: Clip;
  readonly key: number;
}

export const momentsOf = ({ clips = [] }: Model): Moment[] =>
  clips.flatMap((clip) => Array.from(clip.times, (_, key) => ({ clip, key })));

export function moved<T extends Pose & { readonly name: string }>(item: T, moment?: Moment): T {
  const track = moment?.clip.tracks.find(({ node }) => node === item.name);
  if (!(moment && track)) return item;
  const valueIn = (keys: Float32Array, width: number): number[] => [
    ...keys.subarray(moment.key * width, (moment.key + 1) * width),
  ];
  return {
    ...item,
    translation: track.translations ? valueIn(track.translations, 3) : item.translation,
    rotation: track.rotations ? valueIn(track.rotations, 4) : item.rotation,
  };
}

const movedNode = (node: PartNode, moment?: Moment): PartNode => ({
  ...moved(node, moment),
  children: node.children.map((child) => movedNode(child, moment)),
});

/** 16 a joint: from the asset at rest to the asset at that moment. */
function jointMatrices({ skin, markers: atRest }: Model, moment?: Moment): Float64Array {
  const matrices = new Float64Array(skin?.inverseBinds.length ?? 0);
  const markers = atRest.map((marker) => moved(marker, moment));
  for (const marker of markers) {
    const at = (skin?.joints.indexOf(marker.name) ?? -1) * 16;
    if (!skin || at < 0) continue;
    const matrix = matrixOf({ markers }, marker);
    matrices.set(mat4.multiply(matrix, matrix, skin.inverseBinds.subarray(at, at + 16)), at);
  }
  return matrices;
}

/** In place. `w` is 1 for points and 0 for directions. */
function bend(values: Float64Array, stride: number, w: number, primitive: Primitive, m: Float64Array): void {
  const { joints, weights } = primitive as Required<Primitive>;
  for (let at = 0, influence = 0; at < values.length; at += stride) {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    let bentX = 0;
    let bentY = 0;
    let bentZ = 0;
    for (const end = influence + 4; influence < end; influence++) {
      const weight = weights[influence];
      if (weight === 0) continue;
      const from = joints[influence] * 16;
      bentX += weight * (m[from] * x + m[from + 4] * y + m[from + 8] * z + m[from + 12] * w);
      bentY += weight * (m[from + 1] * x + m[from + 5] * y + m[from + 9] * z + m[from + 13] * w);
      bentZ += weight * (m[from + 2] * x + m[from + 6] * y + m[from + 10] * z + m[from + 14] * w);
    }
    values[at] = bentX;
    values[at + 1] = bentY;
    values[at + 2] = bentZ;
  }
}

type Stream = 'positions' | 'normals' | 'tangents';

/** In place. The maps hold no tangents, so those stay as they are at rest. */
function lookUp(values: Float64Array, stream: Stream, uvs: Float32Array, vat: VertexAnimation, frame: number): void {
  const { high, low, normal, min, max } = vat;
  for (let vertex = 0; stream !== 'tangents' && vertex < uvs.length / 2; vertex++) {
    const from = (texelOf(vat, uvs, vertex) + frame * vat.rowsPerFrame * high.width) * 3;
    for (let k = 0; k < 3; k++) {
      const steps = 256 * high.pixels[from + k] + low.pixels[from + k];
      if (stream === 'normals') values[vertex * 3 + k] = normal.pixels[from + k] / 127.5 - 1;
      else values[vertex * 3 + k] += min[k] + ((max[k] - min[k]) * steps) / VAT_STEPS;
    }
  }
}

export class Poser {
  private readonly level: Level;
  private readonly buffers: Readonly<Record<Stream, Float64Array>>;

  constructor(
    private readonly model: Model,
    index: number,
    scratch = heapScratch,
    readonly rest: MergedMesh = mergeDraws(drawsOf(model.levels[index]), scratch),
  ) {
    this.level = model.levels[index];
    const like = (stream: Stream): Float64Array => scratch.f64(rest[stream].length);
    this.buffers = { positions: like('positions'), normals: like('normals'), tangents: like('tangents') };
  }

  /** One stream, laid out as in `rest`; with no moment, as the skin alone leaves it. The next call overwrites it. */
  read(stream: Stream, moment?: Moment): Float64Array {
    const { model, level } = this;
    const all = this.buffers[stream];
    const stride = stream === 'tangents' ? 4 : 3;
    const matrices = jointMatrices(model, moment);
    let start = 0;
    for (const { primitive, matrix } of drawsOf({ ...level, node: movedNode(level.node, moment) })) {
      const values = all.subarray(start, start + primitive[stream].length);
      start += values.length;
      values.set(primitive[stream]);
      if (moment && level.vat && primitive.vatUvs)
        lookUp(values, stream, primitive.vatUvs, level.vat, framesBefore(model, moment.clip) + moment.key);
      // A skinned mesh takes no notice of its own node.
      if (primitive.joints) bend(values, stride, Number(stream === 'positions'), primitive, matrices);
      else transform(values, stride, matrix, stream === 'positions' ? 'points' : 'directions');
    }
    return all;
  }

  /** It lasts until the next call. */
  surface(moment: Moment): MergedMesh {
    const [positions, normals, tangents] = (['positions', 'normals', 'tangents'] as const).map((stream) =>
      this.read(stream, moment),
    );
    return { ...this.rest, positions, normals, tangents, ...measureFaces({ ...this.rest, positions }) };
  }
}
