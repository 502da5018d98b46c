// Where a close-up looks.
import { times } from '../../authoring/series.js';
import type { Vec3 } from '../../model/model.js';
import type { Frame } from '../frame.js';
import { SurfacePoint } from '../point.js';

/** Along each side of the frame. */
const CELLS = 32;
/** A pixel on an edge counts this many times more than one on a plain face, up to this share of a cell. */
const EDGE_WEIGHT = 5;
const MOST_EDGES = 0.2;
/** What a place at the edge of the frame loses. */
const OFF_CENTRE = 0.9;
/** The share of the surface around the chosen place that lies nearer than the point. */
const NEARER = 0.25;

/** A point of the surface amid the most edges, for a picture that reaches `reach` metres each way from it. */
export function pointOfInterest(frame: Frame, reach: number): Vec3 {
  const { solid, lens } = frame;
  const side = lens.width / CELLS;
  const cellOf = (pixel: number): number =>
    Math.floor(pixel / lens.width / side) * CELLS + Math.floor((pixel % lens.width) / side);
  const [covered, edges] = times(2, () => new Float64Array(CELLS * CELLS));
  for (let at = 0; at < solid.count; at++)
    (at > 0 && solid.pixels[at] === solid.pixels[at - 1] ? edges : covered)[cellOf(solid.pixels[at])]++;
  const worth = covered.map((count, cell) => count + EDGE_WEIGHT * Math.min(edges[cell], MOST_EDGES * side * side));
  const radius = (reach * lens.focalLength) / lens.distance / side + 1;
  const apart = (one: number, other: number): number => {
    const [across, down] = [(one % CELLS) - (other % CELLS), Math.floor(one / CELLS) - Math.floor(other / CELLS)];
    return Math.sqrt(across * across + down * down);
  };
  const middle = (CELLS * CELLS + CELLS) / 2;
  const scores = worth.map((own, cell) => {
    if (!own) return 0;
    const around = worth.reduce(
      (sum, value, other) => sum + (value && value * Math.max(0, radius - apart(cell, other))),
      0,
    );
    return around * (1 - (OFF_CENTRE * apart(cell, middle)) / CELLS);
  });
  const best = scores.indexOf(Math.max(...scores));
  const point = new SurfacePoint(frame);
  const depths: number[] = [];
  for (let at = 0; at < solid.count; at += 3) {
    if (apart(cellOf(solid.pixels[at]), best) > Math.max(1, radius / 2)) continue;
    point.moveTo(solid, at);
    depths.push(1 / point.blend(frame.points, 3, 2));
  }
  if (!depths.length) return lens.camera.target;
  const depth = depths.sort((a, b) => a - b)[Math.floor(NEARER * depths.length)];
  const across = (((best % CELLS) + 0.5) * side - lens.width / 2) / lens.focalLength;
  const down = ((Math.floor(best / CELLS) + 0.5) * side - lens.height / 2) / lens.focalLength;
  const [x, y, z] = lens.camera.position.map(
    (start, k) => start + depth * (across * lens.right[k] - down * lens.up[k] - lens.back[k]),
  );
  return [x, y, z];
}
