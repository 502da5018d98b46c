import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { beforeAll, describe, expect, it } from 'vitest';
import { fitFewest } from '../../../src/geometry/colliders/fewest.js';
import { fitColliders } from '../../../src/geometry/colliders/fit.js';
import { loadLibraries } from '../../../src/geometry/libraries.js';
import { boundsOf, facePlanes } from '../../../src/geometry/measure.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, cylinder, merge, meshOf, openEdges, sheet, sphere } from '../../support/meshes.js';
import { solidMesh } from '../../support/solids.js';

const DEFAULTS = { maxShapes: 48, hullTriangles: 199, prefer: 'primitives' };
const fit = (mesh, { imported = false, ...options } = {}) =>
  (imported ? fitFewest : fitColliders)(
    mesh,
    { ...DEFAULTS, size: boundsOf(mesh.positions).diagonal, ...options },
    heapScratch,
  );
const typesOf = (shapes) => shapes.map(({ shape }) => shape.type);
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const range = (from, to, count) => Array.from({ length: count }, (_, n) => from + ((to - from) * n) / (count - 1));
const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, n) => [...positions.subarray(n * 3, n * 3 + 3)]);
const hullTriangles = (shapes) => shapes.reduce((sum, { shape }) => sum + (shape.indices?.length ?? 0) / 3, 0);

/** How far a point lies outside a shape; for a hull, in front of its faces. */
function gap({ translation, rotation, shape }, point) {
  const p = vec3.transformQuat([], vec3.subtract([], point, translation), quat.conjugate([], rotation));
  if (shape.type === 'box') return Math.hypot(...p.map((x, k) => Math.max(0, Math.abs(x) - shape.size[k] / 2)));
  if (shape.type !== 'convex') {
    return Math.hypot(p[0], Math.max(0, Math.abs(p[1]) - (shape.height ?? 0) / 2), p[2]) - shape.radius;
  }
  const planes = facePlanes(shape, heapScratch);
  const heights = Array.from({ length: planes.length / 4 }, (_, t) =>
    vec3.dot(planes.subarray(t * 4), vec3.subtract([], p, shape.positions.subarray(shape.indices[t * 3] * 3))),
  );
  return Math.max(...heights);
}
const clearance = (shapes, points) => Math.min(...points.flatMap((p) => shapes.map((shape) => gap(shape, p))));
const barest = (shapes, points) => Math.max(...points.map((p) => clearance(shapes, [p])));

const blocks = (adds, cuts = [], turn = [0, 0, 0]) =>
  solidMesh(({ Manifold }) => {
    const union = (list) => Manifold.union(list.map(([size, at]) => Manifold.cube(size).translate(at)));
    return union(adds).subtract(union(cuts)).rotate(turn);
  });
const block = (...sides) => [sides.slice(0, 3), sides.length > 3 ? sides.slice(3) : [0, 0, 0]];

beforeAll(loadLibraries);

describe('one shape', () => {
  it('makes a plain wall exactly one box', () => {
    const shape = { type: 'box', size: near([4, 3, 0.2]) };
    expect(fit(box([4, 3, 0.2], [1, 1.5, 0]))).toEqual([
      { translation: near([1, 1.5, 0]), rotation: near([0, 0, 0, 1]), shape },
    ]);
  });

  it('turns the box with the mesh', () => {
    const mesh = blocks([block(1, 2, 3)], [], [20, 35, 50]);
    const shapes = fit(mesh);
    expect(shapes.map(({ shape }) => shape.size.toSorted())).toEqual([near([1, 2, 3])]);
    expect(barest(shapes, pointsOf(mesh))).toBeLessThan(1e-5);
  });

  it('knows a ball, a pipe, a beam and a drum', () => {
    expect(fit(sphere(0.5, 32))[0].shape).toEqual({ type: 'sphere', radius: expect.closeTo(0.5, 1) });
    expect(fit(cylinder(0.05, 2)).map(({ shape }) => shape)).toEqual([
      { type: 'capsule', radius: expect.closeTo(0.05, 2), height: expect.closeTo(1.9, 2) },
    ]);
    expect(typesOf(fit(box([0.1, 2, 0.1])))).toEqual(['box']);
    expect(typesOf(fit(cylinder(0.4, 1, 24)))).toEqual(['convex']);
  });

  it('gives bolts no shapes, and does not grow round them', () => {
    const bolts = range(-0.4, 0.4, 5).flatMap((x) => [-0.5, 0.5].map((z) => box([0.04, 0.04, 0.06], [x, 0.4, z])));
    expect(fit(merge([box(), ...bolts])).map(({ shape }) => shape)).toEqual([{ type: 'box', size: near([1, 1, 1]) }]);
  });

  it('takes a box with no floor, and a sealed one with a cavity, for solid', () => {
    expect(typesOf(fit({ ...box(), indices: box().indices.subarray(6) }))).toEqual(['box']);
    expect(typesOf(fit(blocks([block(1, 1, 1)], [block(0.8, 0.8, 0.8, 0.1, 0.1, 0.1)])))).toEqual(['box']);
  });

  it.each(['primitives', 'hulls'])('gives a flat sheet a thin box, preferring %s', (prefer) => {
    const [{ shape }, ...others] = fit(
      sheet(4, 4, (s, t) => [s, 0, -t]),
      { prefer },
    );
    expect([shape.size[0], shape.size[2], others.length]).toEqual([1, 1, 0]);
    expect(shape.size[1]).toBeGreaterThan(0);
    expect(shape.size[1]).toBeLessThan(0.01);
  });

  it('gives an empty mesh none', () => {
    expect(fit(meshOf([], []))).toEqual([]);
  });
});

