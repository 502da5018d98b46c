import fc from 'fast-check';
import { expect, test } from 'vitest';
import { facePlanes } from '../../../src/geometry/measure.js';
import { mendSlivers } from '../../../src/geometry/repair/editor.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../../src/standard/rules.js';
import { box, meshOf, openEdges, volume } from '../../support/meshes.js';

/** Splits a triangle into three, at a point on it or on its rim. */
function split({ positions, indices }, [pick, ...weights]) {
  const at = (pick % (indices.length / 3)) * 3;
  const [a, b, c] = indices.subarray(at);
  const total = weights[0] + weights[1] + weights[2];
  const point = [0, 1, 2].map((axis) =>
    [a, b, c].reduce((sum, vertex, k) => sum + (positions[vertex * 3 + axis] * weights[k]) / total, 0),
  );
  const middle = positions.length / 3;
  return meshOf([...positions, ...point], [...indices].toSpliced(at, 3, a, b, middle, b, c, middle, c, a, middle));
}

test('needles and caps go, and leave the solid closed and the same size', () => {
  const weight = fc.constantFrom(1e-9, 1e-7, 1e-4, 1, 2);
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(), weight, weight, weight), { maxLength: 30, size: 'max' }),
    (splits) => {
      const { mesh } = mendSlivers(splits.reduce(split, box()), heapScratch);
      const areas = facePlanes(mesh, heapScratch).filter((_, at) => at % 4 === 3);
      expect(2 * Math.min(...areas)).toBeGreaterThan(MIN_DOUBLE_AREA);
      expect(openEdges(mesh)).toBe(0);
      expect(volume(mesh)).toBeCloseTo(1, 2);
    },
  );
  fc.assert(property, { seed: 1, endOnFailure: true, numRuns: 300 });
});

test('a flip gives the new corners the channels of the triangle that it splits', () => {
  const positions = [0, 0, 0, 4, 0, 0, 1, 0, 0, 2, -1, 0];
  const mesh = meshOf(positions, [0, 1, 2, 1, 0, 3], ['x']);
  mesh.channels.set([9, 9, 9, 4, 0, 2]);
  const mended = mendSlivers(mesh, heapScratch);
  expect(mended.slivers).toBe(1);
  const { indices, channels } = mended.mesh;
  expect([...channels]).toEqual([...indices].map((vertex) => positions[vertex * 3]));
  expect(indices).toHaveLength(6);
});

test.each([
  ['a cap', [0.5, 1e-7, 0], 1],
  ['three points in line', [0.5, 0, 0], 1],
  ['a speck', [0.00005, 0.00005, 0], 0.0001],
])('%s on a handle that allows no collapse or flip is widened, and leaves no hole', (_, apex, base) => {
  // In the torus of seven vertices, every vertex is joined to every other.
  const indices = [0, 1, 2, 3, 4, 5, 6].flatMap((at) => [0, 1, 3, 0, 3, 2].map((step) => (at + step) % 7));
  const positions = [0, 0, 0, base, 0, 0, 0.2, 1, 0.3, ...apex, 1, 0.6, 1, -0.4, 0.3, 0.9, 0.6, -0.8, 0.5];
  const { mesh } = mendSlivers(meshOf(positions, indices), heapScratch);
  const areas = facePlanes(mesh, heapScratch).filter((_, at) => at % 4 === 3);
  expect([areas.length, openEdges(mesh)]).toEqual([14, 0]);
  expect(2 * Math.min(...areas)).toBeGreaterThan(MIN_DOUBLE_AREA);
  expect(Math.max(...positions.map((was, at) => Math.abs(mesh.positions[at] - was)))).toBeLessThan(0.002);
});
