// A tool's design, and the measures that follow from the hand. It points along +X.
import { power, radians, TAU, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import type { Finish } from '../finish.js';

export const HEADS = { cutter: ['saw', 'shears'], drill: ['auger', 'corer'], scanner: ['dish', 'probe'] } as const;
export type Head = (typeof HEADS)[keyof typeof HEADS][number];

export const HOUSINGS = ['moulded', 'canister', 'armoured'] as const;

export interface Tool extends Finish {
  readonly head: Head;
  readonly housing: (typeof HOUSINGS)[number];
  /** X of the housing's two ends, and its half height. */
  readonly tail: number;
  readonly nose: number;
  readonly girth: number;
  /** 2 is round, and 4 nearly square. */
  readonly squareness: number;
  readonly cell: 'block' | 'bottle';
  readonly extra: 'carry-handle' | 'lamp' | 'foregrip';
}

export const GRIP = { bottom: 0.046, length: 0.112, across: 0.034, along: 0.044, rake: Math.tan(radians(15)) };
export const GRIP_TOP = GRIP.bottom + GRIP.length;
/** X of the grip's middle at a height. */
export const gripAt = (y: number): number => (y - GRIP_TOP) * GRIP.rake;
export const axisHeight = ({ girth }: Tool): number => GRIP_TOP + girth + 0.002;
export const TRIGGER_PIVOT: Vec3 = [0.028, GRIP_TOP + 0.004, 0];

export function superellipse(sides: number, squareness: number): Vec2[] {
  const bulge = (value: number): number => Math.sign(value) * power(Math.abs(value), 2 / squareness);
  return times(sides, (at) => [
    bulge(Math.cos(((at + 0.5) / sides) * TAU)),
    bulge(Math.sin(((at + 0.5) / sides) * TAU)),
  ]);
}
