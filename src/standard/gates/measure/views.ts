// What a mesh looks like from fourteen sides. Opposite sides share an outline, so seven passes draw them all.

import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Scratch } from '../../../kernels/scratch.js';
import { type Box, cornerAfter, type MergedMesh, type Triangles } from '../../../model/merged-mesh.js';
import type { Material } from '../../../model/model.js';
import { type AlphaTest, alphaTestOf } from '../../../model/pbr.js';
import { isGlass } from '../../../model/walk.js';
import { BitGrid } from './bit-grid.js';
import type { Edges } from './edges.js';
import { Rasteriser } from './rasteriser.js';
import type { Reading } from './reading.js';

const PIXELS = 256;
/** The width of a view, in diagonals of the framed box. */
const FIELD = 1.1;
/** Keeps edges that lie on the axes off the pixel centres. */
const NUDGE = [0.013, 0.029];
/** In pixels. Where a front and a back face coincide, the front one shows. */
const BACK_FACE_BIAS = 0.01;
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 0.7, 1.2],
  [-1, 0.7, 1.2],
  [1, -0.7, 1.2],
  [-1, -0.7, 1.2],
].map((axis) => vec3.normalize([0, 0, 0], axis));

/** The pixels that a mesh can reach. Most of a view is empty, and clearing it would cost more than drawing. */
interface Crop {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const depthIndex = ({ left, top, width }: Crop, x: number, y: number): number => ((y - top) * width + x - left) * 2;

function spanOf(points: Float64Array, axis: number): [first: number, length: number] {
  let low = PIXELS;
  let high = 0;
  for (let at = axis; at < points.length; at += 3) {
    if (points[at] < low) low = points[at];
    if (points[at] > high) high = points[at];
  }
  const first = Math.max(0, Math.floor(low));
  return [first, Math.max(0, Math.min(PIXELS, Math.floor(high) + 1) - first)];
}

function cropOf(points: Float64Array): Crop {
  const [[left, width], [top, height]] = [0, 1].map((axis) => spanOf(points, axis));
  return { left, top, width, height };
}

/** An orthographic view, and the one from behind it. */
export interface View {
  readonly toEye: ReadonlyVec3;
  /** The mesh's vertices in pixels; depth grows toward the eye. */
  readonly points: Float64Array;
  readonly outline: BitGrid;
  readonly crop: Crop;
  /** 2 a pixel of the crop: the depth of what the eye sees, then the negated depth of what is seen from behind. */
  readonly depths: Float32Array;
  /** Pixels, from both sides, that show the back of a one-sided face, and one such triangle. */
  readonly backFaces: Reading;
}

function project(positions: Triangles['positions'], frame: Box, toEye: ReadonlyVec3, scratch: Scratch): Float64Array {
  const right = vec3.cross([0, 0, 0], toEye[1] > 0.99 ? [0, 0, 1] : [0, 1, 0], toEye);
  vec3.normalize(right, right);
  const zoom = PIXELS / (FIELD * frame.diagonal);
  const points = scratch.f64(positions.length);
  for (const [k, axis] of [right, vec3.cross([0, 0, 0], toEye, right), toEye].entries()) {
    const [x, y, z] = vec3.scale([0, 0, 0], axis, zoom);
    const offset = (k < 2 ? PIXELS / 2 + NUDGE[k] : 0) - vec3.dot(frame.centre, axis) * zoom;
    for (let at = 0; at < points.length; at += 3) {
      points[at + k] = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z + offset;
    }
  }
  return points;
}

class ViewRenderer {
  readonly outline: BitGrid;
  readonly depths: Float32Array;
  private readonly windings: Int32Array;
  private readonly uPlane = new Float64Array(3);
  private readonly vPlane = new Float64Array(3);
  private readonly uv = new Float64Array(2);

  /** `backs` is laid out as `depths`: where a back face shows, its triangle plus 1. */
  constructor(
    private readonly rasteriser: Rasteriser,
    private readonly indices: Uint32Array,
    private readonly neighbours: Int32Array,
    private readonly crop: Crop,
    private readonly backs: Int32Array,
    scratch: Scratch,
  ) {
    this.outline = new BitGrid(PIXELS, scratch);
    this.windings = scratch.i32(indices.length / 3);
    for (let at = 0; at < indices.length; at += 3)
      this.windings[at / 3] = rasteriser.winding(indices[at], indices[at + 1], indices[at + 2]);
    this.depths = scratch.f32(backs.length).fill(-Infinity);
  }

  /** Adds the pixels that the rim passes through, so that a part thinner than a pixel still shows. */
  private traceRim(triangle: number): void {
    const { rasteriser, indices, neighbours, windings } = this;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const neighbour = neighbours[corner];
      // A sheet with two sides, seen edge on, is nothing but rim.
      const isInner = neighbour >= 0 && windings[triangle] !== 0 && windings[neighbour] === windings[triangle];
      if (isInner || (neighbour >= 0 && neighbour < triangle)) continue;
      const count = rasteriser.line(indices[corner], indices[cornerAfter(corner)]);
      for (let at = 0; at < count * 2; at += 2) this.outline.set(rasteriser.cells[at], rasteriser.cells[at + 1]);
    }
  }

