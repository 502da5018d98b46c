import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundsOf } from '../../../src/geometry/measure.js';
import {
  copyMesh,
  drawnTriangles,
  TAG_PART,
  TAG_PATCH,
  TAG_SLOT,
  triangleCountOf,
  triangleOf,
} from '../../../src/geometry/mesh.js';
import { shell } from '../../../src/geometry/reduce/shell.js';
import { weld } from '../../../src/geometry/repair/weld.js';
import { findPieces } from '../../../src/geometry/topology.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../../src/standard/rules.js';
import { box, cylinder, merge, meshOf, openEdges, sheet, sphere, volume } from '../../support/meshes.js';
import {
  areaWhere,
  backFaceShare,
  borderPoints,
  brickWall,
  facesOf,
  moved,
  pointAt,
  range,
  reduce,
  solid,
  tagged,
  tagOf,
  withChannels,
} from './support.js';

const dividedBox = (size, at = [0, 0, 0], parts = 6) =>
  solid((kit) => kit.cube(size, true).refine(parts).translate(at));
const wavyTile = (left) =>
  sheet(32, 32, (s, t) => [left + s * 4, 0.2 * Math.sin((left + s * 4) * 2) * Math.cos(t * 7), -t * 4]);

describe('shape', () => {
  test('a sphere keeps its volume at every level', () => {
    let mesh = sphere(0.5, 96);
    for (const [budget, kept] of [
      [2000, 0.995],
      [350, 0.98],
      [80, 0.92],
    ]) {
      mesh = reduce(mesh, budget);
      expect([triangleCountOf(mesh), openEdges(mesh)]).toEqual([budget, 0]);
      expect(volume(mesh) / (Math.PI / 6)).toBeGreaterThan(kept);
    }
  });

  test('a divided box becomes exactly its eight corners', () => {
    const mesh = reduce(dividedBox([1, 2, 3]), 12);
    expect([...mesh.positions].map(Math.abs)).toEqual(range(8).flatMap(() => [0.5, 1, 1.5]));
  });

  test('a tolerance takes what is free and no more', () => {
    expect(triangleCountOf(reduce(dividedBox([1, 2, 3]), 6000, { tolerance: 1e-4 }))).toBe(12);
    const coarse = sphere(0.5, 16);
    expect(triangleCountOf(reduce(coarse, 6000, { tolerance: 1e-3 }))).toBe(triangleCountOf(coarse));
  });

  test('thin panes outlast the wall that they stand on', () => {
    const panes = range(8).map((at) => dividedBox([0.8, 0.6, 0.002], [(at % 4) * 2 - 3, 0, at < 4 ? 1.256 : -1.256]));
    const whole = merge([dividedBox([10, 3, 2.5], [0, 0, 0], 20), ...panes]);
    for (const budget of [2000, 350]) {
      const mesh = reduce(whole, budget);
      expect(areaWhere(mesh, (triangle) => Math.abs(pointAt(mesh, triangle * 3)[2]) > 1.252)).toBeCloseTo(
        8 * 2 * 0.8 * 0.6,
        1,
      );
    }
  });

  test('a thin mast keeps its height', () => {
    const mast = sheet(12, 40, (s, t) => {
      const radius = t === 0 ? 0 : 0.004 * (1 - t);
      return [radius * Math.sin(s * 2 * Math.PI), t * 2, radius * Math.cos(s * 2 * Math.PI)];
    });
    expect(boundsOf(reduce(merge([sphere(0.5, 64), mast]), 350).positions).max[1]).toBeGreaterThan(1.95);
  });

  test('every face of a noisy heightfield points up', () => {
    let mesh = sheet(64, 64, (s, t) => [s * 4, 0.01 * ((Math.sin(s * 912.3 + t * 517.7) * 4375.5) % 1), -t * 4]);
    for (const budget of [6000, 2000, 350, 80]) {
      mesh = reduce(mesh, budget, { lockBorders: true });
      expect(Math.min(...facesOf(mesh).map(({ normal }) => normal[1]))).toBeGreaterThan(0.2);
    }
  });

  test('the inner skin of a thin bowl stays inside the outer', () => {
    const bowl = solid((kit) => kit.sphere(0.5, 64).subtract(kit.sphere(0.496, 56)).trimByPlane([0, -1, 0], -0.2));
    expect(backFaceShare(reduce(bowl, 350))).toBeLessThan(0.001);
  });

  const perforatedPlate = () => {
    const drill = (kit, at) =>
      kit.cylinder(1, 0.01, 0.01, 8, true).translate([0.05 + (at % 10) * 0.1, 0.05 + Math.floor(at / 10) * 0.1, 0]);
    return solid((kit) => kit.cube([1, 1, 0.02]).subtract(kit.union(range(100).map((at) => drill(kit, at)))));
  };

  test('a plate with more holes than triangles stays a closed plate', () => {
    const mesh = reduce(perforatedPlate(), 80);
    expect(openEdges(mesh)).toBe(0);
    expect(areaWhere(mesh, () => true) / 2.08).toBeCloseTo(1, 1);
  });

  test('a hole that is closed leaves no two vertices in one place', () => {
    for (const budget of [1400, 1000, 600])
      expect(weld(reduce(perforatedPlate(), budget), 1e-6, heapScratch).merged).toBe(0);
  });

  test('a bubble inside a solid goes, but a cabin stays', () => {
    const hollowed = (radius) => merge([sphere(0.5, 32), moved(sphere(radius, 16), (x, y, z) => [-x, y, z])]);
    expect([0.04, 0.3].map((radius) => findPieces(reduce(hollowed(radius), 1100), heapScratch).pieceCount)).toEqual([
      1, 2,
    ]);
  });

  test('400 loose bricks become one wall', () => {
    const mesh = reduce(brickWall(), 350);
    expect([findPieces(mesh, heapScratch).pieceCount, openEdges(mesh)]).toEqual([1, 0]);
    expect(volume(mesh) / (2 * 1 * 0.06)).toBeGreaterThan(0.95);
    expect(volume(mesh) / (2 * 1 * 0.06)).toBeLessThan(1.15);
  });
});

