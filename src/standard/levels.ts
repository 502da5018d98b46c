// How the standard's figures follow quality and size.

import type { AssetClass, SurfaceKind } from '../model/kinds.js';
import {
  LIKENESS_PIXELS,
  LOD_FIELD_OF_VIEW_DEGREES,
  LOD_HYSTERESIS_METRES,
  LOD_SCREEN_PIXELS,
  MAX_BEVEL_SEGMENTS,
  MAX_PAGE,
} from './rules.js';
import type { Standard } from './standard.js';

const LEAST_PAGE = 64;
/** An asset whose diagonal takes fewer pixels is not drawn. */
const CULLED_PIXELS = 3;
/** Each level takes over at no more than this share of the size at which the last did, so that no two fades overlap. */
const LEAST_STEP = 0.6;
/** Of its distance: the most that a near switch lags. */
const HYSTERESIS_SHARE = 0.1;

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

/** The least that LOD0's page may give alone. Tiles make up the rest, which on rock is nearly all that shows. */
export const pageDensityFloor = (standard: Standard, assetClass: AssetClass, surface: SurfaceKind): number =>
  Math.floor(standard.texelDensity[assetClass] / (surface === 'rock' ? 4 : 3));

/** Where a level gives way: in metres, and as the share of the screen's height that the asset's diagonal then takes. */
export interface SwitchPoint {
  readonly distance: number;
  readonly hysteresis: number;
  readonly coverage: number;
}

/**
 * Where LOD1, LOD2 and the HLOD take over, and where the asset is culled. `errors` are theirs, in pixels of their likeness
 * pictures. Each waits until its error is a pixel on screen; the compact lane switches at 0.6 of that distance.
 */
export function switchPoints(errors: readonly number[], quality: number, diagonal: number): SwitchPoint[] {
  const fillsScreenAt = diagonal / (2 * Math.tan((LOD_FIELD_OF_VIEW_DEGREES * Math.PI) / 360));
  const sizes = [...errors.map((error, at) => LIKENESS_PIXELS[at + 1] / error), CULLED_PIXELS];
  const screen = LOD_SCREEN_PIXELS * (0.6 + 0.4 * quality);
  // Unity cannot switch, or start to fade, while an asset is larger than the screen.
  let size = ((1 - HYSTERESIS_SHARE) * screen) / LEAST_STEP;
  return sizes.map((allowed) => {
    size = Math.min(allowed, LEAST_STEP * size);
    const coverage = size / screen;
    const distance = fillsScreenAt / coverage;
    return { distance, hysteresis: Math.min(LOD_HYSTERESIS_METRES, HYSTERESIS_SHARE * distance), coverage };
  });
}
