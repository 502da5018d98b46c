// Rock or blob: a broken stone's outline turns at a few corners, and a blob's turns a little everywhere.
import { type Model, radians, TAU, times, type Vec3 } from '../../src/authoring/index.js';

type Primitive = Model['levels'][number]['node']['primitives'][number];

/** Geology has no moving parts, so its primitives lie in the asset's own space. */
export const primitivesOf = (model: Model, level: number): readonly Primitive[] => model.levels[level].node.primitives;

export function boundsOf(primitives: readonly Primitive[]): { min: Vec3; max: Vec3 } {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of primitives) {
    for (let at = 0; at < positions.length; at++) {
      min[at % 3] = Math.min(min[at % 3], positions[at]);
      max[at % 3] = Math.max(max[at % 3], positions[at]);
    }
  }
  return { min, max };
}

const SAMPLES = 128;
const SHARPEST = 10;
const VIEWS = 6;
/** A sample that turns less is no corner. Without this, the ripples on a noisy potato score as high as a rock. */
const CORNER = radians(35);

/** How far the outline lies from the origin along rays that fan over the upper half plane. */
function reachOutline(primitives: readonly Primitive[], projected: readonly Float32Array[]): Float64Array {
  const step = Math.PI / (SAMPLES + 1);
  const cosines = Float64Array.from({ length: SAMPLES + 2 }, (_, ray) => Math.cos(ray * step));
  const sines = Float64Array.from({ length: SAMPLES + 2 }, (_, ray) => Math.sin(ray * step));
  const reaches = new Float64Array(SAMPLES + 2);
  primitives.forEach(({ indices }, index) => {
    const points = projected[index];
    // Angles run from straight down, so that those of an edge that the fan can meet do not wrap.
    for (let at = 0; at < points.length; at += 3)
      points[at + 2] = (Math.atan2(-points[at], points[at + 1]) + Math.PI / 2) / step;
    for (let corner = 0; corner < indices.length; corner++) {
      const a = indices[corner] * 3;
      const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1] * 3;
      if (points[b + 2] - points[a + 2] > SAMPLES) continue;
      const last = Math.min(SAMPLES + 1, points[b + 2]);
      for (let ray = Math.max(0, Math.ceil(points[a + 2])); ray < last + 1e-9; ray++) {
        const across = cosines[ray] * (points[b + 1] - points[a + 1]) - sines[ray] * (points[b] - points[a]);
        const reach = (points[a] * points[b + 1] - points[a + 1] * points[b]) / across;
        if (across > 1e-9 && reach > reaches[ray]) reaches[ray] = reach;
      }
    }
  });
  return Float64Array.from(
    { length: 2 * reaches.length },
    (_, at) => reaches[at >> 1] * (at & 1 ? sines : cosines)[at >> 1],
  );
}

function sharpestShare(outline: Float64Array): number {
  const heading = (at: number): number =>
    Math.atan2(outline[2 * at + 3] - outline[2 * at + 1], outline[2 * at + 2] - outline[2 * at]);
  const turns = times(SAMPLES, (at) => {
    const turn = Math.abs(heading(at + 1) - heading(at));
    return Math.min(turn, TAU - turn);
  }).sort((a, b) => b - a);
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  return sum(turns.slice(0, SHARPEST).filter((turn) => turn > CORNER)) / sum(turns);
}

/**
 * The share of the skyline's turning that lies in its 10 sharpest of 128 samples, as the mean of six level views.
 * The foot is left out, since the ground gives even a blob two corners there.
 */
export function cornerShare(primitives: readonly Primitive[]): number {
  const { min, max } = boundsOf(primitives);
  const centre = [(min[0] + max[0]) / 2, min[1] + 0.2 * (max[1] - min[1]), (min[2] + max[2]) / 2] as const;
  let total = 0;
  for (let view = 0; view < VIEWS; view++) {
    const [sine, cosine] = [Math.sin((view * Math.PI) / VIEWS), Math.cos((view * Math.PI) / VIEWS)];
    const projected = primitives.map(({ positions }) => {
      const points = new Float32Array(positions.length);
      for (let at = 0; at < points.length; at += 3) {
        points[at] = (positions[at] - centre[0]) * sine - (positions[at + 2] - centre[2]) * cosine;
        points[at + 1] = positions[at + 1] - centre[1];
      }
      return points;
    });
    total += sharpestShare(reachOutline(primitives, projected));
  }
  return total / VIEWS;
}
