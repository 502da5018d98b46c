// The dimensions that a console's parts share. It faces +Z, and its user stands.
import { radians, type Vec3 } from '../../../src/authoring/index.js';
import type { Finish, Piece } from '../finish.js';
import { spaced } from '../forms.js';

export const STANDS = ['cabinet', 'column', 'vessel'] as const;
export const HEADS = ['bank', 'pods', 'tower'] as const;
export const INSTRUMENTS = ['screen', 'scope', 'dials'] as const;
export type Instrument = (typeof INSTRUMENTS)[number];
export type Cluster = 'keypad' | 'throttle' | 'stick' | 'knobs' | 'stop' | 'ball' | 'breakers';

export interface Bay {
  readonly x: number;
  readonly instrument: Instrument;
  /** Which page its screen shows. */
  readonly page: number;
  /** Under the left hand and the right. */
  readonly clusters: readonly Cluster[];
}

export interface Station extends Finish {
  readonly bays: readonly Bay[];
  readonly width: number;
  readonly stand: (typeof STANDS)[number];
  readonly head: (typeof HEADS)[number];
  /** Degrees that the deck slopes, and that the instruments lean back. */
  readonly tilt: number;
  readonly lean: number;
  readonly sector: number;
}

export const BAY = 0.5;
export const bayCentres = (count: number): number[] => spaced(count, BAY);

/** The desk: its underside, its rear wall, and the level shelf that the head stands on. */
export const DESK = { under: 0.74, rear: -0.36, shelf: 1.02, brow: -0.1, slope: 0.44 };

/** A point of the deck, `down` metres from its top edge and `above` its surface. */
export function deckPoint({ tilt }: Station, x: number, down: number, above = 0): Vec3 {
  const [sine, cosine] = [Math.sin(radians(tilt)), Math.cos(radians(tilt))];
  return [x, DESK.shelf - down * sine + above * cosine, DESK.brow + down * cosine + above * sine];
}

export const deckNormal = ({ tilt }: Station): Vec3 => [0, Math.cos(radians(tilt)), Math.sin(radians(tilt))];

/** Sets a part that was built lying down in the middle of the deck's slope. */
export const onDeck = (station: Station, shape: Piece, x: number): Piece =>
  shape.turn('x', station.tilt).move(...deckPoint(station, x, DESK.slope / 2 - 0.01));

export const railPoint = (station: Station, x: number): Vec3 => deckPoint(station, x, DESK.slope + 0.075, -0.03);
