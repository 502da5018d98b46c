// A pipe run's design.
import type { Finish } from '../finish.js';
import type { Line, Station } from './route.js';

export interface Run extends Finish {
  readonly lines: readonly Line[];
  readonly brackets: readonly Station[];
  readonly bracket: 'post' | 'trestle';
  /** Which of the two ends are built to be joined. */
  readonly hidden: readonly boolean[];
  /** The second pipe is unpainted. */
  readonly bareLine: boolean;
  readonly leverValve: boolean;
  readonly dial: number;
}

/** From 0 to 2. A third pipe and trestles each take triangles that LOD2 would spend on the top pipe's outline. */
export function spareAtLod2({ lines, bracket }: Run): number {
  // Two pipes round a single bend leave enough even on trestles.
  if (lines.length < 3 && lines[0].path.length === 3) return 2;
  return Number(lines.length < 3) + Number(bracket === 'post');
}
