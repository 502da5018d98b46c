// What src/proof lays out for a picture in perspective: things, and the views of them.
import { PatternFrame, PbrMaterial, Texture } from '../records';

/** Bytes a corner, beside its usual record: its four masks; then its growth, and 1 where it has surface coordinates. */
export const EXTRA = 32;

/** A tile of what is finer than a page, or than the first layer: the normal's x and y, tone and roughness. */
@unmanaged
export class Detail {
  pattern!: PatternFrame;
  /** A Texture for each mip, side by side. 0 where there is none. */
  mips: usize = 0;
  lastMip: i32 = 0;
  tilesPerMetre: f32 = 0;
  /** The mip that holds what the surface shows already. */
  coarseMip: f32 = 0;
  /** 0 where it holds only relief, and 2 where it grows with the roughness. */
  tints: f32 = 0;
}

/** A material, with what only our shaders add to it. */
@unmanaged
export class Finish {
  pbr!: PbrMaterial;
  detail!: Detail;
  /** On the shared route: a Shading for each of OCTAVES, from the finest. */
  shadings: usize = 0;
  translucency: f32 = 0;
  /** 1 where the mask's alpha is thickness. */
  hasThickness: f32 = 0;
  /** Multiplies the layers' glow. */
  brightness: f32 = 0;
  /** Whether the red of its roughness map is occlusion. */
  hasOcclusion: i32 = 0;
  /** Metres of glass that bend what lies behind. */
  thickness: f32 = 0;
}

/** One level of an asset, turned, evenly scaled and moved. */
@unmanaged
export class Thing {
  x!: v128;
  y!: v128;
  z!: v128;
  offset!: v128;
  corners: usize = 0;
  triangles: i32 = 0;
  extras: usize = 0;
  /** A pointer to a Finish for each material. */
  finishes: usize = 0;
  scale: f32 = 0;
  hasClear: i32 = 0;
}

/**
 * A camera and its buffers, which have four samples for each pixel. A point's x, y and z weigh three vectors, which with
 * the offset give its column and row from the middle, each times the third value; and its depth.
 */
@unmanaged
export class View {
  x!: v128;
  y!: v128;
  z!: v128;
  offset!: v128;
  eye!: v128;
  width: i32 = 0;
  height: i32 = 0;
  /** The side of a pixel: in perspective, at a depth of one metre. */
  pixelMetres: f32 = 0;
  isParallel: i32 = 0;
  /** So that an open shell casts its shadow from either side. */
  drawsBacks: i32 = 0;
  depths: usize = 0;
  /** Each sample's triangle. 0 in a view that needs only depths. */
  owners: usize = 0;
  /** Each sample's Thing. 0 in a view that shows only `loneThing`. */
  things: usize = 0;
  loneThing: usize = 0;
}

export function mipOf(mips: usize, mip: i32): Texture {
  return changetype<Texture>(mips + (mip << 4));
}
