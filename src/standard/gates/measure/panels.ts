// Flat fields of one material, and the longest rectangle in one that nothing breaks.

import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../../kernels/scratch.js';
import { type Box, boxOf, cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { PANEL_WIDTH } from '../../rules.js';
import { highest } from '../gate.js';
import { BurialProbe } from './burial.js';
import { DisjointSets, type Edges, firstEqual } from './edges.js';
import { Rasteriser } from './rasteriser.js';
import type { Reading } from './reading.js';
import { cross, dot, edgeVector, load, type Vector, vectors } from './vectors.js';

const FLAT_COSINE = Math.cos(Math.PI / 360);
/** Metres: a cell's side, and the heights over a field between which another part breaks it. */
const CELL = 0.025;
const BREAKS = [0.0005, 0.1];
const MOST_CELLS = 1024;

/** A field is numbered by its first triangle. */
interface Field {
  readonly first: number;
  readonly fieldOfTriangle: Uint32Array;
}

/** The fields that are large enough to matter. */
function findFields(mesh: MergedMesh, { neighbours }: Edges, scratch: Scratch): Field[] {
  const { faceNormals: n, materialOfTriangle, areas, triangleCount } = mesh;
  const groups = new DisjointSets(triangleCount, scratch);
  for (let corner = 0; corner < neighbours.length; corner++) {
    const first = (corner / 3) | 0;
    const second = neighbours[corner];
    if (second < first || materialOfTriangle[first] !== materialOfTriangle[second]) continue;
    const cosine =
      n[first * 3] * n[second * 3] + n[first * 3 + 1] * n[second * 3 + 1] + n[first * 3 + 2] * n[second * 3 + 2];
    if (cosine > FLAT_COSINE) groups.union(first, second);
  }
  const roots = scratch.i32(triangleCount);
  for (let triangle = 0; triangle < triangleCount; triangle++) roots[triangle] = groups.rootOf(triangle);
  const fieldOfTriangle = firstEqual(roots, 1, scratch);
  const sizes = scratch.f64(triangleCount);
  for (let triangle = 0; triangle < triangleCount; triangle++) sizes[fieldOfTriangle[triangle]] += areas[triangle];
  const fields: Field[] = [];
  for (let first = 0; first < triangleCount; first++)
    if (sizes[first] >= 2 * PANEL_WIDTH * PANEL_WIDTH) fields.push({ first, fieldOfTriangle });
  return fields;
}

/** The vertices at the corners of the field's triangles. */
function indicesOf({ indices }: MergedMesh, { first, fieldOfTriangle }: Field, scratch: Scratch): Uint32Array {
  const own = scratch.u32(indices.length);
  let count = 0;
  for (let corner = first * 3; corner < indices.length; corner++)
    if (fieldOfTriangle[(corner / 3) | 0] === first) own[count++] = indices[corner];
  return own.subarray(0, count);
}

/** Along the field's longest border, across it, and out of it. */
function axesOf({ positions, indices, faceNormals }: MergedMesh, { neighbours }: Edges, field: Field): Vector[] {
  const { first, fieldOfTriangle } = field;
  const [along, border, out] = vectors(3);
  for (let corner = first * 3; corner < indices.length; corner++) {
    if (fieldOfTriangle[(corner / 3) | 0] !== first) continue;
    if (neighbours[corner] >= 0 && fieldOfTriangle[neighbours[corner]] === first) continue;
    edgeVector(border, positions, indices[corner], indices[cornerAfter(corner)]);
    if (Math.sqrt(dot(border, border)) > Math.sqrt(dot(along, along))) load(along, border, 0);
  }
  load(out, faceNormals, first);
  vec3.normalize(along, along);
  return [along, cross(border, out, along), out];
}

/** The longest run of set cells that is `thick` rows thick, and the cell in its middle. */
function longestRun(isSet: (x: number, y: number) => boolean, width: number, height: number, thick: number): number[] {
  const depths = new Int32Array(width);
  let best = [0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0, run = 0; x < width; x++) {
      depths[x] = isSet(x, y) ? depths[x] + 1 : 0;
      run = depths[x] >= thick ? run + 1 : 0;
      if (run > best[0]) best = [run, x + 1 - run / 2, y + 1 - thick / 2];
    }
  }
  return best;
}

