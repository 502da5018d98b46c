import { afterAll, describe, expect, test } from 'vitest';
import { defineColors, defineSurface, shades } from '../../src/index.js';
import { borrowing } from '../../src/kernels/memory.js';
import { meshAtRest } from '../../src/model/poser.js';
import { identity } from '../../src/model/walk.js';
import { Lens } from '../../src/proof/camera.js';
import { FigureUploader } from '../../src/proof/figures.js';
import { drawUnderWater } from '../../src/proof/water/picture.js';
import { waterOf } from '../../src/scene/water.js';
import { DENSITY_GATES } from '../../src/standard/gates/density.js';
import { measureGate } from '../../src/standard/gates/gate.js';
import { Inspection } from '../../src/standard/gates/inspection.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { describeSlots } from '../../systems/output/slots.js';
import { levelAt } from '../../systems/state/levels.js';
import { archetypeOf, bakeWithoutGates } from '../support/bake.js';
import { takeLikenessAsGiven } from '../support/likeness.js';

afterAll(takeLikenessAsGiven());

const { slate } = defineColors({ slate: '#808080' });
const stripes = () => (pixel, grain) => Object.assign(grain, { tone: (pixel >> 2) & 1, breakup: pixel % 7 });
const layer = {
  name: 'stripes',
  pattern: stripes,
  metres: 0.5,
  colors: shades(slate, 0.5, 1.5),
  roughness: [0.8, 0.8],
};
const painter = { area: [16, 16, 16.25, 16.25], pixels: [256, 256], paint: (mark) => Object.assign(mark, { a: 1 }) };
const surface = defineSurface({ name: 'striped', layers: [layer], painter });

/** A cube of 2 m, with a label of 20 cm that stands out of its front. */
const archetype = archetypeOf(
  (_, kit) => {
    kit.part('cube', kit.box(2, 2, 2));
    const label = { facing: [0, 0, 1], up: [0, 1, 0], origin: [0, 0, 0], at: [16.125, 16.125] };
    kit.part('label', kit.box(0.2, 0.2, 0.2).decal(label).move(0.5, 0.5, 1));
  },
  { surfaces: () => ({ casing: surface }) },
);

async function baked(options) {
  const { bake, model } = await bakeWithoutGates({ archetype, bevel: false, ...options });
  const { slots, sharedMaps } = describeSlots(bake);
  const mapOf = (name) => [...sharedMaps].find((map) => map.name === name).image;
  const levels = [{ ...bake.world.get(levelAt(bake, 0), 'Packed') }];
  return {
    model,
    layering: { slots, levels, mapOf, surface: 'hard', alphaIsThickness: false, textureRoute: bake.recipe.textures },
  };
}

