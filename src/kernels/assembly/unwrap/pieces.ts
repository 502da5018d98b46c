import { BEVEL, CHARTED, CURVED, NONE, TAG_FLAGS, TAG_STRIDE } from '../../shared';
import { F64s, I32s, U8s, u8s } from '../arrays';
import { tags, triangleOf } from '../mesh';
import { edgeKinds, PLAIN } from './borders';
import * as charts from './charts';
import { chartOf, hullArea, hullWidth } from './charts';
import { copySurfaceCoordinates, unfold } from './flatten';
import * as layout from './layout';
import { DEFORMED, faces, lengths, links, states, touched, twins, UNTOUCHED, uvs } from './layout';
import * as overlapTest from './overlap';
import * as relaxer from './relax';
import { area, gutter, widest } from './settings';

/** The first attempt takes a whole curved patch as its emitter laid it out. */
const WHOLE_PATCH = 0;
/**
 * For each attempt, the degrees that a triangle may face from the seed. Those after the last halve the piece. Cones of
 * 38 also lie flat, but run along branches in thin strips: sewing narrow ones gave organic meshes 6 points more fill.
 */
const CONES = changetype<F64s>(memory.data<f64>([180, 12, 3]));
const LAST_CONE = 2;
const CORRECTIONS_PER_TRIANGLE = 1;
const LEAST_CORRECTIONS = 24;
/**
 * Rings and frames leave the page empty unless other islands happen to fit inside. What a piece's hull has over
 * SOLID_HULL times its padded area is hollow, and all hollows together may come to HOLLOW_SHARE of the surface.
 */
const SOLID_HULL = 1.25;
const HOLLOW_SHARE = 0.35;
/** Two pieces with this share of the surface leave half a page empty at best, so all their hollow counts, twice. */
const LARGE_SHARE = 0.3;

/** For each triangle, the first attempt that has not failed on a piece which held it. */
let attempts!: U8s;
let placed!: U8s;
let hollowLeft = 0.0;

/** Covers the mesh with pieces that each lie flat inside the limits: the first charts. Returns how many. */
export function cutPieces(seeds: I32s): i32 {
  attempts = u8s(layout.triangleCount);
  placed = u8s(layout.triangleCount * 3);
  hollowLeft = HOLLOW_SHARE * area;
  for (let k = 0; k < layout.triangleCount; k++) {
    if (attempts[seeds[k]] === WHOLE_PATCH && chartOf[seeds[k]] === NONE && isOnCurvedPatch(seeds[k])) {
      tryPiece(seeds[k], WHOLE_PATCH, layout.triangleCount);
    }
  }
  for (let k = 0; k < layout.triangleCount; k++) {
    let most = layout.triangleCount;
    for (let attempt = max(1, attempts[seeds[k]]); chartOf[seeds[k]] === NONE; attempt++) {
      const size = tryPiece(seeds[k], min(attempt, LAST_CONE), most);
      if (attempt >= LAST_CONE) most = size >> 1;
    }
  }
  return charts.count;
}

function isOnCurvedPatch(triangle: i32): bool {
  const flags = tags[triangle * TAG_STRIDE + TAG_FLAGS];
  return (flags & (CHARTED | CURVED | BEVEL)) === (CHARTED | CURVED);
}

/** Makes a chart of at most `most` triangles around the seed, if they lie flat. Returns how many it tried. */
function tryPiece(seed: i32, attempt: i32, most: i32): i32 {
  flood(seed, attempt, most);
  const size = layout.touchedCount;
  let hasUvs = true;
  if (attempt === WHOLE_PATCH) hasUvs = copySurfaceCoordinates();
  else unfold(placed);
  if (hasUvs && settle(attempt === WHOLE_PATCH)) {
    charts.add();
    layout.commit();
  } else {
    for (let k = 0; k < size; k++) attempts[touched[k]] = attempt + 1;
    layout.rollBack();
  }
  return size;
}

function flood(seed: i32, attempt: i32, most: i32): void {
  const leastFacing = Math.cos((CONES[attempt] * Math.PI) / 180);
  layout.touch(seed, DEFORMED);
  for (let k = 0; k < layout.touchedCount; k++) {
    for (let corner = touched[k] * 3; corner < touched[k] * 3 + 3; corner++) {
      if (edgeKinds[corner] !== PLAIN) continue;
      const neighbour = triangleOf(twins[corner]);
      if (chartOf[neighbour] !== NONE || neighbour === touched[k]) continue;
      if (states[neighbour] === UNTOUCHED) {
        if (layout.touchedCount >= most) continue;
        const a = seed * 4;
        const b = neighbour * 4;
        const facing = faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2];
        if (attempt === WHOLE_PATCH ? !isOnCurvedPatch(neighbour) : facing < leastFacing) continue;
        layout.touch(neighbour, DEFORMED);
      }
      layout.sew(corner);
    }
  }
}

function settle(fromEmitter: bool): bool {
  const size = layout.touchedCount;
  // A lone unfolded triangle has its true shape, and must be taken: nothing smaller is left to try.
  const certain = size === 1 && !fromEmitter;
  if (!certain && !relaxer.relax(CORRECTIONS_PER_TRIANGLE * size + LEAST_CORRECTIONS)) return false;
  charts.beginHull(NONE);
  let paddedArea = 0.0;
  for (let k = 0; k < size; k++) {
    paddedArea += faces[touched[k] * 4 + 3];
    for (let corner = touched[k] * 3; corner < touched[k] * 3 + 3; corner++) {
      if (links[corner] !== NONE) continue;
      charts.extendHull(uvs, corner * 2);
      paddedArea += (lengths[corner] * gutter) / 2;
    }
  }
  charts.measureHull(NONE);
  if (certain) return true;
  const isLarge = hullArea > LARGE_SHARE * area;
  const hollow = Math.max(0, isLarge ? 2 * (hullArea - paddedArea) : hullArea - SOLID_HULL * paddedArea);
  if (hullWidth > widest || hollow > hollowLeft || overlapTest.overlaps(NONE)) return false;
  hollowLeft -= hollow;
  return true;
}
