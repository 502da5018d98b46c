import type { Refraction } from '../model/model.js';

/** A colour by its job. A palette file may give the role another value. */
export interface Color {
  readonly role: string;
  /** sRGB, as `#rrggbb`. */
  readonly hex: string;
  /** Multiplies the linear value, for a darker or lighter tone of the same role. */
  readonly gain?: number;
}

/** Role to `#rrggbb`. */
export type Palette = Readonly<Record<string, string>>;

/** Tiling fields for a pattern to mix. Each has a value for every pixel of the tile. */
export interface Fields {
  /** About -1 to 1, with `columns` by `rows` features across the tile in its first octave. */
  noise(options: { columns: number; rows?: number; octaves?: number; gain?: number }): Float32Array;
  /** Distances in cells: to the nearest cell's centre and to its border. `value` is 0 to 1, and constant in a cell. */
  cells(options: { columns: number; rows?: number; jitter?: number }): {
    centre: Float32Array;
    border: Float32Array;
    value: Float32Array;
  };
  /** `field`, looked up at places shifted by two other fields times `amount` of the tile. */
  warp(field: Float32Array, across: Float32Array, down: Float32Array, amount: number): Float32Array;
}

/** One pixel of a pattern. Each figure is 0 to 1. */
export interface Grain {
  height: number;
  /** From the layer's dark colour to its light one. */
  tone: number;
  /** How much of its accent colour shows. */
  accent: number;
  /** The layer appears first where this is lowest. Only the order matters. It also varies the roughness. */
  breakup: number;
}

/** Returns a function that fills in the grain of a pixel. A pattern is drawn once for each worker, so define it once. */
export type Pattern = (fields: Fields) => (pixel: number, grain: Grain) => void;

/** How much of a layer shows is the sum of these weights, each times its cause. 1 or more covers everything. */
export interface Cover {
  readonly always?: number;
  /** Convex edges, and the authored red mask. */
  readonly wear?: number;
  /** Runs below whatever juts out, and the authored green mask. */
  readonly grime?: number;
  readonly cavity?: number;
  readonly up?: number;
  readonly growth?: number;
  /** The authored alpha mask. */
  readonly alpha?: number;
  /** Broad noise over the whole asset, about -1 to 1. */
  readonly patches?: number;
  /** The painter's marks. */
  readonly a?: number;
  readonly b?: number;
  readonly c?: number;
}

export interface Layer {
  readonly name: string;
  readonly pattern: Pattern;
  /** The side of the tile. */
  readonly metres: number;
  /**
   * For a grain, such as orange peel, that a coarse page would average away and a fine one show as dents: on a baked
   * page the tile is `texels` across, and its slopes are `steepness` times their own. So fine a grain loses half of them.
   */
  readonly onPage?: { readonly texels: number; readonly steepness: number };
  readonly colors: readonly [dark: Color, light: Color, accent?: Color];
  readonly roughness: readonly [least: number, most: number, accent?: number];
  readonly metal?: boolean;
  /** Metres from the pattern's lowest point to its highest. A film with none takes the shape of the first layer. */
  readonly relief?: number;
  /** Metres that it stands proud; negative for a chip. */
  readonly thickness?: number;
  /** The share of its colour that it gives off as light. */
  readonly glow?: number;
  /** 0 to 1: darker and glossier. */
  readonly wetness?: number;
  /** 0 to 1: light that engine shaders let through from behind. */
  readonly translucency?: number;
  /** The first layer needs none. */
  readonly cover?: Cover;
  /** The width of its edge: 0.05 flakes, 1 fades. Default 0.3. */
  readonly softness?: number;
  /** Under 1 for a stain. */
  readonly opacity?: number;
  /** Lays the tile along the part's own coordinates, where it has them. By default it is projected, with v upward. */
  readonly followsSurface?: boolean;
}

/** One pixel of a painter's sheet. */
export interface Mark {
  /** Surface coordinates, and the pixel's side, in metres. */
  readonly u: number;
  readonly v: number;
  readonly pixel: number;
  /** Three causes for layers to cover by, each 0 to 1. */
  a: number;
  b: number;
  c: number;
  /** -1 to 1, times the painter's `depth`. */
  relief: number;
}

/** Draws stripes, lettering or ornament over a rectangle of surface coordinates. Drawn once for each worker. */
export interface Painter {
  /** Only the parts that an asset shows are drawn, in no fixed order. So `paint` must not depend on its earlier calls. */
  readonly sparse?: boolean;
  readonly area: readonly [u0: number, v0: number, u1: number, v1: number];
  /** Powers of two. */
  readonly pixels: readonly [width: number, height: number];
  readonly depth?: number;
  /** Cuts the surface away where mark `a` is under a half, and gives it two sides. `area` must be a square from 0, 0. */
  readonly cuts?: boolean;
  paint(mark: Mark): void;
}

export interface Surface {
  readonly name: string;
  /** From the bottom up. On the shared route, a viewer without our shader shows only the first. */
  readonly layers: readonly Layer[];
  readonly painter?: Painter;
  /** The projected tile whose finest relief, tone and roughness our shaders add. Default: the first layer. */
  readonly detail?: Layer;
  /** For leaves and fins. */
  readonly twoSided?: boolean;
  /** Above 0 for glass. */
  readonly transmission?: number;
  /** For glass that is a closed solid. Without it, glass is a thin sheet. */
  readonly refraction?: Refraction;
  readonly clearcoat?: number;
  /** Multiplies its layers' glow, for a lamp that is brighter than white. */
  readonly emissionStrength?: number;
}

export function defineSurface(surface: Surface): Surface {
  if (!surface.layers.length) throw new Error(`surface "${surface.name}" needs a layer`);
  return surface;
}
