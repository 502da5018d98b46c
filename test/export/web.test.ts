// The encoders alone. Whole exports are tested beside the bakes that they share: export, kept and fixtures.
import { expect, test } from 'vitest';
import { fitted } from '../../src/export/web/ktx2.js';
import { encodeMap } from '../../src/export/web/maps.js';
import { encodePng } from '../../src/formats/png.js';
import { decodeWebp } from '../../src/import/codecs/webp.js';

const SIDE = 256;
let state = 1;
function grain() {
  state = (state * 48271) % 2147483647;
  return state % 64;
}

/** Too rough for lossless WebP. Red and green change against each other at every texel, and the right half is clear. */
const pixels = Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, at) => {
  const [x, channel] = [(at >> 2) % SIDE, at & 3];
  return channel === 3 ? (x < SIDE / 2 ? 255 : 0) : grain() + [x % 2, 1 - (x % 2), 1][channel] * 160;
});
const file = encodePng({ width: SIDE, height: SIDE, channels: 4, pixels });
const encoded = async (use, format) => decodeWebp(await encodeMap({ name: 'rough', file, use, format }, () => {}));
const meanOver = (count, valueAt) =>
  Array.from({ length: count }, (_, at) => valueAt(at)).reduce((a, b) => a + b) / count;

test('lossy WebP keeps alpha exact, and the colour under it', async () => {
  const found = (await encoded({ kind: 'color' }, 'webp')).pixels;
  expect(meanOver(SIDE * SIDE, (at) => Math.abs(found[at * 4 + 3] - pixels[at * 4 + 3]))).toBe(0);
  const hiddenGreens = Array.from({ length: 8 }, (_, row) => found[(row * SIDE + SIDE - 8) * 4 + 1]);
  // The encoder's default would make a clear block flat.
  expect(new Set(hiddenGreens).size).toBeGreaterThan(4);
  expect(Buffer.compare(found, pixels)).not.toBe(0);
});

test('planes keep each channel at its full resolution, and a palette is exact', async () => {
  const planes = await encoded({ kind: 'data', isShared: true }, 'planes');
  for (const channel of [0, 1, 2, 3]) {
    const corner = (channel >> 1) * SIDE * planes.width + (channel & 1) * SIDE;
    const planeAt = (at) => planes.pixels[(corner + Math.floor(at / SIDE) * planes.width + (at % SIDE)) * 4];
    expect(meanOver(SIDE * SIDE, (at) => Math.abs(planeAt(at) - pixels[at * 4 + channel]))).toBeLessThan(5);
  }
  expect(Buffer.compare((await encoded({ kind: 'color', isPalette: true }, 'webp')).pixels, pixels)).toBe(0);
});

test.each([
  [4096, 4096, 2048, 2048],
  [3, 2, 12, 4],
  [301, 8, 304, 8],
])('for KTX2, a map of %i x %i becomes %i x %i', (width, height, ...wanted) => {
  const found = fitted({ width, height, pixels: new Uint8Array(width * height * 4) });
  expect([found.width, found.height]).toEqual(wanted);
});

test('a damaged map is named', async () => {
  const order = { name: 'torn', file: file.subarray(0, 999), use: { kind: 'color' }, format: 'webp' };
  await expect(encodeMap(order, () => {})).rejects.toThrow(/the map torn cannot be read/);
});
