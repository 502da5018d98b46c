import { beforeAll } from 'vitest';
import { libraries, loadLibraries } from '../../../src/geometry/libraries.js';
import { boundsOf, facePlanes } from '../../../src/geometry/measure.js';
import { NONE, TAG_STRIDE, triangleCountOf } from '../../../src/geometry/mesh.js';
import { collapse } from '../../../src/geometry/reduce/collapse.js';
import { BACK, DepthImage, FRONT, VIEWS } from '../../../src/geometry/reduce/depths.js';
import { findTwins } from '../../../src/geometry/topology.js';
import { kernelMemory } from '../../../src/kernels/memory.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, merge, meshOf } from '../../support/meshes.js';

beforeAll(loadLibraries);

export const reduce = (mesh, budget, options = {}) =>
  collapse(mesh, { budget, copies: [1], lockBorders: false, ...options }, heapScratch);
export const range = (count) => Array.from({ length: count }, (_, at) => at);
export const pointAt = (mesh, corner) => [
  ...mesh.positions.subarray(mesh.indices[corner] * 3, mesh.indices[corner] * 3 + 3),
];
export const tagOf = (mesh, triangle, tag) => mesh.tags[triangle * TAG_STRIDE + tag];

/** Each triangle's normal and area. */
export function facesOf(mesh) {
  const faces = facePlanes(mesh, heapScratch);
  return range(triangleCountOf(mesh)).map((at) => ({
    normal: faces.subarray(at * 4, at * 4 + 3),
    area: faces[at * 4 + 3],
  }));
}

export const areaWhere = (mesh, test) =>
  facesOf(mesh).reduce((sum, { area }, triangle) => sum + (test(triangle) ? area : 0), 0);

export function tagged(mesh, tag, valueAt) {
  for (const triangle of range(triangleCountOf(mesh))) mesh.tags[triangle * TAG_STRIDE + tag] = valueAt(triangle);
  return mesh;
}

export const withChannels = (mesh, layout, valuesAt) => ({
  ...mesh,
  layout,
  channels: Float32Array.from(range(mesh.indices.length).flatMap(valuesAt)),
});

export const moved = (mesh, move) => ({
  ...mesh,
  positions: Float32Array.from(
    range(mesh.positions.length / 3).flatMap((at) => move(...mesh.positions.subarray(at * 3, at * 3 + 3))),
  ),
});

export function borderPoints(mesh) {
  const twins = findTwins(mesh, heapScratch);
  return range(twins.length)
    .flatMap((corner) => (twins[corner] === NONE ? [pointAt(mesh, corner).join()] : []))
    .sort();
}

export function solid(build) {
  const { vertProperties, triVerts } = build(libraries().manifold.Manifold).getMesh();
  return meshOf(vertProperties, triVerts);
}

export const brickWall = () =>
  merge(range(400).map((at) => box([0.095, 0.045, 0.06], [(at % 20) * 0.1, Math.floor(at / 20) * 0.05, 0])));

export function backFaceShare(mesh) {
  const image = new DepthImage(mesh, boundsOf(mesh.positions), kernelMemory());
  let drawn = 0;
  let backs = 0;
  for (const view of range(VIEWS.length)) {
    image.draw(view);
    for (let at = 0; at < image.depths.length; at += 2) {
      if (image.depths[at + FRONT] > -Infinity) drawn++;
      if (image.depths[at + BACK] > image.depths[at + FRONT] + 0.01) backs++;
    }
  }
  return backs / drawn;
}
