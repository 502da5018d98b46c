// How fast this machine is, by a fixed task that shares no code with the engine, so that no regression can hide in it.
import { startTimer } from './measure.js';

/** What the task takes on the machine that a lane's times are stated for. */
export const REFERENCE_MS = 7;
const ROUNDS = 9;
const ITEMS = 65536;

/** As a bake does, it sorts, gathers from scattered places and takes roots. */
function exercise(values: Float64Array, order: Uint32Array): void {
  let state = 1;
  for (let at = 0; at < ITEMS; at++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    order[at] = state >>> 16;
    values[at] = state;
  }
  values.sort();
  for (let pass = 0; pass < 8; pass++)
    for (let at = 0; at < ITEMS; at++) values[at] = Math.sqrt(values[at] + values[order[at]]);
}

/** CPU milliseconds of the quickest round. Call it while no worker runs. */
export function calibrate(): number {
  const [values, order] = [new Float64Array(ITEMS), new Uint32Array(ITEMS)];
  const rounds = Array.from({ length: ROUNDS }, () => {
    const stop = startTimer();
    exercise(values, order);
    return stop().cpuMs;
  });
  return Math.min(...rounds);
}
