// One bake of a given size, in a process of its own so that its memory can be read. Prints a ScaledCost.
//   node scaled.js mesh WARM_UP.stl FILE.stl | page WARM_UP_PIXELS PIXELS
import { beginBake } from '../systems/schedule.js';
import type { Bake } from '../systems/state/bake.js';
import { DENSE_STANDARD, drum } from './drum.js';
import { cpuByStage, peakMegabytes, recipeWith, timed, world } from './harness.js';
import { beginMesh } from './meshes.js';

export interface ScaledCost {
  readonly ms: number;
  readonly megabytes: number;
}

const [kind, ...sizes] = process.argv.slice(2);
const [measured, warmUp] = sizes.reverse();

const BEGINNINGS: Record<string, (size: string) => Promise<Bake>> = {
  mesh: (path) => beginMesh({ name: 'torus', path, surface: 'organic' }),
  page: (pixels) =>
    beginBake(
      { recipe: recipeWith({ atlas: Number(pixels), standard: DENSE_STANDARD }), archetype: drum(48, 8) },
      world,
    ),
};
const begin = BEGINNINGS[kind];

for (let round = 0; round < 2; round++) await cpuByStage(await begin(warmUp));
const { ms } = await timed(async () => cpuByStage(await begin(measured)));
console.log(JSON.stringify({ ms, megabytes: peakMegabytes() } satisfies ScaledCost));
