import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyOf, collider, rasterize, rectangle, ringAt, vec } from '../../src/authoring/index.js';
import { Kit } from '../../src/authoring/kit.js';
import { createRandom } from '../../src/authoring/random.js';
import { BASE_LAYOUT } from '../../src/geometry/emit/vertex.js';
import { surfaceArea } from '../../src/geometry/measure.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { openEdges, volume } from '../support/meshes.js';

const kitAt = (detail, parts = []) => new Kit(detail, ['only'], { layout: BASE_LAYOUT, scratch: heapScratch }, parts);
const kit = kitAt(1);
const areaOf = (mesh) => surfaceArea(mesh, heapScratch);
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test.each([
  [0, 'far', true, false, 'a'],
  [0.2, 'middle', false, false, 'b'],
  [0.35, 'middle', false, false, 'b'],
  [0.55, 'near', false, true, 'c'],
  [1, 'near', false, true, 'c'],
  [1.5, 'source', false, true, 'c'],
])('detail %d is the %s tier', (detail, ...expected) => {
  const at = kitAt(detail);
  expect([at.tier, at.isFar, at.isNear, at.byTier('a', 'b', 'c')]).toEqual(expected);
});

test('a rod is open unless it is given ends', () => {
  const { mesh } = kit.rod([0, 0, 0], [0, 0, 3], 1, 4, 'flat');
  expect(volume(mesh)).toBeCloseTo(6);
  expect(areaOf(kit.rod([0, 0, 0], [0, 0, 3], 1, 4).mesh)).toBeCloseTo(areaOf(mesh) - 4);
});

test('a sheet passes through its points, and closes only if it wraps', () => {
  const rings = [0, 3].map((y) => ringAt(rectangle(2, 1), y));
  expect(areaOf(kit.sheet(rings).mesh)).toBeCloseTo(15);
  const { mesh } = kit.sheet(rings, { wrap: true });
  expect(areaOf(mesh)).toBeCloseTo(18);
  expect(openEdges(mesh)).toBe(8);
  expect(() => kit.sheet([rings[0], rings[1].slice(1)])).toThrow('equal numbers of points');
});

test('set changes the channels that it names, and no others', () => {
  const { channels } = kit.box(1, 1, 1).set({ red: 0.25 }).set({ alpha: 1 }).mesh;
  const valuesOf = (name) => new Set(channels.filter((_, at) => BASE_LAYOUT[at % BASE_LAYOUT.length] === name));
  expect(['red', 'green', 'alpha'].map((name) => [...valuesOf(name)])).toEqual([[0.25], [0], [1]]);
});

test('a part groups a list, and an empty list adds none', () => {
  const parts = [];
  kitAt(1, parts).part('none', []);
  kitAt(1, parts).part('pair', [kit.box(1, 1, 1), kit.box(1, 2, 1).move(3, 0, 0)]);
  expect(parts.map(({ name, mesh }) => [name, volume(mesh)])).toEqual([['pair', expect.closeTo(3)]]);
  expect(() => kit.part('points', [[0, 0, 0]])).toThrow('and then a shape');
});

test('the seed makes a choice only where the user has not', () => {
  const forms = ['tall', 'squat'];
  const drawn = (given) => new Set([1, 2, 3, 4, 5, 6].map((seed) => createRandom(seed)('form').choose(given, forms)));
  expect(drawn(anyOf('Its form', forms).default)).toEqual(new Set(forms));
  expect(drawn('squat')).toEqual(new Set(['squat']));
});

test("a capsule's caps lie where they were asked for", () => {
  const whole = fc.integer({ min: -3, max: 3 });
  const point = fc.tuple(whole, whole, whole);
  const property = fc.property(point, point, (from, to) => {
    const { shape, translation, rotation } = collider.capsule(from, to, 0.1);
    const half = vec.applyQuat([0, (shape.height ?? 0) / 2, 0], rotation);
    expect([vec.sub(translation, half), vec.add(translation, half)]).toEqual([near(from), near(to)]);
  });
  fc.assert(property, { seed: 1, examples: [[vec.UP, vec.UP]] });
});

test('rotations are right-handed, and a spline meets its points', () => {
  expect(vec.rotate(vec.RIGHT, vec.UP, Math.PI / 2)).toEqual(near(vec.BACK));
  expect(vec.normalTo(vec.UP, [3, 7, 4])).toEqual(near([0.6, 0, 0.8]));
  const points = [vec.LEFT, vec.UP, vec.FRONT];
  expect([0, 0.5, 1].map((share) => vec.spline(points, share))).toEqual(points.map(near));
});

test('rasterize gives the nearest front face, where its node has put it', () => {
  const node = (name, size, translation, children = []) => ({
    translation,
    rotation: [0, 0, 0, 1],
    primitives: [{ ...kit.box(size, size, size).mesh, material: { name } }],
    children,
  });
  const model = { levels: [{ node: node('large', 2, [0, 0, 0], [node('small', 1, [0.5, -0.5, 2])]) }] };
  const { depths, materials } = rasterize(model, 0, { from: vec.FRONT, centre: [0, 0, 0], width: 4, pixels: 4 });
  expect(materials.map((material) => material?.name[0] ?? '.').join('')).toBe('.....ls..ll.....');
  expect([depths[0], depths[5], depths[6]]).toEqual([Infinity, -1, -2.5]);
});