describe('openings', () => {
  it.each([
    [0.6, 2.4, 1, 0],
    [0.2, 2.83, 1.7, 0],
    [2.9, 0.5, 0.4, 33],
    [1.55, 2.7, 1.13, 90],
  ])('keeps a doorway at %f and a window at %f, %f, in a wall turned %i degrees', (door, window, sill, degrees) => {
    const holes = [block(0.9, 2.2, 1, door, -0.1, -0.5), block(1, 1, 1, window, sill, -0.5)];
    const turned = (p) => vec3.rotateY([], p, [0, 0, 0], (degrees * Math.PI) / 180);
    const isInHole = ([x, y]) => holes.some(([[w, h], [u, v]]) => x > u && x < u + w && y > v && y < v + h);
    const masonry = range(0.013, 3.987, 50).flatMap((x) => range(0.013, 2.987, 50).map((y) => [x, y, 0.1]));
    for (const imported of [false, true]) {
      const shapes = fit(blocks([block(4, 3, 0.2)], holes, [0, degrees, 0]), { imported });
      const paths = range(-1, 1, 21).flatMap((z) => [
        [door + 0.45, 1, z],
        [window + 0.5, sill + 0.5, z],
      ]);
      expect(clearance(shapes, paths.map(turned))).toBeGreaterThan(0.3);
      expect(barest(shapes, masonry.filter((p) => !isInHole(p)).map(turned))).toBeLessThan(1e-3);
      expect(new Set(typesOf(shapes))).toEqual(new Set(['box']));
      expect(shapes.length).toBeLessThanOrEqual(6);
    }
  });

  it('lets a ball through a doorway and a window wherever they are', () => {
    const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
    const property = fc.property(share, share, share, fc.boolean(), (a, b, c, imported) => {
      const door = 0.1 + 1.6 * a;
      const [window, sill] = [door + 1 + b * (1.9 - door), 0.2 + 1.7 * c];
      const holes = [block(0.9, 2.2, 1, door, -0.1, -0.5), block(1, 1, 1, window, sill, -0.5)];
      const middles = [
        [door + 0.45, 1, 0.1],
        [window + 0.5, sill + 0.5, 0.1],
      ];
      expect(clearance(fit(blocks([block(4, 3, 0.2)], holes), { imported }), middles)).toBeGreaterThan(0.3);
    });
    fc.assert(property, { seed: 3, numRuns: 80 });
  });

  it('keeps a corridor hollow with four boxes', () => {
    const shapes = fit(blocks([block(4, 3, 10)], [block(3.6, 2.6, 12, 0.2, 0.2, -1)]));
    expect(typesOf(shapes)).toEqual(['box', 'box', 'box', 'box']);
    const path = range(-1, 11, 25).map((z) => [2, 1.5, z]);
    expect(clearance(shapes, path)).toBeCloseTo(1.3, 3);
  });

  it('keeps the door of a large room', () => {
    const room = blocks([block(16, 4, 12)], [block(15.6, 3.6, 11.6, 0.2, 0.2, 0.2), block(0.9, 2.1, 1, 3, 0.2, -0.5)]);
    const path = range(-1, 10, 111).map((z) => [3.45, 1.2, z]);
    expect(clearance(fit(room), path)).toBeGreaterThan(0.3);
  });

  it.each(['primitives', 'hulls'])('keeps the passage of an arch, preferring %s', (prefer) => {
    const arch = solidMesh(({ CrossSection }) => CrossSection.circle(0.5, 12).translate([2, 0]).revolve(32, 180));
    const path = range(-2, 2, 21).map((z) => [0, 0.5, z]);
    expect(clearance(fit(arch, { prefer }), path)).toBeGreaterThan(0.6);
  });

  it('leaves the space under a table free', () => {
    const legs = [0, 1.9].flatMap((x) => [0, 0.9].map((z) => block(0.1, 0.9, 0.1, x, 0, z)));
    expect(typesOf(fit(blocks([block(2, 0.08, 1, 0, 0.9, 0), ...legs])))).toEqual(Array(5).fill('box'));
  });
});

