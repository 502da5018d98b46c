// Lengths are shares of the body's, and x runs from 0 at the nose to 1 at the root of the tail.
import type { FishForm, Livery } from '../../surfaces/fish.js';

export interface Build {
  /** The deepest place, and how far the back, the belly and each flank lie from the axis there. */
  readonly peak: number;
  readonly back: number;
  readonly belly: number;
  readonly width: number;
  /** Half the depth of the tail stalk, and how long the body stays full before it. */
  readonly stalk: number;
  readonly fullness: number;
  /** Under 1 the snout is blunt; over 1 it is drawn out. */
  readonly snout: number;
  /** The mouth: its height at the tip, its length, its fall to the corner, half its opening and half its width. */
  readonly mouth: number;
  readonly gape: number;
  readonly droop: number;
  readonly opening: number;
  readonly jawWidth: number;
  /** How far the lower jaw leads the upper. */
  readonly jut: number;
  readonly lip: number;
  /** The rear edge of the gill cover. */
  readonly gill: number;
  readonly eyeX: number;
  readonly eye: number;
  /** The tail fin: degrees from the axis to a lobe, a lobe's length, and the middle ray's. */
  readonly tailSpread: number;
  readonly lobe: number;
  readonly notch: number;
  readonly pectoral: number;
}

/** A fin on the midline. Its rays lean back by `rake` degrees, from the first to the last. */
export interface MedianFin {
  readonly from: number;
  readonly to: number;
  readonly heights: readonly number[];
  readonly rake: readonly [number, number];
  readonly rays: number;
  /** The share of its rays, from the front, that are spines. */
  readonly spiny?: number;
}

export interface Species {
  readonly name: string;
  readonly build: Build;
  readonly dorsals: readonly MedianFin[];
  readonly anal: MedianFin;
  /** On each side of each jaw, and the longest's length. */
  readonly teeth?: readonly [count: number, length: number];
  readonly lure?: 'rod' | 'barbel';
  readonly liveries: readonly Livery[];
}

const fin = (
  from: number,
  to: number,
  heights: number[],
  rake: [number, number],
  rays: number,
  spiny = 0,
): MedianFin => ({ from, to, heights, rake, rays, spiny });

