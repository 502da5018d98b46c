import type { Document, Mesh as GltfMesh, Material, Node } from '@gltf-transform/core';
import { mat4, quat, type ReadonlyMat4 } from 'gl-matrix';
import { BodyExtension, type PhysicsShape, ShapeExtension } from '../formats/glb/extensions.js';
import { once } from '../formats/once.js';
import type { Mesh } from '../geometry/mesh.js';
import type { ColliderShape, Marker, Pose, PosedShape, Vec3 } from '../model/model.js';
import type { SourceFiles } from './files.js';
import { readDocument } from './gltf-document.js';
import { mappingOf, materialConverter } from './gltf-materials.js';
import { addPrimitive, copiesOf, countTriangles, placementsOf, trianglesIn } from './gltf-primitives.js';
import { Soup } from './soup.js';
import { hasMap, plainMaterial, type Source } from './source.js';

const isMarker = (node: Node): boolean => /^(SOCKET|ANCHOR)_/.test(node.getName());

export async function readGltf(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const document = await readDocument(bytes, files);
  const { drawn, colliding } = sortNodes(document);
  const markers = [...drawn, ...colliding].filter(isMarker).map(markerOf);
  return { ...(await readDrawn(drawn, files)), ...readColliders(document, colliding), markers };
}

/** The nodes of the scene, parted by whether they are, or lie under, a `COL_` node. Coarser levels lie outside it. */
function sortNodes(document: Document): { drawn: Node[]; colliding: Node[] } {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const drawn: Node[] = [];
  const colliding: Node[] = [];
  const visit = (node: Node, list: Node[]): void => {
    const own = node.getName().startsWith('COL_') ? colliding : list;
    own.push(node);
    for (const child of node.listChildren()) visit(child, own);
  };
  for (const node of tops) visit(node, drawn);
  return { drawn, colliding };
}

async function readDrawn(nodes: Node[], files: SourceFiles): Promise<Pick<Source, 'mesh' | 'materials'>> {
  const triangles = countTriangles(nodes.map((node) => [node.getMesh(), copiesOf(node)]));
  const primitivesOf = once((mesh: GltfMesh | null) => mesh?.listPrimitives().filter(trianglesIn) ?? []);
  const draws = nodes
    .filter(copiesOf)
    .flatMap((node) => primitivesOf(node.getMesh()).map((primitive) => ({ primitive, node })));
  const used: (Material | null)[] = [...new Set(draws.map(({ primitive }) => primitive.getMaterial()))];
  // In one of our own packages COLOR_0 holds masks, not colour.
  const withColours = !nodes[0]?.getExtras().meshkiln;
  const soup = new Soup(triangles, triangles);
  for (const { primitive, node } of draws) {
    const material = primitive.getMaterial();
    const common = {
      skin: node.getSkin(),
      withColours,
      material: used.indexOf(material),
      mapping: material ? mappingOf(material, files) : undefined,
    };
    for (const matrix of placementsOf(node)) addPrimitive(soup, primitive, { ...common, matrix });
  }
  const convert = await materialConverter(
    used.filter((material) => material !== null),
    files,
  );
  const materials = used.map((material, at) =>
    material ? convert(material, at) : plainMaterial('default', soup.hasColours ? 1 : undefined),
  );
  return { mesh: soup.toMesh(materials.some(hasMap)), materials };
}

function readColliders(document: Document, nodes: Node[]): Pick<Source, 'colliders' | 'colliderMeshes'> {
  const extensions = document.getRoot().listExtensionsUsed();
  const shapes = extensions.find((extension) => extension instanceof ShapeExtension)?.shapes;
  const bodies = extensions.find((extension) => extension instanceof BodyExtension)?.bodies;
  const shapeOf = (node: Node) => shapes?.[bodies?.get(node)?.collider?.shape ?? -1];
  countTriangles(
    nodes.map((node) => {
      const shape = shapeOf(node);
      return [shape?.type === 'convex' ? shape.mesh : node.getMesh(), 1];
    }),
  );
  const colliders: PosedShape[] = [];
  const colliderMeshes: Mesh[] = [];
  for (const node of nodes) {
    const shape = shapeOf(node);
    const mesh = node.getMesh();
    const { scale, ...pose } = poseOf(node);
    if (shape) colliders.push({ ...pose, shape: scaledShape(shape, scale) });
    else if (mesh) colliderMeshes.push(bareMesh(mesh, node.getWorldMatrix()));
  }
  return { colliders, colliderMeshes };
}

function bareMesh(mesh: GltfMesh, matrix: ReadonlyMat4): Mesh {
  const soup = new Soup();
  for (const primitive of mesh.listPrimitives().filter(trianglesIn)) addPrimitive(soup, primitive, { matrix });
  return soup.toMesh(false);
}

function scaledShape(shape: PhysicsShape, scale: Vec3): ColliderShape {
  const [x, y, z] = scale.map(Math.abs);
  switch (shape.type) {
    case 'box':
      return { type: 'box', size: [shape.box.size[0] * x, shape.box.size[1] * y, shape.box.size[2] * z] };
    case 'sphere':
      return { type: 'sphere', radius: shape.sphere.radius * Math.max(x, y, z) };
    case 'capsule':
      return { type: 'capsule', radius: shape.capsule.radiusTop * Math.max(x, z), height: shape.capsule.height * y };
    case 'convex': {
      const { positions, indices } = bareMesh(shape.mesh, mat4.fromScaling([], scale));
      return { type: 'convex', positions, indices };
    }
  }
}

/** In the asset's space. A mirror is put in the scale's X, so that up and forward stay as they were. */
function poseOf(node: Node): Pose & { scale: Vec3 } {
  const world = node.getWorldMatrix();
  const mirror = mat4.determinant(world) < 0 ? -1 : 1;
  const proper = mat4.scale([], world, [mirror, 1, 1]);
  const [width, height, depth] = mat4.getScaling([], proper);
  const turn = width * height * depth > 0 ? mat4.scale([], proper, [1 / width, 1 / height, 1 / depth]) : mat4.create();
  const [x, y, z, w] = quat.normalize([], mat4.getRotation([], turn));
  if (!world.every(Number.isFinite)) throw new Error(`the transform of ${node.getName()} is not finite`);
  return {
    translation: [world[12], world[13], world[14]],
    rotation: [x, y, z, w],
    scale: [width * mirror, height, depth],
  };
}

function markerOf(node: Node): Marker {
  const { translation, rotation } = poseOf(node);
  const extras = node.getExtras();
  const role = node.getName().startsWith('SOCKET_') ? 'socket' : 'anchor';
  return { name: node.getName(), role, translation, rotation, ...(Object.keys(extras).length > 0 && { extras }) };
}
