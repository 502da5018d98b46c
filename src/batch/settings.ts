// What may be asked for, checked by one schema whether it comes from a recipe, the command line or the library.
import { z } from 'zod';
import { MASK_CARRIERS, TEXTURE_ROUTES } from '../../systems/state/recipe.js';
import { PIVOTS, UNITS, UP_AXES } from '../import/placement.js';
import { InputError } from '../io/errors.js';
import { explain } from '../io/yaml.js';
import { ASSET_CLASSES, LEVEL_NAMES, SURFACE_KINDS } from '../model/kinds.js';
import { MAX_PAGE } from '../standard/rules.js';
import { BIOMES } from '../texture/grade.js';
import { MAX_NAME_LENGTH, MAX_SHARDS, MAX_TIMEOUT_SECONDS, MAX_WORKERS } from './limits.js';
import { parseSeeds, SEEDS_EXPECTED } from './seeds.js';

/** Below this, the padding round one island fills the page. */
const MIN_ATLAS = 32;
const PAGES = Array.from({ length: Math.log2(MAX_PAGE / MIN_ATLAS) + 1 }, (_, step) => MIN_ATLAS << step);

export const expected = (what: string) => ({
  error: ({ input }: { input?: unknown }) => `expected ${what}, found ${JSON.stringify(input)?.slice(0, 60)}`,
});

export const word = <const Words extends readonly string[]>(words: Words) =>
  z.preprocess((given) => (typeof given === 'string' ? given.trim().toLowerCase() : given), z.enum(words));
const text = z.string().trim().min(1, expected('some text'));
const name = text.max(MAX_NAME_LENGTH);
const yesOrNo = z.preprocess(
  (given) => (/^(true|yes|on|1)$/i.test(`${given}`) ? true : /^(false|no|off|0)$/i.test(`${given}`) ? false : given),
  z.boolean(),
);

const seed = z.union([z.number(), z.string()]);
const seeds = z.union([seed, z.array(seed)], expected(SEEDS_EXPECTED)).transform((given, context) => {
  const ranges = parseSeeds(given);
  if (!ranges) context.addIssue(expected(SEEDS_EXPECTED).error({ input: given }));
  return ranges ?? [];
});

export const parameterValue = z.union([z.number(), z.string(), z.boolean()]);
const draw = z.union(
  [parameterValue, z.strictObject({ min: z.number(), max: z.number() }), z.array(parameterValue).min(1)],
  expected('a value, { min, max } or a list to pick from'),
);
/** A parameter's value, or how to draw one for each seed. */
export type Draw = z.output<typeof draw>;

/** A flag or a spreadsheet gives it as text. */
const between = (least: number, most: number) =>
  z.preprocess(
    (given) => (typeof given === 'string' && /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(given) ? Number(given) : given),
    z.number().min(least).max(most),
  );

export const gradeSchema = z
  .strictObject({
    biome: word(BIOMES).describe('Deeper is cooler, greyer and darker. Default: shallow.'),
    saturation: between(0, 2).describe('0 is grey. Default: 1.'),
    value: between(0.5, 1.5).describe('Darker or lighter. Default: 1.'),
    age: between(0, 1).describe('Fades toward the colour of silt. Default: 0.'),
    imports: yesOrNo.describe("Also grade a mesh's own look. Default: false."),
  })
  .partial();

export const MESH_KEYS = ['class', 'surface', 'size', 'material', 'conform', 'up', 'units', 'pivot'] as const;

export const settingsSchema = z
  .strictObject({
    seeds: seeds.describe('7, 1..100 or 3,9,12: an asset for each. Default: 1.'),
    quality: z.number().min(0).max(1).describe('More triangles and larger pages. Default: 0.7.'),
    set: z.record(z.string(), draw).describe("The archetype's parameters. A range or a list is drawn from by seed."),
    textures: word(TEXTURE_ROUTES).describe('Maps of its own, or tiles that a batch shares. Default: baked.'),
    masks: word(MASK_CARRIERS).describe('_MASK or COLOR_0. Default: mask.'),
    atlas: z
      .literal(PAGES, expected(`a power of two from ${MIN_ATLAS} to ${MAX_PAGE}`))
      .describe('The largest page, in pixels.'),
    standard: text.describe("A YAML file that overrides the standard's figures."),
    palette: text.describe('A YAML file that recolours by role, and may hold a grade.'),
    grade: gradeSchema.describe('Controls over every colour at once.'),
    proof: yesOrNo.describe('Draw the proof pictures. Default: true.'),
    bevel: yesOrNo.describe('Bevel sharp edges. Default: true.'),
    class: word(ASSET_CLASSES).describe('For meshes. Default: prop.'),
    surface: word(SURFACE_KINDS).describe('For meshes. Default: hard.'),
    size: z.number().positive().describe('For meshes: the longest side, in metres. Default: as in the file.'),
    material: text.describe('For meshes: a built-in surface, in place of their own look.'),
    conform: yesOrNo.describe('For meshes: bevel, unwrap and paint one that has materials of its own. Default: false.'),
    up: word(UP_AXES).describe("For meshes: the file's upward axis. Default: y, or what the file says."),
    units: word(UNITS).describe("For meshes: the file's unit of length. Default: m, or what the file says."),
    pivot: word(PIVOTS).describe("For meshes: where the origin lies. Default: the file's."),
    instances: z
      .array(z.int().min(0))
      .min(1)
      .max(LEVEL_NAMES.length)
      .describe('For profile: how many a scene draws at each level, from LOD0.'),
  })
  .partial();
export type Settings = z.output<typeof settingsSchema>;

export const DEFAULT_SETTINGS = {
  quality: 0.7,
  textures: 'baked',
  masks: 'mask',
  bevel: true,
  proof: true,
  class: 'prop',
  surface: 'hard',
} as const satisfies Settings;

export const entrySchema = z
  .strictObject({
    archetype: text.describe("A built-in archetype's name, or the path of your own."),
    mesh: text.describe('The path of a mesh.'),
    name: name.describe("Ids are <name>_<seed>. Default: the archetype's name or the file's."),
    id: name.describe('A fixed id, for an entry with one seed.'),
    ...settingsSchema.shape,
  })
  .partial();
export type EntryData = z.output<typeof entrySchema>;

const shard = z.string().transform((given, context) => {
  const [, index, count] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(given) ?? []).map(Number);
  if (!(index >= 1 && index <= count && count <= MAX_SHARDS))
    context.addIssue(expected(`I/N, with I from 1 to N and N at most ${MAX_SHARDS}`).error({ input: given }));
  return { index, count };
});

export const runSchema = z.object({
  out: z.string().min(1, expected('a folder')).default('out'),
  workers: z.int().min(1).max(MAX_WORKERS).optional(),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(600),
  force: z.boolean().default(false),
  replace: z.boolean().default(false),
  shard: shard.optional(),
  queue: z.string().optional(),
  sheet: z
    .string()
    .regex(/\.png$/i, expected('a file name that ends in .png'))
    .optional(),
});

/** The options that the schema knows and that are given. Throws an InputError that names the one at fault. */
export function checkOptions<Schema extends z.ZodObject>(schema: Schema, options: object): z.output<Schema> {
  const given = Object.entries(options).filter(([key, value]) => key in schema.shape && value !== undefined);
  const result = schema.safeParse(Object.fromEntries(given), { error: explain });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${path.join('.')}: ${message}`);
}
