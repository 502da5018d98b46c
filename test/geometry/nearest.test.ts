import { expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { NEAREST_STRIDE, nearestPoints } from '../../src/geometry/nearest.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { meshOf } from '../support/meshes.js';

test.each([1, 2, 3])('a tree that cuts long triangles into pieces loses no point of them, at seed %i', (seed) => {
  const stream = createRandom(seed)('soup');
  // Struts among bolts, and a pile of equal triangles that no plane can part.
  const triangles = Array.from({ length: 600 }, (_, at) => {
    const from = at < 30 ? [0, 0, 0] : stream.jitter(2);
    const reaches =
      at < 30
        ? [
            [0.1, 0, 0],
            [0, 0.1, 0],
          ]
        : [stream.jitter(at % 20 ? 0.03 : 3), stream.jitter(0.03)];
    return [from, ...reaches.map((reach) => reach.map((step, k) => from[k] + step))];
  });
  const mesh = meshOf(triangles.flat(2), [...triangles.flat().keys()]);
  const points = triangles.flatMap(([a, b, c]) =>
    [0.05, 0.3, 0.5, 0.75, 0.95].flatMap((along) =>
      a.map((own, k) => own + along * (b[k] - own) + 0.03 * (c[k] - own)),
    ),
  );
  const distances = nearestPoints(mesh, points, heapScratch).filter((_, at) => at % NEAREST_STRIDE === 3);
  expect(distances.length).toBe(3000);
  expect(Math.max(...distances)).toBeLessThan(1e-4);
});
