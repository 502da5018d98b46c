// An FBX file's models as a source's tree.
import { mat4 } from 'gl-matrix';
import { once } from '../../formats/once.js';
import { need } from '../../io/errors.js';
import type { PartNode, Pose } from '../../model/model.js';
import { UniqueNames } from '../../model/names.js';
import { compose, identity, poseOfMatrix } from '../../model/walk.js';
import { isOnlyCollider } from '../conventions.js';
import type { SourceFiles } from '../files.js';
import { checkSource } from '../soundness.js';
import { checkDrawCount, checkTriangleCount, checkVertexCount, plainMaterial, type Source } from '../source.js';
import { type Animated, readClips, restWeightOf } from './clips.js';
import { bindMatrices, channelsOf, clustersOf, inverseBindOf } from './deformers.js';
import { triangleCountOf } from './layers.js';
import { loadMaterials } from './materials.js';
import { primitivesOf } from './mesh.js';
import { asSaved, geometricMatrix, poserOf } from './poses.js';
import { damaged } from './records.js';
import { type FbxObject, type FbxScene, numbersIn, readScene } from './scene.js';

const MAX_DEPTH = 256;
const CENTIMETRE = 0.01;
/** By a model's type. */
const LEFT_OUT: Readonly<Record<string, string>> = {
  Camera: 'cameras',
  Light: 'lights',
  Line: 'points and lines',
  NurbsCurve: 'points and lines',
  NurbsSurface: 'NURBS surfaces',
  TrimNurbsSurface: 'NURBS surfaces',
};

const childrenOf = (model: FbxObject): FbxObject[] =>
  model.links.filter(({ source, property }) => source.kind === 'Model' && !property).map(({ source }) => source);
const geometryOf = (model: FbxObject): FbxObject | undefined => model.sources('Geometry', 'Mesh')[0];

/** Parents first. Throws where they are no tree, or draw more than the limits allow. */
function modelsOf({ root }: FbxScene): Set<FbxObject> {
  const models = new Set<FbxObject>();
  const trianglesIn = once(triangleCountOf);
  let [triangles, vertices, draws] = [0, 0, 0];
  const visit = (model: FbxObject, depth: number): void => {
    need(!models.has(model), damaged(`${model.name} has two parents`));
    need(depth <= MAX_DEPTH, `its nodes are nested more than ${MAX_DEPTH} deep, which is the limit`);
    models.add(model);
    const geometry = geometryOf(model)?.record;
    if (geometry) {
      triangles += trianglesIn(geometry);
      vertices += numbersIn(geometry, 'Vertices').length / 3;
      draws += model.sources('Material').length || 1;
      checkTriangleCount(triangles);
      checkVertexCount(vertices);
      checkDrawCount(draws);
    }
    for (const child of childrenOf(model)) visit(child, depth + 1);
  };
  for (const top of childrenOf(root)) visit(top, 0);
  return models;
}

class TreeBuilder {
  readonly names = new UniqueNames();
  readonly animated: Animated[] = [];
  private readonly nameOf = once((model: FbxObject) => this.names.take(model.name || 'node'));
  private readonly plain = once((isTinted: boolean) => plainMaterial(undefined, isTinted));
  private readonly meshes = new Map<string, Pick<PartNode, 'primitives' | 'mesh'>>();
  private readonly bound: Map<FbxObject, mat4>;
  private readonly joints: Set<FbxObject>;

  constructor(
    scene: FbxScene,
    private readonly models: ReadonlySet<FbxObject>,
    private readonly materials: Awaited<ReturnType<typeof loadMaterials>>,
    private readonly leftOut: Set<string>,
  ) {
    this.bound = bindMatrices(scene);
    this.joints = new Set(scene.objects.flatMap(clustersOf).map(({ joint }) => joint));
  }

  /** Models share a mesh where they also have the same materials and pivot. */
  private meshOf(model: FbxObject, geometry: FbxObject): Pick<PartNode, 'primitives' | 'mesh'> {
    const [slots, matrix, channels] = [model.sources('Material'), geometricMatrix(model), channelsOf(geometry)];
    const key = `${[geometry, ...slots].map(({ record }) => record.props[0])} ${matrix}`;
    const materialAt = (slot: number, uvSets: readonly string[], isTinted: boolean) =>
      slots.length ? this.materials(slots[slot] ?? slots[0], uvSets) : this.plain(isTinted);
    const morphs = { weights: channels.map(restWeightOf), extras: { targetNames: channels.map(({ name }) => name) } };
    const mesh = this.meshes.get(key) ?? {
      primitives: primitivesOf({ geometry, matrix, materialAt, leftOut: this.leftOut }),
      mesh: { name: geometry.name || model.name, ...(channels.length > 0 && morphs) },
    };
    this.meshes.set(key, mesh);
    return mesh;
  }

