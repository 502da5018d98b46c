// The family's rules for its masks, as gates on what is shipped.
import type { ArchetypeGate, Model } from '../../src/authoring/index.js';

type Node = Model['levels'][number]['node'];

const [SWAY, GLOW] = [0, 1];

const masksUnder = ({ primitives, children }: Node): Uint8Array[] => [
  ...primitives.map(({ masks }) => masks),
  ...children.flatMap(masksUnder),
];

/** For each level, one channel's values folded into a figure. */
const byLevel = ({ levels }: Model, channel: number, fold: (figure: number, value: number) => number): number[] =>
  levels.map(({ node }) => {
    let figure = 0;
    for (const masks of masksUnder(node))
      for (let at = channel; at < masks.length; at += 4) figure = fold(figure, masks[at]);
    return figure;
  });

const glowRange: ArchetypeGate = {
  code: 'glow-range',
  measures: 'the number of vertices whose green is from 1 to 31, neither plain nor glowing,',
  comparison: 'at-most',
  limit: 0,
  measure: (model) => Math.max(...byLevel(model, GLOW, (count, green) => count + Number(green > 0 && green < 32))),
};

export const RIGID_GATES: readonly ArchetypeGate[] = [
  {
    code: 'sway-rigid',
    measures: 'the greatest sway of rigid growth, of 255,',
    comparison: 'at-most',
    limit: 32,
    measure: (model) => Math.max(...byLevel(model, SWAY, Math.max)),
  },
  glowRange,
];

export const FLEXIBLE_GATES: readonly ArchetypeGate[] = [
  {
    code: 'sway-at-tips',
    measures: 'the sway at the tips in the stiffest level, of 255,',
    comparison: 'at-least',
    limit: 192,
    measure: (model) => Math.min(...byLevel(model, SWAY, Math.max)),
  },
  glowRange,
];
