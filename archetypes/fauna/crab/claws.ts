// A claw is drawn shut, with its two tips together, and its finger is then swung open on its hinge.
import {
  clamp,
  type Kit,
  radians,
  type Stream,
  turns,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { SIDES } from '../family.js';
import { addKnobs, addMolars, type Row } from './armature.js';
import { HIP_DROP } from './legs.js';
import { BALL, emitSegment, type Segment, SHAFT, type Slot, type Station } from './segment.js';
import { type Shell, shellPoint } from './shell.js';

export interface Claw {
  readonly side: string;
  readonly sign: number;
  readonly size: number;
  readonly shoulder: Vec3;
  readonly elbow: Vec3;
  /** From the wrist to the fixed tip, and from the hinge to the moving one. */
  readonly hand: readonly Vec3[];
  readonly finger: readonly Vec3[];
  /** The hinge's axis, and the degrees about it that the finger stands open. */
  readonly axis: Vec3;
  readonly gape: number;
  /** Half the depth of the palm. */
  readonly palm: number;
}

const HAND: readonly Vec2[] = [
  [0, 0],
  [0.33, 0.02],
  [0.64, -0.06],
  [0.95, -0.17],
  [1.25, -0.06],
];
const FINGER: readonly Vec2[] = [
  [0.54, 0.12],
  [0.8, 0.17],
  [1.06, 0.11],
  [1.25, -0.06],
];

export function planClaws(shell: Shell, stream: Stream): Claw[] {
  const handed = stream.pick([1, 1, -1]);
  return SIDES.map(([side, sign]) => {
    const size = sign === handed ? shell.crusher : shell.cutter;
    const heft = Math.sqrt(size);
    const shoulder = shellPoint(shell, sign * 48, 0.7, -HIP_DROP);
    // The left claw guards the mouth, and the right is held up as a warning.
    const isRaised = sign < 0;
    const elbow = vec.along(shoulder, [sign * 0.64, isRaised ? 0.08 : 0.02, 0.3], shell.arm * (0.4 + 0.6 * heft));
    const wrist = vec.along(elbow, isRaised ? [sign * 0.04, 0.24, 0.3] : [sign * -0.03, 0.03, 0.38], heft);
    // A guarding hand turns in across the face, but only one that dwarfs the other may pass the middle.
    const room = size > 2 * shell.cutter ? 1 : clamp((Math.abs(wrist[0]) - 0.06) / (HAND[4][0] * size));
    const inward = Math.min(radians(stream.between(54, 64)), Math.asin(room));
    const heading = vec.unit(
      isRaised
        ? [sign * stream.between(-0.3, 0.2), 1, stream.between(0.4, 0.7)]
        : [-sign * Math.sin(inward), stream.between(-0.04, 0.1), Math.cos(inward)],
    );
    const top = vec.normalTo(heading, isRaised ? [sign, 0, 0.4] : [sign * -0.42, 1, -0.3]);
    const inHand = ([ahead, up]: Vec2): Vec3 =>
      vec.along(vec.along(wrist, heading, ahead * size), top, up * size * shell.palm);
    const axis = vec.cross(heading, top);
    const gape = stream.between(20, 30);
    const hinge = inHand(FINGER[0]);
    const swung = (point: Vec3): Vec3 => vec.add(hinge, vec.applyQuat(vec.sub(point, hinge), turns([axis, gape])));
    return {
      side,
      sign,
      size,
      shoulder,
      elbow,
      axis,
      gape,
      hand: HAND.map(inHand),
      finger: FINGER.map(inHand).map(swung),
      palm: 0.27 * size * shell.palm,
    };
  });
}

const PALM: readonly Station[] = [
  [0, -0.36, 0, 1, 0],
  [0, -0.22, 0.3, 1, 0.5],
  [0, 0, 0.4, 1, 0.1],
  [0.02, 0, 0.4, 1, 0.5],
  [0.035, 0, 0.54, 0.2, 0],
  [0.12, 0, 0.78, 0, 0.5],
  [0.2, 0, 0.93, 0, 0.1],
  [0.3, 0, 1.02, 0, 0],
  [0.39, 0, 1.03, 0, 0.5],
  [0.46, 0, 0.94, 0, 0],
  [0.52, 0, 0.66, 0, 0.5],
  [0.58, 0, 0.47, 0, 0],
  [0.78, 0, 0.33, 0, 0],
  [0.93, 0, 0.17, 0, 0.1],
  [1, 0, 0, 0, 0],
];
const HOOK: readonly Station[] = [
  ...BALL,
  [0, 0.45, 0.86, 0, 0],
  [0.4, 0, 0.76, 0, 0.1],
  [0.68, 0, 0.56, 0, 0],
  [0.9, 0, 0.28, 0, 0.1],
  [1, 0, 0, 0, 0],
];

export function emitClaw(kit: Kit<Slot>, { scale, girth }: Shell, claw: Claw): void {
  const { side, size, shoulder, elbow, hand, finger, axis, palm } = claw;
  const add = (name: string, segment: Segment, knobs: readonly Row[], bite?: Row): void => {
    const [bone, limb] = [`${name}_${side}`, { segment, shape: emitSegment(kit, segment, scale), scale }];
    kit.part(`${name} ${side}`, limb.shape, { bone });
    addKnobs(kit, bone, limb, knobs);
    if (bite) addMolars(kit, bone, limb, bite, (0.18 * size) / bite[3] + 0.02 * palm);
  };
  const stout = (from: Vec3, to: Vec3, thickness: number) => ({
    path: [from, vec.along(vec.lerp(from, to, 0.5), vec.UP, 0.02), to],
    normal: vec.unit(vec.cross(vec.sub(to, from), vec.UP)),
    girth: thickness,
    stations: SHAFT,
  });
  const thickness = 0.06 * girth + 0.4 * palm;
  const forearm = vec.sub(hand[0], elbow);
  const arm: Segment = {
    ...stout(shoulder, elbow, thickness),
    flat: 0.78,
    groove: 0.2,
    bands: 2,
    motion: [0.1, 0.4],
    teeth: { from: 0.4, to: 0.76, count: 3, height: 0.07 },
  };
  const wrist: Segment = {
    ...stout(vec.along(elbow, forearm, -0.12), vec.along(hand[0], forearm, 0.2), 1.08 * thickness),
    flat: 0.9,
    bands: 1,
    motion: [0.4, 0.55],
    teeth: { from: 0.42, to: 0.72, count: 1, height: 0.1 },
  };
  const rows = (turns: readonly number[], from: number, to: number, count: number): Row[] =>
    turns.map((turn) => [turn, from, to, count]);
  add('arm', arm, []);
  add('wrist', wrist, rows([-0.9, 0.9], 0.35, 0.72, 3));
  // The crusher has a few large teeth, and the cutter many small ones.
  const count = size > 1 ? 6 : 8;
  const pincer = { normal: axis, bands: 1 };
  add(
    'hand',
    { ...pincer, path: hand, girth: palm, flat: 0.62, groove: 0.2, stations: PALM, tip: 0.6, motion: [0.55, 0.9] },
    rows([-1.5, -0.7, 0, 0.7, 1.5], 0.13, 0.44, 6),
    [0, 0.62, 0.92, count],
  );
  add(
    'finger',
    {
      ...pincer,
      path: finger,
      girth: 0.45 * palm,
      flat: 0.78,
      groove: 0.35,
      stations: HOOK,
      tip: 0.3,
      motion: [0.75, 1],
    },
    rows([0], 0.15, 0.4, 4),
    [Math.PI, 0.28, 0.86, count],
  );
}
