// What the pipeline needs of an import: a mesh that it can trust, its parts and slots, and something to look like.

import { once } from '../formats/once.js';
import { type Mesh, meshWith } from '../geometry/mesh.js';
import { type SmoothOptions, smoothNormals } from '../geometry/normals.js';
import { heapScratch } from '../kernels/scratch.js';
import { authoredMaterial, findAttribute } from '../model/authored.js';
import type { Material, PartNode, Primitive } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import type { Rig } from '../model/poser.js';
import { NO_FLOATS, NO_MASKS } from '../model/vertices.js';
import { type Draw, drawsOf, mapsOf, materialsOf } from '../model/walk.js';
import type { Grade } from '../texture/grade.js';
import { rigOf } from './arrange.js';
import { type Cleaned, clean } from './clean.js';
import { flatten } from './flatten.js';
import { treeGrader } from './graded.js';
import { findGroups, type Groups } from './groups.js';
import type { ImportedMesh } from './import.js';
import { assignSlots, type Slots } from './slots.js';
import { plainMaterial } from './source.js';

export interface PrepareOptions {
  readonly kept: boolean;
  /** One of our surfaces will replace its look. */
  readonly repainted: boolean;
  readonly maxSlots: number;
  readonly smoothing: SmoothOptions;
  /** For its own look, where it has one. */
  readonly grade?: Grade;
}

/** Its mesh is welded and sound, with no channels. TAG_PART is a triangle's group, and TAG_PATCH its draw, from 1. */
export type Repaired = Cleaned;

export interface Prepared extends ImportedMesh, Groups, Slots {
  readonly kept: boolean;
  readonly isRepainted: boolean;
  /** False where it has no colour of its own to keep. */
  readonly hasLook: boolean;
  /** What LOD0 must look like, and what its pages are painted from. */
  readonly reference: Rig;
  /** How often each repair was made, for those that were. A kept import has none. */
  readonly repairs: Record<string, number>;
  /** Made when it is first asked for. */
  repaired(): Repaired;
  tagsOf(draw: Draw): { readonly part: number; readonly slot: number };
}

/** White is what a factor is set to so as to leave its map alone. Without the map, it is no one's choice. */
function isBlank(material: Material): boolean {
  const { color, emission } = pbrOf(material);
  return !mapsOf(material).length && color.every((channel) => channel === 1) && !emission.some(Boolean);
}

/** Bare geometry is to look as it does once it is repaired and smoothed. */
function smoothedTree(imported: ImportedMesh, mesh: Mesh, twoSided: boolean, smoothing: SmoothOptions): PartNode {
  const { indices, channels } = mesh;
  const isTinted = channels.length > 0;
  const positions = new Float32Array(indices.length * 3);
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) positions[corner * 3 + axis] = mesh.positions[indices[corner] * 3 + axis];
  const primitive: Primitive = {
    material: authoredMaterial({ ...plainMaterial(undefined, isTinted).definition, doubleSided: twoSided }),
    positions,
    normals: smoothNormals(mesh, smoothing, heapScratch).normals,
    ...{ tangents: NO_FLOATS, uv0: NO_FLOATS, uv1: NO_FLOATS, masks: NO_MASKS },
    indices: indices.map((_, corner) => corner),
    ...(isTinted && { attributes: [{ semantic: 'COLOR_0', size: 3, values: channels, normalized: false }] }),
  };
  return { ...imported.trees[0], primitives: [primitive], children: [] };
}

function hasOwnLook({ trees: [node], isAuthored, missing }: ImportedMesh): boolean {
  const isTinted = drawsOf({ node }).some(({ primitive }) => findAttribute(primitive.attributes, 'COLOR_0'));
  const isPlain = (material: Material): boolean =>
    !isAuthored || ((missing.length > 0 || !material.name) && isBlank(material));
  return isTinted || !materialsOf({ node }).every(isPlain);
}

export function prepare(
  given: ImportedMesh,
  { kept, repainted, maxSlots, smoothing, grade }: PrepareOptions,
): Prepared {
  const { isAuthored } = given;
  const hasLook = !repainted && (kept || hasOwnLook(given));
  const graded = hasLook && grade ? treeGrader(grade) : (tree: PartNode) => tree;
  const [finest, ...coarser] = given.trees;
  const imported: ImportedMesh = isAuthored
    ? { ...given, trees: [graded(finest), ...coarser.map((tree) => tree && graded(tree))] }
    : given;
  const materials = materialsOf({ node: imported.trees[0] });
  const slots = assignSlots(materials, kept ? Infinity : maxSlots, repainted);
  const groups = findGroups(imported);
  const repairs: Record<string, number> = {};
  const count = (name: string, times: number): void => {
    if (times > 0 && !kept) repairs[name] = (repairs[name] ?? 0) + times;
  };
  const tagsOf = ({ node, primitive }: Draw) => ({
    part: groups.groupOf.get(node.name) ?? 0,
    slot: slots.slotOf.get(primitive.material) ?? 0,
  });
  const keepsSides = isAuthored && !repainted && materials.some(({ doubleSided }) => !doubleSided);
  const cleaned = once(() => clean(flatten(rigOf(imported), { tagsOf, withColors: !isAuthored }), count, keepsSides));
  count('welded-vertices', imported.welded ?? 0);
  count('merged-materials', materials.length - slots.slots.length);
  const bare = (): PartNode => graded(smoothedTree(imported, cleaned(0).mesh, cleaned(0).twoSided, smoothing));
  return {
    ...imported,
    ...groups,
    ...slots,
    kept,
    isRepainted: repainted,
    hasLook,
    reference: isAuthored ? rigOf(imported) : { markers: [], levels: [{ node: bare() }] },
    repairs,
    repaired: () => ({ ...cleaned(0), mesh: meshWith(cleaned(0).mesh, { channels: NO_FLOATS, layout: [] }) }),
    tagsOf,
  };
}
