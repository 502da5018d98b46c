import type { Image } from '../../model.js';
import { mapsOf } from '../../walk.js';
import type { Bitmap } from './bitmap.js';
import type { Page } from './page.js';
import type { Surface } from './surface.js';

/** The mean settles long before every texel of a large page's rim has been read. */
const MOST_PROBES = 6000;
const STEPS_X = [1, -1, 0, 0];
const STEPS_Y = [0, 0, 1, -1];

function isClear(touched: Bitmap, x: number, y: number): boolean {
  if (x < 0 || y < 0 || x >= touched.size || y >= touched.size) return false;
  for (let row = y - 1; row <= y + 1; row++) {
    if (touched.has(x - 1, row) || touched.has(x, row) || touched.has(x + 1, row)) return false;
  }
  return true;
}

/** How far a texel is, in the mean of its colour channels, from the most alike of the used texels around `rim`. */
function leastDifference({ pixels, channels }: Image, { owners, size }: Page, texel: number, rim: number): number {
  let least = Infinity;
  for (let row = rim - size; row <= rim + size; row += size) {
    for (let used = row - 1; used <= row + 1; used++) {
      if (!(owners[used] > 0)) continue;
      let sum = 0;
      for (let k = 0; k < 3; k++) sum += Math.abs(pixels[texel * channels + k] - pixels[used * channels + k]);
      least = Math.min(least, sum / 3);
    }
  }
  return least;
}

/** Two texels outside the islands that use it, a map should repeat their edge. The mean error, of 255. */
export function bleedError(map: Image, { materials, materialOfTriangle }: Surface, page: Page): number {
  const { size, rim, touched } = page;
  // Its texels are not the page's, so two of them out is another distance. The base colour always has the page's size.
  if (map.width !== size || map.height !== size) return 0;
  const usesMap = materials.map((material) => mapsOf(material).includes(map));
  const stride = 3 * Math.ceil(rim.length / 3 / MOST_PROBES);
  let sum = 0;
  let count = 0;
  for (let at = 0; at < rim.length; at += stride) {
    if (!usesMap[materialOfTriangle[rim[at + 2]]]) continue;
    for (let way = 0; way < 4; way++) {
      const x = rim[at] + 2 * STEPS_X[way];
      const y = rim[at + 1] + 2 * STEPS_Y[way];
      if (!isClear(touched, x, y)) continue;
      const error = leastDifference(map, page, y * size + x, rim[at + 1] * size + rim[at]);
      if (error === Infinity) continue;
      sum += error;
      count++;
    }
  }
  return sum / (count || 1);
}
