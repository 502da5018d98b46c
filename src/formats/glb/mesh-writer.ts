// Writes the nodes, meshes, materials and images of a model's levels. What is one object in the model is written once.
import type * as gltf from '@gltf-transform/core';
import { Document } from '@gltf-transform/core';
import type { Attribute, AttributeValues, AuthoredImage, Extras } from '../../model/authored.js';
import {
  type Image,
  type Material,
  type Model,
  NO_SCALE,
  type PartNode,
  type Pose,
  type Primitive,
} from '../../model/model.js';
import { mapsOf } from '../../model/walk.js';
import { once } from '../once.js';
import { encodeSmallPng } from '../png.js';
import { authoredMaterialWriter, useExtension } from './authored-materials.js';
import { writeMaterial } from './materials.js';
import { VARIANTS } from './tree.js';

/** The largest 16-bit index restarts a strip, so no list may hold it. */
const RESTART_INDEX = 65535;
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;
/** A morph target with less of its values in use than this lists only those. */
const SPARSE_SHARE = 0.4;

const isAuthored = (image: Image): image is AuthoredImage => 'file' in image;

/** A coat would show the coarse triangles, unless it follows the normal map too. */
function withExtensions(written: gltf.GLTF.IMaterial, own: Extras): gltf.GLTF.IMaterial {
  const coat = own.KHR_materials_clearcoat && {
    ...own.KHR_materials_clearcoat,
    clearcoatNormalTexture: written.normalTexture,
  };
  return {
    ...written,
    extensions: { ...written.extensions, ...own, ...(Boolean(coat) && { KHR_materials_clearcoat: coat }) },
  };
}

export class MeshWriter {
  readonly document = new Document();
  /** By their names in the model. */
  readonly nodes = new Map<string, gltf.Node>();
  private readonly buffer = this.document.createBuffer();
  private readonly meshes = new Map<readonly Primitive[], gltf.Mesh>();
  private readonly accessors = new Map<AttributeValues, gltf.Accessor>();
  private readonly sources = new Map<gltf.Material, Material>();

  constructor(
    private readonly model: Pick<Model, 'maskAttribute' | 'variants'>,
    private readonly encoded?: ReadonlyMap<Image, Uint8Array>,
  ) {}

  accessor(values: AttributeValues, size: number, normalized = false): gltf.Accessor {
    const known = this.accessors.get(values);
    if (known) return known;
    // A copy, since the model's own may lie in shared memory.
    const array = new (values.constructor as new (values: AttributeValues) => gltf.TypedArray)(values);
    const accessor = this.document
      .createAccessor('', this.buffer)
      .setType(TYPES[size - 1])
      .setArray(array);
    this.accessors.set(values, accessor.setNormalized(normalized));
    return accessor;
  }

  readonly indices = once((array: Uint32Array) =>
    this.accessor(array.every((index) => index < RESTART_INDEX) ? new Uint16Array(array) : array, 1),
  );

  readonly texture = once((image: Image) => {
    const texture = this.document.createTexture(image.name);
    if (isAuthored(image)) return texture.setMimeType(image.mimeType).setImage(new Uint8Array(image.file));
    texture.setMimeType('image/png');
    return image.uri ? texture.setURI(image.uri) : texture.setImage(this.encoded?.get(image) ?? encodeSmallPng(image));
  });

  private readonly material = once((source: Material) => {
    mapsOf(source).forEach(this.texture);
    const isOurs = source.page !== 'authored';
    const material = isOurs
      ? writeMaterial(this.document, source, this.texture)
      : this.document.createMaterial(source.name);
    this.sources.set(material, source);
    return material;
  });

  private target(streams: readonly Attribute[]): gltf.PrimitiveTarget {
    const target = this.document.createPrimitiveTarget();
    for (const { semantic, values, size } of streams) {
      let used = 0;
      for (let at = 0; at < values.length; at++) if (values[at] !== 0) used++;
      target.setAttribute(semantic, this.accessor(values, size).setSparse(used < SPARSE_SHARE * values.length));
    }
    return target;
  }

