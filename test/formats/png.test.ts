import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { decodePng, encodePng } from '../../src/formats/png.js';

test('any picture comes back as it went in', () => {
  const side = fc.integer({ min: 1, max: 12 });
  const pictures = fc.tuple(side, side, fc.constantFrom(3, 4)).chain(([width, height, channels]) => {
    const length = width * height * channels;
    return fc
      .uint8Array({ minLength: length, maxLength: length })
      .map((pixels) => ({ width, height, channels, pixels }));
  });
  fc.assert(
    fc.property(pictures, (picture) => {
      const ours = encodePng(picture);
      expect(decodePng(ours)).toEqual(picture);
      expect([...decode(ours).data]).toEqual([...picture.pixels]);
      expect(decodePng(encode({ ...picture, data: picture.pixels }))).toEqual(picture);
    }),
    { seed: 1 },
  );
});

function noisy(length: number, byteOf: (random: number, at: number) => number): Uint8Array {
  let state = 1;
  return Uint8Array.from({ length }, (_, at) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return byteOf(state, at);
  });
}

test.each<[string, number, (random: number, at: number) => number]>([
  ['noise', 1.01, (random) => random >>> 24],
  ['one colour', 0.01, (_, at) => at % 3],
  ['runs of every length', 0.2, (random) => ((random >>> 8) % 400 ? 0 : 255)],
  ['bytes of which most are very rare', 0.6, (random) => Math.clz32(random)],
])('a picture of several blocks, with %s, is packed and comes back', (_, share, byteOf) => {
  const picture = { width: 501, height: 300, channels: 3, pixels: noisy(501 * 300 * 3, byteOf) } as const;
  const file = encodePng(picture);
  expect(file.length).toBeLessThan(share * picture.pixels.length);
  expect(Buffer.from(decode(file, { checkCrc: true }).data).equals(picture.pixels)).toBe(true);
  expect(Buffer.from(decodePng(file).pixels).equals(picture.pixels)).toBe(true);
});

test.each([3, 4] as const)(
  'rows of %i channels with each filter in turn are read as another decoder reads them',
  (channels) => {
    const [width, height] = [37, 20];
    const pitch = width * channels + 1;
    const rows = noisy(pitch * height, (random, at) => (at % pitch ? random >>> 24 : (at / pitch) % 5));
    const blank = Buffer.from(
      encodePng({ width, height, channels, pixels: new Uint8Array(width * height * channels) }),
    );
    const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from('IDAT'), deflateSync(rows), Buffer.alloc(4)]);
    chunk.writeUInt32BE(chunk.length - 12);
    const file = Buffer.concat([blank.subarray(0, 33), chunk, blank.subarray(-12)]);
    expect([...decodePng(file).pixels]).toEqual([...decode(file).data]);
  },
);

test.each([
  ['grey', { channels: 1, data: Uint8Array.of(7, 200) }, [7, 7, 7, 200, 200, 200]],
  ['grey with alpha', { channels: 2, data: Uint8Array.of(7, 1, 200, 2) }, [7, 7, 7, 1, 200, 200, 200, 2]],
  ['1-bit', { channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, [0, 0, 0, 255, 255, 255]],
  ['16-bit', { channels: 3, depth: 16, data: Uint16Array.of(0, 257, 65535, 514, 0, 0) }, [0, 1, 255, 2, 0, 0]],
  [
    'palette',
    {
      channels: 1,
      data: Uint8Array.of(1, 0),
      palette: [
        [1, 2, 3],
        [4, 5, 6],
      ],
    },
    [4, 5, 6, 1, 2, 3],
  ],
])('a %s file is decoded to 8-bit colour', (_, source, expected) => {
  expect([...decodePng(encode({ width: 2, height: 1, ...source })).pixels]).toEqual(expected);
});
