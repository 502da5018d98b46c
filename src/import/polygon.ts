import earcut from 'earcut';

const FIRST_DIAGONAL = [0, 1, 2, 0, 2, 3];
const SECOND_DIAGONAL = [1, 2, 3, 1, 3, 0];

/** Triangles over a face that may be concave, as places in `vertices`, wound as the face is. */
export function triangulate(positions: Float32Array, vertices: readonly number[]): readonly number[] {
  const flat = flatten(positions, vertices);
  const turnAt = (a: number, b: number, c: number): number =>
    (flat[b * 2] - flat[a * 2]) * (flat[c * 2 + 1] - flat[a * 2 + 1]) -
    (flat[b * 2 + 1] - flat[a * 2 + 1]) * (flat[c * 2] - flat[a * 2]);
  if (vertices.length === 4) return turnAt(0, 1, 2) > 0 && turnAt(0, 2, 3) > 0 ? FIRST_DIAGONAL : SECOND_DIAGONAL;
  const triangles = earcut(flat);
  let area = 0;
  for (let at = 0; at < triangles.length; at += 3) area += turnAt(triangles[at], triangles[at + 1], triangles[at + 2]);
  if (area < 0) triangles.reverse();
  if (triangles.length < (vertices.length - 2) * 3) restoreSkipped(triangles, vertices.length);
  return triangles;
}

/** The face in two dimensions, seen along its main axis so that it runs counter-clockwise. */
function flatten(positions: Float32Array, vertices: readonly number[]): number[] {
  const origin = vertices[0] * 3;
  const along = (at: number, axis: number): number =>
    positions[vertices[at % vertices.length] * 3 + (axis % 3)] - positions[origin + (axis % 3)];
  let main = 0;
  let largest = 0;
  for (let axis = 0; axis < 3; axis++) {
    let area = 0;
    for (let at = 1; at < vertices.length - 1; at++) {
      area += along(at, axis + 1) * along(at + 1, axis + 2) - along(at, axis + 2) * along(at + 1, axis + 1);
    }
    if (Math.abs(area) <= Math.abs(largest)) continue;
    main = axis;
    largest = area;
  }
  const flat: number[] = [];
  for (let at = 0; at < vertices.length; at++) flat.push(along(at, main + 1), along(at, main + 2) * Math.sign(largest));
  return flat;
}

/** Earcut may skip a corner on a straight side, which would open a crack. A flat triangle holds it until the repair. */
function restoreSkipped(triangles: number[], count: number): void {
  const used = [...new Set(triangles)].sort((a, b) => a - b);
  used.forEach((from, at) => {
    const to = used[at + 1] ?? used[0] + count;
    for (let skipped = from + 1; skipped < to; skipped++) triangles.push(from, skipped % count, (skipped + 1) % count);
  });
}
