// The body of a massive coral: lobes that melt together over an undercut skirt, with scars and bore holes.
import { clamp, mix, noise, smoothstep, type Vec3, type Vertex, vec } from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';

export interface Spot {
  readonly position: Vec3;
  readonly radius: number;
}

/** Every lobe holds this point, so a ray from it leaves the colony once. */
export const HEART: Vec3 = [0, 0.2, 0];
export const SKIRT_HEIGHT = 0.115;
/** How softly lobes meet. */
const CREASE = 0.02;
const SAMPLES = 7000;

/** Follows a unit ray from the heart, and writes where it leaves the lobes and the normal there. */
function exitPoint(lobes: readonly Spot[], x: number, y: number, z: number, out: Float64Array): void {
  let total = 0;
  out.fill(0);
  for (const { position, radius } of lobes) {
    const cx = position[0] - HEART[0];
    const cy = position[1] - HEART[1];
    const cz = position[2] - HEART[2];
    const ahead = cx * x + cy * y + cz * z;
    const far = ahead + Math.sqrt(ahead * ahead + radius * radius - cx * cx - cy * cy - cz * cz);
    const weight = Math.exp(far / CREASE);
    total += weight;
    out[3] += (weight * (x * far - cx)) / radius;
    out[4] += (weight * (y * far - cy)) / radius;
    out[5] += (weight * (z * far - cz)) / radius;
  }
  const whole = CREASE * Math.log(total);
  // Below the skirt it is cut back to a neck.
  const skirt = SKIRT_HEIGHT + 0.03 * noise(x * 2.5, 0.5, z * 2.5, 7);
  const floor = y < -0.01 ? (HEART[1] - mix(skirt, -0.02, smoothstep(0.3, 0.9, -y))) / -y : Infinity;
  const far = Math.min(whole, floor);
  out[0] = HEART[0] + x * far;
  out[1] = HEART[1] + y * far;
  out[2] = HEART[2] + z * far;
  for (let k = 3; k < 6; k++) out[k] /= total;
  out[6] = clamp((floor - whole) / 0.05);
}

export function surfacePoint(lobes: readonly Spot[], way: Vec3): Vec3 {
  const out = new Float64Array(7);
  exitPoint(lobes, ...vec.unit(way), out);
  return [out[0], out[1], out[2]];
}

/** A sunflower of points over all that is alive, and a little way under the skirt. */
export function scatter(lobes: readonly Spot[]): Float32Array {
  const points = new Float32Array(SAMPLES * 3);
  const out = new Float64Array(7);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const y = 1 - (1.42 * (sample + 0.5)) / SAMPLES;
    const [across, turn] = [Math.sqrt(1 - y * y), sample * Math.PI * (3 - Math.sqrt(5))];
    exitPoint(lobes, across * Math.cos(turn), y, across * Math.sin(turn), out);
    for (let k = 0; k < 3; k++) points[sample * 3 + k] = out[k];
  }
  return points;
}

export interface Mound extends Organism {
  readonly lobes: readonly Spot[];
  readonly depth: number;
  readonly scars: readonly Spot[];
  readonly bores: readonly Spot[];
}

/** 0 at the middle of the nearest spot, and 1 at its edge. */
function nearness(spots: readonly Spot[], at: Float64Array): number {
  let least = 9;
  for (const { position, radius } of spots) {
    const dx = at[0] - position[0];
    const dy = at[1] - position[1];
    const dz = at[2] - position[2];
    least = Math.min(least, Math.sqrt(dx * dx + dy * dy + dz * dz) / radius);
  }
  return least;
}

/** What a pattern does to one place: how far it sinks, as a share of the mound's depth, and its masks. */
export interface Carving {
  sunk: number;
  growth: number;
  glow: number;
}

/** Puts a vertex where a ray from the heart leaves the mound. `relief` scales what `carve` cuts there. */
export function skinOf(
  mound: Mound,
  relief: number,
  carve: (carving: Carving, at: Float64Array) => void,
): (vertex: Vertex, x: number, y: number, z: number) => void {
  const out = new Float64Array(7);
  const carving = { sunk: 0, growth: 0, glow: 0 };
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return (vertex, x, y, z) => {
    const length = Math.sqrt(x * x + y * y + z * z);
    exitPoint(mound.lobes, x / length, y / length, z / length, out);
    const living = smoothstep(0, 1, out[6]);
    const scar = smoothstep(1.1, 0.85, nearness(mound.scars, out) + 0.3 * noise(out[0] * 14, out[1] * 14, out[2] * 14));
    const bore = smoothstep(1.15, 0.45, nearness(mound.bores, out));
    carve(carving, out);
    const sunk = mix(0.17, carving.sunk, relief * (1 - 0.55 * scar) * (1 - bore));
    const lift = living * (mound.depth * (0.38 - sunk) - 0.012 * scar - 0.055 * bore * relief);
    vertex.x = out[0] + out[3] * lift;
    vertex.y = out[1] + out[4] * lift;
    vertex.z = out[2] + out[5] * lift;
    tissue.reach = Math.max(0, out[1]);
    tissue.growth = 0.8 * mix(0.5, carving.growth, relief) * (1 - bore);
    tissue.life = smoothstep(0, 0.3, out[6]) * (1 - scar) * (1 - bore);
    tissue.glow = mix(0.3, carving.glow, relief);
    setMasks(vertex, mound, tissue);
  };
}
