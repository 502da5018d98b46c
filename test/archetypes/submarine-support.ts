// The submarine's parts as plain triangles, and the measures that its tests take of them.
import { vec3 } from 'gl-matrix';
import { submarine } from '../../archetypes/submarine/submarine.js';
import { Kit } from '../../src/authoring/kit.js';
import { resolveParameters } from '../../src/authoring/parameters.js';
import { createRandom } from '../../src/authoring/random.js';
import { BASE_LAYOUT } from '../../src/geometry/emit/vertex.js';
import { transformMesh } from '../../src/geometry/transform.js';
import { heapScratch } from '../../src/kernels/scratch.js';

const layout = [...BASE_LAYOUT, ...submarine.channels];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const keyOf = (point) => point.map((along) => Math.round(along * 1e5) + 0).join();

export const planOf = ({ seed = 1, set = {} } = {}) =>
  submarine.plan(resolveParameters('submarine', submarine.parameters, set), createRandom(seed), seed);

const slots = Object.keys(submarine.surfaces(planOf()));

const [U, NX] = ['u', 'nx'].map((name) => layout.indexOf(name));

function trianglesOf(part, { positions, indices, channels }) {
  const pointAt = (corner) => [0, 1, 2].map((axis) => positions[indices[corner] * 3 + axis]);
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const corners = [triangle * 3, triangle * 3 + 1, triangle * 3 + 2];
    const points = corners.map(pointAt);
    const read = (first, count) =>
      corners.map((corner) =>
        channels.subarray(corner * layout.length + first, corner * layout.length + first + count),
      );
    const across = cross(minus(points[1], points[0]), minus(points[2], points[0]));
    return { part, points, normal: vec3.normalize(across, across), uvs: () => read(U, 2), given: () => read(NX, 3) };
  });
}

/** Works each answer out once. */
function remembered(work) {
  const known = new Map();
  return (...given) => {
    const key = JSON.stringify(given);
    if (!known.has(key)) known.set(key, work(...given));
    return known.get(key);
  };
}

export const kitAt = (detail, parts = []) => new Kit(detail, slots, { layout, scratch: heapScratch }, parts);

const partsOf = remembered((detail, recipe) => {
  const parts = [];
  submarine.emit(planOf(recipe), kitAt(detail, parts));
  return parts;
});

/** Each part's triangles, by its name. They are listed when first read. */
export const emitted = remembered((detail, { copies = true, ...recipe } = {}) => {
  const listed = partsOf(detail, recipe).map(({ name, mesh, matrices }) => {
    const others = () => (copies ? matrices : []).map((matrix) => transformMesh(mesh, matrix, heapScratch));
    const get = remembered(() => [mesh, ...others()].flatMap((each) => trianglesOf(name, each)));
    return [name, { get, enumerable: true }];
  });
  return Object.defineProperties({}, Object.fromEntries(listed));
});

/** Where a line meets a triangle: how many times `way` from its start, and the corners' weights. */
function crossing({ points: [a, b, c] }, from, way) {
  const first = minus(b, a);
  const second = minus(c, a);
  const offset = minus(from, a);
  const p = cross(way, second);
  const scale = 1 / dot(first, p);
  const u = dot(offset, p) * scale;
  if (!(u >= -1e-9 && u <= 1 + 1e-9)) return undefined;
  const q = cross(offset, first);
  const v = dot(way, q) * scale;
  return v >= -1e-9 && u + v <= 1 + 1e-9 ? { along: dot(second, q) * scale, weights: [1 - u - v, u, v] } : undefined;
}

/** The first triangle that a ray meets, and the surface coordinates there. */
export function hit(triangles, from, way) {
  let nearest;
  for (const triangle of triangles) {
    const met = crossing(triangle, from, way);
    if (met?.along > 0 && !(met.along >= nearest?.along)) nearest = { ...met, triangle };
  }
  const blend = (axis) => nearest.weights.reduce((sum, weight, k) => sum + weight * nearest.triangle.uvs()[k][axis], 0);
  return nearest && { ...nearest, uv: [blend(0), blend(1)] };
}

/** About their own middle, so that ends which are left open count for little. */
export function signedVolume(own) {
  const middle = own.reduce((sum, { points }) => vec3.scaleAndAdd(sum, sum, points[0], 1 / own.length), [0, 0, 0]);
  return own.reduce((sum, { points }) => {
    const [a, b, c] = points.map((point) => minus(point, middle));
    return sum + dot(a, cross(b, c)) / 6;
  }, 0);
}

function edgesOf(triangles) {
  const edges = new Map();
  for (const triangle of triangles)
    triangle.points.forEach((from, k) => {
      const ends = [from, triangle.points[(k + 1) % 3]];
      const key = ends.map(keyOf).sort().join(' ');
      edges.set(key, { ends, sides: [...(edges.get(key)?.sides ?? []), triangle] });
    });
  return [...edges.values()];
}

/** The ends of the edges that have one triangle. */
export const boundaryOf = (triangles) =>
  edgesOf(triangles).flatMap(({ ends, sides }) => (sides.length === 1 ? ends : []));

/** In degrees, between two triangles that share an edge. */
export const sharpestFold = (triangles) =>
  edgesOf(triangles).reduce(
    (most, { sides: [a, b = a] }) => Math.max(most, (vec3.angle(a.normal, b.normal) * 180) / Math.PI),
    0,
  );

/** The parts with a piece that no chain of shared vertices and crossing surfaces joins to the hull. */
export function looseParts(parts) {
  const triangles = Object.values(parts).flat();
  const leaders = triangles.map((_, at) => at);
  const leaderOf = (at) => {
    let leader = at;
    while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
    return leader;
  };
  const join = (a, b) => {
    leaders[leaderOf(a)] = leaderOf(b);
  };
  const owners = new Map();
  const cells = new Map();
  triangles.forEach(({ points }, at) => {
    for (const key of points.map(keyOf)) {
      if (owners.has(key)) join(at, owners.get(key));
      else owners.set(key, at);
    }
    const [xs, ys, zs] = [0, 1, 2].map((axis) => points.map((point) => Math.floor(point[axis] / 0.04)));
    for (let x = Math.min(...xs); x <= Math.max(...xs); x++)
      for (let y = Math.min(...ys); y <= Math.max(...ys); y++)
        for (let z = Math.min(...zs); z <= Math.max(...zs); z++) {
          const key = (x * 1000 + y) * 1000 + z;
          if (!cells.has(key)) cells.set(key, []);
          cells.get(key).push(at);
        }
  });
  const pierces = ({ points }, other) =>
    points.some((from, k) => Math.abs(crossing(other, from, minus(points[(k + 1) % 3], from))?.along - 0.5) <= 0.5);
  const isJoined = (members) => members.every((at) => leaderOf(at) === leaderOf(members[0]));
  for (const members of cells.values())
    for (const a of isJoined(members) ? [] : members)
      for (const b of members) if (leaderOf(a) !== leaderOf(b) && pierces(triangles[a], triangles[b])) join(a, b);
  return [...new Set(triangles.filter((_, at) => leaderOf(at) !== leaderOf(0)).map(({ part }) => part))];
}
