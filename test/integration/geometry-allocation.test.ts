import { beforeAll, expect, test } from 'vitest';
import { bevel } from '../../src/geometry/bevel/bevel.js';
import { fitColliders } from '../../src/geometry/colliders/fit.js';
import { libraries, loadLibraries } from '../../src/geometry/libraries.js';
import { triangleCountOf, vertexCountOf } from '../../src/geometry/mesh.js';
import { collapse } from '../../src/geometry/reduce/collapse.js';
import { BumpScratch } from '../../src/kernels/bump.js';
import { layOut } from '../geometry/atlas/faults.js';
import { chartedTube, roughened } from '../geometry/atlas/shapes.js';
import { withChannels } from '../geometry/reduce/support.js';
import { allocation } from '../support/allocation.js';
import { box, merge, sphere } from '../support/meshes.js';
import { solidMesh } from '../support/solids.js';

const scratch = new BumpScratch(new ArrayBuffer(64 << 20));

beforeAll(loadLibraries);

function costOf(work, ...meshes) {
  const caseOf = (mesh) => ({
    vertices: vertexCountOf(mesh),
    run() {
      scratch.reset();
      work(mesh);
    },
  });
  return allocation(...meshes.map(caseOf));
}

function expectNothing({ heapPerVertex, bufferGrowth }) {
  expect(heapPerVertex).toBeLessThan(1);
  expect(bufferGrowth).toBeLessThanOrEqual(0);
}

test.each([
  ['rough balls', (count) => merge(Array.from({ length: count }, (_, seed) => roughened(sphere(0.5, 40), 0.02, seed)))],
  ["an emitter's tube", (count) => chartedTube(0.2, 1.2, count * 150)],
])('unwrapping and packing %s allocates nothing per vertex', (_, make) => {
  expectNothing(costOf((mesh) => layOut(mesh, 1024, 0, scratch), make(1), make(10)));
});

test('a bevel allocates nothing per vertex', () => {
  const { Manifold } = libraries().manifold;
  const drilled = solidMesh(() =>
    Manifold.cube(1, true).subtract(
      Manifold.cylinder(2, 0.2, 0.2, 20, true).rotate([25, 10, 0]).translate([0.2, 0, 0]),
    ),
  );
  const gridded = solidMesh(() => Manifold.cube(0.6).refine(3));
  const openBox = { ...box(), indices: box().indices.subarray(6) };
  const make = (count) => {
    const mesh = merge(Array(count).fill(merge([drilled, openBox, gridded])));
    return withChannels(mesh, ['u', 'v'], (corner) =>
      [1, 2].map((axis) => mesh.positions[mesh.indices[corner] * 3 + axis]),
    );
  };
  const options = { degrees: 35, width: 0.1, segments: 4, budget: 1e6, copies: [1] };
  expectNothing(costOf((mesh) => bevel(mesh, options, scratch), make(5), make(100)));
});

test('a collapse allocates nothing per vertex', () => {
  const make = (sides) => withChannels(sphere(0.5, sides), ['u'], () => [0]);
  const halve = (mesh) =>
    collapse(mesh, { budget: triangleCountOf(mesh) / 2, copies: [1], lockBorders: true }, scratch);
  expectNothing(costOf(halve, make(48), make(192)));
});

test('fitting colliders allocates nothing per vertex, outside the simplifier and the hull library', () => {
  const make = (sides) => merge([sphere(0.5, sides), box([0.2, 2, 0.4])]);
  const options = { maxShapes: 48, hullTriangles: 199, prefer: 'primitives' };
  expect(costOf((mesh) => fitColliders(mesh, options, scratch), make(40), make(260)).heapPerVertex).toBeLessThan(1);
});
