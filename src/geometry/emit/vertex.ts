import type { Vec3 } from '../../model/model.js';
import { isWeightChannel } from '../weights.js';

/** Every generated mesh has these channels, before any that its archetype declares. */
export const BASE_LAYOUT = ['u', 'v', 'lock', 'red', 'green', 'alpha', 'growth'] as const;

/** What a per-vertex callback reads and writes. One object is reused for every vertex, so that nothing is allocated. */
export class Vertex {
  /** In a grid: how far across the columns and up the rows, each 0 to 1. */
  s = 0.5;
  t = 0.5;
  /** The same as whole numbers, from 0. On a hole's outline, those of the cell that it lies in. */
  column = 0;
  row = 0;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** Surface coordinates, in metres. */
  u = 0.5;
  v = 0.5;
  /** 1 keeps the vertex in place at every level. */
  lock = 0.5;
  /** Authored masks, 0 to 1. Blue is occlusion, which is traced. */
  red = 0.5;
  green = 0.5;
  alpha = 0.5;
  /** A cause for surfaces: 0 at a root or in the oldest bed, 1 at a tip. */
  growth = 0.5;
  /** The archetype's own channels, in the order that it declared them. */
  readonly extra: Float64Array;
  /** The shares of the plan's soft bones, at the places that `kit.weight` gives. They follow the others in `extra`. */
  readonly weights: Float64Array;

  constructor(layout: readonly string[]) {
    this.extra = new Float64Array(layout.length - BASE_LAYOUT.length);
    this.weights = this.extra.subarray(this.extra.length - layout.filter(isWeightChannel).length);
  }

  moveTo(point: Vec3): void {
    this.x = point[0];
    this.y = point[1];
    this.z = point[2];
  }

  readChannels(from: Float32Array, at: number): void {
    this.u = from[at];
    this.v = from[at + 1];
    this.lock = from[at + 2];
    this.red = from[at + 3];
    this.green = from[at + 4];
    this.alpha = from[at + 5];
    this.growth = from[at + 6];
    for (let k = 0; k < this.extra.length; k++) this.extra[k] = from[at + BASE_LAYOUT.length + k];
  }

  writeChannels(to: Float32Array, at: number): void {
    to[at] = this.u;
    to[at + 1] = this.v;
    to[at + 2] = this.lock;
    to[at + 3] = this.red;
    to[at + 4] = this.green;
    to[at + 5] = this.alpha;
    to[at + 6] = this.growth;
    for (let k = 0; k < this.extra.length; k++) to[at + BASE_LAYOUT.length + k] = this.extra[k];
  }

  readPosition(from: Float32Array, vertex: number): void {
    this.x = from[vertex * 3];
    this.y = from[vertex * 3 + 1];
    this.z = from[vertex * 3 + 2];
  }

  writePosition(to: Float32Array, vertex: number): void {
    to[vertex * 3] = this.x;
    to[vertex * 3 + 1] = this.y;
    to[vertex * 3 + 2] = this.z;
  }
}
