import { BakeError } from '../../io/errors.js';
import type { BumpScratch } from '../../kernels/bump.js';
import { borrowing } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { MAX_PAGE, paddingFor } from '../../standard/rules.js';
import type { Mesh } from '../mesh.js';
import { type Arrangement, Arranger, estimateDensity, spanningDensity } from './arrange.js';
import { DECAL_SHARE } from './decals.js';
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
  /** How often each part is drawn, which the rules count; once if not given. */
  readonly copies?: ArrayLike<number>;
  /** Leaves the lower right quarter of the page for a page of half its side. */
  readonly sparesQuarter?: boolean;
  /** Some of the charts are enlarged already. */
  readonly hasDecals?: boolean;
  /** A density that is worth a page larger than `maxPageSize`, up to a side. */
  readonly floor?: { readonly texelsPerMetre: number; readonly maxPageSize: number };
}

const SMALLEST_PAGE = 64;
/** A page that gives this share of the wanted density is taken, since the next costs four times the memory. */
const NEAR_ENOUGH = 0.85;
/** The share of the surface that may be in enlarged islands before the density counts as uneven. */
const MOST_ENLARGED = 0.12;
/** The same with decals, whose own area the outlines overstate. */
const MOST_UNEVEN = 0.135;
/** The search for a density. Eight tries in place of five gained under one point of fill. */
const TRIES = 5;
const FIRST_STEP = 0.04;
const STEP_GROWTH = 1.4;
const CLOSE_ENOUGH = 1.012;
/** A page that cannot give this share of the estimated density is nearly all padding. */
const HOPELESS = 0.1;

/** Chooses a page, and nests the islands on it as large as they will go. */
export function pack(mesh: Mesh, charts: Charts, options: PackOptions, scratch: Scratch): Atlas {
  const uvs = scratch.f32(charts.uvs.length);
  const rects = scratch.f32(charts.islandCount * 4);
  const mark = scratch.mark();
  const outlines = new Outlines(mesh, charts, options.copies, scratch);
  const best: Arrangement = { maps: scratch.f64(charts.islandCount * 6), rects };
  let pageSize = choosePage(outlines, options);
  const fill = (): number => borrowing((memory) => fillPage(outlines, pageSize, options, best, scratch, memory));
  let texelsPerMetre = fill();
  const { floor } = options;
  const isBlurred = (): boolean =>
    floor !== undefined && texelsPerMetre < floor.texelsPerMetre && pageSize < floor.maxPageSize;
  while ((texelsPerMetre === 0 || isBlurred()) && charts.islandCount > 0) {
    if (pageSize === MAX_PAGE) {
      const page = `a page of ${MAX_PAGE} px with ${paddingFor(MAX_PAGE)} px between them`;
      throw new BakeError('atlas-full', `${charts.islandCount} UV islands do not fit ${page}`);
    }
    pageSize *= 2;
    texelsPerMetre = fill();
  }
  writeUvs(charts, outlines, best, pageSize, uvs);
  reopenSlivers(mesh, uvs, scratch);
  scratch.release(mark);
  return { uvs, pageSize, padding: paddingFor(pageSize), texelsPerMetre, fill: totalArea(uvs), rects };
}

function choosePage(outlines: Outlines, { texelsPerMetre, maxPageSize }: PackOptions): number {
  const largest = Math.min(maxPageSize, MAX_PAGE);
  let page = SMALLEST_PAGE;
  while (page * 2 <= largest && estimateDensity(outlines, page) < NEAR_ENOUGH * texelsPerMetre) page *= 2;
  return page;
}

/**
 * Steps from the estimate until one density fits and another does not, then halves the difference.
 * Returns the density of `best`, or 0 if the page cannot hold the islands within the rules.
 */
function fillPage(
  outlines: Outlines,
  page: number,
  { sparesQuarter = false, hasDecals }: PackOptions,
  best: Arrangement,
  scratch: Scratch,
  memory: BumpScratch,
): number {
  const estimate = estimateDensity(outlines, page, sparesQuarter);
  const spanning = spanningDensity(outlines, page);
  const mark = scratch.mark();
  const arranger = new Arranger(outlines, page, sparesQuarter, scratch, memory);
  let fitting = 0;
  let tooDense = Infinity;
  let isEven = false;
  let density = estimate;
  for (let tries = 0, step = FIRST_STEP; fitting ? tries < TRIES : density > HOPELESS * estimate; tries++) {
    if (arranger.arrange(density)) {
      fitting = density;
      isEven = arranger.enlargedArea <= (hasDecals ? MOST_UNEVEN - DECAL_SHARE : MOST_ENLARGED) * outlines.drawnArea;
      best.maps.set(arranger.maps);
      best.rects.set(arranger.rects);
    } else tooDense = density;
    if (fitting === spanning || tooDense < fitting * CLOSE_ENOUGH) break;
    if (fitting === 0) density /= 1 + step;
    else if (tooDense === Infinity) density = Math.min(spanning, density * (1 + step));
    else density = Math.sqrt(fitting * tooDense);
    step *= STEP_GROWTH;
  }
  scratch.release(mark);
  return isEven ? fitting : 0;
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

/** A local sum would be boxed at every step when V8 enters compiled code in the middle of the loop. */
const sum = new Float64Array(1);

function totalArea(uvs: Float32Array): number {
  sum[0] = 0;
  for (let triangle = 0; triangle < uvs.length / 6; triangle++) sum[0] += uvArea(uvs, triangle);
  return sum[0];
}
