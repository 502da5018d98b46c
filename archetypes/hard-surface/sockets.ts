// The family's socket types. Two sockets mate when their +Z axes oppose and their +Y axes agree.
// No seed, quality or level changes a figure here, and each lip's vertices are locked.
import type { Plan, Vec3 } from '../../src/authoring/index.js';
import type { Piece } from './finish.js';

export type Socket = NonNullable<Plan['sockets']>[string];

/** Keeps the vertices that lie on a socket's plane where they are, through every bevel and reduction. */
export const lockWhere = (shape: Piece, isOnLip: (x: number, y: number, z: number) => boolean): Piece =>
  shape.each((vertex) => {
    if (isOnLip(vertex.x, vertex.y, vertex.z)) vertex.lock = 1;
  });

export interface PipeType {
  readonly type: string;
  readonly radius: number;
  /** Of the pipe's axis above the floor, so that runs which mate also stand level. */
  readonly height: number;
  /** The outer radius of the gasket, whose face is the socket's plane, and its sides. */
  readonly lip: number;
  readonly sides: number;
  readonly flange: number;
  readonly thickness: number;
  /** The smallest has a union nut and no bolts. */
  readonly bolts: number;
}

export const PIPES = {
  large: {
    type: 'pipe-200',
    radius: 0.1,
    height: 0.74,
    lip: 0.122,
    sides: 12,
    flange: 0.178,
    thickness: 0.036,
    bolts: 6,
  },
  medium: {
    type: 'pipe-120',
    radius: 0.06,
    height: 0.42,
    lip: 0.074,
    sides: 12,
    flange: 0.118,
    thickness: 0.028,
    bolts: 4,
  },
  small: {
    type: 'pipe-60',
    radius: 0.03,
    height: 0.22,
    lip: 0.038,
    sides: 6,
    flange: 0.054,
    thickness: 0.05,
    bolts: 0,
  },
} as const satisfies Record<string, PipeType>;

/** A hull panel's edge: its mating face runs from `back` to `front` of the skin, in `facets` flats to the metre. */
export const PANEL_EDGE = { back: -0.13, front: 0.04, facets: 3 } as const;

/** Degrees that a panel turns in a metre of its width. Each divides a full circle. */
export const PANEL_CURVES = { flat: 0, shallow: 11.25, tight: 22.5 } as const;
export type PanelCurve = keyof typeof PANEL_CURVES;

/** An upright edge is straight, so panels of any width and curvature join side by side. */
export const panelSideType = (height: number): string => `panel-side-${height}m`;
export const panelEndType = (width: number, curve: PanelCurve): string => `panel-end-${width}m-${curve}`;

/** The square face on a support's head, and its bolt pattern. */
export const MOUNT = { type: 'mount-900', side: 0.9, corner: 0.12, boltRadius: 0.38, bolts: 8 } as const;

export const socket = (type: string, position: Vec3, forward: Vec3, more: Partial<Socket> = {}): Socket => ({
  type,
  position,
  forward,
  ...more,
});
