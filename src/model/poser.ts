// A level as a clip leaves it, whether nodes, a skin, morph targets or a vertex animation texture move it.
import { mat4 } from 'gl-matrix';
import { heapScratch } from '../kernels/scratch.js';
import { findAttribute, floatsOf } from './authored.js';
import {
  type MergedMesh,
  measureFaces,
  mergeDraws,
  normalizeAll,
  placeStream,
  STREAMS,
  type Stream,
} from './merged-mesh.js';
import type { Clip, Level, Model, PartNode, Pose, Primitive, Skin, VertexAnimation } from './model.js';
import { valueAt } from './tracks.js';
import { framesBefore, texelOf, VAT_STEPS } from './vat.js';
import { compose, type Draw, drawsOf, identity, mapNodes } from './walk.js';

/** All that posing needs of a model. */
export interface Rig extends Pick<Model, 'markers' | 'skin' | 'clips'> {
  readonly levels: readonly Pick<Level, 'node' | 'vat'>[];
}

/** One frame of one clip. */
export interface Moment {
  readonly clip: Clip;
  readonly key: number;
}

export const momentsOf = ({ clips = [] }: Pick<Model, 'clips'>): Moment[] =>
  clips.flatMap((clip) => Array.from(clip.times, (_, key) => ({ clip, key })));

export function moved<T extends Pose & { readonly name: string }>(item: T, moment?: Moment): T {
  const tracks = moment?.clip.tracks.filter(({ node }) => node === item.name);
  if (!(moment && tracks?.length)) return item;
  const time = moment.clip.times[moment.key];
  return { ...item, ...Object.fromEntries(tracks.map((track) => [track.path, valueAt(track, time)])) };
}

/** From each marker to the asset, by name. */
export function markerMatrices({ markers }: Pick<Model, 'markers'>, moment?: Moment): Map<string | undefined, mat4> {
  const matrices = new Map<string | undefined, mat4>();
  for (const marker of markers)
    matrices.set(marker.name, compose(matrices.get(marker.parent) ?? identity(), moved(marker, moment)));
  return matrices;
}

/** 16 a joint: from the mesh to the asset. */
export function jointMatrices(skin: Skin, markers: ReadonlyMap<string | undefined, mat4>): Float64Array {
  const matrices = new Float64Array(skin.inverseBinds.length);
  for (let joint = 0, at = 0; at < matrices.length; joint++, at += 16) {
    const matrix = markers.get(skin.joints[joint]);
    if (matrix) mat4.multiply(matrices.subarray(at, at + 16), matrix, skin.inverseBinds.subarray(at, at + 16));
  }
  return matrices;
}

/** In place. `w` is 1 for points and 0 for directions. An author's second set of four joints counts too. */
function bend(values: Float64Array, stride: number, w: number, primitive: Primitive, m: Float64Array): void {
  const { joints, weights } = primitive as Required<Primitive>;
  const [moreJoints, more] = ['JOINTS_1', 'WEIGHTS_1'].map((semantic) => findAttribute(primitive.attributes, semantic));
  const moreWeights = moreJoints && more ? floatsOf(more) : weights;
  const otherJoints = moreJoints?.values ?? joints;
  const influences = moreWeights === weights ? 4 : 8;
  for (let at = 0, first = 0; at < values.length; at += stride, first += 4) {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    let bentX = 0;
    let bentY = 0;
    let bentZ = 0;
    for (let k = 0; k < influences; k++) {
      const weight = k < 4 ? weights[first + k] : moreWeights[first + k - 4];
      if (weight === 0) continue;
      const from = (k < 4 ? joints[first + k] : otherJoints[first + k - 4]) * 16;
      bentX += weight * (m[from] * x + m[from + 4] * y + m[from + 8] * z + m[from + 12] * w);
      bentY += weight * (m[from + 1] * x + m[from + 5] * y + m[from + 9] * z + m[from + 13] * w);
      bentZ += weight * (m[from + 2] * x + m[from + 6] * y + m[from + 10] * z + m[from + 14] * w);
    }
    values[at] = bentX;
    values[at + 1] = bentY;
    values[at + 2] = bentZ;
  }
}

