import type { MergedMesh } from '../model/merged-mesh.js';
import { type AlphaTest, alphaTestOf } from '../model/pbr.js';
import { isGlass } from '../model/walk.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';

const UV = new Float64Array(2);

export interface Target {
  readonly width: number;
  readonly height: number;
  /** The nearer surface has the greater value. */
  readonly depths: Float32Array;
  /** The triangle that shows in each cell, plus 1. */
  readonly triangles?: Int32Array;
}

export interface RasterOptions {
  /** Whether a point's depth is 1 / distance, and not a distance along parallel rays. */
  readonly perspective: boolean;
  /** Glass is drawn apart, after what shows through it. */
  readonly glass: boolean;
}

/** 3 a vertex: u, v and 1, each divided by depth where there is perspective, so that all are linear on screen. */
function linearCoordinates({ uv0 }: MergedMesh, points: Float64Array, perspective: boolean): Float64Array {
  const values = new Float64Array(points.length);
  for (let vertex = 0; vertex < points.length / 3; vertex++) {
    const weight = perspective ? points[vertex * 3 + 2] : 1;
    values[vertex * 3] = uv0[vertex * 2] * weight;
    values[vertex * 3 + 1] = uv0[vertex * 2 + 1] * weight;
    values[vertex * 3 + 2] = weight;
  }
  return values;
}

/** Draws the triangle in hand, whose depth has been interpolated. */
export function fill(
  { top, bottom, starts, ends, plane }: Rasteriser,
  { width, depths, triangles }: Target,
  id: number,
): void {
  const step = plane[1];
  for (let y = top; y < bottom; y++) {
    let depth = plane[0] + starts[y] * step + y * plane[2];
    for (let at = y * width + starts[y], end = y * width + ends[y]; at < end; at++, depth += step) {
      if (!(depth > depths[at])) continue;
      depths[at] = depth;
      if (triangles) triangles[at] = id;
    }
  }
}

/** The planes of the three `linearCoordinates` of the triangle in hand. */
const planes = new Float64Array(9);

function fillClipped(
  { top, bottom, starts, ends, plane }: Rasteriser,
  target: Target,
  id: number,
  isCut: AlphaTest,
): void {
  for (let y = top; y < bottom; y++) {
    for (let x = starts[y], at = y * target.width + x; x < ends[y]; x++, at++) {
      const depth = plane[0] + x * plane[1] + y * plane[2];
      if (!(depth > target.depths[at])) continue;
      const weight = planes[6] + x * planes[7] + y * planes[8];
      UV[0] = (planes[0] + x * planes[1] + y * planes[2]) / weight;
      UV[1] = (planes[3] + x * planes[4] + y * planes[5]) / weight;
      if (isCut(UV)) continue;
      target.depths[at] = depth;
      if (target.triangles) target.triangles[at] = id;
    }
  }
}

/** Draws a surface whose vertices lie at `points`, with y growing downward. The backs of one-sided faces are left out. */
export function rasterise(
  mesh: MergedMesh,
  points: Float64Array,
  target: Target,
  { perspective, glass }: RasterOptions,
): void {
  const { indices, materials, materialOfTriangle } = mesh;
  const rasteriser = new Rasteriser(points, target.width, target.height);
  const drawn = materials.map((material) => isGlass(material) === glass);
  const tests = materials.map(alphaTestOf);
  const coordinates = tests.some(Boolean) ? linearCoordinates(mesh, points, perspective) : undefined;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const slot = materialOfTriangle[triangle];
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    if (!drawn[slot] || (rasteriser.winding(a, b, c) >= 0 && !materials[slot].doubleSided)) continue;
    if (perspective && !(points[a * 3 + 2] > 0 && points[b * 3 + 2] > 0 && points[c * 3 + 2] > 0)) continue;
    rasteriser.triangle(a, b, c);
    if (rasteriser.top >= rasteriser.bottom) continue;
    const isCut = tests[slot];
    if (coordinates && isCut) {
      for (let k = 0; k < 3; k++) {
        rasteriser.interpolate(a, b, c, coordinates, 3, k);
        planes.set(rasteriser.plane, k * 3);
      }
    }
    rasteriser.interpolate(a, b, c, points, 3, 2);
    if (isCut) fillClipped(rasteriser, target, triangle + 1, isCut);
    else fill(rasteriser, target, triangle + 1);
  }
}
