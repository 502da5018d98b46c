import type * as gltf from '@gltf-transform/core';
import { Document } from '@gltf-transform/core';
import type { ColliderShape, Image, Material, Model, PartNode, Pose, Primitive } from '../../model/model.js';
import { mapsOf, materialsOf } from '../../model/walk.js';
import { once } from '../once.js';
import { encodePng } from '../png.js';
import { BodyExtension, LodExtension, type PhysicsShape, ShapeExtension } from './extensions.js';
import { PackageIO } from './io.js';
import { writeMaterial } from './materials.js';
import { writeMotion } from './motion.js';

/** The largest 16-bit index restarts a strip, so no list may hold it. */
const RESTART_INDEX = 65535;

class Writer {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly meshes = new Map<readonly Primitive[], gltf.Mesh>();

  constructor(private readonly model: Model) {}

  private accessor(type: gltf.GLTF.AccessorType, array: gltf.TypedArray): gltf.Accessor {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }

  private readonly vec2 = once((array: Float32Array) => this.accessor('VEC2', new Float32Array(array)));
  private readonly vec3 = once((array: Float32Array) => this.accessor('VEC3', new Float32Array(array)));
  private readonly vec4 = once((array: Float32Array) => this.accessor('VEC4', new Float32Array(array)));
  private readonly masks = once((array: Uint8Array) =>
    this.accessor('VEC4', new Uint8Array(array)).setNormalized(true),
  );
  private readonly indices = once((array: Uint32Array) =>
    this.accessor(
      'SCALAR',
      array.every((index) => index < RESTART_INDEX) ? new Uint16Array(array) : new Uint32Array(array),
    ),
  );

  private readonly texture = once((image: Image) => {
    const texture = this.document.createTexture(image.name).setMimeType('image/png');
    return image.uri ? texture.setURI(image.uri) : texture.setImage(encodePng(image));
  });

  private readonly material = once((source: Material) => writeMaterial(this.document, source, this.texture));

  private primitive(source: Primitive): gltf.Primitive {
    const { growth, joints, weights, vatUvs } = source;
    const primitive = this.document
      .createPrimitive()
      .setMaterial(this.material(source.material))
      .setAttribute('POSITION', this.vec3(source.positions))
      .setAttribute('NORMAL', this.vec3(source.normals))
      .setAttribute('TANGENT', this.vec4(source.tangents))
      .setAttribute('TEXCOORD_0', this.vec2(source.uv0))
      .setAttribute('TEXCOORD_1', this.vec2(source.uv1))
      .setAttribute(this.model.maskAttribute, this.masks(source.masks))
      .setIndices(this.indices(source.indices));
    if (growth) primitive.setAttribute('_GROWTH', this.accessor('SCALAR', new Float32Array(growth)));
    if (joints) primitive.setAttribute('JOINTS_0', this.accessor('VEC4', new Uint8Array(joints)));
    if (weights) primitive.setAttribute('WEIGHTS_0', this.vec4(weights));
    if (vatUvs) primitive.setAttribute('TEXCOORD_2', this.vec2(vatUvs));
    return primitive;
  }

  /** A mesh takes the name of the first node that draws it. */
  private mesh({ name, primitives }: PartNode): gltf.Mesh {
    const known = this.meshes.get(primitives);
    if (known) return known;
    const mesh = this.document.createMesh(name);
    for (const primitive of primitives) mesh.addPrimitive(this.primitive(primitive));
    this.meshes.set(primitives, mesh);
    return mesh;
  }

  private posedNode(name: string, { translation, rotation }: Pose): gltf.Node {
    return this.document
      .createNode(name)
      .setTranslation([...translation])
      .setRotation([...rotation]);
  }

  private part(source: PartNode): gltf.Node {
    const node = this.posedNode(source.name, source).setScale([source.scale, source.scale, source.scale]);
    if (source.primitives.length > 0) node.setMesh(this.mesh(source));
    for (const child of source.children) node.addChild(this.part(child));
    return node;
  }

  private shape(name: string, shape: ColliderShape): PhysicsShape {
    switch (shape.type) {
      case 'box':
        return { type: 'box', box: { size: [...shape.size] } };
      case 'sphere':
        return { type: 'sphere', sphere: { radius: shape.radius } };
      case 'capsule':
        return {
          type: 'capsule',
          capsule: { radiusTop: shape.radius, radiusBottom: shape.radius, height: shape.height },
        };
      case 'convex': {
        const hull = this.document.createPrimitive().setAttribute('POSITION', this.vec3(shape.positions));
        const mesh = this.document.createMesh(name).addPrimitive(hull.setIndices(this.indices(shape.indices)));
        return { type: 'convex', mesh };
      }
    }
  }

  private addLevels(root: gltf.Node): void {
    const { levels, screenCoverage } = this.model;
    // glTF-Transform places the images of a GLB rightly only if every embedded one precedes the others.
    for (const image of levels.flatMap(materialsOf).flatMap(mapsOf)) if (!image.uri) this.texture(image);
    const [finest, ...coarser] = levels.map(({ node, atlasSize, vat }) =>
      this.part(node).setExtras({
        atlasSize,
        ...(vat && { vat: { ...vat, high: vat.high.uri, low: vat.low.uri, normal: vat.normal.uri } }),
      }),
    );
    root.addChild(finest.setExtras({ ...finest.getExtras(), MSFT_screencoverage: screenCoverage }));
    this.document.createExtension(LodExtension).chains.set(finest, coarser);
  }

  private addMarkersAndColliders(root: gltf.Node): void {
    const { markers, colliders, clips } = this.model;
    const markerNodes = new Map<string, gltf.Node>();
    const attach = (item: Pose & { name: string; parent?: string }): gltf.Node => {
      const parent = item.parent === undefined ? root : markerNodes.get(item.parent);
      if (!parent) throw new Error(`${item.name} names a parent, ${item.parent}, that is no earlier marker`);
      const node = this.posedNode(item.name, item);
      parent.addChild(node);
      return node;
    };
    for (const marker of markers) markerNodes.set(marker.name, attach(marker).setExtras({ ...marker.extras }));
    if (colliders.length === 0) return;

    const { shapes } = this.document.createExtension(ShapeExtension);
    const { bodies } = this.document.createExtension(BodyExtension);
    if (colliders.some(({ trigger }) => !trigger))
      bodies.set(root, { motion: { type: clips ? 'kinematic' : 'static' } });
    for (const collider of colliders) {
      const use = { shape: shapes.push(this.shape(collider.name, collider.shape)) - 1 };
      bodies.set(
        attach(collider).setExtras(collider.layer ? { layer: collider.layer } : {}),
        collider.trigger ? { trigger: use } : { collider: use },
      );
    }
  }

  build(): Document {
    const { document, model } = this;
    const meshkiln = {
      class: model.assetClass,
      surface: model.surface,
      ...(model.imported && { imported: true }),
      sway: model.sway,
    };
    const root = document.createNode(`GEN_${model.id}`).setExtras({ meshkiln });
    document.getRoot().getAsset().generator = 'meshkiln';
    document.getRoot().setDefaultScene(document.createScene(root.getName()).addChild(root));
    this.addLevels(root);
    this.addMarkersAndColliders(root);
    writeMotion(document, model);
    return document;
  }
}

/** Arrays, meshes, materials and images that are one object in the model are written once. */
export async function writeGlb(model: Model): Promise<Uint8Array> {
  return new PackageIO().writeBinary(new Writer(model).build());
}
