// Skins and clips, to and from glTF.
import type * as gltf from '@gltf-transform/core';
import { InputError } from '../../io/errors.js';
import type { Clip, Model, Primitive, Skin, Track } from '../../model/model.js';
import { once } from '../once.js';

const PATHS = [
  ['translation', 'translations', 'VEC3'],
  ['rotation', 'rotations', 'VEC4'],
] as const;

/** Binds every mesh that has joints, and adds the clips. The nodes must be in the document already. */
export function writeMotion(document: gltf.Document, { skin, clips = [] }: Model): void {
  const nodes = document.getRoot().listNodes();
  const [buffer] = document.getRoot().listBuffers();
  const named = (name: string): gltf.Node => nodes.find((node) => node.getName() === name) as gltf.Node;
  const accessor = once((array: Float32Array) => document.createAccessor('', buffer).setArray(new Float32Array(array)));
  if (skin) {
    const bound = document.createSkin().setInverseBindMatrices(accessor(skin.inverseBinds).setType('MAT4'));
    bound.setSkeleton(named(skin.joints[0]));
    for (const joint of skin.joints) bound.addJoint(named(joint));
    for (const node of nodes) if (node.getMesh()?.listPrimitives()[0].getAttribute('JOINTS_0')) node.setSkin(bound);
  }
  for (const { name, times, tracks } of clips) {
    const animation = document.createAnimation(name).setExtras({ loop: true });
    for (const track of tracks) {
      for (const [path, field, type] of PATHS) {
        const keys = track[field];
        if (!keys) continue;
        const sampler = document
          .createAnimationSampler()
          .setInput(accessor(times))
          .setOutput(accessor(keys).setType(type));
        const channel = document.createAnimationChannel().setTargetNode(named(track.node)).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
      }
    }
  }
}

function floatsOf(accessor: gltf.Accessor | null | undefined, what: string): Float32Array {
  const array = accessor?.getArray();
  if (!(array instanceof Float32Array)) throw new InputError(`${what} are not floats`);
  return array;
}

/** The streams that move a primitive, where it has them. */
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

function readSkin(file: gltf.Root): Skin | undefined {
  const [skin, ...others] = file.listSkins();
  if (others.length) throw new InputError('it has more than one skin');
  const unbound = file.listNodes().find((node) => {
    const [first] = node.getMesh()?.listPrimitives() ?? [];
    return !node.getSkin() !== !first?.getAttribute('JOINTS_0');
  });
  if (unbound) throw new InputError(`${unbound.getName()} has a skin without joints, or joints without a skin`);
  return (
    skin && {
      joints: skin.listJoints().map((joint) => joint.getName()),
      inverseBinds: floatsOf(skin.getInverseBindMatrices(), "the skin's inverse bind matrices"),
    }
  );
}

function readClip(animation: gltf.Animation): Clip {
  const name = animation.getName();
  const input = animation.listSamplers()[0]?.getInput();
  const tracks = new Map<string, Track>();
  for (const channel of animation.listChannels()) {
    const sampler = channel.getSampler();
    const node = channel.getTargetNode()?.getName() ?? '';
    const field = PATHS.find(([path]) => path === channel.getTargetPath())?.[1];
    if (!field || sampler?.getInput() !== input || sampler?.getInterpolation() !== 'LINEAR')
      throw new InputError(`the clip ${name} is not linear turns and shifts on one set of times`);
    tracks.set(node, { ...tracks.get(node), node, [field]: floatsOf(sampler.getOutput(), `the keys of ${name}`) });
  }
  return { name, times: floatsOf(input, `the times of ${name}`), tracks: [...tracks.values()] };
}

export function readMotion(file: gltf.Root): Pick<Model, 'skin' | 'clips'> {
  const skin = readSkin(file);
  const clips = file.listAnimations().map(readClip);
  return { ...(skin && { skin }), ...(clips.length > 0 && { clips }) };
}
