import { expect, test } from 'vitest';
import { readGlb } from '../../src/formats/glb/read.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { archetypeOf, bakeHere } from '../support/bake.js';

const box = (size, more) => ({
  shape: { type: 'box', size },
  translation: [0, 0.25, 0],
  rotation: [0, 0, 0, 1],
  ...more,
});

test('layers, sockets, sway and facts reach the GLB and the manifest', async () => {
  const plan = () => ({
    pivots: { lid: { position: [0, 0.5, 0], axis: [1, 0, 0] } },
    sockets: { top: { position: [0, 0.5, 0], forward: [0, 1, 0], type: 'plug', mates: ['jack'], hidden: true } },
    collision: {
      fit: 'none',
      shapes: [
        box([0.5, 0.5, 0.5]),
        box([0.1, 0.1, 0.1], { pivot: 'lid' }),
        box([1, 1, 1], { trigger: true }),
        box([0.2, 0.2, 0.2], { layer: 'Water' }),
      ],
    },
    sway: 0.1,
    facts: { bays: 3 },
  });
  const emit = (_, kit) => kit.part('block', kit.box(0.5, 0.5, 0.5).move(0, 0.25, 0));
  const { files } = await bakeHere({ archetype: archetypeOf(emit, { plan }), textures: 'shared' });
  const manifest = decodeManifest(files.get('GEN_test_1.manifest'), 'test');
  const model = await readGlb(files.get('GEN_test_1.glb'), (uri) => files.get(uri));

  const layers = ['Prop', 'Moving', 'Trigger', 'Water'];
  expect(manifest.colliders.map(({ layer }) => layer)).toEqual(layers);
  expect(model.colliders.map(({ layer }) => layer)).toEqual(layers);
  expect(model.colliders[1]).toMatchObject({ parent: 'PIVOT_lid', translation: [0, -0.25, 0] });
  expect(manifest.sockets).toEqual([{ name: 'SOCKET_top', type: 'plug', mates: ['jack'], hidden: true }]);
  expect(model.markers.find(({ name }) => name === 'SOCKET_top').extras).toEqual({
    type: 'plug',
    mates: ['jack'],
    hidden: true,
  });
  expect(manifest.facts).toEqual([{ name: 'bays', value: '3' }]);
  expect([model.sway, manifest.sway]).toEqual([0.1, 0.1]);
  expect(manifest.boundsMax[0]).toBeCloseTo(0.35);
  expect(manifest.levels[0].masks[0].most).toBe(255);
  expect(manifest.levels[0].bevel.segmentsByQuality).toEqual([1, 1, 3, 6]);
});
