// The figures of the layer blend, for the kernel and the shader alike. AssemblyScript reads this, so it holds only numbers.

/** A triplanar projection with less than this share of the weight is dropped, so that most points need one sample. */
export const TRIPLANAR_CUTOFF = 0.04;
/** In tiles. It keeps the projection along z from mirroring the one along x at their border. */
export const TRIPLANAR_SHIFT = 0.37;
/** A layer that could show less than this is not sampled. */
export const MIN_VISIBLE_SHARE = 0.002;
export const MIN_SOFTNESS = 0.01;

/** The steepest that relief may tilt a normal, as rise over run. */
export const MAX_SLOPE = 1.5;
/** The least that a normal map's z may be, squared, when it is turned into a slope. */
export const MIN_NORMAL_Z_SQUARED = 0.04;

/** Rust and dirt are grittier than the paint that they lie on: the detail's gain for each unit of roughness over its own. */
export const GRIT_GAIN = 7;

/** The green mask holds the dirt of hollows as well as grime: cavity * (CAVITY_DIRT + CAVITY_DIRT_UP * normal.y). */
export const CAVITY_DIRT = 0.45;
export const CAVITY_DIRT_UP = 0.25;
/** The ambient light that reaches a point which is wholly occluded. */
export const MIN_AMBIENT = 0.12;

/** The share of its translucency that the thickest tissue loses. */
export const THICKNESS_SHADE = 0.8;

/** The noise of `patches`: its cells along an asset's diagonal, and its second octave. */
export const PATCHES_ACROSS = 5;
export const PATCH_LACUNARITY = 2.7;
export const PATCH_GAIN = 0.5;
/** Brings gradient noise to about -1..1. */
export const NOISE_SCALE = 1.6;

// A page that is seen larger than its texels has its edges drawn together: see src/shader/crisp.ts.

/** Texels: the most that a lookup moves. */
export const CRISP_REACH = 0.7;
/** Pixels across which an edge that was one texel wide then changes. */
export const CRISP_PIXELS = 1;
/** A step in the encoded green that is much less than this is no edge. */
export const CRISP_FLOOR = 0.012;
/** How far an edge frays, for each unit of roughness over that of a smooth surface. */
export const FRAY = 2.2;
export const FRAY_FROM = 0.25;
