export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254 };
export const UNITS = ['m', 'cm', 'mm', 'in'] as const;
export const UP_AXES = ['y', 'z'] as const;
export const PIVOTS = ['file', 'base', 'centre'] as const;

/** In the mesh's own lengths. Further out, 32-bit positions are coarser than a ten-thousandth of it. */
const FAR = 1000;

export const isFar = (min: ArrayLike<number>, max: ArrayLike<number>): boolean =>
  Math.max(Math.abs(min[0]), Math.abs(min[1]), Math.abs(min[2])) >
  FAR * Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);

/** What a user says of how a file lies. Each overrides what the file says. */
export interface Placement {
  /** The longest side, in metres. It overrides `units`. */
  readonly size?: number;
  readonly units?: (typeof UNITS)[number];
  readonly up?: (typeof UP_AXES)[number];
  /** `base` is the middle of the underside of its bounds. */
  readonly pivot?: (typeof PIVOTS)[number];
}
