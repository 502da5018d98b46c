// Where a vertex animation texture keeps each vertex of each frame.
import type { Clip, Model, VertexAnimation } from './model.js';

/** An offset is this many steps from its least to its most. */
export const VAT_STEPS = 65535;

export const VAT_LAYOUT = [
  'Three 8-bit RGB maps a level, linear, unfiltered and uncompressed: High, Low and Normal',
  "TEXCOORD_2 is the centre of a vertex's texel in frame 0; frame f lies f * rows_per_frame rows lower",
  'A clip holds frames first_frame to first_frame + frames, of which the last repeats the first',
  'position = POSITION + mix(offset_min, offset_max, (256 * High + Low) / 65535), with High and Low as bytes',
  'normal = 2 * Normal / 255 - 1',
];

/** The keys of all the clips before this one, or of every clip. */
export function framesBefore({ clips = [] }: Pick<Model, 'clips'>, clip?: Clip): number {
  return clips.slice(0, clip && clips.indexOf(clip)).reduce((sum, { times }) => sum + times.length, 0);
}

/** The texel that TEXCOORD_2 names, counted along the rows. */
export const texelOf = ({ high: { width, height } }: VertexAnimation, uvs: Float32Array, vertex: number): number =>
  Math.floor(uvs[vertex * 2 + 1] * height) * width + Math.floor(uvs[vertex * 2] * width);
