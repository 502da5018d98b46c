// A ground tile: an open sheet, whose collider follows it and whose border no level changes.
import type { MergedMesh } from '../../model/merged-mesh.js';
import { GROUND_COLLIDER_METRES, MAX_GROUND_TRIANGLES } from '../rules.js';
import { countOf, everyLevel, type Gate } from './gate.js';
import type { Inspection } from './inspection.js';
import { HeightField } from './measure/height-field.js';

const isGround = ({ model }: Inspection): boolean => Boolean(model.ground);

/** Each open edge, by its ends. */
function borderOf({ mesh, edges }: Inspection): Set<string> {
  const { positions, indices } = mesh;
  const placeOf = (corner: number): string => positions.subarray(indices[corner] * 3, indices[corner] * 3 + 3).join();
  const open = edges.edgeOfCorner.filter((edge, corner) => edge === corner && edges.balances[edge] !== 0);
  return new Set(Array.from(open, (corner) => `${placeOf(corner)} ${placeOf(corner + (corner % 3 === 2 ? -2 : 1))}`));
}

function furthestFrom(field: HeightField, { positions }: MergedMesh): number {
  let furthest = 0;
  for (let at = 0; at < positions.length; at += 3)
    furthest = Math.max(furthest, Math.abs(positions[at + 1] - field.heightAt(positions[at], positions[at + 2])));
  return furthest;
}

export const GROUND_GATES: readonly Gate[] = [
  {
    code: 'collider-trimesh',
    subject: 'colliders',
    measures: "the number of triangle meshes other than a ground tile's one",
    comparison: 'at-most',
    limits: [0],
    when: ({ model }) => model.colliders.some(({ shape }) => shape.type === 'trimesh'),
    read: ({ model }) =>
      countOf(model.colliders.filter(({ shape }) => shape.type === 'trimesh').slice(Number(Boolean(model.ground)))),
  },
  {
    code: 'ground-triangles',
    subject: 'colliders',
    measures: 'the number of their triangles',
    comparison: 'at-most',
    limits: [MAX_GROUND_TRIANGLES],
    when: isGround,
    read: ({ solids }) => ({ figure: solids.indices.length / 3 }),
  },
  {
    code: 'ground-fit',
    subject: 'colliders',
    measures: 'the most metres that a vertex of LOD0 lies over or under them',
    comparison: 'at-most',
    limits: [GROUND_COLLIDER_METRES],
    when: isGround,
    read: ({ solids, mesh }) => ({ figure: furthestFrom(new HeightField(solids), mesh) }),
  },
  {
    code: 'ground-crack',
    measures: 'the number of open edges that either it or LOD0 lacks',
    comparison: 'at-most',
    limits: everyLevel(0).with(0, undefined),
    when: isGround,
    read: (level) => {
      const [own, wanted] = [borderOf(level), borderOf(level.lod0)];
      return { figure: own.size + wanted.size - 2 * [...own].filter((edge) => wanted.has(edge)).length };
    },
  },
];
