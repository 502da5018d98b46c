// A fish's bones, the hitboxes on them, and how it swims.
import {
  type Bone,
  type Collider,
  clamp,
  collider,
  type Kit,
  type Loop,
  type Move,
  mix,
  type Posture,
  radians,
  smoothstep,
  times,
  turns,
  type Vertex,
  vec,
} from '../../../src/authoring/index.js';
import { SIDES, wave } from '../family.js';
import { type Body, newSpot, ORIGIN_X, outlineAt, pointOf, skinPoint, skinSpot } from './anatomy.js';

/** Evenly spaced joints, of which the last two lie in the tail fin. */
const SPINE = times(7, (joint) => `spine_${joint + 1}`);
const FIRST_JOINT_X = 0.48;
const JOINT_STEP = 0.105;
const jointX = (joint: number): number => FIRST_JOINT_X + joint * JOINT_STEP;

/** Where the paired fins grow: along the body, and round it. */
export const pectoralRoot = ({ gill }: Body): [x: number, angle: number] => [gill + 0.022, 1.92];
export const pelvicRoot = ({ gill }: Body): [x: number, angle: number] => [gill + 0.06, 2.72];

export function planBones(body: Body, lureRoot?: Bone['position']): Record<string, Bone> {
  const bones: Record<string, Bone> = { head: { position: [0, 0, 0] } };
  const add = (name: string, position: Bone['position'], parent = 'head'): void => {
    bones[name] = { position, parent, soft: true };
  };
  for (const [joint, name] of SPINE.entries()) add(name, pointOf(body, jointX(joint), 0), SPINE[joint - 1]);
  add('jaw', pointOf(body, body.gape + 0.015, body.mouth - body.droop - 0.01));
  for (const [side, sign] of SIDES) {
    add(`gill_${side}`, skinPoint(body, mix(body.gill, body.gape, 0.4), Math.PI / 2, 0, sign));
    add(`pectoral_${side}`, skinPoint(body, ...pectoralRoot(body), 0, sign));
    add(`pelvic_${side}`, skinPoint(body, ...pelvicRoot(body), 0, sign));
  }
  if (lureRoot) add('lure', lureRoot);
  return bones;
}

/** Shares a vertex among the spine's bones by its place along the body, so that fins bend as the flesh under them does. */
export function spineWeigher(kit: Kit, { length }: Body): (vertex: Vertex, share?: number) => void {
  const places = SPINE.map((bone) => kit.weight(bone));
  // How far a joint has taken hold: the integral of a triangle as wide as two steps.
  const past = (steps: number): number => {
    const near = clamp(steps, -1, 1);
    return 0.5 + near - 0.5 * near * Math.abs(near);
  };
  return (vertex, share = 1) => {
    const steps = (ORIGIN_X - vertex.z / length - FIRST_JOINT_X) / JOINT_STEP;
    for (let joint = 0; joint < places.length; joint++) {
      const beyond = joint + 1 < places.length ? past(steps - joint - 1) : 0;
      vertex.weights[places[joint]] = share * (past(steps - joint) - beyond);
    }
    vertex.red = 0.8 * smoothstep(-1.5, SPINE.length, steps);
  };
}

export function planHitboxes(body: Body): Collider[] {
  const { length, lobe, notch, tailSpread } = body;
  const slice = (from: number, to: number): Collider => {
    const x = (from + to) / 2;
    const [top, bottom] = [outlineAt(body, x, 0), outlineAt(body, x, Math.PI)];
    const [y, depth] = [(top + bottom) / 2, top - bottom];
    const width = 2 * skinSpot(body, x, Math.PI / 2, 0, newSpot()).out;
    if (depth > 1.9 * width)
      return collider.box(pointOf(body, x, y), [0.9 * width * length, 0.9 * depth * length, (to - from) * length]);
    const radius = (0.6 * depth + 0.4 * width) / 2;
    const half = (to - from) / 2 - 0.3 * radius;
    if (half < 0.2 * radius) return collider.sphere(pointOf(body, x, y), radius * length);
    return collider.capsule(pointOf(body, x - half, y), pointOf(body, x + half, y), radius * length);
  };
  const tail = (0.8 * lobe + notch) / 2;
  const span = 1.2 * lobe * Math.sin(radians(tailSpread));
  const fin = collider.box(pointOf(body, 0.97 + tail / 2, 0), [0.015 * length, span * length, tail * length]);
  const cuts = [0.06, 0.25, ...times(5, jointX), 0.99];
  const trunk = ['head', 'head', ...SPINE.slice(0, 5)].map((bone, at) => ({ bone, ...slice(cuts[at], cuts[at + 1]) }));
  return [...trunk, { bone: SPINE[5], ...fin }];
}

interface Effort {
  /** Degrees that the tail swings through, to each side. */
  readonly beat: number;
  /** Degrees that the paired fins row through, and how many strokes they make in a loop. */
  readonly row: number;
  readonly strokes: number;
  /** Degrees that they lie back against the flank. */
  readonly tuck: number;
  readonly gulp: number;
}

/** A wave runs down the spine and grows as it goes. The gills open as the mouth shuts. */
function posture(body: Body, hasLure: boolean, effort: Effort, phase: number): Posture {
  const heading = (x: number): number => effort.beat * (0.1 + 0.9 * smoothstep(0.35, 1.2, x)) * wave(phase, 0.85 * x);
  const headings = [heading(0.25), ...SPINE.map((_, joint) => heading(jointX(joint + 0.5)))];
  const bones: Record<string, Move> = {
    head: { turn: headings[0] },
    jaw: { turn: turns([vec.RIGHT, effort.gulp * (0.4 + 0.6 * wave(phase))]) },
  };
  for (const [joint, name] of SPINE.entries()) bones[name] = { turn: headings[joint + 1] - headings[joint] };
  for (const [side, sign] of SIDES) {
    const stroke = (lag: number): number => effort.row * wave(phase, lag + 0.12 * sign, effort.strokes);
    bones[`gill_${side}`] = { shift: [sign * 0.002 * body.length * (1 - wave(phase)), 0, 0] };
    bones[`pectoral_${side}`] = {
      turn: turns([vec.FRONT, sign * 0.5 * stroke(0.25)], [vec.UP, sign * (effort.tuck + stroke(0))]),
    };
    bones[`pelvic_${side}`] = { turn: turns([vec.RIGHT, 0.5 * effort.tuck + 0.3 * stroke(0.4)]) };
  }
  if (hasLure) bones.lure = { turn: turns([vec.RIGHT, 6 * wave(phase, 0.2)], [vec.UP, 9 * wave(phase, 0.45)]) };
  return { bones };
}

export function fishClips(body: Body, hasLure: boolean): Record<string, Loop> {
  // A deep body is stiff, and a long fish beats slowly.
  const beat = mix(36, 24, smoothstep(0.2, 0.55, body.back + body.belly));
  const seconds = Math.round(10 * (0.5 + 0.5 * body.length)) / 10;
  const loop = (duration: number, effort: Effort): Loop => ({
    seconds: duration,
    posture: (phase) => posture(body, hasLure, effort, phase),
  });
  return {
    swim: loop(seconds, { beat, row: 6, strokes: 1, tuck: 14, gulp: 3 }),
    idle: loop(3 * seconds, { beat: 0.3 * beat, row: 16, strokes: 2, tuck: 0, gulp: 7 }),
  };
}
