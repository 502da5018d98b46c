import type { Manifold } from 'manifold-3d';
import { BakeError, messageOf } from '../../io/errors.js';
import type { Scratch } from '../../kernels/scratch.js';
import { libraries } from '../libraries.js';
import { allocateMesh, type Mesh, NONE, TAG_PATCH, TAG_STRIDE, vertexCountOf } from '../mesh.js';
import { rightHandCoordinates } from '../transform.js';

export type BooleanOperation = 'union' | 'difference' | 'intersection';

/** Features under this many metres are simplified away: they would be slivers. */
const TOLERANCE = 2e-4;

/** Manifold interpolates a vertex's properties over each face, so tags and channels both travel as properties. */
function toManifold(mesh: Mesh, firstPatch: number, scratch: Scratch): Manifold {
  const { manifold } = libraries();
  const stride = mesh.layout.length;
  const numProp = 3 + TAG_STRIDE + stride;
  const corners = mesh.indices.length;
  const vertProperties = scratch.f32(corners * numProp);
  const triVerts = scratch.u32(corners);
  const mergeToVert = scratch.u32(corners);
  const firstCorner = scratch.i32(vertexCountOf(mesh)).fill(NONE);
  for (let corner = 0, at = 0; corner < corners; corner++) {
    const vertex = mesh.indices[corner];
    const tags = ((corner / 3) | 0) * TAG_STRIDE;
    for (let k = 0; k < 3; k++) vertProperties[at++] = mesh.positions[vertex * 3 + k];
    for (let k = 0; k < TAG_STRIDE; k++)
      vertProperties[at++] = mesh.tags[tags + k] + (k === TAG_PATCH ? firstPatch : 0);
    for (let k = 0; k < stride; k++) vertProperties[at++] = mesh.channels[corner * stride + k];
    if (firstCorner[vertex] === NONE) firstCorner[vertex] = corner;
    triVerts[corner] = corner;
    mergeToVert[corner] = firstCorner[vertex];
  }
  try {
    return new manifold.Manifold(
      new manifold.Mesh({ numProp, vertProperties, triVerts, mergeFromVert: triVerts, mergeToVert }),
    );
  } catch (error) {
    throw new BakeError('boolean-not-solid', `a boolean needs closed, finite solids: ${messageOf(error)}`);
  }
}

function fromManifold(solid: Manifold, layout: readonly string[], scratch: Scratch): Mesh {
  const { numProp, numVert, numTri, vertProperties, triVerts, mergeFromVert, mergeToVert } = solid.getMesh();
  const mesh = allocateMesh(numVert, numTri, layout, scratch);
  const merged = scratch.u32(numVert);
  for (let vertex = 0; vertex < numVert; vertex++) {
    merged[vertex] = vertex;
    for (let k = 0; k < 3; k++) mesh.positions[vertex * 3 + k] = vertProperties[vertex * numProp + k];
  }
  for (let at = 0; at < mergeFromVert.length; at++) merged[mergeFromVert[at]] = mergeToVert[at];
  for (let corner = 0; corner < triVerts.length; corner++) {
    const at = triVerts[corner] * numProp + 3;
    mesh.indices[corner] = merged[triVerts[corner]];
    for (let k = 0; k < TAG_STRIDE; k++)
      mesh.tags[((corner / 3) | 0) * TAG_STRIDE + k] = Math.round(vertProperties[at + k]);
    for (let k = 0; k < layout.length; k++)
      mesh.channels[corner * layout.length + k] = vertProperties[at + TAG_STRIDE + k];
  }
  return mesh;
}

export function emitBoolean(operation: BooleanOperation, meshes: readonly Mesh[], scratch: Scratch): Mesh {
  const solids: Manifold[] = [];
  try {
    let patches = 0;
    for (const mesh of meshes) {
      solids.push(toManifold(mesh, patches, scratch));
      patches +=
        1 + mesh.tags.reduce((last, tag, at) => (at % TAG_STRIDE === TAG_PATCH ? Math.max(last, tag) : last), 0);
    }
    const exact = libraries().manifold.Manifold[operation](solids);
    const result = exact.simplify(TOLERANCE);
    solids.push(exact, result);
    const mesh = fromManifold(result, meshes[0].layout, scratch);
    // A cutter's faces are turned over.
    rightHandCoordinates(mesh);
    return mesh;
  } finally {
    for (const solid of solids) solid.delete();
  }
}
