import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { beforeAll, describe, expect, it } from 'vitest';
import { bevel, bevelCost } from '../../../src/geometry/bevel/bevel.js';
import { loadLibraries } from '../../../src/geometry/libraries.js';
import { facePlanes } from '../../../src/geometry/measure.js';
import {
  BEVEL,
  CONVEX,
  CURVED,
  drawnTriangles,
  HIDDEN,
  nextCorner,
  selectTriangles,
  TAG_FLAGS,
  TAG_SLOT,
  TAG_STRIDE,
  triangleCountOf,
  vertexCountOf,
} from '../../../src/geometry/mesh.js';
import { findTwins } from '../../../src/geometry/topology.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../../src/standard/rules.js';
import { box, cylinder, merge, meshOf, openEdges, sheet, sphere, volume } from '../../support/meshes.js';
import { solidMesh } from '../../support/solids.js';

const DEFAULTS = { degrees: 35, width: 0.02, segments: 1, budget: 1e6, copies: [1] };
const run = (mesh, options = {}) => bevel(mesh, { ...DEFAULTS, ...options }, heapScratch);

const triangles = (mesh) => Array.from({ length: triangleCountOf(mesh) }, (_, triangle) => triangle);
const pointAt = (mesh, corner) => [0, 1, 2].map((axis) => mesh.positions[mesh.indices[corner] * 3 + axis]);
const points = (mesh) => Array.from(mesh.indices, (_, corner) => pointAt(mesh, corner));
const cornersOf = (mesh, triangle) => [0, 1, 2].map((k) => pointAt(mesh, triangle * 3 + k));
const flagsOf = (mesh, triangle) => mesh.tags[triangle * TAG_STRIDE + TAG_FLAGS];
const countFlagged = (mesh, flags) => triangles(mesh).filter((triangle) => flagsOf(mesh, triangle) === flags).length;
const { cross, dot, length } = vec3;

function facesOf(mesh) {
  const planes = facePlanes(mesh, heapScratch);
  return triangles(mesh).map((t) => ({ normal: planes.subarray(t * 4, t * 4 + 3), area: planes[t * 4 + 3] }));
}

/** The most that any edge turns, in degrees. */
function sharpest(mesh) {
  const faces = facesOf(mesh);
  const cosines = Array.from(findTwins(mesh, heapScratch), (twin, corner) =>
    twin < 0 ? 1 : dot(faces[Math.floor(corner / 3)].normal, faces[Math.floor(twin / 3)].normal),
  );
  return (Math.acos(Math.min(...cosines)) * 180) / Math.PI;
}

/** 1 inside a closed mesh and 0 outside: the solid angles of its triangles (van Oosterom and Strackee). */
function windingNumber({ positions, indices }, point) {
  const [a, b, c, across] = [[], [], [], []];
  let sum = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      a[axis] = positions[indices[corner] * 3 + axis] - point[axis];
      b[axis] = positions[indices[corner + 1] * 3 + axis] - point[axis];
      c[axis] = positions[indices[corner + 2] * 3 + axis] - point[axis];
    }
    const [la, lb, lc] = [length(a), length(b), length(c)];
    sum += Math.atan2(dot(a, cross(across, b, c)), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  }
  return sum / (2 * Math.PI);
}

const buriedFaces = (mesh) =>
  facesOf(mesh).filter(({ normal }, t) => {
    const [a, b, c] = cornersOf(mesh, t);
    const ahead = a.map((x, axis) => (x + b[axis] + c[axis]) / 3 + normal[axis] * 1e-6);
    return Math.abs(windingNumber(mesh, ahead)) > 0.5;
  }).length;

const borderOf = (mesh) =>
  Array.from(findTwins(mesh, heapScratch))
    .flatMap((twin, corner) => (twin < 0 ? [`${pointAt(mesh, corner)} ${pointAt(mesh, nextCorner(corner))}`] : []))
    .sort();

function tagged(mesh, tag, value) {
  for (const triangle of triangles(mesh)) mesh.tags[triangle * TAG_STRIDE + tag] = value(cornersOf(mesh, triangle));
  return mesh;
}

const withChannels = (mesh, layout, values) => ({
  ...mesh,
  layout,
  channels: Float32Array.from(points(mesh).flatMap(values)),
});

const prism = (outline, height = 1) => solidMesh(({ Manifold }) => Manifold.extrude([outline], height));
const ELL = [
  [0, 0],
  [2, 0],
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 2],
];

beforeAll(loadLibraries);

