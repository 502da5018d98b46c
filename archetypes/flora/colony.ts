// Grows a branching colony's skeleton: tips advance in turn, towards the light and away from what is already there.
import { vec3 } from 'gl-matrix';
import { mix, type Stream, TAU, type Vec3 } from '../../src/index.js';

export interface Joint {
  readonly position: Vec3;
  readonly radius: number;
  /** The distance from the foot, along the colony. */
  readonly reach: number;
  /** The distance on to the nearest tip of its own branch. */
  readonly toTip: number;
}

/** Lengths are shares of the colony's width. */
export interface Habit {
  readonly stems: number;
  readonly branches: number;
  /** How far the outer stems lean from upright, in radians. */
  readonly spread: number;
  readonly forkAngle: number;
  /** How strongly tips turn upward. */
  readonly lift: number;
  readonly height: number;
  readonly tipRadius: number;
}

interface Branch {
  readonly points: vec3[];
  readonly parent?: { readonly branch: Branch; readonly at: number };
  readonly startReach: number;
  readonly heading: vec3;
  /** The normal of the plane in which it will next fork. */
  forkAxis: vec3;
  untilFork: number;
  /** Where on the colony's dome it stops. */
  readonly limit: number;
  growing: boolean;
}

const STEP = 0.042;
export const FOOT_HEIGHT = 0.07;

const unit = (vector: vec3): vec3 => vec3.normalize(vector, vector);
const jitter = (stream: Stream, amount: number): vec3 => [
  stream.between(-amount, amount),
  stream.between(-amount, amount),
  stream.between(-amount, amount),
];

/** The push away from other branches, and the distance to the nearest. A fresh fork ignores its own crotch. */
function crowding(branches: readonly Branch[], own: Branch, tip: vec3): { push: vec3; nearest: number } {
  const push: vec3 = [0, 0, 0];
  const away: vec3 = [0, 0, 0];
  let nearest = Infinity;
  for (const other of branches) {
    if (other === own) continue;
    const kin =
      (other === own.parent?.branch && own.points.length < 4) ||
      (other.parent?.branch === own && other.points.length < 5);
    for (const point of other.points) {
      const distance = vec3.length(vec3.subtract(away, tip, point));
      if (distance > 0.16 || distance < 1e-6) continue;
      vec3.scaleAndAdd(push, push, away, ((0.16 - distance) * (0.16 - distance)) / (0.0256 * distance));
      if (!kin) nearest = Math.min(nearest, distance);
    }
  }
  return { push, nearest };
}

function fork(branch: Branch, habit: Habit, stream: Stream): Branch {
  const side = unit(vec3.cross([0, 0, 0], branch.forkAxis, branch.heading));
  const angle = habit.forkAngle * stream.between(0.85, 1.2);
  const heading = unit(
    vec3.scaleAndAdd([0, 0, 0], vec3.scale([0, 0, 0], branch.heading, Math.cos(angle)), side, Math.sin(angle)),
  );
  unit(vec3.scaleAndAdd(branch.heading, branch.heading, side, -0.22));
  // The next fork lies about square to this one.
  branch.forkAxis = unit(vec3.add([0, 0, 0], side, jitter(stream, 0.3)));
  branch.untilFork = stream.integer(2, 3);
  const at = branch.points.length - 1;
  return {
    points: [branch.points[at]],
    parent: { branch, at },
    startReach: branch.startReach + at * STEP,
    heading,
    forkAxis: vec3.negate([0, 0, 0], branch.forkAxis),
    untilFork: stream.integer(3, 4),
    limit: branch.limit * stream.between(0.86, 1.02),
    growing: true,
  };
}

function grow(habit: Habit, stream: Stream): Branch[] {
  const start = stream.between(0, TAU);
  const branches = Array.from({ length: habit.stems }, (_, stem): Branch => {
    const bearing = start + ((stem + stream.between(-0.2, 0.2)) * TAU) / (habit.stems - 1);
    const lean = stem === 0 ? 0.12 : habit.spread * stream.between(0.8, 1.15);
    const out = stem === 0 ? 0 : stream.between(0.085, 0.125);
    return {
      points: [[out * Math.cos(bearing), FOOT_HEIGHT * 0.6, out * Math.sin(bearing)]],
      startReach: 0,
      heading: [Math.sin(lean) * Math.cos(bearing), Math.cos(lean), Math.sin(lean) * Math.sin(bearing)],
      forkAxis: unit(jitter(stream, 1)),
      untilFork: stream.integer(3, 4),
      limit: stream.between(0.9, 1.08),
      growing: true,
    };
  });
  while (branches.some(({ growing }) => growing)) {
    for (const branch of branches.filter(({ growing }) => growing)) {
      const { heading, points } = branch;
      const tip = points[points.length - 1];
      vec3.scaleAndAdd(heading, heading, crowding(branches, branch, tip).push, points.length > 2 ? 0.13 : 0.02);
      unit(
        vec3.add(heading, vec3.add(heading, heading, jitter(stream, 0.17)), [
          0,
          habit.lift + (heading[1] < 0.1 ? 0.2 : 0),
          0,
        ]),
      );
      const next = vec3.scaleAndAdd([0, 0, 0], tip, heading, STEP);
      const onDome = vec3.length([next[0] / 0.5, next[1] / habit.height, next[2] / 0.5]);
      const blocked = points.length > 3 && crowding(branches, branch, next).nearest < 3.7 * habit.tipRadius;
      branch.growing = !blocked && (onDome < branch.limit || points.length < 3) && points.length < 40;
      if (!branch.growing) continue;
      points.push(next);
      if (--branch.untilFork <= 0 && branches.length < habit.branches && onDome < branch.limit - 0.12)
        branches.push(fork(branch, habit, stream));
    }
  }
  return branches;
}

/** Each branch as joints from its crotch to its tip, as thick as the load that it carries. */
export function growColony(habit: Habit, stream: Stream): Joint[][] {
  const branches = grow(habit, stream);
  const loads = new Map(
    branches.map((branch) => [branch, branch.points.map((_, at) => branch.points.length - 1 - at)]),
  );
  for (const branch of branches.toReversed()) {
    if (!branch.parent) continue;
    const [own, carrier] = [branch, branch.parent.branch].map((key) => loads.get(key) as number[]);
    for (let at = 0; at <= branch.parent.at; at++) carrier[at] += own[0];
  }
  return branches.map((branch) =>
    branch.points.map(([x, y, z], at) => ({
      position: [x, y, z],
      radius:
        habit.tipRadius *
        mix(1, 2.15, 1 - Math.exp(-(loads.get(branch) as number[])[at] / 9)) *
        stream.between(0.95, 1.05),
      reach: branch.startReach + at * STEP,
      toTip: (branch.points.length - 1 - at) * STEP,
    })),
  );
}
