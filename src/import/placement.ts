export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254 };
export const UNITS = ['m', 'cm', 'mm', 'in'] as const;
export const UP_AXES = ['y', 'z'] as const;
export const PIVOTS = ['file', 'base', 'centre'] as const;

/** What a user says of how a file lies. Each overrides what the file says. */
export interface Placement {
  /** The longest side, in metres. It overrides `units`. */
  readonly size?: number;
  readonly units?: (typeof UNITS)[number];
  readonly up?: (typeof UP_AXES)[number];
  /** `base` is the middle of the underside of its bounds. */
  readonly pivot?: (typeof PIVOTS)[number];
}
