// One animated number.
import { need } from '../../io/errors.js';
import { damaged } from './records.js';
import { type FbxObject, numbersIn } from './scene.js';

export const TICKS_PER_SECOND = 46_186_158_000;
/** Among a key's flags: how the curve runs to the next key. */
const [HOLDS, IS_CUBIC] = [0x2, 0x8];
/** A key's data starts with the slope that leaves it, and the slope that reaches the next. */
const DATA_STRIDE = 4;

export interface Curve {
  /** Seconds. */
  readonly times: readonly number[];
  at(time: number): number;
}

/** Undefined where it has no keys. */
export function readCurve({ record }: FbxObject, isText: boolean): Curve | undefined {
  const times = numbersIn(record, 'KeyTime').map((ticks) => ticks / TICKS_PER_SECOND);
  const [values, flags, runs] = ['KeyValueFloat', 'KeyAttrFlags', 'KeyAttrRefCount'].map((name) =>
    numbersIn(record, name),
  );
  need(times.length === values.length, damaged("a clip's keys do not fit their times"));
  need(
    times.every((time, key) => key === 0 || time >= times[key - 1]),
    damaged("a clip's keys are out of order"),
  );
  if (!times.length) return undefined;
  // Not all of this array is numbers, and text has the bits of each.
  const stored = record.nodes.find(({ name }) => name === 'KeyAttrDataFloat')?.props[0];
  const given = Array.isArray(stored) ? stored.map(Number) : [];
  const data = isText && given.every(Number.isInteger) ? new Float32Array(Int32Array.from(given).buffer) : given;
  const runOfKey = new Uint32Array(times.length);
  for (let run = 0, key = 0; run < runs.length; key += Math.max(0, runs[run++]))
    runOfKey.fill(run, key, key + runs[run]);
  const at = (time: number): number => {
    let [key, next] = [0, times.length - 1];
    if (time <= times[key] || time >= times[next]) return values[time >= times[next] ? next : key];
    while (next - key > 1) {
      const middle = (key + next) >> 1;
      if (times[middle] <= time) key = middle;
      else next = middle;
    }
    const [run, span, rise] = [runOfKey[key], times[next] - times[key], values[next] - values[key]];
    const t = (time - times[key]) / span;
    if (flags[run] & HOLDS) return values[key];
    if (!(flags[run] & IS_CUBIC)) return values[key] + rise * t;
    const [leaving, arriving] = [data[run * DATA_STRIDE] ?? 0, data[run * DATA_STRIDE + 1] ?? 0];
    return values[key] + rise * t * t * (3 - 2 * t) + span * t * (t - 1) * ((t - 1) * leaving + t * arriving);
  };
  return { times, at };
}
