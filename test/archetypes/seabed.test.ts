import { expect, test } from 'vitest';
import { Facets, GROUND_CELLS } from '../../archetypes/geology/seabed/facets.js';
import { Terrain } from '../../archetypes/geology/seabed/terrain.js';
import { createRandom } from '../../src/authoring/random.js';
import { times } from '../../src/authoring/series.js';

const SEEDS = [1, 2, 3];

const facetsOf = (seed: number, corner: [number, number], cells = GROUND_CELLS) =>
  new Facets(new Terrain({ span: 128, relief: 1, rock: 0.6 }, createRandom(seed)), {
    corner,
    cell: 1,
    cells,
    margin: 0,
  });

test.each(SEEDS)('no triangle of ground %i is turned over, and heightAt lies on each', (seed) => {
  const facets = facetsOf(seed, [-64, -64], 128);
  const { across, along, heights } = facets;
  const triangles = times(128 * 128, (cell) => [...facets.cornersOf(cell % 128, cell >> 7)]).flatMap((corners) => [
    corners.slice(0, 3),
    corners.slice(3),
  ]);
  const areas = triangles.map(
    ([a, b, c]) => (along[b] - along[a]) * (across[c] - across[a]) - (across[b] - across[a]) * (along[c] - along[a]),
  );
  const misses = triangles.map(([a, b, c]) => {
    const [x, y, z] = [across, heights, along].map((values) => (values[a] + values[b] + values[c]) / 3);
    return Math.abs(facets.heightAt(x - 64, z - 64) - y);
  });
  expect(Math.min(...areas)).toBeGreaterThan(0);
  expect(Math.max(...misses)).toBeLessThan(1e-6);
});

test.each(SEEDS)('two tiles of ground %i agree with the whole, and so along their border', (seed) => {
  const whole = facetsOf(seed, [-64, -64], 128);
  for (const x of [0, 32]) {
    const tile = facetsOf(seed, [x, 0]);
    const gaps = times(129, (step) => tile.heightAt(32, step / 4) - whole.heightAt(32, step / 4));
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-9);
  }
});
