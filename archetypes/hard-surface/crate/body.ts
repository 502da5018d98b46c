// What every form of crate is planned from. It is longest along X, and opens from the front, which is +Z.
import type { Stream, Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import type { HardKit } from '../forms.js';

export interface Body {
  readonly length: number;
  readonly depth: number;
  /** Of what the next crate stands on. */
  readonly height: number;
  /** The height of the joint between tub and lid. */
  readonly joint: number;
  /** X of each latch and hinge, and how far from the middle the faces that carry them lie. */
  readonly latches: readonly number[];
  readonly reach: number;
  /** Ribs on its walls and on its lid, where it might have had plain pressings. */
  readonly ribbedWalls: boolean;
  readonly ribbedLid: boolean;
  readonly label: number;
}

export type Dimensions = Omit<Body, 'ribbedWalls' | 'ribbedLid' | 'label'>;

/** How one piece stands for several, which then share their paint. */
export const REPEATS = {
  once: {},
  /** Front and back. */
  sides: { mirror: ['z'] },
  ends: { mirror: ['x'] },
  corners: { mirror: ['x', 'z'] },
  /** Turned, not mirrored, so that lettering reads. */
  opposite: { copies: [0, 180].map((turn) => ({ position: [0, 0, 0] as const, turn })) },
} as const;

export type Parts = Readonly<Record<string, readonly [repeat: keyof typeof REPEATS, ...Piece[]]>>;

/** The pieces of a crate, by part. Those of the lid turn with it. */
export interface Build {
  /** The front halves of the two shells. */
  readonly tub: Piece;
  readonly lid: Piece;
  readonly onTub: Parts;
  readonly onLid: Parts;
  /** For the maps alone: on the front half, and at the +X end. */
  readonly marks: () => Piece[];
}

export interface Form {
  /** What bears the next crate depends on the length alone, so that any two of a form and a length stack. */
  measure(length: number, stream: Stream): Dimensions;
  build(kit: HardKit, body: Body): Build;
  /** Where a hand takes the handle at the +X end. */
  grip(body: Body): Vec3;
}

/** Half the gap that the gasket fills. */
export const GAP = 0.005;
export const STRAP = 0.075;
/** How high the sea bed's growth reaches. */
export const TIDE = 0.2;

/** The middle of each span between two straps, and its clear width. */
export const spansOf = ({ latches }: Body): { x: number; width: number }[] =>
  latches.slice(1).map((x, at) => ({ x: (x + latches[at]) / 2, width: x - latches[at] - STRAP }));
