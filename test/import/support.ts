import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { encodePng } from '../../src/formats/png.js';
import { boundsOf } from '../../src/geometry/measure.js';
import { blaming, importMesh } from '../../src/import/import.js';
import { prepare } from '../../src/import/prepare.js';
import { InputError } from '../../src/io/errors.js';
import { pbrOf } from '../../src/model/pbr.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';

export const folder = mkdtempSync(join(tmpdir(), 'meshkiln-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name, contents) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

/** An import as `--conform` has it, but with its author's normals. `materials` are as a viewer shades them. */
export async function load(name, contents, options = {}) {
  const path = save(name, contents);
  const imported = await importMesh(path, options);
  return blaming(path, () => {
    const smoothing = { degrees: 40, splitSlots: true };
    const prepared = prepare(imported, { kept: false, repainted: Boolean(options.repainted), maxSlots: 4, smoothing });
    const level = { node: imported.trees[0] };
    return {
      ...prepared,
      ...prepared.repaired(),
      primitives: drawsOf(level).map(({ primitive }) => primitive),
      materials: materialsOf(level).map(pbrOf),
      slotNames: prepared.slots.map((slot) => slot.name),
    };
  });
}

/** A stream's values at each corner. */
export const atCorners = ({ indices }, values, size) =>
  [...indices].map((vertex) => [...values.subarray(vertex * size, (vertex + 1) * size)]);

/** `colourAt(x, y)` gives red, green, blue and alpha. */
export function pictureOf(side, colourAt) {
  const pixels = Array.from({ length: side * side }, (_, at) => colourAt(at % side, Math.floor(at / side)));
  return Buffer.from(encodePng({ width: side, height: side, channels: 4, pixels: Uint8Array.from(pixels.flat()) }));
}

export async function expectRefusal(name, contents, cause, options = {}) {
  const error = await load(name, contents, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(name);
  expect(error.message).toMatch(cause);
}

export const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

export const triples = (values) =>
  Array.from({ length: values.length / 3 }, (_, at) => [...values.slice(at * 3, at * 3 + 3)]);
export const cornersOf = ({ positions, indices }) =>
  [...indices].map((vertex) => [...positions.slice(vertex * 3, vertex * 3 + 3)]);
export const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));

export function sidesOf(mesh) {
  const { min, max } = boundsOf(mesh.positions);
  return max.map((high, axis) => high - min[axis]);
}

export const pngOf = (...colour) => encodePng({ width: 1, height: 1, channels: 3, pixels: Uint8Array.from(colour) });

export const objOf = ({ positions, indices }) =>
  [
    ...triples(positions).map((point) => `v ${point.join(' ')}\n`),
    ...triples(indices).map((face) => `f ${face.map((vertex) => vertex + 1).join(' ')}\n`),
  ].join('');

export function textStlOf(mesh) {
  const loops = triples(cornersOf(mesh)).map((face) => face.map((point) => `vertex ${point.join(' ')}\n`).join(''));
  return `solid a\n${loops.map((loop) => `facet normal 0 0 0\nouter loop\n${loop}endloop\nendfacet\n`).join('')}endsolid a\n`;
}

export function binaryStlOf({ positions, indices }, header = '') {
  const bytes = Buffer.alloc(84 + (indices.length / 3) * 50);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(indices.length / 3, 80);
  indices.forEach((vertex, corner) => {
    const at = 96 + Math.floor(corner / 3) * 50 + (corner % 3) * 12;
    for (let axis = 0; axis < 3; axis++) bytes.writeFloatLE(positions[vertex * 3 + axis], at + axis * 4);
  });
  return bytes;
}

const plyHeader = (format, { positions, indices }) =>
  `ply\nformat ${format} 1.0\nelement vertex ${positions.length / 3}\nproperty float x\nproperty float y\nproperty float z\n` +
  `element face ${indices.length / 3}\nproperty list uchar int vertex_indices\nend_header\n`;

export const textPlyOf = (mesh) =>
  plyHeader('ascii', mesh) +
  [...triples(mesh.positions), ...triples(mesh.indices).map((face) => [3, ...face])]
    .map((row) => `${row.join(' ')}\n`)
    .join('');

export function binaryPlyOf(mesh, order = 'little') {
  const bytesOf = (numbers) => (order === 'big' ? Buffer.from(numbers.buffer).swap32() : Buffer.from(numbers.buffer));
  const faces = triples(mesh.indices).flatMap((face) => [Buffer.of(3), bytesOf(Int32Array.from(face))]);
  return Buffer.concat([
    Buffer.from(plyHeader(`binary_${order}_endian`, mesh)),
    bytesOf(mesh.positions.slice()),
    ...faces,
  ]);
}
