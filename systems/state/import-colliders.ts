// An import's colliders, in the asset's space: its author's, or else those that a person would place.
import { mat4, vec3 } from 'gl-matrix';
import { SOURCE } from '../../src/ecs/components.js';
import { type Allowance, shareOut } from '../../src/geometry/colliders/allowance.js';
import { fitFewest } from '../../src/geometry/colliders/fewest.js';
import { boxRound, capsuleRound, hullRound, limbShape, sphereRound } from '../../src/geometry/colliders/single.js';
import { fitTrunk } from '../../src/geometry/colliders/trunks.js';
import { boundsOf } from '../../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../../src/geometry/mesh.js';
import { type Body, bends, findBodies } from '../../src/import/bodies.js';
import type { ColliderKind } from '../../src/import/conventions.js';
import { findLeaves } from '../../src/import/leaves.js';
import type { PosedShape, Vec3 } from '../../src/model/model.js';
import { isAlphaTested } from '../../src/model/pbr.js';
import { markerMatrices } from '../../src/model/poser.js';
import { outlineMargin } from '../../src/standard/gates/colliders.js';
import { isPlant } from '../../src/standard/rules.js';
import { type Bake, designOf, importOf } from './bake.js';
import { weldedMeshOf } from './kept.js';
import { levelAt, meshOf, rawMeshOf } from './levels.js';
import type { ImportedShape } from './nodes.js';

/** Shares of the diagonal that the tolerances are taken from, in turn, until the gates are met. */
const LOOSENESS = [1, 0.65, 0.4];
/** A mesh that was made to collide is followed more closely. */
const AUTHORS_LOOSENESS = 0.65;
/** What Unity's convex colliders hold. A kept import's own hulls need not meet the standard. */
const KEPT_HULL_TRIANGLES = 255;
/** With this share of its area in leaves, it is a tree. */
const TREE_SHARE = 0.4;
/** For a tree with no single trunk. */
const TREE_SHAPES = 8;

function fewest(bake: Bake, mesh: Mesh, allowance: Allowance, size: number): PosedShape[] {
  const prefer = designOf(bake).surface === 'rock' ? 'hulls' : 'primitives';
  return fitFewest(mesh, { ...allowance, prefer, size }, bake.scratch);
}

function shapesNamed(bake: Bake, mesh: Mesh, kind: ColliderKind, allowance: Allowance): PosedShape[] {
  const { scratch } = bake;
  switch (kind) {
    case 'box':
      return [boxRound(mesh, scratch)];
    case 'sphere':
      return [sphereRound(mesh)];
    case 'capsule':
      return [capsuleRound(mesh, scratch)];
    case 'hull':
      return [hullRound(mesh, importOf(bake).kept ? KEPT_HULL_TRIANGLES : allowance.hullTriangles, scratch)];
    case 'fit':
      return fewest(bake, mesh, allowance, AUTHORS_LOOSENESS * boundsOf(mesh.positions).diagonal);
  }
}

function authorsShapes(bake: Bake): ImportedShape[] {
  const { colliders, colliderMeshes } = importOf(bake);
  const shapes: ImportedShape[] = [...colliders];
  // What is left to fit takes what the named shapes leave.
  for (const kinds of [['box', 'sphere', 'capsule'], ['hull'], ['fit']]) {
    const meshes = colliderMeshes.filter(({ kind }) => kinds.includes(kind));
    shapes.push(
      ...shareOut(meshes, shapes, ({ mesh, kind, carrier }, allowance) =>
        shapesNamed(bake, mesh, kind, allowance).map((shape) => ({ ...shape, carrier })),
      ),
    );
  }
  return shapes.map((shape) => ({ ...shape, authored: true }));
}

/** LOD0 is quicker to fit, but only the source's triangles can be traced to their weights and their alpha. */
function bodiesOf(bake: Bake): { bodies: Body[]; leafShare: number } {
  const imported = importOf(bake);
  const { scratch } = bake;
  const { kept, hasLook, slotOf, groups, trees } = imported;
  const mayHaveLeaves = hasLook && [...slotOf.keys()].some(isAlphaTested);
  const source = (): Mesh => (kept ? rawMeshOf(bake, levelAt(bake, SOURCE)) : weldedMeshOf(bake, trees[0]));
  const mesh = mayHaveLeaves || groups.some(bends) ? source() : rawMeshOf(bake, levelAt(bake, 0));
  const leaves = mayHaveLeaves ? findLeaves(mesh, trees[0], scratch) : undefined;
  const solid = scratch.u8(triangleCountOf(mesh)).fill(1);
  // A bush is all leaves, and as a prop it must collide.
  if (leaves?.isLeaf.includes(0)) for (let at = 0; at < solid.length; at++) solid[at] -= leaves.isLeaf[at];
  return { bodies: findBodies(mesh, solid, imported, scratch), leafShare: leaves?.share ?? 0 };
}

/** From each bone toward those that it carries. */
function boneWays(bake: Bake): (bone?: string) => Vec3[] {
  const { markers } = importOf(bake);
  const worlds = markerMatrices({ markers });
  const originOf = (name?: string): vec3 => mat4.getTranslation([], worlds.get(name) ?? mat4.create());
  return (bone) =>
    markers
      .filter(({ parent, role }) => parent === bone && role === 'bone')
      .map(({ name }) => vec3.subtract([], originOf(name), originOf(bone)))
      .map(([x, y, z]) => [x, y, z]);
}

function placedShapes(bake: Bake, given: readonly PosedShape[]): ImportedShape[] {
  const { scratch } = bake;
  const lod0 = meshOf(bake, levelAt(bake, 0));
  const { diagonal } = boundsOf(lod0.positions);
  const { bodies, leafShare } = bodiesOf(bake);
  const waysOf = boneWays(bake);
  const fitAll = (looseness: number, asLimbs: boolean): ImportedShape[] =>
    shareOut(bodies, given, ({ mesh, carrier, isLimb }, allowance) => {
      const isWood = leafShare > TREE_SHARE && !isLimb;
      const single = isWood ? fitTrunk(mesh, scratch) : asLimbs && isLimb && limbShape(mesh, waysOf(carrier), scratch);
      const maxShapes = Math.min(allowance.maxShapes, isWood ? TREE_SHAPES : Infinity);
      const shapes = single ? [single] : fewest(bake, mesh, { ...allowance, maxShapes }, looseness * diagonal);
      return shapes.map((shape) => ({ ...shape, carrier }));
    });
  let best = fitAll(LOOSENESS[0], true);
  if (leafShare > 0) return best;
  const marginOf = outlineMargin(lod0, scratch);
  let margin = marginOf(best);
  for (const looseness of LOOSENESS.slice(bodies.some(({ isLimb }) => isLimb) ? 0 : 1)) {
    if (margin >= 0) break;
    const shapes = fitAll(looseness, false);
    const own = marginOf(shapes);
    if (own > margin) [best, margin] = [shapes, own];
  }
  return best;
}

/** An author's own solid colliders stand in for the whole. */
export function collidersOfImport(bake: Bake): ImportedShape[] {
  const own = authorsShapes(bake);
  if (isPlant(designOf(bake).assetClass) || own.some(({ trigger }) => !trigger)) return own;
  return [...own, ...placedShapes(bake, own)];
}