/** Cells that the field covers and that no other part stands on. The rasteriser's depths are heights over the field. */
function plainCells(
  rasteriser: Rasteriser,
  { indices, triangleCount }: MergedMesh,
  { first, fieldOfTriangle }: Field,
  scratch: Scratch,
): Uint8Array {
  const { width, height, points, starts, ends, cells } = rasteriser;
  const plain = scratch.u8(width * height);
  const fill = (triangle: number, value: number): void => {
    rasteriser.triangle(indices[triangle * 3], indices[triangle * 3 + 1], indices[triangle * 3 + 2]);
    for (let y = rasteriser.top; y < rasteriser.bottom; y++)
      plain.fill(value, y * width + starts[y], y * width + ends[y]);
  };
  const misses = (triangle: number, axis: number, low: number, high: number): boolean => {
    const a = points[indices[triangle * 3] * 3 + axis];
    const b = points[indices[triangle * 3 + 1] * 3 + axis];
    const c = points[indices[triangle * 3 + 2] * 3 + axis];
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
  };
  for (let triangle = first; triangle < triangleCount; triangle++)
    if (fieldOfTriangle[triangle] === first) fill(triangle, 1);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    if (misses(triangle, 2, BREAKS[0], BREAKS[1]) || misses(triangle, 0, -1, width + 1)) continue;
    if (misses(triangle, 1, -1, height + 1) || fieldOfTriangle[triangle] === first) continue;
    fill(triangle, 0);
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const count = rasteriser.line(indices[corner], indices[cornerAfter(corner)]);
      for (let at = 0; at < count * 2; at += 2) plain[cells[at + 1] * width + cells[at]] = 0;
    }
  }
  return plain;
}

function project(positions: Float64Array, [x, y, z]: Vector, axis: number, points: Float64Array): void {
  for (let at = 0; at < points.length; at += 3)
    points[at + axis] = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z;
}

/** From metres to cells across the field, and to heights over it. */
function toCells(points: Float64Array, [x, y, z]: Box['min'], cell: number): void {
  for (let at = 0; at < points.length; at += 3) {
    points[at] = (points[at] - x) / cell;
    points[at + 1] = (points[at + 1] - y) / cell;
    points[at + 2] -= z;
  }
}

function measureField(mesh: MergedMesh, edges: Edges, field: Field, probe: BurialProbe, scratch: Scratch): Reading {
  const { positions } = mesh;
  const mark = scratch.mark();
  const points = scratch.f64(positions.length);
  const axes = axesOf(mesh, edges, field);
  for (const [axis, direction] of axes.entries()) project(positions, direction, axis, points);
  const { min, max, diagonal } = boxOf({ positions: points, indices: indicesOf(mesh, field, scratch) });
  const cell = Math.max(CELL, diagonal / MOST_CELLS);
  toCells(points, min, cell);
  const [width, height] = [0, 1].map((axis) => Math.ceil((max[axis] - min[axis]) / cell));
  const plain = plainCells(new Rasteriser(points, width, height, scratch), mesh, field, scratch);

  const thick = Math.round(PANEL_WIDTH / cell);
  const along = longestRun((x, y) => plain[y * width + x] === 1, width, height, thick);
  const across = longestRun((y, x) => plain[y * width + x] === 1, height, width, thick);
  const [run, x, y] = along[0] >= across[0] ? along : [across[0], across[2], across[1]];
  const local = [min[0] + x * cell, min[1] + y * cell, max[2] + BREAKS[0]];
  const middle = Float64Array.of(0, 1, 2).map((k) => axes.reduce((sum, axis, at) => sum + axis[k] * local[at], 0));
  const shows = run > 0 && !probe.isBuried(middle, axes[2], field.first, field.first);
  scratch.release(mark);
  return { figure: shows ? Math.round(run * cell * 1000) / 1000 : 0, culprit: field.first };
}

export function longestPanel(mesh: MergedMesh, edges: Edges, scratch: Scratch): Reading {
  const fields = findFields(mesh, edges, scratch);
  if (!fields.length) return { figure: 0 };
  const probe = new BurialProbe(mesh, scratch);
  return highest(fields.map((field) => measureField(mesh, edges, field, probe, scratch)));
}
