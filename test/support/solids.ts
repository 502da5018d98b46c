import { libraries } from '../../src/geometry/libraries.js';
import { meshOf } from './meshes.js';

/** The mesh of a solid made with manifold-3d. Tests are short-lived, so what `build` makes on the way is not freed. */
export function solidMesh(build) {
  const { vertProperties, triVerts } = build(libraries().manifold).getMesh();
  return meshOf(vertProperties, triVerts);
}
