// A crab's bones, the hitboxes on them, and how it walks.
import { mat3, quat } from 'gl-matrix';
import {
  type Bone,
  type Collider,
  collider,
  type Loop,
  type Move,
  type Posture,
  type Quat,
  smoothstep,
  turns,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { wave } from '../family.js';
import type { Claw } from './claws.js';
import type { Cheek } from './face.js';
import { type Joints, LEG_BONES, type Leg, normalOf, reaching } from './legs.js';
import { KEEL, type Shell, shellPoint } from './shell.js';

export interface Crab {
  readonly shell: Shell;
  readonly legs: readonly Leg[];
  readonly claws: readonly Claw[];
  readonly face: readonly Cheek[];
}

export function planBones({ shell, legs, claws, face }: Crab): Record<string, Bone> {
  const bones: Record<string, Bone> = { body: { position: [0, shell.stance * shell.scale, 0] } };
  const chain = (names: readonly string[], suffix: string, points: readonly Vec3[], axis?: Vec3): void => {
    for (const [at, name] of names.entries()) {
      const parent = at ? `${names[at - 1]}_${suffix}` : 'body';
      bones[`${name}_${suffix}`] = { position: vec.scale(points[at], shell.scale), parent, axis };
    }
  };
  for (const { name, joints } of legs) chain(LEG_BONES, name, joints);
  for (const { side, shoulder, elbow, hand, finger, axis } of claws)
    chain(['arm', 'wrist', 'hand', 'finger'], side, [shoulder, elbow, hand[0], finger[0]], axis);
  for (const cheek of face)
    for (const organ of ['eye', 'feeler', 'mouth'] as const) chain([organ], cheek.side, cheek[organ]);
  return bones;
}

export function planHitboxes({ shell, legs, claws }: Crab): Collider[] {
  const { scale, stance, dome } = shell;
  const capsule = (bone: string, from: Vec3, to: Vec3, radius: number): Collider => ({
    bone,
    ...collider.capsule(vec.scale(from, scale), vec.scale(to, scale), radius * scale),
  });
  const [front, rear, width] = [
    shellPoint(shell, 20, 1, 0)[2],
    shellPoint(shell, 160, 1, 0)[2],
    shellPoint(shell, 90, 1.8, 0)[0],
  ];
  const [top, bottom] = [stance + 0.8 * dome, stance - 0.9 * KEEL];
  const centre = vec.scale([0, (top + bottom) / 2, (front + rear) / 2], scale);
  return [
    { bone: 'body', ...collider.box(centre, vec.scale([width, top - bottom, front - rear], scale)) },
    ...legs.flatMap(({ name, joints, girth }) => [
      capsule(`thigh_${name}`, joints[0], joints[1], 0.85 * girth),
      capsule(`shin_${name}`, joints[1], joints[2], 0.7 * girth),
    ]),
    ...claws.flatMap(({ side, shoulder, elbow, hand, palm }) => [
      capsule(`arm_${side}`, shoulder, elbow, 0.6 * palm),
      capsule(`hand_${side}`, vec.lerp(hand[0], hand[1], 0.4), hand[3], 0.8 * palm),
    ]),
  ];
}

/** Each bone's turn from the asset's axes to its own: along it, and square to the leg's plane. */
function framesOf(joints: Joints): quat[] {
  const normal = normalOf(joints);
  return LEG_BONES.map((_, at) => {
    const heading = vec.direction(joints[at], joints[at + 1]);
    return quat.fromMat3([0, 0, 0, 1], mat3.copy([], [...heading, ...vec.cross(normal, heading), ...normal]));
  });
}

/** The turns that put a foot at `step` from its place, while the body is at `sway` from its own. */
function legMoves(leg: Leg, sway: Vec3, step: Vec3): [string, Move][] {
  const rest = framesOf(leg.joints);
  const undone = (turn: quat): quat => quat.conjugate([0, 0, 0, 1], turn);
  const posed = framesOf(reaching(leg, vec.add(leg.joints[0], sway), vec.add(leg.joints[3], step)));
  const totals = posed.map((frame, at) => quat.multiply([0, 0, 0, 1], frame, undone(rest[at])));
  return totals.map((total, at) => {
    const [x, y, z, w] = at ? quat.multiply([0, 0, 0, 1], undone(totals[at - 1]), total) : total;
    return [`${LEG_BONES[at]}_${leg.name}`, { turn: [x, y, z, w] satisfies Quat }];
  });
}

/** The share of a stride that a foot is down for. */
const STANCE = 0.6;
const WALK_SECONDS = 0.8;
const strideOf = ({ legs }: Shell): number => 0.46 * legs;

/** Metres a second, toward +X, at which the feet do not slip. */
export const walkSpeed = (shell: Shell): number => (strideOf(shell) * shell.scale) / (STANCE * WALK_SECONDS);

function stepAt(shell: Shell, phase: number): Vec3 {
  const beat = phase % 1;
  if (beat < STANCE) return [strideOf(shell) * (0.5 - beat / STANCE), 0, 0];
  const swing = (beat - STANCE) / (1 - STANCE);
  return [strideOf(shell) * (smoothstep(0, 1, swing) - 0.5), 0.22 * shell.legs * Math.sin(Math.PI * swing), 0];
}

function posture({ shell, legs, claws, face }: Crab, walking: boolean, phase: number): Posture {
  const sway: Vec3 = walking ? [0, 0.018 * wave(phase, 0.1, 2), 0] : [0.03 * wave(phase), 0.025 * wave(phase, 0.25), 0];
  const steps = legs.flatMap((leg) => legMoves(leg, sway, walking ? stepAt(shell, phase + leg.beat) : [0, 0, 0]));
  const bones: Record<string, Move> = { body: { shift: vec.scale(sway, shell.scale) }, ...Object.fromEntries(steps) };
  for (const { side, sign, gape } of claws) {
    // The claws take turns: one rises, and snaps shut at the top.
    const own = (phase + (sign > 0 ? 0 : 0.5)) % 1;
    const raised = walking ? 0.35 + 0.15 * wave(own) : smoothstep(0, 0.22, own) * smoothstep(0.55, 0.32, own);
    bones[`arm_${side}`] = { turn: turns([vec.RIGHT, -13 * raised]) };
    bones[`wrist_${side}`] = { turn: turns([vec.UP, sign * 12 * raised]) };
    bones[`hand_${side}`] = { turn: 9 * raised };
    bones[`finger_${side}`] = {
      turn: -gape * (walking ? 0.4 : smoothstep(0.2, 0.26, own) * smoothstep(0.55, 0.37, own)),
    };
  }
  for (const { side, sign } of face) {
    const pace = walking ? 1 : 3;
    bones[`eye_${side}`] = { turn: turns([vec.FRONT, 8 * wave(phase, 0.15 * sign)]) };
    bones[`feeler_${side}`] = {
      turn: turns([vec.RIGHT, 9 * wave(phase, 0.2 * sign, pace)], [vec.UP, 12 * wave(phase, 0.3, pace)]),
    };
    bones[`mouth_${side}`] = { turn: turns([vec.RIGHT, 4 + 4 * wave(phase, 0.25 * sign, pace)]) };
  }
  return { bones };
}

export const crabClips = (crab: Crab): Record<string, Loop> => ({
  walk: { seconds: WALK_SECONDS, frames: 24, posture: (phase) => posture(crab, true, phase) },
  idle: { seconds: 3, posture: (phase) => posture(crab, false, phase) },
});
