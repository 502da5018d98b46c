import { Texture } from './records';
import { bytesOf, scale } from './simd';

/** The four channels of two pixels, in pairs, as 16 bits each. */
function pairAt(at: usize, step: i32): v128 {
  const both = i8x16.shuffle(
    v128.load32_zero(at),
    v128.load32_zero(at + step),
    0,
    16,
    1,
    17,
    2,
    18,
    3,
    19,
    4,
    20,
    5,
    21,
    6,
    22,
    7,
    23,
  );
  return i16x8.extend_low_i8x16_u(both);
}

/** Fills the next mip. Squares are near enough to linear light, in which a GPU averages an sRGB map. */
export function halveTexture(record: usize, isSrgb: i32): void {
  const from = changetype<Texture>(record);
  const to = changetype<Texture>(record + 16);
  const channels = to.channels;
  const right = from.width > 1 ? channels : 0;
  const below = from.height > 1 ? from.width * channels : 0;
  for (let row = 0, target = to.pixels; row < to.height; row++) {
    const end = target + to.width * channels;
    for (let at = from.pixels + 2 * row * below; target < end; at += 2 * right, target += channels) {
      const upper = pairAt(at, right);
      const lower = pairAt(at + below, right);
      let mean = scale(f32x4.convert_i32x4_s(i32x4.extadd_pairwise_i16x8_s(i16x8.add(upper, lower))), 0.25);
      if (isSrgb) {
        const squares = i32x4.add(i32x4.dot_i16x8_s(upper, upper), i32x4.dot_i16x8_s(lower, lower));
        mean = v128.shuffle<f32>(f32x4.sqrt(scale(f32x4.convert_i32x4_s(squares), 0.25)), mean, 0, 1, 2, 7);
      }
      store<i32>(target, bytesOf(mean));
    }
  }
}