describe('a cube', () => {
  it('gets twelve chamfers and eight corner triangles', () => {
    const { mesh, ...counts } = run(box(), { width: 0.125 });
    expect(counts).toEqual({
      edges: 12,
      narrowed: 0,
      skipped: 0,
      unaffordable: 0,
      segments: 1,
      narrowest: 0.125,
      widest: 0.125,
    });
    expect([vertexCountOf(mesh), countFlagged(mesh, 0), countFlagged(mesh, BEVEL | CONVEX)]).toEqual([24, 12, 32]);
    const w = 0.125;
    expect(volume(mesh)).toBeCloseTo(1 - 6 * w * w * (1 - 2 * w) - ((8 * 5) / 6) * w * w * w, 6);
    expect(bevelCost(box(), { degrees: 35, copies: [3] }, heapScratch)).toBe(96);
  });

  it.each([2, 3, 4, 5, 6])('is round, corners too, with %i segments', (segments) => {
    const { mesh } = run(box(), { width: 0.1, segments });
    expect(openEdges(mesh)).toBe(0);
    expect(sharpest(mesh)).toBeLessThan(40);
    const radii = points(mesh).map((p) => Math.hypot(...p.map((x) => Math.max(0, Math.abs(x) - 0.4))));
    expect(Math.min(...radii)).toBeGreaterThan(0.08);
    expect(Math.max(...radii)).toBeLessThan(0.1001);
  });
});

describe('the clamp', () => {
  it('narrows only the edges beside a short one', () => {
    const result = run(merge([box(), box([1, 1, 0.01], [3, 0, 0])]));
    expect([result.edges, result.narrowed]).toEqual([24, 12]);
    expect(result.narrowest).toBeCloseTo(0.002, 6);
    expect(result.widest).toBeCloseTo(0.02, 6);
  });

  it('does not cut through a thin wall', () => {
    const cup = solidMesh(({ Manifold }) =>
      Manifold.cube(1, true).subtract(Manifold.cube(0.99, true).scale([1, 1, 2]).translate([0, 0, 0.495])),
    );
    const { mesh, skipped } = run(cup, { budget: triangleCountOf(run(cup).mesh) - 20 });
    expect(skipped).toBeGreaterThan(0);
    expect(buriedFaces(mesh)).toBe(0);
    const outerFloor = points(mesh).filter((p) => p[2] === -0.5);
    expect(Math.min(...outerFloor.map((p) => Math.abs(p[0])))).toBeGreaterThan(0.49);
  });

  it('takes a finely cut rim for one edge', () => {
    expect(run(cylinder(0.2, 1, 128))).toMatchObject({ edges: 256, narrowed: 0, skipped: 0 });
  });

  it('is not starved by the vertices of a finely cut flat face, and keeps their channels', () => {
    const fine = solidMesh(({ Manifold }) => Manifold.cube([0.3, 0.2, 0.2]).refineToLength(0.01));
    const { mesh, ...counts } = run(withChannels(fine, ['sum'], ([x, y, z]) => [x + y + z]));
    expect(counts).toMatchObject({ narrowed: 0, skipped: 0 });
    expect(openEdges(mesh)).toBe(0);
    expect(volume(mesh)).toBeCloseTo(volume(run(box([0.3, 0.2, 0.2])).mesh), 7);
    const misses = points(mesh).map(([x, y, z], corner) =>
      flagsOf(mesh, Math.floor(corner / 3)) ? 0 : Math.abs(x + y + z - mesh.channels[corner]),
    );
    expect(Math.max(...misses)).toBeLessThan(1e-5);
  });

  it('is not starved by the slivers of a flat face', () => {
    const plate = solidMesh(({ Manifold }) =>
      Manifold.cube([2, 2, 0.5], true).subtract(Manifold.cylinder(1, 0.3, 0.3, 64, true)),
    );
    expect(run(plate)).toMatchObject({ edges: 140, narrowed: 0, skipped: 0 });
  });
});

describe('a spot too tight for any bevel', () => {
  it('does not cost the long edges that end there theirs', () => {
    const nicked = prism([
      [0, 0],
      [1, 0],
      [1, 0.999],
      [0.999, 1],
      [0, 1],
    ]);
    const { mesh } = run(nicked);
    const chamfers = facesOf(mesh).filter((_, t) => flagsOf(mesh, t));
    const area = chamfers.reduce((sum, face) => sum + face.area, 0);
    expect(area / (0.02 * Math.SQRT2)).toBeGreaterThan(10);
  });
});