  private traceClippedEdge(from: number, to: number, isCut: AlphaTest, uv: Float32Array): void {
    const { cells, points } = this.rasteriser;
    const count = this.rasteriser.line(from, to);
    const dx = points[to * 3] - points[from * 3];
    const dy = points[to * 3 + 1] - points[from * 3 + 1];
    for (let at = 0; at < count * 2; at += 2) {
      if (this.outline.has(cells[at], cells[at + 1])) continue;
      const along = (cells[at] + 0.5 - points[from * 3]) * dx + (cells[at + 1] + 0.5 - points[from * 3 + 1]) * dy;
      const share = Math.min(1, Math.max(0, along / (dx * dx + dy * dy) || 0));
      for (let k = 0; k < 2; k++) this.uv[k] = uv[from * 2 + k] + (uv[to * 2 + k] - uv[from * 2 + k]) * share;
      if (!isCut(this.uv)) this.outline.set(cells[at], cells[at + 1]);
    }
  }

  /** `facing` is 1 where the triangle faces the eye, -1 where it faces away, and 0 where it has no back. */
  private drawDepths(start: number, end: number, y: number, triangle: number, facing: number): void {
    const { depths, backs } = this;
    const { plane } = this.rasteriser;
    const nearBack = facing < 0 ? triangle + 1 : 0;
    const farBack = facing > 0 ? triangle + 1 : 0;
    const nearBias = facing < 0 ? BACK_FACE_BIAS : 0;
    const farBias = facing > 0 ? BACK_FACE_BIAS : 0;
    const step = plane[1];
    let depth = plane[0] + start * step + y * plane[2];
    const first = depthIndex(this.crop, start, y);
    for (let at = first, last = first + (end - start) * 2; at < last; at += 2, depth += step) {
      if (depth - nearBias > depths[at]) {
        depths[at] = depth - nearBias;
        backs[at] = nearBack;
      }
      if (-depth - farBias > depths[at + 1]) {
        depths[at + 1] = -depth - farBias;
        backs[at + 1] = farBack;
      }
    }
  }

  /** Whether the triangle in hand lies outside what has been drawn at a pixel, from either side. */
  private mayShow(x: number, y: number): boolean {
    const { plane } = this.rasteriser;
    const depth = plane[0] + x * plane[1] + y * plane[2];
    const at = depthIndex(this.crop, x, y);
    return depth > this.depths[at] || -depth > this.depths[at + 1];
  }

  /** With no material, or one of glass, a triangle adds to the outline and hides nothing. */
  private draw(triangle: number, material?: Material): void {
    const { rasteriser, indices } = this;
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    this.traceRim(triangle);
    rasteriser.triangle(a, b, c);
    if (rasteriser.top >= rasteriser.bottom) return;
    const hides = this.depths.length > 0 && material !== undefined && !isGlass(material);
    const facing = material?.doubleSided ? 0 : this.windings[triangle];
    if (hides) rasteriser.interpolate(a, b, c, rasteriser.points, 3, 2);
    for (let y = rasteriser.top; y < rasteriser.bottom; y++) {
      this.outline.setSpan(rasteriser.starts[y], rasteriser.ends[y], y);
      if (hides) this.drawDepths(rasteriser.starts[y], rasteriser.ends[y], y, triangle, facing);
    }
  }

  drawAll(mesh?: MergedMesh): void {
    const tests = mesh?.materials.map(alphaTestOf);
    for (let triangle = 0; triangle < this.windings.length; triangle++) {
      const material = mesh?.materials[mesh.materialOfTriangle[triangle]];
      const isCut = mesh && tests?.[mesh.materialOfTriangle[triangle]];
      if (isCut && material) this.drawClipped(triangle, material, isCut, mesh.uv0);
      else this.draw(triangle, material);
    }
  }

  private drawClipped(triangle: number, material: Material, isCut: AlphaTest, uv: Float32Array): void {
    const { rasteriser, uPlane, vPlane } = this;
    const a = this.indices[triangle * 3];
    const b = this.indices[triangle * 3 + 1];
    const c = this.indices[triangle * 3 + 2];
    this.traceClippedEdge(a, b, isCut, uv);
    this.traceClippedEdge(b, c, isCut, uv);
    this.traceClippedEdge(c, a, isCut, uv);
    rasteriser.triangle(a, b, c);
    rasteriser.interpolate(a, b, c, uv, 2, 0);
    uPlane.set(rasteriser.plane);
    rasteriser.interpolate(a, b, c, uv, 2, 1);
    vPlane.set(rasteriser.plane);
    rasteriser.interpolate(a, b, c, rasteriser.points, 3, 2);
    const hides = this.depths.length > 0 && !isGlass(material);
    const facing = material.doubleSided ? 0 : this.windings[triangle];
    for (let y = rasteriser.top; y < rasteriser.bottom; y++) {
      for (let x = rasteriser.starts[y]; x < rasteriser.ends[y]; x++) {
        if (this.outline.has(x, y) && !(hides && this.mayShow(x, y))) continue;
        this.uv[0] = uPlane[0] + x * uPlane[1] + y * uPlane[2];
        this.uv[1] = vPlane[0] + x * vPlane[1] + y * vPlane[2];
        if (isCut(this.uv)) continue;
        this.outline.set(x, y);
        if (hides) this.drawDepths(x, x + 1, y, triangle, facing);
      }
    }
  }
}

