import type { Document, GLTF, Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { trianglesIn } from '../formats/glb/authored-primitives.js';
import { TreeReader } from '../formats/glb/tree.js';
import { once } from '../formats/once.js';
import { type AuthoredImage, mapTextures } from '../model/authored.js';
import { NO_ROTATION, NO_SCALE, ORIGIN, type PartNode, type Primitive, type Quat, type Vec3 } from '../model/model.js';
import type { SourceFiles } from './files.js';
import { inPlainWords, readDocument } from './gltf-document.js';
import { readPhysics } from './gltf-physics.js';
import { checkSource } from './soundness.js';
import { nodeOf } from './soup.js';
import { checkDrawCount, checkTriangleCount, checkVertexCount, type Source } from './source.js';
import { asMetalRoughness } from './specular-glossiness.js';
import { loadTextures, type PackedTexture } from './textures.js';

const instancesOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
const copiesOf = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;
const drawnPrimitives = (mesh: Mesh | null) => mesh?.listPrimitives().filter(trianglesIn) ?? [];

/** Coarser levels lie outside the scene. */
function topsOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  return scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
}

/** Throws where the scene draws more than the limits allow. */
function checkCounts(nodes: readonly Node[]): void {
  const copiesOfMesh = new Map<Mesh | null, number>();
  for (const node of nodes) copiesOfMesh.set(node.getMesh(), (copiesOfMesh.get(node.getMesh()) ?? 0) + copiesOf(node));
  let [triangles, vertices, draws] = [0, 0, 0];
  for (const [mesh, copies] of copiesOfMesh) {
    for (const primitive of drawnPrimitives(mesh)) {
      triangles += trianglesIn(primitive) * copies;
      vertices += (primitive.getAttribute('POSITION')?.getCount() ?? 0) * copies;
      draws += copies;
    }
  }
  checkTriangleCount(triangles);
  checkVertexCount(vertices);
  checkDrawCount(draws);
}

/** By index, the images that any material names. */
async function loadImages(
  document: Document,
  json: GLTF.IGLTF,
  files: SourceFiles,
): Promise<(index: number) => AuthoredImage | undefined> {
  const packed = document
    .getRoot()
    .listTextures()
    .map(
      (texture): PackedTexture => ({
        name: texture.getURI() || texture.getName(),
        label: texture.getName(),
        bytes: texture.getImage(),
      }),
    );
  const named = new Set<PackedTexture>();
  for (const material of json.materials ?? []) {
    mapTextures(material, (reference) => {
      const texture = packed[json.textures?.[reference.index]?.source ?? -1];
      if (texture) named.add(texture);
      return reference;
    });
  }
  const images = await loadTextures(named, files);
  return (index) => images.get(packed[index]);
}

/** In one of our own packages, the masks are made again, and the root and LOD0 hold only our facts. */
const isPackage = (tops: readonly Node[]): boolean => Boolean(tops[0]?.getExtras()?.meshkiln);

/** A joint with no weight may be any number at all. */
function withoutIdleJoints(primitive: Primitive): Primitive {
  const { joints, weights } = primitive;
  if (!weights || !joints?.some((joint, at) => joint && !weights[at])) return primitive;
  return { ...primitive, joints: joints.map((joint, at) => (weights[at] ? joint : 0)) };
}

class SceneReader {
  private readonly places: Map<Node, number>;

  constructor(
    document: Document,
    private readonly json: GLTF.IGLTF,
    private readonly tree: TreeReader,
    private readonly leftOut: Set<string>,
    private readonly ours: boolean,
    private readonly collisionMeshes: ReadonlyMap<Node, Primitive[]>,
  ) {
    this.places = new Map(
      document
        .getRoot()
        .listNodes()
        .map((node, at) => [node, at]),
    );
  }

