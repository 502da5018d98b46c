import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { ARCHETYPES } from '../../archetypes/index.js';
import { direction } from '../../src/proof/camera.js';
import { renderLevel } from '../../src/proof/render.js';
import { drawsOf } from '../../src/standard/walk.js';
import { bakeHere } from '../support/bake.js';

async function khronosErrors(files) {
  const { issues } = await validateBytes(files.get('GEN_test_1.glb'), {
    externalResourceFunction: async (uri) => files.get(uri),
  });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** The mean difference between two levels, of 255, over the pixels that either covers on a 1080-line screen. */
function popAt(model, manifest, level) {
  const { distance, screenCoverage } = manifest.levels[level - 1];
  const size = Math.ceil(1080 * screenCoverage);
  const target = manifest.boundsMin.map((low, axis) => (low + manifest.boundsMax[axis]) / 2);
  const position = direction(35, 20).map((along, axis) => target[axis] + along * distance);
  const fieldOfView = (Math.atan((size / 1080) * Math.tan(Math.PI / 6)) * 360) / Math.PI;
  const [near, far] = [0, level].map(
    (shown) =>
      renderLevel(model, shown, { position, target, fieldOfView }, { width: size, height: size, floor: false }).pixels,
  );
  const differences = [...near].flatMap((value, at) => (value || far[at] ? [Math.abs(value - far[at])] : []));
  return differences.reduce((sum, difference) => sum + difference, 0) / differences.length;
}

describe.each(ARCHETYPES.map(({ name }) => name))('%s', (name) => {
  const source = { kind: 'archetype', name };
  let baked;

  test('passes every gate and the Khronos validator, and its levels do not pop', async () => {
    const { model, manifest, files } = await bakeHere({ source, seed: 11, quality: 0.7, atlas: undefined });
    baked = manifest;
    expect(manifest.status).toBe('static-verified');
    expect(await khronosErrors(files)).toEqual([]);
    expect(popAt(model, manifest, 1)).toBeLessThan(12);
    expect(popAt(model, manifest, 2)).toBeLessThan(24);
    const [{ primitive }] = drawsOf(model.levels[3]);
    expect(primitive.material.alphaCutoff).toBe(
      ['flora', 'cluster', 'fauna'].includes(manifest.assetClass) ? 0.5 : undefined,
    );
    // Whatever density the page cannot give, a detail map makes up.
    const lacksDensity = manifest.levels[0].texelsPerMetre < manifest.wantedTexelsPerMetre;
    expect(files.has(`../textures/${manifest.slots[0].detailMap}.png`)).toBe(lacksDensity);
  });

  test('on the shared route and at another quality, has the same colliders and markers', async () => {
    const { model, manifest, files } = await bakeHere({
      source,
      seed: 11,
      quality: 0,
      textures: 'shared',
      atlas: undefined,
    });
    expect(await khronosErrors(files)).toEqual([]);
    expect(model.levels[0].node.primitives[0].material.baseColor.uri).toMatch(
      /^\.\.\/textures\/TX_\w+_[0-9a-f]{12}\.png$/,
    );
    expect(manifest.levels[0].triangles).toBeLessThan(baked.levels[0].triangles);
    expect([manifest.colliders, manifest.markers]).toEqual([baked.colliders, baked.markers]);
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