const BACKS = new Int32Array(2 * PIXELS * PIXELS);

function countBackFaces(backs: Int32Array): Reading {
  let figure = 0;
  let last = 0;
  for (let at = 0; at < backs.length; at++) {
    if (backs[at] === 0) continue;
    figure++;
    last = backs[at];
  }
  return { figure, culprit: last > 0 ? last - 1 : undefined };
}

/** `mesh` is the one that the triangles belong to, whose materials cut holes and hide what is behind. */
export function renderViews(
  { positions, indices }: Triangles,
  { neighbours }: Edges,
  frame: Box,
  scratch: Scratch,
  mesh?: MergedMesh,
  wanted: 'depths' | 'outlines' = mesh ? 'depths' : 'outlines',
): View[] {
  return AXES.map((toEye) => {
    const points = project(positions, frame, toEye, scratch);
    const crop = cropOf(points);
    const backs = BACKS.subarray(0, wanted === 'depths' ? 2 * crop.width * crop.height : 0).fill(0);
    const pass = new ViewRenderer(
      new Rasteriser(points, PIXELS, PIXELS, scratch),
      indices,
      neighbours,
      crop,
      backs,
      scratch,
    );
    pass.drawAll(mesh);
    return { toEye, points, crop, outline: pass.outline, depths: pass.depths, backFaces: countBackFaces(backs) };
  });
}

/** How many pixels the midpoint of two vertices lies behind what is seen there. Side 1 is the view from behind. */
export function depthBehind({ points, crop, depths }: View, side: number, from: number, to: number): number {
  const x = (points[from * 3] + points[to * 3]) >> 1;
  const y = (points[from * 3 + 1] + points[to * 3 + 1]) >> 1;
  const depth = (points[from * 3 + 2] + points[to * 3 + 2]) / 2;
  return depths[depthIndex(crop, x, y) + side] - (side === 0 ? depth : -depth);
}

export function backFaceShare(views: readonly View[]): Reading {
  const drawn = views.reduce((sum, { outline }) => sum + 2 * outline.count(), 0);
  const readings = views.map(({ backFaces }) => backFaces).sort((a, b) => b.figure - a.figure);
  return { ...readings[0], figure: readings.reduce((sum, { figure }) => sum + figure, 0) / (drawn || 1) };
}

/** The share of corners that are hidden from most of the views that they face. A convex shape has none. */
export function occludedShare({ normals, indices }: MergedMesh, views: readonly View[], scratch: Scratch): number {
  const votes = scratch.i32(normals.length / 3);
  for (const view of views) {
    const [x, y, z] = view.toEye;
    for (let vertex = 0; vertex < votes.length; vertex++) {
      const facing = normals[vertex * 3] * x + normals[vertex * 3 + 1] * y + normals[vertex * 3 + 2] * z;
      if (Math.abs(facing) > 0.4) votes[vertex] += depthBehind(view, facing > 0 ? 0 : 1, vertex, vertex) > 3 ? 1 : -1;
    }
  }
  let occluded = 0;
  for (let corner = 0; corner < indices.length; corner++) if (votes[indices[corner]] > 0) occluded++;
  return occluded / indices.length;
}

/** The largest triangle with a corner that shows outside `reach`. */
function strayTriangle({ points, outline }: View, reach: BitGrid, { indices, areas }: MergedMesh): number | undefined {
  let stray: number | undefined;
  for (let corner = 0; corner < indices.length; corner++) {
    const x = Math.floor(points[indices[corner] * 3]);
    const y = Math.floor(points[indices[corner] * 3 + 1]);
    if (reach.has(x, y) || !outline.has(x, y)) continue;
    const triangle = (corner / 3) | 0;
    if (stray === undefined || areas[triangle] > areas[stray]) stray = triangle;
  }
  return stray;
}

/**
 * For each view, the share of the `inner` outline that lies within `tolerance` (of the frame's diagonal) of the `outer`.
 * Given the inner mesh, it blames a triangle of that.
 */
export function coverage(
  inner: readonly View[],
  outer: readonly View[],
  tolerance: number,
  mesh?: MergedMesh,
): Reading[] {
  return inner.map((view, at) => {
    const reach = outer[at].outline.dilated(Math.round((tolerance * PIXELS) / FIELD));
    const figure = view.outline.count(reach) / (view.outline.count() || 1);
    return { figure, culprit: mesh && figure < 1 ? strayTriangle(view, reach, mesh) : undefined };
  });
}
