import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { Kit } from '../../src/authoring/kit.js';
import { createRandom } from '../../src/authoring/random.js';
import { BASE_LAYOUT } from '../../src/geometry/emit/vertex.js';
import { loadLibraries } from '../../src/geometry/libraries.js';
import { boundsOf, facePlanes, surfaceArea } from '../../src/geometry/measure.js';
import { TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { circle, lettering, noise, rectangle, roundPath } from '../../src/index.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { openEdges, volume } from '../support/meshes.js';

const layout = [...BASE_LAYOUT, 'heat'];
const newKit = (parts = []) => new Kit(1, ['first', 'second'], { layout, scratch: heapScratch }, parts);
const kit = newKit();
const channel = (mesh, corner, name) => mesh.channels[corner * layout.length + layout.indexOf(name)];

beforeAll(loadLibraries);

const square = (side, y) => rectangle(side, side).map(([x, z]) => [x, y, z]);
const ring = circle(1, 64).map(([x, z]) => [x, 0, z]);

describe('each emitter gives a closed, outward solid of the right volume', () => {
  test.each([
    ['box', () => kit.box(1, 2, 3), 6],
    ['mirrored box', () => kit.box(1, 2, 3).mirror('x'), 6],
    [
      'lathe',
      () =>
        kit.lathe(
          [
            [0, 0],
            [1, 0],
            [1, 2],
            [0, 2],
          ],
          { sides: 4 },
        ),
      4,
    ],
    ['extrusion with a hole', () => kit.extrude(rectangle(3, 3), { depth: 2, holes: [rectangle(1, 1)] }), 16],
    [
      'clockwise extrusion',
      () => kit.extrude(rectangle(3, 3).reverse(), { depth: 2, holes: [rectangle(1, 1).reverse()] }),
      16,
    ],
    ['loft', () => kit.loft([square(1, 0), square(1, 2)]), 2],
    ['loft that runs the other way', () => kit.loft([square(1, 2), square(1, 0)]), 2],
    ['loft that starts inside itself', () => kit.loft([square(1, 1), square(1, 0), square(2, 0), square(2, 2)]), 7],
    [
      'mitred sweep',
      () =>
        kit.sweep(
          [
            [0, 0, 0],
            [0, 2, 0],
            [2, 2, 0],
          ],
          { section: rectangle(1, 1) },
        ),
      4,
    ],
    [
      'round-ended sweep',
      () =>
        kit.sweep(
          [
            [0, 0, 0],
            [0, 9, 0],
          ],
          { radius: 0.5, sides: 64, ends: 'round' },
        ),
      Math.PI * (9 / 4 + 1 / 6),
    ],
    ['loop', () => kit.sweep(ring, { radius: 0.1, sides: 48, ends: 'loop' }), 0.02 * Math.PI * Math.PI],
    ['difference', () => kit.box(2, 2, 2).subtract(kit.box(1, 1, 4)), 6],
    ['union', () => kit.box(2, 2, 2).union(kit.box(1, 1, 4)), 10],
    ['intersection', () => kit.box(2, 2, 2).intersect(kit.box(1, 1, 4)), 2],
  ])('%s', (_, make, expected) => {
    const { mesh } = make();
    expect(openEdges(mesh)).toBe(0);
    expect(volume(mesh) / expected).toBeCloseTo(1, 1.7);
    // Surface coordinates are right-handed on every face.
    for (let corner = 0; corner < mesh.indices.length; corner += 3) {
      const [u, v] = ['u', 'v'].map((name) =>
        [1, 2].map((k) => channel(mesh, corner + k, name) - channel(mesh, corner, name)),
      );
      expect(u[0] * v[1] - u[1] * v[0]).toBeGreaterThan(0);
    }
  });
});

test('a grid faces the side from which s runs right and t up, and measures itself in metres', () => {
  const { mesh } = kit.grid({
    columns: 3,
    rows: 2,
    point: (vertex) => Object.assign(vertex, { x: 3 * vertex.s, y: 2 * vertex.t }),
  });
  expect(surfaceArea(mesh, heapScratch)).toBeCloseTo(6);
  expect([...facePlanes(mesh, heapScratch).subarray(0, 3)]).toEqual([0, 0, 1]);
  mesh.indices.forEach((vertex, corner) => {
    expect([channel(mesh, corner, 'u'), channel(mesh, corner, 'v')]).toEqual([
      ...mesh.positions.subarray(vertex * 3, vertex * 3 + 2),
    ]);
  });
});

test('a smooth loft never overshoots its sections', () => {
  const { mesh } = kit.loft([square(1, 0), square(2, 0.1), square(2, 1), square(0.5, 1.1)], { steps: 6 });
  expect(boundsOf(mesh.positions).max[0]).toBeCloseTo(1, 6);
});

test('a sweep along a helix does not twist: no edge grows much longer than its step', () => {
  const helix = Array.from({ length: 60 }, (_, at) => [Math.cos(at * 0.2), at * 0.03, Math.sin(at * 0.2)]);
  const { mesh } = kit.sweep(helix, { radius: 0.2, sides: 24, ends: 'open' });
  expect(surfaceArea(mesh, heapScratch) / (59 * Math.hypot(0.2, 0.03) * 0.4 * Math.PI)).toBeCloseTo(1, 1.7);
});

test('a repeated path point is refused by name', () => {
  expect(() =>
    kit.sweep(
      [
        [0, 0, 0],
        [0, 1, 0],
        [0, 1, 0],
        [0, 2, 0],
      ],
      { radius: 0.1 },
    ),
  ).toThrow(/points 1 and 2/);
});

test('an implicit sphere has its volume, and limbs carry their growth', () => {
  const chains = [[{ from: [0, 0, 0], to: [0, 1, 0], radii: [0.2, 0.2], growth: [0, 1] }]];
  const { mesh } = kit.implicit({ min: [-0.5, -0.5, -0.5], max: [0.5, 1.5, 0.5], cell: 0.02, chains });
  expect(volume(mesh) / (Math.PI * (0.04 + (4 / 3) * 0.008))).toBeCloseTo(1, 1.5);
  const corner = mesh.indices.findIndex((vertex) => Math.abs(mesh.positions[vertex * 3 + 1] - 0.6) < 0.011);
  expect(channel(mesh, corner, 'growth')).toBeCloseTo(0.6, 1);
});

test('an implicit surface is closed and manifold however tangled its field', () => {
  const tangled = (seed, frequency) => {
    const field = (point) => {
      point.distance = noise(point.x * frequency, point.y * frequency, point.z * frequency, seed) / frequency / 2;
    };
    const { mesh } = kit.implicit({ min: [0, 0, 0], max: [1, 1, 1], cell: 0.06, field });
    expect(openEdges(mesh)).toBe(0);
    expect(volume(mesh)).toBeGreaterThan(0);
  };
  fc.assert(fc.property(fc.nat(999), fc.integer({ min: 2, max: 14 }), tangled), { seed: 1, numRuns: 20 });
});

test('declared channels and slots survive a boolean and a collapse', () => {
  const heated = (shape) => shape.each((vertex) => vertex.extra.fill(vertex.y));
  const rod = kit
    .lathe(
      [
        [0, -2],
        [0.5, -2],
        [0.5, 2],
        [0, 2],
      ],
      { sides: 48 },
    )
    .turn('x', 90)
    .surface('second');
  const cut = heated(kit.box(2, 2, 2)).subtract(heated(rod));
  for (const { mesh } of [cut, cut.reduce(120)]) {
    mesh.indices.forEach((vertex, corner) => {
      expect(channel(mesh, corner, 'heat')).toBeCloseTo(mesh.positions[vertex * 3 + 1], 1);
    });
    expect(new Set(mesh.tags.filter((_, at) => at % TAG_STRIDE === TAG_SLOT))).toEqual(new Set([0, 1]));
  }
});

test("a part can be seated on another's surface", () => {
  const host = kit.box(2, 2, 2);
  const seat = host.sample([5, 0.25, 0], [-1, 0, 0]);
  expect(seat.position).toEqual([1, 0.25, 0]);
  expect(boundsOf(kit.box(0.1, 1, 0.1).move(0, 0.5, 0).place(seat).mesh.positions).max[0]).toBeCloseTo(2);
  expect(() => host.sample([5, 3, 0], [-1, 0, 0])).toThrow(/meets no surface/);
});

test('copies and mirrors multiply, and mistakes are named', () => {
  const parts = [];
  const own = newKit(parts);
  own.part('bolts', own.box(1, 1, 1), {
    copies: [{ position: [1, 0, 1] }, { position: [2, 0, 1] }],
    mirror: ['x', 'z'],
  });
  expect(parts[0].matrices).toHaveLength(7);
  expect(() => own.part('bolts', own.box(1, 1, 1))).toThrow(/two parts/);
  expect(() => own.part('nut', own.box(1, 1, 1), { parent: 'plate' })).toThrow(/before its parent/);
  expect(() => own.box(1, 1, 1).surface('third')).toThrow(/first, second/);
});

test('a mirrored copy is reflected in its own X before it is turned', () => {
  const parts = [];
  const own = newKit(parts);
  const copies = [{ position: [0, 0, 0], turn: 90, mirrored: true }];
  own.part('half', own.box(1, 1, 1).move(2, 0, 0), { copies });
  const { min, max } = boundsOf(parts[0].mesh.positions);
  expect([min[2], max[2], volume(parts[0].mesh)]).toEqual([1.5, 2.5, 1].map((figure) => expect.closeTo(figure)));
  expect(() => own.part('shared', own.box(1, 1, 1), { copies, shareMesh: true })).toThrow(/mirrored copy/);
});

test('a rounded path follows a true arc', () => {
  for (const [x, y] of roundPath(
    [
      [0, 0, 0],
      [0, 2, 0],
      [2, 2, 0],
    ],
    0.5,
    5,
  ).slice(1, -1))
    expect(Math.hypot(x - 0.5, y - 1.5)).toBeCloseTo(0.5, 6);
});

test('lettering is 0 on a stroke and grows beside it', () => {
  expect(lettering('IL')(1, 0.5)).toBe(0);
  expect(lettering('IL')(1.25, 0.5)).toBeCloseTo(0.25);
});

test('named streams repeat, and do not disturb one another', () => {
  const draw = (random, name) => random(name).between(0, 1);
  const busy = createRandom(7);
  busy('bolts').between(0, 1);
  expect(draw(busy, 'panels')).toBe(draw(createRandom(7), 'panels'));
  expect(new Set([draw(busy, 'panels'), draw(busy, 'bolts'), draw(createRandom(8), 'panels')]).size).toBe(3);
});

describe('holes in a grid', () => {
  const sheet = (columns, rows, holes) =>
    kit.grid({ columns, rows, holes, point: (vertex) => Object.assign(vertex, { x: 2 * vertex.s, y: vertex.t, z: 0 }) })
      .mesh;
  const about = (outline, s, t) => outline.map(([x, y]) => [s + x, t + y]);

  test('take out exactly their outlines, and leave no crack and no sliver', () => {
    const count = (min, max) => fc.integer({ min, max });
    fc.assert(
      fc.property(count(12, 40), count(8, 40), count(3, 40), fc.boolean(), (columns, rows, sides, reversed) => {
        const round = about(circle(0.15, sides), 0.25, 0.5);
        const mesh = sheet(columns, rows, [
          reversed ? round.reverse() : round,
          about(rectangle(0.125, 0.5), 0.75, 0.5),
        ]);
        const taken = (sides / 2) * 0.15 * 0.15 * Math.sin((2 * Math.PI) / sides) + 0.125 * 0.5;
        expect(surfaceArea(mesh, heapScratch)).toBeCloseTo(2 * (1 - taken), 5);
        expect(openEdges(mesh)).toBe(2 * (columns + rows) + sides + 4);
        const faces = facePlanes(mesh, heapScratch);
        const facingAreas = faces.filter((_, at) => at % 4 === 3).map((area, at) => area * faces[at * 4 + 2]);
        expect(Math.min(...facingAreas) * columns * rows).toBeGreaterThan(0.02);
        const misplaced = mesh.indices.filter(
          (vertex, corner) => Math.abs(channel(mesh, corner, 'u') - mesh.positions[vertex * 3]) > 1e-5,
        );
        expect(misplaced).toHaveLength(0);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('are refused where they meet the border or one another', () => {
    const hole = (s) => about(circle(0.1, 8), s, 0.5);
    expect(() => sheet(10, 10, [hole(0.11)])).toThrow('hole 0 of a grid is within a cell');
    expect(() => sheet(10, 10, [hole(0.4), hole(0.6)])).toThrow('hole 1 of a grid is within a cell');
    expect(() => sheet(10, 10, [hole(0.95)])).toThrow('between 0 and 1');
  });
});

test.each([1, -1])(
  'a grid skewed by %i is cut along its shorter diagonals when asked, and faces the same way',
  (skew) => {
    const point = (vertex) => Object.assign(vertex, { x: vertex.s, y: vertex.t + skew * vertex.s, z: 0 });
    const { mesh } = kit.grid({ columns: 1, rows: 1, shortDiagonals: true, point });
    const cornerAt = (corner) => mesh.positions.subarray(mesh.indices[corner] * 3);
    for (const first of [0, 3]) {
      const [a, b, c] = [0, 1, 2].map((k) => cornerAt(first + k));
      expect((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).toBe(1);
      expect(Math.max(a[1], b[1], c[1]) - Math.min(a[1], b[1], c[1])).toBe(1);
    }
  },
);
