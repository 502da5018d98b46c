// A dump may come from anywhere, so every field is checked before anything is done with it.
import { readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import type { Recipe } from '../../systems/state/recipe.js';
import { pathSchema, plannedSchema, upgradedRecipe } from '../batch/planned.js';
import { COLLIDER_SHAPES, SOURCE } from '../ecs/components.js';
import { RING_STEPS, STAGES, STEP_FAILURES, type Stage } from '../ecs/ring.js';
import { type Dump, decodeDump } from '../formats/dump.js';
import { TAG_STRIDE } from '../geometry/mesh.js';
import { InputError, messageOf } from '../io/errors.js';
import { ASSET_CLASSES, SURFACE_KINDS } from '../model/kinds.js';
import { MAX_PAGE } from '../standard/rules.js';

const MAX_BYTES = 1e9;
const MAX_GATES = 500;

export type DumpStep = Dump['steps'][number] & { readonly stage: Stage };

export interface Evidence {
  readonly dump: Dump;
  readonly recipe: Recipe;
  /** The failed asset's own steps. */
  readonly steps: readonly DumpStep[];
}

export const evidenceOf = (dump: Dump, recipe: Recipe): Evidence => ({
  dump,
  recipe,
  steps: dump.steps.slice(dump.firstStep) as DumpStep[],
});

const text = z.string();
const level = z.int().min(-1).max(SOURCE);
const orEmpty = (names: readonly string[]) => z.enum(['', ...names]);
/** The reader made it, so its items are numbers. */
const numbers = (multiple: number) => z.custom<number[]>((list) => Array.isArray(list) && list.length % multiple === 0);

const geometry = z
  .object({ positions: numbers(3), indices: numbers(3), tags: numbers(1), channels: numbers(1), layout: z.array(text) })
  .refine(({ indices, tags }) => tags.length === (indices.length / 3) * TAG_STRIDE)
  .refine(({ indices, channels, layout }) => channels.length === indices.length * layout.length);

const dumpSchema = z
  .object({
    ...Object.fromEntries(
      ['id', 'engineVersion', 'engineHash', 'recipe', 'code', 'message', 'stack'].map((name) => [name, text]),
    ),
    sources: z.array(z.object({ path: pathSchema, sha256: text })),
    gates: z.array(z.object({ code: text, subject: text, message: text })).max(MAX_GATES),
    stage: orEmpty(STAGES),
    level,
    steps: z
      .array(z.object({ family: text, stage: z.enum(STAGES), level, failure: z.enum(STEP_FAILURES) }))
      .max(RING_STEPS),
    firstStep: z.int(),
    assetClass: orEmpty(ASSET_CLASSES),
    surface: orEmpty(SURFACE_KINDS),
    partNames: z.array(text),
    meshes: z.array(geometry),
    levels: z
      .array(
        z.object({
          index: level,
          pageSize: z.int().max(MAX_PAGE),
          copies: z.array(z.object({ matrices: numbers(16) })),
        }),
      )
      .max(SOURCE + 1),
    colliders: z.array(
      z.object({
        shape: z.enum(COLLIDER_SHAPES),
        pose: numbers(1).refine(({ length }) => length === 7),
        size: numbers(1).refine(({ length }) => length === 3),
        hullPositions: numbers(3),
        hullIndices: numbers(3),
      }),
    ),
  })
  .refine(({ steps, firstStep }) => firstStep <= steps.length, { path: ['firstStep'] });

async function readBytes(file: string): Promise<Uint8Array> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Error('it is not a file; name one, such as out/dumps/Dump_crate_1.bin');
    if (stats.size > MAX_BYTES) throw new Error('it is over 1 GB, which no dump is');
    return await readFile(file);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(`${file}: ${missing ? 'there is no such file' : messageOf(error)}`);
  }
}

export async function readDump(file: string): Promise<Evidence> {
  const dump = decodeDump(await readBytes(file), file);
  const damaged = (field: string): InputError => new InputError(`${file}: the dump is damaged: ${field} is not valid`);
  const check = (schema: z.ZodType, value: unknown, ...within: string[]): void => {
    const { error } = schema.safeParse(value);
    if (error) throw damaged([...within, ...error.issues[0].path].join('.'));
  };
  check(dumpSchema, dump);
  let recipe: Recipe;
  try {
    recipe = upgradedRecipe(JSON.parse(dump.recipe), dump.engineVersion);
  } catch {
    throw damaged('recipe');
  }
  check(plannedSchema, recipe, 'recipe');
  return evidenceOf(dump, recipe);
}