describe('what is kept', () => {
  test('locked borders are exact, so adjoining tiles meet', () => {
    for (const tile of [wavyTile(0), wavyTile(4)]) {
      expect(borderPoints(reduce(tile, 350, { lockBorders: true }))).toEqual(borderPoints(tile));
      expect(triangleCountOf(reduce(tile, 80, { lockBorders: true }))).toBeLessThanOrEqual(80);
    }
  });

  test('locked vertices stay', () => {
    const ball = sphere(0.5, 32);
    const isLocked = (mesh, corner) => Math.abs(pointAt(mesh, corner)[1]) < 1e-6;
    const lockedOf = (mesh) =>
      new Set(
        range(mesh.indices.length)
          .filter((corner) => isLocked(mesh, corner))
          .map((corner) => pointAt(mesh, corner).join()),
      );
    const mesh = reduce(
      withChannels(ball, ['lock'], (corner) => [Number(isLocked(ball, corner))]),
      100,
    );
    expect(lockedOf(mesh)).toEqual(lockedOf(ball));
  });

  test('a small patch of another slot keeps its outline', () => {
    const flat = sheet(40, 40, (s, t) => [s, t, 0]);
    const isInPatch = (triangle) =>
      range(3).every((k) =>
        pointAt(flat, triangle * 3 + k)
          .slice(0, 2)
          .every((value) => value > 0.49 && value < 0.61),
      );
    const mesh = reduce(
      tagged(flat, TAG_SLOT, (triangle) => Number(isInPatch(triangle))),
      20,
    );
    expect(areaWhere(mesh, (triangle) => tagOf(mesh, triangle, TAG_SLOT) === 1)).toBeCloseTo(0.01, 5);
  });

  test('channels follow their vertices, and no triangle spans a seam', () => {
    const tube = sheet(48, 30, (s, t) => [Math.sin(s * 2 * Math.PI), t, Math.cos(s * 2 * Math.PI)]);
    const turnOf = ([x, , z]) => (Math.atan2(x, z) / (2 * Math.PI) + 1 + 1e-9) % 1;
    const charted = withChannels(tube, ['u', 'v'], (corner) => {
      const point = pointAt(tube, corner);
      return [turnOf(point) < 1e-6 && triangleOf(corner) % 96 > 90 ? 1 : turnOf(point), point[1]];
    });
    const mesh = reduce(charted, 60);
    for (const corner of range(mesh.indices.length)) {
      const [u, v] = mesh.channels.subarray(corner * 2);
      expect(Math.abs(u - mesh.channels[triangleOf(corner) * 6])).toBeLessThan(0.15);
      expect(Math.cos((u - turnOf(pointAt(mesh, corner))) * 2 * Math.PI)).toBeGreaterThan(0.98);
      expect(v).toBeCloseTo(pointAt(mesh, corner)[1], 3);
    }
  });

  test('a part with too many copies goes, and the rest get its triangles', () => {
    const mesh = reduce(merge([sphere(0.5, 32), cylinder(0.03, 0.05, 8)], true), 350, { copies: [1, 200] });
    expect(triangleCountOf(mesh)).toBe(350);
    expect(areaWhere(mesh, (triangle) => tagOf(mesh, triangle, TAG_PART) === 1)).toBe(0);
  });

  test('a shell keeps no tag but the slot', () => {
    const source = tagged(
      tagged(merge([sphere(), sphere(0.4)], true), TAG_SLOT, () => 2),
      TAG_PATCH,
      () => 7,
    );
    const mesh = shell(source, 80, heapScratch);
    expect([...mesh.tags]).toEqual(range(triangleCountOf(mesh)).flatMap(() => [0, 2, 0, 0]));
    expect(volume(mesh)).toBeGreaterThan(0.4);
  });
});

