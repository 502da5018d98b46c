import type { Scratch } from '../../kernels/scratch.js';

const STEPS_PER_E = 16;
const STEPS = 512;

/**
 * The indices of `sizes`, largest first. Sizes within about 6% keep their order, so the rounding noise between
 * the equal faces of a symmetric mesh decides nothing.
 */
export function largestFirst(sizes: Float64Array, scratch: Scratch): Uint32Array {
  const order = scratch.u32(sizes.length);
  const mark = scratch.mark();
  const steps = scratch.u16(sizes.length);
  const starts = scratch.u32(STEPS + 1);
  let largest = Number.MIN_VALUE;
  for (let item = 0; item < sizes.length; item++) largest = Math.max(largest, sizes[item]);
  for (let item = 0; item < sizes.length; item++) {
    steps[item] = Math.min(STEPS - 1, 0.5 + STEPS_PER_E * Math.log(largest / sizes[item]));
    starts[steps[item] + 1]++;
  }
  for (let step = 1; step <= STEPS; step++) starts[step] += starts[step - 1];
  for (let item = 0; item < sizes.length; item++) order[starts[steps[item]]++] = item;
  scratch.release(mark);
  return order;
}