describe.each([0.01, 1, 100])('an import at %f times its size', (scale) => {
  const fitScaled = (mesh) => fit({ ...mesh, positions: mesh.positions.map((x) => x * scale) }, { imported: true });
  const clearanceAlong = (mesh, path) =>
    clearance(
      fitScaled(mesh),
      path.map((p) => p.map((x) => x * scale)),
    ) / scale;

  it('gets one box for a box, and six for a chair', () => {
    expect(fitScaled(box([1, 2, 3])).map(({ shape }) => shape.size.map((x) => x / scale))).toEqual([near([1, 2, 3])]);
    const legs = [0, 0.46].flatMap((x) => [0, 0.46].map((z) => block(0.04, 0.45, 0.04, x, 0, z)));
    const slats = range(0, 0.45, 5).map((x) => block(0.05, 0.45, 0.03, x, 0.49, 0));
    const chair = blocks([block(0.5, 0.04, 0.5, 0, 0.45, 0), block(0.5, 0.06, 0.03, 0, 0.9, 0), ...legs, ...slats]);
    expect(typesOf(fitScaled(chair))).toEqual(Array(6).fill('box'));
  });

  it('keeps the door of a room, and a tunnel', () => {
    const room = blocks([block(10, 3, 8)], [block(9.6, 2.6, 7.6, 0.2, 0.2, 0.2), block(0.9, 2.1, 1, 3, 0.2, -0.5)]);
    expect(
      clearanceAlong(
        room,
        range(-1, 6, 71).map((z) => [3.45, 1.2, z]),
      ),
    ).toBeGreaterThan(0.3);
    const tunnel = blocks([block(4, 3, 30)], [block(3.6, 2.6, 32, 0.2, 0.2, -1)]);
    expect(
      clearanceAlong(
        tunnel,
        range(-1, 31, 33).map((z) => [2, 1.5, z]),
      ),
    ).toBeCloseTo(1.3, 2);
  });
});

describe('any heap of parts', () => {
  const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((n) => low + ((high - low) * n) / 1000);
  const triple = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));
  const part = fc.tuple(fc.nat(2), triple(0.1, 1), triple(0, 90), triple(-0.7, 0.7)).map(([kind, size, turn, at]) =>
    solidMesh(({ Manifold }) => {
      const unit = [Manifold.cube(1, true), Manifold.sphere(0.5, 12), Manifold.cylinder(1, 0.5, 0.2, 10, true)][kind];
      return unit.scale(size).rotate(turn).translate(at);
    }),
  );
  const heaps = fc.array(part, { minLength: 1, maxLength: 7 }).map((parts) => merge(parts));
  const prefers = fc.constantFrom('primitives', 'hulls');

  it('is covered, by shapes that stay near it', () => {
    const property = fc.property(heaps, prefers, (mesh, prefer) => {
      const shapes = fit(mesh, { prefer });
      const { min, max, diagonal } = boundsOf(mesh.positions);
      const points = pointsOf(mesh);
      const covered = points.filter((p) => clearance(shapes, [p]) < 0.04 * diagonal);
      expect(covered.length / points.length).toBeGreaterThanOrEqual(0.9);
      const outside = [0, 1, 2].flatMap((axis) =>
        points.flatMap((p) => [p.with(axis, min[axis] - 0.08 * diagonal), p.with(axis, max[axis] + 0.08 * diagonal)]),
      );
      expect(clearance(shapes, outside.slice(0, 60))).toBeGreaterThan(0);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('gets no more shapes and hull triangles than allowed, and closed, convex hulls', () => {
    const limits = fc.record({
      maxShapes: fc.integer({ min: 1, max: 20 }),
      hullTriangles: fc.nat(199),
      prefer: prefers,
    });
    const property = fc.property(heaps, limits, (mesh, options) => {
      const shapes = fit(mesh, options);
      expect(shapes.length).toBeGreaterThan(0);
      expect(shapes.length).toBeLessThanOrEqual(options.maxShapes);
      expect(hullTriangles(shapes)).toBeLessThanOrEqual(options.hullTriangles);
      for (const hull of shapes.filter(({ shape }) => shape.type === 'convex')) {
        expect(openEdges(hull.shape)).toBe(0);
        expect(barest([hull], pointsOf(hull.shape))).toBeLessThan(1e-4);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 30 });
  });
});
