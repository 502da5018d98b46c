// A panel is laid out flat, with x along its width and z out to sea, and then bent about an upright axis.

import { type Placement, radians, times, type Vec3 } from '../../../src/authoring/index.js';
import { type Finish, fouled, type Piece } from '../finish.js';
import { PANEL_CURVES, PANEL_EDGE, type PanelCurve } from '../sockets.js';

export const RIBS = ['rings', 'fins', 'waffle'] as const;
export const PRESSINGS = ['beads', 'cross', 'pillow'] as const;
export type Service = 'manhole' | 'access' | 'intake' | 'valve' | 'floodlight' | 'anodes';

/** A square metre of plating, by its middle. */
export interface Bay {
  readonly x: number;
  readonly y: number;
  readonly service?: Service;
}

export interface Panel extends Finish {
  readonly width: number;
  readonly height: number;
  readonly curve: PanelCurve;
  readonly ribs: (typeof RIBS)[number];
  /** What stiffens the bays that have no service. */
  readonly pressing: (typeof PRESSINGS)[number];
  readonly bays: readonly Bay[];
  readonly hidden: { readonly sides: boolean; readonly ends: boolean };
  readonly sector: number;
}

type Arc = Pick<Panel, 'width' | 'curve'>;

export const SKIN = 0.06;
/** The frame's width, and how far its chamfers take it past the mating faces. */
export const FRAME = { width: 0.11, chamfer: 0.02 };

/** Degrees from +Z that the skin faces. */
export const yawAt = ({ curve }: Arc, x: number): number => x * PANEL_CURVES[curve];

export function bend(panel: Arc, x: number, y: number, z: number): Vec3 {
  if (panel.curve === 'flat') return [x, y, z];
  const [radius, angle] = [1 / radians(PANEL_CURVES[panel.curve]), radians(yawAt(panel, x))];
  return [(radius + z) * Math.sin(angle), y, (radius + z) * Math.cos(angle) - radius];
}

export function outwardAt(panel: Panel, x: number): Vec3 {
  const angle = radians(yawAt(panel, x));
  return [Math.sin(angle), 0, Math.cos(angle)];
}

/** Both ends, and between them every place where the skin turns. All parts share these, and so stay parallel. */
export function stations({ width, curve }: Arc, from: number, to: number): number[] {
  const turns = curve === 'flat' ? [] : times(width * PANEL_EDGE.facets, (at) => at / PANEL_EDGE.facets - width / 2);
  return [from, ...turns.filter((x) => x > from + 0.05 && x < to - 0.05), to];
}

/** The place on the skin for a copy of a part that was built standing, with +Z out to sea. It stays rigid. */
export const seatAt = (panel: Panel, x: number, y = 0): Placement => ({
  position: bend(panel, x, y, 0),
  turn: yawAt(panel, x),
});

/** Overgrown along its foot, unless its ends are to be joined to other panels. `y` is the height of the part's origin. */
export const footed = ({ hidden }: Panel, shape: Piece, y = 0): Piece =>
  hidden.ends ? shape : fouled(shape, 0.62 - y, -0.1 - y);

/** Where one bay meets the next. */
export const uprightSeams = ({ width }: Panel): number[] => times(width - 1, (at) => at + 1 - width / 2);
export const levelSeams = ({ height }: Panel): number[] => times(height - 1, (at) => at + 1);
