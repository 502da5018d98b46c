import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { Kit } from '../../src/authoring/kit.js';
import { createRandom } from '../../src/authoring/random.js';
import { BASE_LAYOUT } from '../../src/geometry/emit/vertex.js';
import { loadLibraries } from '../../src/geometry/libraries.js';
import { facePlanes } from '../../src/geometry/measure.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { openEdges, volume } from '../support/meshes.js';
import { backFaceShare } from './reduce/support.js';

const kit = new Kit(1, ['stone'], { layout: BASE_LAYOUT, scratch: heapScratch }, []);
const tolerance = 0.001;

beforeAll(loadLibraries);

const cube = (side, x, y, alpha = 0) => ({
  points: [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [x, y, 0].map((at, k) => at + side * (((bits >> k) & 1) - 0.5))),
  alpha,
});

test('blocks fuse, less their hollows, into the triangles asked for, and keep their own alpha', () => {
  const blocks = [cube(2, 0, 0, 0.25), cube(1, 1, 0, 1)];
  const { mesh } = kit.blocks(blocks, { tolerance, triangles: 1000, hollows: [cube(1, -1, 0)] });
  expect([mesh.indices.length / 3, openEdges(mesh)]).toEqual([1000, 0]);
  expect(volume(mesh)).toBeCloseTo(8, 4);
  const alphasWhere = (holds) =>
    new Set(
      [...mesh.indices].flatMap((vertex, corner) =>
        holds(mesh.positions[vertex * 3]) ? mesh.channels[corner * BASE_LAYOUT.length + 5] : [],
      ),
    );
  expect(alphasWhere((x) => x > 1.01)).toEqual(new Set([1]));
  expect(alphasWhere((x) => x > 0 && x < 0.99)).toEqual(new Set([0.25]));
});

test('voids and pieces in the air are left out', () => {
  const options = { tolerance, ground: 0, hollows: [cube(1, 0, 0)] };
  expect(volume(kit.blocks([cube(2, 0, 0), cube(1, 0, 3), cube(1, 3, 0)], options).mesh)).toBeCloseTo(9, 4);
});

test('cutting long, thin faces never brings two vertices together', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const { between } = createRandom(seed)('points');
    const points = Array.from({ length: 16 }, () => [between(0, 1), between(0, 1), between(0, 0.1)]);
    const { mesh } = kit.blocks([{ points }], { tolerance, triangles: 800 });
    const places = Array.from({ length: 402 }, (_, at) => mesh.positions.slice(at * 3, at * 3 + 3));
    expect(new Set(places.map((place) => [...place].map((x) => x.toFixed(5)).join())).size).toBe(402);
    expect(openEdges(mesh)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('weather knows edges from faces, and cannot turn a triangle over', () => {
  const ridges = [new Set(), new Set(), new Set()];
  const { between } = createRandom(1)('moves');
  const weather = (point) => {
    const faces = [point.x, point.y, point.z].filter((at) => Math.abs(at) === 0.5).length;
    ridges[faces - 1].add(Number(Math.abs(point.ridge).toFixed(2)));
    point.x += between(-0.3, 0.3);
  };
  const [plain, carved] = [undefined, weather].map(
    (carve) => kit.blocks([cube(1, 0, 0)], { tolerance, triangles: 600, weather: carve }).mesh,
  );
  expect(ridges.map((values) => [...values])).toEqual([[0], [0.71], [0.82]]);
  expect(carved.positions).not.toEqual(plain.positions);
  const [before, after] = [plain, carved].map((mesh) => facePlanes(mesh, heapScratch));
  for (let at = 0; at < before.length; at += 4)
    expect(before[at] * after[at] + before[at + 1] * after[at + 1] + before[at + 2] * after[at + 2]).toBeGreaterThan(0);
});

test('weather does not wear through a thin slab', () => {
  const slab = { points: cube(1, 0, 0).points.map(([x, y, z]) => [x * 0.02, y, z]) };
  const weather = (point) => {
    point.x -= point.nx * 0.02 * Math.max(0, 1 - 6 * (point.y * point.y + point.z * point.z));
  };
  expect(backFaceShare(kit.blocks([slab], { tolerance, triangles: 800, weather }).mesh)).toBeLessThan(0.0005);
});

test.each([
  ['no block', []],
  ['three points', [{ points: cube(1, 0, 0).points.slice(0, 3) }]],
  ['a point that is not finite', [cube(1, Number.NaN, 0)]],
  ['a flat block alone', [{ points: cube(1, 0, 0).points.slice(0, 4) }]],
])('%s is refused by name', (_, blocks) => {
  expect(() => kit.blocks(blocks, { tolerance, triangles: 100 })).toThrow(/blocks/);
});
