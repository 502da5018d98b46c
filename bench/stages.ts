// Times each stage, and PNG encoding, at three sizes. With --largest-page, measures the memory of a 4096 page.
import { Bench } from 'tinybench';
import { table } from '../src/cli/table.js';
import { STAGES, type Stage } from '../src/ecs/ring.js';
import { encodePng } from '../src/formats/png.js';
import { isOnPage, materialsOf } from '../src/model/walk.js';
import { beginBake } from '../systems/schedule.js';
import { Assembled, type Bake, Described } from '../systems/state/bake.js';
import { DENSE_STANDARD, drum } from './drum.js';
import { cpuByStage, machine, peakMegabytes, recipeWith, world } from './harness.js';

const SIZES = [
  { sides: 24, ribs: 4, atlas: 512 },
  { sides: 48, ribs: 8, atlas: 1024 },
  { sides: 96, ribs: 16, atlas: 2048 },
];
const PNG = 'png (in write)';
/** These only read the world, so one bake serves every run of them. */
const REPEATABLE: readonly Stage[] = ['assemble', 'validate', 'write', 'proof'];

function begin({ sides, ribs, atlas }: (typeof SIZES)[number]): Promise<Bake> {
  return beginBake(
    {
      recipe: recipeWith({ atlas, quality: atlas > 2048 ? 1 : 0.7, proof: true, standard: DENSE_STANDARD }),
      archetype: drum(sides, ribs),
    },
    world,
  );
}

/** The heading and the figures of one size. */
async function measure(size: (typeof SIZES)[number]): Promise<string[]> {
  const finished = await begin(size);
  await cpuByStage(finished);
  const [lod0] = world.read(finished.asset, Described).levels;
  const [{ normal }] = materialsOf(world.read(finished.asset, Assembled).levels[0]).filter(isOnPage);

  const bench = new Bench({ time: 0, iterations: 3, warmupTime: 0, warmupIterations: 1, throws: true });
  bench.add(PNG, () => encodePng(normal));
  for (const stage of [...REPEATABLE, ...STAGES.filter((name) => !REPEATABLE.includes(name))]) {
    // A stage needs those before it, and the second run of bevel to pack needs decimate.
    const last = Math.max(STAGES.indexOf(stage), stage === 'emit' ? 0 : STAGES.indexOf('decimate'));
    const needed = (other: Stage): boolean => other === stage || (STAGES.indexOf(other) <= last && other !== 'paint');
    const task = async () => {
      const times = REPEATABLE.includes(stage)
        ? await cpuByStage(finished, (other) => other === stage)
        : await cpuByStage(await begin(size), needed);
      return { overriddenDuration: times[stage] };
    };
    bench.add(stage, task, { async: true });
  }
  // One at a time, warm-up and all, because the later tasks clear the world that the first ones read.
  for (const task of bench.tasks) {
    await task.warmup();
    await task.run();
  }
  const medianOf = (name: string): string => {
    const result = bench.getTask(name)?.result;
    return result?.state === 'completed' ? result.latency.p50.toFixed(1) : '-';
  };
  return [`${lod0.triangles} tris, ${lod0.atlasSize} px`, ...[...STAGES, PNG].map(medianOf)];
}

console.log(machine());
if (process.argv.includes('--largest-page')) {
  const bake = await begin({ ...SIZES[2], atlas: 4096 });
  await cpuByStage(bake);
  console.log(
    `A ${world.read(bake.asset, Described).levels[0].atlasSize} px page, with proofs: peak memory ${peakMegabytes()} MB`,
  );
} else {
  const columns = [['CPU ms, median', ...STAGES, PNG]];
  for (const size of SIZES) columns.push(await measure(size));
  console.log(table(columns[0].map((_, row) => columns.map((column) => column[row]))));
}
