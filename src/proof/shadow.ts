import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp, smoothstep } from '../geometry/scalar.js';
import type { Scratch } from '../kernels/scratch.js';
import { type Box, boxOf, type MergedMesh, transform } from '../model/merged-mesh.js';
import { axesAcross } from './camera.js';
import { rasterise } from './raster.js';

const PARALLEL = { perspective: false, glass: false };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** In texels: keeps the filter inside the map. */
const MARGIN = 8;
/** In texels along the face's normal: keeps a face from shadowing itself anywhere under the filter. */
const LIFT = 2;

/** The shadow that a mesh casts on itself. */
export class ShadowMap {
  private readonly depths: Float32Array;
  private readonly matrix: number[];
  private readonly lift: number;

  constructor(
    mesh: MergedMesh,
    toLight: ReadonlyVec3,
    private readonly size: number,
    scratch: Scratch,
  ) {
    const [right, up] = axesAcross(toLight);
    const turn = [0, 1, 2].flatMap((axis) => [right[axis], -up[axis], toLight[axis], 0]);
    const points = scratch.f64(mesh.positions.length);
    points.set(mesh.positions);
    transform(points, 3, [...turn, 0, 0, 0, 1], 'points');
    const { min, max } = boxOf({ positions: points, indices: mesh.indices });
    const zoom = (size - 2 * MARGIN) / Math.max(max[0] - min[0], max[1] - min[1]);
    this.matrix = [...turn.map((value) => value * zoom), ...min.map((low) => MARGIN - low * zoom), 1];
    this.lift = LIFT / zoom;
    points.set(mesh.positions);
    transform(points, 3, this.matrix, 'points');
    this.depths = scratch.f32(size * size);
    rasterise(mesh, points, { width: size, height: size, depths: this.depths }, PARALLEL);
  }

  /** The share of the light that reaches a point, filtered over 3 x 3 texels. */
  lightAt(position: Float64Array, faceNormal: Float64Array): number {
    const { matrix: m, depths, size, lift } = this;
    const px = position[0] + faceNormal[0] * lift;
    const py = position[1] + faceNormal[1] * lift;
    const pz = position[2] + faceNormal[2] * lift;
    const x = m[0] * px + m[4] * py + m[8] * pz + m[12] - 1.5;
    const y = m[1] * px + m[5] * py + m[9] * pz + m[13] - 1.5;
    const depth = m[2] * px + m[6] * py + m[10] * pz + m[14] + 0.8;
    const right = x - (x | 0);
    const below = y - (y | 0);
    let shadowed = 0;
    for (let row = 0, at = (y | 0) * size + (x | 0); row < 4; row++, at += size) {
      let sum = 0;
      if (depths[at] > depth) sum += 1 - right;
      if (depths[at + 1] > depth) sum += 1;
      if (depths[at + 2] > depth) sum += 1;
      if (depths[at + 3] > depth) sum += right;
      shadowed += sum * (row === 0 ? 1 - below : row === 3 ? below : 1);
    }
    return 1 - shadowed / 9;
  }
}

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

/** One pass of a 1-2-1 filter between cells that lie `step` apart. `before` is working space. */
function soften(values: Float32Array, step: number, before: Float32Array): void {
  before.set(values);
  for (let at = step; at < values.length - step; at++)
    values[at] = (before[at - step] + 2 * before[at] + before[at + step]) / 4;
}

export interface WideLight {
  readonly rays: readonly ReadonlyVec3[];
  /** In cells: enough to close the gaps between the shadows of neighbouring rays. */
  readonly blur: number;
}

const RAYS_PER_BLUR = 4;

/** The share of a wide light that a mesh keeps from the floor. Casting it once for each ray gives a true penumbra. */
export class FloorShadow {
  private readonly shade: Float32Array;
  private readonly zoom: number;
  private readonly originX: number;
  private readonly originZ: number;

  constructor(
    caster: MergedMesh,
    box: Box,
    ground: number,
    { rays, blur }: WideLight,
    private readonly size: number,
  ) {
    const tallness = box.max[1] - ground;
    const lean = rays.reduce<vec3>((sum, ray) => vec3.add(sum, sum, ray), [0, 0, 0]);
    const [castX, castZ] = [0, 2].map((axis) => -tallness * clamp(lean[axis] / lean[1], -2, 2));
    const side =
      1.2 * Math.max(box.max[0] - box.min[0] + Math.abs(castX), box.max[2] - box.min[2] + Math.abs(castZ)) +
      1.2 * tallness;
    const zoom = size / side;
    this.zoom = zoom;
    this.originX = box.centre[0] + (castX - side) / 2;
    this.originZ = box.centre[2] + (castZ - side) / 2;
    this.shade = new Float32Array(size * size);
    const depths = new Float32Array(size * size);
    const points = new Float64Array(caster.positions.length);
    // Low rays come first, and so are blurred most: they cast far, where single shadows would show as streaks.
    for (const [at, [x, y, z]] of rays.toSorted((a, b) => a[1] - b[1]).entries()) {
      const slide = [(-x / y) * zoom, (-z / y) * zoom];
      const shift = [-this.originX * zoom - slide[0] * ground, -this.originZ * zoom - slide[1] * ground];
      points.set(caster.positions);
      transform(points, 3, [zoom, 0, 0, 0, ...slide, 1, 0, 0, zoom, 0, 0, ...shift, -ground, 1], 'points');
      rasterise(caster, points, { width: size, height: size, depths: depths.fill(0) }, PARALLEL);
      this.accumulate(depths, 1 / rays.length);
      if (at % RAYS_PER_BLUR === 0) for (const step of [blur, blur * size]) soften(this.shade, step, depths);
    }
    for (const step of [1, size]) soften(this.shade, step, depths);
    this.fadeBorder();
  }

  private accumulate(depths: Float32Array, share: number): void {
    const { shade } = this;
    for (let at = 0; at < shade.length; at++) if (depths[at] > 0) shade[at] += share;
  }

  private fadeBorder(): void {
    const { size, shade } = this;
    const fades = Float32Array.from({ length: size }, (_, at) =>
      smoothstep(0, 0.2 * size, Math.min(at, size - 1 - at)),
    );
    for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) shade[y * size + x] *= fades[x] * fades[y];
  }

  /** Writes the light at evenly spaced points of the floor: the first at `start`, the others `step` apart. */
  lightAlong(start: ReadonlyVec3, step: ReadonlyVec3, lights: Float32Array): void {
    const { size, shade, zoom } = this;
    let x = (start[0] - this.originX) * zoom - 0.5;
    let y = (start[2] - this.originZ) * zoom - 0.5;
    const dx = step[0] * zoom;
    const dy = step[2] * zoom;
    lights.fill(1);
    for (let point = 0; point < lights.length; point++, x += dx, y += dy) {
      if (!(x >= 0 && y >= 0 && x < size - 1 && y < size - 1)) continue;
      const at = (y | 0) * size + (x | 0);
      const upper = shade[at] + (shade[at + 1] - shade[at]) * (x - (x | 0));
      const lower = shade[at + size] + (shade[at + size + 1] - shade[at + size]) * (x - (x | 0));
      lights[point] = 1 - upper - (lower - upper) * (y - (y | 0));
    }
  }
}
