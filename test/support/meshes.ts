import { NONE, TAG_PART, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { findTwins } from '../../src/geometry/topology.js';
import { heapScratch } from '../../src/kernels/scratch.js';

export function meshOf(positions, indices, layout = []) {
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    tags: new Uint16Array((indices.length / 3) * TAG_STRIDE),
    channels: new Float32Array(indices.length * layout.length),
    layout,
  };
}

/** A welded sheet of quads. `point(s, t)` takes 0..1 each way; equal points are merged and collapsed faces dropped. */
export function sheet(columns, rows, point) {
  const ids = new Map();
  const positions = [];
  const vertex = (column, row) => {
    const p = point(column / columns, row / rows);
    const key = p.map((x) => Math.round(x * 1e7)).join();
    if (!ids.has(key)) ids.set(key, positions.push(...p) / 3 - 1);
    return ids.get(key);
  };
  const indices = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [a, b, c, d] = [
        vertex(column, row),
        vertex(column + 1, row),
        vertex(column + 1, row + 1),
        vertex(column, row + 1),
      ];
      for (const face of [
        [a, b, c],
        [a, c, d],
      ])
        if (new Set(face).size === 3) indices.push(...face);
    }
  }
  return meshOf(positions, indices);
}

export function box(size = [1, 1, 1], centre = [0, 0, 0]) {
  const corner = (i) => size.map((side, axis) => centre[axis] + (((i >> axis) & 1) - 0.5) * side);
  const quads = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return meshOf(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner),
    quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
  );
}

export function sphere(radius = 0.5, sides = 16) {
  return sheet(sides, sides / 2, (s, t) => {
    const ring = radius * Math.sin(t * Math.PI);
    return [ring * Math.sin(s * 2 * Math.PI), -radius * Math.cos(t * Math.PI), ring * Math.cos(s * 2 * Math.PI)];
  });
}

export function cylinder(radius = 0.1, length = 1, sides = 16) {
  const profile = [
    [0, 0],
    [radius, 0],
    [radius, length],
    [0, length],
  ];
  return sheet(sides, 3, (s, t) => {
    const [ring, y] = profile[Math.round(t * 3)];
    return [ring * Math.sin(s * 2 * Math.PI), y, ring * Math.cos(s * 2 * Math.PI)];
  });
}

/** With `asParts`, each mesh becomes a part of its own. */
export function merge(meshes, asParts = false) {
  const positions = [];
  const indices = [];
  const parts = [];
  meshes.forEach((mesh, part) => {
    for (const index of mesh.indices) indices.push(index + positions.length / 3);
    for (const value of mesh.positions) positions.push(value);
    while (parts.length < indices.length / 3) parts.push(asParts ? part : 0);
  });
  const merged = meshOf(positions, indices);
  parts.forEach((part, triangle) => {
    merged.tags[triangle * TAG_STRIDE + TAG_PART] = part;
  });
  return merged;
}

/** Edges that do not have exactly two triangles of opposite winding, counted once a triangle. */
export const openEdges = (mesh) => findTwins(mesh, heapScratch).filter((twin) => twin === NONE).length;

export function volume({ positions, indices }) {
  let sum = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(indices[corner + k] * 3));
    sum += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return sum / 6;
}
