// Puts archetypes to the validator over many seeds, qualities and parameter values. Nothing is saved or retried.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { Piscina } from 'piscina';
import type { ParameterValue } from '../src/authoring/parameters.js';
import { type ArchetypeListing, list } from '../src/batch/catalog.js';
import { QUALITY_LANES } from '../src/standard/levels.js';
import type { Result, Trial } from './trial.js';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '1..50' },
    quality: { type: 'string', default: QUALITY_LANES.join() },
    /** Both ends of each range and every choice, one at a time, in place of the defaults. */
    parameters: { type: 'boolean', default: false },
    /** The routes share LOD0's geometry, and the baked one costs more. */
    'baked-every': { type: 'string', default: '9' },
    workers: { type: 'string', default: String(availableParallelism()) },
  },
});

const [first, last = first] = options.seeds.split('..').map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, step) => first + step);
const qualities = options.quality.split(',').map(Number);

function extremesOf({ parameters }: ArchetypeListing): Record<string, ParameterValue>[] {
  const single = Object.entries(parameters).flatMap(([name, parameter]) => {
    const values: readonly ParameterValue[] =
      'choices' in parameter ? parameter.choices : 'min' in parameter ? [parameter.min, parameter.max] : [true, false];
    return values.filter((value) => value !== parameter.default).map((value) => ({ [name]: value }));
  });
  const allAt = (end: 'min' | 'max'): Record<string, number> =>
    Object.fromEntries(
      Object.entries(parameters).flatMap(([name, range]) => ('min' in range ? [[name, range[end]]] : [])),
    );
  return [...single, allAt('min'), allAt('max')];
}

function trialsOf(archetype: ArchetypeListing): Trial[] {
  const cases = options.parameters
    ? extremesOf(archetype).map((set, at) => ({
        set,
        seed: seeds[at % seeds.length],
        quality: qualities[at % qualities.length],
      }))
    : seeds.flatMap((seed) => qualities.map((quality) => ({ set: {}, seed, quality })));
  const bakedEvery = Number(options['baked-every']);
  return cases.map((trial, at) => ({
    ...trial,
    name: archetype.name,
    textures: at % bakedEvery === 0 ? 'baked' : 'shared',
  }));
}

function commandOf({ name, seed, quality, textures, set }: Trial): string {
  const settings = Object.entries(set).map(([parameter, value]) => ` --set ${parameter}=${value}`);
  return `${name} --seed ${seed} --quality ${quality} --textures ${textures}${settings.join('')}`;
}

const NEAR_THE_LIMIT = 0.9;
const threads = Number(options.workers);
const pool = new Piscina<Trial, Result>({
  filename: new URL('./trial.js', import.meta.url).href,
  minThreads: threads,
  maxThreads: threads,
});
for (const archetype of names.length ? (await Promise.all(names.map((name) => list(name)))).flat() : await list()) {
  const start = performance.now();
  const worst = [0, 0, 0];
  const passes = await Promise.all(
    trialsOf(archetype).map(async (trial) => {
      const { failure, likeness } = await pool.run(trial);
      for (const [level, share] of likeness.entries()) worst[level] = Math.max(worst[level], share);
      if (failure) console.log(`FAILED ${commandOf(trial)}\n  ${failure}`);
      if (likeness.some((share) => share > NEAR_THE_LIMIT)) console.log(`near its likeness limit: ${commandOf(trial)}`);
      return !failure;
    }),
  );
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(
    `${archetype.name}: ${passes.filter(Boolean).length} of ${passes.length} passed, in ${seconds} s; likeness at most ${worst.map((share) => share.toFixed(2)).join(', ')} of its limits`,
  );
  if (passes.includes(false)) process.exitCode = 1;
}
await pool.destroy();
