// A mound paved with cups that share their walls. Each is a mesh of its own, so its edges follow its rim.
import {
  type Kit,
  mix,
  noise,
  type Shape,
  type Stream,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { type Cell, meanOf, voronoiCells } from './cells.js';
import { HEART, type Mound, SKIRT_HEIGHT, type Spot, scatter, skinOf, surfacePoint } from './mound.js';

const CUPS = 188;
/** A smaller cup is shallower. */
const FULL_RADIUS = 0.045;
/** From one septum to the next, along a wall. */
const SEPTUM = 0.019;
/** Rings of bare cells under the skirt: how many, and how steeply down from the heart. */
const UNDERSIDE = [
  [22, -0.5],
  [8, -1.2],
  [3, -4],
];

/** From the wall in to the mouth. A septum stands `pleat` above the furrows beside it. */
type Ring = readonly [out: number, sunk: number, growth: number, pleat: number];

// biome-ignore format: a profile to a line
const PROFILES = {
  middle: [[1, 0, 0.9, 0], [0, 1.35, 0, 0]],
  near: [[1, 0, 0.9, 0], [0.8, 0.14, 0.7, 0], [0.46, 0.92, 0.2, 0], [0, 1, 0, 0]],
  source: [[1, 0.06, 0.5, 0], [0.88, 0.03, 0.78, 0.22], [0.72, 0.32, 0.68, 0.3], [0.46, 0.85, 0.42, 0.3], [0.3, 1, 0.05, 0], [0.15, 0.86, 0.3, 0], [0, 1.15, 0, 0]],
} satisfies Record<string, Ring[]>;

/** Each cup in turn takes the place with most room. They crowd where growth is slow. */
function budCups(lobes: readonly Spot[], stream: Stream): Vec3[] {
  const [points, seed] = [scatter(lobes), stream.integer(0, 9999)];
  const places = times(
    points.length / 3,
    (at): Vec3 => [points[3 * at], points[3 * at + 1], points[3 * at + 2]],
  ).filter(([, y]) => y > SKIRT_HEIGHT + 0.055);
  const crowding = places.map(([x, y, z]) => 1 + 0.38 * noise(6 * x, 6 * y, 6 * z, seed) - 0.4 * y);
  const rooms = places.map(() => Infinity);
  let next = stream.integer(0, places.length - 1);
  return times(CUPS, () => {
    const cup = places[next];
    for (let at = 0; at < places.length; at++)
      rooms[at] = Math.min(rooms[at], crowding[at] * vec.distance(places[at], cup));
    next = rooms.reduce((best, room, at) => (room > rooms[best] ? at : best), 0);
    return cup;
  });
}

/** Cells about the heart: the cups first, and then the underside. */
export function growHoneycomb(lobes: readonly Spot[], stream: Stream): Cell[] {
  // No four sites may lie on one circle, or their triangles would be in doubt.
  const under = UNDERSIDE.flatMap(([count, rise]) =>
    times(count, (at) => surfacePoint(lobes, vec.polar((TAU * at) / count, 1, rise * stream.between(0.95, 1.05)))),
  );
  const cells = voronoiCells([...budCups(lobes, stream), ...under].map((site) => vec.sub(site, HEART)));
  return cells.map(({ site, corners }) => ({ corners, site: vec.lerp(site, meanOf(corners), 0.7) }));
}

export const nearestCup = (cells: readonly Cell[], point: Vec3): Vec3 =>
  cells
    .slice(0, CUPS)
    .map(({ site }) => vec.add(HEART, site))
    .reduce((best, cup) => (vec.distance(cup, point) < vec.distance(best, point) ? cup : best));

/** A cell's outline, cut for septa. Two cells sum the same terms along their wall, and so agree on it exactly. */
const fluted = ({ corners }: Cell): Vec3[] =>
  corners.flatMap((from, at) => {
    const to = corners[(at + 1) % corners.length];
    const steps = 3 * Math.max(1, Math.round(vec.distance(from, to) / SEPTUM));
    return times(steps, (step) => vec.along(vec.scale(from, (steps - step) / steps), to, step / steps));
  });

export function honeycombShape(kit: Kit, mound: Mound, cells: readonly Cell[]): Shape {
  const { tier } = kit;
  const fine = tier === 'source';
  const profile = PROFILES[tier === 'far' ? 'middle' : tier];
  const cut = { sunk: 0, growth: 0, glow: 0 };
  const place = skinOf(mound, 1, (carving) => Object.assign(carving, cut));
  const shapes = cells.map((cell, at) => {
    const { site } = cell;
    const outline = fine ? fluted(cell) : cell.corners;
    const rings: Ring[] = at < CUPS ? profile : [profile[0], [0, 0, 0, 0]];
    const radii = outline.map((point) => vec.distance(point, site));
    const round = radii.reduce((sum, radius) => sum + radius) / radii.length;
    const depth = Math.min(1.15, round / FULL_RADIUS);
    return kit.grid({
      columns: outline.length,
      rows: rings.length - 1,
      wrap: true,
      point(vertex) {
        const column = vertex.column % outline.length;
        const [out, sunk, growth, pleat] = rings[vertex.row];
        const septum = column % 3 === 1 ? 1.3 * pleat : -0.7 * pleat;
        cut.sunk = (sunk - 0.55 * septum) * mix(1, depth, smoothstep(1, 0.8, out));
        cut.growth = growth + 1.35 * septum;
        cut.glow = smoothstep(0.6, 0.95, sunk - septum);
        // Walls are straight, and mouths round.
        const share = out * mix(1, Math.min(1.3, round / radii[column]), 1 - out);
        place(vertex, ...vec.along(vec.scale(outline[column], share), site, 1 - share));
      },
    });
  });
  return kit.weld(...shapes);
}
