/** Where `measureTriangle` puts its figures, after the three parts of the unit normal. */
export const DOUBLE_AREA = 3;
export const LONGEST_SQUARED = 4;
export const MEASURES = 5;

/** Measures the triangle on three vertices, which need not be one of the mesh's. */
export function measureTriangle(out: Float64Array, positions: Float32Array, a: number, b: number, c: number): void {
  const ux = positions[b * 3] - positions[a * 3];
  const uy = positions[b * 3 + 1] - positions[a * 3 + 1];
  const uz = positions[b * 3 + 2] - positions[a * 3 + 2];
  const vx = positions[c * 3] - positions[a * 3];
  const vy = positions[c * 3 + 1] - positions[a * 3 + 1];
  const vz = positions[c * 3 + 2] - positions[a * 3 + 2];
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 0;
  const uu = ux * ux + uy * uy + uz * uz;
  const vv = vx * vx + vy * vy + vz * vz;
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  out[DOUBLE_AREA] = length;
  out[LONGEST_SQUARED] = Math.max(uu, vv, uu + vv - 2 * (ux * vx + uy * vy + uz * vz));
}

export const dot3 = (a: Float64Array, b: Float64Array): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function distanceSquared(positions: Float32Array, a: number, b: number): number {
  const x = positions[a * 3] - positions[b * 3];
  const y = positions[a * 3 + 1] - positions[b * 3 + 1];
  const z = positions[a * 3 + 2] - positions[b * 3 + 2];
  return x * x + y * y + z * z;
}
