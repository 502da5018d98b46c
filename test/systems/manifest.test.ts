import { expect, test } from 'vitest';
import { kelpTissue, rubber } from '../../archetypes/surfaces/library.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { archetypeOf, bakeHere } from '../support/bake.js';
import { modelIn } from '../support/packages.js';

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
  const model = await modelIn((path) => files.get(path), 'test_1');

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

test("the shared route gives an engine's shader all that the baker blends by", async () => {
  const grain = [0, 0.6, 0, 0.8];
  const grow = (vertex) => {
    vertex.growth = vertex.y * 2;
  };
  const emit = (_, kit) => kit.part('block', kit.box(0.5, 0.5, 0.5).move(0, 0.25, 0).each(grow));
  const bakeWith = async (body) => {
    const archetype = archetypeOf(emit, { plan: () => ({ grain }), surfaces: () => ({ body }) });
    const { files } = await bakeHere({ archetype, textures: 'shared' });
    const model = await modelIn((path) => files.get(path), 'test_1');
    return { ...model.levels[0].node.primitives[0], ...decodeManifest(files.get('GEN_test_1.manifest'), 'test') };
  };
  const [base, young] = kelpTissue.layers;
  const layers = [base, { ...young, cover: { growth: 1 }, glow: 0.5, thickness: 0.002 }];
  const { growth, positions, material, slots } = await bakeWith({ name: 'shoot', layers });

  expect(growth).toHaveLength(positions.length / 3);
  for (const [vertex, value] of growth.entries()) expect(value).toBeCloseTo(positions[vertex * 3 + 1] * 2, 1);
  expect(material.slot).toBe(0);
  expect(slots[0].patternRotation).toEqual(grain);
  expect(slots[0].patchMetres).toBeCloseTo(Math.sqrt(0.75) / 5, 2);
  expect(slots[0].layers[1]).toMatchObject({ glow: 0.5, thickness: 0.002 });
  expect((await bakeWith(rubber)).growth).toBeUndefined();
});

test('the manifest counts the edges at which one surface changes its slot', async () => {
  const emit = (_, kit) => {
    const [lower, upper] = [-1, 1].map((end) => {
      const profile = [0, 1, 2, 3, 4].map((step) => [
        0.5 * Math.cos((step * Math.PI) / 8),
        0.5 + 0.5 * end * Math.sin((step * Math.PI) / 8),
      ]);
      profile[4][0] = 0;
      return kit.lathe(end < 0 ? profile.toReversed() : profile, { sides: 16 });
    });
    kit.part('ball', kit.weld(lower, upper.surface('cap').set({ red: 1 })));
  };
  const surfaces = () => ({ casing: rubber, cap: kelpTissue });
  const { manifest } = await bakeHere({ archetype: archetypeOf(emit, { surfaces }) });
  expect(manifest.levels[0].materialBorders).toBe(16);
});
