import type { BumpScratch } from '../../kernels/bump.js';
import { kernels } from '../../kernels/kernels.js';
import { borrowing } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { STITCH_ROUNDS } from '../../kernels/shared.js';
import { paddingFor } from '../../standard/rules.js';
import { facePlanes } from '../measure.js';
import { type Mesh, NONE, triangleCountOf, triangleOf } from '../mesh.js';
import { findTwins } from '../topology.js';
import { uploadMesh } from '../upload.js';
import { largestFirst } from './order.js';

export interface Charts {
  /**
   * 2 a corner, in metres, each island about its own origin. V grows downward, so a counter-clockwise triangle has a
   * negative signed area. Corners at one vertex have the same bits unless a seam runs between them, and a seam may
   * have the same island on both sides, as a tube's does.
   */
  readonly uvs: Float32Array;
  /** For each triangle. */
  readonly islands: Uint32Array;
  readonly islandCount: number;
}

export interface UnwrapOptions {
  /** Every triangle meets it. Letting the smallest go past, as the standard allows, gained next to nothing. */
  readonly stretchLimit: number;
  /** An estimate of what the page will give. It sets what a seam costs in padding. */
  readonly texelsPerMetre: number;
  /** For each triangle, how many times its size it is laid out. Triangles that differ in this never share an island. */
  readonly zooms?: Float32Array;
}

/** Kept back from the stretch limit for the rounding to float32. */
const ROUNDING_MARGIN = 0.002;
/** What rounding may let triangles overlap by, over the square root of the surface's area. */
const SLACK = 1e-6;
/** The side of a page, and the widest island, over the square root of the surface's area. */
const PAGE_SIDE = 1.4;
const WIDEST_ISLAND = 1.45;
/** No island can be narrower than its longest edge, so those of a long thin mesh may all be about as wide as that. */
const EDGE_ALLOWANCE = 1.03;

/**
 * Cuts the mesh into pieces that lie flat, then sews them into as few compact islands as the limits allow. The kernels
 * of kernels/assembly/unwrap do both.
 */
export function unwrap(mesh: Mesh, options: UnwrapOptions, scratch: Scratch): Charts {
  const uvs = scratch.f32(mesh.indices.length * 2);
  const islands = scratch.u32(triangleCountOf(mesh));
  const { cutPieces, chartAreas, stitchRound, listIslands } = kernels();
  return borrowing((memory) => {
    const seeds = largestFirst(beginUnwrap(mesh, options, memory), memory);
    const pieces = cutPieces(seeds.byteOffset);
    const areas = new Float64Array(memory.buffer, chartAreas(), pieces);
    for (let round = 0; round < STITCH_ROUNDS; round++) stitchRound(largestFirst(areas, memory).byteOffset, round);
    const listed = { islands: memory.u32(islands.length), uvs: memory.f32(uvs.length) };
    const islandCount = listIslands(listed.islands.byteOffset, listed.uvs.byteOffset);
    islands.set(listed.islands);
    uvs.set(listed.uvs);
    if (options.zooms) enlarge(uvs, options.zooms);
    return { uvs, islands, islandCount };
  });
}

/** Hands the mesh and the limits to the kernels. Returns the triangles' areas. */
function beginUnwrap(mesh: Mesh, options: UnwrapOptions, memory: BumpScratch): Float64Array {
  uploadMesh(mesh);
  const faces = facePlanes(mesh, memory);
  const areas = memory.f64(triangleCountOf(mesh));
  for (let triangle = 0; triangle < areas.length; triangle++) areas[triangle] = faces[triangle * 4 + 3];
  const [u, v] = ['u', 'v'].map((name) => mesh.layout.indexOf(name));
  const twins = findTwins(mesh, memory);
  if (options.zooms) partBy(options.zooms, twins);
  const longestEdge = kernels().openLayout(areas.length, twins.byteOffset, faces.byteOffset, u, v);
  const area = sumOf(areas);
  const size = Math.sqrt(area);
  const widest = Math.max(WIDEST_ISLAND * size, EDGE_ALLOWANCE * longestEdge);
  // paddingFor rounds a page down to a power of two; the root of 2 makes that the nearest.
  const gutter = paddingFor(Math.SQRT2 * PAGE_SIDE * size * options.texelsPerMetre) / options.texelsPerMetre;
  // A quarter of the gutter is two texels or more: enough for bilinear filtering, except on a tiny page.
  const clearance = Math.min(gutter, size / 20) / 4;
  kernels().beginUnwrap(area, widest, gutter, options.stretchLimit - ROUNDING_MARGIN, SLACK * size, clearance);
  return areas;
}

function partBy(zooms: Float32Array, twins: Int32Array): void {
  for (let corner = 0; corner < twins.length; corner++)
    if (twins[corner] !== NONE && zooms[triangleOf(corner)] !== zooms[triangleOf(twins[corner])]) twins[corner] = NONE;
}

function enlarge(uvs: Float32Array, zooms: Float32Array): void {
  for (let at = 0; at < uvs.length; at++) uvs[at] *= zooms[(at / 6) | 0];
}

function sumOf(areas: Float64Array): number {
  // In a field, so that no number is boxed before the loop is compiled.
  const total = { area: Number.MIN_VALUE };
  for (let triangle = 0; triangle < areas.length; triangle++) total.area += areas[triangle];
  return total.area;
}
