import { eachPartOnce, selectParts } from '../geometry/copies.js';
import { boundsOf, surfaceArea } from '../geometry/measure.js';
import { type Mesh, TAG_PART, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { collapse } from '../geometry/reduce/collapse.js';
import { Joiner } from '../geometry/reduce/joiner.js';
import { thin } from '../geometry/reduce/thin.js';
import { hasBackFaces } from '../geometry/repair/edges.js';
import { mendSlivers } from '../geometry/repair/editor.js';
import { dropFlat, dropRepeats } from '../geometry/repair/junk.js';
import { orient } from '../geometry/repair/orient.js';
import { separate } from '../geometry/repair/separate.js';
import { weld } from '../geometry/repair/weld.js';
import { heapScratch } from '../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../standard/rules.js';
import { WELD_DISTANCE } from './normals.js';

/** The most triangles kept as the source that maps are baked from. */
export const DENSE_TRIANGLES = 200_000;
/** As shares of the longest side. */
export const FLAT_HEIGHT = 2e-7;
const DENSE_ERROR = 0.002;
/** A small object is thinned until its mean triangle is this many times the least that the standard allows. */
const AREA_MARGIN = 4;

export interface Cleaned {
  readonly mesh: Mesh;
  /** A back face could show. */
  readonly twoSided: boolean;
  /** Some faces lie back to back, and would fight if they were drawn from both sides. */
  readonly hasBackedSheets?: boolean;
}

export type CountRepair = (name: string, count: number) => void;

interface Sifted {
  readonly mesh: Mesh;
  /** How many faces were given both ways. */
  readonly doubled: number;
}

/** Each part by itself, so that two which move apart are never joined. */
function weldParts(soup: Mesh, count: CountRepair, keepsSides: boolean): Sifted {
  const parts = new Set<number>();
  for (let at = TAG_PART; at < soup.tags.length; at += TAG_STRIDE) parts.add(soup.tags[at]);
  const side = longestUsedSide(soup);
  if (parts.size === 1) return withoutJunk(soup, side, count, keepsSides);
  const whole = new Joiner(triangleCountOf(soup), soup.layout, heapScratch);
  let doubled = 0;
  for (const part of parts) {
    const own = selectParts(soup, (other) => other === part, heapScratch);
    const sifted = withoutJunk(own, side, count, keepsSides);
    whole.add(sifted.mesh);
    doubled += sifted.doubled;
  }
  return { mesh: whole.mesh(), doubled };
}

/**
 * Turns a file's triangles into a mesh that the pipeline can trust. With `keepsSides`, its author has chosen which side
 * of an open surface shows, and may have given each side of a sheet a look of its own.
 */
export function clean(soup: Mesh, count: CountRepair, keepsSides = false): Cleaned {
  let { mesh, doubled } = weldParts(soup, count, keepsSides);
  mesh = withArea(mesh);
  const winding = keepsSides ? 'meant' : doubled > triangleCountOf(mesh) / 2 ? 'arbitrary' : 'likely';
  const side = boundsOf(mesh.positions).longestSide;
  const area = surfaceArea(mesh, heapScratch);
  const room = Math.max(100, Math.floor((2 * area) / (AREA_MARGIN * MIN_DOUBLE_AREA)));
  const limit = Math.min(DENSE_TRIANGLES, room);
  const dense = triangleCountOf(mesh);
  if (dense > limit)
    mesh = thin(mesh, { triangles: limit, error: DENSE_ERROR * side, lockBorders: false }, heapScratch);
  count('triangles-reduced', dense - triangleCountOf(mesh));

  const separated = separate(mesh, heapScratch, keepsSides);
  count('split-vertices', separated.split);
  const oriented = orient(separated.mesh, heapScratch, winding);
  count('flipped-faces', oriented.flipped);
  const sound = mendSlivers(oriented.mesh, heapScratch);
  count('sliver-faces', sound.slivers);
  mesh = sound.mesh;
  if (surfaceArea(mesh, heapScratch) < area / 2) throw tooSmall(side);

  const mended = triangleCountOf(mesh);
  if (mended > DENSE_TRIANGLES)
    mesh = collapse(mesh, { budget: DENSE_TRIANGLES, copies: eachPartOnce(mesh), lockBorders: true }, heapScratch);
  count('triangles-reduced', mended - triangleCountOf(mesh));
  // Each side of a sheet hides the back of the other.
  const joined = keepsSides ? weld(mesh, WELD_DISTANCE * side, heapScratch).mesh : mesh;
  const twoSided = hasBackFaces(joined, heapScratch);
  return { mesh, twoSided, hasBackedSheets: keepsSides && !twoSided && hasBackFaces(mesh, heapScratch) };
}

export const dropJunk = (soup: Mesh, count: CountRepair = () => {}): Mesh =>
  withArea(withoutJunk(soup, longestUsedSide(soup), count).mesh);

function withoutJunk(soup: Mesh, longestSide: number, count: CountRepair, keepsSides = false): Sifted {
  if (longestSide === 0) throw new Error('all of its triangles lie at one point');
  const welded = weld(soup, WELD_DISTANCE * longestSide, heapScratch);
  const distinct = dropRepeats(welded.mesh, heapScratch, keepsSides);
  const mesh = dropFlat(distinct.mesh, FLAT_HEIGHT * longestSide, heapScratch);
  count('welded-vertices', welded.merged);
  count('degenerate-faces', distinct.degenerate + triangleCountOf(distinct.mesh) - triangleCountOf(mesh));
  count('duplicate-faces', distinct.duplicate);
  return { mesh, doubled: distinct.doubled };
}

function withArea(mesh: Mesh): Mesh {
  if (triangleCountOf(mesh) === 0) throw new Error('none of its triangles has any area');
  return mesh;
}

/** A stray vertex that no face uses must not set the scale. */
function longestUsedSide({ positions, indices }: Mesh): number {
  let longest = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let corner = 0; corner < indices.length; corner++) {
      low = Math.min(low, positions[indices[corner] * 3 + axis]);
      high = Math.max(high, positions[indices[corner] * 3 + axis]);
    }
    longest = Math.max(longest, high - low);
  }
  return longest;
}

export const tooSmall = (side: number): Error =>
  new Error(`it is ${Number(side.toPrecision(3))} m long, too small to bake; give a larger size in metres with --size`);
