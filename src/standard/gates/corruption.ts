// Judged first and in this order: each gate relies on those before it. None can be lowered to a warning.
import type { ColliderShape, Pose, Primitive } from '../../model/model.js';
import { MAX_PAGE, MIN_DOUBLE_AREA, MIN_EXTENT, MIN_PAGE } from '../rules.js';
import { countNonFinite, countOf, countTriangles, everyLevel, type Gate } from './gate.js';
import { CORRUPT_IMPOSTOR } from './impostor.js';
import type { Inspection } from './inspection.js';
import type { Reading } from './measure/reading.js';
import { CORRUPT_MOTION } from './motion.js';

function countStrayIndices({ indices, positions }: Pick<Primitive, 'indices' | 'positions'>): number {
  let count = 0;
  for (let corner = 0; corner < indices.length; corner++) if (indices[corner] * 3 >= positions.length) count++;
  return count;
}

function sumOverPrimitives({ draws }: Inspection, faults: (primitive: Primitive) => number): Reading {
  const counts = draws.map(({ primitive }) => faults(primitive));
  const first = draws[counts.findIndex((count) => count > 0)];
  return {
    figure: counts.reduce((sum, count) => sum + count, 0),
    culprit: first && `${first.node.name}, ${first.primitive.material.name}`,
  };
}

function countRaggedStreams({ positions, normals, tangents, uv0, uv1, masks, indices, material }: Primitive): number {
  const optional = [tangents.length / 4, uv0.length / 2, uv1.length / 2].filter(
    (count) => count || material.page !== 'authored',
  );
  const counts = [normals.length / 3, masks.length / 4, ...optional];
  const ragged = counts.filter((count) => count !== positions.length / 3).length;
  return ragged + (indices.length > 0 && indices.length % 3 === 0 ? 0 : 1);
}

const isPositive = (value: number): boolean => value > 0 && value < Infinity;

const isSoundPose = ({ translation, rotation }: Pose): boolean =>
  translation.every(Number.isFinite) && Math.abs(rotation.reduce((sum, part) => sum + part * part, 0) - 1) < 1e-3;

function isSoundShape(shape: ColliderShape): boolean {
  switch (shape.type) {
    case 'box':
      return shape.size.every(isPositive);
    case 'sphere':
      return isPositive(shape.radius);
    case 'capsule':
      return isPositive(shape.radius) && (shape.height === 0 || isPositive(shape.height));
    case 'convex':
    case 'trimesh': {
      const isWhole = shape.indices.length >= (shape.type === 'convex' ? 12 : 3) && shape.indices.length % 3 === 0;
      return isWhole && countNonFinite(shape.positions) + countStrayIndices(shape) === 0;
    }
  }
}

export const CORRUPTION_GATES: readonly Gate[] = [
  {
    code: 'empty-level',
    kept: 'gate',
    measures: 'the number of primitives drawn',
    comparison: 'at-least',
    limits: everyLevel(1),
    read: ({ draws }) => ({ figure: draws.length }),
  },
  {
    code: 'stream-lengths',
    kept: 'gate',
    measures: 'the number of vertex or index streams of the wrong length',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) => sumOverPrimitives(level, countRaggedStreams),
  },
  {
    code: 'index-out-of-range',
    kept: 'gate',
    measures: 'the number of indices that name no vertex',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) => sumOverPrimitives(level, countStrayIndices),
  },
  {
    code: 'non-finite',
    kept: 'gate',
    measures: 'the number of position, normal, tangent and UV values that are not finite',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) =>
      sumOverPrimitives(level, ({ positions, normals, tangents, uv0, uv1 }) =>
        [positions, normals, tangents, uv0, uv1].reduce((sum, stream) => sum + countNonFinite(stream), 0),
      ),
  },
  {
    code: 'corrupt-transform',
    kept: 'gate',
    measures: 'the number of nodes whose transform is not finite, or has no positive scale or no unit rotation',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: ({ draws, index, model }) =>
      countOf([
        ...draws
          .filter(
            ({ node, matrix }) =>
              !isSoundPose(node) ||
              !(model.imported || (node.scale?.[0] ?? 1) > 0) ||
              !Array.from(matrix).every(Number.isFinite),
          )
          .map(({ node }) => node),
        ...(index === 0 ? model.markers.filter((marker) => !isSoundPose(marker)) : []),
      ]),
  },
  {
    code: 'extent',
    kept: 'gate',
    measures: 'the diagonal of the bounds, in metres,',
    comparison: 'at-least',
    limits: [MIN_EXTENT],
    read: ({ box }) => ({ figure: box.diagonal }),
  },
  {
    code: 'degenerate',
    kept: 'listed',
    measures: 'the number of triangles with no area',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) => {
      const { areas } = level.mesh;
      return countTriangles(level, (triangle) => !(2 * areas[triangle] > MIN_DOUBLE_AREA));
    },
  },
  {
    code: 'corrupt-page',
    measures: `the number of pages whose side is not a whole number from ${MIN_PAGE} to ${MAX_PAGE}`,
    comparison: 'at-most',
    limits: everyLevel(0),
    read: ({ atlasSize }) => ({
      figure: Number.isInteger(atlasSize) && atlasSize >= MIN_PAGE && atlasSize <= MAX_PAGE ? 0 : 1,
    }),
  },
  {
    code: 'corrupt-collider',
    kept: 'gate',
    subject: 'colliders',
    measures: 'the number that are empty, not finite or wrongly indexed',
    comparison: 'at-most',
    limits: [0],
    read: ({ model }) => countOf(model.colliders.filter((item) => !isSoundPose(item) || !isSoundShape(item.shape))),
  },
  CORRUPT_MOTION,
  CORRUPT_IMPOSTOR,
];
