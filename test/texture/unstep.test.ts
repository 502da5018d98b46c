import { expect, test } from 'vitest';
import { CORNER, PIXEL } from '../../src/kernels/corners.js';
import { kernels } from '../../src/kernels/kernels.js';
import { borrowing } from '../../src/kernels/memory.js';

const SIZE = 32;
const greysOf = (greyAt) => Array.from({ length: SIZE * SIZE }, (_, at) => greyAt(at % SIZE, Math.floor(at / SIZE)));

function unstepped(greyAt, { zoom = 0, isPainted = (_x, _y) => true } = {}) {
  return borrowing((memory) => {
    const [map, owners, corners] = [memory.u8(3 * SIZE * SIZE + 16), memory.i32(SIZE * SIZE), memory.f32(3 * CORNER)];
    map.set(greysOf(greyAt).flatMap((grey) => [grey, grey, grey]));
    owners.set(greysOf((x, y) => (isPainted(x, y) ? 0 : -1)));
    corners[PIXEL + 2] = -zoom;
    kernels().unstep(map.byteOffset, memory.take(4 * SIZE * SIZE), owners.byteOffset, SIZE, corners.byteOffset);
    return greysOf((x, y) => map[3 * (y * SIZE + x)]);
  });
}

const slanted = (slope) => (x, y) => (x > 15.75 + slope * (y - 16) ? 200 : 0);

/** Texels: how far the edge's place in each row strays from the mean of its neighbours'. */
function wobbleOf(greys) {
  const places = Array.from({ length: 20 }, (_, row) =>
    greys.slice((row + 6) * SIZE, (row + 7) * SIZE).reduce((sum, grey) => sum + grey / 200, 0),
  );
  return Math.max(...places.slice(1, -1).map((place, at) => Math.abs(place - (places[at] + places[at + 2]) / 2)));
}

test.each([0.5, -0.5, 0.25, -0.34])('the steps of an edge of slope %d are halved', (slope) => {
  expect(wobbleOf(unstepped(slanted(slope)))).toBeLessThan(0.5 * wobbleOf(greysOf(slanted(slope))));
});

test.each([
  ['an upright edge', slanted(0)],
  ['a level line', (_x, y) => (y === 9 ? 200 : 0)],
  ['a lone texel', (x, y) => (x === 9 && y === 9 ? 200 : 0)],
])('%s is as sharp as it was', (_, greyAt) => {
  expect(unstepped(greyAt)).toEqual(greysOf(greyAt));
});

test('a decal is left alone, and no texel takes anything from outside its island', () => {
  const edge = slanted(0.5);
  expect(unstepped(edge, { zoom: 2 })).toEqual(greysOf(edge));
  expect(unstepped(edge, { isPainted: (x, y) => edge(x, y) > 0 })).toEqual(greysOf(edge));
});
