// The `.meshkiln` file: a GLB with every level in its scene, no pictures, and a description in its extras.
import type * as gltf from '@gltf-transform/core';
import { Document, VertexLayout } from '@gltf-transform/core';
import { PackageIO } from '../formats/glb/io.js';
import { writeMotion } from '../formats/glb/motion.js';
import type { Manifest } from '../formats/manifest.js';
import { once } from '../formats/once.js';
import { findAttribute } from '../model/authored.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import { type Model, NO_SCALE, type PartNode, type Pose, type Primitive } from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { type Draw, drawsOf } from '../model/walk.js';
import { safeName } from '../standard/rules.js';
import { clipNames, describe } from './description.js';
import { isOurs, type Look, type Looks } from './looks.js';
import { engineName } from './rig.js';
import type { StockLook } from './stock.js';
import { streamsOf } from './streams.js';
import { stockVertices } from './vertices.js';

/** An author's names for a mesh's morph targets, where the file has them. */
function targetNames({ primitives, mesh }: PartNode): string[] {
  const given = mesh?.extras?.targetNames;
  const names = new UniqueNames();
  return (primitives[0].targets ?? []).map((_, at) =>
    names.take(engineName(String((Array.isArray(given) && given[at]) || `morph_${at}`))),
  );
}

class Carrier {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly material = once((name: string) => this.document.createMaterial(name));
  /** By the primitives that they hold. */
  private readonly meshes = once((_: readonly Primitive[]): { key: readonly unknown[]; mesh: gltf.Mesh }[] => []);

  constructor(
    private readonly model: Model,
    private readonly manifest: Manifest,
    private readonly looks: Looks,
  ) {}

  private accessor(type: gltf.GLTF.AccessorType, array: gltf.TypedArray): gltf.Accessor {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }

  private primitive(source: Primitive, look: Look | StockLook, streams: readonly Float32Array[] = []): gltf.Primitive {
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
    if (source.joints)
      primitive.setAttribute('JOINTS_0', this.accessor('VEC4', source.joints.slice() as gltf.TypedArray));
    if (source.weights) floats('WEIGHTS_0', 'VEC4', source.weights);
    // Godot wants the same streams in every target of a mesh.
    for (const offsets of source.targets ?? []) {
      const target = this.document.createPrimitiveTarget();
      for (const semantic of ['POSITION', 'NORMAL']) {
        const values = new Float32Array(source.positions.length);
        values.set(findAttribute(offsets, semantic)?.values ?? []);
        target.setAttribute(semantic, this.accessor('VEC3', values));
      }
      primitive.addTarget(target);
    }
    return primitive.setIndices(this.accessor('SCALAR', new Uint32Array(source.indices)));
  }

  private posed({ name, translation, rotation, scale = NO_SCALE }: Pose & { readonly name: string }): gltf.Node {
    return this.document
      .createNode(name)
      .setTranslation([...translation])
      .setRotation([...rotation])
      .setScale([...scale]);
  }

  /** It names a file in Unity. An author's node may have any name, so its mesh is numbered. */
  private meshName(node: PartNode, level: number): string {
    const { id, imported, levels } = this.model;
    if (!imported || node === levels[level].node) return node.name;
    return `VIS_${safeName(id)}_${LEVEL_NAMES[level]}_${this.document.getRoot().listMeshes().length}`;
  }

  /** Copies that share a mesh share the first one's pattern, as they share its islands when baked. */
  private mesh(node: PartNode, level: number, rest: Draw['matrix']): gltf.Mesh {
    const { model, manifest } = this;
    const looks = node.primitives.map(({ material }) => this.looks[level].get(material) as Look | StockLook);
    // In Unity a mesh holds its skin's bind poses.
    const key = [node.skin, ...looks];
    const known = this.meshes(node.primitives).find((other) => other.key.every((item, at) => item === key[at]));
    if (known) return known.mesh;
    const mesh = this.document.createMesh(this.meshName(node, level));
    if (node.primitives[0].targets) mesh.setExtras({ targetNames: targetNames(node) });
    for (const [at, source] of node.primitives.entries()) {
      const look = looks[at];
      mesh.addPrimitive(
        isOurs(look)
          ? this.primitive(source, look, streamsOf(source, look, { model, manifest, level, rest }))
          : this.primitive(stockVertices(source, look), look),
      );
    }
    this.meshes(node.primitives).push({ key, mesh });
    return mesh;
  }

  private level(level: number): gltf.Node {
    const rests = new Map(drawsOf(this.model.levels[level]).map(({ node, matrix }) => [node, matrix]));
    const part = (source: PartNode): gltf.Node => {
      const [node, rest] = [this.posed(source), rests.get(source)];
      if (rest) node.setMesh(this.mesh(source, level, rest));
      for (const child of source.children) node.addChild(part(child));
      return node;
    };
    return part(this.model.levels[level].node);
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
