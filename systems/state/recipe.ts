import { isDeepStrictEqual } from 'node:util';
import type { Placement } from '../../src/import/placement.js';
import type { AssetClass, SurfaceKind } from '../../src/model/kinds.js';
import { FAR_PAGE } from '../../src/standard/rules.js';
import { DEFAULT_STANDARD, type Standard } from '../../src/standard/standard.js';
import type { Grade } from '../../src/texture/grade.js';

export const TEXTURE_ROUTES = ['baked', 'shared'] as const;
export type TextureRoute = (typeof TEXTURE_ROUTES)[number];
export const MASK_CARRIERS = ['mask', 'color0'] as const;
export type MaskCarrier = (typeof MASK_CARRIERS)[number];

export interface MeshSettings extends Placement {
  readonly class: AssetClass;
  readonly surface: SurfaceKind;
  /** Bevels, unwraps and paints it, though somebody has made those choices. */
  readonly conform?: boolean;
  /** One of our surfaces, in place of the mesh's own look. */
  readonly material?: string;
}

export type RecipeSource =
  | { readonly kind: 'archetype'; readonly name: string }
  /** A user's archetype. Paths are absolute, and never reach a package. */
  | { readonly kind: 'module'; readonly path: string }
  | ({ readonly kind: 'mesh'; readonly path: string } & MeshSettings);

/** One asset, as plain data. Its package is a pure function of this, the files it names and the engine's version. */
export interface Recipe {
  readonly id: string;
  readonly source: RecipeSource;
  readonly seed: number;
  readonly quality: number;
  /** The archetype's parameters. */
  readonly set: Readonly<Record<string, number | string | boolean>>;
  readonly textures: TextureRoute;
  readonly masks: MaskCarrier;
  readonly bevel: boolean;
  readonly proof: boolean;
  /** The largest page, in pixels. */
  readonly atlas?: number;
  /** Role to `#rrggbb`. */
  readonly palette: Readonly<Record<string, string>>;
  /** As `mergeGrades` gives it: absent where it would change nothing. */
  readonly grade?: Grade;
  readonly standard: Standard;
  /** How many a scene draws at each level, from LOD0. For `profile`: it has no effect on the package. */
  readonly instances?: readonly number[];
}

/** Whether the user has chosen what decides how alike the levels can look. Our archetypes are held to that under our own figures. */
export function isUsersDesign(
  { source, atlas = FAR_PAGE, palette, grade }: Omit<Recipe, 'standard'>,
  standard: Standard,
): boolean {
  const isOurs = (key: 'budgets' | 'pageSizes'): boolean => isDeepStrictEqual(standard[key], DEFAULT_STANDARD[key]);
  const isRecolored = Object.keys(palette).length > 0 || grade !== undefined;
  const isChanged = atlas < FAR_PAGE || isRecolored || !isOurs('budgets') || !isOurs('pageSizes');
  return source.kind !== 'archetype' || isChanged;
}
