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

/** 4 a face: its normal, and its offset. */
const packed = (faces: readonly Plane[]): Float64Array =>
  Float64Array.from(faces.flatMap(({ normal, offset }) => [...normal, offset]));

/** How far a point lies within all the faces but its `own`. */
function toEdge(planes: Float64Array, own: number, x: number, y: number, z: number): number {
  let nearest = 1;
  for (let at = 0; at < planes.length; at += 4)
    if (at !== 4 * own)
      nearest = Math.min(nearest, planes[at + 3] - x * planes[at] - y * planes[at + 1] - z * planes[at + 2]);
  return nearest;
}

/** Where it is, which way it goes, and how far it runs to the face that it `meets`. */
interface Ray {
  x: number;
  y: number;
  z: number;
  dx: number;
  dy: number;
  dz: number;
  length: number;
  meets: number;
}

function cast(ray: Ray, planes: Float64Array): void {
  ray.length = 9;
  for (let at = 0; at < planes.length; at += 4) {
    const closing = ray.dx * planes[at] + ray.dy * planes[at + 1] + ray.dz * planes[at + 2];
    const gap = planes[at + 3] - ray.x * planes[at] - ray.y * planes[at + 1] - ray.z * planes[at + 2];
    if (closing < 1e-6 || gap >= ray.length * closing) continue;
    ray.length = gap / closing;
    ray.meets = at / 4;
  }
}

function rebound(ray: Ray, planes: Float64Array): void {
  const at = 4 * ray.meets;
  const twice = 2 * (ray.dx * planes[at] + ray.dy * planes[at + 1] + ray.dz * planes[at + 2]);
  ray.x += ray.length * ray.dx;
  ray.y += ray.length * ray.dy;
  ray.z += ray.length * ray.dz;
  ray.dx -= twice * planes[at];
  ray.dy -= twice * planes[at + 1];
  ray.dz -= twice * planes[at + 2];
}

interface Flaw {
  readonly centre: Vec3;
  readonly normal: Vec3;
  readonly radius: number;
}

/** A healed crack: a veil of feathers, brightest at its ragged front. */
function veilOf({ centre, normal, radius }: Flaw, ray: Ray): number {
  const gap = (centre[0] - ray.x) * normal[0] + (centre[1] - ray.y) * normal[1] + (centre[2] - ray.z) * normal[2];
  const reach = gap / (ray.dx * normal[0] + ray.dy * normal[1] + ray.dz * normal[2]);
  if (!(reach > 0 && reach < ray.length)) return 0;
  const x = (ray.x + reach * ray.dx - centre[0]) / radius;
  const y = (ray.y + reach * ray.dy - centre[1]) / radius;
  const z = (ray.z + reach * ray.dz - centre[2]) / radius;
  const out = Math.sqrt(x * x + y * y + z * z) + 1e-6;
  if (out > 1.15) return 0;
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
  const [planes, caps] = [faces, faces.filter(({ normal }) => normal[1] > 0.2)].map(packed);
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
  const ray: Ray = { x: 0.5, y: 0.5, z: 0.5, dx: 0.5, dy: 0.5, dz: 0.5, length: 0.5, meets: 0 };
  return (x, y, z, mark) => {
    const edge = toEdge(planes, id, x, y, z);
    // Well beyond the face, only a mip would read it.
    mark.a = 0.4;
    if (edge < -2 * line) return;
    const dx = gaze[0] + FAN * (x - middle[0]);
    const dy = gaze[1] + FAN * (y - middle[1]);
    const dz = gaze[2] + FAN * (z - middle[2]);
    const speed = Math.sqrt(dx * dx + dy * dy + dz * dz);
    ray.x = x;
    ray.y = y;
    ray.z = z;
    ray.dx = dx / speed;
    ray.dy = dy / speed;
    ray.dz = dz / speed;
    cast(ray, planes);
    const inX = x + 0.4 * ray.length * ray.dx;
    const inZ = z + 0.4 * ray.length * ray.dz;
    const glow = smoothstep(1, 0, (inX * inX + inZ * inZ) / (0.22 * girth * girth) + 2 * Math.abs(y / top - CORE));
    // Phantoms are the tips that it had as it grew.
    const age = Math.max(0, toEdge(caps, -1, mix(x, inX, 0.25), y, mix(z, inZ, 0.25))) / top;
    const ring = (13 * age + 0.5 * Math.sin(19 * age) + 0.4) % 1;
    const phantom = ring * ring * ring * smoothstep(1, 0.94, ring) * smoothstep(0.42, 0.12, age);
    let veils = 0;
    for (let at = 0; at < flaws.length; at++) veils += veilOf(flaws[at], ray);
    let facets = 0;
    let hue = 0;
    let ridges = 0;
    for (let bounce = 0; bounce < BOUNCES.length; bounce++) {
      if (bounce) cast(ray, planes);
      rebound(ray, planes);
      const inset = toEdge(planes, ray.meets, ray.x, ray.y, ray.z);
      const flash = 0.5 + 0.5 * Math.sin(TAU * lot(ray.meets + 16 * id, bounce) + 5 * ray.dx + 4 * ray.dz + 5 * ray.y);
      facets += BOUNCES[bounce] * flash * flash * flash;
      hue += BOUNCES[bounce] * lot(ray.meets + 16 * id, bounce + 5);
      ridges += (smoothstep(1.2 * line, 0, inset) + 0.5 * smoothstep(0.16 * girth, 0, inset)) / (1 + 2 * bounce);
    }
    const height = clamp(y / top);
    const lit = mix(0.15, 0.72, height) * mix(0.72, 1.2, lot(id, 4));
    const striae = face.normal[1] < 0.2 ? noise(2 * x + id, 75 * y * (0.008 / line), 2 * z) : 0;
    const rim = smoothstep(1.3 * line, 0.3 * line, edge) * (0.8 + 0.3 * Math.sin(17 * y + 2 * id));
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
  const [corners, planes] = [ringOf(solid, face), packed(faces)];
  const [middle, girth] = [centreOf(corners), thinnestOf(solid)];
  const across = vec.direction(corners[id % 2].at, corners[1 + (id % 2)].at);
  const sweep = vec.direction(middle, corners.reduce((a, b) => (b.at[1] > a.at[1] ? b : a)).at);
  const own = lot(id, Math.round(100 * girth));
  return (x, y, z, mark) => {
    const along = ((x - middle[0]) * sweep[0] + (y - middle[1]) * sweep[1] + (z - middle[2]) * sweep[2]) / girth;
    const out = (x * across[0] + y * across[1] + z * across[2]) / line;
    const groove = smoothstep(-0.15, 0.15, noise(0.35 * out, 0.2 * along, id + 0.5)) - 0.5;
    const band = smoothstep(0.2, 0, Math.abs(along + 0.05 * groove - 0.6 * (own - 0.3)));
    const rim = smoothstep(1.4 * line, 0.4 * line, toEdge(planes, id, x, y, z));
    mark.a = clamp(0.06 + 0.42 * own + 0.55 * along + 0.05 * groove + 0.32 * band + 0.45 * rim);
    mark.b = smoothstep(0.15, 0.6, noise(7 * x, 7 * y, 7 * z) - 0.5 * along - rim);
    mark.relief = groove;
  };
}
