// A level's mesh as nodes and primitives: one node for what stands still, and one for each pivot and shared copy.

import { mat4 } from 'gl-matrix';
import { identity } from '../../src/authoring/placement.js';
import { matricesOf } from '../../src/geometry/copies.js';
import { type Mesh, TAG_PART, TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { type CornerStreams, indexTriangles, joinStreams, type PlacedStreams } from '../../src/geometry/primitive.js';
import { influencesOf } from '../../src/geometry/weights.js';
import type { Scratch } from '../../src/kernels/scratch.js';
import { HLOD } from '../../src/model/kinds.js';
import {
  type Marker,
  type Material,
  NO_ROTATION,
  ORIGIN,
  type PartNode,
  type Primitive,
} from '../../src/model/model.js';
import { safeName } from '../../src/standard/rules.js';
import { type Bake, designOf } from '../state/bake.js';
import { copiesOf, indexOf, meshOf } from '../state/levels.js';
import { markersOf, poseOf, roleOf } from '../state/nodes.js';
import { carrierOf } from '../state/parts.js';
import type { MaterialReader } from './materials.js';

/** The triangles of one part in one slot, in the asset's space. */
interface Piece extends PlacedStreams {
  readonly part: number;
  readonly slot: number;
  readonly material: Material;
}

/** For each corner, where a layer covers by it: the mask has no channel left, and an engine's shader needs it. */
function growthOf(bake: Bake, { channels, layout, indices }: Mesh): Float32Array | undefined {
  const { finish } = designOf(bake);
  const channel = layout.indexOf('growth');
  const used = 'surfaces' in finish && finish.surfaces.some(({ layers }) => layers.some(({ cover }) => cover?.growth));
  if (!used || channel < 0) return undefined;
  const growth = bake.scratch.f32(indices.length);
  for (let corner = 0; corner < growth.length; corner++) growth[corner] = channels[corner * layout.length + channel];
  return growth;
}

/** A counting sort. The result gives the triangles of one part in one slot, in their own order. */
function groupTriangles(
  { tags }: Mesh,
  parts: number,
  slots: number,
  scratch: Scratch,
): (part: number, slot: number) => Uint32Array {
  const groupOf = (triangle: number): number =>
    tags[triangle * TAG_STRIDE + TAG_PART] * slots + tags[triangle * TAG_STRIDE + TAG_SLOT];
  const sorted = scratch.u32(tags.length / TAG_STRIDE);
  const starts = scratch.u32(parts * slots + 1);
  for (let triangle = 0; triangle < sorted.length; triangle++) starts[groupOf(triangle)]++;
  for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
  for (let triangle = sorted.length - 1; triangle >= 0; triangle--) sorted[--starts[groupOf(triangle)]] = triangle;
  return (part, slot) => sorted.subarray(starts[part * slots + slot], starts[part * slots + slot + 1]);
}

export function cornerStreamsOf(bake: Bake, level: number): CornerStreams {
  const { world, store } = bake;
  const mesh = meshOf(bake, level);
  const { uvs, tiling, tangents } = world.get(level, 'Packed');
  const uv1 = store.f32(uvs);
  const normals = store.f32(world.get(level, 'Smoothed').normals);
  return {
    normals,
    tangents: store.f32(tangents),
    uv0: tiling ? store.f32(tiling) : uv1,
    uv1,
    masks: store.u8(world.get(level, 'Masked').masks),
    growth: tiling ? growthOf(bake, mesh) : undefined,
  };
}

function piecesOf(bake: Bake, level: number, materials: readonly Material[]): Piece[] {
  const { world, scratch } = bake;
  const mesh = meshOf(bake, level);
  const corners = cornerStreamsOf(bake, level);
  const parts = world.query(['Part']);
  const { bones } = designOf(bake).plan;
  const joints = parts.map((part) => world.get(part, 'Part').joint);
  const influences =
    bones && indexOf(bake, level) !== HLOD ? influencesOf(mesh, Object.keys(bones), joints, scratch) : undefined;
  const trianglesOf = groupTriangles(mesh, parts.length, materials.length, scratch);
  return parts.flatMap((part, index) =>
    materials.flatMap((material, slot) => {
      const triangles = trianglesOf(index, slot);
      if (!triangles.length) return [];
      return [{ part, slot, material, streams: indexTriangles(mesh, corners, triangles, scratch, influences) }];
    }),
  );
}

/** The marker of the pivot or bone that carries another, or 0. */
export function carrierOfPivot(bake: Bake, marker: number): number {
  const { parent } = bake.world.get(marker, 'Entity');
  if (parent !== bake.asset) return parent;
  const part = bake.world.query(['Part']).find((entity) => bake.world.get(entity, 'Part').pivot === marker);
  return part ? carrierOf(bake, bake.world.get(part, 'Entity').parent) : 0;
}

export function levelNode(bake: Bake, level: number, materialsAt: MaterialReader): PartNode {
  const { world, recipe } = bake;
  const materials = materialsAt(level);
  const pieces = piecesOf(bake, level, materials);
  const copies = copiesOf(bake, level);
  const drawn = world.query(['Drawn'], { childOf: level }).map((entity) => world.get(entity, 'Drawn'));
  const sharing = drawn.filter(({ sharesMesh }) => sharesMesh).map(({ part }) => part);
  const placements = (part: number): mat4[] => [identity(), ...matricesOf(copies[world.get(part, 'Part').index])];
  const nameOf = (label: string): string => `VIS_${recipe.id}_${safeName(label)}_${world.nameOf(level)}`;

  const primitivesOf = (own: readonly Piece[]): Primitive[] =>
    [...new Set(materials)].flatMap((material) => {
      const joined = own.filter((piece) => piece.material === material);
      if (!joined.length) return [];
      const parts = joined.map(({ part, slot, streams }) => ({
        name: world.nameOf(part),
        slot: designOf(bake).slotNames[slot],
        triangles: streams.indices.length / 3,
      }));
      return [{ ...joinStreams(joined, bake.store.memory), material, parts }];
    });

  const sharedNodes = (part: number, toLocal: mat4): PartNode[] => {
    const primitives = primitivesOf(pieces.filter((piece) => piece.part === part));
    return placements(part).map((placement, copy) => {
      const matrix = mat4.multiply(identity(), toLocal, placement);
      const [x, y, z, w] = mat4.getRotation([0, 0, 0, 1], matrix);
      const length = Math.sqrt(x * x + y * y + z * z + w * w);
      const scale = Math.cbrt(mat4.determinant(matrix));
      const pose = {
        translation: [matrix[12], matrix[13], matrix[14]],
        rotation: [x / length, y / length, z / length, w / length],
      } as const;
      return {
        name: nameOf(`${world.nameOf(part)}_${copy + 1}`),
        ...pose,
        scale: [scale, scale, scale],
        primitives,
        children: [],
      };
    });
  };

  const contentsOf = (carrier: number): Pick<PartNode, 'primitives' | 'children'> => {
    const toLocal = mat4.fromTranslation(
      identity(),
      poseOf(bake, carrier).translation.map((along) => -along),
    );
    const merged = pieces
      .filter(({ part }) => carrierOf(bake, part) === carrier && !sharing.includes(part))
      .flatMap((piece) =>
        placements(piece.part).map((placement) => ({
          ...piece,
          matrix: mat4.multiply(identity(), toLocal, placement),
        })),
      );
    const pivots = [...new Set(drawn.map(({ part }) => world.get(part, 'Part').pivot))].filter(
      (pivot) => pivot && carrierOfPivot(bake, pivot) === carrier,
    );
    const moving = pivots.map((pivot) => ({
      name: nameOf(world.nameOf(pivot).replace('PIVOT_', '')),
      ...poseOf(bake, pivot, carrier),
      ...contentsOf(pivot),
    }));
    const shared = sharing
      .filter((part) => carrierOf(bake, part) === carrier)
      .flatMap((part) => sharedNodes(part, toLocal));
    return { primitives: primitivesOf(merged), children: [...moving, ...shared] };
  };

  const root = {
    name: `VIS_${recipe.id}_${world.nameOf(level)}`,
    translation: ORIGIN,
    rotation: NO_ROTATION,
  };
  // A shell or cards are one still piece.
  return { ...root, ...(drawn.length ? contentsOf(0) : { primitives: primitivesOf(pieces), children: [] }) };
}

export function markersUnder(bake: Bake, carrier: number): Marker[] {
  const { world, store } = bake;
  return markersOf(bake)
    .filter((node) => carrierOfPivot(bake, node) === carrier)
    .flatMap((node) => {
      const { extras } = world.get(node, 'Node');
      const marker = {
        name: world.nameOf(node),
        role: roleOf(bake, node) as Marker['role'],
        parent: carrier ? world.nameOf(carrier) : undefined,
        ...poseOf(bake, node, carrier),
        extras: extras ? JSON.parse(store.text(extras)) : undefined,
      };
      return [marker, ...markersUnder(bake, node)];
    });
}