describe('on a page of 512 px', async () => {
  const { model, layering } = await baked({ atlas: 512 });
  const [{ texelsPerMetre }] = layering.levels;
  const inspect = (sources) => new Inspection(model, DEFAULT_STANDARD, false, 0, undefined, undefined, sources);

  test('a decal has four times the density, and nothing else has', () => {
    const { mesh, charts } = inspect();
    const enlarged = [...charts.densities.keys()].filter((at) => charts.densities[at] > 1.1 * texelsPerMetre);
    expect(enlarged.map((at) => mesh.positions[mesh.indices[at * 3] * 3 + 2])).toEqual([1.1, 1.1].map(Math.fround));
    expect(charts.densities[enlarged[0]] / texelsPerMetre).toBeCloseTo(4, 1);
  });

  test('the density gates read the page and the tile, and excuse only what the user chose', () => {
    const read = (sources) => DENSITY_GATES.map((gate) => measureGate(gate, inspect(sources)));
    expect(read({ tileDensities: [1024] })).toMatchObject([
      { figure: 1024, limit: 512, passes: true },
      { figure: expect.closeTo(texelsPerMetre, 0), limit: 170, passes: false },
    ]);
    expect(read({ tileDensities: [400] })[0]).toMatchObject({ figure: 400, passes: false });
    const choices = [{}, { atlas: 1024 }, { atlas: 512 }, { isUsers: true }];
    expect(choices.map((sources) => DENSITY_GATES[1].excuse(inspect(sources)))).toEqual([false, false, true, true]);
  });

  test('a close-up shows the stripes that the page has averaged away, and keeps their mean', () => {
    const water = { toSun: [0, 0.6, 0.8], sun: [1, 1, 1], visibility: 1e3, caustics: 0, causticMetres: 1, shafts: 0 };
    // Only red is read. With no light from above, all would have a halo.
    const dark = { above: [0, 0.4, 0], around: [0, 0, 0], below: [0, 0, 0], absorption: [0, 0, 0] };
    const lens = new Lens({ position: [-0.4, -0.4, 1.5], target: [-0.4, -0.4, 0], fieldOfView: 8 }, 64, 64);
    const [plain, detailed] = [[], layering.slots].map((slots) => {
      const { pixels } = borrowing(() => {
        const figure = new FigureUploader().upload(meshAtRest(model, 0), { layering: { ...layering, slots } });
        const shot = { lens, things: [{ figure, matrix: identity() }], lamps: [], shadows: [], shelters: [] };
        return drawUnderWater({ ...shot, water: { ...water, ...dark }, heights: [-1, 1] });
      });
      const row = Array.from({ length: 32 }, (_, at) => pixels[(32 * 64 + 16 + at) * 3]);
      return { range: Math.max(...row) - Math.min(...row), mean: row.reduce((a, b) => a + b) / 32 };
    });
    expect(plain.range).toBeLessThan(12);
    expect(detailed.range).toBeGreaterThan(50);
    expect(Math.abs(detailed.mean - plain.mean)).toBeLessThan(12);
  });

  test('a scene darkens a thing where it meets the sand, and leaves open sand alone', () => {
    const lens = new Lens({ position: [0, 1, 6], target: [0, 0, 0], fieldOfView: 50 }, 96, 96);
    const [plain, shaded] = [false, true].map((hasContacts) =>
      borrowing(() => {
        const figure = new FigureUploader().upload(meshAtRest(model, 0), { layering });
        const shot = { lens, things: [{ figure, matrix: identity() }], lamps: [], shadows: [], shelters: [] };
        return drawUnderWater({ ...shot, water: waterOf('shallow', 0, 0), heights: [-1, 1], sand: 0, hasContacts })
          .pixels;
      }),
    );
    const darkening = plain.map((byte, at) => Math.max(0, byte - shaded[at]));
    expect(Math.max(...darkening)).toBeGreaterThan(15);
    expect(Math.max(...darkening.subarray(3 * 96 * 88))).toBe(0);
  });
});

test('on the shared route a face with four vertices gets a page that knows of the wear and the grime on it', async () => {
  const { model } = await baked({ textures: 'shared', atlas: 1024 });
  const [{ causes }, lower] = model.levels;
  expect([causes.uri, lower.causes.uri]).toEqual([0, 1].map((level) => `causes/TX_test_1_LOD${level}_Causes.png`));
  const { positions, uv1, indices, faceNormals } = meshAtRest(model, 0);
  const front = [...indices].filter(
    (vertex, at) => faceNormals[at - (at % 3) + 2] > 0.9 && positions[vertex * 3 + 2] === 1,
  );
  const uvOf = (x, y) => {
    const vertex = front.find((own) => positions[own * 3] === x && positions[own * 3 + 1] === y);
    return [uv1[vertex * 2], uv1[vertex * 2 + 1]];
  };
  const [origin, right, top] = [uvOf(-1, -1), uvOf(1, -1), uvOf(-1, 1)];
  const causesAt = (x, y) => {
    const [u, v] = origin.map((own, k) => own + ((right[k] - own) * (x + 1) + (top[k] - own) * (y + 1)) / 2);
    const at = (Math.floor(v * causes.width) * causes.width + Math.floor(u * causes.width)) * 3;
    return [...causes.pixels.subarray(at, at + 3)];
  };
  const [open, underLabel, edge] = [causesAt(-0.4, -0.4), causesAt(0.5, 0.37), causesAt(-0.995, 0)];
  expect(open).toEqual([255, 0, 0]);
  expect(underLabel[0]).toBeLessThan(230);
  expect(underLabel[2]).toBeGreaterThan(150);
  expect(edge[1]).toBeGreaterThan(20);
});
