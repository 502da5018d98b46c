// Undoes the two PNG filters that our own files have, for one row. Each of the three rows has 16 bytes to spare.

export function undoUp(filtered: usize, above: usize, row: usize, bytes: i32): void {
  for (let at = 0; at < bytes; at += 16)
    v128.store(row + at, i8x16.add(v128.load(filtered + at), v128.load(above + at)));
}

export function undoPaeth(filtered: usize, above: usize, row: usize, bytes: i32, channels: i32): void {
  let left = i16x8.splat(0);
  let corner = i16x8.splat(0);
  for (let at = 0; at < bytes; at += channels) {
    const up = v128.load8x8_u(above + at);
    const fromLeft = i16x8.abs(i16x8.sub(up, corner));
    const fromUp = i16x8.abs(i16x8.sub(left, corner));
    const fromCorner = i16x8.abs(i16x8.add(i16x8.sub(up, corner), i16x8.sub(left, corner)));
    const other = v128.bitselect(up, corner, i16x8.le_s(fromUp, fromCorner));
    const guess = v128.bitselect(left, other, i16x8.le_s(fromLeft, i16x8.min_s(fromUp, fromCorner)));
    left = v128.and(i16x8.add(guess, v128.load8x8_u(filtered + at)), i16x8.splat(255));
    corner = up;
    v128.store32_lane(row + at, i8x16.narrow_i16x8_u(left, left), 0);
  }
}
