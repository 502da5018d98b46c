// The `.meshkiln` file: a GLB with every level in its scene, no pictures, and a description in its extras.
import type * as gltf from '@gltf-transform/core';
import { Document, VertexLayout } from '@gltf-transform/core';
import { PackageIO } from '../formats/glb/io.js';
import { writeMotion } from '../formats/glb/motion.js';
import type { Manifest } from '../formats/manifest.js';
import { once } from '../formats/once.js';
import { type Model, NO_SCALE, type PartNode, type Pose, type Primitive } from '../model/model.js';
import { drawsOf } from '../model/walk.js';
import { clipNames, describe } from './description.js';
import type { Look, Looks } from './looks.js';
import { streamsOf } from './streams.js';

class Carrier {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly material = once((name: string) => this.document.createMaterial(name));

  constructor(
    private readonly model: Model,
    private readonly manifest: Manifest,
    private readonly looks: Looks,
  ) {}

  private accessor(type: gltf.GLTF.AccessorType, array: gltf.TypedArray): gltf.Accessor {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }

  private primitive(source: Primitive, look: Look, streams: readonly Float32Array[]): gltf.Primitive {
    const primitive = this.document.createPrimitive().setMaterial(this.material(look.name));
    const floats = (name: string, type: gltf.GLTF.AccessorType, array: Float32Array): unknown =>
      primitive.setAttribute(name, this.accessor(type, new Float32Array(array)));
    floats('POSITION', 'VEC3', source.positions);
    floats('NORMAL', 'VEC3', source.normals);
    floats('TANGENT', 'VEC4', source.tangents);
    // A set of coordinates is two floats, so each stream takes two sets. Both engines join them again.
    const halves = streams.flatMap((stream) => [0, 2].map((half) => stream.filter((_, at) => (at & 2) === half)));
    for (const [set, array] of [source.uv0, source.uv1, ...halves].entries()) floats(`TEXCOORD_${set}`, 'VEC2', array);
    primitive.setAttribute('COLOR_0', this.accessor('VEC4', new Uint8Array(source.masks)).setNormalized(true));
    if (source.joints) primitive.setAttribute('JOINTS_0', this.accessor('VEC4', new Uint8Array(source.joints)));
    if (source.weights) floats('WEIGHTS_0', 'VEC4', source.weights);
    return primitive.setIndices(this.accessor('SCALAR', new Uint32Array(source.indices)));
  }

  private posed({ name, translation, rotation }: Pose & { readonly name: string }): gltf.Node {
    return this.document
      .createNode(name)
      .setTranslation([...translation])
      .setRotation([...rotation]);
  }

  private level(level: number): gltf.Node {
    const { model, manifest, looks } = this;
    const draws = drawsOf(model.levels[level]);
    // Copies that share a mesh share the first one's pattern, as they share its islands when baked.
    const mesh = once((primitives: readonly Primitive[]) => {
      const [{ node, matrix: rest }] = draws.filter((draw) => draw.node.primitives === primitives);
      const made = this.document.createMesh(node.name);
      for (const source of primitives) {
        const look = looks[level].get(source.material) as Look;
        made.addPrimitive(this.primitive(source, look, streamsOf(source, look, { model, manifest, level, rest })));
      }
      return made;
    });
    const part = (source: PartNode): gltf.Node => {
      const node = this.posed(source).setScale([...(source.scale ?? NO_SCALE)]);
      if (source.primitives.length) node.setMesh(mesh(source.primitives));
      for (const child of source.children) node.addChild(part(child));
      return node;
    };
    return part(model.levels[level].node);
  }

  build(): Document {
    const { document, model } = this;
    const scene = document.createScene(`GEN_${model.id}`);
    document.getRoot().setDefaultScene(scene).getAsset().generator = 'meshkiln';
    for (const level of model.levels.keys()) scene.addChild(this.level(level));
    const markers = new Map<string | undefined, gltf.Node>();
    for (const marker of model.markers) {
      const node = this.posed(marker);
      (markers.get(marker.parent) ?? scene).addChild(node);
      markers.set(marker.name, node);
    }
    const names = clipNames(model);
    writeMotion(
      document,
      { ...model, clips: model.clips?.map((clip, at) => ({ ...clip, name: names[at] })) },
      new Map(
        document
          .getRoot()
          .listNodes()
          .map((node) => [node.getName(), node]),
      ),
    );
    return document;
  }
}

/** `materials` is what the engine's importer is told of each look, by the look's name. */
export function writeCarrier(model: Model, manifest: Manifest, looks: Looks, materials: object): Promise<Uint8Array> {
  const document = new Carrier(model, manifest, looks).build();
  document.getRoot().setExtras({ meshkiln: { ...describe(model, manifest), materials } });
  return new PackageIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(document);
}
