// Slices along each of the three axes. From any side one stack faces the eye, so the shape holds where crossed cards do not.
import { vec3 } from 'gl-matrix';
import { boundsOf } from '../measure.js';
import type { Card } from './card-mesh.js';
import type { Samples } from './samples.js';

const ROUNDS = 6;
/** A face that is nearly edge-on to a stack still draws its slices a little. */
const LEAST_PULL = 0.05;

const unit = (axis: number, sign = 1): vec3 =>
  vec3.set([], ...([0, 0, 0].with(axis % 3, sign) as [number, number, number]));

/** Each slice moves to the middle of the faces that are nearest to it, so a flat face gets one exactly. */
function stackAlong({ points, normals }: Samples, axis: number, count: number, low: number, high: number): Card[] {
  let depths = Array.from({ length: count }, (_, slice) => low + ((high - low) * (slice + 0.5)) / count);
  let slices: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    slices = depths.map(() => []);
    for (let sample = 0; sample < points.length / 3; sample++) {
      let slice = 0;
      while (slice < depths.length - 1 && 2 * points[sample * 3 + axis] > depths[slice] + depths[slice + 1]) slice++;
      slices[slice].push(sample);
    }
    slices = slices.filter(({ length }) => length);
    depths = slices.map((members) => {
      let [sum, weights] = [0, 0];
      for (const sample of members) {
        const pull = LEAST_PULL + normals[sample * 3 + axis] * normals[sample * 3 + axis];
        sum += pull * points[sample * 3 + axis];
        weights += pull;
      }
      return sum / weights;
    });
  }
  // Each faces away from the middle, as most of what it shows does.
  return slices.map((members, slice) => {
    const sign = 2 * depths[slice] < low + high ? -1 : 1;
    return { axes: [unit(axis + 1, sign), unit(axis + 2), unit(axis, sign)], depth: sign * depths[slice], members };
  });
}

/** At most `count` cards. An axis gets more for being long, and for having faces that look along it. */
export function cardStack(samples: Samples, count: number): Card[] {
  const { min, max } = boundsOf(samples.points);
  const needs = [0, 1, 2].map((axis) => {
    let facing = 0;
    for (let at = axis; at < samples.normals.length; at += 3) facing += Math.abs(samples.normals[at]);
    return (max[axis] - min[axis] + samples.spacing) * Math.sqrt(facing);
  });
  const counts = [0, 0, 0];
  for (let card = 0; card < count; card++) {
    const wants = needs.map((need, axis) => need / (counts[axis] + 1e-3));
    counts[wants.indexOf(Math.max(...wants))]++;
  }
  return counts.flatMap((slices, axis) => (slices ? stackAlong(samples, axis, slices, min[axis], max[axis]) : []));
}
