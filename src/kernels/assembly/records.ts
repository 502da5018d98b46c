// The memory that the kernels share with src/texture, which fills these records field by field.

/** Bytes from one corner record to the next; a triangle has three. */
export const CORNER = 64;
export const TRIANGLE = 3 * CORNER;

// A corner of a scene: position and part; normal and material; u, v, growth, charted; red, green, alpha.
// With a PbrMaterial, the last two are two pairs of coordinates, and a colour.
// A corner of a level being painted: position and part; normal, and how deep a card looks (0 on a solid); tangent and
// handedness; atlas pixel, 1 where the level's own normal stands (or minus an enlarged island's zoom), and 1 on a card.
export const POSITION = 0;
export const NORMAL = 16;
export const COORDINATES = 32;
export const AUTHORED = 48;
export const TANGENT = 32;
export const PIXEL = 48;

/** A field of a triangle's corners at the barycentric weights of its second and third. */
export function interpolate(triangle: usize, field: usize, second: f32, third: f32): v128 {
  return interpolateAt(triangle + field, f32x4.splat(second), f32x4.splat(third));
}

/** The same, from the address of the first corner's field, with each weight in every lane. */
export function interpolateAt(field: usize, second: v128, third: v128): v128 {
  const first = v128.load(field);
  const toSecond = f32x4.mul(f32x4.sub(v128.load(field, CORNER), first), second);
  return f32x4.add(first, f32x4.add(toSecond, f32x4.mul(f32x4.sub(v128.load(field, 2 * CORNER), first), third)));
}

/** RGB or RGBA bytes. `pixels` is 0 where there is none. */
@unmanaged
export class Texture {
  pixels: usize = 0;
  width: i32 = 0;
  height: i32 = 0;
  channels: i32 = 0;
}

/**
 * Colours are linear, with a roughness in w. Its tile holds height, tone, accent and breakup. A layer that is read from a
 * package has maps in place of its colours and metal, and its tile is the ORM map, with the same breakup.
 */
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
  tile!: Texture;
  colorMap!: Texture;
  normalMap!: Texture;
  translucency: f32 = 0;
}
export const LAYER_BYTES = 144;

@unmanaged
export class LayerStack {
  layers: usize = 0;
  layerCount: i32 = 0;
  sheet!: Texture;
  sheetDepth: f32 = 0;
  /** The sheet's lowest u and v, and 1 over its width and height. */
  sheetArea!: v128;
  /** The first mark is alpha. */
  sheetCuts: i32 = 0;
}

/** A map of a PbrMaterial. Its u is `across` times a corner's two pairs of coordinates, plus an offset. */
@unmanaged
export class MapUse {
  across!: v128;
  down!: v128;
  offsetU: f32 = 0;
  offsetV: f32 = 0;
  /** A Texture for each mip, side by side. 0 where there is no map. */
  mips: usize = 0;
  lastMip: i32 = 0;
  /** Repeat, clamp or mirror. */
  wrapU: i32 = 0;
  wrapV: i32 = 0;
  nearest: i32 = 0;
}

@unmanaged
export class PbrMaterial {
  color!: v128;
  emission!: v128;
  /** Roughness, metal, transmission and clearcoat. */
  finish!: v128;
  normalScale: f32 = 0;
  /** 0 where alpha does not clip. */
  cutoff: f32 = 0;
  blends: i32 = 0;
  /** It blends, or is glass. */
  isClear: i32 = 0;
  twoSided: i32 = 0;
  unlit: i32 = 0;
  /** It has a base colour map, and its other maps have the same size and place. */
  isOnePage: i32 = 0;
  /** The cosine and sine of its turn from the tangent, each times its strength. */
  anisotropyU: f32 = 0;
  anisotropyV: f32 = 0;
  colorMap!: MapUse;
  normalMap!: MapUse;
  roughnessMetalMap!: MapUse;
  emissionMap!: MapUse;
  anisotropyMap!: MapUse;
}

/** One picture to draw. A point's x, y and z weigh three vectors, which with the offset give its column, row and depth. */
@unmanaged
export class PictureJob {
  x!: v128;
  y!: v128;
  z!: v128;
  offset!: v128;
  toEye!: v128;
  corners: usize = 0;
  triangles: i32 = 0;
  /** A pointer to a PbrMaterial for each. */
  materials: usize = 0;
  hasClear: i32 = 0;
  room: usize = 0;
  backdrop: i32 = 0;
  /** In pixels. The next three have a word for each sample. */
  size: i32 = 0;
  depths: usize = 0;
  owners: usize = 0;
  samples: usize = 0;
  pixels: usize = 0;
}

