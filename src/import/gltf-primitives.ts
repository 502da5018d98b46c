import { type Mesh, type Node, Primitive, type Skin } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, type ReadonlyMat4, vec2, vec3 } from 'gl-matrix';
import type { Mapping } from './gltf-materials.js';
import type { Soup } from './soup.js';
import { checkTriangleCount, checkVertexCount } from './source.js';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export interface Drawing {
  readonly matrix: ReadonlyMat4;
  readonly skin?: Skin | null;
  readonly material?: number;
  readonly mapping?: Mapping;
  readonly withColours?: boolean;
}

/** Points and lines have none. */
export function trianglesIn(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

const instancesOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');

/** How often a node's mesh is drawn. */
export function copiesOf(node: Node): number {
  const instances = instancesOf(node);
  return instances ? (instances.listAttributes()[0]?.getCount() ?? 0) : 1;
}

/** Where a node's mesh is drawn: once, or once for each instance. */
export function* placementsOf(node: Node): Generator<ReadonlyMat4> {
  const world = node.getWorldMatrix();
  const instances = instancesOf(node);
  if (!instances) return yield world;
  for (let at = 0, count = copiesOf(node); at < count; at++) {
    const read = (name: string, fallback: number[]) => instances.getAttribute(name)?.getElement(at, []) ?? fallback;
    const [rotation, translation] = [read('ROTATION', [0, 0, 0, 1]), read('TRANSLATION', [0, 0, 0])];
    const local = mat4.fromRotationTranslationScale([], rotation, translation, read('SCALE', [1, 1, 1]));
    yield mat4.multiply(local, world, local);
  }
}

/** The triangles of some copies of some meshes. Throws where they, or their vertices, are past the limit. */
export function countTriangles(uses: Iterable<readonly [mesh: Mesh | null | undefined, copies: number]>): number {
  const copiesOfMesh = new Map<Mesh, number>();
  for (const [mesh, copies] of uses) if (mesh) copiesOfMesh.set(mesh, (copiesOfMesh.get(mesh) ?? 0) + copies);
  let triangles = 0;
  let vertices = 0;
  for (const [mesh, copies] of copiesOfMesh) {
    for (const primitive of mesh.listPrimitives().filter(trianglesIn)) {
      triangles += trianglesIn(primitive) * copies;
      vertices += (primitive.getAttribute('POSITION')?.getCount() ?? 0) * copies;
    }
  }
  checkTriangleCount(triangles);
  checkVertexCount(vertices);
  return triangles;
}

export function addPrimitive(soup: Soup, primitive: Primitive, drawing: Drawing): void {
  const first = soup.vertexCount;
  addVertices(soup, primitive, drawing);
  const vertexCount = soup.vertexCount - first;
  const { mapping, matrix, skin } = drawing;
  const indices = primitive.getIndices()?.getArray();
  const uvs = mapping && primitive.getAttribute(`TEXCOORD_${mapping.set}`);
  const isMirrored = !skin && mat4.determinant(matrix) < 0;
  const mode = primitive.getMode();
  const uv = [0, 0];
  for (let triangle = 0, count = trianglesIn(primitive); triangle < count; triangle++) {
    const isReversed = isMirrored !== (mode === TRIANGLE_STRIP && triangle % 2 === 1);
    for (let corner = 0; corner < 3; corner++) {
      const k = isReversed ? 2 - corner : corner;
      const at = mode === TRIANGLES ? triangle * 3 + k : mode === TRIANGLE_FAN && k === 0 ? 0 : triangle + k;
      const vertex = indices ? indices[at] : at;
      if (!(vertex < vertexCount)) throw new Error(`a triangle uses vertex ${vertex}, of ${vertexCount}`);
      if (uvs) vec2.transformMat2d(uv, uvs.getElement(vertex, uv), mapping.matrix);
      soup.addCorner(first + vertex, uv[0], uv[1]);
    }
    soup.endFace(drawing.material);
  }
}

function addVertices(soup: Soup, primitive: Primitive, { matrix, skin, withColours }: Drawing): void {
  const positions = primitive.getAttribute('POSITION');
  const colours = withColours && primitive.getAttribute('COLOR_0');
  const pose = skin && poser(primitive, skin);
  const point = [0, 0, 0];
  const colour = [0, 0, 0, 0];
  for (let at = 0; positions && at < positions.getCount(); at++) {
    positions.getElement(at, point);
    if (pose) pose(at, point);
    else vec3.transformMat4(point, point, matrix);
    const vertex = soup.addVertex(point[0], point[1], point[2]);
    if (!colours) continue;
    colours.getElement(at, colour);
    soup.setColour(vertex, colour[0], colour[1], colour[2]);
  }
}

/** A skinned mesh stands where its joints put it, whatever its own node says. */
function poser(primitive: Primitive, skin: Skin): ((vertex: number, point: number[]) => void) | undefined {
  const [joints, weights] = [primitive.getAttribute('JOINTS_0'), primitive.getAttribute('WEIGHTS_0')];
  if (!joints || !weights) return undefined;
  const matrices = skin.listJoints().map((joint, at) => {
    const inverseBind = skin.getInverseBindMatrices()?.getElement(at, []) ?? mat4.create();
    return mat4.multiply([], joint.getWorldMatrix(), inverseBind);
  });
  const [bones, shares, rest, moved]: number[][] = [[], [], [], []];
  return (vertex, point) => {
    joints.getElement(vertex, bones);
    const total = weights.getElement(vertex, shares).reduce((sum, share) => sum + share);
    if (total === 0) return;
    vec3.copy(rest, point);
    vec3.zero(point);
    for (let k = 0; k < 4; k++) {
      if (shares[k] > 0)
        vec3.scaleAndAdd(point, point, vec3.transformMat4(moved, rest, matrices[bones[k]]), shares[k] / total);
    }
  };
}
