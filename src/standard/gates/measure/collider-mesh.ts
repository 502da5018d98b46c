import { type Triangles, transform } from '../../../model/merged-mesh.js';
import type { ColliderShape, Model, PosedShape } from '../../../model/model.js';
import { matrixOf } from '../../../model/walk.js';

const SEGMENTS = 16;
const RINGS_PER_CAP = 5;

/** Joins rings of equal length, from the top down, into a surface that faces outward. */
function joinRings(rings: readonly (readonly number[])[][]): Triangles {
  const segments = rings[0].length;
  const indices: number[] = [];
  for (let ring = 0; ring < rings.length - 1; ring++) {
    for (let segment = 0; segment < segments; segment++) {
      const here = ring * segments + segment;
      const next = ring * segments + ((segment + 1) % segments);
      if (ring > 0) indices.push(here, here + segments, next);
      if (ring < rings.length - 2) indices.push(next, here + segments, next + segments);
    }
  }
  return { positions: Float64Array.from(rings.flat(2)), indices: Uint32Array.from(indices) };
}

function capsule(radius: number, height: number): Triangles {
  const rings = Array.from({ length: 2 * RINGS_PER_CAP }, (_, ring) => {
    const upper = ring < RINGS_PER_CAP;
    const fromTop = ((upper ? ring : ring - 1) / (RINGS_PER_CAP - 1)) * (Math.PI / 2);
    const reach = radius * Math.sin(fromTop);
    const y = radius * Math.cos(fromTop) + (upper ? height : -height) / 2;
    return Array.from({ length: SEGMENTS }, (_, segment) => {
      const turn = (segment / SEGMENTS) * 2 * Math.PI;
      return [reach * Math.sin(turn), y, reach * Math.cos(turn)];
    });
  });
  return joinRings(rings);
}

function trianglesOf(shape: ColliderShape): Triangles {
  switch (shape.type) {
    case 'box': {
      const [x, y, z] = shape.size.map((side) => side / 2);
      const ring = (reach: number, height: number): number[][] =>
        [
          [x, z],
          [x, -z],
          [-x, -z],
          [-x, z],
        ].map(([across, deep]) => [across * reach, height, deep * reach]);
      return joinRings([ring(0, y), ring(1, y), ring(1, -y), ring(0, -y)]);
    }
    case 'sphere':
      return capsule(shape.radius, 0);
    case 'capsule':
      return capsule(shape.radius, shape.height);
    case 'convex':
    case 'trimesh':
      return shape;
  }
}

/** Some of a model's colliders as one mesh, in the asset's space. */
export function colliderTriangles(
  model: Pick<Model, 'markers'>,
  colliders: readonly (PosedShape & { readonly parent?: string })[],
): Triangles & { positions: Float64Array } {
  const meshes = colliders.map(({ shape }) => trianglesOf(shape));
  const positions = new Float64Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let offset = 0;
  let corner = 0;
  for (const [at, mesh] of meshes.entries()) {
    positions.set(mesh.positions, offset);
    transform(positions.subarray(offset, offset + mesh.positions.length), 3, matrixOf(model, colliders[at]), 'points');
    for (const index of mesh.indices) indices[corner++] = offset / 3 + index;
    offset += mesh.positions.length;
  }
  return { positions, indices };
}
