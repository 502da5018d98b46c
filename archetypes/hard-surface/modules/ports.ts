// The socket types that one walks through. No seed, quality or level changes a figure here.
import { type Plan, type Random, type Vec2, vec } from '../../../src/authoring/index.js';
import { socket } from '../sockets.js';
import { type Frame, heading, pointIn } from './frames.js';
import { bore, FACET, FLOOR, skin } from './section.js';

export interface SocketType {
  readonly mates: readonly string[];
  /** The outlines, in the socket's plane, between which the seal lies. */
  readonly lip: { readonly inner: readonly Vec2[]; readonly outer: readonly Vec2[] };
  /** The rubber runs from this outline to the lip's outer one. */
  readonly gasket: readonly Vec2[];
  /** The facets of the flange that carry an alignment key. */
  readonly keys: readonly number[];
  /** Where bolts lie along each facet. */
  readonly bolts: readonly number[];
  readonly striped: boolean;
}

const WALK_THROUGH = {
  lip: { inner: bore(0, FLOOR - 0.03), outer: skin(0.145) },
  gasket: skin(0.07),
  bolts: [0.24, 0.76],
};

export const SOCKET_TYPES = {
  passage: { ...WALK_THROUGH, mates: ['passage', 'bulkhead'], keys: [FACET.roof], striped: false },
  /** A door swings out through it, so it needs a clear passage on the other side. */
  bulkhead: { ...WALK_THROUGH, mates: ['passage'], keys: [FACET.upperRight, FACET.upperLeft], striped: true },
} satisfies Record<string, SocketType>;

export type Side = 'front' | 'back' | 'left' | 'right';
export const TURNS: Readonly<Record<Side, number>> = { front: 0, right: 90, back: 180, left: 270 };

/** A connector, whose frame lies in its plane and faces out. */
export interface Port extends Frame {
  readonly side: Side;
  readonly type: keyof typeof SOCKET_TYPES;
  readonly hidden: boolean;
}

/** `hidden` is the value of a `hiddenParameter`. */
export function portOn(side: Side, reach: number, type: Port['type'], hidden: string): Port {
  const turn = TURNS[side];
  const isHidden = hidden === 'all' || hidden.split('+').includes(side);
  return { side, type, turn, position: heading({ turn }, [0, 0, reach]), hidden: isHidden };
}

/** Every way to pick some of the sides, as `front+left`. */
const someOf = (sides: readonly Side[]): string[] =>
  sides.flatMap((side, at) => [side, ...someOf(sides.slice(at + 1)).map((rest) => `${side}+${rest}`)]);

export const SIDES: readonly Side[] = ['front', 'back', 'left', 'right'];
/** The front is always open, so that there is a way in. */
export const CAPPED_CHOICES = ['none', ...someOf(SIDES.slice(1))];

/** A connector that is to be joined is never the seed's choice for a cap. */
export function pickCaps(
  { capped, hidden }: { capped: string; hidden: string },
  sides: readonly Side[],
  random: Random,
): Side[] {
  const stream = random('caps');
  if (capped === 'any') return hidden === 'none' && stream.chance(0.4) ? [stream.pick(sides.slice(1))] : [];
  return sides.filter((side) => capped.split('+').includes(side));
}

export const hiddenParameter = (sides: readonly Side[]) => ({
  description: 'The connectors that will be joined, and so need no inner faces',
  choices: ['none', 'all', ...someOf(sides)],
  default: 'none',
});

export const socketsOf = (ports: readonly Port[]): Plan['sockets'] =>
  Object.fromEntries(
    ports.map((port) => [
      port.side,
      socket(port.type, pointIn(port, [0, FLOOR, 0]), heading(port, vec.FRONT), {
        mates: SOCKET_TYPES[port.type].mates,
        hidden: port.hidden,
      }),
    ]),
  );
