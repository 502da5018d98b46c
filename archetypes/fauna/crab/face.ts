// Stalked eyes, feelers, and the two plates over the mouth.
import { type Kit, mix, type Stream, shares, type Vec3, vec } from '../../../src/authoring/index.js';
import { SIDES } from '../family.js';
import { emitSegment, type Slot, type Station } from './segment.js';
import { EYE_BEARING, type Shell, shellPoint } from './shell.js';

/** One side of the face. Each list runs from a root in the shell. */
export interface Cheek {
  readonly side: string;
  readonly sign: number;
  readonly eye: readonly Vec3[];
  readonly feeler: readonly Vec3[];
  readonly mouth: readonly Vec3[];
}

export function planFace(shell: Shell, stream: Stream): Cheek[] {
  return SIDES.map(([side, sign]) => {
    const socket = shellPoint(shell, sign * EYE_BEARING, 0.86, -0.03);
    const gaze = vec.unit([sign * stream.between(0.25, 0.42), 0.7 + shell.eyeStalk, 0.62]);
    const brow = shellPoint(shell, sign * 8, 0.92, -0.04);
    const whip = stream.between(0.8, 1.1);
    const sweep: Vec3[] = [
      [0, 0, 0],
      [0.02, 0.1, 0.2],
      [0.07, 0.3, 0.34],
      [0.18, 0.5, 0.38],
    ];
    return {
      side,
      sign,
      eye: [socket, vec.along(socket, gaze, shell.eyeStalk + 0.1)],
      feeler: sweep.map(([x, y, z]) => vec.along(brow, [sign * x, y, z], whip)),
      mouth: [
        shellPoint(shell, sign * 9.5, 0.7, -0.39),
        shellPoint(shell, sign * 8, 0.87, -0.24),
        shellPoint(shell, sign * 7, 0.96, -0.05),
      ],
    };
  });
}

const STALK: readonly Station[] = [
  [0, -0.9, 0, 1, 0],
  [0, 0, 1.2, 1, 0],
  [0.3, 0, 1.05, 0.2, 0.5],
  [0.65, 0, 0.78, 0.2, 0.1],
  [1, -0.8, 1.15, 0.5, 0],
  [1, 0.4, 0, 1, 0],
];
const BULB: readonly Station[] = [
  [0, 0, 0, 0, 0],
  [0.08, 0, 0.56, 0, 0.5],
  [0.28, 0, 0.92, 0, 0],
  [0.55, 0, 1, 0, 0.5],
  [0.78, 0, 0.84, 0, 0],
  [0.94, 0, 0.46, 0, 0.5],
  [1, 0, 0, 0, 0],
];
const PLATE: readonly Station[] = [
  [0, 0, 0, 1, 0],
  [0.05, 0, 0.9, 0.6, 0],
  [0.55, 0, 1, 0.3, 0],
  [0.6, 0, 0.84, 1, 0.5],
  [0.66, 0, 1, 0.15, 0.5],
  [0.94, 0, 0.85, 0.15, 0],
  [1, 0, 0, 0.6, 0],
];

export function emitCheek(kit: Kit<Slot>, { scale }: Shell, { side, eye, feeler, mouth }: Cheek): void {
  const gaze = vec.direction(eye[0], eye[1]);
  const round = { normal: vec.unit(vec.cross(gaze, vec.FRONT)), flat: 1, motion: [0.1, 0.5] } as const;
  const stalk = emitSegment(kit, { ...round, path: eye, girth: 0.05, bands: 1, stations: STALK }, scale);
  const bulb = emitSegment(
    kit,
    {
      ...round,
      path: [vec.along(eye[1], gaze, -0.07), vec.along(eye[1], gaze, 0.09)],
      girth: 0.066,
      bands: 1,
      stations: BULB,
    },
    scale,
  );
  kit.part(`eye stalk ${side}`, stalk, { bone: `eye_${side}` });
  kit.part(`eye ${side}`, bulb.surface('eyes'), { bone: `eye_${side}` });
  if (kit.isFar) return;
  const steps = shares(kit.count(3, 7));
  const whip = kit.sweep(
    steps.map((t) => vec.scale(vec.spline(feeler, t), scale)),
    { radius: steps.map((t) => scale * mix(0.026, 0.008, Math.sqrt(t))), sides: kit.count(3, 5) },
  );
  const banded = whip.surface('limbs').set({ red: 1, alpha: 0.3 });
  kit.part(`feeler ${side}`, banded, { bone: `feeler_${side}` });
  const across = vec.cross(vec.UP, vec.sub(mouth[2], mouth[0]));
  const normal = vec.unit(vec.cross(across, vec.sub(mouth[2], mouth[0])));
  const plate = emitSegment(
    kit,
    {
      path: [mouth[0], mouth[2]].map((point) => vec.along(point, normal, 0.03)),
      normal,
      girth: 0.11,
      flat: 0.36,
      groove: 0.5,
      bands: 2,
      stations: PLATE,
      motion: [0, 0.3],
    },
    scale,
  );
  kit.part(`mouth plate ${side}`, plate, { bone: `mouth_${side}` });
}