  private drawn(model: FbxObject, geometry: FbxObject): Partial<PartNode> {
    const [mesh, clusters] = [this.meshOf(model, geometry), clustersOf(geometry)];
    if (!mesh.primitives.length) return {};
    if (!clusters.length) return mesh;
    for (const { joint } of clusters)
      need(this.models.has(joint), damaged(`the joint ${joint.name} is not in its scene`));
    const inverseBinds = Float32Array.from(clusters.flatMap((cluster) => inverseBindOf(cluster, model)));
    return { ...mesh, skin: { joints: clusters.map(({ joint }) => this.nameOf(joint)), inverseBinds } };
  }

  /** A joint rests as it was bound. */
  private restOf(model: FbxObject, parent: FbxObject | undefined, parentWorld: mat4): Pose {
    const own = (this.joints.has(model) || model.type === 'LimbNode') && this.bound.get(model);
    const back = own && mat4.invert([], (parent && this.bound.get(parent)) ?? parentWorld);
    return back ? poseOfMatrix(mat4.multiply([], back, own)) : poserOf(model, parent)(asSaved);
  }

  node(model: FbxObject, parent?: FbxObject, parentWorld: mat4 = identity()): PartNode {
    const [name, geometry, { extras }] = [this.nameOf(model), geometryOf(model), model];
    // The levels of a group are known by their order.
    const level = parent?.type === 'LodGroup' && `${parent.name}_LOD${childrenOf(parent).indexOf(model)}`;
    const title = level && !/_LOD\d$/i.test(model.name) ? level : model.name;
    const rest = this.restOf(model, parent, parentWorld);
    const bare = { name, ...(title !== name && { title }), ...rest, primitives: [], children: [] };
    const shows = model.number('Visibility', 1) > 0 || Boolean(level) || isOnlyCollider(bare);
    if (Object.hasOwn(LEFT_OUT, model.type)) this.leftOut.add(LEFT_OUT[model.type]);
    if (geometry && !shows) this.leftOut.add('hidden meshes');
    const world = compose(parentWorld, rest);
    const node: PartNode = {
      ...bare,
      ...(geometry && shows && this.drawn(model, geometry)),
      ...(extras && { extras }),
      children: childrenOf(model).map((child) => this.node(child, model, world)),
    };
    this.animated.push({ model, parent, node, channels: geometry && node.mesh ? channelsOf(geometry) : [] });
    return node;
  }
}

/** Upright, and facing +Z. The two usual systems of axes are left to `up`, which a user can then override. */
function oriented(nodes: PartNode[], settings: FbxObject, names: UniqueNames): Pick<Source, 'nodes' | 'up'> {
  const axes = ['Coord', 'Up', 'Front'].map((name, row) => ({
    axis: settings.number(`${name}Axis`, row),
    sign: settings.number(`${name}AxisSign`, 1) < 0 ? -1 : 1,
  }));
  const system = axes.map(({ axis, sign }) => (sign < 0 ? '-' : '') + ('xyz'[axis] ?? '')).join('');
  if (system === 'xyz' || system === 'xz-y') return { nodes, up: system === 'xyz' ? 'y' : 'z' };
  need(
    [...'xyz'].every((axis) => system.includes(axis)),
    damaged('its axes are not X, Y and Z'),
  );
  const matrix = [...new Array<number>(15).fill(0), 1];
  for (const [row, { axis, sign }] of axes.entries()) matrix[axis * 4 + row] = sign;
  const top = { name: names.take('axes'), title: '', ...poseOfMatrix(matrix), primitives: [] };
  return { nodes: [{ ...top, children: nodes }] };
}

export async function readFbx(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const scene = readScene(bytes);
  const models = modelsOf(scene);
  const materials = new Set([...models].filter(geometryOf).flatMap((model) => model.sources('Material')));
  const builder = new TreeBuilder(scene, models, await loadMaterials(materials, scene, files), files.leftOut);
  const nodes = childrenOf(scene.root).map((top) => builder.node(top));
  const centimetres = scene.settings.number('UnitScaleFactor', 1);
  need(centimetres > 0, damaged('its unit has no length'));
  return checkSource({
    ...oriented(nodes, scene.settings, builder.names),
    hasMaterials: materials.size > 0,
    clips: readClips(scene, builder.animated, files.leftOut),
    metresPerUnit: centimetres * CENTIMETRE,
  });
}
