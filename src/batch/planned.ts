// One asset's recipe as it comes back from outside the process: from the queue, or from a dump.
import { z } from 'zod';
import { MASK_CARRIERS, type Recipe, TEXTURE_ROUTES } from '../../systems/state/recipe.js';
import type { Manifest } from '../formats/manifest.js';
import { ASSET_CLASSES, SURFACE_KINDS } from '../model/kinds.js';
import { MAX_PAGE, MIN_PAGE } from '../standard/rules.js';
import { DEFAULT_STANDARD } from '../standard/standard.js';
import { MAX_NAME_LENGTH, MAX_SEED } from './limits.js';
import { parameterValue, settingsSchema } from './settings.js';

const perClass = <T extends z.ZodType>(figure: T) => z.record(z.enum(ASSET_CLASSES), figure);
const positive = z.number().positive();
const page = z.int().min(MIN_PAGE).max(MAX_PAGE);
const standardSchema = z.object({
  budgets: perClass(z.tuple([positive, positive, positive, positive])),
  texelDensity: perClass(positive),
  pageSizes: perClass(z.tuple([page, page])),
  bevelWidths: perClass(z.tuple([positive, positive])),
  likeness: z.tuple([positive, positive, positive, positive]),
  warnings: z.array(z.string()),
});

export const pathSchema = z.string().regex(/^[^\0]+$/);

export const plannedSchema = z.object({
  id: z
    .string()
    .regex(/^\w+$/)
    .max(MAX_NAME_LENGTH + `_${MAX_SEED}`.length),
  source: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('archetype'), name: z.string() }),
    z.object({ kind: z.literal('module'), path: pathSchema }),
    z.object({
      kind: z.literal('mesh'),
      path: pathSchema,
      class: z.enum(ASSET_CLASSES),
      surface: z.enum(SURFACE_KINDS),
      size: positive.optional(),
      material: z.string().optional(),
      ...settingsSchema.pick({ conform: true, up: true, units: true, pivot: true }).shape,
    }),
  ]),
  seed: z.int().min(0).max(MAX_SEED),
  quality: z.number().min(0).max(1),
  set: z.record(z.string(), parameterValue),
  textures: z.enum(TEXTURE_ROUTES),
  masks: z.enum(MASK_CARRIERS),
  bevel: z.boolean(),
  proof: z.boolean(),
  atlas: settingsSchema.shape.atlas,
  palette: z.record(z.string(), z.string()),
  grade: settingsSchema.shape.grade,
  standard: standardSchema,
});

/** Release 0.1.0 conformed every mesh, and its standard had no limits of likeness. */
export function upgradedRecipe(recipe: Recipe, engineVersion: string): Recipe {
  if (engineVersion !== '0.1.0') return recipe;
  const { source, standard } = recipe;
  return {
    ...recipe,
    source: source.kind === 'mesh' ? { ...source, conform: true } : source,
    standard: { ...standard, likeness: DEFAULT_STANDARD.likeness },
  };
}

/** What bakes a package again. Its source's path is only the file's name. */
export const recipeOfPackage = ({ recipe, standard, engineVersion }: Manifest): Recipe =>
  upgradedRecipe({ ...JSON.parse(recipe), standard: JSON.parse(standard) }, engineVersion);
