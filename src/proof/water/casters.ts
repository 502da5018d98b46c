// The views from which a picture's shadows are cast. Each draws only the things that reach into it.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { radians } from '../../geometry/scalar.js';
import { kernels } from '../../kernels/kernels.js';
import { word, writeRecord } from '../../kernels/memory.js';
import type { Vec3 } from '../../model/model.js';
import { Lens } from '../camera.js';
import { lampView, parallelView, type Sphere } from '../views.js';

/** A thing in the kernels' memory. */
export interface Caster {
  readonly address: number;
  /** Without them, it is drawn into every view. */
  readonly bounds?: Sphere;
}

/** In the order in which the kernels look for them. */
const FACES: readonly Vec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];
/** Over a right angle, so that the filter never leaves a face. */
const FACE_DEGREES = 93;
const FACE_CELLS = 256;

const offset: vec3 = [0, 0, 0];

function cast(view: number, casters: readonly Caster[], reachesIn: (bounds: Sphere) => boolean): number {
  for (const { address, bounds } of casters) if (!bounds || reachesIn(bounds)) kernels().drawThing(view, address, 0);
  return view;
}

/** A `parallelView`, drawn. */
export function castAlong(
  back: ReadonlyVec3,
  sphere: Sphere,
  reach: number,
  side: number,
  casters: readonly Caster[],
): number {
  return cast(parallelView(back, sphere, reach, side), casters, ({ centre, radius }) => {
    const aside = vec3.cross(offset, vec3.sub(offset, centre, sphere.centre), back);
    return Math.sqrt(vec3.squaredLength(aside)) < Math.SQRT2 * sphere.radius + radius;
  });
}

/** A list of the six views round a lamp, drawn. */
export function castAround([x, y, z]: Iterable<number>, reach: number, casters: readonly Caster[]): number {
  const position: Vec3 = [x, y, z];
  const [sine, cosine] = [Math.sin, Math.cos].map((of) => of(radians(FACE_DEGREES) / 2));
  const faces = FACES.map((way) => {
    const target: Vec3 = [x + way[0], y + way[1], z + way[2]];
    const lens = new Lens({ position, target, fieldOfView: FACE_DEGREES }, FACE_CELLS, FACE_CELLS);
    return cast(lampView(lens), casters, ({ centre, radius }) => {
      vec3.sub(offset, centre, position);
      const aside = Math.max(Math.abs(vec3.dot(offset, lens.right)), Math.abs(vec3.dot(offset, lens.up)));
      const isNear = Math.sqrt(vec3.squaredLength(offset)) < reach + radius;
      return isNear && aside * cosine - vec3.dot(offset, way) * sine < radius;
    });
  });
  return writeRecord(faces.map(word));
}
