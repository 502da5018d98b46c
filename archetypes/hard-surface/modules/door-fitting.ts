// How a door's parts are placed and painted, on the bulkhead and on the leaf alike.

import { degrees } from '../../../src/authoring/index.js';
import { accent, type Piece, trim } from '../finish.js';
import { type HardKit, upright } from '../forms.js';
import { type Door, dogsOf, OPENING, outFrom, outlineOf, type Station } from './doorway.js';
import { type Outline, type Profile, relief, rightHalf } from './moulding.js';
import { graded } from './quality.js';

const { middle } = OPENING;
export const HINGE_HEIGHTS = [middle - 0.5, middle + 0.5];

export const doorSteps = (kit: HardKit): number => (kit.isFar ? 1 : graded(kit, 4, 8));
export const isRich = (kit: HardKit, { plain }: Door): boolean => kit.isNear && !plain;

/** The door's outline, or its right half, through a profile of (out, z). */
export function doorRelief(kit: HardKit, door: Door, profile: Profile, isHalf: boolean): Piece {
  const whole: Outline = (out) => outlineOf(door, out, doorSteps(kit));
  const shape = relief(kit, isHalf ? (out) => rightHalf(whole(out)) : whole, profile, {
    isHalf,
    round: 0.016,
    wear: 1,
  });
  return onFront(shape, 0, middle, 0);
}

/** A part in the second colour, if it is the one that sets the other off. */
export const paintOf = ({ dark }: Door, part: Door['dark'], piece: Piece): Piece =>
  dark === part ? (part === 'leaf' ? accent : trim)(piece) : piece;

/** Stands a fitting on a face that looks to the front, or to the back. */
export const onFront = (piece: Piece, x: number, y: number, z: number): Piece => upright(piece).move(x, y, z);
export const onBack = (piece: Piece, x: number, y: number, z: number): Piece =>
  upright(piece).turn('y', 180).move(x, y, z);

/** Puts a piece whose +X is the way out at a dog's station, on the right-hand side. */
export function atDogs(door: Door, piece: Piece, out: number, z: number): Piece[] {
  const placed = (station: Station): Piece => piece.turn('z', degrees(station.angle)).move(...outFrom(station, out, z));
  return dogsOf(door).map(placed);
}