const SNAPPER: Build = {
  peak: 0.38,
  back: 0.215,
  belly: 0.17,
  width: 0.082,
  stalk: 0.05,
  fullness: 2.1,
  snout: 0.95,
  mouth: -0.025,
  gape: 0.085,
  droop: 0.025,
  opening: 0.009,
  jawWidth: 0.034,
  jut: 0.004,
  lip: 0.0075,
  gill: 0.3,
  eyeX: 0.135,
  eye: 0.034,
  tailSpread: 33,
  lobe: 0.31,
  notch: 0.13,
  pectoral: 0.2,
};
const BUTTERFLY: Build = {
  ...SNAPPER,
  peak: 0.5,
  back: 0.33,
  belly: 0.28,
  width: 0.07,
  stalk: 0.055,
  fullness: 2.7,
  snout: 1.3,
  gape: 0.042,
  droop: 0.008,
  opening: 0.006,
  jawWidth: 0.018,
  lip: 0.006,
  gill: 0.32,
  eyeX: 0.17,
  tailSpread: 24,
  lobe: 0.215,
  notch: 0.205,
  pectoral: 0.2,
};
const TANG: Build = {
  ...BUTTERFLY,
  peak: 0.4,
  back: 0.27,
  belly: 0.23,
  stalk: 0.042,
  fullness: 2.6,
  snout: 0.8,
  mouth: -0.05,
  gill: 0.27,
  eyeX: 0.135,
  eye: 0.028,
  tailSpread: 36,
  lobe: 0.3,
  notch: 0.16,
};
const JACK: Build = {
  peak: 0.4,
  back: 0.15,
  belly: 0.135,
  width: 0.082,
  stalk: 0.02,
  fullness: 2,
  snout: 0.85,
  mouth: -0.008,
  gape: 0.11,
  droop: 0.026,
  opening: 0.014,
  jawWidth: 0.042,
  jut: 0.008,
  lip: 0.005,
  gill: 0.275,
  eyeX: 0.108,
  eye: 0.021,
  tailSpread: 53,
  lobe: 0.28,
  notch: 0.075,
  pectoral: 0.19,
};
const BARRACUDA: Build = {
  ...JACK,
  peak: 0.44,
  back: 0.082,
  belly: 0.082,
  width: 0.054,
  stalk: 0.03,
  fullness: 3,
  snout: 0.95,
  mouth: -0.004,
  gape: 0.135,
  droop: 0.012,
  opening: 0.012,
  jawWidth: 0.03,
  jut: 0.018,
  lip: 0.004,
  gill: 0.285,
  eyeX: 0.155,
  eye: 0.017,
  tailSpread: 41,
  lobe: 0.22,
  notch: 0.09,
  pectoral: 0.13,
};
const GROUPER: Build = {
  ...JACK,
  peak: 0.44,
  back: 0.18,
  belly: 0.16,
  width: 0.105,
  stalk: 0.058,
  fullness: 2.3,
  snout: 0.9,
  mouth: 0.005,
  gape: 0.135,
  droop: 0.055,
  opening: 0.017,
  jawWidth: 0.06,
  jut: 0.016,
  lip: 0.009,
  gill: 0.35,
  eyeX: 0.135,
  eye: 0.022,
  tailSpread: 28,
  lobe: 0.2,
  notch: 0.245,
  pectoral: 0.2,
};
const VIPER: Build = {
  peak: 0.29,
  back: 0.085,
  belly: 0.1,
  width: 0.052,
  stalk: 0.02,
  fullness: 2.2,
  snout: 0.7,
  mouth: 0.005,
  gape: 0.125,
  droop: 0.045,
  opening: 0.034,
  jawWidth: 0.036,
  jut: 0.016,
  lip: 0.005,
  gill: 0.225,
  eyeX: 0.095,
  eye: 0.02,
  tailSpread: 35,
  lobe: 0.18,
  notch: 0.085,
  pectoral: 0.15,
};
const ANGLER: Build = {
  ...VIPER,
  peak: 0.47,
  back: 0.27,
  belly: 0.28,
  width: 0.19,
  stalk: 0.055,
  fullness: 1.7,
  snout: 0.68,
  mouth: 0.04,
  gape: 0.19,
  droop: 0.1,
  opening: 0.075,
  jawWidth: 0.135,
  jut: 0.045,
  lip: 0.011,
  gill: 0.4,
  eyeX: 0.19,
  eye: 0.026,
  tailSpread: 31,
  lobe: 0.25,
  notch: 0.29,
  pectoral: 0.17,
};
const LANTERN: Build = {
  ...VIPER,
  peak: 0.36,
  back: 0.14,
  belly: 0.165,
  width: 0.07,
  stalk: 0.034,
  fullness: 1.8,
  mouth: -0.005,
  gape: 0.13,
  droop: 0.06,
  opening: 0.026,
  jawWidth: 0.045,
  jut: 0.012,
  gill: 0.285,
  eyeX: 0.11,
  eye: 0.04,
  lobe: 0.25,
  notch: 0.11,
  pectoral: 0.2,
};

