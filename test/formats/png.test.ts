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
