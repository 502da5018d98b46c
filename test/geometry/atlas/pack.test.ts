import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pack } from '../../../src/geometry/atlas/pack.js';
import { unwrap } from '../../../src/geometry/atlas/unwrap.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, cylinder, merge, meshOf, sheet } from '../../support/meshes.js';
import { faultsOf, layOut, measureTriangles } from './faults.js';
import { anyMesh, scaled, washer } from './shapes.js';

const square = (side) => sheet(1, 1, (s, t) => [s * side, t * side, 0]);
const copiesOf = (mesh, count) => merge(Array(count).fill(mesh));

function atlasOf(mesh, texelsPerMetre, maxPageSize) {
  const charts = unwrap(mesh, { stretchLimit: 0.15, texelsPerMetre }, heapScratch);
  return pack(mesh, charts, { texelsPerMetre, maxPageSize }, heapScratch);
}

describe('pack', () => {
  test('one square fills the page up to half the padding', () => {
    const atlas = atlasOf(square(1), 512, 2048);
    expect([atlas.pageSize, atlas.padding]).toEqual([512, 8]);
    expect(Array.from(atlas.rects, Math.round)).toEqual([4, 4, 504, 504]);
    expect(atlas.texelsPerMetre).toBeCloseTo(504, 0);
    expect(atlas.fill).toBeCloseTo((504 / 512) ** 2, 3);
  });

  test.each([
    [1, 2048, 64],
    [520, 2048, 512],
    [700, 2048, 1024],
    [5000, 1024, 1024],
    [50000, 16384, 4096],
  ])('a square metre at %i px a metre, on at most %i px, gets a page of %i', (density, most, page) => {
    expect(atlasOf(square(1), density, most).pageSize).toBe(page);
  });

  test('a small island nests in the hole of a larger one', () => {
    const mesh = merge([washer(0.35), square(0.42)]);
    const { atlas, charts } = layOut(mesh);
    const inner = atlas.rects.subarray(4);
    expect(Math.hypot(inner[0] + inner[2] / 2 - 256, inner[1] + inner[3] / 2 - 256)).toBeLessThan(15);
    expect(faultsOf(mesh, { atlas, charts })).toEqual([]);
  });

  test("each rectangle is its island's box", () => {
    const mesh = merge([cylinder(), box([0.3, 0.1, 0.7]), washer(0.6)]);
    const { atlas, charts } = layOut(mesh);
    const triangles = measureTriangles(mesh, atlas.uvs, atlas.pageSize);
    for (let island = 0; island < charts.islandCount; island++) {
      const boxes = triangles.filter((_, triangle) => charts.islands[triangle] === island).map(({ box }) => box);
      const [x, y, width, height] = atlas.rects.subarray(island * 4);
      [x, y, x + width, y + height].forEach((end, k) => {
        expect(end).toBeCloseTo((k < 2 ? Math.min : Math.max)(...boxes.map((ends) => ends[k])), 2);
      });
    }
  });

  test.each([
    ['40 separate cubes', copiesOf(box([0.1, 0.1, 0.1]), 40)],
    ['a speck beside a wall', merge([square(10), square(0.001)])],
    ['a hair beside a wall', merge([square(1), meshOf([0, 0, 0, 0.9, 0, 0, 0.4, 2e-7, 0], [0, 1, 2])])],
    ['slivers thinner than a float32 step', sheet(3, 40, (s, t) => [s * 30, t < 1 ? t * 1e-6 : 30, 0])],
    [
      'a long thin rod',
      sheet(6, 20, (s, t) => [0.005 * Math.sin(s * 2 * Math.PI), t, 0.005 * Math.cos(s * 2 * Math.PI)]),
    ],
    ['two wide rings', copiesOf(washer(0.53), 2)],
    ['thirty thin rings', copiesOf(washer(0.93, 16), 30)],
  ])('%s meet every rule', (_, mesh) => {
    expect(faultsOf(mesh, layOut(mesh, 2048))).toEqual([]);
  });

  test('the page grows past its limit only when the islands need it', () => {
    expect(layOut(copiesOf(square(1), 16), 64).atlas.pageSize).toBe(64);
    const crowd = copiesOf(square(1), 60);
    const laid = layOut(crowd, 64);
    expect(laid.atlas.pageSize).toBe(128);
    expect(faultsOf(crowd, laid)).toEqual([]);
  });

  test('the page grows when specks that are drawn often would be enlarged', () => {
    const mesh = merge([square(1), square(0.02)], true);
    const { charts } = layOut(mesh);
    const pageFor = (copies) =>
      pack(mesh, charts, { texelsPerMetre: 1, maxPageSize: 64, copies }, heapScratch).pageSize;
    expect([pageFor([1, 1]), pageFor([1, 1000])]).toEqual([64, 256]);
  });

  test('more islands than any page holds are refused by name', () => {
    const confetti = copiesOf(meshOf([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2]), 40000);
    expect(() => layOut(confetti, 1024)).toThrow(expect.objectContaining({ code: 'atlas-full' }));
  });

  test.each([1e-5, 1e5])('a cylinder scaled by %f has the same islands and fill', (factor) => {
    const [plain, other] = [1, factor].map((size) => layOut(scaled(cylinder(), size)));
    expect(other.charts.islands).toEqual(plain.charts.islands);
    expect(other.atlas.fill).toBeCloseTo(plain.atlas.fill, 3);
  });

  test.each([
    [0, [512, 1024, 4096]],
    [2, [64, 128, 256]],
  ])('any mesh meets the rules of level %i', (level, pages) => {
    const holds = (mesh, page) => {
      expect(faultsOf(mesh, layOut(mesh, page, level), level)).toEqual([]);
    };
    fc.assert(fc.property(anyMesh, fc.constantFrom(...pages), holds), { seed: 2, numRuns: 40 });
  });
});

describe('the checker of these tests', () => {
  const pair = merge([square(1), square(1)]);
  test.each([
    ['overlap', (uvs) => uvs.copyWithin(12, 0, 12)],
    ['gap', (uvs) => uvs.map((value) => 0.25 + value / 2)],
    ['page unused', (uvs) => uvs.map((value) => value / 2)],
    ['border', (uvs) => uvs.map((value) => value - 0.005)],
    ['mirrored', (uvs) => uvs.map((value, at) => (at % 2 ? value : 1 - value))],
    ['stretched triangle', (uvs) => uvs.map((value, at) => (at % 2 ? value : value * 0.86))],
    ['collapsed', (uvs) => uvs.copyWithin(2, 0, 2)],
    ['tiny island', (uvs) => uvs.map((value, at) => (at < 12 ? value / 100 : value))],
    ['uneven density', (uvs) => uvs.map((value, at) => (at < 12 ? value * 0.7 : value))],
  ])('finds the fault: %s', (fault, spoil) => {
    const { charts, atlas } = layOut(pair);
    expect(faultsOf(pair, { charts, atlas: { ...atlas, uvs: spoil(atlas.uvs) } })).toContain(fault);
  });
});
