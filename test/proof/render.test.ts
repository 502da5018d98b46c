import { describe, expect, test } from 'vitest';
import { chart, cube, image, level, normalMap, primitive, soundModel } from '../support/models.js';
import { renderLevel } from '../support/render.js';

const SIZE = 64;
const plain = (...bytes) => image('TX_plain', 1, () => bytes);
const MATTE = {
  name: 'MAT_matte',
  baseColor: plain(180, 180, 180),
  normal: plain(128, 128, 255),
  orm: plain(255, 255, 0),
  doubleSided: false,
};

/** A square of 1 m that faces +Z, with the page upright on it. */
function wall(changes = {}, { z = 0, uv = (u, v) => [u, v] } = {}) {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const face = { points: corners.map(([x, y]) => [x - 0.5, y - 0.5, z]), uvs: corners.map(([x, y]) => uv(x, 1 - y)) };
  return primitive([face], { ...MATTE, ...changes });
}

/** From 10 m, through a lens that the wall just fills unless `span` metres is more. */
function photograph(primitives, { side = 1, span = 1 } = {}) {
  const camera = {
    position: [0, 0, 10 * side],
    target: [0, 0, 0],
    fieldOfView: (Math.atan(span / 20) * 360) / Math.PI,
  };
  const model = soundModel({ levels: [level(0, primitives)] });
  const { pixels } = renderLevel(model, 0, camera, SIZE);
  const colourAt = (x, y) => [
    ...pixels.subarray((Math.floor(y * SIZE) * SIZE + Math.floor(x * SIZE)) * 3).subarray(0, 3),
  ];
  return { pixels, colourAt, at: (x, y) => colourAt(x, y)[1] };
}

describe('under a key light from the upper left', () => {
  const dome = (u, v) => 0.12 * Math.exp(-((u - 0.5) ** 2 + (v - 0.5) ** 2) / 0.04);
  const slopes = ({ at }) => [at(0.36, 0.5) - at(0.64, 0.5), at(0.5, 0.36) - at(0.5, 0.64)];
  const normal = normalMap(64, dome);

  test.each([
    ['an upright', (u, v) => [u, v]],
    ['a mirrored', (u, v) => [1 - u, v]],
    ['a turned', (u, v) => [v, 1 - u]],
    ['a turned and mirrored', (u, v) => [v, u]],
  ])('a bump on %s island is lit on its upper left', (_, uv) => {
    for (const difference of slopes(photograph([wall({ normal }, { uv })]))) expect(difference).toBeGreaterThan(20);
  });

  test('a dent, and a bump seen from behind, are lit on their lower right', () => {
    const dent = photograph([wall({ normal: normalMap(64, (u, v) => -dome(u, v)) })]);
    const behind = photograph([wall({ normal, doubleSided: true })], { side: -1 });
    for (const difference of [...slopes(dent), ...slopes(behind)]) expect(difference).toBeLessThan(-20);
  });

  test('a block casts a shadow to its lower right', () => {
    const { at } = photograph([wall(), primitive(chart(cube(0.2, 0, [0, -0.1, 0.1])), MATTE)]);
    expect(at(0.68, 0.68)).toBeLessThan(at(0.32, 0.32) - 30);
  });
});

test('the back of a one-sided face is not drawn', () => {
  expect(photograph([wall()], { side: -1 }).colourAt(0.5, 0.5)).toEqual([0, 0, 0]);
});

test('alpha clips, and emission shines', () => {
  const baseColor = image('TX_half', 2, (u) => [10, 10, 10, u < 0.5 ? 0 : 255]);
  const { colourAt } = photograph([wall({ baseColor, alphaCutoff: 0.5, emission: plain(255, 0, 0) })]);
  expect(colourAt(0.25, 0.5)).toEqual([0, 0, 0]);
  expect(colourAt(0.75, 0.5)[0]).toBeGreaterThan(colourAt(0.75, 0.5)[1] + 150);
});

test('glass shows what is behind it', () => {
  const red = wall({ baseColor: plain(220, 10, 10) });
  const pane = (transmission) =>
    wall({ transmission, baseColor: plain(250, 250, 250), orm: plain(255, 20, 0) }, { z: 0.1 });
  const redness = (primitives) =>
    photograph(primitives)
      .colourAt(0.5, 0.5)
      .reduce((first, other) => first - other / 2);
  expect(redness([red, pane(1)])).toBeGreaterThan(100);
  expect(redness([red, pane(0)])).toBeLessThan(15);
});

test('a clear coat adds a reflection', () => {
  const black = { baseColor: plain(0, 0, 0) };
  expect(photograph([wall({ ...black, clearcoat: 1 })]).at(0.5, 0.5)).toBeGreaterThan(
    photograph([wall(black)]).at(0.5, 0.5),
  );
});

test('maps repeat by their scale, and fine ones blend instead of shimmering', () => {
  const baseColor = image('TX_stripes', 8, (u) => Array(3).fill(u < 0.5 ? 20 : 230));
  const { at } = photograph([wall({ baseColor, uvScale: 2 })]);
  expect([0.125, 0.375, 0.625, 0.875].map((x) => at(x, 0.5) > 120)).toEqual([false, true, false, true]);
  const fine = photograph([wall({ baseColor, uvScale: 101 })]);
  const row = Array.from({ length: 40 }, (_, x) => fine.at((x + 12) / SIZE, 0.5));
  expect(Math.max(...row) - Math.min(...row)).toBeLessThan(4);
});

test('a sliver that shares a pixel is shaded where it lies, and not further along', () => {
  const baseColor = image('TX_ramp', 64, (u) => Array(3).fill(30 + 200 * u));
  const face = (...points) => ({
    points: points.map(([x, y]) => [x - 0.5, y - 0.5, 0]),
    uvs: points.map(([x, y]) => [x, 1 - y]),
  });
  const fan = primitive([face([0, 0], [1, 0], [1, 0.6], [1, 0.602], [1, 0.604], [1, 1], [0, 1])], {
    ...MATTE,
    baseColor,
  });
  const [withSlivers, without] = [fan, wall({ baseColor })].map((drawn) => photograph([drawn]).pixels);
  expect(Math.max(...withSlivers.map((byte, at) => Math.abs(byte - without[at])))).toBeLessThan(4);
});

test('an edge that halves a pixel gives it half the light', () => {
  const { at } = photograph([wall()], { span: SIZE / 33 });
  expect((at(15 / SIZE, 0.5) / at(16 / SIZE, 0.5)) ** 2).toBeCloseTo(0.5, 1);
});
