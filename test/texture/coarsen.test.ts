import { expect, test } from 'vitest';
import { kernels } from '../../src/kernels/kernels.js';
import { borrowing } from '../../src/kernels/memory.js';

const TEXELS = 256;

/** Each map runs through every byte, in all its channels. */
const coarsened = (roughness) =>
  borrowing((memory) => {
    const [colors, normals, orm] = [0, 1, 2].map(() => memory.u8(3 * TEXELS));
    const before = Uint8Array.from(colors, (_, at) => Math.floor(at / 3));
    colors.set(before);
    normals.set(before);
    orm.fill(roughness);
    kernels().coarsen(colors.byteOffset, 3, normals.byteOffset, orm.byteOffset, TEXELS);
    return { before, colors: colors.slice(), normals: normals.slice() };
  });

test('colours keep half their values, and none moves by more than one', () => {
  const { before, colors } = coarsened(0);
  expect(new Set(colors).size).toBe(128);
  expect(Math.max(...before.map((byte, at) => Math.abs(byte - colors[at])))).toBe(1);
});

test('a smooth surface keeps its normals, and a rough one stays level where it was', () => {
  const [smooth, rough] = [60, 180].map(coarsened);
  expect(smooth.normals).toEqual(smooth.before);
  expect(new Set(rough.normals.filter((_, at) => at % 3 === 0)).size).toBe(128);
  expect([rough.normals[3 * 128], rough.normals[3 * 128 + 1], rough.normals[3 * 255 + 2]]).toEqual([128, 128, 255]);
});

test('alpha is kept whole', () => {
  const colors = borrowing((memory) => {
    const [rgba, rest] = [memory.u8(16).fill(127), memory.u8(16)];
    kernels().coarsen(rgba.byteOffset, 4, rest.byteOffset, rest.byteOffset, 4);
    return [...rgba];
  });
  expect(colors).toEqual([0, 1, 2, 3].flatMap(() => [128, 128, 128, 127]));
});
