// An archetype's lower levels: the pages that they share, how they look, and where they take over.
import { beforeAll, expect, test } from 'vitest';
import { paintedSteel } from '../../archetypes/surfaces/library.js';
import { readModel } from '../../src/formats/read-package.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { judge } from '../../src/standard/gates/judge.js';
import { switchPoints } from '../../src/standard/levels.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { archetypeOf, bakeHere } from '../support/bake.js';

/** Far off its author leaves out the legs, which are a third of what shows. */
function tower(_, kit) {
  kit.part('tank', kit.box(0.5, 0.3, 0.5).move(0, 0.75, 0));
  if (kit.isFar) return;
  kit.part('legs', kit.box(0.06, 0.7, 0.06).move(0.2, 0.35, 0.2).surface('legs'), { mirror: ['x', 'z'] });
}
const archetype = archetypeOf(tower, { surfaces: () => ({ tank: paintedSteel(), legs: paintedSteel() }) });

const bakes = {};
beforeAll(async () => {
  for (const textures of ['baked', 'shared']) {
    const { files, manifest } = await bakeHere({ archetype, textures, atlas: 512 });
    bakes[textures] = { manifest, model: await readModel(manifest, (path) => files.get(path)) };
  }
});

test.each(['baked', 'shared'])(
  'on the %s route the near levels share their materials, and the far ones one',
  (route) => {
    const { model, manifest } = bakes[route];
    const [lod0, lod1, lod2, hlod] = model.levels.map(materialsOf);
    expect(lod1.map((material) => lod0.indexOf(material))).toEqual([0, 1]);
    expect([lod2.length, hlod.length, hlod[0] === lod2[0], lod2[0].page]).toEqual([1, 1, true, 'painted']);
    expect(manifest.levels.map(({ draws }) => draws)).toEqual([2, 2, 1, 1]);
  },
);

test('the HLOD has the quarter of the far page that LOD2 leaves', () => {
  const inQuarter = (level) =>
    drawsOf(level).flatMap(({ primitive: { uv0 } }) =>
      Array.from({ length: uv0.length / 2 }, (_, at) => uv0[at * 2] > 0.5 && uv0[at * 2 + 1] > 0.5),
    );
  const [lod2, hlod] = bakes.baked.model.levels.slice(2).map((level) => new Set(inQuarter(level)));
  expect([lod2, hlod]).toEqual([new Set([false]), new Set([true])]);
});

test.each(['baked', 'shared'])(
  'on the %s route far levels get back the legs that they were emitted without',
  (route) => {
    const { model, manifest } = bakes[route];
    for (const level of model.levels.slice(2)) {
      const heights = drawsOf(level).flatMap(({ primitive }) =>
        [...primitive.positions].filter((_, at) => at % 3 === 1),
      );
      expect(Math.min(...heights)).toBeLessThan(0.05);
    }
    const gates = manifest.gates.filter(({ code }) => code === 'likeness');
    expect(gates.map(({ outcome }) => outcome)).toEqual(['pass', 'pass', 'pass']);
  },
);

test("a level in another colour is refused, unless its package is older than the gate or is a user's", () => {
  const { model } = bakes.baked;
  const [{ baseColor, ...material }] = materialsOf(model.levels[3]);
  const black = {
    ...material,
    baseColor: { ...baseColor, pixels: baseColor.pixels.map((value, at) => (at % baseColor.channels < 3 ? 8 : value)) },
  };
  const { node } = model.levels[3];
  const primitives = node.primitives.map((primitive) => ({ ...primitive, material: black }));
  const spoilt = { ...model, levels: model.levels.with(3, { ...model.levels[3], node: { ...node, primitives } }) };
  const outcomeOf = (options) =>
    judge(spoilt, DEFAULT_STANDARD, { bevelled: true, ...options }).findLast(({ code }) => code === 'likeness')
      ?.outcome;
  expect([{}, { isUsers: true }, { version: '1.1.0' }].map(outcomeOf)).toEqual(['fail', 'warn', undefined]);
});

test('a level takes over where its error is a pixel, and never before the one above', () => {
  const pixelsOf = (errors) => switchPoints(errors, 1, 2).map(({ coverage }) => coverage * 1080);
  expect(pixelsOf([1, 2, 4])).toEqual([160, 48, 12, 3].map((pixels) => expect.closeTo(pixels)));
  expect(pixelsOf([4, 0.5, 0.5]).slice(0, 3)).toEqual([40, 24, 14.4].map((pixels) => expect.closeTo(pixels)));
  expect(pixelsOf([0.01, 2, 4])[0]).toBeCloseTo(0.9 * 1080);
  const [near, , far] = switchPoints([1, 2, 4], 1, 2);
  expect([near.distance, near.hysteresis, far.hysteresis]).toEqual([expect.closeTo(11.69), expect.closeTo(1.169), 3]);
});

test("the GLB and the manifest give each level's own switch", () => {
  const { model, manifest } = bakes.baked;
  expect(manifest.levels.map(({ screenCoverage }) => screenCoverage)).toEqual(
    model.screenCoverage.map((share) => expect.closeTo(share, 6)),
  );
  const errors = manifest.levels.map(({ errorPixels }) => errorPixels);
  expect(errors[0]).toBe(0);
  expect(model.screenCoverage[0]).toBeCloseTo(Math.min(0.9, 160 / errors[1] / (1080 * 0.6)), 4);
});
