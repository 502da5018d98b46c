import { expect, test } from 'vitest';
import { facePlanes } from '../../src/geometry/measure.js';
import { triangleCountOf } from '../../src/geometry/mesh.js';
import { DENSE_TRIANGLES } from '../../src/import/clean.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../src/standard/rules.js';
import { box, cylinder, merge, meshOf, openEdges, sheet, sphere, volume } from '../support/meshes.js';
import {
  atCorners,
  binaryStlOf,
  closeTo,
  cornersOf,
  expectRefusal,
  load,
  objOf,
  pngOf,
  save,
  sidesOf,
  triples,
} from './support.js';

const scaled = (mesh, factor) => ({ ...mesh, positions: mesh.positions.map((value) => value * factor) });
const flip = (mesh, isFlipped) =>
  meshOf(
    mesh.positions,
    triples(mesh.indices).flatMap((face, at) => (isFlipped(at) ? face.reverse() : face)),
  );
const leastDoubleArea = (mesh) =>
  facePlanes(mesh, heapScratch).reduce((least, area, at) => (at % 4 === 3 ? Math.min(least, 2 * area) : least), 1);

test('with a size, the units of the file do not matter', async () => {
  for (const factor of [1e-5, 1, 1e5]) {
    const { mesh, warnings } = await load('rod.stl', binaryStlOf(scaled(cylinder(), factor)), { size: 1 });
    expect(cornersOf(mesh)).toEqual(cornersOf(cylinder()).map(closeTo));
    expect(warnings).toEqual([]);
  }
});

test('without one, a tiny mesh is refused and a huge one warned of', async () => {
  await expectRefusal('tiny.obj', objOf(scaled(cylinder(), 1e-5)), /0.00001 m long.*--size/);
  expect((await load('huge.obj', objOf(scaled(cylinder(), 1e5)))).warnings).toEqual([
    expect.stringContaining('--size'),
  ]);
});

test('junk faces are dropped and counted, and set no scale', async () => {
  const junk = (corners) => Array.from({ length: 100 }, (_, at) => meshOf(corners(2 + at), [0, 1, 2]));
  const collinear = junk((x) => [x, 0, 0, x, 1, 1, x, 2, 2]);
  const repeated = junk((x) => [x, 5, 0, x, 5, 0, x, 6, 0]);
  const slivers = junk((x) => [x, 0, 7, x, 0, 8, x, 1e-9, 7.5]);
  const text = `${objOf(merge([box(), ...collinear, ...repeated, ...slivers]))}v 1e9 0 0\n`;
  const { mesh, repairs, twoSided, sourceTriangles } = await load('junk.obj', text, { size: 2 });
  expect(cornersOf(mesh)).toEqual(cornersOf(box([2, 2, 2])));
  expect([repairs, twoSided, sourceTriangles]).toEqual([
    { 'welded-vertices': 100, 'degenerate-faces': 300 },
    false,
    312,
  ]);
});

