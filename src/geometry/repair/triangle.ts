import type { Mesh } from '../mesh.js';
import { crossOf, sideProducts } from '../sides.js';

const [normal, products] = [new Float64Array(4), new Float64Array(3)];

/** Whether a triangle stands more than `height` over its longest edge. */
export function isHigherThan(
  { positions, indices }: Pick<Mesh, 'positions' | 'indices'>,
  triangle: number,
  height: number,
): boolean {
  const first = triangle * 3;
  crossOf(positions, indices[first], indices[first + 1], indices[first + 2], normal);
  sideProducts(positions, indices[first], indices[first + 1], indices[first + 2], products);
  const longest = Math.max(products[0], products[2], products[0] + products[2] - 2 * products[1]);
  return normal[3] > height * Math.sqrt(longest);
}

export function distanceSquared(positions: Float32Array, a: number, b: number): number {
  const x = positions[a * 3] - positions[b * 3];
  const y = positions[a * 3 + 1] - positions[b * 3 + 1];
  const z = positions[a * 3 + 2] - positions[b * 3 + 2];
  return x * x + y * y + z * z;
}
