// Drops the lowest bit of a painted page where no eye would see it. Being noise, it is a tenth of a package's weight.

/** Of 255. A smoother surface mirrors its surroundings, which would show the steps in its normals. */
const LEAST_ROUGHNESS: u8 = 100;

/** Only `colors` may have a fourth channel, which is kept whole. A level normal is even already. */
export function coarsen(colors: usize, channels: i32, normals: usize, orm: usize, texels: i32): void {
  const lowest = channels === 4 ? i32x4.splat(0x010101) : i8x16.splat(1);
  for (let at = 0; at < channels * texels; at += 16)
    v128.store(colors + at, v128.andnot(i8x16.add_sat_u(v128.load(colors + at), lowest), lowest));
  for (let at = 0; at < 3 * texels; at += 3) {
    if (load<u8>(orm + at, 1) < LEAST_ROUGHNESS) continue;
    store<u16>(normals + at, load<u16>(normals + at) & 0xfefe);
    store<u8>(normals + at, load<u8>(normals + at, 2) | 3, 2);
  }
}
