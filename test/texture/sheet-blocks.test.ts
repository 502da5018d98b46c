import { expect, test } from 'vitest';
import { COORDINATES, CORNER } from '../../src/kernels/corners.js';
import { borrowing } from '../../src/kernels/memory.js';
import { halve } from '../../src/texture/bitmap.js';
import { blocksUnder } from '../../src/texture/sheet-blocks.js';
import type { Painter } from '../../src/texture/surface.js';
import { sheetOf } from '../../src/texture/tiles.js';

const SIDE = 256;

function countingPainter(): Painter & { calls: number } {
  return {
    calls: 0,
    sparse: true,
    area: [4, 4, 5, 5],
    pixels: [SIDE, SIDE],
    paint(mark) {
      this.calls++;
      mark.a = 1;
    },
  };
}

/** The sheet, for one small charted triangle of slot 0 at this place. */
function sheetFor(painter: Painter, [u, v]: number[], texelsPerMetre = SIDE, slot = 0) {
  const corners = new Float32Array(3 * CORNER);
  for (const corner of [0, 1, 2])
    corners.set([u + 0.01 * (corner & 1), v + 0.01 * (corner >> 1), 0, 1], corner * CORNER + COORDINATES);
  return borrowing(() => sheetOf(painter, blocksUnder(painter, corners, slot, texelsPerMetre)));
}

const isDrawn = ({ pixels }: { pixels: Uint8Array }, x: number, y: number): boolean => pixels[4 * (y * SIDE + x)] > 0;

test('only the blocks that a slot shows are drawn, each of them once', () => {
  const painter = countingPainter();
  sheetFor(painter, [4.3, 4.3], SIDE, 1);
  sheetFor(painter, [0, 0]);
  expect(painter.calls).toBe(0);
  const sheet = sheetFor(painter, [4.3, 4.3]);
  expect([isDrawn(sheet, 77, 77), painter.calls]).toEqual([true, 32 * 32]);
  expect(sheetFor(painter, [4.3, 4.3])).toBe(sheet);
  sheetOf(painter);
  expect(painter.calls).toBe(SIDE * SIDE);
});

test('any other painter is drawn whole and row by row, since it may keep a state', () => {
  let calls = 0;
  const paint = (mark) => {
    mark.a = (calls++ % 251) / 255;
  };
  const { pixels } = sheetFor({ area: [4, 4, 5, 5], pixels: [SIDE, SIDE], paint }, [4.3, 4.3]);
  expect(pixels.every((byte, at) => at % 4 || byte === (at / 4) % 251)).toBe(true);
});

test('a coarse page gets all that its mip takes in, and one at a side gets the other side too', () => {
  expect(isDrawn(sheetFor(countingPainter(), [4.3, 4.3], 8), 77 + 48, 77)).toBe(true);
  expect(isDrawn(sheetFor(countingPainter(), [4, 4]), SIDE - 1, SIDE - 1)).toBe(true);
});

test('mips made before more was drawn are not used after', () => {
  const painter = countingPainter();
  expect(halve(sheetFor(painter, [4.3, 4.3])).pixels[0]).toBe(0);
  expect(halve(sheetOf(painter)).pixels[0]).toBe(255);
});
