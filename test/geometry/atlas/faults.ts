// Measures an atlas from its UVs alone, with exact geometry and none of the code under test.
import { pack } from '../../../src/geometry/atlas/pack.js';
import { unwrap } from '../../../src/geometry/atlas/unwrap.js';
import { surfaceArea } from '../../../src/geometry/measure.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { stretchLimit } from '../../../src/standard/rules.js';

/** Unwraps and packs a mesh for a page of the given size, unless the rules need a larger one. */
export function layOut(mesh, page = 512, level = 0, scratch = heapScratch) {
  const texelsPerMetre = page * Math.sqrt(0.5 / surfaceArea(mesh, scratch));
  const charts = unwrap(mesh, { stretchLimit: stretchLimit(level), texelsPerMetre }, scratch);
  return { charts, atlas: pack(mesh, charts, { texelsPerMetre: Infinity, maxPageSize: page }, scratch) };
}

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
const side = (a, b, p) => (b[1] - a[1]) * (p[0] - a[0]) - (b[0] - a[0]) * (p[1] - a[1]);
const edgesOf = ([a, b, c]) => [
  [a, b],
  [b, c],
  [c, a],
];
const lengthOf = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const boxOf = (points) =>
  [Math.min, Math.max].flatMap((most) =>
    [0, 1].map((axis) => points.reduce((end, p) => most(end, p[axis]), points[0][axis])),
  );
const sumOf = (triangles, key) => triangles.reduce((sum, triangle) => sum + triangle[key], 0);

/** Each triangle's corners in pixels, its area on the surface and on the page, and its stretch. */
export function measureTriangles({ positions, indices }, uvs, pageSize = 1) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const own = [0, 1, 2].map((k) => triangle * 3 + k);
    const points = own.map((corner) => [0, 1, 2].map((axis) => positions[indices[corner] * 3 + axis]));
    const corners = own.map((corner) => [uvs[corner * 2] * pageSize, uvs[corner * 2 + 1] * pageSize]);
    const [e, f] = [1, 2].map((k) => minus(points[k], points[0]));
    const [p, q] = [1, 2].map((k) => minus(corners[k], corners[0]));
    const area = Math.hypot(e[1] * f[2] - e[2] * f[1], e[2] * f[0] - e[0] * f[2], e[0] * f[1] - e[1] * f[0]) / 2;
    const texels = side(...corners) / 2;
    // Half of (s1 / s2 + s2 / s1), from the two first fundamental forms.
    const mean =
      (dot(f, f) * dot(p, p) - 2 * dot(e, f) * dot(p, q) + dot(e, e) * dot(q, q)) / (8 * area * Math.abs(texels));
    const stretch = mean + Math.sqrt(Math.max(0, mean * mean - 1)) - 1;
    const longest = Math.max(...edgesOf(corners).map(lengthOf));
    return { corners, area, texels, stretch, longest, box: boxOf(corners) };
  });
}

function distanceToEdge(p, [a, b]) {
  const [along, offset] = [minus(b, a), minus(p, a)];
  const share = Math.min(1, Math.max(0, dot(offset, along) / dot(along, along)));
  return Math.hypot(offset[0] - share * along[0], offset[1] - share * along[1]);
}

const reachInto = (a, b) =>
  Math.min(...edgesOf(a).map((edge) => Math.max(...b.map((p) => side(...edge, p))) / lengthOf(edge)));
const distanceTo = (a, b) => Math.min(...a.flatMap((p) => edgesOf(b).map((edge) => distanceToEdge(p, edge))));

function neighbourFaults(triangles, padding) {
  const faults = new Set();
  const sorted = triangles.toSorted((a, b) => a.box[0] - b.box[0]);
  sorted.forEach((a, first) => {
    for (let k = first + 1; k < sorted.length && sorted[k].box[0] < a.box[2] + padding; k++) {
      const b = sorted[k];
      const reach = a.island === b.island ? 0 : padding;
      if (b.box[0] > a.box[2] + reach || b.box[1] > a.box[3] + reach || a.box[1] > b.box[3] + reach) continue;
      if (Math.min(reachInto(a.corners, b.corners), reachInto(b.corners, a.corners)) > 0.01) faults.add('overlap');
      if (reach && Math.min(distanceTo(a.corners, b.corners), distanceTo(b.corners, a.corners)) < padding)
        faults.add('gap');
    }
  });
  return [...faults];
}

/** The share of the page within half the padding of a triangle, from a lattice of samples. */
function pageUsed(triangles, { pageSize, padding }) {
  const samples = 64;
  const step = pageSize / samples;
  const used = new Set();
  for (const { corners, box } of triangles) {
    const [left, top, right, bottom] = box.map((end, k) => end / step + ((k < 2 ? -0.5 : 0.5) * padding) / step);
    for (let y = Math.ceil(top - 0.5) + 0.5; y < bottom; y++) {
      for (let x = Math.ceil(left - 0.5) + 0.5; x < right; x++) {
        const point = [[x * step, y * step]];
        if (used.has(y * samples + x)) continue;
        if (reachInto(corners, point) >= 0 || distanceTo(point, corners) <= padding / 2) used.add(y * samples + x);
      }
    }
  }
  return used.size / samples ** 2;
}

/** The names of the rules that an atlas breaks. */
export function faultsOf(mesh, { charts, atlas }, level = 0) {
  const { pageSize, padding } = atlas;
  const triangles = measureTriangles(mesh, atlas.uvs, pageSize).map((t, k) => ({ ...t, island: charts.islands[k] }));
  const islands = Array.from({ length: charts.islandCount }, () => []);
  for (const triangle of triangles) islands[triangle.island].push(triangle);
  const surface = sumOf(triangles, 'area');
  const shareOf = (test) => sumOf(triangles.filter(test), 'area') / surface;
  const over = (t) => !(t.stretch <= stretchLimit(level));
  const density = (t) => Math.sqrt(Math.abs(t.texels) / t.area);
  let passed = 0;
  const middle = triangles
    .toSorted((a, b) => density(a) - density(b))
    .find(({ area }) => {
      passed += area;
      return passed >= surface / 2;
    });
  const isTiny = (island) => {
    const box = boxOf(island.flatMap((t) => t.corners));
    return sumOf(island, 'texels') < 4 || Math.max(box[2] - box[0], box[3] - box[1]) < 4;
  };
  const broken = {
    collapsed: triangles.some((t) => !Math.abs(t.texels)),
    mirrored: triangles.some((t) => t.texels / t.longest < -0.001),
    border: triangles.some(({ box }) => Math.min(...box) < padding / 2 || Math.max(...box) > pageSize - padding / 2),
    'stretched area': shareOf(over) > 0.02,
    'stretched triangle': triangles.some((t) => over(t) && (2 * t.texels) / t.longest >= 4),
    'tiny island': islands.some(isTiny),
    'uneven density': level === 0 && shareOf((t) => Math.abs(density(t) / density(middle) - 1) <= 0.2) < 0.85,
    'page unused':
      level === 0 && triangles.every((t) => t.longest <= 0.8 * pageSize) && pageUsed(triangles, atlas) < 0.35,
  };
  return [...Object.keys(broken).filter((rule) => broken[rule]), ...neighbourFaults(triangles, padding)];
}
