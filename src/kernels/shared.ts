// What the kernels and their callers must agree on. Both compilers read this file, so it holds only plain numbers.

export const TAG_STRIDE = 4;
export const TAG_PART = 0;
export const TAG_SLOT = 1;
export const TAG_FLAGS = 2;
/** A piece of one emitter's surface over which `u` and `v` are continuous. On an import: the source's material. */
export const TAG_PATCH = 3;

/** Made by the bevel pass. */
export const BEVEL = 1;
/** With BEVEL: it replaces a convex edge or corner, where wear shows. */
export const CONVEX = 2;
/** Buried in another part or a connector. Its edges need no bevel. */
export const HIDDEN = 4;
/** Its `u` and `v` channels hold surface coordinates. */
export const CHARTED = 8;
/** A facet of a curved surface: an edge between two such triangles of one patch is neither hard nor bevelled. */
export const CURVED = 16;

export const NONE = -1;

/** What is given up when the budget cannot be reached otherwise. Each step includes those before it. */
export const KEEP_ALL = 0;
export const MOVE_BORDERS = 1;
export const CUT_STRUTS = 2;
export const MOVE_LOCKS = 3;
export const FOLD = 4;

/** A later candidate must beat the best by this factor, so that rounding noise does not choose between equals. */
export const CLEARLY_MORE = 1.01;

/** The side of a depth picture. */
export const DEPTH_PIXELS = 96;
/** How often the unwrap goes over its charts, to sew them. */
export const STITCH_ROUNDS = 6;

/** Of 255. A pixel is wrong where none within one of it, in the other picture, is this near in every channel. */
export const PLAINLY_WRONG = 32;
/** The side of the table of the room's light, and its steps of roughness. */
export const ROOM_SIDE = 64;
export const ROOM_BLURS = 8;
/** Bytes of sums for a texel of a page that is being fitted: base colour and their weight; tilt, roughness and metal; emission; alpha, its weight, and past weights. */
export const CORRECTION = 64;

/** Layers are drawn from tiles of this many texels a metre, or of a half, a quarter and so on. */
export const FINEST_OCTAVE = 2048;
export const OCTAVES = 10;
/** Of a pixel's side: what a map is averaged over. */
export const SHARPNESS = 0.8;
/** The side of the field of noise that waves and sand are made from. */
export const WAVE_SIDE = 512;

/** PNG's filters, as a row's first byte names them. */
export const FILTER_SUB = 1;
export const FILTER_UP = 2;
export const FILTER_AVERAGE = 3;
export const FILTER_PAETH = 4;
