import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, meshWith, TAG_SLOT, TAG_STRIDE } from '../mesh.js';
import { collapse } from './collapse.js';

/** The HLOD of a solid, from a coarse level with its copies expanded: one part, with no tag but the slot. */
export function shell(mesh: Mesh, budget: number, scratch: Scratch): Mesh {
  const tags = scratch.u16(mesh.tags.length);
  for (let at = TAG_SLOT; at < tags.length; at += TAG_STRIDE) tags[at] = mesh.tags[at];
  return collapse(meshWith(mesh, { tags }), { budget, copies: [1], lockBorders: false }, scratch);
}