test('a mesh of nothing but junk is refused', async () => {
  await expectRefusal('line.obj', 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n', /has any area/);
  await expectRefusal('point.obj', 'v 1 1 1\nf 1 1 1\n', /one point/);
});

test('duplicate faces are dropped, whichever way they are wound', async () => {
  const { mesh, repairs } = await load('thrice.obj', objOf(merge([box(), box(), flip(box(), () => true)])));
  expect([triangleCountOf(mesh), volume(mesh), repairs['duplicate-faces']]).toEqual(closeTo([12, 1, 24]));
});

test('a card with two sides keeps one, and is marked two-sided', async () => {
  const card = sheet(3, 3, (s, t) => [s, t, 0]);
  const { mesh, twoSided } = await load('card.obj', objOf(merge([card, flip(card, () => true)])));
  expect([triangleCountOf(mesh), twoSided]).toEqual([18, true]);
});

test('solids that touch along an edge or a face stay closed solids', async () => {
  for (const centre of [
    [1, 1, 0],
    [1, 0, 0],
    [1, 1, 1],
  ]) {
    const { mesh, twoSided } = await load('touch.stl', binaryStlOf(merge([box(), box([1, 1, 1], centre)])));
    expect([openEdges(mesh), volume(mesh)]).toEqual(closeTo([0, 2]));
    expect(twoSided).toBe(false);
  }
});

test('each solid is turned outward', async () => {
  const mixed = flip(merge([box(), box([1, 1, 1], [3, 0, 0])]), (at) => at >= 12 || at % 4 === 0);
  const { mesh, repairs, twoSided } = await load('mixed.obj', objOf(mixed));
  expect([volume(mesh), repairs['flipped-faces']]).toEqual(closeTo([2, 15]));
  expect(twoSided).toBe(false);
});

test('an open solid is turned outward too, but a hollow in the ground keeps its side', async () => {
  const holed = meshOf(sphere().positions, sphere().indices.subarray(9));
  const turned = await load('holed.obj', objOf(flip(holed, () => true)));
  expect([volume(turned.mesh) > 0, turned.twoSided]).toEqual([true, true]);
  const hollow = sheet(8, 8, (s, t) => [s, 2 * ((s - 0.5) ** 2 + (t - 0.5) ** 2), -t]);
  expect((await load('hollow.obj', objOf(hollow))).repairs).toEqual({});
});

test('a thin, open solid faces outward, whether it was inside out or had each face both ways', async () => {
  const slab = sphere(0.5, 32);
  slab.positions = slab.positions.map((value, at) => (at % 3 === 1 ? value / 30 : value));
  const [holed, gaping] = [9, 480].map((cut) => meshOf(slab.positions, slab.indices.subarray(cut)));
  const over = (mesh) => flip(mesh, () => true);
  for (const [file, right] of [
    [over(holed), holed],
    [merge([over(gaping), gaping]), gaping],
  ]) {
    expect(volume((await load('slab.obj', objOf(file))).mesh)).toBeCloseTo(volume(right), 5);
  }
});

test("an STL's repeated corners are counted as welded", async () => {
  expect((await load('box.stl', binaryStlOf(box()))).repairs).toEqual({ 'welded-vertices': 28 });
});

test('a sphere with a texture island for every triangle is welded whole, and keeps its wild UVs', async () => {
  const ball = sphere(0.5, 32);
  save('ball.png', pngOf(1, 2, 3));
  save('ball.mtl', 'newmtl a\nmap_Kd ball.png\n');
  const corners = cornersOf(ball).map(
    (point, at) => `v ${point.join(' ')}\nvt ${at * 20} 0\n${at % 3 === 2 ? 'f -3/-3 -2/-2 -1/-1\n' : ''}`,
  );
  const { mesh, primitives } = await load('ball.obj', `mtllib ball.mtl\nusemtl a\n${corners.join('')}`);
  expect([mesh.positions.length, openEdges(mesh)]).toEqual([ball.positions.length, 0]);
  expect(atCorners(primitives[0], primitives[0].uv0, 2)).toEqual(corners.map((_, at) => [at * 20, 1]));
});

test('a small, finely divided solid loses its slivers and stays closed', async () => {
  const { mesh, twoSided } = await load('bead.stl', binaryStlOf(sphere(0.005, 128)));
  expect(leastDoubleArea(mesh)).toBeGreaterThan(MIN_DOUBLE_AREA);
  expect([twoSided, openEdges(mesh)]).toEqual([false, 0]);
  expect(volume(mesh) / volume(sphere(0.005, 128))).toBeGreaterThan(0.97);
});

test('a mesh too large for one pass of the simplifier is reduced with no crack between the blocks', async () => {
  const { mesh, repairs, sourceTriangles } = await load('dense.stl', binaryStlOf(sphere(2, 700)));
  expect(triangleCountOf(mesh)).toBeLessThanOrEqual(DENSE_TRIANGLES);
  expect(repairs['triangles-reduced']).toBeGreaterThanOrEqual(sourceTriangles - DENSE_TRIANGLES);
  expect(openEdges(mesh)).toBe(0);
  for (const side of sidesOf(mesh)) expect(side).toBeCloseTo(4, 3);
});
