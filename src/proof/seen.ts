// Which materials a view has drawn, and how near.
import { MATERIAL } from '../kernels/corners.js';
import { kernelMemory } from '../kernels/memory.js';
import type { KernelView } from './views.js';

/** For each thing that shows, by its address: the least depth of each material that does. The rest are holes. */
export function nearestMaterials({ owners, depths }: KernelView): Map<number, number[]> {
  const floats = new Float32Array(kernelMemory().buffer);
  const nearest = new Map<number, number[]>();
  let own: number[] = [];
  for (let sample = 0, last = 0; sample < depths.length; sample++) {
    if (!owners[sample]) continue;
    const thing = owners[depths.length + sample];
    if (thing !== last) {
      own = nearest.get(thing) ?? [];
      if (!own.length) nearest.set(thing, own);
      last = thing;
    }
    const material = floats[(owners[sample] >> 2) + MATERIAL] | 0;
    if (!(own[material] <= depths[sample])) own[material] = depths[sample];
  }
  return nearest;
}
