// What both kinds of support are planned from.
import { radians, type Vec3 } from '../../../src/authoring/index.js';
import type { Finish } from '../finish.js';
import type { Foot } from './feet.js';

export interface Frame extends Finish {
  readonly height: number;
  /** Without one, it ends below in a second mount, to stand on another support. */
  readonly foot?: Foot;
  /** Degrees about Y, from +Z, at which the feet stand, and how far out. One foot stands in the middle. */
  readonly bearings: readonly number[];
  readonly spread: number;
  readonly sector: number;
}

/** The height of the tide line, below which it is overgrown. */
export const tideOf = ({ height }: Frame): number => 0.55 + 0.32 * height;

export const polar = (bearing: number, out: number, y: number): Vec3 => [
  out * Math.sin(radians(bearing)),
  y,
  out * Math.cos(radians(bearing)),
];
