import type * as gltf from '@gltf-transform/core';
import { sheetsOf } from '../../model/impostor.js';
import type { Collider, ColliderShape, Image, Marker, Model } from '../../model/model.js';
import { drawsOf, mapsOf } from '../../model/walk.js';
import { BodyExtension, LodExtension, type PhysicsShape, ShapeExtension } from './extensions.js';
import { writeImpostor } from './impostor.js';
import { PackageIO } from './io.js';
import { MeshWriter } from './mesh-writer.js';
import { writeMotion } from './motion.js';

function physicsShape(writer: MeshWriter, name: string, shape: ColliderShape): PhysicsShape {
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
    case 'convex':
    case 'trimesh': {
      const hull = writer.document.createPrimitive().setAttribute('POSITION', writer.accessor(shape.positions, 3));
      const mesh = writer.document.createMesh(name).addPrimitive(hull.setIndices(writer.indices(shape.indices)));
      return { type: shape.type, mesh };
    }
  }
}

/** The maps that lie inside the GLB. */
export function embeddedMapsOf({ levels }: Model): Image[] {
  const materials = levels
    .flatMap(drawsOf)
    .flatMap(({ primitive }) => [primitive, ...(primitive.variants ?? [])].map(({ material }) => material));
  const sheets = levels.flatMap(({ impostor }) => (impostor ? sheetsOf(impostor) : []));
  return [...new Set([...materials.flatMap(mapsOf).filter(({ uri }) => !uri), ...sheets])];
}

function addLevels(writer: MeshWriter, model: Model, root: gltf.Node): void {
  const { levels, screenCoverage } = model;
  // glTF-Transform places the images of a GLB rightly only if every embedded one precedes the others.
  embeddedMapsOf(model).forEach(writer.texture);
  const [finest, ...coarser] = levels.map(({ node, atlasSize, vat, authored }) =>
    writer.tree(node).setExtras({
      ...(atlasSize > 0 && { atlasSize }),
      ...(authored && { authored }),
      ...(vat && { vat: { ...vat, high: vat.high.uri, low: vat.low.uri, normal: vat.normal.uri } }),
    }),
  );
  root.addChild(finest.setExtras({ ...finest.getExtras(), MSFT_screencoverage: screenCoverage }));
  writer.document.createExtension(LodExtension).chains.set(finest, coarser);
}

function addMarkersAndColliders(writer: MeshWriter, { markers, colliders, clips }: Model, root: gltf.Node): void {
  const attach = (item: Marker | Collider): gltf.Node => {
    const parent = item.parent === undefined ? root : writer.nodes.get(item.parent);
    if (!parent) throw new Error(`${item.name} names a parent, ${item.parent}, that is no earlier marker`);
    const node = writer.posedNode(item);
    parent.addChild(node);
    return node;
  };
  markers.forEach(attach);
  if (colliders.length === 0) return;
  const { shapes } = writer.document.createExtension(ShapeExtension);
  const { bodies } = writer.document.createExtension(BodyExtension);
  if (colliders.some(({ trigger }) => !trigger)) bodies.set(root, { motion: { type: clips ? 'kinematic' : 'static' } });
  for (const collider of colliders) {
    const { name, shape, layer, authored, trigger } = collider;
    const use = { shape: shapes.push(physicsShape(writer, name, shape)) - 1 };
    const node = attach(collider).setExtras({ ...(layer && { layer }), ...(authored && { authored }) });
    bodies.set(node, trigger ? { trigger: use } : { collider: use });
  }
}

function addImpostors(writer: MeshWriter, { levels }: Model, json: gltf.GLTF.IGLTF): void {
  const root = writer.document.getRoot();
  const sourceOf = (image: Image): number => root.listTextures().indexOf(writer.texture(image));
  for (const { node, impostor } of levels) {
    const written = json.nodes?.[root.listNodes().indexOf(writer.nodes.get(node.name) as gltf.Node)];
    if (impostor && written) written.extras = { ...written.extras, impostor: writeImpostor(json, impostor, sourceOf) };
  }
}

/** `encoded` holds the files of any maps that have them already. */
export async function writeGlb(model: Model, encoded?: ReadonlyMap<Image, Uint8Array>): Promise<Uint8Array> {
  const writer = new MeshWriter(model, encoded);
  const { document } = writer;
  const meshkiln = {
    class: model.assetClass,
    surface: model.surface,
    ...(model.imported && { imported: true }),
    ...(model.kept && { kept: true }),
    ...(model.ground && { ground: true }),
    sway: model.sway,
  };
  const root = document.createNode(`GEN_${model.id}`).setExtras({ meshkiln });
  Object.assign(document.getRoot().getAsset(), { generator: 'meshkiln', copyright: model.copyright });
  document.getRoot().setDefaultScene(document.createScene(root.getName()).addChild(root));
  addLevels(writer, model, root);
  addMarkersAndColliders(writer, model, root);
  writeMotion(document, model, writer.nodes);
  const finish = (json: gltf.GLTF.IGLTF): void => {
    writer.finish(json);
    addImpostors(writer, model, json);
  };
  return new PackageIO(undefined, finish).writeBinary(document);
}