  private readonly primitives = once((mesh: Mesh): Primitive[] =>
    mesh.listPrimitives().flatMap((primitive, at) => {
      if (!trianglesIn(primitive)) {
        this.leftOut.add('points and lines');
        return [];
      }
      const masks = this.ours && ['_MASK', 'COLOR_0'].find((semantic) => primitive.getAttribute(semantic));
      return withoutIdleJoints(this.tree.authoredPrimitive(mesh, at, masks || '_MASK'));
    }),
  );

  /** Each instance becomes a node that shares the mesh. */
  private instances(node: Node, drawn: Omit<PartNode, 'children'>): PartNode[] {
    const read = (name: string, at: number) => instancesOf(node)?.getAttribute(name)?.getElement(at, []) as unknown;
    return Array.from({ length: copiesOf(node) }, (_, at) => ({
      name: this.tree.spareName(drawn.name),
      translation: (read('TRANSLATION', at) as Vec3) ?? ORIGIN,
      rotation: (read('ROTATION', at) as Quat) ?? NO_ROTATION,
      scale: (read('SCALE', at) as Vec3) ?? NO_SCALE,
      primitives: drawn.primitives,
      mesh: drawn.mesh,
      children: [],
    }));
  }

  node(node: Node, isShown = true): PartNode {
    const { camera, extensions = {} } = this.json.nodes?.[this.places.get(node) ?? -1] ?? {};
    const shows = isShown && (extensions.KHR_node_visibility as { visible?: boolean } | undefined)?.visible !== false;
    const mesh = node.getMesh();
    if (camera !== undefined) this.leftOut.add('cameras');
    if (extensions.KHR_lights_punctual) this.leftOut.add('lights');
    if (mesh && !shows) this.leftOut.add('hidden meshes');
    const own = this.tree.authoredNode(node, mesh && shows ? this.primitives(mesh) : []);
    const isOurFrame = this.ours && (own.extras?.meshkiln || own.extras?.MSFT_screencoverage);
    const children = node.listChildren().map((child) => this.node(child, shows));
    const collision = this.collisionMeshes.get(node);
    if (collision) children.push(nodeOf(collision, this.tree.spareName(`COL_${own.name}`)));
    if (isOurFrame) return { ...own, title: '', extras: undefined, children };
    if (!instancesOf(node)) return { ...own, children };
    return { ...own, primitives: [], children: [...this.instances(node, own), ...children] };
  }
}

export const readGltf = (bytes: Uint8Array, files: SourceFiles): Promise<Source> =>
  readScene(bytes, files).catch((error) => Promise.reject(inPlainWords(error)));

async function readScene(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const { document, json } = await readDocument(bytes, files);
  const tops = topsOf(document);
  const all: Node[] = [];
  for (const top of tops) top.traverse((node) => all.push(node));
  checkCounts(all);
  const { leftOut } = files;
  if (document.getRoot().listScenes().length > 1) leftOut.add('other scenes');
  const imageAt = await loadImages(document, json, files);
  const tree = new TreeReader(document, { json, imageAt, leftOut, convert: asMetalRoughness });
  all.forEach(tree.nameOf);
  const inScene = new Set(all);
  const { shapes, meshes } = readPhysics({ document, json }, inScene, tree, files);
  const reader = new SceneReader(document, json, tree, leftOut, isPackage(tops), meshes);
  // Some exporters leave a skeleton out of the scene.
  const strays = new Set<Node>();
  for (let joint of all.flatMap((node) => node.getSkin()?.listJoints() ?? [])) {
    while (joint.getParentNode()) joint = joint.getParentNode() as Node;
    if (!inScene.has(joint)) strays.add(joint);
  }
  const nodes = [...tops.map((top) => reader.node(top)), ...[...strays].map((top) => reader.node(top, false))];
  return checkSource({
    nodes,
    hasMaterials: all.some((node) => drawnPrimitives(node.getMesh()).some((primitive) => primitive.getMaterial())),
    clips: tree.clips(),
    shapes,
    variants: tree.variants,
    copyright: document.getRoot().getAsset().copyright,
  });
}
