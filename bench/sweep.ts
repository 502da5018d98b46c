// Puts archetypes to the validator over many seeds, qualities and parameter values. Nothing is saved.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { Piscina } from 'piscina';
import type { ParameterValue } from '../src/authoring/parameters.js';
import { type ArchetypeListing, list } from '../src/batch/catalog.js';
import { LEVEL_NAMES } from '../src/model/kinds.js';
import { QUALITY_LANES } from '../src/standard/levels.js';
import type { Result, Trial } from './trial.js';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '1..50' },
    quality: { type: 'string', default: QUALITY_LANES.join() },
    /** Each seed once, at the qualities in turn. */
    mixed: { type: 'boolean', default: false },
    /** Both ends of each range and every choice, one at a time, in place of the defaults. */
    parameters: { type: 'boolean', default: false },
    /** The routes share LOD0's geometry, and the baked one costs more. */
    'baked-every': { type: 'string', default: '5' },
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
    : seeds.flatMap((seed) =>
        (options.mixed ? [qualities[seed % qualities.length]] : qualities).map((quality) => ({
          set: {},
          seed,
          quality,
        })),
      );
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
const tallyOf = (results: readonly Result[]): string =>
  [
    `${results.length} bakes`,
    `${results.filter(({ failure }) => failure).length} failed`,
    `${results.filter(({ safer }) => safer.length).length} needed safer settings`,
  ].join(', ');

async function run(trial: Trial): Promise<Result> {
  const result = await pool.run(trial);
  const { failure, safer, shares } = result;
  if (failure) console.log(`FAILED ${commandOf(trial)}\n  ${failure}`);
  for (const { setting, value, gate, refusal } of safer)
    console.log(`SAFER ${commandOf(trial)}\n  ${setting} ${value}, after ${refusal} [${gate}]`);
  if (shares.slice(1).some((share) => share > NEAR_THE_LIMIT))
    console.log(`near its likeness limit: ${commandOf(trial)}`);
  return result;
}

const all: Result[] = [];
for (const archetype of names.length ? (await Promise.all(names.map((name) => list(name)))).flat() : await list()) {
  const start = performance.now();
  const results = await Promise.all(trialsOf(archetype).map(run));
  const seconds = Math.round((performance.now() - start) / 1000);
  const [budget, ...likeness] = LEVEL_NAMES.map((_, level) =>
    Math.max(...results.map(({ shares }) => shares[level] ?? 0)).toFixed(2),
  );
  console.log(
    `${archetype.name}: ${tallyOf(results)}, in ${seconds} s; at most ${budget} of LOD0's budget, and ${likeness.join(', ')} of the likeness limits`,
  );
  all.push(...results);
}
console.log(`in all: ${tallyOf(all)}`);
if (all.some(({ failure }) => failure)) process.exitCode = 1;
await pool.destroy();
