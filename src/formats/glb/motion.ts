// Skins and clips, to and from glTF.
import type * as gltf from '@gltf-transform/core';
import { InputError } from '../../io/errors.js';
import type { Model, Primitive, Skin, Track } from '../../model/model.js';
import { nodesUnder } from '../../model/walk.js';
import { once } from '../once.js';
import type { TreeReader } from './tree.js';

const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;

/** Binds every mesh that has joints, and adds the clips. `nodes` has the document's nodes by their names in the model. */
export function writeMotion(document: gltf.Document, model: Model, nodes: ReadonlyMap<string, gltf.Node>): void {
  const [buffer] = document.getRoot().listBuffers();
  const named = (name: string): gltf.Node => nodes.get(name) as gltf.Node;
  const accessor = once((array: Float32Array) => document.createAccessor('', buffer).setArray(new Float32Array(array)));
  const skinOf = once((skin: Skin) => {
    const bound = document.createSkin(skin.name).setInverseBindMatrices(accessor(skin.inverseBinds).setType('MAT4'));
    if (skin === model.skin) bound.setSkeleton(named(skin.joints[0]));
    for (const joint of skin.joints) bound.addJoint(named(joint));
    return bound;
  });
  for (const { name, primitives, skin = model.skin } of model.levels.flatMap(({ node }) => nodesUnder(node)))
    if (skin && primitives[0]?.joints) named(name).setSkin(skinOf(skin));
  for (const { name, tracks, extras = model.imported ? {} : { loop: true } } of model.clips ?? []) {
    const animation = document.createAnimation(name).setExtras({ ...extras });
    // Each level's copy of a node plays the same keys.
    const samplers = new Map<Float32Array, [Track, gltf.AnimationSampler]>();
    for (const track of tracks) {
      const { node, path, times, values, interpolation } = track;
      const [twin, known] = samplers.get(values) ?? [];
      const sampler =
        model.imported && known && twin?.times === times && twin.interpolation === interpolation
          ? known
          : document
              .createAnimationSampler()
              .setInput(accessor(times))
              .setOutput(accessor(values).setType(TYPES[path]));
      samplers.set(values, [track, sampler.setInterpolation(interpolation)]);
      const channel = document.createAnimationChannel().setTargetNode(named(node)).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }
}

function floatsOf(accessor: gltf.Accessor | null | undefined, what: string): Float32Array {
  const array = accessor?.getArray();
  if (!(array instanceof Float32Array)) throw new InputError(`${what} are not floats`);
  return array;
}

/** The streams that move an archetype's primitive, where it has them. */
export function readMotionStreams(primitive: gltf.Primitive): Pick<Primitive, 'joints' | 'weights' | 'vatUvs'> {
  const [joints, weights, vatUvs] = ['JOINTS_0', 'WEIGHTS_0', 'TEXCOORD_2'].map((name) => primitive.getAttribute(name));
  const numbers = joints?.getArray();
  if (primitive.getAttribute('JOINTS_1') || (numbers && !(numbers instanceof Uint8Array)))
    throw new InputError('a primitive has joints that are not four bytes a vertex');
  return {
    ...(numbers && { joints: numbers }),
    ...(weights && { weights: floatsOf(weights, "a primitive's weights") }),
    ...(vatUvs && { vatUvs: floatsOf(vatUvs, "a primitive's TEXCOORD_2") }),
  };
}

/** An archetype's one skin, and its clips, whose tracks share one set of times. */
export function readMotion(file: gltf.Root, tree: TreeReader): Pick<Model, 'skin' | 'clips'> {
  const [skin, ...others] = file.listSkins();
  if (others.length) throw new InputError('it has more than one skin');
  const unbound = file.listNodes().find((node) => {
    const [first] = node.getMesh()?.listPrimitives() ?? [];
    return !node.getSkin() !== !first?.getAttribute('JOINTS_0');
  });
  if (unbound) throw new InputError(`${unbound.getName()} has a skin without joints, or joints without a skin`);
  const clips = tree.clips().map(({ name, tracks }) => {
    const [{ times }] = tracks;
    const isPlain = (track: Track): boolean =>
      track.times === times &&
      track.interpolation === 'LINEAR' &&
      (track.path === 'translation' || track.path === 'rotation');
    if (!tracks.every(isPlain))
      throw new InputError(`the clip ${name} is not linear turns and shifts on one set of times`);
    return { name, times, tracks };
  });
  return { ...(skin && { skin: tree.skin(skin) }), ...(clips.length > 0 && { clips }) };
}
