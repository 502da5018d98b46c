// An import's tree and clips, in the forms that both engines take whole.
import { quat } from 'gl-matrix';
import { once } from '../formats/once.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import {
  type Model,
  NO_ROTATION,
  NO_SCALE,
  ORIGIN,
  type PartNode,
  type Pose,
  type Skin,
  type Track,
} from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { valueAt } from '../model/tracks.js';
import { mapNodes, nodesUnder } from '../model/walk.js';

export const KEYS_PER_SECOND = 60;
const MAX_STEPS_BETWEEN_KEYS = 600;
/** Radians. Over a turn of this much, blending each component alone stays within 0.01 degrees of the arc. */
const LONGEST_TURN = 0.3;
const MAX_NAME_LENGTH = 100;
/** Godot gives these to nodes of its own. */
const RESERVED = ['AnimationPlayer', 'Skeleton3D', 'Skin'];

/** Without the signs that mean something in an engine's paths and patterns. */
export const engineName = (name: string): string =>
  [...name.replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '_')].slice(0, MAX_NAME_LENGTH).join('').trim() || 'node';

/** For each marker and node of the model, its name in an engine. */
export function engineNames({ id, markers, colliders, levels }: Model): Map<string, string> {
  const tops = levels.map(({ node }) => node.name);
  const taken = new UniqueNames([...RESERVED, `GEN_${id}`, ...tops, ...colliders.map(({ name }) => name)]);
  const names = new Map(markers.map(({ name }) => [name, taken.take(engineName(name))]));
  for (const [index, { node: top }] of levels.entries()) {
    names.set(top.name, top.name);
    for (const { name, title = name } of top.children.flatMap(nodesUnder))
      names.set(name, taken.take(engineName(title) + (index ? `_${LEVEL_NAMES[index]}` : '')));
  }
  return names;
}

function stepsAfter(track: Track, key: number): number {
  const { path, times, values, interpolation } = track;
  if (interpolation === 'CUBICSPLINE') return (times[key + 1] - times[key]) * KEYS_PER_SECOND;
  if (interpolation === 'STEP' || path !== 'rotation') return 1;
  const cosine = Math.abs(quat.dot(values.subarray(key * 4), values.subarray(key * 4 + 4)));
  return (2 * Math.acos(Math.min(1, cosine))) / LONGEST_TURN;
}

/** The same motion in keys that step, or that may be blended a number at a time. */
export function plainTrack(track: Track): Track {
  const all = Array.from(track.times).flatMap((time, key) => {
    if (key === track.times.length - 1) return time;
    const steps = Math.min(MAX_STEPS_BETWEEN_KEYS, Math.max(1, Math.ceil(stepsAfter(track, key))));
    return Array.from({ length: steps }, (_, step) => time + ((track.times[key + 1] - time) * step) / steps);
  });
  const times = Float32Array.from(new Set(all.map(Math.fround)));
  const keys = Array.from(times, (time) => valueAt(track, time));
  for (const [at, key] of track.path === 'rotation' ? keys.entries() : [])
    quat.scale(key, quat.normalize(key, key), at && quat.dot(key, keys[at - 1]) < 0 ? -1 : 1);
  const interpolation = track.interpolation === 'STEP' ? 'STEP' : 'LINEAR';
  return { ...track, times, values: Float32Array.from(keys.flat()), interpolation };
}

/** Godot keeps a mirror's signs on other axes than the file, so it must be given the turn and the scale together. */
function withWholePoses(tracks: readonly Track[], mirrored: readonly (Pose & { readonly name: string })[]): Track[] {
  const held = mirrored.flatMap((node) => {
    const keyed = tracks.filter((track) => track.node === node.name).map(({ path }) => path);
    const [path, other] = (['rotation', 'scale'] as const).filter((each) => !keyed.includes(each));
    if (!path || other) return [];
    const [times, values] = [Float32Array.of(0), Float32Array.from(node[path] ?? NO_SCALE)];
    return { node: node.name, path, times, values, interpolation: 'LINEAR' as const };
  });
  return [...tracks, ...held];
}

/** `names` has each node's new name. */
export function forEngines(model: Model, names: ReadonlyMap<string, string>): Model {
  const nameOf = (name: string): string => names.get(name) as string;
  const taken = new UniqueNames(names.values());
  const skinOf = once(({ joints, inverseBinds }: Skin): Skin => ({ joints: joints.map(nameOf), inverseBinds }));
  /** Godot moves a skinned mesh under its skeleton, so what hung from its node needs another to hang from. */
  const holders = new Map<string, string>();
  const renamed = (node: PartNode): PartNode => {
    const own = { ...node, name: nameOf(node.name), skin: node.skin && skinOf(node.skin) };
    if (!(own.skin && own.children.length)) return own;
    const name = taken.take(`${own.name}_Node`);
    holders.set(node.name, name);
    const drawn = { ...own, translation: ORIGIN, rotation: NO_ROTATION, scale: undefined, children: [] };
    return { ...own, name, skin: undefined, primitives: [], children: [drawn, ...own.children] };
  };
  const levels = model.levels.map((level) => ({ ...level, node: mapNodes(level.node, renamed) }));
  const carried = <Item extends { readonly parent?: string }>(item: Item): Item => ({
    ...item,
    parent: item.parent && nameOf(item.parent),
  });
  const mirrored = [...model.markers, ...model.levels.flatMap(({ node }) => nodesUnder(node))].filter(({ scale }) =>
    scale?.some((factor) => factor < 0),
  );
  const trackOf = (track: Track): Track => ({
    ...plainTrack(track),
    node: (track.path !== 'weights' && holders.get(track.node)) || nameOf(track.node),
  });
  return {
    ...model,
    levels,
    markers: model.markers.map((marker) => ({ ...carried(marker), name: nameOf(marker.name) })),
    colliders: model.colliders.map(carried),
    clips: model.clips?.map(({ name, times, tracks }) => ({
      name,
      times,
      tracks: withWholePoses(tracks, mirrored).map(trackOf),
    })),
  };
}
