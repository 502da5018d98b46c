// How the standard's figures follow quality and size.

import type { AssetClass } from '../model/kinds.js';
import { LOD_DISTANCES, LOD_FIELD_OF_VIEW_DEGREES, MAX_BEVEL_SEGMENTS, MAX_PAGE } from './rules.js';
import type { Standard } from './standard.js';

const LEAST_PAGE = 64;

/** The low, middle, high and ultra lanes. */
export const QUALITY_LANES = [0, 0.35, 0.7, 1];

export const bevelSegments = (quality: number): number =>
  Math.round(1 + (MAX_BEVEL_SEGMENTS - 1) * quality * quality * quality);

/** The largest page for a level. Each has half the side of the one before. `cap` is the user's own limit. */
export function maxPageSize(
  standard: Standard,
  assetClass: AssetClass,
  quality: number,
  level: number,
  cap = MAX_PAGE,
): number {
  const [low, high] = standard.pageSizes[assetClass].map((side) => 31 - Math.clz32(side));
  const lod0 = Math.min(1 << Math.round(low + (high - low) * quality), cap);
  return Math.max(Math.min(LEAST_PAGE, lod0), lod0 >> level);
}

/** Pixels per metre wanted at a level. */
export const texelDensity = (standard: Standard, assetClass: AssetClass, level: number): number =>
  standard.texelDensity[assetClass] / (1 << level);

/** Where LOD1, LOD2 and the HLOD take over and where the asset is culled: in metres, and as shares of the screen's height. */
export function switchPoints(
  assetClass: AssetClass,
  quality: number,
  diagonal: number,
): { distance: number; coverage: number }[] {
  const [first, second, third] = LOD_DISTANCES[assetClass];
  const fillsScreenAt = diagonal / (2 * Math.tan((LOD_FIELD_OF_VIEW_DEGREES * Math.PI) / 360));
  // The compact lane switches at 0.6 of each distance. A large asset waits until it is half the screen tall.
  const scale = Math.max(0.6 + 0.4 * quality, (2 * fillsScreenAt) / first);
  return [first, second, third, 2 * third].map((distance) => ({
    distance: distance * scale,
    coverage: fillsScreenAt / (distance * scale),
  }));
}
