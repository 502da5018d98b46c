// How a door's parts are placed and painted, on the bulkhead and on the leaf alike.
import { degrees, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { type HardKit, upright } from '../forms.js';
import { type Door, dogsOf, OPENING, outFrom, outlineOf, type Station } from './doorway.js';
import { ring } from './section.js';

const { middle } = OPENING;
export const HINGE_HEIGHTS = [middle - 0.5, middle + 0.5];

const stepsOf = (kit: HardKit, { plain }: Door): number => kit.byTier(1, 2, plain ? 3 : 4);
export const isRich = (kit: HardKit, { plain }: Door): boolean => kit.isNear && !plain;

/** The door's outline through a profile of (out, z). */
export const rings = (kit: HardKit, door: Door, ...profile: Vec2[]): Vec3[][] =>
  profile.map(([out, z]) => ring(outlineOf(door, out, stepsOf(kit, door)), z));

/** A part's own paint, and the other paint, for what must show against it. */
export const paintOf = ({ dark }: Door, part: Door['dark'], piece: Piece): Piece =>
  dark === part ? trim(piece) : piece;
export const against = ({ dark }: Door, part: Door['dark'], piece: Piece): Piece =>
  dark === part ? piece : trim(piece);

/** Stands a fitting on a face that looks to the front, or to the back. */
export const onFront = (piece: Piece, x: number, y: number, z: number): Piece => upright(piece).move(x, y, z);
export const onBack = (piece: Piece, x: number, y: number, z: number): Piece =>
  upright(piece).turn('y', 180).move(x, y, z);

/** Puts a piece whose +X is the way out at a dog's station, on both sides of the door. */
export function atDogs(door: Door, piece: Piece, out: number, z: number): Piece[] {
  const placed = (station: Station): Piece => piece.turn('z', degrees(station.angle)).move(...outFrom(station, out, z));
  return dogsOf(door).flatMap((station) => [placed(station), placed(station).mirror('x')]);
}
