import { borrowing } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, nextCorner, TAG_PART, TAG_STRIDE, triangleOf } from '../mesh.js';
import { DepthImage, VIEWS } from '../reduce/depths.js';
import { type Adjacency, CHOSEN, edgeLengths, RAZOR_TURN } from './adjacency.js';
import { chainOf, findChains, leastSegments } from './chains.js';
import { patchTriangles } from './faces.js';
import { RUN_OUT_MIN_WIDTHS } from './run-outs.js';

export interface Pricing {
  readonly adjacency: Adjacency;
  readonly width: number;
  readonly copies: ArrayLike<number>;
  readonly visibleFirst?: boolean;
}

/** The most triangles that bevelling the chosen edges adds: in the mesh, and as drawn. */
export interface Cost {
  readonly stored: number;
  readonly drawn: number;
}

export function costOf({ adjacency, width, copies }: Pricing, segments: number, scratch: Scratch): Cost {
  const { mesh, twins, turns } = adjacency;
  const mark = scratch.mark();
  const chains = findChains(adjacency, scratch);
  const { corners, valences, sides } = chains;
  const least = leastSegments(adjacency, chains, scratch);
  const lengths = edgeLengths(mesh, scratch);
  const rims = scratch.u32(valences.length);
  const seen = scratch.u32(valences.length);
  let stored = 0;
  let drawn = 0;
  for (let at = 0; at < corners.length; at++) {
    const corner = corners[at];
    const vertex = mesh.indices[corner];
    const steps = Math.max(segments, least[chainOf(sides, twins, corner)]);
    let added = 0;
    if (valences[vertex]) {
      rims[vertex] += steps;
      added = steps + (++seen[vertex] === valences[vertex] ? patchTriangles(valences[vertex], rims[vertex]) : 0);
    } else {
      const stranded = !valences[mesh.indices[nextCorner(corner)]] && corner < twins[corner];
      const isSplit = lengths[corner] > RUN_OUT_MIN_WIDTHS * width || (stranded && turns[corner] > RAZOR_TURN);
      if (isSplit) added = 2 + 2 * steps;
    }
    stored += added;
    drawn += added * copies[mesh.tags[triangleOf(corner) * TAG_STRIDE + TAG_PART]];
  }
  scratch.release(mark);
  return { stored, drawn };
}

/** Gives up segments, and then whole chains, until the bevel adds at most `room` drawn triangles. Returns the segments. */
export function fitBudget(pricing: Pricing, wanted: number, room: number, scratch: Scratch): number {
  const fits = (segments: number): boolean => costOf(pricing, segments, scratch).drawn <= room;
  for (let segments = wanted; segments >= 1; segments--) if (fits(segments)) return segments;

  const mark = scratch.mark();
  const { corners, worths } = rankChains(pricing, scratch);
  const ladder = scratch.f64(worths.length + 1).fill(Infinity);
  ladder.set(worths);
  ladder.sort();
  let tooMany = 0;
  let fewEnough = worths.length;
  while (fewEnough - tooMany > 1) {
    const middle = (tooMany + fewEnough) >> 1;
    chooseFrom(pricing.adjacency.edges, corners, worths, ladder[middle]);
    if (fits(1)) fewEnough = middle;
    else tooMany = middle;
  }
  chooseFrom(pricing.adjacency.edges, corners, worths, ladder[fewEnough]);
  scratch.release(mark);
  return 1;
}

function chooseFrom(edges: Uint8Array, corners: Int32Array, worths: Float64Array, leastWorth: number): void {
  for (let at = 0; at < corners.length; at++) {
    edges[corners[at]] = worths[at] >= leastWorth ? edges[corners[at]] | CHOSEN : edges[corners[at]] & ~CHOSEN;
  }
}

/** 1 for each of these corners whose edge shows from some side. */
function findVisible(mesh: Mesh, corners: Int32Array, scratch: Scratch): Uint8Array {
  const isVisible = scratch.u8(corners.length);
  borrowing((memory) => {
    const image = new DepthImage(mesh, boundsOf(mesh.positions), memory);
    for (const view of VIEWS.keys()) {
      image.draw(view);
      for (let at = 0; at < corners.length; at++)
        isVisible[at] ||= Number(image.shows(mesh.indices[corners[at]], mesh.indices[nextCorner(corners[at])]));
    }
  });
  return isVisible;
}

/**
 * The worth of each chosen corner's chain: concave below convex below razor, and in each class by length times turn.
 * With `visibleFirst`, only what shows of a chain counts.
 */
function rankChains(
  { adjacency, visibleFirst }: Pricing,
  scratch: Scratch,
): { corners: Int32Array; worths: Float64Array } {
  const { twins, turns } = adjacency;
  const { corners, sides } = findChains(adjacency, scratch);
  const lengths = edgeLengths(adjacency.mesh, scratch);
  const sweeps = scratch.f64(twins.length);
  const classes = scratch.u8(twins.length);
  const isVisible = visibleFirst ? findVisible(adjacency.mesh, corners, scratch) : undefined;
  for (let at = 0; at < corners.length; at++) {
    if (isVisible && !isVisible[at]) continue;
    const corner = corners[at];
    const chain = chainOf(sides, twins, corner);
    sweeps[chain] += lengths[corner] * Math.abs(turns[corner]);
    classes[chain] = Math.max(classes[chain], turns[corner] > RAZOR_TURN ? 2 : turns[corner] > 0 ? 1 : 0);
  }
  const worths = scratch.f64(corners.length);
  for (let at = 0; at < corners.length; at++) {
    const chain = chainOf(sides, twins, corners[at]);
    // Equal chains differ by a hair, or forty like cubes would all lose their bevels for want of one triangle.
    worths[at] = classes[chain] + sweeps[chain] / (1 + sweeps[chain]) - chain * 1e-12;
  }
  return { corners, worths };
}
