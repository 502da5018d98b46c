// Where an impostor's sheet keeps each view. src/shader/impostor.ts reads it by the same rules.
// Browsers load this, so it imports no library.
import type { Image, Impostor, Vec3 } from './model.js';

/** A reader that meets a later one draws the level's own geometry. */
export const IMPOSTOR_VERSION = 1;

export const IMPOSTOR_LAYOUT = [
  'A square of orthographic views of LOD0 at rest, from the top left of each map. Each spans the sphere of extras.impostor',
  'View (column, row) has x = 2 * column / (views - 1) - 1, z likewise by its row, and y = 1 - |x| - |z|',
  'Where y < 0, x and z become (1 - |z|) * sign(x) and (1 - |x|) * sign(z). That is the direction to its eye',
  'Its right is +Y crossed with that direction, or +X at the poles',
  "BaseColor: sRGB, and A coverage. Normal: in the asset's space, and A depth, from the sphere's back to its front",
  'ORM: as on a page, and A translucency. Emission: sRGB. Empty texels repeat a covered one near by',
];

/**
 * Two of the cards' triangles become the quad, so a level needs no second mesh. This gives each vertex its corner, as
 * right and up. The rest go to the middle, where their triangles vanish or draw what the quad does.
 */
export function quadCorners(indices: ArrayLike<number>, vertexCount: number): Float32Array {
  const triangleAt = (at: number): number[] => [indices[at], indices[at + 1], indices[at + 2]];
  const first = triangleAt(0);
  let next = 3;
  while (triangleAt(next).every((vertex) => first.includes(vertex))) next += 3;
  const shared = triangleAt(next).filter((vertex) => first.includes(vertex));
  const corners = new Float32Array(vertexCount * 2);
  for (const [half, triangle] of [first, triangleAt(next)].entries()) {
    const [low, high, apart] = [...new Set([...shared, ...triangle])];
    corners.set([-1, -1], low * 2);
    corners.set([1, 1], high * 2);
    corners.set(half ? [-1, 1] : [1, -1], apart * 2);
  }
  return corners;
}

export const sheetsOf = ({ baseColor, normal, orm, emission }: Impostor): Image[] =>
  emission ? [baseColor, normal, orm, emission] : [baseColor, normal, orm];

/** A view's right, its up, and the way to its eye. */
export function axesOfView(views: number, column: number, row: number): [Vec3, Vec3, Vec3] {
  const [u, v] = [column, row].map((step) => (2 * step) / (views - 1) - 1);
  const y = 1 - Math.abs(u) - Math.abs(v);
  const [x, z] = y < 0 ? [(1 - Math.abs(v)) * Math.sign(u), (1 - Math.abs(u)) * Math.sign(v)] : [u, v];
  const [level, length] = [Math.sqrt(x * x + z * z), Math.sqrt(x * x + y * y + z * z)];
  const toEye: Vec3 = [x / length, y / length, z / length];
  const right: Vec3 = level > 0 ? [z / level, 0, -x / level] : [1, 0, 0];
  return [right, [toEye[1] * right[2], level / length, -toEye[1] * right[0]], toEye];
}

export type ImpostorFigures = Omit<Impostor, 'baseColor' | 'normal' | 'orm' | 'emission'>;

/** The vectors that the shader's hosts declare. `side` is that of the maps. */
export function impostorVectors(figures: ImpostorFigures, side: number): Record<string, number[]> {
  const { centre, radius, extents, views, viewSize, cutoffs } = figures;
  return {
    _Sphere: [...centre, radius],
    _Extents: [...extents, 0],
    _Views: [views, viewSize, viewSize / side, 0],
    _Cutoffs: [...cutoffs],
  };
}
