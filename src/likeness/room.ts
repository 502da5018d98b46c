// The light of likeness pictures: a white room with lamps on its walls, as bright as the one that plain viewers use.
import { kernelMemory } from '../kernels/memory.js';
import { ROOM_BLURS, ROOM_SIDE } from '../kernels/shared.js';

/** Each lamp's direction, its radiance times its solid angle, and the variance of its spread. */
const LAMPS = [
  { way: [-0.76, 0.52, 0.39], flux: 0.57, spread: 0.004 },
  { way: [-0.69, 0.63, -0.35], flux: 0.43, spread: 0.004 },
  { way: [0.86, 0.5, -0.1], flux: 1.31, spread: 0.014 },
  { way: [-0.03, 0.35, 0.94], flux: 4, spread: 0.017 },
  { way: [0.21, 0.53, -0.82], flux: 0.36, spread: 0.005 },
  { way: [0, 1, 0], flux: 0.37, spread: 0.003 },
];
/** The variance that makes a lobe as wide as a matte surface's. */
const MATTE = 0.47;

/** The walls are dimmest at the horizon. `up` is the sine of the elevation. */
function walls(up: number, blur: number): number {
  const sharp = 0.35 + (up > 0 ? 1.65 * up * up * up : 0.35 * up * up);
  return sharp + (0.7 + 0.3 * up + 0.15 * up * up - sharp) * blur;
}

function radiance(way: readonly number[], roughness: number): number {
  const blur = roughness * roughness * roughness;
  return LAMPS.reduce(
    (sum, lamp) => {
      const variance = lamp.spread + MATTE * blur;
      const cosine = way[0] * lamp.way[0] + way[1] * lamp.way[1] + way[2] * lamp.way[2];
      return sum + (lamp.flux * Math.exp((cosine - 1) / variance)) / (2 * Math.PI * variance);
    },
    walls(way[1], blur),
  );
}

function tabulate(): Float32Array {
  const values = new Float32Array(ROOM_SIDE * ROOM_SIDE * ROOM_BLURS);
  for (let cell = 0; cell < ROOM_SIDE * ROOM_SIDE; cell++) {
    const [u, v] = [cell % ROOM_SIDE, Math.floor(cell / ROOM_SIDE)].map((step) => (2 * step + 1) / ROOM_SIDE - 1);
    const y = 1 - Math.abs(u) - Math.abs(v);
    const [x, z] = y < 0 ? [Math.sign(u) * (1 - Math.abs(v)), Math.sign(v) * (1 - Math.abs(u))] : [u, v];
    const way = [x, y, z].map((part) => part / Math.sqrt(x * x + y * y + z * z));
    for (let blur = 0; blur < ROOM_BLURS; blur++)
      values[cell * ROOM_BLURS + blur] = radiance(way, blur / (ROOM_BLURS - 1));
  }
  return values;
}

let table: Float32Array | undefined;

/** The address of the table that kernels/assembly/room.ts reads. */
export function uploadRoom(): number {
  table ??= tabulate();
  const copy = kernelMemory().f32(table.length);
  copy.set(table);
  return copy.byteOffset;
}
