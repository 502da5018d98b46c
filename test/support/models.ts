// A small package that passes every gate, built without the pipeline, and ways to spoil it.
import { vec3 } from 'gl-matrix';

export const REST = { translation: [0, 0, 0], rotation: [0, 0, 0, 1] };

/** `texel(u, v)` gives 3 or 4 bytes for the texel whose centre is there. */
export function image(name, size, texel) {
  const channels = texel(0, 0).length;
  const pixels = new Uint8ClampedArray(size * size * channels);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) pixels.set(texel((x + 0.5) / size, (y + 0.5) / size), (y * size + x) * channels);
  }
  return { name, width: size, height: size, channels, pixels: new Uint8Array(pixels.buffer) };
}

/** The normal map of `height(u, v)`, which is in units of the page. V grows downward and green is up. */
export function normalMap(size, height) {
  const step = 0.5 / size;
  return image('TX_test_Normal', size, (u, v) => {
    const alongU = (height(u + step, v) - height(u - step, v)) * size;
    const alongV = (height(u, v + step) - height(u, v - step)) * size;
    return vec3.normalize([0, 0, 0], [-alongU, alongV, 1]).map((x) => 127.5 + 127.5 * x);
  });
}

const wave = (t, count) => Math.sin(t * count * 2 * Math.PI);
export const dimples = (u, v) => 0.004 * wave(u, 12) * wave(v, 12);

/** Every map tiles, and varies slowly enough to pass for bled. */
export function material(size, changes = {}) {
  return {
    name: 'MAT_test',
    page: 'painted',
    baseColor: image('TX_test_BaseColor', size, (u, v) => [150 + 40 * wave(u, 2), 110 + 30 * wave(v, 2), 70]),
    normal: normalMap(size, (u, v) => 0.012 * wave(u, 3) * wave(v, 3)),
    orm: image('TX_test_ORM', size, (u, v) => [240, 150 + 30 * wave(u + v, 2), 0]),
    doubleSided: false,
    ...changes,
  };
}

/** Each face is `{ points, uvs }`: a flat convex polygon, counter-clockwise from outside. */
export function primitive(faces, material) {
  const streams = { positions: [], normals: [], tangents: [], uvs: [], masks: [], indices: [] };
  for (const { points, uvs } of faces) {
    const [e1, e2] = [1, 2].map((k) => vec3.sub([], points[k], points[0]));
    const [[u1, v1], [u2, v2]] = [1, 2].map((k) => [uvs[k][0] - uvs[0][0], uvs[k][1] - uvs[0][1]]);
    const winding = Math.sign(u1 * v2 - u2 * v1);
    const normal = vec3.normalize([], vec3.cross([], e1, e2));
    const tangent = vec3.normalize(
      [],
      e1.map((x, k) => (x * v2 - e2[k] * v1) * winding),
    );
    const first = streams.positions.length / 3;
    points.forEach((point, k) => {
      streams.positions.push(...point);
      streams.normals.push(...normal);
      streams.tangents.push(...tangent, -winding);
      streams.uvs.push(...uvs[k]);
      streams.masks.push(Math.min(255, Math.max(0, point[1] * 200)), 0, point[1] > 0.5 ? 255 : 200, 0);
      if (k > 1) streams.indices.push(first, first + k - 1, first + k);
    });
  }
  const uvs = Float32Array.from(streams.uvs);
  return {
    material,
    positions: Float32Array.from(streams.positions),
    normals: Float32Array.from(streams.normals),
    tangents: Float32Array.from(streams.tangents),
    uv0: uvs,
    uv1: uvs,
    masks: Uint8Array.from(streams.masks),
    indices: Uint32Array.from(streams.indices),
  };
}

/** Lays polygons flat at one scale, each in its own cell of a square grid, `gap` of the page apart. */
export function chart(polygons, gap = 10 / 256) {
  const flat = polygons.map((points) => {
    const across = vec3.normalize([], vec3.sub([], points[1], points[0]));
    const normal = vec3.cross([], across, vec3.sub([], points[2], points[0]));
    const down = vec3.normalize([], vec3.cross([], across, normal));
    const [us, vs] = [across, down].map((axis) => points.map((point) => vec3.dot(point, axis)));
    return us.map((u, k) => [u - Math.min(...us), vs[k] - Math.min(...vs)]);
  });
  const columns = Math.ceil(Math.sqrt(polygons.length));
  const scale = (1 / columns - gap) / Math.max(...flat.flat(2));
  return polygons.map((points, at) => {
    const corner = [at % columns, Math.floor(at / columns)].map((cell) => cell / columns + gap / 2);
    return { points, uvs: flat[at].map((uv) => uv.map((x, k) => corner[k] + x * scale)) };
  });
}

/** The polygons of a cube that stands on `foot`: 6, or 26 with a chamfer. */
export function cube(side = 1, chamfer = 0, foot = [0, 0, 0]) {
  const half = side / 2;
  const signs = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1]);
  const points = chamfer
    ? signs.flatMap((sign) => [0, 1, 2].map((axis) => sign.map((s, k) => s * (k === axis ? half : half - chamfer))))
    : signs.map((sign) => sign.map((s) => s * half));
  const directions = Array.from({ length: 27 }, (_, i) => [
    (i % 3) - 1,
    (Math.floor(i / 3) % 3) - 1,
    Math.floor(i / 9) - 1,
  ]);
  return directions.flatMap((outward) => {
    const reach = Math.max(...points.map((point) => vec3.dot(point, outward)));
    const face = points.filter((point) => vec3.dot(point, outward) > reach - 1e-9);
    if (reach === 0 || face.length < 3) return [];
    const across = vec3.cross([], outward, [0.3, 0.5, 0.9]);
    const up = vec3.cross([], outward, across);
    const angle = (point) => Math.atan2(vec3.dot(point, up), vec3.dot(point, across));
    return [
      face.sort((a, b) => angle(a) - angle(b)).map((point) => vec3.add([], point, [foot[0], foot[1] + half, foot[2]])),
    ];
  });
}

export const node = (name, primitives, changes = {}) => ({
  name,
  ...REST,
  primitives,
  children: [],
  ...changes,
});

export const collider = (shape, changes = {}) => ({ name: 'COL_test_00', ...REST, shape, trigger: false, ...changes });

const LEVELS = ['LOD0', 'LOD1', 'LOD2', 'HLOD'];
export const PAINT = material(256);
export const level = (index, primitives) => ({ node: node(`VIS_test_${LEVELS[index]}`, primitives), atlasSize: 256 });

/** A chamfered cube of 1 m. Every call gives fresh geometry, which a test may change in place. */
export function soundModel(changes = {}) {
  return {
    id: 'test',
    assetClass: 'prop',
    surface: 'hard',
    imported: false,
    maskAttribute: '_MASK',
    levels: [0.2, 0.2, 0.2, 0].map((chamfer, index) => level(index, [primitive(chart(cube(1, chamfer)), PAINT)])),
    screenCoverage: [0.1, 0.05, 0.02, 0.005],
    colliders: [collider({ type: 'box', size: [0.9, 0.9, 0.9] }, { translation: [0, 0.5, 0] })],
    markers: [],
    ...changes,
  };
}
