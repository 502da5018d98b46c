import { describe, expect, test } from 'vitest';
import { recipeOfPackage } from '../../src/batch/planned.js';
import { treeGrader } from '../../src/import/graded.js';
import { importMesh } from '../../src/import/import.js';
import { defineColors, defineSurface, list, shades } from '../../src/index.js';
import { findAttribute } from '../../src/model/authored.js';
import { pbrOf } from '../../src/model/pbr.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { gradedSurface, gradeLinear, layerColors, toLinear } from '../../src/texture/color.js';
import { applyGrade, BIOMES } from '../../src/texture/grade.js';
import { glbOf, streamList, texturesOf } from '../import/gltf-files.js';
import { objOf, pictureOf, save } from '../import/support.js';
import { archetypeOf, bakeHere, bakeWithoutGates, meshSource } from '../support/bake.js';
import { box } from '../support/meshes.js';

const GREY = { saturation: 0 };
const ORANGE = [0.8, 0.4, 0.1];
const graded = (rgb, grade) => [...applyGrade(Float64Array.from(rgb), grade)];
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

const { own } = defineColors({ own: '#cc6619' });
const clouds = ({ noise }) => {
  const field = noise({ columns: 6, octaves: 3 });
  return (at, grain) => Object.assign(grain, { height: 0.5 + 0.4 * field[at], tone: 0.5 + 0.5 * field[at] });
};
const layer = { name: 'own', pattern: clouds, metres: 0.4, relief: 0.01, colors: shades(own, 0.6, 1) } as const;
const surface = defineSurface({ name: 'own', layers: [{ ...layer, roughness: [0.5, 0.7] }] });

/** The most that red exceeds blue by, in bytes, over the colours that a level's materials hold. */
function warmthOf(level) {
  let most = 0;
  for (const { color, colorMap } of materialsOf(level).map(pbrOf)) {
    const { pixels, channels } = colorMap?.image ?? { pixels: [255, 255, 255], channels: 3 };
    for (let at = 0; at < pixels.length; at += channels)
      most = Math.max(most, pixels[at] * color[0] - pixels[at + 2] * color[2]);
  }
  return most;
}

test('each control does what its name says', () => {
  expect(graded(ORANGE, {})).toEqual(near(ORANGE, 9));
  expect(graded(ORANGE, GREY)).toEqual(near([0.4634, 0.4634, 0.4634]));
  expect(graded([0.5, 0.4, 0.3], { saturation: 2 })).toEqual(near([0.586, 0.386, 0.186]));
  expect(graded([0.56, 0.56, 0.56], { value: 0.5 })).toEqual(near([0.36, 0.36, 0.36]));
  expect(graded([0.5, 0.5, 0.5], { value: 1.5 })).toEqual(near([0.6, 0.6, 0.6]));
  expect(graded([0.1, 0.1, 0.1], { value: 0.5 })).toEqual(near([0.1, 0.1, 0.1]));
  expect(graded([1, 1, 1], { age: 1 })).toEqual(near([0.835, 0.829, 0.799]));
  const warmths = BIOMES.map((biome) => graded(ORANGE, { biome })).map(([red, , blue]) => red - blue);
  expect(warmths[0]).toBeGreaterThan(warmths[1] + 0.1);
  expect(warmths[1]).toBeGreaterThan(warmths[2] + 0.1);
});

test('the biomes are those of the plants', async () => {
  const [kelp] = await list('kelp');
  expect(kelp.parameters.biome).toMatchObject({ choices: BIOMES });
});

test('no grade takes a colour out of range', () => {
  const ends = (bits, ranges) => ranges.map((range, k) => range[(bits >> k) & 1]);
  for (let bits = 0; bits < 64 * BIOMES.length; bits++) {
    const [saturation, value, age, ...rgb] = ends(bits, [[0, 2], [0.5, 1.5], ...new Array(4).fill([0, 1])]);
    const result = graded(rgb, { biome: BIOMES[bits >> 6], saturation, value, age });
    expect(Math.min(...result)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...result)).toBeLessThanOrEqual(1 + 1e-9);
  }
});

