// The studio's floor, with a mesh's shadows on it.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp } from '../geometry/scalar.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { Box } from '../model/merged-mesh.js';
import { axesAcross } from './camera.js';
import { Canvas } from './canvas.js';
import type { Frame } from './frame.js';
import { depthView } from './views.js';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const RAYS_PER_BLUR = 4;

/** Directions spread evenly over a disc of `radius` that lies across `axis`; with a radius of 1, a whole sky. */
export function coneOfRays(axis: ReadonlyVec3, radius: number, count: number): vec3[] {
  const [right, up] = axesAcross(axis);
  return Array.from({ length: count }, (_, ray) => {
    const reach = radius * Math.sqrt((ray + 0.5) / count);
    const result = vec3.scale([0, 0, 0], axis, Math.sqrt(1 - reach * reach));
    vec3.scaleAndAdd(result, result, right, reach * Math.cos(ray * GOLDEN_ANGLE));
    return vec3.scaleAndAdd(result, result, up, reach * Math.sin(ray * GOLDEN_ANGLE));
  });
}

export interface WideLight {
  readonly rays: readonly ReadonlyVec3[];
  /** In cells: enough to close the gaps between the shadows of neighbouring rays. */
  readonly blur: number;
}

/** The share of a wide light that is kept from each cell of a square of the floor. */
export interface FloorShade {
  /** The fields of the kernels' FloorShade, but for the last. */
  readonly place: readonly (number | bigint)[];
  readonly shares: Float32Array;
}

function uploadShade({ place, shares }: FloorShade): { record: number; own: Float32Array } {
  const own = kernelMemory().f32(shares.length);
  own.set(shares);
  return { record: writeRecord([...place, word(own.byteOffset)]), own };
}

/** Casting the thing once for each ray gives a true penumbra. */
export function castShade(
  thing: number,
  box: Box,
  ground: number,
  { rays, blur }: WideLight,
  side: number,
): FloorShade {
  const tallness = box.max[1] - ground;
  const lean = rays.reduce<vec3>((sum, ray) => vec3.add(sum, sum, ray), [0, 0, 0]);
  const [castX, castZ] = [0, 2].map((axis) => -tallness * clamp(lean[axis] / lean[1], -2, 2));
  const span = Math.max(box.max[0] - box.min[0] + Math.abs(castX), box.max[2] - box.min[2] + Math.abs(castZ));
  const zoom = side / (1.2 * (span + tallness));
  const [middleX, middleZ] = [box.centre[0] + castX / 2, box.centre[2] + castZ / 2];
  const place = [middleX, middleZ, zoom, word(side)];
  const top = box.max[1] + box.diagonal + 1;
  return borrowing((memory) => {
    const { record, own } = uploadShade({ place, shares: new Float32Array(side * side) });
    const depths = memory.take(16 * side * side);
    const soften = (cells: number): void => {
      for (const step of [cells, cells * side]) kernels().softenFloorShade(record, step, depths);
    };
    // Low rays come first, and so are blurred most: they cast far, where single shadows would show as streaks.
    for (const [at, [x, y, z]] of rays.toSorted((a, b) => a[1] - b[1]).entries()) {
      const across = [1, -x / y, 0, (ground * x) / y - middleX].map((value) => value * zoom);
      const down = [0, -z / y, 1, (ground * z) / y - middleZ].map((value) => value * zoom);
      const view = depthView([across, down, [0, -1, 0, top]], side, 1 / zoom, depths, false);
      kernels().castOnFloor(record, view, thing, top - ground, 1 / rays.length);
      if (at % RAYS_PER_BLUR === 0) soften(blur);
    }
    soften(1);
    kernels().finishFloorShade(record);
    return { place, shares: own.slice() };
  });
}

export const paintFloor = ({ lens, layers }: Frame, ground: number, byKey: FloorShade, byRoom: FloorShade): Canvas =>
  borrowing((memory) => {
    const pixels = memory.u8(3 * (lens.width * lens.height + 3));
    const floor = writeRecord([
      ...[lens.right, lens.up, lens.back].flatMap((axis) => [...axis, 0]),
      ...[word(layers[0].address), ground],
      ...[byKey, byRoom].map((shade) => word(uploadShade(shade).record)),
    ]);
    kernels().paintFloor(floor, pixels.byteOffset);
    return new Canvas(lens.width, lens.height, pixels.slice(0, -9));
  });
