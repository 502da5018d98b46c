// Reads the nodes, skins and clips of any glTF file: a package, or a source.
import type * as gltf from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { z } from 'zod';
import { need } from '../../io/errors.js';
import { type AuthoredMaterial, authoredMaterial, type Extras } from '../../model/authored.js';
import type { Clip, PartNode, Pose, Primitive, Skin, Track } from '../../model/model.js';
import { UniqueNames } from '../../model/names.js';
import { clipOf } from '../../model/tracks.js';
import { once } from '../once.js';
import { type MaterialSources, readAuthoredMaterial } from './authored-materials.js';
import { floatsIn, primitiveReader } from './authored-primitives.js';

export const VARIANTS = 'KHR_materials_variants';
const WIDTHS = { translation: 3, rotation: 4, scale: 3, weights: 0 };

const mappingsSchema = z.object({ mappings: z.array(z.object({ material: z.int(), variants: z.array(z.int()) })) });
const variantsSchema = z.object({ variants: z.array(z.object({ name: z.string() })) });

export function extrasOf(property: gltf.Property): { extras?: Extras } {
  const extras = property.getExtras();
  return extras && Object.keys(extras).length > 0 ? { extras } : {};
}

export function poseOf(node: gltf.Node): Pose {
  const scale = node.getScale();
  return {
    translation: node.getTranslation(),
    rotation: node.getRotation(),
    ...(scale.some((factor) => factor !== 1) && { scale }),
  };
}

export class TreeReader {
  private readonly names = new UniqueNames();
  private readonly streams = primitiveReader();
  private readonly floats = once(floatsIn);
  private readonly file: gltf.Root;
  private readonly meshPlaces: Map<gltf.Mesh, number>;
  /** The tracks of any other node are dropped. */
  private readonly named = new Set<gltf.Node>();

  constructor(
    document: gltf.Document,
    private readonly sources: MaterialSources,
  ) {
    this.file = document.getRoot();
    this.meshPlaces = new Map(this.file.listMeshes().map((mesh, at) => [mesh, at]));
  }

  /** The first to ask for a name keeps it. */
  readonly nameOf = once((node: gltf.Node): string => {
    this.named.add(node);
    return this.names.take(String(node.getName()) || 'node');
  });

  /** For a node that is not in the file. */
  spareName(wanted: string): string {
    return this.names.take(wanted);
  }

  /** -1 is glTF's default material. */
  private readonly materialAt = once(
    (index: number): AuthoredMaterial => (index < 0 ? authoredMaterial({}) : readAuthoredMaterial(index, this.sources)),
  );

  /** The `at`th of a mesh, with its author's material. */
  authoredPrimitive(mesh: gltf.Mesh, at: number, maskAttribute?: string): Primitive {
    const { material = -1, extensions } =
      this.sources.json.meshes?.[this.meshPlaces.get(mesh) ?? -1].primitives[at] ?? {};
    const variants = mappingsSchema.safeParse(extensions?.[VARIANTS]).data?.mappings;
    return {
      ...this.streams(mesh.listPrimitives()[at], maskAttribute),
      material: this.materialAt(material),
      ...(variants && {
        variants: variants.map((mapping) => ({ ...mapping, material: this.materialAt(mapping.material) })),
      }),
    };
  }

  /** The streams that only an import's primitive may have. */
  motionStreams(primitive: gltf.Primitive): Pick<Primitive, 'joints' | 'weights' | 'targets'> {
    const { joints, weights, targets } = this.streams(primitive);
    return { ...(joints && { joints, weights }), ...(targets && { targets }) };
  }

  get variants(): string[] | undefined {
    return variantsSchema.safeParse(this.sources.json.extensions?.[VARIANTS]).data?.variants.map(({ name }) => name);
  }

  readonly skin = once((skin: gltf.Skin): Skin => {
    const joints = skin.listJoints().map(this.nameOf);
    const given = skin.getInverseBindMatrices();
    const inverseBinds = given ? this.floats(given) : Float32Array.from(joints.flatMap(() => [...mat4.create()]));
    need(inverseBinds.length >= joints.length * 16, 'it is not valid glTF 2: a skin has fewer matrices than joints');
    return {
      ...(skin.getName() && { name: skin.getName() }),
      joints,
      inverseBinds: inverseBinds.subarray(0, joints.length * 16),
    };
  });

  /** An import's node, with all that its author gave it but its children. */
  authoredNode(node: gltf.Node, primitives: readonly Primitive[]): Omit<PartNode, 'children'> {
    const [name, title, mesh, skin] = [this.nameOf(node), String(node.getName()), node.getMesh(), node.getSkin()];
    const weightsOf = (owner: gltf.Node | gltf.Mesh) =>
      owner.getWeights().length > 0 && { weights: owner.getWeights() };
    return {
      name,
      ...(title !== name && { title }),
      ...poseOf(node),
      primitives,
      ...(mesh && { mesh: { name: mesh.getName(), ...extrasOf(mesh), ...weightsOf(mesh) } }),
      ...weightsOf(node),
      ...(skin && primitives.some(({ joints }) => joints) && { skin: this.skin(skin) }),
      ...extrasOf(node),
    };
  }

  private track(channel: gltf.AnimationChannel): Track[] {
    const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
    if (!(path && path in WIDTHS)) this.sources.leftOut.add('animation of materials, lights or cameras');
    if (!(node && this.named.has(node) && path && path in WIDTHS && sampler && input && output)) return [];
    const [times, values, interpolation] = [this.floats(input), this.floats(output), sampler.getInterpolation()];
    const width = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
    need(
      Number.isInteger(width) && width === (WIDTHS[path] || width),
      "it is not valid glTF 2: a clip's keys do not fit their times",
    );
    return [{ node: this.nameOf(node), path, times, values, interpolation }];
  }

  /** Call it once the nodes have been read. */
  clips(): Clip[] {
    return this.file.listAnimations().flatMap((animation) => {
      const tracks = animation.listChannels().flatMap((channel) => this.track(channel));
      return tracks.length ? [clipOf(String(animation.getName()), tracks, extrasOf(animation).extras)] : [];
    });
  }
}
