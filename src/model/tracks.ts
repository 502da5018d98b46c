// The value of a track at any time, as glTF plays it.
import { quat } from 'gl-matrix';
import type { Clip, Track } from './model.js';

/** An author's clip is judged and drawn at this many steps. */
const SAMPLED_STEPS = 12;

export const secondsOf = ({ times }: Pick<Clip, 'times'>): number => times[times.length - 1];

/** A clip of tracks that each have their own keys. */
export function clipOf(name: string, tracks: readonly Track[], extras?: Clip['extras']): Clip {
  const seconds = tracks.reduce((most, track) => Math.max(most, secondsOf(track)), 0);
  const times = Float32Array.from({ length: SAMPLED_STEPS + 1 }, (_, step) => (seconds * step) / SAMPLED_STEPS);
  return { name, times, tracks, ...(extras && { extras }) };
}

export function valueAt({ path, times, values, interpolation }: Track, time: number): number[] {
  const isCubic = interpolation === 'CUBICSPLINE';
  const width = values.length / times.length / (isCubic ? 3 : 1);
  // A cubic key is its tangent in, its value and its tangent out.
  const stored = (key: number, part = 1): number[] => {
    const start = (isCubic ? key * 3 + part : key) * width;
    return Array.from(values.subarray(start, start + width));
  };
  const key = times.findLastIndex((own) => own <= time);
  if (key < 0) return stored(0);
  if (key === times.length - 1 || times[key] === time || interpolation === 'STEP') return stored(key);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const [from, to] = [stored(key), stored(key + 1)];
  if (!isCubic && path === 'rotation') return quat.slerp([], from, to, t) as number[];
  if (!isCubic) return from.map((value, k) => value + (to[k] - value) * t);
  const [leaving, arriving] = [stored(key, 2), stored(key + 1, 0)];
  const eased = t * t * (3 - 2 * t);
  const value = from.map(
    (start, k) => start + (to[k] - start) * eased + span * t * (t - 1) * ((t - 1) * leaving[k] + t * arriving[k]),
  );
  return path === 'rotation' ? (quat.normalize(value, value) as number[]) : value;
}
