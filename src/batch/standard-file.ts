import { z } from 'zod';
import { YamlFile } from '../io/yaml.js';
import { ASSET_CLASSES, type AssetClass, LEVEL_NAMES } from '../model/kinds.js';
import { CORRUPTION_GATES } from '../standard/gates/corruption.js';
import { QUALITY_GATES } from '../standard/gates/judge.js';
import { MAX_PAGE, MIN_PAGE } from '../standard/rules.js';
import { DEFAULT_STANDARD, type PerClass, type Standard } from '../standard/standard.js';

/** A section whose lines are all commented out is null, and changes nothing. */
export const named = <Name extends string, T>(names: readonly Name[], value: z.ZodType<T>) =>
  z.strictObject(Object.fromEntries(names.map((name) => [name, value.nullish()]))).nullish();

const risingPair = (value: z.ZodType<number>) =>
  z.tuple([value, value]).refine(([low, high]) => low <= high, 'expected the smaller figure first');

const pageSide = z
  .int()
  .min(MIN_PAGE)
  .max(MAX_PAGE)
  .refine((side) => (side & (side - 1)) === 0, 'expected a power of two');

/** A list gives the levels in order, from LOD0. */
const byLevel = (budgets: unknown): unknown =>
  Array.isArray(budgets)
    ? Object.fromEntries(budgets.map((budget, at) => [LEVEL_NAMES[at] ?? `item ${at + 1}`, budget]))
    : budgets;

const warning = z
  .string()
  .refine(
    (code) => !CORRUPTION_GATES.some((gate) => gate.code === code),
    'a gate for corrupt geometry cannot be lowered to a warning',
  )
  .pipe(z.enum(QUALITY_GATES.map(({ code }) => code)));

const overridesSchema = z
  .strictObject({
    budgets: named(ASSET_CLASSES, z.preprocess(byLevel, named(LEVEL_NAMES, z.int().min(2)))),
    texelDensity: named(ASSET_CLASSES, z.number().positive()),
    pageSizes: named(ASSET_CLASSES, risingPair(pageSide)),
    bevelWidths: named(ASSET_CLASSES, risingPair(z.number().positive())),
    likeness: z.preprocess(byLevel, named(LEVEL_NAMES, z.number().positive().max(1))),
    warnings: z.array(warning).nullish(),
  })
  .nullable();

const perClass = <T>(figure: (assetClass: AssetClass) => T): PerClass<T> =>
  Object.fromEntries(ASSET_CLASSES.map((assetClass) => [assetClass, figure(assetClass)])) as PerClass<T>;

/** The default standard, with the figures that a studio's YAML file names in place of its own. */
export function parseStandard(text: string, fileName: string): Standard {
  const file = new YamlFile(text, fileName);
  const { budgets, texelDensity, pageSizes, bevelWidths, likeness, warnings } = file.parse(overridesSchema) ?? {};
  const wrongAt = (level: number): number => likeness?.[LEVEL_NAMES[level]] ?? DEFAULT_STANDARD.likeness[level];
  return {
    budgets: perClass((name) => {
      const [lod0, lod1, lod2, hlod] = LEVEL_NAMES.map(
        (level, at) => budgets?.[name]?.[level] ?? DEFAULT_STANDARD.budgets[name][at],
      );
      if (lod0 >= lod1 && lod1 >= lod2) return [lod0, lod1, lod2, hlod];
      throw file.errorAt(
        ['budgets', name],
        `expected budgets that fall from LOD0 to LOD2, found ${lod0}, ${lod1}, ${lod2}`,
      );
    }),
    texelDensity: perClass((name) => texelDensity?.[name] ?? DEFAULT_STANDARD.texelDensity[name]),
    pageSizes: perClass((name) => pageSizes?.[name] ?? DEFAULT_STANDARD.pageSizes[name]),
    bevelWidths: perClass((name) => bevelWidths?.[name] ?? DEFAULT_STANDARD.bevelWidths[name]),
    likeness: [wrongAt(0), wrongAt(1), wrongAt(2), wrongAt(3)],
    warnings: [...new Set(warnings)].sort(),
  };
}
