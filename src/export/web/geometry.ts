// A GLB's accessors, quantised and compressed by meshopt. Each keeps its index, and each vertex its place.
import type { Accessor, GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer';
import type { Manifest } from '../../formats/manifest.js';
import { type GlbBuilder, MESHOPT } from './container.js';
import { exponentOver, indexStreamOf, type Rounding, type Stream, streamOf } from './streams.js';

/** Steps across a mesh's longest side, as a power of two. */
const POSITION_BITS = 15;
/** Where a lip must meet that of another asset, which has a grid of its own. */
const JOINED_POSITION_BITS = 20;
/** A quarter of a texel on the largest page. The centre of every texel of a vertex animation lies on this grid. */
const UV_BITS = 14;
/** The shared route's shaders ask whether the two sets agree to 1e-5 of a page. */
const TILED_UV_BITS = 18;
const MORPHED_DIRECTION_BITS = 10;

const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];
const EXACT: Rounding = { kind: 'exact' };

interface Use {
  /** Accessors of one role are compressed together. */
  readonly role: string;
  readonly rounding: Rounding;
}

const grid = (exponent: number): Rounding => ({ kind: 'grid', exponent });

function extentOf(accessor: Accessor): number {
  const least = accessor.getMin([]);
  return Math.max(...accessor.getMax([]).map((most, axis) => most - least[axis]));
}

/** By accessor. One that is missing belongs to a clip or a skin, and stays exact. */
function usesOf(json: GLTF.IGLTF, accessors: readonly Accessor[], { levels, sockets }: Manifest): Map<number, Use> {
  const uses = new Map<number, Use>();
  const note = (index: number, role: string, rounding: Rounding): void => {
    const known = uses.get(index)?.rounding;
    if (!known) uses.set(index, { role, rounding });
    else if (known.kind !== rounding.kind) uses.set(index, { role, rounding: EXACT });
    else if (known.kind === 'grid' && rounding.kind === 'grid' && rounding.exponent < known.exponent)
      uses.set(index, { role, rounding });
  };
  const isJoined = sockets.length > 0 && levels[0].socketCuts > 0;
  const tiled = levels.filter(({ page }) => page === 'tiles');
  const metresPerPage = Math.min(1, ...tiled.map(({ atlasSize, texelsPerMetre }) => atlasSize / texelsPerMetre));
  const uvExponent = tiled.length ? exponentOver(metresPerPage) - 1 - TILED_UV_BITS : -UV_BITS;
  const drawn = new Set(json.nodes?.map(({ mesh }) => mesh));

  for (const [mesh, { primitives }] of (json.meshes ?? []).entries()) {
    const extent = Math.max(...primitives.map(({ attributes }) => extentOf(accessors[attributes.POSITION])));
    const position = grid(exponentOver(extent) - (isJoined ? JOINED_POSITION_BITS : POSITION_BITS));
    for (const { attributes, indices, targets = [] } of primitives) {
      const roundingOf = (semantic: string, index: number): Rounding => {
        // A collider's hull would not stay convex.
        if (!drawn.has(mesh)) return EXACT;
        if (semantic === 'POSITION') return position;
        if (semantic === 'NORMAL') return { kind: 'normal' };
        if (semantic === 'TANGENT') return { kind: 'tangent' };
        if (semantic === 'WEIGHTS_0' && attributes.WEIGHTS_1 === undefined) return { kind: 'weights' };
        if (!semantic.startsWith('TEXCOORD_')) return EXACT;
        // An author's may span little, and be scaled up by the material.
        return grid(Math.min(uvExponent, exponentOver(extentOf(accessors[index])) - UV_BITS));
      };
      if (indices !== undefined) note(indices, 'indices', EXACT);
      for (const [semantic, index] of Object.entries(attributes)) note(index, semantic, roundingOf(semantic, index));
      for (const [semantic, index] of targets.flatMap((target) => Object.entries(target))) {
        const isDirection = semantic === 'NORMAL' || semantic === 'TANGENT';
        const rounding = semantic === 'POSITION' ? position : isDirection ? grid(-MORPHED_DIRECTION_BITS) : EXACT;
        note(index, `morphed ${semantic}`, rounding);
      }
    }
  }
  return uses;
}

interface Group {
  readonly role: string | undefined;
  readonly members: { readonly definition: GLTF.IAccessor; readonly stream: Stream }[];
}

function addView(glb: GlbBuilder, { role, members }: Group): number {
  const [{ stream }] = members;
  const { stride: byteStride, filter } = stream;
  const bytes = Buffer.concat(members.map(({ stream }) => stream.bytes));
  const count = bytes.length / byteStride;
  const mode = role === 'indices' ? 'TRIANGLES' : 'ATTRIBUTES';
  // The extension knows only the codec's first version.
  const packed = MeshoptEncoder.encodeGltfBuffer(bytes, count, byteStride, mode, 0);
  const layout = role === 'indices' ? { target: ELEMENT_ARRAY_BUFFER } : role && { target: ARRAY_BUFFER, byteStride };
  return glb.addCompressed(packed, { count, byteStride, mode, filter }, layout || {});
}

/** Changes the JSON's accessors, whose values are `accessors`, to read new views of `glb`. */
export async function packGeometry(glb: GlbBuilder, accessors: readonly Accessor[], manifest: Manifest): Promise<void> {
  await MeshoptEncoder.ready;
  const { json } = glb;
  const uses = usesOf(json, accessors, manifest);
  const groups = new Map<string, Group>();
  for (const [index, definition] of (json.accessors ?? []).entries()) {
    const { role, rounding = EXACT } = uses.get(index) ?? {};
    const stream = role === 'indices' ? indexStreamOf(accessors[index]) : streamOf(accessors[index], rounding);
    const key = `${role} ${stream.stride} ${stream.filter}`;
    const group = groups.get(key) ?? { role, members: [] };
    groups.set(key, group);
    group.members.push({ definition, stream });
  }
  for (const group of groups.values()) {
    const bufferView = addView(glb, group);
    let byteOffset = 0;
    for (const { definition, stream } of group.members) {
      const { min, max, ...changes } = stream.changes ?? {};
      const bounds = stream.changes && definition.min && { min, max };
      Object.assign(definition, { bufferView, byteOffset, sparse: undefined }, changes, bounds);
      byteOffset += stream.bytes.length;
    }
  }
  glb.require(MESHOPT);
  glb.require('KHR_mesh_quantization');
}
