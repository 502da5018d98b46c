// What is seen in a crystal's face. No engine refracts twice, so the light within is traced here, once, and painted on.
import { clamp, mix, noise, type Painter, smoothstep, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { lot } from '../flora/sheet.js';
import { centreOf, facesOf, type Plane, type Polytope, ringOf, supportOf, thinnestOf, toward } from './polytope.js';

type Mark = Parameters<Painter['paint']>[0];

/** Sets the marks for a point of one face: a is how bright it is, and b its second hue. */
export type FacePainter = (x: number, y: number, z: number, mark: Mark) => void;

/** How much the facet that is met at each bounce shows. */
const BOUNCES = [0.42, 0.4, 0.18];
/** How far the eye's rays fan out over a unit of the face. */
const FAN = 0.8;
/** Of its height: where a crystal glows within. */
const CORE = 0.58;
/** A crystal whose edges are wider than this is too small to show flaws. */
const COARSE = 0.01;

/** How far a point of one face lies within the others. */
function toEdge(faces: readonly Plane[], own: Plane, x: number, y: number, z: number): number {
  let nearest = 1;
  for (const { normal, offset } of faces)
    if (normal !== own.normal) nearest = Math.min(nearest, offset - x * normal[0] - y * normal[1] - z * normal[2]);
  return Math.max(0, nearest);
}

interface Flaw {
  readonly centre: Vec3;
  readonly normal: Vec3;
  readonly radius: number;
}

/** A healed crack: a veil of feathers, brightest at its ragged front. The ray runs `length` from the point. */
function veilOf({ centre, normal, radius }: Flaw, from: Vec3, way: Vec3, length: number): number {
  const reach = (vec.dot(centre, normal) - vec.dot(from, normal)) / vec.dot(way, normal);
  if (!(reach > 0 && reach < length)) return 0;
  const x = (from[0] + reach * way[0] - centre[0]) / radius;
  const y = (from[1] + reach * way[1] - centre[1]) / radius;
  const z = (from[2] + reach * way[2] - centre[2]) / radius;
  const out = Math.sqrt(x * x + y * y + z * z) + 1e-6;
  if (out > 1.3) return 0;
  const feather = noise((7 * x) / out, (7 * y) / out + out, (7 * z) / out);
  const front = out + 0.02 * feather + 0.15 * noise(1.6 * x, 1.6 * y + 9 * centre[1], 1.6 * z);
  return (
    smoothstep(1, 0.95, front) *
    (0.45 * smoothstep(0.86, 0.97, front) + smoothstep(0.35, 1.1, front) * (0.55 + 0.25 * feather))
  );
}

/** `line` is the width of the light along an edge, in the solid's own units. */
export function gemFace(solid: Polytope, face: Plane, line: number): FacePainter {
  const faces = facesOf(solid);
  const id = faces.indexOf(face);
  const [top, girth, middle] = [supportOf(solid, vec.UP), thinnestOf(solid), centreOf(ringOf(solid, face))];
  const caps = faces.filter(({ normal }) => normal[1] > 0.2);
  // A stout crystal is seen through more of itself.
  const clarity = mix(1, 0.9, smoothstep(0.3, 0.7, girth / top));
  const aside = vec.cross(face.normal, vec.normalTo(face.normal, [0.01, 1, 0]));
  const gaze = vec.along(
    vec.along(vec.scale(face.normal, -1), aside, (id % 2 ? 1 : -1) * mix(0.15, 0.5, lot(id, 1))),
    vec.UP,
    mix(0.3, 1.2, lot(id, 7)),
  );
  const flaws = times(
    line < COARSE ? 4 : 0,
    (at): Flaw => ({
      centre: vec.polar(2.4 * at, 0.6 * girth, top * (0.2 + 0.15 * at)),
      normal: toward(2.4 * at + 1, mix(0.35, 0.7, lot(at, 2))),
      radius: Math.min(0.3, girth * mix(0.8, 1.2, lot(at, 3))),
    }),
  );
  const [from, way]: [number, number, number][] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  return (x, y, z, mark) => {
    [from[0], from[1], from[2]] = [x, y, z];
    for (let k = 0; k < 3; k++) way[k] = gaze[k] + FAN * (from[k] - middle[k]);
    const speed = vec.length(way);
    for (let k = 0; k < 3; k++) way[k] /= speed;
    let [facets, hue, ridges, veils, phantom, glow] = [0, 0, 0, 0, 0, 0];
    for (let bounce = 0; bounce < BOUNCES.length; bounce++) {
      let [length, met] = [9, 0];
      for (let at = 0; at < faces.length; at++) {
        const closing = vec.dot(faces[at].normal, way);
        const reach = closing > 1e-6 ? (faces[at].offset - vec.dot(faces[at].normal, from)) / closing : 9;
        if (reach < length) [length, met] = [reach, at];
      }
      if (bounce === 0) {
        const [dx, dy, dz] = [x + 0.4 * length * way[0], y - CORE * top, z + 0.4 * length * way[2]];
        glow = smoothstep(1, 0, (dx * dx + dz * dz) / (0.22 * girth * girth) + Math.abs(dy) / (0.5 * top));
        for (const flaw of flaws) veils += veilOf(flaw, from, way, length);
        // Phantoms are the tips that it had as it grew.
        const age =
          toEdge(caps, faces[faces.length - 1], x + 0.1 * length * way[0], y, z + 0.1 * length * way[2]) / top;
        const ring = (13 * age + 0.5 * Math.sin(19 * age) + 0.4) % 1;
        phantom = ring * ring * ring * smoothstep(1, 0.94, ring) * smoothstep(0.42, 0.12, age);
      }
      const { normal } = faces[met];
      const closing = vec.dot(normal, way);
      for (let k = 0; k < 3; k++) {
        from[k] += length * way[k];
        way[k] -= 2 * closing * normal[k];
      }
      const inset = toEdge(faces, faces[met], from[0], from[1], from[2]);
      const flash = 0.5 + 0.5 * Math.sin(TAU * lot(met + 16 * id, bounce) + 5 * way[0] + 4 * way[2] + 5 * from[1]);
      facets += BOUNCES[bounce] * flash * flash * flash;
      hue += BOUNCES[bounce] * lot(met + 16 * id, bounce + 5);
      ridges += (smoothstep(1.2 * line, 0, inset) + 0.5 * smoothstep(0.16 * girth, 0, inset)) / (1 + 2 * bounce);
    }
    const [height, edge] = [clamp(y / top), toEdge(faces, face, x, y, z)];
    const lit = mix(0.15, 0.72, height) * mix(0.72, 1.2, lot(id, 4));
    const striae = face.normal[1] < 0.2 ? noise(2 * x + id, 75 * y * (0.008 / line), 2 * z) : 0;
    const rim = smoothstep(1.3 * line, 0.3 * line, edge) * (0.8 + 0.6 * noise(9 * x, 9 * y, 9 * z));
    const within =
      lit * (1.45 * facets + 0.1 * ridges + 0.07 * striae) + 0.28 * glow + 0.26 * height * height * height * height;
    mark.a = clamp(
      clarity * (within + 0.36 * Math.min(1.1, veils)) +
        0.14 * phantom +
        0.1 * lit * smoothstep(0.2 * girth, 0, edge) +
        rim * (0.24 + 0.3 * lit),
    );
    mark.b = smoothstep(0.4, 0.85, hue + 0.4 * phantom);
  };
}

/** A mirror with little to show: so it is given a sweep of light, the grooves that it grew by, and worn edges. */
export function metalFace(solid: Polytope, face: Plane, line: number): FacePainter {
  const faces = facesOf(solid);
  const id = faces.indexOf(face);
  const corners = ringOf(solid, face);
  const [middle, girth] = [centreOf(corners), thinnestOf(solid)];
  const across = vec.direction(corners[id % 2].at, corners[1 + (id % 2)].at);
  const sweep = vec.direction(middle, corners.reduce((a, b) => (b.at[1] > a.at[1] ? b : a)).at);
  const own = lot(id, Math.round(100 * girth));
  return (x, y, z, mark) => {
    const place: Vec3 = [x - middle[0], y - middle[1], z - middle[2]];
    const [along, out] = [vec.dot(place, sweep) / girth, vec.dot(place, across) / line];
    const groove = smoothstep(-0.15, 0.15, noise(0.35 * out, 0.2 * along, id + 0.5)) - 0.5;
    const band = smoothstep(0.2, 0, Math.abs(along + 0.05 * groove - 0.6 * (own - 0.3)));
    const rim = smoothstep(1.4 * line, 0.4 * line, toEdge(faces, face, x, y, z));
    mark.a = clamp(0.12 + 0.42 * own + 0.55 * along + 0.05 * groove + 0.32 * band + 0.45 * rim);
    mark.b = smoothstep(
      0.15,
      0.6,
      noise(7 * x, 7 * y, 7 * z) + 0.4 * noise(30 * x, 30 * y, 30 * z) - 0.5 * along - rim,
    );
    mark.relief = groove;
  };
}