/** Where a sample of a fitted level lies on its triangle, and how LOD0's normal differs along that one's tangents. */
@unmanaged
export class Place {
  second: f32 = 0;
  third: f32 = 0;
  tiltU: f32 = 0;
  tiltV: f32 = 0;
  /** Of the mip that it reads. */
  mipSide: i32 = 0;
}
export const PLACE = 20;

/** One view of a level that is being fitted to LOD0, or of LOD0 itself. */
@unmanaged
export class FitJob extends PictureJob {
  /** Four words a sample: base colour; normal and roughness; emission and metal; the colour on screen and coverage. */
  looks: usize = 0;
  /** An emission map holds the glow times this. */
  glowScale: f32 = 0;
  /** LOD0's looks. The rest is for the level alone. */
  wanted: usize = 0;
  /** A v128 a pixel: what it lacks of LOD0's colour and coverage. */
  residuals: usize = 0;
  /** A Place a sample. */
  places: usize = 0;
  /** A word a sample, where the level clips: the colour that lies behind it. Its depth takes the place of `samples`. */
  behind: usize = 0;
  /** Four v128 a corner: the rows of the normal equations of its move, and their right side. 0 where nothing moves. */
  moves: usize = 0;
  /** CORRECTION bytes a texel. */
  corrections: usize = 0;
  pageSize: i32 = 0;
  colorChannels: i32 = 0;
  baseColor: usize = 0;
  normals: usize = 0;
  orm: usize = 0;
  emission: usize = 0;
  /** Counts the points that have been scattered over a mip's texels. */
  scattered: u32 = 0;
}

/** A texel's triangle on the level and on the source, each with the weights of its second and third corners. */
@unmanaged
export class Texel {
  level: usize = 0;
  levelSecond: f32 = 0;
  levelThird: f32 = 0;
  source: usize = 0;
  sourceSecond: f32 = 0;
  sourceThird: f32 = 0;
  column: i32 = 0;
  row: i32 = 0;
}
export const TEXEL = 32;

/** From an asset's space to that in which its tiles are projected: three axes and an offset. */
@unmanaged
export class PatternFrame {
  x!: v128;
  y!: v128;
  z!: v128;
  offset!: v128;
}

/** A triangle of a proof picture, on the shared route. Its corners hold their masks at AUTHORED, and their place in the
 * atlas after their position and their normal. */
@unmanaged
export class Shading {
  pattern!: PatternFrame;
  stack!: LayerStack;
  corners: usize = 0;
  patchesPerMetre: f32 = 0;
  /** 1 where the green mask holds the dirt of hollows. */
  weathering: f32 = 0;
  /** Room for the results: colour and roughness; emission and metal; the rise to each of two neighbours, openness and translucency. */
  results: usize = 0;
  /** Openness, wear and grime, in place of the masks'. */
  causes!: Texture;
}

/** One page to paint. */
@unmanaged
export class PaintJob {
  pattern!: PatternFrame;
  sourceCorners: usize = 0;
  sourceTree: usize = 0;
  /** The parts that this level has dropped, and how far from its surface to look for them. */
  droppedTree: usize = 0;
  cage: f32 = 0;
  /** Whether the base colour has alpha. */
  hasAlpha: i32 = 0;
  /** Above 0, a solid is cut away where the source is further off than this. */
  trim: f32 = 0;
  /** Whether glass is painted as it looks, for a material that is none. */
  isOpaque: i32 = 0;
  /** The emission map holds its glow times this. */
  glowScale: f32 = 0;
  /** A pointer for each material: to a PbrMaterial if `keepsLook`, else to a LayerStack. */
  materials: usize = 0;
  keepsLook: i32 = 0;
  /** 1 where edges wear and grime runs, 0 on living tissue. */
  weathering: f32 = 0;
  diagonal: f32 = 0;
  texelsPerMetre: f32 = 0;
  levelCorners: usize = 0;
  size: i32 = 0;
  owners: usize = 0;
  heights: usize = 0;
  /** Two grids of v128, each with a cell for every probe and a border of one. Both start as zeros. */
  probes: usize = 0;
  /** Room for three rows of cells as Texels, with three to spare in each. */
  lists: usize = 0;
  baseColor: usize = 0;
  normals: usize = 0;
  orm: usize = 0;
  emission: usize = 0;
  anisotropy: usize = 0;
  /** As `materials`, for enlarged islands. */
  fineMaterials: usize = 0;
  /** These start as 0. The leaf of the source's tree to try first for a nearest point; and the tree and leaf that a ray last met. */
  lastLeaf: usize = 0;
  lastTree: usize = 0;
  lastHit: usize = 0;
}
