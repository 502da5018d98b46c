// Levels that are cards, wholly or in part.
import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, selectTriangles, TAG_PART, TAG_STRIDE, triangleCountOf } from '../mesh.js';
import { NEAREST_STRIDE, nearestPoints } from '../nearest.js';
import { cardCloud, crossedCloud } from './card-cloud.js';
import { asSolid, type Card, cardLayout, meshOfCards } from './card-mesh.js';
import { cardStack } from './card-stack.js';
import { Joiner } from './joiner.js';
import { type Samples, sampleSurface, selectSamples } from './samples.js';

const SAMPLES = 8000;
/** Of the diagonal: how far a card reaches past its samples, at most. */
const MARGIN = 0.015;

export const ARRANGEMENTS = { cloud: cardCloud, crossed: crossedCloud, stack: cardStack };

export interface CardOptions {
  readonly budget: number;
  readonly arrangement: keyof typeof ARRANGEMENTS;
  /** Parts with one number move together, and may share a card. */
  readonly groupOfPart: readonly number[];
  /** What is drawn as it is. Cards show only what lies further from it than `gap`. */
  readonly solid?: Mesh;
  readonly gap?: number;
}

function cardsByGroup(source: Mesh, samples: Samples, count: number, options: CardOptions, scratch: Scratch): Mesh[] {
  const { groupOfPart, arrangement } = options;
  const margin = Math.min(1.5 * samples.spacing, MARGIN * boundsOf(source.positions).diagonal);
  const groupOf = (sample: number): number =>
    groupOfPart[source.tags[samples.triangles[sample] * TAG_STRIDE + TAG_PART]];
  const groups = [...new Set(groupOfPart)]
    .map((group) => selectSamples(samples, (sample) => groupOf(sample) === group, scratch))
    .filter(({ triangles }) => triangles.length)
    .sort((a, b) => a.triangles.length - b.triangles.length);
  let [cardsLeft, samplesLeft] = [count, samples.triangles.length];
  return groups.map((own) => {
    const share = Math.round((cardsLeft * own.triangles.length) / samplesLeft);
    const cards: Card[] = ARRANGEMENTS[arrangement](own, share, scratch);
    cardsLeft -= cards.length;
    samplesLeft -= own.triangles.length;
    return meshOfCards(source, own, cards, margin, scratch);
  });
}

/** `source` is drawn once. Undefined where no card is needed, or none can be afforded. */
export function withCards(source: Mesh, options: CardOptions, scratch: Scratch): Mesh | undefined {
  const { budget, solid, gap = 0 } = options;
  const count = Math.floor((budget - (solid ? triangleCountOf(solid) : 0)) / 2);
  if (count < 1 || !triangleCountOf(source)) return undefined;
  const all = sampleSurface(source, SAMPLES, scratch);
  const nearest = solid && gap > 0 && nearestPoints(solid, all.points, scratch);
  const samples = nearest ? selectSamples(all, (sample) => nearest[sample * NEAREST_STRIDE + 3] > gap, scratch) : all;
  if (!samples.triangles.length) return undefined;
  const result = new Joiner(budget, cardLayout(source), scratch);
  if (solid) result.add(asSolid(solid, scratch));
  for (const cards of cardsByGroup(source, samples, count, options, scratch)) result.add(cards);
  return result.mesh();
}

/** The triangles with a tag of some kind, and the rest. */
export function splitByTag(mesh: Mesh, tag: number, isFirst: (value: number) => boolean, scratch: Scratch): Mesh[] {
  return [true, false].map((wanted) => {
    const keep = scratch.u8(triangleCountOf(mesh));
    for (let triangle = 0; triangle < keep.length; triangle++)
      keep[triangle] = Number(isFirst(mesh.tags[triangle * TAG_STRIDE + tag]) === wanted);
    return selectTriangles(mesh, keep, scratch);
  });
}
