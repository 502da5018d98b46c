// Which texels of the atlas each island takes.

import type { Scratch } from '../../../kernels/scratch.js';
import { cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { BitGrid } from './bit-grid.js';
import { borderCorners, type Charts } from './charts.js';
import { IntList } from './int-list.js';
import { Rasteriser } from './rasteriser.js';
import type { Reading } from './reading.js';

export interface Page {
  readonly size: number;
  /** For each texel, the triangle over its centre, plus 1; or 0. */
  readonly owners: Int32Array;
  /** Texels that an island covers or its border crosses. */
  readonly touched: BitGrid;
  /** 3 for each texel that an island's border crosses: x, y and the triangle. */
  readonly rim: Int32Array;
  readonly overlap: Reading;
}

function traceRim(
  rasteriser: Rasteriser,
  { indices }: MergedMesh,
  charts: Charts,
  touched: BitGrid,
  scratch: Scratch,
): Int32Array {
  const corners = borderCorners(charts, scratch);
  const rim = new IntList(scratch);
  const { cells } = rasteriser;
  for (let at = 0; at < corners.length; at++) {
    const corner = corners[at];
    const count = rasteriser.line(indices[corner], indices[cornerAfter(corner)]);
    for (let cell = 0; cell < count * 2; cell += 2) {
      touched.set(cells[cell], cells[cell + 1]);
      rim.push(cells[cell]);
      rim.push(cells[cell + 1]);
      rim.push((corner / 3) | 0);
    }
  }
  return rim.view();
}

export function drawPage(mesh: MergedMesh, charts: Charts, size: number, scratch: Scratch): Page {
  const { indices } = mesh;
  const rasteriser = new Rasteriser(charts.points, size, size, scratch);
  const owners = scratch.i32(size * size);
  const touched = new BitGrid(size, scratch);
  const doubled = new BitGrid(size, scratch);
  let culprit: number | undefined;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    if (charts.originals[triangle] !== triangle) continue;
    rasteriser.triangle(indices[triangle * 3], indices[triangle * 3 + 1], indices[triangle * 3 + 2]);
    for (let y = rasteriser.top; y < rasteriser.bottom; y++) {
      const end = rasteriser.ends[y];
      const start = rasteriser.starts[y];
      if (touched.hasInSpan(start, end, y)) {
        for (let x = start; x < end; x++) if (touched.has(x, y)) doubled.set(x, y);
        culprit = triangle;
      }
      touched.setSpan(start, end, y);
      for (let at = y * size + start; at < y * size + end; at++) owners[at] = triangle + 1;
    }
  }
  const overlap = { figure: doubled.count() / (touched.count() || 1), culprit };
  return { size, owners, touched, rim: traceRim(rasteriser, mesh, charts, touched, scratch), overlap };
}

const EMPTY = -1;
const MIXED = -2;

/** The least distance between texels of two islands, or `reach` where none is nearer. */
export function narrowestGap(
  { size, rim, owners }: Page,
  { islands }: Charts,
  reach: number,
  scratch: Scratch,
): Reading {
  // Rim texels are chained by bucket, and each is compared only with earlier ones in the buckets around it.
  const columns = Math.ceil(size / reach) + 2;
  const heads = scratch.i32(columns * columns).fill(EMPTY);
  const bucketIslands = scratch.i32(heads.length).fill(EMPTY);
  // 4 a bucket: the box round its texels, as the least of x, y, -x and -y.
  const boxes = scratch.i32(heads.length * 4).fill(size);
  const earlier = scratch.i32(rim.length / 3);
  let least = reach * reach;
  let culprit: number | undefined;
  for (let at = 0; at < rim.length; at += 3) {
    const x = rim[at];
    const y = rim[at + 1];
    const island = islands[rim[at + 2]];
    const owner = owners[y * size + x];
    if (owner > 0 && islands[owner - 1] !== island) return { figure: 0, culprit: rim[at + 2] };
    const home = (((y / reach) | 0) + 1) * columns + ((x / reach) | 0) + 1;
    for (let row = home - columns; row <= home + columns; row += columns) {
      for (let bucket = row - 1; bucket <= row + 1; bucket++) {
        if (bucketIslands[bucket] === island || heads[bucket] === EMPTY) continue;
        const across = Math.max(0, boxes[bucket * 4] - x, boxes[bucket * 4 + 2] + x);
        const down = Math.max(0, boxes[bucket * 4 + 1] - y, boxes[bucket * 4 + 3] + y);
        if (across * across + down * down >= least) continue;
        for (let other = heads[bucket]; other !== EMPTY; other = earlier[other]) {
          const dx = rim[other * 3] - x;
          const dy = rim[other * 3 + 1] - y;
          if (dx * dx + dy * dy >= least || islands[rim[other * 3 + 2]] === island) continue;
          least = dx * dx + dy * dy;
          culprit = rim[at + 2];
        }
      }
    }
    bucketIslands[home] = heads[home] === EMPTY || bucketIslands[home] === island ? island : MIXED;
    for (let axis = 0; axis < 2; axis++) {
      boxes[home * 4 + axis] = Math.min(boxes[home * 4 + axis], rim[at + axis]);
      boxes[home * 4 + axis + 2] = Math.min(boxes[home * 4 + axis + 2], 0 - rim[at + axis]);
    }
    earlier[at / 3] = heads[home];
    heads[home] = at / 3;
  }
  return { figure: Math.sqrt(least), culprit };
}
