import { expect, test } from 'vitest';
import { thumbnail } from '../../src/proof/sheet.js';
import { sharedImage } from '../../src/texture/shared-map.js';
import { bakeHere } from '../support/bake.js';

const SIZE = 128;
const gap = (a, b) => a.pixels.reduce((sum, value, at) => sum + Math.abs(value - b.pixels[at]), 0) / a.pixels.length;

// The fish has a painter's marks and tiles on its own chart, and the coral covers by growth under projected tiles.
test.each(['fish', 'branching-coral'])('%s on the shared route is drawn close to its baked twin', async (name) => {
  const source = { kind: 'archetype', name };
  const baked = thumbnail((await bakeHere({ source, atlas: 512 })).model, SIZE);
  const { model, manifest, files } = await bakeHere({ source, atlas: 512, textures: 'shared' });
  const layered = thumbnail(model, SIZE, {
    ...manifest,
    mapOf: (map) => sharedImage(map, (uri) => files.get(uri)),
  });
  expect(gap(layered, baked)).toBeLessThan(gap(thumbnail(model, SIZE), baked) / 2);
});
