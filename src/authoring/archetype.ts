import type { AssetClass, SurfaceKind } from '../model/kinds.js';
import type { Model, PosedShape, Quat, Vec3 } from '../model/model.js';
import type { PerLevel } from '../standard/standard.js';
import type { Surface } from '../texture/surface.js';
import type { Kit } from './kit.js';
import type { Bone, Loop } from './motion.js';
import type { Parameters, Values } from './parameters.js';
import type { Random } from './random.js';
import type { Shape } from './shape.js';

/** A named point. Its node's +Z is `forward`. */
export interface Attachment {
  readonly position: Vec3;
  readonly forward?: Vec3;
  /** Where its +Y leans. Default: up. */
  readonly up?: Vec3;
  /** A socket's kind of connector. */
  readonly type?: string;
  /** The types that it may be joined to. Default: its own. */
  readonly mates?: readonly string[];
  /** Built to be joined, and so left without trim. */
  readonly hidden?: boolean;
  /** One of the plan's bones, which it then moves with. */
  readonly bone?: string;
}

export interface GivenShape extends PosedShape {
  readonly trigger?: boolean;
  /** One of the plan's pivots, which it then moves with. */
  readonly pivot?: string;
  /** Or one of its bones. */
  readonly bone?: string;
  readonly layer?: string;
}

export interface Collision {
  /** How solid colliders are fitted. Default: `none` for plants, `hulls` for rock, else `primitives`. */
  readonly fit?: 'primitives' | 'hulls' | 'none';
  /** Parts that nothing collides with. */
  readonly ignore?: readonly string[];
  /** Shapes given outright, in the asset's space. */
  readonly shapes?: readonly GivenShape[];
  /** The physics layer of solid colliders that stand still. Default: by class. */
  readonly layer?: string;
  /** Why, where there is no solid collider. */
  readonly reason?: string;
}

/** What the engine reads from a plan. An archetype adds its own dimensions beside these. */
export interface Plan {
  /** The names lose their `SOCKET_`, `ANCHOR_` and `PIVOT_` prefixes here. */
  readonly sockets?: Readonly<Record<string, Attachment>>;
  readonly anchors?: Readonly<Record<string, Attachment>>;
  readonly pivots?: Readonly<Record<string, { readonly position: Vec3; readonly axis: Vec3 }>>;
  /** A skeleton, parents first. With one, LOD0 to LOD2 are skinned. */
  readonly bones?: Readonly<Record<string, Bone>>;
  /** With `vat`, the skin's clips are baked into vertex animation textures, and the skin is left out. */
  readonly animation?: 'skin' | 'vat';
  readonly collision?: Collision;
  /** Triangle budgets, where this size of asset should have fewer than its class allows. */
  readonly budgets?: PerLevel;
  /** Pixels per metre, where a small asset is seen from closer than its class supposes. The largest page still holds. */
  readonly texelDensity?: number;
  /** The largest page in pixels, a power of two below the class's own, where the detail tile carries the sharpness. */
  readonly pageSize?: number;
  /** Turns the frame that tiles are projected in, as for tilted beds. */
  readonly grain?: Quat;
  /** Metres that occlusion rays reach: about the size of the hollows. Default: an eighth of the diagonal. */
  readonly occlusionReach?: number;
  /** Edges that turn by more degrees are hard, where that is fewer than its kind of surface allows: for crisp facets. */
  readonly crease?: number;
  /** Metres that a vertex whose R is 255 may move. */
  readonly sway?: number;
  /** For a plant: the first level that is drawn as its picture, clipped out of the sheets that it emits. Default 3. */
  readonly cardsFrom?: number;
  /** Stated in the manifest. */
  readonly facts?: Readonly<Record<string, number | string | boolean>>;
}

export interface ArchetypeGate {
  readonly code: string;
  /** What the figure is, such as "the share of the outline's turning that lies in corners". */
  readonly measures: string;
  readonly comparison: 'at-most' | 'at-least';
  readonly limit: number;
  measure(model: Model): number;
}

/** A picture of LOD0. */
export interface Study {
  /** With its own materials, or its triangles over a colour for each slot. */
  readonly style: 'finished' | 'topology';
  /** Default: all. */
  readonly parts?: readonly string[];
  readonly hideGlass?: boolean;
  /** Degrees from the front toward +X, and above level. Default: 35 and 22. */
  readonly from?: readonly [azimuth: number, elevation: number];
}

export interface Archetype<
  P extends Parameters = Parameters,
  Design extends object = object,
  Slot extends string = string,
> {
  readonly name: string;
  readonly description: string;
  readonly class: AssetClass;
  readonly surface: SurfaceKind;
  /** An open sheet of class `geology`. Its plan gives one `collider.trimesh`, and every level keeps its border's vertices. */
  readonly ground?: boolean;
  readonly parameters: P;
  /**
   * How the levels are made. `emit` (the default) emits each at its own detail. `collapse` emits one dense mesh and
   * reduces it to each budget, which suits implicit surfaces.
   */
  readonly levels?: 'emit' | 'collapse';
  /**
   * Vertex channels of its own, one number each. `nx`, `ny` and `nz`, in a row, hold the normal of the true surface, of
   * any length. Where they are left at 0, the triangles decide it.
   */
  readonly channels?: readonly string[];
  /** What the mask's alpha means on this asset. */
  readonly maskAlpha?: string;
  /** Whether shaders read that alpha as thickness. Default: on an organic surface with no `maskAlpha`. */
  readonly alphaIsThickness?: boolean;
  readonly gates?: readonly ArchetypeGate[];
  /** Proof pictures beside the usual ones, by the name of their file. */
  readonly proofs?: Readonly<Record<string, Study>>;
  /** Decides everything but the triangles. It never sees quality. `seed` lets one seed stand for a set design. */
  plan(values: Values<P>, random: Random, seed: number): Design & Plan;
  /** The material slots, in order. */
  surfaces(plan: Design & Plan): Readonly<Record<Slot, Surface>>;
  emit(plan: Design & Plan, kit: Kit<Slot>): void;
  /** The HLOD as one shape, where collapsing LOD2 would not do: a hollow module must stay open, and keep its lips. */
  hlod?(plan: Design & Plan, kit: Kit<Slot>): Shape<Slot>;
  /** Loops that move the plan's bones, its pivots or the whole asset. */
  clips?(plan: Design & Plan): Readonly<Record<string, Loop>>;
}

export function defineArchetype<const P extends Parameters, Design extends object, Slot extends string>(
  archetype: Archetype<P, Design, Slot>,
): Archetype<P, Design, Slot> {
  return archetype;
}
