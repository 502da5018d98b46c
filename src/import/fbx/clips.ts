// Each take as a clip. FBX moves single Euler angles along curves, which glTF cannot, so poses are sampled.
import { quat } from 'gl-matrix';
import { once } from '../../formats/once.js';
import { need } from '../../io/errors.js';
import { type Clip, NO_SCALE, type PartNode, type Track, type Vec3 } from '../../model/model.js';
import { clipOf } from '../../model/tracks.js';
import { type Curve, readCurve, TICKS_PER_SECOND } from './curves.js';
import { asSaved, ignoresParentScale, MOVING, poserOf, type Reading } from './poses.js';
import type { FbxObject, FbxScene } from './scene.js';

const FRAMES_PER_SECOND = 30;
const MAX_SECONDS = 3600;
/** Of one node at one time, in all clips. */
const MAX_POSES = 5e6;
/** Seconds. Nearer keys are one. */
const INSTANT = 1e-3;
const STILL = 1e-6;
const AXES = ['d|X', 'd|Y', 'd|Z'];
const WEIGHT = 'DeformPercent';

export interface Animated {
  readonly model: FbxObject;
  readonly parent?: FbxObject;
  readonly node: PartNode;
  /** Its morph targets. */
  readonly channels: readonly FbxObject[];
}

export const restWeightOf = (channel: FbxObject): number =>
  channel.number(WEIGHT, Number(channel.record.nodes.find(({ name }) => name === WEIGHT)?.props[0] ?? 0)) / 100;

/** Gives the curves of a property in one take: one for each of `parts`, where it has one. */
function curveFinder(take: FbxObject, isText: boolean, leftOut: Set<string>) {
  const layers = take.sources('AnimationLayer').map((layer) => new Set(layer.sources('AnimationCurveNode')));
  const read = once((curve: FbxObject) => readCurve(curve, isText));
  return (owner: FbxObject, property: string, parts = AXES): (Curve | undefined)[] => {
    const linked = owner.links.filter((link) => link.property === property).map(({ source }) => source);
    const [group, ...above] = layers.flatMap((layer) => linked.filter((own) => layer.has(own) && own.links.length));
    if (above.length) leftOut.add('animation layers over the first');
    return parts.map((part) => {
      const curve = group?.links.find((link) => link.property === part)?.source;
      return curve && read(curve);
    });
  };
}

/** The take's own range, less any time before its first key or after its last. */
function rangeOf(take: FbxObject, curves: readonly Curve[]): [number, number] {
  const first = curves.reduce((least, { times }) => Math.min(least, times[0]), Infinity);
  const last = curves.reduce((most, { times }) => Math.max(most, times[times.length - 1]), -Infinity);
  const [start, stop] = ['LocalStart', 'LocalStop'].map((name) => take.number(name) / TICKS_PER_SECOND);
  const [from, to] = [Math.max(first, start), Math.min(last, stop)];
  return from < to ? [from, to] : [first, last];
}

/** Every key in the range, and frames between keys that lie apart. */
function sampleTimes(curves: readonly Curve[], [start, stop]: [number, number]): number[] {
  const keys = [...new Set(curves.flatMap(({ times }) => times))].filter((time) => time > start && time < stop);
  const times = [start];
  for (const key of [...keys.sort((a, b) => a - b), stop]) {
    const from = times[times.length - 1];
    if (key - from < INSTANT) continue;
    const moves = curves.some(({ at }) => at(from) !== at(key) || at(from) !== at(from + (key - from) / 3));
    const steps = moves ? Math.round((key - from) * FRAMES_PER_SECOND) : 1;
    for (let step = 1; step < steps; step++) times.push(from + ((key - from) * step) / steps);
    times.push(key);
  }
  return times;
}

const isNear = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((value, at) => Math.abs(value - b[at]) <= STILL * Math.max(1, Math.abs(value)));

/** None where it never leaves its rest. */
function trackOf(node: PartNode, path: Track['path'], times: number[], keys: (readonly number[])[]): Track[] {
  const rest = (path === 'weights' ? node.mesh?.weights : node[path]) ?? NO_SCALE;
  // Of a rotation's two quaternions, the nearer to the last.
  for (let at = 0; path === 'rotation' && at < keys.length; at++)
    if (quat.dot(keys[at], keys[at - 1] ?? rest) < 0) keys[at] = keys[at].map((value) => -value);
  const isStill = keys.every((key) => isNear(key, keys[0]));
  if (isStill && isNear(keys[0], rest)) return [];
  const isKept = (_: unknown, at: number): boolean => !isStill || at === 0 || at === keys.length - 1;
  return [
    {
      node: node.name,
      path,
      times: Float32Array.from(times.filter(isKept), (time) => time - times[0]),
      values: Float32Array.from(keys.filter(isKept).flat()),
      interpolation: 'LINEAR',
    },
  ];
}

export function readClips({ objects, isText }: FbxScene, animated: readonly Animated[], leftOut: Set<string>): Clip[] {
  let poses = 0;
  const clipOfTake = (take: FbxObject): Clip[] => {
    const find = curveFinder(take, isText, leftOut);
    const moving = once((model: FbxObject) => MOVING.map((property) => find(model, property)));
    const morphing = once((channel: FbxObject) => find(channel, WEIGHT, [`d|${WEIGHT}`])[0]);
    const poseCurves = ({ model, parent }: Animated): Curve[] =>
      [...moving(model), parent && ignoresParentScale(model) ? moving(parent)[2] : []]
        .flat()
        .flatMap((own) => own ?? []);
    const weightCurves = ({ channels }: Animated): Curve[] => channels.flatMap((channel) => morphing(channel) ?? []);
    const all = animated.flatMap((own) => [...poseCurves(own), ...weightCurves(own)]);
    if (!all.length) return [];
    const range = rangeOf(take, all);
    need(range[1] - range[0] <= MAX_SECONDS, `the clip ${take.name} is over an hour long, which is the limit`);
    const sample = (curves: readonly Curve[]): number[] => {
      const times = sampleTimes(curves, range);
      poses += times.length;
      need(poses <= MAX_POSES, `its clips hold more than ${MAX_POSES / 1e6} million poses, which is the limit`);
      return times;
    };
    const readingAt =
      (time: number): Reading =>
      (model, property) => {
        const curves = moving(model)[MOVING.indexOf(property)];
        return asSaved(model, property).map((saved, axis) => curves[axis]?.at(time) ?? saved) as unknown as Vec3;
      };
    const tracks = animated.flatMap((own) => {
      const { model, parent, node, channels } = own;
      const [times, weightTimes, poser] = [sample(poseCurves(own)), sample(weightCurves(own)), poserOf(model, parent)];
      const posed = times.map((time) => poser(readingAt(time)));
      const weights = weightTimes.map((time) =>
        channels.map((channel) => (morphing(channel)?.at(time) ?? restWeightOf(channel) * 100) / 100),
      );
      const poseTrack = (path: 'translation' | 'rotation' | 'scale'): Track[] => {
        const keys = posed.map((pose) => pose[path]);
        return trackOf(node, path, times, keys);
      };
      const morphs = channels.length ? trackOf(node, 'weights', weightTimes, weights) : [];
      return [...poseTrack('translation'), ...poseTrack('rotation'), ...poseTrack('scale'), ...morphs];
    });
    return tracks.length ? [clipOf(take.name, tracks)] : [];
  };
  return objects.filter(({ kind }) => kind === 'AnimationStack').flatMap(clipOfTake);
}
