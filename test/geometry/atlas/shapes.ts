import fc from 'fast-check';
import { bevel } from '../../../src/geometry/bevel/bevel.js';
import { CHARTED, CURVED, TAG_FLAGS, TAG_STRIDE } from '../../../src/geometry/mesh.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, cylinder, merge, meshOf, sheet, sphere } from '../../support/meshes.js';

const TURN = 2 * Math.PI;

function randomOf(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const scaled = (mesh, factor) => ({ ...mesh, positions: mesh.positions.map((value) => value * factor) });

export function roughened(mesh, amount, seed = 1) {
  const random = randomOf(seed);
  return { ...mesh, positions: mesh.positions.map((value) => value + amount * (random() - 0.5)) };
}

export const bevelled = (mesh, width, segments) =>
  bevel(mesh, { degrees: 35, width, segments, budget: 6000, copies: [1] }, heapScratch).mesh;

/** A flat ring. */
export const washer = (inner, sides = 32) =>
  sheet(sides, 1, (s, t) => [Math.cos(s * TURN), Math.sin(s * TURN), 0].map((value) => value * (1 + t * (inner - 1))));

/** Every face points nearly up, so a projection would lay the turns on each other. */
export const spiralRamp = (turns) =>
  sheet(24 * turns, 2, (s, t) => [
    (1 + t) * Math.cos(s * turns * TURN),
    0.1 * s * turns,
    (1 + t) * Math.sin(s * turns * TURN),
  ]);

export const torus = (thickness, sides) =>
  sheet(sides * 2, sides, (s, t) => {
    const ring = 1 + thickness * Math.cos(t * TURN);
    return [ring * Math.sin(s * TURN), thickness * Math.sin(t * TURN), ring * Math.cos(s * TURN)];
  });

/** An open tube about Y as an emitter makes it, with `u` running round from the rear. */
export function chartedTube(radius, length, sides, vPerMetre = 1) {
  const point = (s, t) => [-radius * Math.sin(s * TURN), t * length, -radius * Math.cos(s * TURN)];
  const tube = sheet(sides, 4, point);
  const quad = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 0],
    [1, 1],
    [0, 1],
  ];
  const channels = Array.from(tube.indices, (_, corner) => {
    const cell = Math.floor(corner / 6);
    const [column, row] = quad[corner % 6];
    return [
      (((cell % sides) + column) / sides) * TURN * radius,
      ((Math.floor(cell / sides) + row) / 4) * length * vPerMetre,
    ];
  });
  for (let at = TAG_FLAGS; at < tube.tags.length; at += TAG_STRIDE) tube.tags[at] = CHARTED | CURVED;
  return { ...tube, channels: Float32Array.from(channels.flat()), layout: ['u', 'v'] };
}

/** Random triangles over few vertices: open, non-manifold and self-crossing. */
function tangle(vertices, seed) {
  const random = randomOf(seed);
  const faces = Array.from({ length: vertices * 4 }, () => [0, 1, 2].map(() => Math.floor(random() * vertices)));
  const distinct = [[0, 1, 2], ...faces.filter((face) => new Set(face).size === 3)];
  return meshOf(Array.from({ length: vertices * 3 }, random), distinct.flat());
}

const between = (low, high) => fc.integer({ min: 0, max: 100 }).map((step) => low * (high / low) ** (step / 100));
const count = (min, max) => fc.integer({ min, max });
const made = (make, ...parameters) => fc.tuple(...parameters).map((values) => make(...values));
const side = between(0.004, 2);
const solid = fc.oneof(
  made((...size) => box(size), side, side, side),
  made(cylinder, side, side, count(3, 24)),
);
const shape = fc.oneof(
  solid,
  made(bevelled, solid, between(0.002, 0.05), count(1, 3)),
  made(
    (sides, amount, seed) => roughened(sphere(0.5, sides * 2), amount, seed),
    count(2, 10),
    between(0.001, 0.5),
    count(0, 999),
  ),
  made(torus, between(0.01, 0.9), count(3, 10)),
  made(washer, between(0.2, 0.99), count(3, 40)),
  made(spiralRamp, count(1, 3)),
  made(tangle, count(3, 16), count(0, 999)),
);

/** One to four shapes of very different sizes, each perhaps repeated. */
export const anyMesh = fc
  .array(
    made((mesh, factor, copies) => Array(copies).fill(scaled(mesh, factor)), shape, between(0.01, 1), count(1, 3)),
    { minLength: 1, maxLength: 4 },
  )
  .map((groups) => merge(groups.flat(), true));

/** A small sheet over a large one, each passing into the other through a slit. Their outlines never cross. */
export function crossedSheets() {
  const [positions, indices, vertices] = [[], [], new Map()];
  const vertexAt = (x, y, layer, isAbove) => {
    const onSlit = y === 0 && Math.abs(x) <= 1;
    const key = `${x} ${y} ${onSlit ? x === 0 && (layer === 1) === isAbove : layer}`;
    if (!vertices.has(key)) vertices.set(key, positions.push(x / 10, y / 10, onSlit ? 0 : layer / 1000) / 3 - 1);
    return vertices.get(key);
  };
  for (const [layer, half] of [5, 2].entries()) {
    for (let y = -half; y < half; y++) {
      for (let x = -half; x < half; x++) {
        const [a, b, c, d] = [0, 1, 3, 2].map((k) => vertexAt(x + (k & 1), y + (k >> 1), layer, y >= 0));
        indices.push(a, b, c, a, c, d);
      }
    }
  }
  return meshOf(positions, indices);
}
