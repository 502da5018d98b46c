// Walking legs. The feet are put on the floor first, and the knees are solved upward from them.
import { clamp, type Kit, mix, radians, type Stream, type Vec3, vec } from '../../../src/authoring/index.js';
import { SIDES } from '../family.js';
import { addBristles, type Limb, type Row } from './armature.js';
import { BALL, emitSegment, type Segment, SHAFT, type Slot, type Station } from './segment.js';
import { type Shell, shellPoint } from './shell.js';

/** The hip, the knee, the ankle and the tip of the foot. */
export type Joints = readonly [Vec3, Vec3, Vec3, Vec3];

export interface Leg {
  readonly name: string;
  readonly joints: Joints;
  readonly girth: number;
  readonly paddle: boolean;
  /** Its place in the gait, as a share of a stride. */
  readonly beat: number;
}

export const LEG_BONES = ['thigh', 'shin', 'foot'] as const;

/** From the front: the bearings of the hip and of the foot, and the leg's length. */
const PAIRS = [
  [76, 66, 0.97],
  [100, 92, 1.06],
  [124, 118, 1.02],
  [148, 146, 0.86],
] as const;

export const HIP_DROP = 0.29;

/** Square to the upright plane that the leg lies in. */
export const normalOf = ([hip, , , foot]: Joints): Vec3 => vec.unit(vec.cross(vec.sub(foot, hip), vec.UP));

/** The knee of a thigh and a shin of these lengths, bent upward. */
function kneeBetween(hip: Vec3, ankle: Vec3, thigh: number, shin: number): Vec3 {
  const span = vec.distance(hip, ankle);
  const way = vec.direction(hip, ankle);
  const reach = clamp((span * span + thigh * thigh - shin * shin) / (2 * span), -thigh, thigh);
  return vec.along(vec.along(hip, way, reach), vec.normalTo(way, vec.UP), Math.sqrt(thigh * thigh - reach * reach));
}

/** The toe stands more upright the nearer it comes to the hip, which spares the knee. */
function ankleOver(hip: Vec3, foot: Vec3, toe: number, rest: number): Vec3 {
  const inward: Vec3 = [hip[0] - foot[0], 0, hip[2] - foot[2]];
  const lean = radians(20 + (130 * (vec.length(inward) - rest)) / rest);
  return vec.along(vec.along(foot, vec.unit(inward), toe * Math.sin(lean)), vec.UP, toe * Math.cos(lean));
}

/** The leg with its hip and its foot moved, and every length kept. */
export function reaching({ joints: [restHip, knee, restAnkle, restFoot] }: Leg, hip: Vec3, foot: Vec3): Joints {
  const spread = vec.distance([restHip[0], restFoot[1], restHip[2]], restFoot);
  const ankle = ankleOver(hip, foot, vec.distance(restAnkle, restFoot), spread);
  return [hip, kneeBetween(hip, ankle, vec.distance(restHip, knee), vec.distance(knee, restAnkle)), ankle, foot];
}

export function planLegs(shell: Shell, paddles: boolean, stream: Stream): Leg[] {
  return SIDES.flatMap(([side, sign]) =>
    PAIRS.map(([hipBearing, footBearing, share], pair) => {
      const size = share * shell.legs;
      const hip = shellPoint(shell, sign * hipBearing, 0.72, -HIP_DROP);
      const heading = radians(sign * (footBearing + stream.between(-3, 3)));
      const spread = 1.48 * size * stream.between(0.96, 1.04);
      const foot: Vec3 = [hip[0] + spread * Math.sin(heading), 0, hip[2] + spread * Math.cos(heading)];
      const ankle = ankleOver(hip, foot, 0.47 * size, spread);
      const span = vec.distance(hip, ankle);
      return {
        name: `${side}_${pair + 1}`,
        joints: [hip, kneeBetween(hip, ankle, 0.68 * span, 0.56 * span), ankle, foot] as const,
        girth: 0.15 * shell.girth * mix(1, share, 0.6),
        paddle: paddles && pair === 3,
        beat: (pair + (sign > 0 ? 0 : 1)) / 2 + 0.04 * pair,
      };
    }),
  );
}

const CLAW: readonly Station[] = [
  ...BALL,
  [0, 0.45, 0.8, 0, 0],
  [0.35, 0, 0.74, 0, 0.5],
  [0.6, 0, 0.52, 0, 0.1],
  [0.82, 0, 0.28, 0, 0.5],
  [1, 0, 0, 0, 0],
];
const PADDLE: readonly Station[] = [
  ...BALL,
  [0, 0.8, 1, 0, 0.1],
  [0.45, 0, 2, 0, 0],
  [0.68, 0, 1.85, 0, 0.1],
  [0.88, 0, 1.05, 0, 0.5],
  [1, 0, 0, 0, 0],
];

export function emitLeg(kit: Kit<Slot>, shell: Shell, { name, joints, girth, paddle }: Leg, isBristly: boolean): void {
  const [hip, knee, ankle, foot] = joints;
  const normal = normalOf(joints);
  const arched = (from: Vec3, to: Vec3, share: number, arch: number): Vec3 =>
    vec.along(vec.lerp(from, to, share), vec.cross(normal, vec.sub(to, from)), arch);
  const piece = (from: Vec3, to: Vec3, size: number, motion: Segment['motion'], more: Partial<Segment> = {}): Limb => {
    const path = [from, arched(from, to, 0.5, 0.035), to];
    const segment = {
      path,
      normal,
      girth: girth * size,
      flat: 0.58,
      groove: 0.3,
      bands: 1,
      stations: SHAFT,
      motion,
      ...more,
    };
    return { segment, shape: emitSegment(kit, segment, shell.scale), scale: shell.scale };
  };
  const add = (bone: string, limbs: readonly Limb[], rows: readonly Row[]): void => {
    kit.part(
      `${bone} ${name}`,
      limbs.map(({ shape }) => shape),
      { bone: `${bone}_${name}` },
    );
    if (isBristly) addBristles(kit, `${bone}_${name}`, limbs, rows);
  };
  const teeth = shell.lobed ? undefined : { from: 0.42, to: 0.84, count: 3, height: 0.24 * girth };
  add('thigh', [piece(hip, knee, 1.12, [0.1, 0.45], { teeth, bands: 2 })], [[Math.PI, 0.3, 0.85, kit.count(2, 10)]]);
  // The shin is two segments that move as one.
  const crook = arched(knee, ankle, 0.42, 0.045);
  const shin = kit.isFar
    ? [piece(knee, ankle, 0.8, [0.45, 0.8])]
    : [piece(knee, crook, 0.86, [0.45, 0.6]), piece(crook, ankle, 0.72, [0.6, 0.8])];
  add(
    'shin',
    shin,
    [0, Math.PI].map((turn) => [turn, 0.25, 0.85, kit.count(2, 6)]),
  );
  const toe = {
    path: [ankle, arched(ankle, foot, 0.5, paddle ? 0 : 0.08), foot],
    tip: 0.6,
    stations: paddle ? PADDLE : CLAW,
    flat: paddle ? 0.36 : 0.8,
  };
  add('foot', [piece(ankle, foot, 0.56, [0.8, 1], toe)], [[0, 0.2, 0.55, kit.count(2, 4)]]);
}
