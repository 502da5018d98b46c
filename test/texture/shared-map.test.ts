import { expect, test, vi } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { forgetOldMaps, remember, SharedMap } from '../../src/texture/shared-map.js';

const BYTES = 4 * 4 * 3;
const grey = (name) => remember(new SharedMap(name, 4, 4, 3, (pixels) => pixels.fill(90)));

test('a map stays one object however many others an asset brings', () => {
  const { image } = grey('first');
  for (let other = 0; other < 1000; other++) grey(`other-${other}`).image;
  expect(grey('first').image).toBe(image);
});

test('between assets, the maps that were used longest ago are dropped', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => grey(name).image);
  grey('a');
  forgetOldMaps(2 * BYTES);
  expect(grey('a').image).toBe(a);
  expect(grey('c').image).toBe(c);
  expect(grey('b').image).not.toBe(b);
});

test('an older map gives up its pixels before its file', () => {
  const [older, newer] = ['older', 'newer'].map(grey);
  const [{ pixels }, file] = [older.image, older.png];
  const { image } = newer;
  forgetOldMaps(2 * BYTES + file.length);
  expect(grey('newer').image).toBe(image);
  expect(grey('older').keptBytes).toBe(file.length);
  expect(older.image.pixels).toEqual(pixels);
});

test('a map that is only saved keeps its file and not its pixels', () => {
  const map = grey('saved');
  expect([...decodePng(map.png).pixels]).toEqual(Array(BYTES).fill(90));
  expect(map.keptBytes).toBe(map.png.length);
});

test('once it is saved, a map no longer needs what it was drawn from', () => {
  const draw = vi.fn((pixels) => pixels.set(Array.from(pixels, (_, at) => at)));
  const [saved, drawn] = [0, 1].map(() => new SharedMap('ramp', 4, 4, 3, draw));
  expect(saved.png.length).toBeGreaterThan(0);
  expect(saved.image).toEqual(drawn.image);
  expect(draw).toHaveBeenCalledTimes(2);
});
