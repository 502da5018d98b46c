import type { Scratch } from '../../../kernels/scratch.js';
import type { MergedMesh } from '../../../model/merged-mesh.js';
import type { Image } from '../../../model/model.js';
import { isOnPage, mapsOf } from '../../../model/walk.js';
import type { BitGrid } from './bit-grid.js';
import { IntList } from './int-list.js';
import type { Page } from './page.js';
import type { Reading } from './reading.js';

/** The mean settles long before every texel of a large page's rim has been read. */
const MOST_RIM_TEXELS = 3000;
const STEPS_X = [1, -1, 0, 0];
const STEPS_Y = [0, 0, 1, -1];

function isClear(touched: BitGrid, x: number, y: number): boolean {
  if (x < 0 || y < 0 || x >= touched.size || y >= touched.size) return false;
  for (let row = y - 1; row <= y + 1; row++) {
    if (touched.has(x - 1, row) || touched.has(x, row) || touched.has(x + 1, row)) return false;
  }
  return true;
}

/** 3 a probe: a texel of the padding, the texel of the rim that is two away from it, and the material there. */
function findProbes({ materialOfTriangle }: MergedMesh, { size, rim, touched }: Page, scratch: Scratch): Int32Array {
  const probes = new IntList(scratch);
  const stride = 3 * Math.ceil(rim.length / 3 / MOST_RIM_TEXELS);
  for (let at = 0; at < rim.length; at += stride) {
    for (let way = 0; way < 4; way++) {
      const x = rim[at] + 2 * STEPS_X[way];
      const y = rim[at + 1] + 2 * STEPS_Y[way];
      if (!isClear(touched, x, y)) continue;
      probes.push(y * size + x);
      probes.push(rim[at + 1] * size + rim[at]);
      probes.push(materialOfTriangle[rim[at + 2]]);
    }
  }
  return probes.view();
}

const NO_USED_TEXEL = 3 * 255 + 1;

/** How far a texel is, summed over its colour channels, from the most alike of the used texels within `reach` of `rim`. */
function leastDifference(
  { pixels, channels }: Image,
  { owners, size }: Page,
  texel: number,
  rim: number,
  reach: number,
): number {
  let least = NO_USED_TEXEL;
  for (let row = rim - reach * size; row <= rim + reach * size && least > 0; row += size) {
    for (let used = Math.max(0, row - reach); used <= Math.min(owners.length - 1, row + reach); used++) {
      if (owners[used] === 0) continue;
      let sum = 0;
      for (let k = 0; k < 3; k++) sum += Math.abs(pixels[texel * channels + k] - pixels[used * channels + k]);
      least = Math.min(least, sum);
    }
  }
  return least;
}

function meanError(map: Image, { materials }: MergedMesh, page: Page, probes: Int32Array): number {
  const usesMap = materials.map((material) => mapsOf(material).includes(map));
  // Relief changes from texel to texel, so in a normal map the very texel that was copied must be in reach.
  const reach = materials.filter(isOnPage).some(({ normal }) => normal === map) ? 2 : 1;
  let sum = 0;
  let count = 0;
  for (let at = 0; at < probes.length; at += 3) {
    const error = usesMap[probes[at + 2]]
      ? leastDifference(map, page, probes[at], probes[at + 1], reach)
      : NO_USED_TEXEL;
    if (error === NO_USED_TEXEL) continue;
    sum += error / 3;
    count++;
  }
  return sum / (count || 1);
}

/**
 * Two texels outside the islands that use it, a map should repeat their edge. The mean error of each map, of 255.
 * A map of another size than the page has other texels, and is left out.
 */
export function bleedErrors(maps: readonly Image[], mesh: MergedMesh, page: Page, scratch: Scratch): Reading[] {
  const probes = findProbes(mesh, page, scratch);
  const pageSized = maps.filter(({ width, height }) => width === page.size && height === page.size);
  return pageSized.map((map) => ({ figure: meanError(map, mesh, page, probes), culprit: map.name }));
}