export const morphWeightsOf = ({ weights, mesh }: PartNode): readonly number[] => weights ?? mesh?.weights ?? [];

/** In place. Tangents stay as they are at rest. */
function morph(values: Float64Array, stream: Stream, { targets = [] }: Primitive, weights: readonly number[]): void {
  targets.forEach((target, at) => {
    const offsets = stream !== 'tangents' && findAttribute(target, stream === 'normals' ? 'NORMAL' : 'POSITION');
    if (!offsets || !weights[at]) return;
    for (let k = 0; k < values.length; k++) values[k] += weights[at] * offsets.values[k];
  });
}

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

/** Writes one stream of a level, laid out as `mergeDraws` lays it out. */
function pose(all: Float64Array, stream: Stream, rig: Rig, index: number, moment?: Moment): Float64Array {
  const { node: tree, vat } = rig.levels[index];
  const stride = stream === 'tangents' ? 4 : 3;
  const markers = markerMatrices(rig, moment);
  const skins = new Map<Skin, Float64Array>();
  let start = 0;
  for (const { node, primitive, matrix } of drawsOf({ node: mapNodes(tree, (own) => moved(own, moment)) })) {
    const values = all.subarray(start, start + primitive[stream].length);
    start += (primitive.positions.length / 3) * stride;
    values.set(primitive[stream]);
    morph(values, stream, primitive, morphWeightsOf(node));
    if (moment && vat && primitive.vatUvs)
      lookUp(values, stream, primitive.vatUvs, vat, framesBefore(rig, moment.clip) + moment.key);
    const skin = primitive.joints && (node.skin ?? rig.skin);
    if (!skin) {
      placeStream(values, stream, matrix);
      continue;
    }
    // A skinned mesh takes no notice of its own node.
    const matrices = skins.get(skin) ?? jointMatrices(skin, markers);
    skins.set(skin, matrices);
    bend(values, stride, Number(stream === 'positions'), primitive, matrices);
    // An author's joints may scale.
    if (node.skin && stream !== 'positions') normalizeAll(values, stride);
  }
  return all;
}

/** An author's skin or morph targets may bend a mesh though no clip plays. */
export const isBentAtRest = (draws: readonly Draw[]): boolean =>
  draws.some(({ node }) => node.skin || morphWeightsOf(node).some(Boolean));

/** A level with no clip playing. */
export function meshAtRest(rig: Rig, index: number, scratch = heapScratch): MergedMesh {
  const draws = drawsOf(rig.levels[index]);
  const mesh = mergeDraws(draws, scratch);
  if (!isBentAtRest(draws)) return mesh;
  for (const stream of STREAMS) pose(mesh[stream], stream, rig, index);
  return Object.assign(mesh, measureFaces(mesh, scratch));
}

export class Poser {
  private readonly buffers: Readonly<Record<Stream, Float64Array>>;

  constructor(
    private readonly rig: Rig,
    private readonly index: number,
    scratch = heapScratch,
    readonly rest: MergedMesh = meshAtRest(rig, index, scratch),
  ) {
    const like = (stream: Stream): Float64Array => scratch.f64(rest[stream].length);
    this.buffers = { positions: like('positions'), normals: like('normals'), tangents: like('tangents') };
  }

  /** One stream, laid out as in `rest`; with no moment, as the skin alone leaves it. The next call overwrites it. */
  read(stream: Stream, moment?: Moment): Float64Array {
    return pose(this.buffers[stream], stream, this.rig, this.index, moment);
  }

  /** It lasts until the next call. */
  surface(moment: Moment): MergedMesh {
    const [positions, normals, tangents] = STREAMS.map((stream) => this.read(stream, moment));
    return { ...this.rest, positions, normals, tangents, ...measureFaces({ ...this.rest, positions }) };
  }
}