  private primitive(source: Primitive): gltf.Primitive {
    const primitive = this.document.createPrimitive().setMaterial(this.material(source.material));
    const add = (semantic: string, values: AttributeValues | undefined, size: number, normalized = false): void => {
      if (values?.length) primitive.setAttribute(semantic, this.accessor(values, size, normalized));
    };
    add('POSITION', source.positions, 3);
    add('NORMAL', source.normals, 3);
    add('TANGENT', source.tangents, 4);
    add('TEXCOORD_0', source.uv0, 2);
    add('TEXCOORD_1', source.uv1, 2);
    add(this.model.maskAttribute, source.masks, 4, true);
    primitive.setIndices(this.indices(source.indices));
    add('_GROWTH', source.growth, 1);
    add('JOINTS_0', source.joints, 4);
    add('WEIGHTS_0', source.weights, 4);
    add('TEXCOORD_2', source.vatUvs, 2);
    for (const { semantic, values, size, normalized } of source.attributes ?? [])
      add(semantic, values, size, normalized);
    for (const streams of source.targets ?? []) primitive.addTarget(this.target(streams));
    for (const { material } of source.variants ?? []) this.material(material);
    return primitive.setExtras({ ...source.extras });
  }

  /** One that has no name of its own takes that of the first node that draws it. */
  private mesh({ name, primitives, mesh: facts }: PartNode): gltf.Mesh {
    const known = this.meshes.get(primitives);
    if (known) return known;
    const mesh = this.document.createMesh(facts?.name ?? name).setExtras({ ...facts?.extras });
    if (primitives[0].targets) mesh.setWeights([...(facts?.weights ?? [])]);
    for (const primitive of primitives) mesh.addPrimitive(this.primitive(primitive));
    // The library writes `targetNames` from the first primitive's targets.
    const names = [facts?.extras?.targetNames].flat();
    for (const [at, target] of mesh.listPrimitives()[0].listTargets().entries()) target.setName(`${names[at] ?? at}`);
    this.meshes.set(primitives, mesh);
    return mesh;
  }

  posedNode(item: Pose & Pick<PartNode, 'name' | 'title' | 'extras'>): gltf.Node {
    const { name, title = name, translation, rotation, scale = NO_SCALE, extras } = item;
    const node = this.document.createNode(title).setExtras({ ...extras });
    this.nodes.set(name, node);
    return node
      .setTranslation([...translation])
      .setRotation([...rotation])
      .setScale([...scale]);
  }

  tree(source: PartNode): gltf.Node {
    const node = this.posedNode(source);
    if (source.primitives.length > 0) node.setMesh(this.mesh(source));
    if (source.primitives[0]?.targets) node.setWeights([...(source.weights ?? [])]);
    for (const child of source.children) node.addChild(this.tree(child));
    return node;
  }

  /** Puts the authors' materials in the places of their stand-ins, once the document has become JSON. */
  readonly finish = (json: gltf.GLTF.IGLTF): void => {
    const root = this.document.getRoot();
    const [materials, textures] = [root.listMaterials(), root.listTextures()];
    const write = authoredMaterialWriter(json, (image) => textures.indexOf(this.texture(image)));
    json.materials &&= json.materials.map((written, at) => {
      const source = this.sources.get(materials[at]) as Material;
      if (source.page === 'authored') return write(source);
      for (const name of Object.keys(source.extensions ?? {})) useExtension(json, name);
      return source.extensions ? withExtensions(written, source.extensions) : written;
    });
    if (!this.model.variants) return;
    useExtension(json, VARIANTS);
    json.extensions = { ...json.extensions, [VARIANTS]: { variants: this.model.variants.map((name) => ({ name })) } };
    const meshes = root.listMeshes();
    for (const [primitives, mesh] of this.meshes) {
      json.meshes?.[meshes.indexOf(mesh)].primitives.forEach((written, at) => {
        const mappings = primitives[at].variants?.map(({ material, variants }) => ({
          material: materials.indexOf(this.material(material)),
          variants,
        }));
        if (mappings?.length) written.extensions = { [VARIANTS]: { mappings } };
      });
    }
  };
}
