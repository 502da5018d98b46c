// A lane is the budgets of one class of machine: what a bake may take, and what a scene may cost.
import { parse } from 'node:path';
import { z } from 'zod';
import { checkCommas } from '../batch/recipe-yaml.js';
import { named } from '../batch/standard-file.js';
import { STAGES } from '../ecs/ring.js';
import { readText } from '../io/text-file.js';
import { YamlFile } from '../io/yaml.js';
import { type Lane, RATE_TERMS, type Rate, RUNTIME_FIGURES, type Work } from './budgets.js';
import { COMPACT } from './compact.js';

export const MEGABYTE = 1048576;

export function allowance(rate: Rate, { triangles, sourceTriangles, texels }: Work): number {
  const { fixed = 0, perKilotriangle = 0, perSourceKilotriangle = 0, perMegatexel = 0 } = rate;
  return (
    fixed +
    (perKilotriangle * triangles + perSourceKilotriangle * sourceTriangles) / 1e3 +
    (perMegatexel * texels) / 1e6
  );
}

const amount = z.number().min(0).nullish();
const count = z.int().min(0).nullish();
const rate = named(RATE_TERMS, amount);
const laneSchema = z.strictObject({
  version: z.literal(1, 'expected 1, the only format that this meshkiln reads').nullish(),
  name: z.coerce.string().trim().min(1).nullish(),
  stages: named(
    STAGES,
    z.strictObject({ ms: amount, arenaMB: amount, heapBytesPerVertex: amount, time: rate, heap: rate }),
  ),
  runtime: z
    .strictObject({
      ...Object.fromEntries(RUNTIME_FIGURES.map((figure) => [figure, figure.endsWith('MB') ? amount : count])),
      instancing: z.boolean().nullish(),
      lodBias: z.number().min(0.05).max(20).nullish(),
    })
    .nullish(),
});

function overlay<T>(base: T, given: unknown): T {
  if (given === undefined || given === null) return base;
  if (typeof given !== 'object') return given as T;
  const known = base as Record<string, unknown>;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(given).map(([key, value]) => [key, overlay(known[key], value)])),
  };
}

/** The compact lane, with what a studio's file names in place of its own figures. */
export function parseLane(text: string, fileName: string): Lane {
  const file = new YamlFile(text, fileName);
  checkCommas(file, file.data, []);
  const { name, stages, runtime } = file.parse(laneSchema);
  return overlay({ ...COMPACT, name: parse(fileName).name }, { name, stages, runtime });
}

export const readLane = (nameOrPath: string): Lane =>
  nameOrPath === COMPACT.name ? COMPACT : parseLane(readText(nameOrPath), nameOrPath);
