// Upright frames along a module's route.
import { type Placement, radians, type Vec3, vec } from '../../../src/authoring/index.js';

/** On the ground under the axis. Its +Z is turned `turn` degrees toward +X. */
export interface Frame {
  readonly position: Vec3;
  readonly turn: number;
}

export const frameAt = (z: number, turn = 0): Frame => ({ position: [0, 0, z], turn });

export function heading({ turn }: Pick<Frame, 'turn'>, [x, y, z]: Vec3): Vec3 {
  // Quarter turns are exact, so that sockets lie on the grid to the last bit.
  const exact = (value: number): number => (turn % 90 === 0 ? Math.round(value) : value);
  const [sine, cosine] = [exact(Math.sin(radians(turn))), exact(Math.cos(radians(turn)))];
  return [x * cosine + z * sine + 0, y, z * cosine - x * sine + 0];
}

export const pointIn = (frame: Frame, local: Vec3): Vec3 => vec.add(frame.position, heading(frame, local));

export const frameIn = (frame: Frame, local: Vec3, turn = 0): Frame => ({
  position: pointIn(frame, local),
  turn: frame.turn + turn,
});

/** Each place in each frame. It suits round parts, whose turn about their own axis does not matter. */
export const inEach = (frames: readonly Frame[], places: readonly Placement[]): Placement[] =>
  frames.flatMap((frame) =>
    places.map(({ position, normal = vec.UP }) => ({
      position: pointIn(frame, position),
      normal: heading(frame, normal),
    })),
  );

/** For a part that is built as its right half: both halves at each place. */
export const bothSidesOf = (places: readonly Placement[]): Placement[] =>
  places.flatMap((place) => [place, { ...place, mirrored: true }]);

/** The same right half, end for end. */
export const reversed = ({ position, turn = 0, mirrored }: Placement): Placement => ({
  position,
  turn: turn + 180,
  mirrored: !mirrored,
});