test('a role that the palette names is graded too, and a light takes only the saturation', () => {
  const lightOf = (glow, grade) => {
    const [only] = gradedSurface({ ...surface, layers: [{ ...surface.layers[0], glow }] }, grade).layers;
    return layerColors(only, { own: '#3366cc' })[1].slice(0, 3);
  };
  const [named, deep] = [[0.2, 0.4, 0.8].map(toLinear), { biome: 'abyss', saturation: 0.5 }];
  expect(lightOf(0, deep)).toEqual(near(gradeLinear(named, deep)));
  expect(lightOf(1, deep)).toEqual(near(gradeLinear(named, { saturation: 0.5 })));
});

test.each(['baked', 'shared'])("a user's role is graded at every level of the %s route", async (textures) => {
  const archetype = archetypeOf((_, kit) => kit.part('block', kit.box(0.4, 0.4, 0.4)), {
    surfaces: () => ({ casing: surface }),
  });
  const { model, manifest } = await bakeHere({ archetype, textures, grade: GREY });
  for (const level of model.levels) expect(warmthOf(level)).toBeLessThan(3);
  expect(recipeOfPackage(manifest).grade).toEqual(GREY);
});

describe('an import', () => {
  const { streams, add, primitive } = streamList();
  const uvs = box().positions.filter((_, k) => k % 3 < 2);
  const tints = box().positions.map((_, k) => [0.9, 0.5, 0.7][k % 3]);
  const attributes = { TEXCOORD_0: add('VEC2', uvs), COLOR_0: add('VEC3', tints) };
  const pbrMetallicRoughness = { baseColorTexture: { index: 0 }, baseColorFactor: [1, 0.8, 0.5, 1], metallicFactor: 0 };
  const glb = glbOf(
    {
      meshes: [{ primitives: [primitive(box(), 0, attributes)] }],
      materials: [{ name: 'paint', pbrMetallicRoughness, occlusionTexture: { index: 0 } }],
      ...texturesOf([pictureOf(4, () => [204, 102, 51, 255])]),
    },
    streams,
  );

  test('has the product of its map, factor and vertex colour graded, and no other use of the map', async () => {
    const { trees } = await importMesh(save('graded.glb', glb));
    const drawn = (node) => {
      const [{ material, attributes }] = drawsOf({ node }).map(({ primitive }) => primitive);
      const { color, colorMap, occlusionMap } = pbrOf(material);
      const { values } = findAttribute(attributes, 'COLOR_0');
      return {
        occlusionMap,
        rgb: [0, 1, 2].map((k) => toLinear(colorMap.image.pixels[k] / 255) * color[k] * values[k]),
      };
    };
    const grade = { biome: 'twilight', saturation: 0.6, age: 0.5 } as const;
    const [before, after] = [drawn(trees[0]), drawn(treeGrader(grade)(trees[0]))];
    expect(after.rgb).toEqual(near(gradeLinear(before.rgb, grade), 2));
    expect(after.occlusionMap.image).toBe(before.occlusionMap.image);
  });

  const tinted = objOf(box()).replace(/^v .*$/gm, '$& 0.8 0.4 0.1');
  test.each([
    ['kept', 'graded.glb', glb, {}],
    ['conformed', 'graded.glb', glb, { conform: true }],
    ['bare but for vertex colours', 'graded.obj', tinted, {}],
  ])('that is %s is graded only when asked', async (_, name, contents, settings) => {
    const source = meshSource(save(name, contents), settings);
    const levelsOf = async (grade) => (await bakeWithoutGates({ source, grade, atlas: 64 })).model.levels;
    expect(warmthOf((await levelsOf(GREY))[0])).toBeGreaterThan(100);
    for (const level of await levelsOf({ ...GREY, imports: true })) expect(warmthOf(level)).toBeLessThan(3);
  });
});