describe('any mesh', () => {
  const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((step) => low + ((high - low) * step) / 1000);
  const torus = (thickness) =>
    sheet(16, 8, (s, t) => {
      const ring = 1 + thickness * Math.cos((t % 1) * 2 * Math.PI);
      return [
        ring * Math.sin((s % 1) * 2 * Math.PI),
        thickness * Math.sin((t % 1) * 2 * Math.PI),
        ring * Math.cos((s % 1) * 2 * Math.PI),
      ];
    });
  const solids = fc.oneof(
    fc.constantFrom(box(), sphere(0.5, 8), sphere(0.5, 24), cylinder()),
    between(0.02, 0.9).map(torus),
  );
  const tangles = fc
    .array(fc.shuffledSubarray(range(20), { minLength: 3, maxLength: 3 }), {
      minLength: 1,
      maxLength: 150,
      size: 'max',
    })
    .map((faces) =>
      meshOf(
        range(60).map((at) => Math.sin(at * at)),
        faces.flat(),
      ),
    );
  const placed = (shapes) =>
    fc
      .tuple(shapes, between(0.02, 2), between(0.02, 2), between(-2, 2), between(0, 0.5))
      .map(([mesh, wide, deep, shift, bend]) =>
        moved(mesh, (x, y, z) => [x * wide + shift + bend * Math.sin(y * 3), y, z * deep]),
      );

  function check(shapes, more = (_) => {}) {
    const parts = fc.array(fc.tuple(placed(shapes), fc.constantFrom(1, 1, 3)), { minLength: 1, maxLength: 8 });
    const property = fc.property(
      parts,
      fc.integer({ min: 12, max: 600 }),
      fc.boolean(),
      fc.boolean(),
      (list, budget, asParts, lockBorders) => {
        const source = merge(
          list.map(([mesh]) => mesh),
          asParts,
        );
        const untouched = copyMesh(source, heapScratch);
        const copies = list.map(([, count]) => count);
        const mesh = reduce(source, budget, { copies, lockBorders });
        expect(drawnTriangles(mesh, copies)).toBeLessThanOrEqual(budget);
        expect(triangleCountOf(mesh)).toBeGreaterThan(0);
        expect(Math.min(...facesOf(mesh).map(({ area }) => 2 * area))).toBeGreaterThan(MIN_DOUBLE_AREA);
        expect(new Set(mesh.indices).size).toBe(mesh.positions.length / 3);
        deepStrictEqual(source, untouched);
        more(mesh);
      },
    );
    fc.assert(property, { seed: 1, endOnFailure: true, numRuns: 30 });
  }

  test('the least torus, where every edge lies on a loop, becomes a tetrahedron', () => {
    const faces = range(7).flatMap((at) => [0, 1, 3, 0, 3, 2].map((step) => (at + step) % 7));
    const mesh = reduce(
      meshOf(
        range(21).map((at) => Math.sin(at * at)),
        faces,
      ),
      5,
    );
    expect([triangleCountOf(mesh), openEdges(mesh)]).toEqual([4, 0]);
  });

  test('solids reach the budget, closed and manifold', () => check(solids, (mesh) => expect(openEdges(mesh)).toBe(0)));
  test('sheets and tangles reach the budget', () =>
    check(fc.oneof(solids, tangles, fc.constant(sheet(9, 9, (s, t) => [s, t, s * t])))));
});
