// Shares a surface out among sites on it. Each ray from the origin must meet that surface once.
import { type Vec3, vec } from '../../src/authoring/index.js';

export interface Cell {
  readonly site: Vec3;
  /** Anticlockwise from outside. Three cells meet at each. */
  readonly corners: readonly Vec3[];
}

type Face = readonly [number, number, number];

export const meanOf = (points: readonly Vec3[]): Vec3 => vec.scale(points.reduce(vec.add), 1 / points.length);

/** The convex hull of points on a sphere, which is their Delaunay triangulation. */
function convexHull(ways: readonly Vec3[]): Face[] {
  let faces: Face[] = [
    [0, 1, 2],
    [0, 2, 1],
  ];
  for (let next = 3; next < ways.length; next++) {
    const sees = ([a, b, c]: Face): boolean =>
      vec.dot(vec.cross(vec.sub(ways[b], ways[a]), vec.sub(ways[c], ways[a])), vec.sub(ways[next], ways[a])) > 0;
    const seen = faces.filter(sees);
    const edges = seen.flatMap((face) => face.map((from, at) => [from, face[(at + 1) % 3]]));
    const horizon = edges.filter(([from, to]) => !edges.some(([start, end]) => start === to && end === from));
    faces = [...faces.filter((face) => !seen.includes(face)), ...horizon.map(([from, to]): Face => [from, to, next])];
  }
  return faces;
}

/** Corners are the middles of triangles, not of their circles, so that no wall is very short. */
export function voronoiCells(sites: readonly Vec3[]): Cell[] {
  const fans = sites.map(() => new Map<number, { to: number; corner: Vec3 }>());
  for (const face of convexHull(sites.map(vec.unit))) {
    const corner = meanOf(face.map((site) => sites[site]));
    for (const [at, site] of face.entries()) fans[site].set(face[(at + 1) % 3], { to: face[(at + 2) % 3], corner });
  }
  return fans.map((fan, at) => {
    const corners: Vec3[] = [];
    for (let wedge = fan.values().next().value; wedge && corners.length < fan.size; wedge = fan.get(wedge.to))
      corners.push(wedge.corner);
    return { site: sites[at], corners };
  });
}