describe('which edges', () => {
  it('fills a concave edge, and does not mark it for wear', () => {
    const { mesh, edges } = run(prism(ELL));
    expect([edges, countFlagged(mesh, BEVEL)]).toEqual([18, 2]);
  });

  it('blunts a knife edge with two segments, though one was asked for', () => {
    const knife = prism([
      [0, 0],
      [1, -0.1],
      [1, 0.1],
    ]);
    const { mesh } = run(knife);
    const blade = selectTriangles(
      mesh,
      Uint8Array.from(triangles(mesh), (t) => +(new Set(cornersOf(mesh, t).map((p) => p[2] > 0.5)).size === 2)),
      heapScratch,
    );
    expect(sharpest(knife)).toBeGreaterThan(165);
    expect(sharpest(blade)).toBeLessThan(70);
  });

  it('leaves smooth meshes, hidden faces and the facets of a curved patch alone', () => {
    const ball = sphere();
    expect(run(ball).mesh).toBe(ball);
    const isCap = (corners) => corners.every((p) => p[1] === corners[0][1]);
    const hexagon = (flags) => tagged(cylinder(0.3, 1, 6), TAG_FLAGS, flags);
    expect(run(hexagon(() => 0)).edges).toBe(18);
    expect(run(hexagon((corners) => (isCap(corners) ? 0 : CURVED))).edges).toBe(12);
    expect(run(hexagon((corners) => (isCap(corners) ? HIDDEN : 0))).edges).toBe(6);
  });

  it('runs out to a border that does not move, and is full width before it', () => {
    const tube = sheet(4, 1, (s, t) => [Math.sin(s * 2 * Math.PI), t, Math.cos(s * 2 * Math.PI)]);
    const { mesh, ...counts } = run(tube);
    expect(counts).toMatchObject({ edges: 4, narrowed: 0, skipped: 0 });
    expect(borderOf(mesh)).toEqual(borderOf(tube));
    expect(new Set(points(mesh).map((p) => p[1].toFixed(3)))).toEqual(new Set(['0.000', '0.040', '0.960', '1.000']));
  });

  it('keeps locked vertices, and locks no others', () => {
    const { mesh, edges, skipped } = run(withChannels(box(), ['lock'], (p) => [p[1] < 0 ? 1 : 0]));
    expect([edges, skipped]).toEqual([8, 4]);
    const locked = points(mesh).filter((_, corner) => mesh.channels[corner] > 0.5);
    expect(new Set(locked.map(String))).toEqual(new Set(points(box()).flatMap((p) => (p[1] < 0 ? [`${p}`] : []))));
  });

  it('accepts an empty mesh and a two-sided sheet', () => {
    expect(run(meshOf([], [])).edges).toBe(0);
    expect(run(meshOf([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2, 2, 1, 0]))).toMatchObject({ edges: 0, skipped: 3 });
  });
});

describe('what new faces inherit', () => {
  it('samples channels on the nearer face', () => {
    const { mesh } = run(
      withChannels(prism(ELL), ['x', 'y', 'z'], (p) => p),
      { segments: 3 },
    );
    points(mesh).forEach((p, corner) => {
      const misses = p.map((x, axis) => Math.abs(x - mesh.channels[corner * 3 + axis])).sort((a, b) => a - b);
      expect(misses[1]).toBeLessThan(1e-5);
      expect(misses[2]).toBeLessThan(flagsOf(mesh, Math.floor(corner / 3)) ? 0.0201 : 1e-5);
    });
  });

  it('gives a whole chamfer one slot, and splits a rounded edge between two', () => {
    const can = tagged(cylinder(0.3, 1, 24), TAG_SLOT, (corners) => +corners.every((p) => p[1] === 1));
    const capSlots = (segments) => {
      const { mesh } = run(can, { segments });
      return triangles(mesh).filter((t) => flagsOf(mesh, t) && mesh.tags[t * TAG_STRIDE + TAG_SLOT]).length;
    };
    expect([0, 48]).toContain(capSlots(1));
    expect(capSlots(2)).toBe(48);
  });
});

