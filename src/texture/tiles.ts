import { TILE_SIZE } from '../formats/detail.js';
import { keepLatest } from '../formats/keep-latest.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory } from '../kernels/memory.js';
import type { Bitmap } from './bitmap.js';
import { BLOCK, blocksAlong } from './sheet-blocks.js';
import type { Fields, Grain, Painter, Pattern } from './surface.js';

const PIXELS = TILE_SIZE * TILE_SIZE;

/** Enough for a family, without their mips. */
const KEPT_BYTES = 48 * 1048576;

/** The one that was used last comes last. */
const drawn = new Map<Pattern | Painter, Bitmap>();

/** Only between assets. */
export const forgetOldTiles = (): void => keepLatest(drawn, KEPT_BYTES, ({ pixels }) => pixels.length);

function warp(field: Float32Array, across: Float32Array, down: Float32Array, amount: number): Float32Array {
  const warped = kernelMemory().f32(PIXELS);
  const last = TILE_SIZE - 1;
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    const x = (pixel & last) + across[pixel] * amount * TILE_SIZE;
    const y = Math.floor(pixel / TILE_SIZE) + down[pixel] * amount * TILE_SIZE;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const upper = (row & last) * TILE_SIZE;
    const lower = ((row + 1) & last) * TILE_SIZE;
    const left = column & last;
    const right = (column + 1) & last;
    const above = field[upper + left] + (field[upper + right] - field[upper + left]) * (x - column);
    const below = field[lower + left] + (field[lower + right] - field[lower + left]) * (x - column);
    warped[pixel] = above + (below - above) * (y - row);
  }
  return warped;
}

function createFields(): Fields {
  let seed = 0;
  return {
    noise({ columns, rows = columns, octaves = 1, gain = 0.5 }) {
      const field = kernelMemory().f32(PIXELS);
      for (let octave = 0, amplitude = 1.8; octave < octaves; octave++, amplitude *= gain) {
        kernels().addNoise(field.byteOffset, TILE_SIZE, columns << octave, rows << octave, amplitude, ++seed);
      }
      return field;
    },
    cells({ columns, rows = columns, jitter = 0.9 }) {
      const fields = kernelMemory().f32(PIXELS * 3);
      kernels().fillCells(fields.byteOffset, TILE_SIZE, columns, rows, jitter, ++seed);
      const [centre, border, value] = [0, 1, 2].map((field) => fields.subarray(field * PIXELS, (field + 1) * PIXELS));
      return { centre, border, value };
    },
    warp,
  };
}

/** Stores each value's rank as alpha, so that a cover of 0.2 covers a fifth, whatever the pattern's spread. */
function storeRanks(values: Float32Array, pixels: Uint8ClampedArray): void {
  const bins = 4096;
  let low = Infinity;
  let high = -Infinity;
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    low = Math.min(low, values[pixel]);
    high = Math.max(high, values[pixel]);
  }
  const perUnit = (bins - 1) / (high - low || 1);
  const below = new Uint32Array(bins + 1);
  for (let pixel = 0; pixel < PIXELS; pixel++) below[(((values[pixel] - low) * perUnit) | 0) + 1]++;
  for (let bin = 1; bin <= bins; bin++) below[bin] += below[bin - 1];
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    const bin = ((values[pixel] - low) * perUnit) | 0;
    pixels[pixel * 4 + 3] = (127.5 * (below[bin] + below[bin + 1])) / PIXELS;
  }
}

function once(
  key: Pattern | Painter,
  width: number,
  height: number,
  draw: (pixels: Uint8ClampedArray) => void,
): Bitmap {
  let bitmap = drawn.get(key);
  if (!bitmap) {
    const pixels = new Uint8ClampedArray(width * height * 4);
    draw(pixels);
    bitmap = { width, height, pixels: new Uint8Array(pixels.buffer) };
  }
  drawn.delete(key);
  drawn.set(key, bitmap);
  return bitmap;
}

/** Height, tone, accent and breakup. It holds no colour, so every palette shares it. */
export const tileOf = (pattern: Pattern): Bitmap =>
  once(pattern, TILE_SIZE, TILE_SIZE, (pixels) => {
    borrowing((memory) => {
      const fill = pattern(createFields());
      const breakups = memory.f32(PIXELS);
      const grain: Grain = { height: 0.5, tone: 0.5, accent: 0, breakup: 0.5 };
      for (let pixel = 0; pixel < PIXELS; pixel++) {
        fill(pixel, grain);
        pixels[pixel * 4] = grain.height * 255;
        pixels[pixel * 4 + 1] = grain.tone * 255;
        pixels[pixel * 4 + 2] = grain.accent * 255;
        breakups[pixel] = grain.breakup;
      }
      storeRanks(breakups, pixels);
    });
  });

/** For a sheet's pixels: 1 for each block that has been drawn. */
const drawnBlocks = new WeakMap<Uint8Array, Uint8Array>();

function drawBlock(painter: Painter, pixels: Uint8ClampedArray, left: number, top: number, side = BLOCK): void {
  const [u0, v0, u1, v1] = painter.area;
  const [width, height] = painter.pixels;
  const mark = { u: u0, v: v0, pixel: Math.max((u1 - u0) / width, (v1 - v0) / height), a: 0, b: 0, c: 0, relief: 0 };
  for (let row = top; row < Math.min(height, top + side); row++) {
    for (let column = left, at = 4 * (row * width + left); column < Math.min(width, left + side); column++, at += 4) {
      mark.u = u0 + ((column + 0.5) * (u1 - u0)) / width;
      mark.v = v0 + ((row + 0.5) * (v1 - v0)) / height;
      mark.a = mark.b = mark.c = mark.relief = 0;
      painter.paint(mark);
      pixels[at] = mark.a * 255;
      pixels[at + 1] = mark.b * 255;
      pixels[at + 2] = mark.c * 255;
      pixels[at + 3] = 128 + mark.relief * 127;
    }
  }
}

/** Marks a, b and c, then relief about 128. The first row is the lowest v. A sparse painter's blocks that are not `wanted` may be blank. */
export function sheetOf(painter: Painter, wanted?: Uint8Array): Bitmap {
  if (!painter.sparse) return once(painter, ...painter.pixels, (pixels) => drawBlock(painter, pixels, 0, 0, Infinity));
  const known = once(painter, painter.pixels[0], painter.pixels[1], () => undefined);
  const [columns, rows] = painter.pixels.map(blocksAlong);
  const isDrawn = drawnBlocks.get(known.pixels) ?? new Uint8Array(columns * rows);
  drawnBlocks.set(known.pixels, isDrawn);
  const pixels = new Uint8ClampedArray(known.pixels.buffer);
  for (let block = 0; block < isDrawn.length; block++) {
    if (isDrawn[block] || wanted?.[block] === 0) continue;
    // What was made from the sheet as it was, such as its mips, is known by the old object.
    if (drawn.get(painter) === known) drawn.set(painter, { ...known });
    drawBlock(painter, pixels, BLOCK * (block % columns), BLOCK * Math.floor(block / columns));
    isDrawn[block] = 1;
  }
  return drawn.get(painter) ?? known;
}
