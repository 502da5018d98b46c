import fc from 'fast-check';
import { expect, test } from 'vitest';
import { envelope } from '../../../src/geometry/reduce/envelope.js';
import { separate } from '../../../src/geometry/repair/separate.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, merge, meshOf, openEdges, sphere, volume } from '../../support/meshes.js';

test('the skin lies close to the outside, and ignores what is within', () => {
  const share = volume(envelope(merge([box(), sphere(0.3)]), 24, heapScratch));
  expect(share).toBeGreaterThanOrEqual(1);
  expect(share).toBeLessThan(1.03);
});

test('any scatter of triangles gets a closed, manifold skin', () => {
  const coordinates = fc.array(fc.integer({ min: 0, max: 99 }), { minLength: 90, maxLength: 90 });
  const property = fc.property(coordinates, fc.integer({ min: 4, max: 20 }), (values, cells) => {
    const scatter = meshOf([0, 0, 0, ...values.slice(3, -3), 99, 99, 99], [...Array(30).keys()]);
    const skin = envelope(scatter, cells, heapScratch);
    expect([openEdges(skin), separate(skin, heapScratch).split]).toEqual([0, 0]);
    expect(volume(skin)).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, endOnFailure: true, numRuns: 40 });
});
