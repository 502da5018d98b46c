// Lengths are shares of the body's, and x runs from 0 at the nose to 1 at the root of the tail.
import type { FishForm, Livery } from '../../surfaces/fish.js';
import { ANGLER, BARRACUDA, BUTTERFLY, type Build, GROUPER, JACK, LANTERN, SNAPPER, TANG, VIPER } from './builds.js';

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
  /** It has thorns and a beard, and no scales. */
  readonly isThorny?: boolean;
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
      teeth: [7, 0.006],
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
      teeth: [7, 0.009],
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
      dorsals: [fin(0.44, 0.6, [0.2, 0.17, 0.1], [18, 48], 5, 1), fin(0.66, 0.86, [0.17, 0.24, 0.14], [30, 64], 7, 1)],
      anal: fin(0.72, 0.86, [0.15, 0.21, 0.12], [30, 64], 6, 1),
      teeth: [8, 0.1],
      lure: 'rod',
      isThorny: true,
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
