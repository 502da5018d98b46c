import type { Pixels } from '../formats/png.js';
import { type MapUse, type Wrap, wrapped } from '../model/pbr.js';
import { LINEAR } from '../standard/gates/measure/texels.js';
import { type Bitmap, halve } from '../texture/bitmap.js';

const UNIT = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);

const within = (index: number, count: number, wrap: Wrap): number =>
  index >= 0 && index < count ? index : index < 0 === (wrap === 'repeat') ? count - 1 : 0;

/** A map. Its mips are made when first needed. */
export class Texture {
  private readonly mips: Required<Bitmap>[];
  private readonly values: Float32Array;

  constructor({ width, height, channels, pixels }: Pixels, encoding: 'srgb' | 'linear') {
    this.mips = [{ width, height, channels, pixels }];
    this.values = encoding === 'srgb' ? LINEAR : UNIT;
  }

  /** The finest mip with no more than about three texels to a pixel that covers `footprint` of the map's area. */
  mipFor(footprint: number): Required<Bitmap> {
    const { mips } = this;
    let mip = mips[0];
    for (let level = 1; footprint * mip.width * mip.height > 3 && mip.width * mip.height > 1; level++) {
      if (level === mips.length) mips.push(halve(mip));
      mip = mips[level];
    }
    return mip;
  }

  /** Bilinear, from 0 to 1. `at` holds u, v and the footprint. Alpha is read only where `result` has room for it. */
  sample(at: Float64Array, result: Float64Array, { wrap, nearest }: Pick<MapUse, 'wrap' | 'nearest'>): void {
    const { width, height, channels, pixels } = this.mipFor(at[2]);
    const { values } = this;
    const x = wrapped(at[0], wrap[0]) * width - 0.5;
    const y = wrapped(at[1], wrap[1]) * height - 0.5;
    const column = Math.floor(x) | 0;
    const row = Math.floor(y) | 0;
    const across = nearest ? Math.round(x - column) : x - column;
    const down = nearest ? Math.round(y - row) : y - row;
    const left = within(column, width, wrap[0]) * channels;
    const right = within(column + 1, width, wrap[0]) * channels;
    const top = within(row, height, wrap[1]) * width * channels;
    const bottom = within(row + 1, height, wrap[1]) * width * channels;
    for (let k = 0, count = Math.min(channels, result.length); k < count; k++) {
      const upper = values[pixels[top + left + k]] * (1 - across) + values[pixels[top + right + k]] * across;
      const lower = values[pixels[bottom + left + k]] * (1 - across) + values[pixels[bottom + right + k]] * across;
      result[k] = upper + (lower - upper) * down;
    }
  }
}