export const SPECIES: Readonly<Record<FishForm, readonly Species[]>> = {
  reef: [
    {
      name: 'snapper',
      build: SNAPPER,
      dorsals: [fin(0.32, 0.84, [0.05, 0.14, 0.125, 0.09, 0.125, 0.06], [18, 62], 20, 0.55)],
      anal: fin(0.66, 0.84, [0.06, 0.14, 0.06], [30, 62], 8, 0.3),
      liveries: ['stripes', 'spots', 'bars'],
    },
    {
      name: 'butterflyfish',
      build: BUTTERFLY,
      dorsals: [fin(0.34, 0.89, [0.04, 0.11, 0.12, 0.15, 0.18, 0.07], [5, 72], 24, 0.5)],
      anal: fin(0.58, 0.89, [0.06, 0.14, 0.17, 0.07], [22, 72], 14, 0.25),
      liveries: ['eyespot', 'bars', 'stripes'],
    },
    {
      name: 'bannerfish',
      build: BUTTERFLY,
      dorsals: [fin(0.36, 0.89, [0.06, 0.44, 0.2, 0.12, 0.12, 0.11, 0.05], [14, 70], 22, 0.15)],
      anal: fin(0.6, 0.89, [0.08, 0.22, 0.12, 0.05], [25, 70], 13),
      liveries: ['bars', 'eyespot'],
    },
    {
      name: 'tang',
      build: TANG,
      dorsals: [fin(0.27, 0.87, [0.035, 0.09, 0.11, 0.125, 0.13, 0.06], [20, 62], 24, 0.3)],
      anal: fin(0.48, 0.87, [0.035, 0.1, 0.12, 0.06], [28, 62], 16),
      liveries: ['stripes', 'spots', 'eyespot'],
    },
  ],
  predator: [
    {
      name: 'jack',
      build: JACK,
      dorsals: [
        fin(0.33, 0.48, [0.1, 0.085, 0.045, 0.02], [22, 55], 7, 1),
        fin(0.53, 0.86, [0.08, 0.16, 0.045, 0.03, 0.028, 0.025, 0.02], [36, 60], 18),
      ],
      anal: fin(0.58, 0.86, [0.07, 0.14, 0.04, 0.028, 0.025, 0.02], [36, 60], 15),
      teeth: [6, 0.013],
      liveries: ['chevrons', 'spots'],
    },
    {
      name: 'barracuda',
      build: BARRACUDA,
      dorsals: [
        fin(0.42, 0.5, [0.085, 0.075, 0.025], [18, 60], 5, 1),
        fin(0.72, 0.82, [0.1, 0.06, 0.035], [30, 65], 8),
      ],
      anal: fin(0.74, 0.83, [0.09, 0.055, 0.035], [30, 65], 8),
      teeth: [7, 0.016],
      liveries: ['chevrons', 'saddles'],
    },
    {
      name: 'grouper',
      build: GROUPER,
      dorsals: [fin(0.35, 0.86, [0.04, 0.105, 0.095, 0.08, 0.13, 0.06], [20, 62], 20, 0.55)],
      anal: fin(0.69, 0.85, [0.06, 0.14, 0.07], [28, 66], 8),
      teeth: [6, 0.015],
      liveries: ['spots', 'saddles'],
    },
  ],
  'deep-sea': [
    {
      name: 'viperfish',
      build: VIPER,
      dorsals: [
        fin(0.32, 0.41, [0.24, 0.1, 0.06, 0.035], [32, 62], 6, 0.5),
        fin(0.78, 0.87, [0.04, 0.06, 0.025], [35, 62], 6),
      ],
      anal: fin(0.74, 0.88, [0.06, 0.07, 0.03], [32, 62], 9),
      teeth: [5, 0.05],
      lure: 'barbel',
      liveries: ['plain', 'chevrons'],
    },
    {
      name: 'anglerfish',
      build: ANGLER,
      dorsals: [fin(0.68, 0.85, [0.11, 0.16, 0.09], [28, 62], 7, 1)],
      anal: fin(0.72, 0.86, [0.1, 0.14, 0.08], [30, 64], 6, 1),
      teeth: [7, 0.075],
      lure: 'rod',
      liveries: ['plain', 'spots'],
    },
    {
      name: 'lanternfish',
      build: LANTERN,
      dorsals: [
        fin(0.42, 0.6, [0.17, 0.125, 0.045], [20, 60], 10, 0.4),
        fin(0.8, 0.86, [0.04, 0.045, 0.025], [45, 68], 4),
      ],
      anal: fin(0.6, 0.83, [0.11, 0.07, 0.035], [28, 60], 12),
      teeth: [6, 0.026],
      liveries: ['plain', 'chevrons'],
    },
  ],
};
