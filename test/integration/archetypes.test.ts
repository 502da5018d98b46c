import { describe, expect, test } from 'vitest';
import { ARCHETYPES } from '../../archetypes/index.js';
import { mergeDraws } from '../../src/model/merged-mesh.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { khronosErrors, sharesOfLod0 } from '../archetypes/judges.js';
import { bakeHere, bakeWithoutGates, complaintsOf } from '../support/bake.js';
import { assumeLikeness } from '../support/likeness.js';

// A hero takes too long for this file, and has one of its own.
const NAMES = ARCHETYPES.filter((archetype) => archetype.class !== 'hero').map(({ name }) => name);

/** The least that each needs: on a smaller page a coral's polyps blur. */
const pageOf = (name) => (['wreck', 'room', 'moon-pool'].includes(name) || name.endsWith('coral') ? 1024 : 512);

describe.each(NAMES)('%s', (name) => {
  const source = { kind: 'archetype', name };
  // fauna.test.ts bakes the crab with a skin.
  const set = name === 'crab' ? { animation: 'vat' } : {};
  let baked;

  test('passes every gate and the Khronos validator, and its levels keep their light and coverage', async () => {
    const { model, manifest, files } = await bakeHere({ source, set, seed: 11, quality: 0.7, atlas: pageOf(name) });
    baked = { ...structuredClone({ colliders: model.colliders, markers: model.markers }), manifest };
    expect(complaintsOf(manifest)).toEqual([]);
    expect(await khronosErrors(files)).toEqual([]);
    for (const share of [1, 2].flatMap((level) => sharesOfLod0(model, manifest, level)))
      expect(Math.abs(share - 1)).toBeLessThan(0.12);
    // Glass that is much of an asset keeps a material of its own.
    const isOpaque = ({ transmission }) => !transmission;
    const [lod2, hlod] = model.levels.slice(2).map((level) => materialsOf(level).filter(isOpaque));
    const draws = drawsOf(model.levels[3]).filter(({ primitive }) => isOpaque(primitive.material));
    expect([lod2.length, hlod.map(({ baseColor }) => baseColor.name), draws.length]).toEqual([
      1,
      [lod2[0].baseColor.name],
      1,
    ]);
    for (const { detailMap } of manifest.slots.filter((slot) => slot.detailMap))
      expect([...files.keys()]).toContain(`../textures/${detailMap}.png`);
  });

  test('on the shared route and at a lower quality, has fewer triangles and the same colliders and markers', async () => {
    assumeLikeness();
    const { model } = await bakeWithoutGates({
      source,
      set,
      seed: 11,
      quality: 0,
      textures: 'shared',
      atlas: undefined,
    });
    expect([model.colliders, model.markers]).toEqual([baked.colliders, baked.markers]);
    const { triangleCount } = mergeDraws(drawsOf(model.levels[0]));
    expect(triangleCount).toBeLessThan(baked.manifest.levels[0].triangles);
  });
});

test("the crate's lid is a node on its hinge at every level, and takes a collider with it", async () => {
  const { model } = await bakeHere({
    source: { kind: 'archetype', name: 'crate' },
    textures: 'shared',
    atlas: undefined,
  });
  const hinge = model.markers.find(({ name }) => name === 'PIVOT_lid');
  for (const { node } of model.levels.slice(0, 3))
    expect(node.children.map(({ translation }) => translation)).toEqual([hinge.translation]);
  expect(model.colliders.filter(({ parent }) => parent === 'PIVOT_lid').length).toBeGreaterThan(0);
});

test('a page too small for the class still bakes, and is not called verified', async () => {
  const { manifest } = await bakeHere({ source: { kind: 'archetype', name: 'crate' }, quality: 0.7, atlas: 256 });
  expect(manifest.status).toBe('diagnostic');
  expect(manifest.gates).toContainEqual(expect.objectContaining({ code: 'texel-density-page', outcome: 'warn' }));
});
