// Products of a triangle's sides. They are written to an array, so that no number is boxed.

/** Writes (b - a) x (c - a), then its length, which is twice the triangle's area. */
export function crossOf(points: Float32Array, a: number, b: number, c: number, out: Float64Array): void {
  const ux = points[b * 3] - points[a * 3];
  const uy = points[b * 3 + 1] - points[a * 3 + 1];
  const uz = points[b * 3 + 2] - points[a * 3 + 2];
  const vx = points[c * 3] - points[a * 3];
  const vy = points[c * 3 + 1] - points[a * 3 + 1];
  const vz = points[c * 3 + 2] - points[a * 3 + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
  out[3] = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
}

/** Writes the dot products of the sides from a: ab.ab, ab.ac and ac.ac. */
export function sideProducts(points: Float32Array, a: number, b: number, c: number, out: Float64Array): void {
  out[0] = out[1] = out[2] = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = points[b * 3 + axis] - points[a * 3 + axis];
    const v = points[c * 3 + axis] - points[a * 3 + axis];
    out[0] += u * u;
    out[1] += u * v;
    out[2] += v * v;
  }
}
