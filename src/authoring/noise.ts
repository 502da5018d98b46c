import { kernels } from '../kernels/kernels.js';

/** Smooth noise, about -1 to 1, with features one unit apart. Each whole `seed` gives another. */
export const noise = (x: number, y: number, z: number, seed = 0): number => kernels().noise3(x, y, z, seed);
