// A tree's triangles as one mesh in the asset's space, at rest.
import { mat4 } from 'gl-matrix';
import { allocateMesh, type Mesh, TAG_PART, TAG_PATCH, TAG_SLOT, TAG_STRIDE } from '../geometry/mesh.js';
import { transformVectors } from '../geometry/transform.js';
import { heapScratch } from '../kernels/scratch.js';
import { findAttribute, floatsOf } from '../model/authored.js';
import { turnOver } from '../model/merged-mesh.js';
import { isBentAtRest, meshAtRest, type Rig } from '../model/poser.js';
import { type Draw, drawsOf } from '../model/walk.js';

export interface Flattening {
  readonly tagsOf?: (draw: Draw) => { readonly part: number; readonly slot: number };
  /** Gives it the channels `red`, `green` and `blue`, if any vertex has a colour. */
  readonly withColors?: boolean;
}

/** Its corners are those of `mergeDraws`. TAG_PATCH is a triangle's draw, from 1. */
export function flatten(rig: Rig, { tagsOf, withColors = false }: Flattening = {}): Mesh {
  const draws = drawsOf(rig.levels[0]);
  const colors = draws.map(({ primitive }) => withColors && findAttribute(primitive.attributes, 'COLOR_0'));
  const total = (stream: 'positions' | 'indices'): number =>
    draws.reduce((sum, { primitive }) => sum + primitive[stream].length / 3, 0);
  const mesh = allocateMesh(
    total('positions'),
    total('indices'),
    colors.some(Boolean) ? ['red', 'green', 'blue'] : [],
    heapScratch,
  );
  let [vertex, corner] = [0, 0];
  mesh.channels.fill(1);
  draws.forEach((draw, at) => {
    const { positions, indices } = draw.primitive;
    mesh.positions.set(positions, vertex * 3);
    transformVectors(mesh.positions.subarray(vertex * 3, vertex * 3 + positions.length), 3, draw.matrix, 1);
    const own = mesh.indices.subarray(corner, corner + indices.length);
    own.set(indices);
    if (mat4.determinant(draw.matrix) < 0) turnOver(own);
    const color = colors[at];
    if (color) {
      const values = floatsOf(color);
      for (let k = 0; k < own.length * 3; k++)
        mesh.channels[corner * 3 + k] = values[own[(k / 3) | 0] * color.size + (k % 3)];
    }
    for (let k = 0; k < own.length; k++) own[k] += vertex;
    const { part = 0, slot = 0 } = tagsOf?.(draw) ?? {};
    for (let tag = (corner / 3) * TAG_STRIDE; tag < ((corner + own.length) / 3) * TAG_STRIDE; tag += TAG_STRIDE) {
      mesh.tags[tag + TAG_PART] = part;
      mesh.tags[tag + TAG_SLOT] = slot;
      mesh.tags[tag + TAG_PATCH] = at + 1;
    }
    vertex += positions.length / 3;
    corner += indices.length;
  });
  if (isBentAtRest(draws)) mesh.positions.set(meshAtRest(rig, 0).positions);
  return mesh;
}
