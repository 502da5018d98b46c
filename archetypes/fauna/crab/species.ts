// Lengths are in halves of the shell's width.
export const CRAB_FORMS = ['shore', 'rock', 'swimming', 'fiddler', 'spider'] as const;
export type CrabForm = (typeof CRAB_FORMS)[number];

export interface Build {
  readonly dome: number;
  /** How far the regions of the shell swell between their grooves. */
  readonly relief: number;
  /** The height of the teeth on the rim, and of the last one. */
  readonly tooth: number;
  readonly horn: number;
  /** Times the usual length and girth of the legs. */
  readonly legs: number;
  readonly girth: number;
  /** The sizes of the two claws, the depth of their palms, and the length of their arms. */
  readonly crusher: number;
  readonly cutter: number;
  readonly palm: number;
  readonly arm: number;
  readonly eyeStalk: number;
}

export interface Species {
  /** The shell's radius at even steps from the front to the rear. */
  readonly outline: readonly number[];
  readonly teeth: readonly [least: number, most: number];
  /** Round lobes, in place of hooked teeth. */
  readonly lobed?: boolean;
  /** Spines on each half of the shell. */
  readonly thorns?: number;
  readonly paddles?: boolean;
  readonly build: Build;
}

const SHORE: Build = {
  dome: 0.42,
  relief: 0.068,
  tooth: 0.18,
  horn: 0.24,
  legs: 1,
  girth: 1,
  crusher: 1.15,
  cutter: 0.8,
  palm: 1,
  arm: 1,
  eyeStalk: 0.24,
};

export const SPECIES: Readonly<Record<CrabForm, Species>> = {
  shore: { outline: [0.76, 0.78, 0.88, 0.98, 0.96, 0.84, 0.78, 0.78, 0.75], teeth: [4, 5], build: SHORE },
  rock: {
    outline: [0.7, 0.73, 0.85, 1.03, 1.12, 0.92, 0.72, 0.67, 0.64],
    teeth: [7, 9],
    lobed: true,
    build: {
      ...SHORE,
      dome: 0.47,
      relief: 0.06,
      tooth: 0.09,
      horn: 0.09,
      legs: 0.88,
      girth: 1.1,
      crusher: 1.3,
      cutter: 0.95,
      palm: 1.15,
      eyeStalk: 0.2,
    },
  },
  swimming: {
    outline: [0.62, 0.65, 0.76, 0.92, 1.04, 0.8, 0.68, 0.68, 0.66],
    teeth: [6, 8],
    paddles: true,
    build: {
      ...SHORE,
      dome: 0.36,
      tooth: 0.13,
      horn: 0.46,
      girth: 0.88,
      crusher: 1.25,
      cutter: 0.98,
      palm: 0.7,
      arm: 1.25,
    },
  },
  fiddler: {
    outline: [0.66, 0.73, 0.95, 0.98, 0.88, 0.83, 0.84, 0.78, 0.72],
    teeth: [3, 4],
    build: {
      ...SHORE,
      dome: 0.4,
      relief: 0.055,
      tooth: 0.13,
      horn: 0.1,
      girth: 1.08,
      crusher: 1.85,
      cutter: 0.52,
      palm: 0.88,
      eyeStalk: 0.52,
    },
  },
  spider: {
    outline: [1.08, 0.9, 0.8, 0.8, 0.85, 0.9, 0.92, 0.92, 0.9],
    teeth: [4, 5],
    thorns: 11,
    build: {
      ...SHORE,
      dome: 0.55,
      relief: 0.11,
      tooth: 0.2,
      horn: 0.22,
      legs: 1.5,
      girth: 0.82,
      crusher: 1.05,
      cutter: 0.8,
      palm: 0.66,
      arm: 1.5,
    },
  },
};
