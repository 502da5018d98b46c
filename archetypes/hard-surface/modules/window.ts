// A window through a wall: a bolted frame, a sleeve, a bezel inside and a bulged pane. The outer wall is at y = 0.

import { type Placement, shares, type Vec2, vec } from '../../../src/authoring/index.js';
import { brass, type Piece } from '../finish.js';
import type { HardKit } from '../forms.js';
import { boxOutline, type Outline, relief, rightHalf, TRIM } from './moulding.js';
import { graded } from './quality.js';
import { glazed, lined } from './surfaces.js';

/** Over its frame. It is round where the corner is half of each side. */
export interface Window {
  readonly width: number;
  readonly height: number;
  readonly corner: number;
}

export const porthole = (radius: number): Window => ({ width: 2 * radius, height: 2 * radius, corner: radius });

/** Of each corner's arc. */
export const windowSteps = (kit: HardKit, { corner }: Window): number =>
  corner > 0.25 ? graded(kit, 4, 8) : graded(kit, 4, 7);

const outlineOf = (window: Window, steps: number): Outline =>
  boxOutline(window.width, window.height, window.corner, steps);

const frameWidth = ({ width }: Window): number => Math.min(0.075, 0.15 * width);
const PROUD = 0.05;

/** The hole that a wall needs for it, which the frame hides. */
export const holeFor = (window: Window, steps: number): Vec2[] => outlineOf(window, steps)(-0.5 * frameWidth(window));

/** `depth` is the wall's thickness, and `skirt` how far the frame reaches into it, as a curved wall needs. */
export function glazing(kit: HardKit, window: Window, depth: number, { skirt = 0.006, isHalf = false } = {}): Piece {
  const whole = outlineOf(window, windowSteps(kit, window));
  const outline: Outline = isHalf ? (out) => rightHalf(whole(out)) : whole;
  const [rim, inside] = [frameWidth(window), -depth - 0.022];
  const [bore, middle] = [-rim - 0.022, -Math.min(window.width, window.height) / 2];
  const frame = relief(kit, outline, [TRIM, 0.012, -skirt, 0, PROUD, -rim, PROUD], { isHalf });
  const ring = relief(kit, outline, [0.004 - rim, PROUD - 0.002, -rim - 0.01, PROUD + 0.011, bore, PROUD - 0.008], {
    isHalf,
  });
  // A deep one is lined and lit, or nothing would show through it from aside.
  const sleeve = relief(kit, outline, [TRIM, bore, PROUD - 0.008, bore + 0.008, inside, 0, 0.004 - depth], {
    isHalf,
    wear: 0,
    round: 0.008,
  });
  const bulge = 0.3 * (bore - middle);
  const dome = shares(kit.byTier(1, 1, graded(kit, 2, 3), 6)).flatMap((share) => [
    bore + 0.004 + share * (middle - bore - 0.004),
    PROUD - 0.02 + bulge * share * (2 - share),
  ]);
  const behind = relief(kit, outline, [bore + 0.004, PROUD - 0.03, middle, PROUD - 0.03], { isHalf }).flip();
  return kit.group(
    frame,
    brass(ring),
    depth > 0.3 ? lined(sleeve, 0.8) : sleeve,
    glazed(kit.group(relief(kit, outline, dome, { isHalf }), behind)),
  );
}

/** Places for bolts on the frame, evenly round it. */
export function frameBolts(window: Window, count: number): Placement[] {
  const line = outlineOf(window, 8)(-0.52 * frameWidth(window)).map(([x, up]) => [x, PROUD, -up] as const);
  const spans = line.map((point, at) => vec.distance(point, line[(at + 1) % line.length]));
  const round = spans.reduce((sum, span) => sum + span);
  // From the middle of its right side, so that they mirror.
  let [at, left] = [0, (0.5 * round) / count - spans[spans.length - 1] / 2];
  return Array.from({ length: count }, () => {
    if (left < 0) left += round;
    for (; left >= spans[at]; at = (at + 1) % line.length) left -= spans[at];
    const position = vec.lerp(line[at], line[(at + 1) % line.length], left / spans[at]);
    left += round / count;
    return { position };
  });
}
