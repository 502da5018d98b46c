// The memory that the kernels share with src/texture, which fills these records field by field.

/** Bytes from one corner record to the next; a triangle has three. */
export const CORNER = 64;
export const TRIANGLE = 3 * CORNER;

// A corner of a scene: position and part; normal and material; u, v, growth, charted; red, green, alpha (or a colour).
// A corner of a level being painted: position and part; normal; tangent and handedness; atlas pixel.
export const POSITION = 0;
export const NORMAL = 16;
export const COORDINATES = 32;
export const AUTHORED = 48;
export const TANGENT = 32;
export const PIXEL = 48;

/** A field of a triangle's corners at the barycentric weights of its second and third. */
export function interpolate(triangle: usize, field: usize, second: f32, third: f32): v128 {
  const first = v128.load(triangle + field);
  const toSecond = f32x4.sub(v128.load(triangle + field, CORNER), first);
  const toThird = f32x4.sub(v128.load(triangle + field, 2 * CORNER), first);
  return f32x4.add(first, f32x4.add(f32x4.mul(toSecond, f32x4.splat(second)), f32x4.mul(toThird, f32x4.splat(third))));
}

/** RGBA bytes. `pixels` is 0 where there is none. */
@unmanaged
export class Picture {
  pixels: usize = 0;
  width: i32 = 0;
  height: i32 = 0;
}

/** Colours are linear, with a roughness in w. Its tile holds height, tone, accent and breakup. */
@unmanaged
export class Layer {
  dark!: v128;
  light!: v128;
  accent!: v128;
  /** Weights of wear, grime, cavity, up. */
  weather!: v128;
  /** Weights of growth, alpha, patches, and a constant. */
  growth!: v128;
  /** Weights of the painter's three marks. */
  marks!: v128;
  metal: f32 = 0;
  glow: f32 = 0;
  relief: f32 = 0;
  thickness: f32 = 0;
  softness: f32 = 0;
  opacity: f32 = 0;
  tilesPerMetre: f32 = 0;
  followsSurface: i32 = 0;
  tile!: Picture;
}
export const LAYER_BYTES = 144;

@unmanaged
export class Stack {
  layers: usize = 0;
  layerCount: i32 = 0;
  sheet!: Picture;
  sheetDepth: f32 = 0;
  /** The sheet's lowest u and v, and 1 over its width and height. */
  sheetArea!: v128;
}

/** An imported material. */
@unmanaged
export class Look {
  color!: v128;
  emission!: v128;
  roughness: f32 = 0;
  metal: f32 = 0;
  normalScale: f32 = 0;
  colorMap!: Picture;
  normalMap!: Picture;
  roughnessMetalMap!: Picture;
  emissionMap!: Picture;
}