describe('the budget', () => {
  it('gives up segments, then concave edges, then the shortest chains', () => {
    const ell = () => solidMesh(({ Manifold }) => Manifold.cube(1, true).subtract(Manifold.cube([0.5, 0.5, 0.5])));
    const chamfered = triangleCountOf(run(ell()).mesh);
    expect(run(ell(), { segments: 4, budget: chamfered })).toMatchObject({ segments: 1, skipped: 0 });
    const tighter = run(ell(), { segments: 4, budget: chamfered - 1 });
    expect(tighter.skipped).toBeGreaterThan(0);
    expect(countFlagged(tighter.mesh, BEVEL)).toBeLessThan(countFlagged(run(ell()).mesh, BEVEL));

    const { mesh, edges } = run(merge([box([0.2, 0.2, 0.2], [2, 0, 0]), box()]), { budget: 56 });
    expect(edges).toBe(12);
    expect(triangles(mesh).filter((t) => flagsOf(mesh, t) && cornersOf(mesh, t)[0][0] > 1)).toEqual([]);
  });

  it('can put what shows before longer edges that do not', () => {
    const hidden = merge([sphere(2, 32), box(), box([0.3, 0.3, 0.3], [3, 0, 0])]);
    const options = { budget: triangleCountOf(hidden) + 32 };
    const outside = ({ mesh }) =>
      triangles(mesh).filter((t) => flagsOf(mesh, t) && cornersOf(mesh, t)[0][0] > 2).length;
    expect(outside(run(hidden, options))).toBe(0);
    const seen = run(hidden, { ...options, visibleFirst: true });
    expect([outside(seen), seen.edges, seen.unaffordable]).toEqual([32, 12, 12]);
  });

  it('counts a part as often as it is drawn', () => {
    const pair = merge([box(), box([1, 1, 1], [2, 0, 0])], true);
    expect(run(pair, { segments: 2, copies: [1, 10], budget: 11 * 108 }).segments).toBe(2);
    expect(run(pair, { segments: 2, copies: [1, 10], budget: 11 * 108 - 1 }).segments).toBe(1);
  });
});

describe('any mesh', () => {
  const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((n) => low + ((high - low) * n) / 1000);
  const triple = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));
  const tool = fc.record({
    size: triple(0.02, 0.9),
    at: triple(-0.5, 0.5),
    turn: fc.oneof(fc.constant([0, 0, 0]), triple(0, 90)),
    sides: fc.constantFrom(3, 4, 7, 32),
    cuts: fc.boolean(),
  });
  const carve = (tools) =>
    solidMesh(({ Manifold }) =>
      tools.reduce(
        (solid, { size, at, turn, sides, cuts }) => {
          const shape = Manifold.cylinder(1, 0.5, 0.4, sides, true).scale(size).rotate(turn).translate(at);
          return cuts ? solid.subtract(shape) : solid.add(shape);
        },
        Manifold.cube(1, true),
      ),
    );
  const solids = fc.array(tool, { maxLength: 5 }).map(carve);
  const torn = fc.tuple(solids, fc.integer({ min: 3, max: 30 })).map(([mesh, period]) => {
    const keep = Uint8Array.from(triangles(mesh), (t) => t % period);
    return selectTriangles(mesh, keep, heapScratch);
  });
  const gridded = between(0.08, 0.3).map((side) =>
    solidMesh(({ Manifold }) => Manifold.cylinder(1, 0.5, 0.2, 5).refineToLength(side)),
  );
  const soups = fc
    .tuple(
      fc.array(triple(0, 1), { minLength: 7, maxLength: 7 }),
      fc.array(fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 3, maxLength: 3 }), { maxLength: 24 }),
    )
    .map(([corners, faces]) => meshOf(corners.flat(), faces.flat()));
  const options = fc.record({
    width: between(0.001, 0.15),
    segments: fc.integer({ min: 1, max: 6 }),
    room: fc.oneof(fc.nat(600), fc.constant(1e6)),
  });
  const degenerate = (mesh) => facesOf(mesh).filter(({ area }) => !(2 * area > MIN_DOUBLE_AREA)).length;

  it('stays in budget, keeps its borders and gains no degenerate triangle', () => {
    const property = fc.property(fc.oneof(solids, torn, soups, gridded), options, (source, { room, ...rest }) => {
      const untouched = structuredClone(source);
      const budget = triangleCountOf(source) + room;
      const { mesh } = run(source, { ...rest, budget });
      deepStrictEqual(source, untouched);
      expect(drawnTriangles(mesh, [1])).toBeLessThanOrEqual(budget);
      expect(borderOf(mesh)).toEqual(borderOf(source));
      expect(degenerate(mesh)).toBeLessThanOrEqual(degenerate(source));
      expect(mesh.indices.every((vertex) => vertex < vertexCountOf(mesh))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('has air in front of every face: none is turned over or pushed through another', () => {
    const hulls = fc
      .array(triple(-1, 1), { minLength: 8, maxLength: 30, size: 'max' })
      .map((cloud) => solidMesh(({ Manifold }) => Manifold.hull([...cloud, ...points(box([0.6, 0.6, 0.6]))])));
    const notched = tool.map((one) => carve([one]));
    const property = fc.property(fc.oneof(hulls, notched), options, (source, { width, segments }) => {
      expect(buriedFaces(run(source, { width, segments: Math.min(segments, 3) }).mesh)).toBe(0);
    });
    fc.assert(property, { seed: 2, numRuns: 25, endOnFailure: true });
  });
});
