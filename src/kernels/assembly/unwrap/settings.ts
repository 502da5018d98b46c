// What the phases of an unwrap share. Lengths are metres on the surface.

import { classifyEdges } from './borders';
import * as charts from './charts';
import * as overlapTest from './overlap';
import * as relaxer from './relax';

/** Of the whole mesh. */
export let area = 0.0;
/** A wider chart would set the scale of the whole page, and leave it mostly empty. */
export let widest = 0.0;
/** The gap that the page will have between islands. */
export let gutter = 0.0;

/** Call after `openLayout`. */
export function beginUnwrap(
  ownArea: f64,
  ownWidest: f64,
  ownGutter: f64,
  stretchLimit: f64,
  slack: f64,
  clearance: f64,
): void {
  area = ownArea;
  widest = ownWidest;
  gutter = ownGutter;
  classifyEdges();
  charts.open();
  relaxer.open(stretchLimit);
  overlapTest.open(slack, clearance);
}
