// How a vent grows: chimneys that have fused at their feet, swollen at each pulse of hot water, and ringed with pinnacles.
import { clamp, mix, power, type Stream, shares, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';

/** A place on a chimney's axis. */
export interface Node {
  readonly at: Vec3;
  readonly radius: number;
}

export interface Chimney {
  /** From its foot to its top, evenly spaced in height. */
  readonly nodes: readonly Node[];
  /** The radius of its throat; 0 where it has choked. */
  readonly bore: number;
}

const STEPS = 40;

export const topOf = ({ nodes }: Chimney): Node => nodes[STEPS];

export function nodeAt({ nodes }: Chimney, y: number): Node {
  const [foot, top] = [nodes[0].at[1], nodes[STEPS].at[1]];
  return nodes[Math.round(STEPS * clamp((y - foot) / (top - foot)))];
}

/** It leaves its foot sideways and turns upward. Each swelling widens slowly, and ends in a shoulder. */
function rise(foot: Node, top: Node, stream: Stream): Node[] {
  const length = top.at[1] - foot.at[1];
  const [pulses, phase, sway] = [length / stream.between(0.085, 0.13), stream.between(0, 1), stream.between(0, TAU)];
  return shares(STEPS).map((share) => {
    const [x, , z] = vec.lerp(foot.at, top.at, 1 - power(1 - share, 2.5));
    const pulse = (pulses * (share + 0.05 * Math.sin(9 * share + sway)) + phase + 1) % 1;
    const swelling = Math.sin(Math.PI * pulse * (0.4 + 0.6 * pulse)) - 0.55;
    const wander = vec.polar(sway + 7 * share, 0.1 * length * share * (1 - share));
    return {
      at: vec.add([x, foot.at[1] + share * length, z], wander),
      radius: mix(foot.radius, top.radius, share) * (1 + 0.36 * swelling * Math.min(1, 8 * (1 - share))),
    };
  });
}

/** One unit tall. */
export function planTrunk(lean: Vec3, stream: Stream): Chimney {
  const foot = { at: [0, 0, 0] as const, radius: stream.between(0.15, 0.2) };
  return { nodes: rise(foot, { at: vec.add(lean, vec.UP), radius: 0.046 }, stream), bore: 0.028 };
}

/** A second chimney, which shares the trunk's foot. */
export function planSpire(trunk: Chimney, bearing: number, height: number, stream: Stream): Chimney {
  const beside = nodeAt(trunk, height);
  const out = beside.radius + mix(0.21, 0.13, height) + stream.between(0, 0.04);
  const foot = { at: vec.polar(bearing, 0.13), radius: mix(0.085, 0.14, height) };
  const top = { at: vec.add(beside.at, vec.polar(bearing, out)), radius: 0.035 };
  return { nodes: rise(foot, top, stream), bore: 0.019 };
}

/** Leaks in a chimney's wall, each of which has built a pinnacle and choked. */
export function planPinnacles(parent: Chimney, count: number, stream: Stream): Chimney[] {
  const height = topOf(parent).at[1];
  const first = stream.between(0, TAU);
  return times(count, (at) => {
    const y = height * mix(0.05, 0.72, (at + stream.between(0, 1)) / count);
    const length = Math.min(stream.between(0.17, 0.32), 0.95 * height - y);
    const [root, beside] = [nodeAt(parent, y), nodeAt(parent, y + 0.6 * length)];
    const way = vec.polar(first + at * 2.4 + stream.between(-0.4, 0.4), 1);
    const [x, , z] = vec.along(beside.at, way, beside.radius + stream.between(0.04, 0.07));
    const foot = { at: vec.along(root.at, way, 0.55 * root.radius), radius: 0.02 + 0.12 * length };
    return { nodes: rise(foot, { at: [x, y + length, z], radius: 0.011 }, stream), bore: 0 };
  });
}

/** Young chimneys that stand apart on the mound. */
export const planSuckers = (count: number, stream: Stream): Chimney[] =>
  times(count, (at) => {
    const foot = { at: vec.polar(at * 2.4 + stream.between(0, 1.2), stream.between(0.27, 0.35)), radius: 0.048 };
    const top = vec.along(vec.scale(foot.at, 1.07), vec.UP, stream.between(0.13, 0.27));
    return { nodes: rise(foot, { at: top, radius: 0.011 }, stream), bore: 0 };
  });
