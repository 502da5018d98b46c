import { BakeError } from '../../standard/errors.js';
import { MAX_PAGE, paddingFor } from '../../standard/rules.js';
import type { Mesh } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { type Arrangement, Arranger, estimateDensity, spanningDensity } from './arrange.js';
import { Outlines, uvArea } from './outlines.js';
import { reopenSlivers } from './slivers.js';
import type { Charts } from './unwrap.js';

export interface Atlas {
  /** 2 a corner, 0..1. */
  readonly uvs: Float32Array;
  readonly pageSize: number;
  readonly padding: number;
  readonly texelsPerMetre: number;
  /** The triangles' area over the page's. */
  readonly fill: number;
  /** 4 an island: x, y, width and height of its box, in pixels. Boxes may overlap, since islands nest. */
  readonly rects: Float32Array;
}

export interface PackOptions {
  /** The density wanted. The islands are then scaled to fill the page that comes nearest. */
  readonly texelsPerMetre: number;
  /** Passed only when the islands cannot meet the rules on a page of this size. */
  readonly maxPageSize: number;
}

const SMALLEST_PAGE = 64;
/** A page that gives this share of the wanted density is taken, since the next costs four times the memory. */
const NEAR_ENOUGH = 0.85;
const TRIES = 5;
const FIRST_STEP = 1.04;
const CLOSE_ENOUGH = 1.012;

export function pack(mesh: Mesh, charts: Charts, options: PackOptions, scratch: Scratch): Atlas {
  const uvs = scratch.f32(charts.uvs.length);
  const rects = scratch.f32(charts.islandCount * 4);
  const mark = scratch.mark();
  const outlines = new Outlines(mesh, charts, scratch);
  const best: Arrangement = { texelsPerMetre: 0, maps: scratch.f64(charts.islandCount * 6) };
  let pageSize = choosePage(outlines, options);
  while (charts.islandCount > 0 && !fillPage(outlines, pageSize, best, scratch)) {
    pageSize *= 2;
    if (pageSize > MAX_PAGE) {
      const page = `a page of ${MAX_PAGE} px with ${paddingFor(MAX_PAGE)} px between them`;
      throw new BakeError('atlas-full', `${charts.islandCount} UV islands do not fit ${page}`);
    }
  }
  writeUvs(charts, outlines, best, pageSize, uvs);
  writeRects(outlines, best, rects);
  reopenSlivers(mesh, uvs, scratch);
  scratch.release(mark);
  const { texelsPerMetre } = best;
  return { uvs, pageSize, padding: paddingFor(pageSize), texelsPerMetre, fill: totalArea(uvs), rects };
}

function choosePage(outlines: Outlines, { texelsPerMetre, maxPageSize }: PackOptions): number {
  const largest = Math.min(maxPageSize, MAX_PAGE);
  let page = SMALLEST_PAGE;
  while (page * 2 <= largest && estimateDensity(outlines, page) < NEAR_ENOUGH * texelsPerMetre) page *= 2;
  return page;
}

/** Steps from the estimate until one density fits and another does not, then halves the difference. */
function fillPage(outlines: Outlines, page: number, best: Arrangement, scratch: Scratch): boolean {
  let density = estimateDensity(outlines, page);
  if (!(density > 0)) return false;
  const mark = scratch.mark();
  const arranger = new Arranger(outlines, page, scratch);
  const spanning = spanningDensity(outlines, page);
  let tooDense = Infinity;
  let step = FIRST_STEP;
  for (let tries = 0; (tries < TRIES || best.texelsPerMetre === 0) && arranger.scaleTo(density); tries++) {
    if (arranger.arrange()) {
      best.texelsPerMetre = density;
      best.maps.set(arranger.maps);
    } else tooDense = density;
    if (best.texelsPerMetre === 0) density /= step;
    else if (tooDense === Infinity) density = Math.min(spanning, density * step);
    else density = Math.sqrt(best.texelsPerMetre * tooDense);
    if (best.texelsPerMetre === spanning || tooDense < best.texelsPerMetre * CLOSE_ENOUGH) break;
    step = 1 + (step - 1) * 1.4;
  }
  scratch.release(mark);
  return best.texelsPerMetre > 0;
}

function writeUvs(charts: Charts, { frames }: Outlines, { maps }: Arrangement, page: number, uvs: Float32Array): void {
  for (let triangle = 0; triangle < charts.islands.length; triangle++) {
    const frame = charts.islands[triangle] * 4;
    const map = charts.islands[triangle] * 6;
    for (let at = triangle * 6; at < triangle * 6 + 6; at += 2) {
      const x = frames[frame] * charts.uvs[at] - frames[frame + 1] * charts.uvs[at + 1] + frames[frame + 2];
      const y = frames[frame + 1] * charts.uvs[at] + frames[frame] * charts.uvs[at + 1] + frames[frame + 3];
      uvs[at] = (maps[map] * x + maps[map + 1] * y + maps[map + 2]) / page;
      uvs[at + 1] = (maps[map + 3] * x + maps[map + 4] * y + maps[map + 5]) / page;
    }
  }
}

function writeRects({ count, widths, heights }: Outlines, { maps }: Arrangement, rects: Float32Array): void {
  for (let island = 0; island < count; island++) {
    for (let axis = 0, map = island * 6; axis < 2; axis++, map += 3) {
      const reach = maps[map] * widths[island] + maps[map + 1] * heights[island];
      rects[island * 4 + axis] = maps[map + 2] + Math.min(0, reach);
      rects[island * 4 + axis + 2] = Math.abs(reach);
    }
  }
}

function totalArea(uvs: Float32Array): number {
  let area = 0;
  for (let triangle = 0; triangle < uvs.length / 6; triangle++) area += uvArea(uvs, triangle);
  return area;
}
