// What quality buys: rounder parts, and small ones that are otherwise left to the maps.

import { clamp, mix, smoothstep } from '../../../src/authoring/index.js';
import type { HardKit } from '../forms.js';

/** The kit's detail at quality 0. */
const LOWEST = 0.55;

/** From 0 at quality 0 to 1 at quality 1. The lower levels have 0, and the maps' source 1. */
const gradeOf = (kit: HardKit): number => clamp((kit.detail - LOWEST) / (1 - LOWEST));

/** The grades from which LOD0 draws four sets of small parts. */
export const [FIRST_EXTRAS, MORE_EXTRAS, LATE_EXTRAS, LAST_EXTRAS] = [0.05, 0.115, 0.23, 0.48];
export const affords = (kit: HardKit, grade: number): boolean => kit.isNear && gradeOf(kit) >= grade;

/** A count that is `low` at quality 0 and `high` at quality 1, and about half of `low` at LOD1. */
export const graded = (kit: HardKit, low: number, high: number): number =>
  kit.isNear ? Math.round(mix(low, high, gradeOf(kit))) : Math.ceil(0.5 * low);

/** Of a round part of this radius: at LOD0 a multiple of 4 from 12 up, and more for a larger one. */
export function sidesAt(kit: HardKit, radius: number): number {
  const most = Math.min(8, 2.4 + 7 * Math.sqrt(radius));
  return kit.byTier(6, radius > 0.3 ? 10 : 6, 4 * graded(kit, Math.max(3, 0.5 * most), most));
}

/** The kit for a design of so many parts that its grade can rise only to `most`. The default quality gets most of that. */
export function sparing(kit: HardKit, most: number): HardKit {
  const grade = mix(gradeOf(kit), smoothstep(0.45, 0.8, gradeOf(kit)), 0.7);
  return kit.tier === 'near' ? kit.at(mix(LOWEST, 1, most * grade)) : kit;
}
