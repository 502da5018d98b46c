import { expect, test } from 'vitest';
import { SURFACES } from '../../archetypes/index.js';
import { Verdict } from '../../systems/state/bake.js';
import { archetypeOf, bakeHere, complaintsOf } from '../support/bake.js';

test.each(SURFACES.map(({ name }) => name).filter((name) => !name.includes('+') || name.startsWith('brass')))(
  '%s passes the texture gates on both routes',
  async (name) => {
    const archetype = archetypeOf((_, kit) => kit.part('block', kit.box(0.4, 0.4, 0.4)), {
      surfaces: () => ({ all: SURFACES.find((surface) => surface.name === name) }),
    });
    for (const textures of ['baked', 'shared'])
      expect(complaintsOf((await bakeHere({ archetype, textures })).manifest)).toEqual([]);
  },
);

test('enamel keeps its grain on a coarse page', async () => {
  const archetype = archetypeOf((_, kit) => kit.part('block', kit.box(1.2, 1.2, 1.2)), {
    surfaces: () => ({ all: SURFACES.find(({ name }) => name === 'painted-steel') }),
  });
  const { bake } = await bakeHere({ archetype, textures: 'baked', atlas: 128 });
  const { figure } = bake.world.read(bake.asset, Verdict).find(({ code }) => code === 'normal-too-flat');
  expect(figure).toBeGreaterThan(2.5);
  expect(figure).toBeLessThan(4);
});
