// What the faces behind glass are drawn with. Each is drawn about its own middle, in metres of sheet.
import type { Painter } from '../../../src/authoring/index.js';
import { coverage } from '../../surfaces/figures.js';

export type Mark = Parameters<Painter['paint']>[0];
export type Drawing = (x: number, y: number, mark: Mark) => void;

/** Of a page. Dials, lenses and faceplates take half its width. */
export const [WIDTH, HEIGHT] = [0.5, 1 / 3];
const PIXEL = 1 / 1024;

export const inside = (distance: number): number => coverage(distance, PIXEL);
export const line = (distance: number, width = 0.003): number => inside(Math.abs(distance) - width / 2);
