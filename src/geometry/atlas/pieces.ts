import { BEVEL, CHARTED, CURVED, NONE, TAG_FLAGS, TAG_STRIDE, triangleOf } from '../mesh.js';
import { radians } from '../scalar.js';
import type { Scratch } from '../scratch.js';
import { PLAIN } from './borders.js';
import { copySurfaceCoordinates, unfold } from './flatten.js';
import { DEFORMED, UNTOUCHED } from './layout.js';
import type { Workshop } from './workshop.js';

/** The first attempt takes a whole curved patch as its emitter laid it out. */
const WHOLE_PATCH = 0;
/**
 * For each attempt, how far a triangle may face from the seed. Those after the last halve the piece. Cones of 38 degrees
 * also lie flat, but run along branches in thin strips: sewing narrow ones gave organic meshes 6 points more fill.
 */
const CONES = Float64Array.from([180, 12, 3], (degrees) => Math.cos(radians(degrees)));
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

/** Covers the mesh with pieces that each lie flat inside the limits: the first charts. */
export class PieceCutter {
  /** For each triangle, the first attempt that has not failed on a piece which held it. */
  private readonly attempts: Uint8Array;
  private readonly placed: Uint8Array;
  private hollowLeft = 0;

  constructor(
    private readonly shop: Workshop,
    scratch: Scratch,
  ) {
    this.attempts = scratch.u8(shop.layout.triangleCount);
    this.placed = scratch.u8(shop.layout.triangleCount * 3);
    this.hollowLeft = HOLLOW_SHARE * shop.area;
  }

  cut(seeds: Uint32Array): void {
    const { chartOf } = this.shop.charts;
    for (let k = 0; k < seeds.length; k++) {
      if (this.attempts[seeds[k]] === WHOLE_PATCH && chartOf[seeds[k]] === NONE && this.isOnCurvedPatch(seeds[k])) {
        this.tryPiece(seeds[k], WHOLE_PATCH, seeds.length);
      }
    }
    for (let k = 0; k < seeds.length; k++) {
      let most = seeds.length;
      for (let attempt = Math.max(1, this.attempts[seeds[k]]); chartOf[seeds[k]] === NONE; attempt++) {
        const size = this.tryPiece(seeds[k], Math.min(attempt, CONES.length - 1), most);
        if (attempt >= CONES.length - 1) most = size >> 1;
      }
    }
  }

  private isOnCurvedPatch(triangle: number): boolean {
    const flags = this.shop.layout.mesh.tags[triangle * TAG_STRIDE + TAG_FLAGS];
    return (flags & (CHARTED | CURVED | BEVEL)) === (CHARTED | CURVED);
  }

  /** Makes a chart of at most `most` triangles around the seed, if they lie flat. Returns how many it tried. */
  private tryPiece(seed: number, attempt: number, most: number): number {
    const { layout, charts } = this.shop;
    this.flood(seed, attempt, most);
    const size = layout.touchedCount;
    let hasUvs = true;
    if (attempt === WHOLE_PATCH) hasUvs = copySurfaceCoordinates(layout);
    else unfold(layout, this.placed);
    if (hasUvs && this.settle(attempt === WHOLE_PATCH)) {
      charts.add();
      layout.commit();
    } else {
      for (let k = 0; k < size; k++) this.attempts[layout.touched[k]] = attempt + 1;
      layout.rollBack();
    }
    return size;
  }

  private flood(seed: number, attempt: number, most: number): void {
    const { layout, charts, edgeKinds } = this.shop;
    const { faces, twins, touched, states } = layout;
    layout.touch(seed, DEFORMED);
    for (let k = 0; k < layout.touchedCount; k++) {
      for (let corner = touched[k] * 3; corner < touched[k] * 3 + 3; corner++) {
        if (edgeKinds[corner] !== PLAIN) continue;
        const neighbour = triangleOf(twins[corner]);
        if (charts.chartOf[neighbour] !== NONE || neighbour === touched[k]) continue;
        if (states[neighbour] === UNTOUCHED) {
          if (layout.touchedCount >= most) continue;
          const a = seed * 4;
          const b = neighbour * 4;
          const facing = faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2];
          if (attempt === WHOLE_PATCH ? !this.isOnCurvedPatch(neighbour) : facing < CONES[attempt]) continue;
          layout.touch(neighbour, DEFORMED);
        }
        layout.sew(corner);
      }
    }
  }

  private settle(fromEmitter: boolean): boolean {
    const { layout, charts, relaxer, overlapTest, area, widest, gutter } = this.shop;
    const { touched, touchedCount: size, links, uvs, faces, lengths } = layout;
    // A lone unfolded triangle has its true shape, and must be taken: nothing smaller is left to try.
    const certain = size === 1 && !fromEmitter;
    if (!certain && !relaxer.relax(CORRECTIONS_PER_TRIANGLE * size + LEAST_CORRECTIONS)) return false;
    charts.beginHull(NONE);
    let paddedArea = 0;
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
    const { hullArea } = charts;
    const isLarge = hullArea > LARGE_SHARE * area;
    const hollow = Math.max(0, isLarge ? 2 * (hullArea - paddedArea) : hullArea - SOLID_HULL * paddedArea);
    if (charts.hullWidth > widest || hollow > this.hollowLeft || overlapTest.overlaps(NONE)) return false;
    this.hollowLeft -= hollow;
    return true;
  }
}
