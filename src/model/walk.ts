// What a model holds, as flat lists.
import { mat3, mat4, quat, type ReadonlyMat4 } from 'gl-matrix';
import {
  type Image,
  type Level,
  type Material,
  type Model,
  NO_SCALE,
  type PageMaterial,
  type PageSource,
  type PartNode,
  type Pose,
  type Primitive,
} from './model.js';

/** One primitive as one node draws it. */
export interface Draw {
  readonly node: PartNode;
  readonly primitive: Primitive;
  /** From the node to the asset. Column-major. Only an import's may stretch or mirror. */
  readonly matrix: mat4;
}

/** Plain arrays hold doubles, where gl-matrix's own would round to single precision. */
export const identity = (): mat4 => mat4.identity(new Array<number>(16));

export function compose(parent: mat4, { rotation, translation, scale = NO_SCALE }: Pose): mat4 {
  const local = mat4.fromRotationTranslationScale(identity(), rotation, translation, scale);
  return mat4.multiply(local, parent, local);
}

function drawsUnder(node: PartNode, parent: mat4): Draw[] {
  const matrix = compose(parent, node);
  const own = node.primitives.map((primitive) => ({ node, primitive, matrix }));
  return own.concat(node.children.flatMap((child) => drawsUnder(child, matrix)));
}

export const drawsOf = (level: Pick<Level, 'node'>): Draw[] => drawsUnder(level.node, identity());

/** The node and all below it, parents first. */
export const nodesUnder = (node: PartNode): PartNode[] => [node, ...node.children.flatMap(nodesUnder)];

export const namesUnder = (node: PartNode): string[] => nodesUnder(node).map(({ name }) => name);

/** A copy of the tree, with each node changed after its children. */
export const mapNodes = (node: PartNode, change: (copy: PartNode, original: PartNode) => PartNode): PartNode =>
  change({ ...node, children: node.children.map((child) => mapNodes(child, change)) }, node);

/** The tree with each primitive changed, or dropped. Nodes that shared a mesh still do. */
export function mapPrimitives(tree: PartNode, change: (primitive: Primitive) => Primitive | undefined): PartNode {
  const meshes = new Map<readonly Primitive[], readonly Primitive[]>();
  return mapNodes(tree, (node) => {
    const changed = meshes.get(node.primitives) ?? node.primitives.flatMap((primitive) => change(primitive) ?? []);
    const isSame = changed.length === node.primitives.length && changed.every((own, at) => own === node.primitives[at]);
    meshes.set(node.primitives, isSame ? node.primitives : changed);
    return isSame ? node : { ...node, primitives: changed };
  });
}

export const triangleCountOfLevel = (level: Pick<Level, 'node'>): number =>
  drawsOf(level).reduce((sum, { primitive }) => sum + primitive.indices.length / 3, 0);

/** Each once, in order of first use. */
export const materialsOf = (level: Pick<Level, 'node'>): Material[] => [
  ...new Set(drawsOf(level).map(({ primitive }) => primitive.material)),
];

/** All of a level's materials read pages from one source. */
export const pageSourceOf = (level: Level): PageSource => materialsOf(level)[0].page;

export const isOnPage = (material: Material): material is PageMaterial => material.page !== 'authored';

export function mapsOf(material: Material): Image[] {
  if (!isOnPage(material)) return material.textures.map(({ image }) => image);
  const { baseColor, normal, orm, emission, anisotropy } = material;
  return [baseColor, normal, orm, emission, anisotropy].filter((map) => map !== undefined);
}

/** A level's own maps that lie outside the GLB. */
export const filesOfLevel = ({ causes, vat }: Level): Image[] => [
  ...(causes ? [causes] : []),
  ...(vat ? [vat.high, vat.low, vat.normal] : []),
];

export const isGlass = (material: Material): boolean => (material.transmission ?? 0) > 0;

/** From a collider or a marker to the asset, through the markers that carry it. */
export function matrixOf(model: Pick<Model, 'markers'>, item: Pose & { readonly parent?: string }): mat4 {
  const at = model.markers.findIndex(({ name }) => name === item.parent);
  const above = { ...model, markers: model.markers.slice(0, at) };
  return compose(at < 0 ? identity() : matrixOf(above, model.markers[at]), item);
}

/** The pose that gives a matrix, but for any shear. A mirror is put in the scale's X, so that up and forward stay. */
export function poseOfMatrix(matrix: ReadonlyMat4): Required<Pose> {
  const [width, height, depth] = mat4.getScaling([], matrix);
  const scale = [mat4.determinant(matrix) < 0 ? -width : width, height, depth] as const;
  const turn = width * height * depth > 0 ? mat4.scale([], matrix, [1 / scale[0], 1 / height, 1 / depth]) : identity();
  const [x, y, z, w] = quat.normalize([], quat.fromMat3([], mat3.fromMat4([], turn)));
  return { translation: [matrix[12], matrix[13], matrix[14]], rotation: [x, y, z, w], scale };
}

/** A pose in the asset's space, as it is under a node with this matrix. Its scale undoes that node's. */
export function poseWithin(pose: Pose, parent?: ReadonlyMat4): Pose {
  const back = parent && mat4.invert([], parent);
  if (!back) return { translation: pose.translation, rotation: pose.rotation };
  const { scale, ...local } = poseOfMatrix(compose(back, pose));
  return scale.every((factor) => Math.abs(factor - 1) < 1e-5) ? local : { ...local, scale };
}
